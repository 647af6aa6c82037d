// Where finished pixels go: the one interface between rendering and encoding.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef enum { SAMPLE_U8, SAMPLE_U16, SAMPLE_F32 } SampleType;

static inline size_t sample_bytes(SampleType type) { return (size_t)1 << type; }

// Fixed, so that a file's bytes do not depend on the number of threads.
enum { STRIP_ROWS = 32 };

// Rows `top` to `top + rows` of the picture, channels interleaved, in the machine's byte order.
// `top` is a multiple of STRIP_ROWS. Each row starts on a 64-byte boundary and is followed by at
// least 64 bytes of padding. The sink may overwrite the pixels, which are gone when `put` returns.
typedef struct {
    int top, rows;
    size_t stride;
    unsigned char *pixels;
} Strip;

typedef struct Sink Sink;
struct Sink {
    int width, height, channels;
    SampleType type;
    // Called on several threads at once, once per strip. Strips are started from the top down, so
    // `put` may wait for an earlier one. `worker` is below MAX_THREADS.
    bool (*put)(Sink *sink, int worker, const Strip *strip, Error *error);
    // Optional. The strip at `top` will never come, so a `put` must no longer wait for it, and
    // should return true to leave the first error standing.
    void (*abandon)(Sink *sink, int top);
    bool prefers_no_padding; // rows may then follow one another directly
};

static inline size_t sink_pixel_bytes(const Sink *sink) {
    return (size_t)sink->channels * sample_bytes(sink->type);
}

static inline size_t sink_row_bytes(const Sink *sink) {
    return (size_t)sink->width * sink_pixel_bytes(sink);
}
