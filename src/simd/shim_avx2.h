// See vector.h.
#pragma once

#include <immintrin.h>

typedef IVec Mask;

INLINE Mask less(Vec a, Vec b) { return a < b; }
INLINE Mask equal(Vec a, Vec b) { return a == b; }
INLINE Mask less_int(IVec a, IVec b) { return a < b; }
INLINE Mask equal_int(IVec a, IVec b) { return a == b; }
INLINE Mask above(IVec a, IVec b) { return (UVec)a > (UVec)b; }
INLINE Mask mask_not(Mask mask) { return ~mask; }
INLINE unsigned lane_bits(Mask mask) { return (unsigned)_mm256_movemask_ps((Vec)mask); }
INLINE bool any(Mask mask) { return lane_bits(mask) != 0; }
INLINE Vec pick(Mask mask, Vec a, Vec b) { return _mm256_blendv_ps(b, a, (Vec)mask); }
INLINE Vec vmin(Vec a, Vec b) { return _mm256_min_ps(a, b); }
INLINE Vec vmax(Vec a, Vec b) { return _mm256_max_ps(a, b); }
INLINE Vec vfma(Vec a, Vec b, Vec c) { return _mm256_fmadd_ps(a, b, c); }
INLINE Vec vfloor(Vec a) { return _mm256_floor_ps(a); }
INLINE Vec vsqrt(Vec a) { return _mm256_sqrt_ps(a); }
INLINE IVec to_int(Vec a) { return (IVec)_mm256_cvttps_epi32(a); }

INLINE Vec lookup16(const float *table, IVec index) {
    return pick((Mask)((UVec)index << 28),
                _mm256_permutevar8x32_ps(load(table + 8), (__m256i)index),
                _mm256_permutevar8x32_ps(load(table), (__m256i)index));
}
INLINE Vec lookup_odd(const float *table, UVec bits) {
    return (Vec)((UVec)_mm256_permutevar8x32_ps(load(table), (__m256i)(bits >> 28)) ^
                 (bits & 0x80000000U));
}
enum { WIDE_TABLE = 8 };
INLINE Vec lookup_wide(const float *table, IVec index) {
    return _mm256_permutevar8x32_ps(load(table), (__m256i)index);
}
INLINE float lowest(Vec a) {
    a = vmin(a, _mm256_permute2f128_ps(a, a, 1));
    a = vmin(a, _mm256_permute_ps(a, 0x4e));
    return vmin(a, _mm256_permute_ps(a, 0xb1))[0];
}
INLINE Vec gather(const float *base, IVec index) {
    return _mm256_i32gather_ps(base, (__m256i)index, 4);
}
INLINE Vec narrow(DVec a, DVec b) {
    return _mm256_set_m128(_mm256_cvtpd_ps(b), _mm256_cvtpd_ps(a));
}
INLINE IVec low_words(DVec a, DVec b) {
    return (IVec)_mm256_permute4x64_pd((DVec)_mm256_shuffle_ps((Vec)a, (Vec)b, 0x88), 0xd8);
}
INLINE void store_triples(unsigned char *to, UVec words) {
    __m256i close_up =
        _mm256_broadcastsi128_si256(_mm_set_epi32(0, 0x0e0d0c0a, 0x09080605, 0x04020100));
    __m256i join = _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 0, 0);
    _mm256_storeu_si256((__m256i *)to, _mm256_permutevar8x32_epi32(
                                           _mm256_shuffle_epi8((__m256i)words, close_up), join));
}
