// Makes the rasters that a tape reads, each just large enough, and frees them after their last
// reader.
#pragma once

#include "render/job.h"

// A held tape's rasters are kept. Holds nest.
void rasters_hold(Job *job, const Tape *tape);
void rasters_release(Job *job, const Tape *tape);

// Makes every raster that a held tape reads on this grid.
void rasters_prepare(Job *job, const Tape *tape, const Ruler rulers[2]);

// Takes from the job's cache what the tape will need, and drops the rest.
void rasters_reuse(Job *job, const Tape *tape);

// Makes a held pass's raster anew, to cover samples `low` to `high` of each axis.
void rasters_move(Job *job, Pass *pass, const double low[2], const double high[2]);

// Draws each of a tape's results. The planes of the raster follow one another, however many.
Raster *raster_draw(Job *job, const Tape *tape, const Ruler rulers[2]);
void raster_free(Job *job, Raster *raster);

static inline float *raster_plane(const Raster *raster, int channel) {
    return raster->planes[0] + (size_t)channel * (size_t)raster->y.count * raster->stride;
}

// The tape of a pass's inputs.
const Tape *pass_tape(Job *job, Pass *pass);
