#include "render/patches.h"

#include "ops/kernel.h"

#define EACH_VECTOR(i, patch)                                                                      \
    for (size_t i = 0, end = (size_t)(patch)->rows * ROW_VECTORS; (i) < end; (i)++)

static int find_nan(const Patch *patch, Slot result) {
    Operand values = operand_of(patch->scratch, result);
    // A sum is NaN if any term is, and otherwise hardly ever.
    Vec sums[ROW_VECTORS] = {0};
    size_t rows = result.shape == FULL ? (size_t)patch->rows : 1;
    for (size_t row = 0; result.shape != UNIFORM && row < rows; row++) {
        UNROLL
        for (size_t v = 0; v < ROW_VECTORS; v++) sums[v] += values.vectors[row * ROW_VECTORS + v];
    }
    Vec sum = values.vectors[0];
    UNROLL
    for (size_t v = 0; v < ROW_VECTORS; v++) sum += sums[v];
    if (all(equal(sum, sum))) return -1;
    EACH_VECTOR(i, patch) {
        Vec value = operand_at(values, i);
        unsigned lanes = lane_bits(mask_not(equal(value, value)));
        if (lanes) return (int)i * LANES + __builtin_ctz(lanes);
    }
    return -1;
}

// Equal samples give exactly their value, infinite ones too.
static void add_to_mean(const Patch *patch, Slot mean, Slot result, int sample) {
    Operand values = operand_of(patch->scratch, result);
    Vec *means = (Vec *)slot_floats(patch->scratch, mean), share = splat(1 / (float)(sample + 1));
    EACH_VECTOR(i, patch) {
        Vec value = operand_at(values, i), moved = sample ? lerp(means[i], value, share) : value;
        means[i] = pick(equal(moved, moved), moved, value);
    }
}

static void widen_range(const Patch *patch, Slot result, float range[2]) {
    Operand values = operand_of(patch->scratch, result);
    Vec low = splat(range[0]), high = splat(range[1]);
    EACH_VECTOR(i, patch) {
        low = vmin(low, operand_at(values, i));
        high = vmax(high, operand_at(values, i));
    }
    range[0] = lowest(low);
    range[1] = highest(high);
}

static void copy(const Patch *patch, Slot result, float *to, size_t stride) {
    Operand values = operand_of(patch->scratch, result);
    for (size_t row = 0, rows = (size_t)patch->rows; row < rows; row++, to += stride) {
        UNROLL
        for (size_t v = 0; v < ROW_VECTORS; v++)
            store(to + v * LANES, operand_at(values, row * ROW_VECTORS + v));
    }
}

// The R2 low-discrepancy sequence: smoother than white noise, and without an ordered dither's
// cross-hatch. It stays inside half a level, so exact levels are left alone.
INLINE Vec dither_at(const Packing *packing, size_t row, size_t v) {
    UVec column = (UVec)lane_numbers() + (packing->dither_column + (uint32_t)v * LANES);
    uint32_t down = packing->dither_row + (uint32_t)row * packing->dither_row_step;
    return to_float((IVec)(column * 0xc13fa9a9U + down * 0x91e10da5U)) * (0x1p-32F * 0.98F);
}

// Adding 2^23 rounds to a whole number, which is then the float's low bits.
INLINE UVec quantised(Vec value, float top, bool dithered, Vec dither) {
    value = vclamp(value, splat(0), splat(1));
    if (dithered) return (UVec)(vmax(splat(0), vfma(value, splat(top), dither)) + 0x1p23F) & 0xffff;
    return (UVec)vfma(value, splat(top), splat(0x1p23F)) & 0xffff;
}

typedef uint8_t Bytes __attribute__((vector_size(LANES)));
typedef uint16_t Halves __attribute__((vector_size(LANES * 2)));

// Stores the first `bytes` of each pixel, which are spread over 32-bit words, lowest byte first.
INLINE void store_pixels(unsigned char *to, const UVec *words, size_t bytes) {
    Bytes narrowest = __builtin_convertvector(words[0], Bytes);
    Halves halves = __builtin_convertvector(words[0], Halves);
    if (bytes == 1) memcpy(to, &narrowest, sizeof narrowest);
    if (bytes == 2) memcpy(to, &halves, sizeof halves);
    if (bytes == 3) store_triples(to, words[0]);
    if (bytes == 4) memcpy(to, words, sizeof *words);
    for (size_t lane = 0; bytes > 4 && lane < LANES; lane++) {
        UNROLL
        for (size_t word = 0; word * 4 < bytes; word++)
            memcpy(to + lane * bytes + word * 4, (const uint32_t *)&words[word] + lane, 4);
    }
}

INLINE void pack_as(const Patch *patch, const Packing *packing, SampleType type, size_t channels) {
    size_t size = sample_bytes(type), rows = (size_t)patch->rows, stride = packing->stride;
    unsigned char *pixels = packing->pixels;
    bool dithered = packing->dither;
    Operand values[MAX_CHANNELS];
    UNROLL
    for (size_t c = 0; c < channels; c++)
        values[c] = operand_of(patch->scratch, packing->results[c]);
    for (size_t row = 0; row < rows; row++)
        _Pragma("GCC unroll 4") for (size_t v = 0; v < ROW_VECTORS; v++) {
            UVec words[MAX_CHANNELS] = {0};
            Vec dither = dithered ? dither_at(packing, row, v) : splat(0);
            UNROLL
            for (size_t c = 0; c < channels; c++) {
                Vec value = operand_at(values[c], row * ROW_VECTORS + v);
                UVec sample = type == SAMPLE_F32 ? (UVec)(value + 0)
                                                 : quantised(value, type == SAMPLE_U8 ? 255 : 65535,
                                                             dithered, dither);
                words[c * size / 4] |= sample << (c * size % 4 * 8);
            }
            store_pixels(pixels + row * stride + v * LANES * channels * size, words,
                         channels * size);
        }
}

INLINE void pack_channels(const Patch *patch, const Packing *packing, SampleType type) {
    if (packing->channels == 1) pack_as(patch, packing, type, 1);
    if (packing->channels == 2) pack_as(patch, packing, type, 2);
    if (packing->channels == 3) pack_as(patch, packing, type, 3);
    if (packing->channels == 4) pack_as(patch, packing, type, 4);
}

static void pack(const Patch *patch, const Packing *packing) {
    if (packing->type == SAMPLE_U8) pack_channels(patch, packing, SAMPLE_U8);
    if (packing->type == SAMPLE_U16) pack_channels(patch, packing, SAMPLE_U16);
    if (packing->type == SAMPLE_F32) pack_channels(patch, packing, SAMPLE_F32);
}

const PatchKernels PER_ISA(patch_kernels) = {find_nan, add_to_mean, widen_range, copy, pack};
