// Runs a tape over a grid: strips on all threads, tiles from left to right within a strip.
#pragma once

#include "render/job.h"

// The results of one tile.
typedef struct {
    int worker, left, top, columns, rows;
    float *scratch;
    const Slot *results;
} Patch;

typedef struct Sweep Sweep;
struct Sweep {
    const Tape *tape;
    const Ruler *rulers;
    int samples;     // positions per pixel and side, which are averaged
    bool is_picture; // its pixels are the user's, and its progress is the render's
    void (*take)(Sweep *sweep, const Patch *patch);
    // Optional. `patch` is the strip's last; with `failed`, not every patch was taken.
    bool (*end_strip)(Sweep *sweep, const Patch *patch, bool failed, Error *error);
};

// How many workers a sweep of these rulers has.
int sweep_workers(const Job *job, const Sweep *sweep);

// The rasters that the tape reads must be ready. A NaN in a result is a failure.
bool sweep_run(Job *job, Sweep *sweep, Error *error);

static inline void sweep_or_give_up(Job *job, Sweep *sweep) {
    if (!sweep_run(job, sweep, job->program.arena.error)) give_up(&job->program.arena, false);
}
