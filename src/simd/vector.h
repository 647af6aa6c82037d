// The vector type of *.simd.c files. Every function gives the same bits on every instruction set.
//
// Each shim supplies:
//   Mask                    one truth value per lane; combine with & | and mask_not
//   less, equal, less_int, equal_int, any, lane_bits    comparisons, false for NaN
//   above(a, b)             a > b as unsigned numbers, so a negative a is above too
//   pick(mask, a, b)        a where the mask holds, else b
//   vmin(a, b), vmax(a, b)  b if either is NaN or both are zero
//   vfma, vfloor, vsqrt     correctly rounded
//   to_int                  truncates; INT32_MIN for NaN and overflow
//   lookup16(table, index)  table[index & 15]
//   lookup_odd(table, bits)  table[bits >> 28], where table[i + 8] is -table[i]
//   lookup_wide(table, index)  table[index % WIDE_TABLE], as many as registers serve quickly
//   lowest(a)               the least lane, where none is NaN
//   gather(base, index)     base[index]
//   narrow(a, b)            two vectors of doubles as one of floats
//   low_words(a, b)         the low 32 bits of each of those doubles
//   store_triples(to, words) the low three bytes of each lane; writes a whole vector
#pragma once

#include "simd/isa.h"

#include <stdint.h>
#include <string.h>

#if defined(SIMD_AVX512)
#define LANES 16
#define PER_ISA(name) name##_avx512
#elif defined(SIMD_AVX2)
#define LANES 8
#define PER_ISA(name) name##_avx2
#elif defined(SIMD_NEON)
#define LANES 4
#define PER_ISA(name) name##_neon
#else
#define LANES 4
#define PER_ISA(name) name##_baseline
#endif

#ifdef MOTTLE_SANITIZED // where kernels that are spelt out in full take minutes each to compile
#define INLINE static inline
#define UNROLL
#else
#define INLINE static inline __attribute__((always_inline))
// Before a short loop with constant bounds, so that its arrays stay in registers.
#define UNROLL _Pragma("GCC unroll 16")
#endif

typedef float Vec __attribute__((vector_size(LANES * 4)));
typedef int32_t IVec __attribute__((vector_size(LANES * 4)));
typedef uint32_t UVec __attribute__((vector_size(LANES * 4)));
typedef double DVec __attribute__((vector_size(LANES * 4))); // LANES / 2 lanes

INLINE Vec splat(float value) { return value - (Vec){0}; }
INLINE IVec splat_int(int32_t value) { return value + (IVec){0}; }
INLINE Vec to_float(IVec value) { return __builtin_convertvector(value, Vec); }
INLINE Vec vabs(Vec value) { return (Vec)((UVec)value & 0x7fffffffU); }

// Unaligned access; an aligned array can simply be cast.
INLINE Vec load(const float *from) {
    Vec value;
    memcpy(&value, from, sizeof value);
    return value;
}
INLINE DVec load_doubles(const double *from) { return (DVec)load((const float *)from); }
INLINE void store(float *to, Vec value) { memcpy(to, &value, sizeof value); }

// 0, 1, 2, ...
INLINE IVec lane_numbers(void) {
    static const int32_t numbers[MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                               8, 9, 10, 11, 12, 13, 14, 15};
    return (IVec)load((const float *)numbers);
}

#if defined(SIMD_AVX512)
#include "simd/shim_avx512.h"
#elif defined(SIMD_AVX2)
#include "simd/shim_avx2.h"
#elif defined(SIMD_NEON)
#include "simd/shim_neon.h"
#else
#include "simd/shim_baseline.h"
#endif

#ifndef SIMD_AVX2 // which alone holds just half a table in a register
INLINE Vec lookup_odd(const float *table, UVec bits) { return lookup16(table, (IVec)(bits >> 28)); }
#endif

INLINE IVec pick_int(Mask mask, IVec a, IVec b) { return (IVec)pick(mask, (Vec)a, (Vec)b); }
INLINE bool all(Mask mask) { return !any(mask_not(mask)); }
INLINE Vec vclamp(Vec value, Vec low, Vec high) { return vmin(high, vmax(low, value)); }
INLINE Vec lerp(Vec a, Vec b, Vec t) { return vfma(b - a, t, a); }

INLINE float highest(Vec value) { return -lowest(-value); }
