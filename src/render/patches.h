// Vector loops over the results of a tile.
#pragma once

#include "render/sweep.h"

// Where a patch goes in a strip of a sink's pixels.
typedef struct {
    const Slot *results; // one per channel
    int channels;
    SampleType type;
    unsigned char *pixels; // of the patch's first row and column; rows hold whole tiles
    size_t stride;
    bool dither;
    uint32_t dither_column, dither_row, dither_row_step; // on the endless grid, so chunks agree
} Packing;

typedef struct {
    // The index in the tile of the first NaN, or -1.
    int (*find_nan)(const Patch *patch, Slot result);
    // Brings sample number `sample`, from 0, into a running mean.
    void (*add_to_mean)(const Patch *patch, Slot mean, Slot result, int sample);
    void (*widen_range)(const Patch *patch, Slot result, float range[2]);
    // Writes whole tile rows.
    void (*copy)(const Patch *patch, Slot result, float *to, size_t stride);
    void (*pack)(const Patch *patch, const Packing *packing);
} PatchKernels;

ISA_DECLARE(const PatchKernels, patch_kernels);

static inline const PatchKernels *patch_kernels(Isa isa) {
    static const PatchKernels *const by_isa[] = ISA_TABLE(patch_kernels);
    return by_isa[isa];
}
