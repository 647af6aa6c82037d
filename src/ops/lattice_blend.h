// The arithmetic of Perlin and value noise, shared by every way of running them.
//
// They blend along x, z and w first and along y last. On a regular grid the first part is the same
// for every row of a cell, which leaves three multiply-adds per sample.
#pragma once

#include "ops/axis.h"
#include "ops/lattice_hash.h"

// Sizes make the result span 0..1. In 3D and 4D the true extremes almost never occur, so those are
// scaled to what one sample in 100,000 reaches, and clamped.
static const Gradients gradients[AXES] = {GRADIENTS(0.5F / 0.49041F), GRADIENTS(0.5F / 0.6975F),
                                          GRADIENTS(0.5F / 0.85F), GRADIENTS(0.5F / 0.86F)};

// Polynomials from t^5 down to t, by Fade.
static const float fades[][5] = {{6, -15, 10, 0, 0}, {0, 0, -2, 3, 0}, {0, 0, 0, 0, 1}};

// Where samples stand between the two ends of their cell, along one axis.
typedef struct {
    Vec share[2]; // of each end's value
    Vec reach[2]; // of each end's slope along this axis
} Between;

typedef struct {
    Vec coefficients[5];
} Fading;

INLINE Fading fading_of(Fade fade) {
    Fading fading;
    UNROLL
    for (int i = 0; i < 5; i++) fading.coefficients[i] = splat(fades[fade][i]);
    return fading;
}

INLINE Between between(Vec t, const Fading *fading) {
    Vec faded = fading->coefficients[0];
    UNROLL
    for (int i = 1; i < 5; i++) faded = vfma(faded, t, fading->coefficients[i]);
    faded *= t;
    return (Between){{1 - faded, faded}, {t * (1 - faded), vfma(t, faded, -faded)}};
}

// What a window's cells hold, by corner and by component of the gradient.
typedef float Tables[8][3][WIDE_TABLE];

// The corners of each sample's cell: bit k of a corner is its end along axis k. They are hashed
// from `keys`, or looked up at `number`.
typedef struct {
    UVec keys[AXES][2];
    IVec number;
    Seed seed;
    const Tables *tables;
} Corners;

// Constants to the compiler, so that each use is a loop of its own.
#define KIND bool perlin, bool tabled, int dims
#define SAME_KIND perlin, tabled, dims

// A component of a corner's gradient, or its value. The margin keeps rounding inside 0..1.
INLINE Vec corner_holds(const Corners *corners, int corner, int component, KIND) {
    if (tabled) return lookup_wide((*corners->tables)[corner][component], corners->number);
    UVec key = {0};
    UNROLLED(axis, dims) key += axis == 1 ? (UVec){0} : corners->keys[axis][corner >> axis & 1];
    if (dims > 1) key += corners->keys[1][corner >> 1 & 1];
    UVec hash = hash_top(key, corners->seed);
    if (perlin) return gradient_component(gradients[dims - 1], component, hash);
    return vfma(to_float((IVec)hash), splat(0x1p-32F * 0.99998F), splat(0.5F));
}

// The noise along a line or plane, and its slopes along the axes that are still to be blended.
typedef struct {
    Vec value, slope[AXES];
} Blend;

INLINE Vec shared(Vec low, Vec high, const Between *ends) {
    return vfma(high, ends->share[1], low * ends->share[0]);
}

INLINE Vec with_slopes(Vec value, Vec low, Vec high, const Between *ends) {
    return vfma(high, ends->reach[1], vfma(low, ends->reach[0], value));
}

INLINE Blend blend_x(const Corners *corners, const Between *x, int corner, KIND) {
    Blend blend = {0};
    UNROLLED(axis, perlin ? dims : 1) {
        Vec low = corner_holds(corners, corner, axis, SAME_KIND),
            high = corner_holds(corners, corner + 1, axis, SAME_KIND);
        if (axis)
            blend.slope[axis] = shared(low, high, x);
        else
            blend.value = perlin ? with_slopes(splat(0.5F), low, high, x) : shared(low, high, x);
    }
    return blend;
}

INLINE Blend blend_along(Blend low, Blend high, const Between *ends, int axis, bool perlin) {
    Blend blend = {.value = shared(low.value, high.value, ends)};
    if (perlin) blend.value = with_slopes(blend.value, low.slope[axis], high.slope[axis], ends);
    UNROLLED(other, AXES) blend.slope[other] = shared(low.slope[other], high.slope[other], ends);
    return blend;
}

INLINE Blend blend_xz(const Corners *corners, const Between *ends, int corner, KIND) {
    Blend low = blend_x(corners, ends, corner, SAME_KIND);
    return dims < 3 ? low
                    : blend_along(low, blend_x(corners, ends, corner + 4, SAME_KIND), &ends[2], 2,
                                  perlin);
}

// Everything but y, at one end along y.
INLINE Blend blend_xzw(const Corners *corners, const Between *ends, int end, KIND) {
    Blend low = blend_xz(corners, ends, 2 * end, SAME_KIND);
    return dims < 4 ? low
                    : blend_along(low, blend_xz(corners, ends, 2 * end + 8, SAME_KIND), &ends[3], 3,
                                  perlin);
}

// Two neighbouring lattice rows, as the blend along y needs them.
typedef struct {
    Vec low, rise, slope[2];
} Band;

INLINE Band band_of(Blend low, Blend high) {
    return (Band){low.value, high.value - low.value, {low.slope[1], high.slope[1]}};
}

INLINE Vec blend_y(const Band *band, const Between *y, bool perlin, int dims) {
    Vec value = vfma(band->rise, y->share[1], band->low);
    if (!perlin) return value;
    value = with_slopes(value, band->slope[0], band->slope[1], y);
    return dims < 3 ? value : vclamp(value, splat(0), splat(1));
}

INLINE Vec blend_all(const Corners *corners, const Vec *fractions, const Fading *fading, KIND) {
    Between ends[AXES];
    UNROLLED(axis, dims) ends[axis] = between(fractions[axis], fading);
    Blend low = blend_xzw(corners, ends, 0, SAME_KIND);
    if (dims == 1) return low.value;
    Band band = band_of(low, blend_xzw(corners, ends, 1, SAME_KIND));
    return blend_y(&band, &ends[1], perlin, dims);
}
