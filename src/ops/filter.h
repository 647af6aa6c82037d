// A filter makes a raster from whole neighbourhoods of another, or from data of its own (an image,
// a sketch). The renderer draws its input, runs it, and lets the next tape read the result.
//
// A sample's bits must depend only on its place in the endless grid: never on the window, the
// thread count or the instruction set.
#pragma once

#include "base/error.h"
#include "simd/isa.h"

#include <stddef.h>
#include <stdint.h>

enum { MAX_CHANNELS = 4, MAX_FILTER_PARAMS = 12 };

// A window on an endless row of samples, along x or y in the filter's own coordinates.
typedef struct {
    double pitch, phase; // sample i lies at (i + phase) * pitch
    int64_t period;      // samples after which the field repeats, or 0
    int64_t first, count;
} Span;

// Where sample i is stored. A window that would hold a whole period is cut to exactly samples
// 0..period-1, and serves every i.
static inline int64_t span_index(const Span *span, int64_t i) {
    if (!span->period || span->count != span->period) return i - span->first;
    i %= span->period;
    return i < 0 ? i + span->period : i;
}

static inline double span_position(const Span *span, int64_t i) {
    return ((double)i + span->phase) * span->pitch;
}

// Rows start on a vector boundary and are padded, so whole vectors can be stored up to the end of
// a row, and loaded from any sample.
typedef struct {
    Span x, y;
    int channels;
    size_t stride; // in floats
    float *planes[MAX_CHANNELS];
} Raster;

static inline float *raster_row(const Raster *raster, int channel, int64_t stored_row) {
    return raster->planes[channel] + (size_t)stored_row * raster->stride;
}

// How to run: none of it changes a pixel.
typedef struct {
    Isa isa;
    int threads;
    size_t buffer_budget; // bytes of rasters alive at once
} Machine;

typedef struct Filter Filter;

// One use of a filter.
typedef struct {
    const Filter *filter;
    int inputs, outputs; // channels
    double params[MAX_FILTER_PARAMS];
    void *data;       // an image, a list of strokes
    uint64_t data_id; // equal only where `data` draws the same
    double aspect;    // the canvas's height over its width
    double period[2]; // along x and y in the filter's own coordinates, or 0
} FilterCall;

struct Filter {
    const char *name;
    // Optional: changes the pitch at which the input is drawn, which starts as the output's.
    void (*choose_pitch)(const FilterCall *call, double pitch[2]);
    // Sets `first` and `count` of the input's x and y spans to what the output's need. Their other
    // members are already set. Not called without inputs.
    void (*reach)(const FilterCall *call, const Span output[2], Span input[2]);
    // Fills `output`. It may overwrite `input`, which is NULL without inputs.
    bool (*run)(const FilterCall *call, Raster *input, Raster *output, const Machine *machine,
                Error *error);
    // Optional: whether a filter without inputs shows a seam where the axis (0 or 1) repeats after
    // `period` canvas widths.
    bool (*has_seam)(const FilterCall *call, int axis, double period);
};
