// A large disc as a sum of evenly stepped line segments: a polygon with up to 32 sides.
#pragma once

#include <stdint.h>

enum { DISC_SEGMENTS = 16 };

// The points `i * (dx, dy)` for i from 0 to `steps`.
typedef struct {
    int dx, dy;
    int64_t steps;
} Segment;

// The first segment is level, and the others lead down. Their sum is symmetric about a whole
// sample. The radii are in samples, and differ where the pitches do.
void fit_disc(const double radius[2], Segment segments[DISC_SEGMENTS]);

// How far the sum reaches from its middle along an axis.
int64_t disc_extent(const Segment segments[DISC_SEGMENTS], int axis);
