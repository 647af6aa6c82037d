// Plain loops over blocks of a fixed size, which compilers turn into byte vectors.
#include "image/png_rows.h"
#include "simd/vector.h"

#include <stdlib.h>

enum { BLOCK = ROW_PADDING };

INLINE uint8_t smaller(uint8_t a, uint8_t b) { return a < b ? a : b; }
INLINE uint8_t larger(uint8_t a, uint8_t b) { return a > b ? a : b; }
INLINE uint8_t gap(uint8_t a, uint8_t b) { return (uint8_t)(larger(a, b) - smaller(a, b)); }

// The neighbour nearest to left + above - corner, without leaving 8 bits: where the corner lies
// outside the other two it is farthest, and otherwise its distance is the gap between theirs.
INLINE uint8_t paeth(uint8_t left, uint8_t above, uint8_t corner) {
    uint8_t to_left = gap(above, corner), to_above = gap(left, corner);
    uint8_t outside = (left >= corner) == (above >= corner) ? 255 : 0;
    uint8_t to_corner = gap(to_left, to_above) | outside;
    uint8_t side = to_left <= to_above ? left : above;
    return smaller(to_left, to_above) <= to_corner ? side : corner;
}

INLINE uint8_t guess(RowFilter filter, uint8_t left, uint8_t above, uint8_t corner) {
    if (filter == ROW_SUB) return left;
    if (filter == ROW_UP) return above;
    if (filter == ROW_AVERAGE) return (uint8_t)((left + above) >> 1);
    return paeth(left, above, corner);
}

INLINE void subtract(RowFilter filter, const uint8_t *restrict row, const uint8_t *restrict above,
                     size_t size, size_t pixel_bytes, uint8_t *restrict out) {
    for (size_t i = 0; i < pixel_bytes; i++) out[i] = row[i] - guess(filter, 0, above[i], 0);
    for (size_t at = 0; at + pixel_bytes < size; at += BLOCK) {
        const uint8_t *left = row + at, *corner = above + at;
        const uint8_t *here = left + pixel_bytes, *over = corner + pixel_bytes;
        uint8_t block[BLOCK];
        for (int i = 0; i < BLOCK; i++)
            block[i] = here[i] - guess(filter, left[i], over[i], corner[i]);
        memcpy(out + at + pixel_bytes, block, BLOCK);
    }
}

static void apply(RowFilter filter, const uint8_t *row, const uint8_t *above, size_t size,
                  size_t pixel_bytes, uint8_t *out) {
    *out++ = (uint8_t)filter;
    switch (filter) {
    case ROW_SUB: subtract(ROW_SUB, row, above, size, pixel_bytes, out); break;
    case ROW_UP: subtract(ROW_UP, row, above, size, pixel_bytes, out); break;
    case ROW_AVERAGE: subtract(ROW_AVERAGE, row, above, size, pixel_bytes, out); break;
    case ROW_PAETH: subtract(ROW_PAETH, row, above, size, pixel_bytes, out); break;
    default: memcpy(out, row, size);
    }
}

static unsigned absolute_sum(uint8_t *bytes, size_t size) {
    unsigned sum = 0;
    memset(bytes + size, 0, BLOCK);
    for (size_t at = 0; at < size; at += BLOCK)
        for (int i = 0; i < BLOCK; i++) sum += smaller(bytes[at + i], (uint8_t)-bytes[at + i]);
    return sum;
}

static void filter_row(RowFilter filter, const uint8_t *row, const uint8_t *above, size_t size,
                       size_t pixel_bytes, uint8_t *out) {
    if (filter == ROW_ADAPTIVE) {
        unsigned least = UINT32_MAX;
        for (RowFilter tried = ROW_NONE; tried < ROW_ADAPTIVE; tried++) {
            apply(tried, row, above, size, pixel_bytes, out);
            unsigned sum = absolute_sum(out + 1, size);
            if (sum < least) least = sum, filter = tried;
        }
    }
    apply(filter, row, above, size, pixel_bytes, out);
}

static void swap_bytes(uint8_t *row, size_t size) {
    typedef uint16_t Words __attribute__((vector_size(BLOCK)));
    for (size_t at = 0; at < size; at += BLOCK) {
        Words words;
        memcpy(&words, row + at, BLOCK);
        words = words << 8 | words >> 8;
        memcpy(row + at, &words, BLOCK);
    }
}

const RowKernels PER_ISA(row_kernels) = {filter_row, swap_bytes};
