// Noises that give the same numbers as their originals: Perlin's Improved Noise, one octave of
// p5.js's noise, and OpenSimplex in 2D.
#include "ops/axis.h"
#include "simd/functions.h"

// Neighbouring samples mostly share a cell, and then what is looked up for it can be kept.
typedef struct {
    IVec cell[3];
    Vec looked_up[8][3];
} Corners;

INLINE IVec permuted(const float *table, IVec index) { return to_int(gather(table, index & 255)); }

INLINE Vec blend_cube(Vec values[8], const Vec shares[3]) {
    UNROLL
    for (size_t axis = 0, left = 4; axis < 3; axis++, left /= 2) {
        UNROLL
        for (size_t i = 0; i < left; i++)
            values[i] = lerp(values[2 * i], values[2 * i + 1], shares[axis]);
    }
    return values[0];
}

INLINE void look_up_perlin(Corners *corners, const float *table) {
    // Towards the twelve edges of a cube, with four repeated.
    static const float gradients[3][16] = {{1, -1, 1, -1, 1, -1, 1, -1, 0, 0, 0, 0, 1, 0, -1, 0},
                                           {1, 1, -1, -1, 0, 0, 0, 0, 1, -1, 1, -1, 1, -1, 1, -1},
                                           {0, 0, 0, 0, 1, 1, -1, -1, 1, 1, -1, -1, 0, 1, 0, -1}};
    IVec hashes[8] = {0};
    UNROLL
    for (int axis = 0, count = 1; axis < 3; axis++, count *= 2) {
        UNROLL
        for (int i = 0; i < count; i++) {
            IVec index = hashes[i] + (corners->cell[axis] & 255);
            hashes[i] = permuted(table, index);
            hashes[i + count] = permuted(table, index + 1);
        }
    }
    for (int i = 0; i < 8; i++) {
        UNROLLED(axis, 3) corners->looked_up[i][axis] = lookup16(gradients[axis], hashes[i]);
    }
}

INLINE Vec blend_perlin(const Corners *corners, const Vec *fraction) {
    Vec values[8] = {0}, shares[3];
    UNROLLED(axis, 3) {
        Vec t = fraction[axis];
        shares[axis] = t * t * t * POLYNOMIAL(t, 6, -15, 10);
        UNROLL
        for (int i = 0; i < 8; i++) {
            values[i] = vfma(corners->looked_up[i][axis], t - (float)(i >> axis & 1), values[i]);
        }
    }
    return blend_cube(values, shares);
}

INLINE void look_up_p5(Corners *corners, const float *table) {
    const IVec *cell = corners->cell;
    UVec index = (UVec)cell[0] + ((UVec)cell[1] << 4) + ((UVec)cell[2] << 8);
    for (unsigned i = 0; i < 8; i++) {
        UVec entry = index + (i & 1) + (i >> 1 & 1) * 16 + (i >> 2) * 256;
        corners->looked_up[i][0] = gather(table, (IVec)(entry % P5_TABLE_SIZE));
    }
}

INLINE Vec blend_p5(const Corners *corners, const Vec *fraction) {
    Vec values[8], shares[3];
    UNROLLED(axis, 3) {
        Vec sine = sin_turns(fraction[axis] * 0.25F);
        shares[axis] = sine * sine;
    }
    UNROLL
    for (int i = 0; i < 8; i++) values[i] = corners->looked_up[i][0];
    return blend_cube(values, shares);
}

// The lattice points that can reach into a skewed cell.
static const int8_t reaching[8][2] = {{0, 0},  {1, 0},  {0, 1}, {1, 1},
                                      {1, -1}, {-1, 1}, {2, 0}, {0, 2}};

INLINE void look_up_opensimplex(Corners *corners, const float *table) {
    static const float gradients[2][16] = {
        {5, 5, 2, 2, -5, -5, -2, -2, 5, 5, 2, 2, -5, -5, -2, -2},
        {2, 2, 5, 5, 2, 2, 5, 5, -2, -2, -5, -5, -2, -2, -5, -5}};
    IVec columns[4];
    UNROLL
    for (int i = 0; i < 4; i++) columns[i] = permuted(table, (corners->cell[0] & 255) + i - 1);
    UNROLL
    for (int i = 0; i < 8; i++) {
        IVec hash = permuted(table, columns[reaching[i][0] + 1] + (corners->cell[1] & 255) +
                                        reaching[i][1]);
        UNROLLED(axis, 2) corners->looked_up[i][axis] = lookup16(gradients[axis], hash);
    }
}

INLINE Vec blend_opensimplex(const Corners *corners, const Vec *fraction) {
    const float unskew = 0.366025404F;
    Vec slide = (fraction[0] + fraction[1]) * unskew, sum = {0};
    UNROLL
    for (int i = 0; i < 8; i++) {
        float moved = (float)(reaching[i][0] + reaching[i][1]) * unskew;
        Vec x = fraction[0] + slide - ((float)reaching[i][0] + moved);
        Vec y = fraction[1] + slide - ((float)reaching[i][1] + moved);
        Vec falloff = vmax(splat(0), vfma(-x, x, vfma(-y, y, splat(2))));
        falloff *= falloff;
        sum = vfma(falloff * falloff,
                   vfma(corners->looked_up[i][0], x, corners->looked_up[i][1] * y), sum);
    }
    return sum * (1 / 47.0F);
}

INLINE Spot made_positive(Spot spot) {
    Mask negative = less_int(spot.cell, splat_int(0));
    return (Spot){pick_int(negative, ~spot.cell, spot.cell),
                  pick(negative, 1 - spot.fraction, spot.fraction)};
}

INLINE void ported_noise(const Step *step, const Tile *tile, OpCode port, int dims) {
    const float *table = ((const PortParams *)step->params)->table;
    Axis axes[3];
    UNROLLED(axis, dims) prepare_axis(&axes[axis], step, tile, axis);
    Vec *out = only_result(step, tile);
    Corners corners = {0};
    for (size_t v = 0; v < row_vectors(tile); v++)
        for (int row = 0; row < tile->rows; row++) {
            Vec fraction[3];
            bool moved = row == 0;
            UNROLLED(axis, dims) {
                Spot spot = spot_at(&axes[axis], row, v);
                if (port == OP_p5) spot = made_positive(spot);
                moved = moved || !all(equal_int(spot.cell, corners.cell[axis]));
                corners.cell[axis] = spot.cell;
                fraction[axis] = spot.fraction;
            }
            if (moved && port == OP_classic_perlin) look_up_perlin(&corners, table);
            if (moved && port == OP_p5) look_up_p5(&corners, table);
            if (moved && port == OP_opensimplex) look_up_opensimplex(&corners, table);
            out[(size_t)row * ROW_VECTORS + v] =
                port == OP_classic_perlin ? blend_perlin(&corners, fraction)
                : port == OP_p5           ? blend_p5(&corners, fraction)
                                          : blend_opensimplex(&corners, fraction);
        }
}

KERNEL(classic_perlin) { ported_noise(step, tile, OP_classic_perlin, 3); }
KERNEL(p5) { ported_noise(step, tile, OP_p5, 3); }
KERNEL(opensimplex) { ported_noise(step, tile, OP_opensimplex, 2); }
