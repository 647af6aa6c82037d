// PNG's row filters, which turn each byte into its difference from a guess.
#pragma once

#include "simd/isa.h"

#include <stddef.h>
#include <stdint.h>

// The first five have the numbers that files use. ADAPTIVE gives each row the one with the least
// absolute sum, as libpng does.
typedef enum { ROW_NONE, ROW_SUB, ROW_UP, ROW_AVERAGE, ROW_PAETH, ROW_ADAPTIVE } RowFilter;

// The kernels work in whole blocks, so they may read and write this far past a row's end.
enum { ROW_PADDING = 64 };

typedef struct {
    // Writes the filter's number, then `size` bytes.
    void (*filter)(RowFilter filter, const uint8_t *row, const uint8_t *above, size_t size,
                   size_t pixel_bytes, uint8_t *out);
    void (*swap_bytes)(uint8_t *row, size_t size);
} RowKernels;

ISA_DECLARE(const RowKernels, row_kernels);
