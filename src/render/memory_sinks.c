#include "render/memory_sinks.h"

#include <math.h>
#include <string.h>

size_t buffer_bytes(int width, int height, int channels) {
    return sizeof(Buffer) + (size_t)width * (size_t)height * (size_t)channels * sizeof(float);
}

static bool keep_strip(Sink *sink, int worker, const Strip *strip, Error *error) {
    (void)worker, (void)error;
    size_t floats = (size_t)sink->width * (size_t)sink->channels;
    for (size_t row = 0; row < (size_t)strip->rows; row++)
        memcpy(((Buffer *)sink)->pixels + ((size_t)strip->top + row) * floats,
               strip->pixels + row * strip->stride, floats * sizeof(float));
    return true;
}

void buffer_start(Buffer *buffer, int width, int height, int channels) {
    buffer->sink = (Sink){width, height, channels, SAMPLE_F32, .put = keep_strip};
}

static int strip_count(int height) { return (height + STRIP_ROWS - 1) / STRIP_ROWS; }

size_t summary_bytes(int height) {
    return sizeof(Summary) + (size_t)strip_count(height) * MAX_CHANNELS * sizeof(Tally);
}

static const Tally empty = {INFINITY, -INFINITY, 0, 0};

static Tally joined(Tally a, Tally b) {
    return (Tally){a.min < b.min ? a.min : b.min, a.max > b.max ? a.max : b.max, a.sum + b.sum,
                   a.clipped + b.clipped};
}

static bool tally_strip(Sink *sink, int worker, const Strip *strip, Error *error) {
    (void)worker, (void)error;
    for (int channel = 0; channel < sink->channels; channel++) {
        Tally tally = empty;
        for (size_t row = 0; row < (size_t)strip->rows; row++) {
            const float *sample = (const float *)(strip->pixels + row * strip->stride) + channel;
            for (int i = 0; i < sink->width; i++, sample += sink->channels)
                tally =
                    joined(tally, (Tally){*sample, *sample, *sample, *sample < 0 || *sample > 1});
        }
        ((Summary *)sink)->strips[strip->top / STRIP_ROWS][channel] = tally;
    }
    return true;
}

void summary_start(Summary *summary, int width, int height, int channels) {
    memset(summary, 0, summary_bytes(height));
    summary->sink = (Sink){width, height, channels, SAMPLE_F32, .put = tally_strip};
}

Tally summary_total(const Summary *summary, int channel) {
    Tally total = empty;
    for (int strip = 0; strip < strip_count(summary->sink.height); strip++)
        total = joined(total, summary->strips[strip][channel]);
    return total;
}
