// Running a one-dimensional filter along every row or column of a plane, BUNDLE lines at a time.
#pragma once

#include "ops/filters/kernels.h"

// `line` holds the input's window. Returns where the output's window now lies, in either array.
typedef const Bundle *LineFilter(const void *plan, const FilterKernels *kernels, Bundle *line,
                                 Bundle *spare);

typedef struct {
    int axis; // 0 filters along x, 1 along y
    LineFilter *filter;
    const void *plan;
    int64_t room; // the bundles that the filter needs in each array, if more than a window's
} Sweep;

// The planes have the same span across the axis, and may share their memory.
bool sweep_plane(const Sweep *sweep, const Raster *from, Raster *to, const Machine *machine,
                 Error *error);
