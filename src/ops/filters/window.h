// Arithmetic on the windows of rasters, and scratch memory, for the filters.
#pragma once

#include "ops/filter.h"

static inline int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }

// From 0, also for a negative `i`.
static inline int64_t wrapped(int64_t i, int64_t period) {
    i %= period;
    return i < 0 ? i + period : i;
}

static inline bool holds_period(const Span *span) { return span->count == span->period; }

static inline void cut_to_period(Span *span) {
    if (!span->period || span->count < span->period) return;
    span->first = 0;
    span->count = span->period;
}

// Rounds down. What is too large becomes a count that no buffer can hold, but that sums can.
int64_t whole_samples(double samples);

// Makes `input` cover `output` and `margin` samples on each side.
void add_margin(const Span *output, int64_t margin, Span *input);

// Whether `count` things of `size` bytes fit the budget for filter buffers.
bool fits_budget(int64_t count, size_t size, const Machine *machine, Error *error);

// Aligned blocks, one per thread, each followed by a vector of padding. Free `memory` when done.
typedef struct {
    char *memory;
    size_t step;
} Scratch;

bool scratch_create(Scratch *scratch, size_t bytes, const Machine *machine, Error *error);

static inline void *scratch_of(const Scratch *scratch, int worker) {
    return scratch->memory + (size_t)worker * scratch->step;
}

// Gives `raster`, whose spans are set, one plane of its own. Free `planes[0]` when done.
bool plane_create(Raster *raster, const Machine *machine, Error *error);

// One channel of a raster, sharing its memory.
Raster plane_of(const Raster *raster, int channel);

static inline void swap_rasters(Raster *a, Raster *b) {
    Raster first = *a;
    *a = *b;
    *b = first;
}

// to[x] = from[(x + shift) mod width], for `count` samples.
void copy_shifted(float *to, int64_t count, const float *from, int64_t shift, int64_t width);

// Copies to stored row `y` of `to` the same samples of `from`, which covers them.
void crop_row(const Raster *from, Raster *to, int64_t y);

// Calls `work` for each row below `count`, on all threads.
typedef void RowWork(void *context, int worker, int64_t row);
void for_each_row(int64_t count, RowWork *work, void *context, const Machine *machine);
