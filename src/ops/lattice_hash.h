// The randomness of lattice points. Changing anything here changes every picture.
//
// A point's key is a sum over its axes, so that a neighbour's key costs one addition. The key is
// then multiplied by a scrambled copy of itself: unlike a constant multiplier, that leaves no
// offset at which two points correlate. The top bits are the good ones.
#pragma once

#include "ops/axis.h"

static const uint32_t axis_strides[AXES] = {0x9e3779b1U, 0x85ebca77U, 0xc2b2ae3dU, 0x27d4eb2fU};

typedef struct {
    uint32_t origin; // the key of point 0
    uint32_t salt;
} Seed;

INLINE Seed seed_of(const NoiseParams *params) {
    return (Seed){(uint32_t)params->seed, (uint32_t)(params->seed >> 32)};
}

// One axis's term of a cell's key.
INLINE UVec cell_key(const NoiseParams *params, IVec cell, int axis) {
    return (UVec)wrap_cell(cell, params->reading.axes[axis].period) * axis_strides[axis];
}

INLINE UVec hash_top(UVec key, Seed seed) { return (key ^ (key >> 16) ^ seed.salt) * key; }

// Good in every bit.
INLINE UVec hash_full(UVec key, Seed seed) {
    UVec hash = hash_top(key, seed) + key;
    hash = (hash ^ (hash >> 15)) * 0x846ca68bU;
    return hash ^ (hash >> 16);
}

INLINE Vec unit_from_hash(UVec hash) { return to_float((IVec)(hash >> 8)) * 0x1p-24F; }

// Sixteen gradients (cos a, sin a, cos 3a, sin 3a), of which a noise takes its first few
// components. The angles a are evenly spread and miss the axes; the components are uncorrelated
// and equally strong, so no direction is favoured in any number of dimensions. Opposite gradients
// are eight apart.
#define COS_1 0.980785280F
#define COS_3 0.831469612F
#define COS_5 0.555570233F
#define COS_7 0.195090322F
#define SCALED(size, a, b, c, d, e, f, g, h)                                                       \
    (size) * (a), (size) * (b), (size) * (c), (size) * (d), (size) * (e), (size) * (f),            \
        (size) * (g), (size) * (h)
#define HALF_TURN(size, ...)                                                                       \
    { SCALED(size, __VA_ARGS__), SCALED(-(size), __VA_ARGS__) }
#define GRADIENTS(size)                                                                            \
    {                                                                                              \
        HALF_TURN(size, COS_1, COS_3, COS_5, COS_7, -COS_7, -COS_5, -COS_3, -COS_1),               \
            HALF_TURN(size, COS_7, COS_5, COS_3, COS_1, COS_1, COS_3, COS_5, COS_7),               \
            HALF_TURN(size, COS_3, -COS_7, -COS_1, -COS_5, COS_5, COS_1, COS_7, -COS_3),           \
            HALF_TURN(size, COS_5, COS_1, COS_7, -COS_3, -COS_3, COS_7, COS_1, COS_5)              \
    }

typedef float Gradients[AXES][16];

INLINE Vec gradient_component(const Gradients gradients, int axis, UVec hash) {
    return lookup_odd(gradients[axis], hash);
}
