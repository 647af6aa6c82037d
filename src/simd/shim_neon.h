// See vector.h.
#pragma once

#include "simd/shim_portable.h"

#include <arm_neon.h>

INLINE bool any(Mask mask) { return vmaxvq_u32((uint32x4_t)mask) != 0; }
INLINE Vec vfma(Vec a, Vec b, Vec c) {
    return (Vec)vfmaq_f32((float32x4_t)c, (float32x4_t)a, (float32x4_t)b);
}
INLINE Vec vfloor(Vec a) { return (Vec)vrndmq_f32((float32x4_t)a); }
INLINE Vec vsqrt(Vec a) { return (Vec)vsqrtq_f32((float32x4_t)a); }

INLINE Vec lookup16(const float *table, IVec index) {
    UVec bytes = ((UVec)index & 15) * 0x04040404U + 0x03020100U;
    return (Vec)vqtbl4q_u8(vld1q_u8_x4((const uint8_t *)table), (uint8x16_t)bytes);
}
