// Sinks that write no file. Their owner supplies the memory, of the size that `*_bytes` gives.
#pragma once

#include "base/sink.h"
#include "ops/filter.h"

// Float pixels, rows from the top, channels interleaved.
typedef struct {
    Sink sink;
    float pixels[];
} Buffer;

size_t buffer_bytes(int width, int height, int channels);
void buffer_start(Buffer *buffer, int width, int height, int channels);

typedef struct {
    double min, max, sum, clipped;
} Tally;

// Kept by strip, so that sums do not depend on the order in which threads finish.
typedef struct {
    Sink sink;
    Tally strips[][MAX_CHANNELS];
} Summary;

size_t summary_bytes(int height);
void summary_start(Summary *summary, int width, int height, int channels);
Tally summary_total(const Summary *summary, int channel);
