// Filtering and compressing a band of PNG rows.
#pragma once

#include "image/bytes.h"
#include "image/png_rows.h"

#include <zlib.h>

// Big-endian rows, each followed by ROW_PADDING readable bytes.
typedef struct {
    const uint8_t *above, *pixels;
    size_t stride, row_bytes, pixel_bytes;
    int rows;
} Band;

// From the quickest to the most thorough, except for the last two.
typedef enum {
    SQUEEZE_FAR,  // ISA-L
    SQUEEZE_NEAR, // ISA-L looking only 4 bytes back: in noise, far matches cost more than they save
    SQUEEZE_ZLIB_2,
    SQUEEZE_ZLIB_4,
    SQUEEZE_LIBPNG, // zlib as libpng sets it
    SQUEEZE_RUNS,
    SQUEEZE_HUFFMAN,
} Method;

// One thread's working memory. Starts zeroed, but for `kernels`. Its functions fail only for lack
// of memory.
typedef struct {
    const RowKernels *kernels;
    Bytes filtered, packed;
    Bytes aside[2]; // those two, while trials run
    void *isal;
    z_stream zlib;
} Squeezer;

// Fills `filtered`.
bool squeezer_filter(Squeezer *squeezer, const Band *band, RowFilter filter);

// Fills `packed` from `filtered` with deflate blocks that end on a byte and refer to nothing before
// them, so that bands can be joined.
bool squeezer_pack(Squeezer *squeezer, Method method, bool last);

// The same, but as the next part of one zlib stream, which starts zeroed or reset.
bool squeezer_continue(Squeezer *squeezer, z_stream *stream, Method method, bool last);

// The bytes that a part of `filtered` packs into, given all before it; 0 on failure.
size_t squeezer_measure(Squeezer *squeezer, Method method, size_t from, size_t to);

// Swaps `filtered` and `packed` with the pair that is set aside.
void squeezer_swap(Squeezer *squeezer);

void squeezer_release(Squeezer *squeezer);
