// One program and the memory that running it holds. Functions that take a Job give up on failure
// (see arena.h), and closing the job frees whatever they held.
#pragma once

#include "compile/lower.h"
#include "compile/tape.h"
#include "render/render.h"

// Evenly spaced positions along x or y.
typedef struct {
    double origin, step, bias;
    int count;
    bool reversed;
} Ruler;

static inline double ruler_position(const Ruler *ruler, int i) {
    return ruler->origin +
           ((ruler->reversed ? ruler->count - 1 - i : i) + ruler->bias) * ruler->step;
}

typedef struct {
    Surveyor surveyor; // first, so that it leads here
    Program program;
    Machine machine;
    Cache *cache;
    Progress *progress;
    LIST(Raster *) spares; // rasters that belong to no pass
    size_t raster_bytes;
} Job;

// NULL without memory.
Job *job_open(const Machine *machine, Cache *cache, Error *error);
void job_close(Job *job);

// Calls `work`, and returns false if it gave up.
bool job_try(Job *job, void (*work)(Job *job, void *argument), void *argument, Error *error);

// The scene of a view, and the positions of its samples.
Scene scene_of_view(const View *view, Ruler rulers[2]);
