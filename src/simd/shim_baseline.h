// For any processor, with or without a fused multiply-add. See vector.h.
#pragma once

#include "simd/shim_portable.h"

typedef uint64_t Wide __attribute__((vector_size(16)));

INLINE bool any(Mask mask) { return (((Wide)mask)[0] | ((Wide)mask)[1]) != 0; }
INLINE Vec lookup16(const float *table, IVec index) { return gather(table, index & 15); }

INLINE Vec vsqrt(Vec a) {
    return (Vec){__builtin_sqrtf(a[0]), __builtin_sqrtf(a[1]), __builtin_sqrtf(a[2]),
                 __builtin_sqrtf(a[3])};
}

INLINE Vec vfloor(Vec a) {
    Vec whole = to_float(to_int(a));
    whole -= pick(a < whole, splat(1), splat(0));
    return pick(vabs(a) < 0x1p23F, (Vec)((UVec)whole | ((UVec)a & 0x80000000U)), a);
}

// A product of floats is exact in a double. Rounding the sum to odd keeps the second rounding, to
// float, from differing from a single one (Boldo and Melquiond, 2008).
INLINE DVec sum_rounded_to_odd(DVec product, DVec addend) {
    DVec sum = product + addend;
    DVec share = sum - product;
    DVec lost = (product - (sum - share)) + (addend - share);
    Wide inexact = (Wide)((lost < 0) | (lost > 0)) >> 63;
    Wide overshot = (((Wide)lost ^ (Wide)sum) >> 63) & inexact;
    return (DVec)(((Wide)sum - overshot) | inexact);
}

// Not forced inline: it is long, and the kernels use it everywhere.
static __attribute__((noinline, unused)) Vec vfma(Vec a, Vec b, Vec c) {
    return narrow(sum_rounded_to_odd((DVec){a[0], a[1]} * (DVec){b[0], b[1]}, (DVec){c[0], c[1]}),
                  sum_rounded_to_odd((DVec){a[2], a[3]} * (DVec){b[2], b[3]}, (DVec){c[2], c[3]}));
}
