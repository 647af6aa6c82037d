// The inner loops of drawing, built once per instruction set.
#pragma once

#include "ops/filter.h"

// A segment with round ends. Lengths are in pixel widths.
typedef struct {
    int64_t origin[2]; // the stored sample at or before its start
    float fraction[2]; // of a sample, from there to the start
    float step[2];     // the length of one sample
    float vector[2];
    float radius;
    float strength; // below 1 for a dot too small to fill a pixel
} Capsule;

// Stored samples, the ends excluded.
typedef struct {
    int64_t left, top, right, bottom;
} Box;

// Some rows of a picture, and the coverage of the stroke being drawn there, otherwise 0.
typedef struct {
    Raster *raster;
    int64_t top, bottom;
    float *coverage;
} Band;

// Premultiplied, and scaled by the stroke's gain. `alpha` is not.
typedef struct {
    float channels[4], alpha;
} Paint;

typedef struct {
    void (*cover)(const Band *band, const Box *box, const Capsule *capsule);
    // Paints what is covered, and resets the coverage.
    void (*paint)(const Band *band, const Box *box, const Paint *paint);
    // to = from / divisor
    void (*divide)(float *to, const float *from, float divisor, int64_t count);
} InkKernels;

const InkKernels *ink_kernels_for(const Machine *machine);
