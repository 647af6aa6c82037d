// The inner loops that the filters share, built once per instruction set.
#pragma once

#include "ops/filter.h"

enum { BUNDLE = MAX_LANES };

// One sample from each of BUNDLE parallel lines.
typedef struct {
    _Alignas(VECTOR_ALIGN) float lanes[BUNDLE];
} Bundle;

// A linear map between lines: result i weighs the `taps` samples from `starts[i]` on.
typedef struct {
    int64_t count;
    int taps;
    int64_t *starts;
    float *weights;
    int weights_step; // between results; 0 if they share their weights
} Stage;

typedef struct {
    // Turn `rows` rows of `count` samples, at most BUNDLE of them, into a line and back.
    void (*read_rows)(Bundle *line, const float *from, size_t stride, int rows, int64_t count);
    void (*write_rows)(const Bundle *line, float *to, size_t stride, int rows, int64_t count);
    // The same for BUNDLE columns.
    void (*read_columns)(Bundle *line, const float *from, size_t stride, int64_t count);
    void (*write_columns)(const Bundle *line, float *to, size_t stride, int64_t count);

    void (*apply_stage)(const Stage *stage, const Bundle *from, Bundle *to);
    // sum += weight * (from - base)
    void (*add_differences)(float *sum, const float *from, const float *base, float weight,
                            int64_t count);

    // Keys are floats' bits, recoded so that comparing them as integers orders every float: NaN
    // wins, and no result depends on the order of comparisons.
    void (*to_keys)(float *row, int64_t count, bool reversed);
    void (*from_keys)(float *row, int64_t count, bool reversed);
    // `to` may be `a`.
    void (*max_keys)(float *to, const float *a, const float *b, int64_t count);

    // Replaces a mask by the steps to its nearest sample along the line, at most `most`.
    void (*count_steps)(Bundle *line, int64_t count, float most, bool wraps);
    // row = min(sqrt(row) * scale, most)
    void (*scaled_roots)(float *row, int64_t count, float scale, float most);
} FilterKernels;

const FilterKernels *filter_kernels_for(const Machine *machine);
