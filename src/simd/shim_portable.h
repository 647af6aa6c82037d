// The part of the four-lane shims that needs no intrinsics. See vector.h.
#pragma once

typedef IVec Mask;

INLINE Mask less(Vec a, Vec b) { return a < b; }
INLINE Mask equal(Vec a, Vec b) { return a == b; }
INLINE Mask less_int(IVec a, IVec b) { return a < b; }
INLINE Mask equal_int(IVec a, IVec b) { return a == b; }
INLINE Mask above(IVec a, IVec b) { return (UVec)a > (UVec)b; }
INLINE Mask mask_not(Mask mask) { return ~mask; }
INLINE unsigned lane_bits(Mask mask) {
    IVec bits = mask & (IVec){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
}
INLINE Vec pick(Mask mask, Vec a, Vec b) { return (Vec)((mask & (IVec)a) | (~mask & (IVec)b)); }
INLINE Vec vmin(Vec a, Vec b) { return pick(a < b, a, b); }
INLINE Vec vmax(Vec a, Vec b) { return pick(a > b, a, b); }
INLINE IVec to_int(Vec a) {
    return __builtin_convertvector(pick(vabs(a) < 0x1p31F, a, splat(-0x1p31F)), IVec);
}
enum { WIDE_TABLE = 16 };
INLINE Vec lookup16(const float *table, IVec index);
INLINE Vec lookup_wide(const float *table, IVec index) { return lookup16(table, index); }
INLINE float lowest(Vec a) {
    a = vmin(a, (Vec){a[2], a[3], a[0], a[1]});
    return a[0] < a[1] ? a[0] : a[1];
}
INLINE Vec gather(const float *base, IVec index) {
    return (Vec){base[index[0]], base[index[1]], base[index[2]], base[index[3]]};
}
INLINE Vec narrow(DVec a, DVec b) {
    return (Vec){(float)a[0], (float)a[1], (float)b[0], (float)b[1]};
}
INLINE IVec low_words(DVec a, DVec b) {
    return (IVec){((IVec)a)[0], ((IVec)a)[2], ((IVec)b)[0], ((IVec)b)[2]};
}
INLINE void store_triples(unsigned char *to, UVec words) {
    for (size_t lane = 0; lane < LANES; lane++) {
        uint32_t word = words[lane];
        memcpy(to + 3 * lane, &word, sizeof word);
    }
}
