// Runs single kernels on a tile, for unit tests.
#pragma once

#include "base/hash.h"
#include "ops/ops.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { TILE_SAMPLES = TILE_COLUMNS * TILE_ROWS, TILE_PLACES = TILE_SAMPLES / MAX_LANES };

#define EACH_ISA(isa)                                                                              \
    for (Isa isa = 0; (isa) < ISA_COUNT; (isa)++)                                                  \
        if (isa_available(isa))

static inline uint64_t random_bits(void) {
    static uint64_t count;
    return hash_join(2027, count++);
}

static inline double random_between(double low, double high) {
    return low + (high - low) * (double)(random_bits() >> 11) * 0x1p-53;
}

typedef struct {
    _Alignas(VECTOR_ALIGN) float zero[TILE_SAMPLES], one[TILE_SAMPLES];
    float in[AXES][TILE_SAMPLES], out[MAX_RESULTS][TILE_SAMPLES];
    double x[TILE_COLUMNS], y[TILE_ROWS];
} Bench;

// Reads the first `inputs` of `bench->in`. `results` has a bit for each result to store.
static inline void run_kernel(Bench *bench, Isa isa, OpCode code, const void *params, int inputs,
                              unsigned results) {
    Step step = {.params = params, .in[WEIGHT] = {TILE_PLACES, UNIFORM}};
    for (int i = 0; i < MAX_LANES; i++) bench->one[i] = 1;
    for (int i = 0; i < inputs; i++) step.in[i] = (Slot){(2 + i) * TILE_PLACES, FULL};
    for (int i = 0; i < MAX_RESULTS; i++)
        if (results >> i & 1) step.out[i] = (Slot){(2 + AXES + i) * TILE_PLACES, FULL};
    Tile tile = {bench->zero, {bench->x, bench->y}, .columns = TILE_COLUMNS, .rows = TILE_ROWS};
    op_types[code].kernels[isa](&step, &tile);
}
