// The neighbourhood filters. Lengths are in the filter's own coordinates.
#pragma once

#include "ops/filter.h"

// A Gaussian. Parameters: sigma along x, sigma along y.
extern const Filter blur_filter;

// A Gaussian along one line. Parameters: the x and y of a vector as long as sigma.
extern const Filter directional_blur_filter;

// The highest or lowest value within a disc. Parameter: its radius.
extern const Filter dilate_filter, erode_filter;

// The distance to the nearest sample of at least 0.5. Parameter: the largest result.
extern const Filter distance_filter;

// Takes the input as ground seen at a slant, each sample lifted up the picture by its value, and
// gives the lift of the point that each sample shows. Parameter: the largest lift.
extern const Filter lift_filter;
