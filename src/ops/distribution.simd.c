// Looking values up in a measured Distribution, in both directions.
#include "ops/kernel.h"

KERNEL(quantile) {
    const float *quantiles = ((const Distribution *)step->params)->quantiles;
    Operand shares = input(step, tile, 0);
    Vec *out = only_result(step, tile);
    for (size_t i = 0; i < tile_vectors(tile); i++) {
        Vec at = vclamp(operand_at(shares, i), splat(0), splat(1)) * QUANTILE_STEPS;
        IVec below = to_int(vmax(at, splat(0)));
        out[i] = lerp(gather(quantiles, below), gather(quantiles + 1, below), at - to_float(below));
    }
}

// A binary search. Its first steps stay in registers, and it stops at every fourth quantile.
KERNEL(rank) {
    enum { COARSE = QUANTILE_STEPS / 16, FINE = 4 };
    const float *quantiles = ((const Distribution *)step->params)->quantiles;
    float coarse[16];
    for (size_t i = 0; i < 16; i++) coarse[i] = quantiles[i * COARSE];
    Operand values = input(step, tile, 0);
    Vec *out = only_result(step, tile);
    for (size_t i = 0; i < tile_vectors(tile); i++) {
        Vec value = operand_at(values, i);
        IVec at = {0};
        UNROLL
        for (int jump = 8; jump >= 1; jump /= 2) {
            at = pick_int(less(lookup16(coarse, at + jump), value), at + jump, at);
        }
        at *= COARSE;
        UNROLL
        for (int jump = COARSE / 2; jump >= FINE; jump /= 2) {
            at = pick_int(less(gather(quantiles + jump, at), value), at + jump, at);
        }
        Vec low = gather(quantiles, at), high = gather(quantiles + FINE, at);
        Vec within = vclamp((value - low) / vmax(splat(0x1p-100F), high - low), splat(0), splat(1));
        out[i] = vfma(within, splat(FINE), to_float(at)) * (1.0F / QUANTILE_STEPS);
    }
}
