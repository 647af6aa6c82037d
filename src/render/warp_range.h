// How far a warp moves the reading of a raster.
#pragma once

#include "render/job.h"

// Sets the least and greatest displacement on each axis of `read`, over a grid. The rasters that
// the warp itself reads must be ready.
void measure_warp(Job *job, const Op *read, const Ruler rulers[2], float ranges[2][2]);
