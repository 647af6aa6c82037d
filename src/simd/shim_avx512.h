// See vector.h.
#pragma once

#include <immintrin.h>

typedef __mmask16 Mask;

INLINE Mask less(Vec a, Vec b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
INLINE Mask equal(Vec a, Vec b) { return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ); }
INLINE Mask less_int(IVec a, IVec b) { return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b); }
INLINE Mask equal_int(IVec a, IVec b) { return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b); }
INLINE Mask above(IVec a, IVec b) { return _mm512_cmpgt_epu32_mask((__m512i)a, (__m512i)b); }
INLINE Mask mask_not(Mask mask) { return (Mask)~mask; }
INLINE unsigned lane_bits(Mask mask) { return mask; }
INLINE bool any(Mask mask) { return mask != 0; }
INLINE Vec pick(Mask mask, Vec a, Vec b) { return _mm512_mask_blend_ps(mask, b, a); }
INLINE Vec vmin(Vec a, Vec b) { return _mm512_min_ps(a, b); }
INLINE Vec vmax(Vec a, Vec b) { return _mm512_max_ps(a, b); }
INLINE Vec vfma(Vec a, Vec b, Vec c) { return _mm512_fmadd_ps(a, b, c); }
INLINE Vec vfloor(Vec a) { return _mm512_floor_ps(a); }
INLINE Vec vsqrt(Vec a) { return _mm512_sqrt_ps(a); }
INLINE IVec to_int(Vec a) { return (IVec)_mm512_cvttps_epi32(a); }

INLINE Vec lookup16(const float *table, IVec index) {
    return _mm512_permutexvar_ps((__m512i)index, load(table));
}
enum { WIDE_TABLE = 32 };
INLINE Vec lookup_wide(const float *table, IVec index) {
    return _mm512_permutex2var_ps(load(table), (__m512i)index, load(table + LANES));
}
INLINE float lowest(Vec a) { return _mm512_reduce_min_ps(a); }
INLINE Vec gather(const float *base, IVec index) {
    return _mm512_i32gather_ps((__m512i)index, base, 4);
}
INLINE Vec narrow(DVec a, DVec b) {
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(a)), _mm512_cvtpd_ps(b), 1);
}
INLINE IVec low_words(DVec a, DVec b) {
    return (IVec)_mm512_permutex2var_ps((Vec)a, (__m512i)(lane_numbers() * 2), (Vec)b);
}
INLINE void store_triples(unsigned char *to, UVec words) {
    __m512i close_up = _mm512_set4_epi32(0, 0x0e0d0c0a, 0x09080605, 0x04020100);
    __m512i join = _mm512_setr_epi32(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
    _mm512_storeu_si512(
        to, _mm512_permutexvar_epi32(join, _mm512_shuffle_epi8((__m512i)words, close_up)));
}
