// One program and the memory that running it holds. Functions that take a Job give up on failure
// (see arena.h), and closing the job frees whatever they held.
#pragma once

#include "compile/lower.h"
#include "compile/tape.h"
#include "render/render.h"

// Evenly spaced positions along x or y, counted in samples from 0.
typedef struct {
    double first, density;
    int count;
    bool reversed;
} Ruler;

// A division, so that a pixel's centre is the very number that a user would write for it.
static inline double ruler_position(const Ruler *ruler, int i) {
    return (ruler->first + (ruler->reversed ? ruler->count - 1 - i : i)) / ruler->density;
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
