// Images read from files, and the filter that makes a field of one.
#pragma once

#include "base/sink.h"
#include "ops/filter.h"

enum { MAX_BITMAP_SIDE = 16384 };

typedef struct {
    int width, height, channels;
    SampleType type; // 8 or 16 bits
    void *pixels;    // rows from the top, channels interleaved
} Bitmap;

// Reads a PNG or a JPEG. The message does not name the file. `bitmap` starts zeroed.
bool bitmap_load(Bitmap *bitmap, const char *path, Error *error);
void bitmap_release(Bitmap *bitmap);

// Its data is a Bitmap. A non-zero first parameter repeats it also along axes that are not tiled;
// otherwise the edge pixels continue there.
extern const Filter bitmap_filter;
