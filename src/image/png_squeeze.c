#include "image/png_squeeze.h"

#include <isa-l/igzip_lib.h>
#include <string.h>

typedef struct {
    struct isal_zstream stream;
    uint8_t tokens[ISAL_DEF_LVL1_MEDIUM];
} Isal;

static const struct {
    int level, strategy;
} zlib_settings[] = {
    [SQUEEZE_ZLIB_2] = {2, Z_DEFAULT_STRATEGY}, [SQUEEZE_ZLIB_4] = {4, Z_FILTERED},
    [SQUEEZE_LIBPNG] = {6, Z_FILTERED},         [SQUEEZE_RUNS] = {6, Z_RLE},
    [SQUEEZE_HUFFMAN] = {6, Z_HUFFMAN_ONLY},
};

bool squeezer_filter(Squeezer *squeezer, const Band *band, RowFilter filter) {
    Bytes *filtered = &squeezer->filtered;
    size_t size = (band->row_bytes + 1) * (size_t)band->rows;
    // The slack holds a stored block's headers, and what a continued stream held back.
    if (!bytes_reserve(filtered, size + ROW_PADDING) ||
        !bytes_reserve(&squeezer->packed, size + size / 8 + (128 << 10)))
        return false;
    filtered->size = size;
    const uint8_t *above = band->above, *row = band->pixels;
    for (size_t at = 0; at < size; at += band->row_bytes + 1, above = row, row += band->stride)
        squeezer->kernels->filter(filter, row, above, band->row_bytes, band->pixel_bytes,
                                  filtered->data + at);
    return true;
}

static bool pack_with_isal(Squeezer *squeezer, Method method, bool last) {
    if (!squeezer->isal && !(squeezer->isal = calloc(1, sizeof(Isal)))) return false;
    Isal *isal = squeezer->isal;
    struct isal_zstream *stream = &isal->stream;
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = isal->tokens;
    stream->level_buf_size = sizeof isal->tokens;
    stream->hist_bits = method == SQUEEZE_NEAR ? 2 : 0;
    stream->flush = last ? NO_FLUSH : FULL_FLUSH;
    stream->end_of_stream = last;
    // Started with no history, ISA-L 2.30 hashes the stream's address, and a file's bytes vary
    // between runs. So the first byte goes in a stored block, and is the history of the rest.
    const uint8_t stored[] = {0, 1, 0, 0xfe, 0xff, squeezer->filtered.data[0]};
    memcpy(squeezer->packed.data, stored, sizeof stored);
    isal_deflate_set_dict(stream, squeezer->filtered.data, 1);
    stream->next_in = squeezer->filtered.data + 1;
    stream->avail_in = (uint32_t)squeezer->filtered.size - 1;
    stream->next_out = squeezer->packed.data + sizeof stored;
    stream->avail_out = (uint32_t)(squeezer->packed.capacity - sizeof stored);
    bool packed = isal_deflate(stream) == COMP_OK && stream->avail_out > 0;
    squeezer->packed.size = sizeof stored + stream->total_out;
    return packed;
}

static bool pack_with_zlib(Squeezer *squeezer, z_stream *stream, Method method, size_t history,
                           int flush) {
    int level = zlib_settings[method].level, strategy = zlib_settings[method].strategy;
    if (!stream->state && deflateInit2(stream, level, Z_DEFLATED, -MAX_WBITS, 8, strategy) != Z_OK)
        return false;
    stream->next_out = squeezer->packed.data;
    stream->avail_out = (uInt)squeezer->packed.capacity;
    if (deflateParams(stream, level, strategy) != Z_OK) return false;
    if (history) deflateSetDictionary(stream, squeezer->filtered.data, (uInt)history);
    stream->next_in = squeezer->filtered.data + history;
    stream->avail_in = (uInt)(squeezer->filtered.size - history);
    int status = deflate(stream, flush);
    squeezer->packed.size = squeezer->packed.capacity - stream->avail_out;
    return status >= Z_OK && stream->avail_out > 0;
}

static bool pack(Squeezer *squeezer, Method method, size_t history, bool last) {
    if (method <= SQUEEZE_NEAR) return pack_with_isal(squeezer, method, last);
    if (squeezer->zlib.state) deflateReset(&squeezer->zlib);
    return pack_with_zlib(squeezer, &squeezer->zlib, method, history,
                          last ? Z_FINISH : Z_SYNC_FLUSH);
}

bool squeezer_pack(Squeezer *squeezer, Method method, bool last) {
    return pack(squeezer, method, 0, last);
}

bool squeezer_continue(Squeezer *squeezer, z_stream *stream, Method method, bool last) {
    return pack_with_zlib(squeezer, stream, method, 0, last ? Z_FINISH : Z_NO_FLUSH);
}

static size_t packed_size(Squeezer *squeezer, Method method, size_t history, size_t end) {
    size_t size = squeezer->filtered.size;
    squeezer->filtered.size = end;
    bool packed = pack(squeezer, method, history, true);
    squeezer->filtered.size = size;
    return packed ? squeezer->packed.size : 0;
}

size_t squeezer_measure(Squeezer *squeezer, Method method, size_t from, size_t to) {
    if (method > SQUEEZE_ZLIB_2 || from == 0) return packed_size(squeezer, method, from, to);
    // A dictionary would flatter the quick methods, which index only part of what they pass.
    size_t whole = packed_size(squeezer, method, 0, to),
           head = packed_size(squeezer, method, 0, from);
    return whole > head ? whole - head : whole > 0;
}

void squeezer_swap(Squeezer *squeezer) {
    Bytes filtered = squeezer->filtered, packed = squeezer->packed;
    squeezer->filtered = squeezer->aside[0];
    squeezer->packed = squeezer->aside[1];
    squeezer->aside[0] = filtered;
    squeezer->aside[1] = packed;
}

void squeezer_release(Squeezer *squeezer) {
    free(squeezer->aside[0].data);
    free(squeezer->aside[1].data);
    free(squeezer->filtered.data);
    free(squeezer->packed.data);
    free(squeezer->isal);
    if (squeezer->zlib.state) deflateEnd(&squeezer->zlib);
}
