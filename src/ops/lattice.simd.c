// Noises on the square lattice: Perlin, value and white.
//
// Perlin and value noise blend along x, z and w first and along y last. On a regular grid the
// first part is the same for every row of a cell, which leaves three multiply-adds per sample. The
// arithmetic is the same on and off the grid, and so are the bits.
#include "ops/axis.h"
#include "ops/lattice_hash.h"

// Sizes make the result span 0..1. In 3D and 4D the true extremes almost never occur, so those are
// scaled to what one sample in 100,000 reaches, and clamped.
static const Gradients gradients[AXES] = {GRADIENTS(0.5F / 0.49041F), GRADIENTS(0.5F / 0.6975F),
                                          GRADIENTS(0.5F / 0.85F), GRADIENTS(0.5F / 0.86F)};

// Polynomials from t^5 down to t, by Fade.
static const float fades[][5] = {{6, -15, 10, 0, 0}, {0, 0, -2, 3, 0}, {0, 0, 0, 0, 1}};

typedef struct {
    Axis axes[AXES];
    int32_t periods[AXES];
    Seed seed;
    const float *fade;
    Octave octave;
} Lattice;

// Where samples stand between the two ends of their cell, along one axis.
typedef struct {
    UVec key[2];
    Vec share[2]; // of each end's value
    Vec reach[2]; // of each end's slope along this axis
} Between;

// The noise along a line or plane, and its slopes along the axes that are still to be blended.
typedef struct {
    Vec value, slope[AXES];
} Blend;

INLINE Between between(const Lattice *lattice, int axis, Spot spot) {
    Between ends;
    int32_t period = lattice->periods[axis];
    uint32_t origin = axis == 0 ? lattice->seed.origin : 0;
    ends.key[0] = (UVec)spot.cell * axis_strides[axis] + origin;
    ends.key[1] = ends.key[0] + axis_strides[axis];
    if (period &&
        __builtin_expect(period == 1 || any(above(spot.cell, splat_int(period - 2))), 0)) {
        ends.key[0] = (UVec)wrap_cell(spot.cell, period) * axis_strides[axis] + origin;
        ends.key[1] =
            (UVec)wrap_cell(add_cells(spot.cell, splat_int(1)), period) * axis_strides[axis] +
            origin;
    }
    Vec t = spot.fraction, faded = splat(lattice->fade[0]);
    UNROLL
    for (int i = 1; i < 5; i++) faded = vfma(faded, t, splat(lattice->fade[i]));
    ends.share[1] = faded * t;
    ends.share[0] = 1 - ends.share[1];
    ends.reach[0] = t * ends.share[0];
    ends.reach[1] = vfma(t, ends.share[1], -ends.share[1]);
    return ends;
}

INLINE Vec shared(Vec low, Vec high, const Between *ends) {
    return vfma(high, ends->share[1], low * ends->share[0]);
}

INLINE Vec with_slopes(Vec value, Vec low, Vec high, const Between *ends) {
    return vfma(high, ends->reach[1], vfma(low, ends->reach[0], value));
}

// The margin keeps rounding from leaving 0..1.
INLINE Vec corner_value(UVec hash) {
    return vfma(to_float((IVec)hash), splat(0x1p-32F * 0.99998F), splat(0.5F));
}

INLINE Blend blend_x(const Lattice *lattice, const Between *x, UVec key, bool perlin, int dims) {
    UVec low = hash_top(key + x->key[0], lattice->seed);
    UVec high = hash_top(key + x->key[1], lattice->seed);
    Blend blend = {0};
    if (!perlin) blend.value = shared(corner_value(low), corner_value(high), x);
    EACH_AXIS(axis, perlin ? dims : 0) {
        Vec from = gradient_component(gradients[dims - 1], axis, low);
        Vec to = gradient_component(gradients[dims - 1], axis, high);
        if (axis == 0)
            blend.value = with_slopes(splat(0.5F), from, to, x);
        else
            blend.slope[axis] = shared(from, to, x);
    }
    return blend;
}

INLINE Blend blend_along(Blend low, Blend high, const Between *ends, int axis, bool perlin) {
    Blend blend = {.value = shared(low.value, high.value, ends)};
    if (perlin) blend.value = with_slopes(blend.value, low.slope[axis], high.slope[axis], ends);
    EACH_AXIS(other, AXES) blend.slope[other] = shared(low.slope[other], high.slope[other], ends);
    return blend;
}

INLINE Blend blend_xz(const Lattice *lattice, const Between *ends, UVec key, bool perlin,
                      int dims) {
    if (dims < 3) return blend_x(lattice, ends, key, perlin, dims);
    return blend_along(blend_x(lattice, ends, key + ends[2].key[0], perlin, dims),
                       blend_x(lattice, ends, key + ends[2].key[1], perlin, dims), &ends[2], 2,
                       perlin);
}

// Everything but y, on the lattice row with this key.
INLINE Blend blend_xzw(const Lattice *lattice, const Between *ends, UVec key, bool perlin,
                       int dims) {
    if (dims < 4) return blend_xz(lattice, ends, key, perlin, dims);
    return blend_along(blend_xz(lattice, ends, key + ends[3].key[0], perlin, dims),
                       blend_xz(lattice, ends, key + ends[3].key[1], perlin, dims), &ends[3], 3,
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

INLINE void off_grid(const Lattice *lattice, const Tile *tile, bool perlin, int dims) {
    Octave octave = lattice->octave;
    for (size_t v = 0, vectors = row_vectors(tile); v < vectors; v++)
        for (int row = 0, rows = tile->rows; row < rows; row++) {
            Between ends[AXES] = {0};
            EACH_AXIS(axis, dims)
            ends[axis] = between(lattice, axis, spot_at(&lattice->axes[axis], row, v));
            Blend low = blend_xzw(lattice, ends, ends[1].key[0], perlin, dims);
            Band band = band_of(low, blend_xzw(lattice, ends, ends[1].key[1], perlin, dims));
            add_octave(&octave, (size_t)row * ROW_VECTORS + v,
                       dims == 1 ? low.value : blend_y(&band, &ends[1], perlin, dims));
        }
}

// As many vectors side by side as keep their bands in registers.
enum { GROUP = LANES == 8 ? 2 : 4 };

INLINE void down_the_grid(const Lattice *lattice, const Between *rows, int count, size_t first,
                          bool perlin, int dims) {
    Octave octave = lattice->octave;
    Between columns[GROUP][AXES];
    Blend high[GROUP];
    for (size_t v = 0; v < GROUP; v++) {
        EACH_AXIS(axis, dims) {
            if (axis != 1)
                columns[v][axis] =
                    between(lattice, axis, spot_at(&lattice->axes[axis], 0, first + v));
        }
    }
#define OF_ROW(type, member) (((const type *)&rows[row / LANES].member)[row % LANES])
    uint32_t high_key = rows[0].key[0][0] + 1;
    for (unsigned row = 0; row < (unsigned)count;) {
        uint32_t low_key = OF_ROW(uint32_t, key[0]);
        if (low_key != high_key)
            for (int v = 0; v < GROUP; v++)
                high[v] = blend_xzw(lattice, columns[v], low_key + (UVec){0}, perlin, dims);
        high_key = OF_ROW(uint32_t, key[1]);
        Band bands[GROUP];
        UNROLL
        for (int v = 0; v < GROUP; v++) {
            Blend low = high[v];
            high[v] = blend_xzw(lattice, columns[v], high_key + (UVec){0}, perlin, dims);
            bands[v] = band_of(low, high[v]);
        }
        do {
            Between y = {.share[1] = splat(OF_ROW(float, share[1])),
                         .reach = {splat(OF_ROW(float, reach[0])), splat(OF_ROW(float, reach[1]))}};
            UNROLL
            for (size_t v = 0; v < GROUP; v++) {
                add_octave(&octave, (size_t)row * ROW_VECTORS + first + v,
                           blend_y(&bands[v], &y, perlin, dims));
            }
        } while (++row < (unsigned)count && OF_ROW(uint32_t, key[0]) == low_key);
    }
#undef OF_ROW
}

INLINE void lattice_noise(const Step *step, const Tile *tile, bool perlin, int dims) {
    const NoiseParams *params = step->params;
    Lattice lattice;
    lattice.seed = seed_of(params);
    lattice.fade = fades[params->fade];
    lattice.octave = octave_of(step, tile);
    bool on_grid = dims > 1 && tile->rows > 1;
    EACH_AXIS(axis, dims) {
        prepare_axis(&lattice.axes[axis], step, tile, axis);
        lattice.periods[axis] = params->reading.axes[axis].period;
        on_grid &= !(lattice.axes[axis].shape & (axis == 1 ? BY_COLUMN : BY_ROW));
    }
    if (!on_grid) {
        off_grid(&lattice, tile, perlin, dims);
        return;
    }
    Between rows[TILE_ROWS / LANES];
    for (size_t v = 0; v * LANES < (size_t)tile->rows; v++)
        rows[v] = between(&lattice, 1, spot_down(&lattice.axes[1], v));
    for (size_t first = 0; first < ROW_VECTORS; first += GROUP)
        down_the_grid(&lattice, rows, tile->rows, first, perlin, dims);
}

KERNEL(perlin) {
    WITH_DIMS(((const Reading *)step->params)->dims, lattice_noise, step, tile, true);
}
KERNEL(value) {
    WITH_DIMS(((const Reading *)step->params)->dims, lattice_noise, step, tile, false);
}

INLINE void white_noise(const Step *step, const Tile *tile, int dims) {
    const NoiseParams *params = step->params;
    Seed seed = seed_of(params);
    Axis axes[AXES];
    EACH_AXIS(axis, dims) prepare_axis(&axes[axis], step, tile, axis);
    Vec *out = only_result(step, tile);
    for (int row = 0; row < tile->rows; row++)
        for (size_t v = 0; v < row_vectors(tile); v++) {
            UVec key = seed.origin + (UVec){0};
            EACH_AXIS(axis, dims) {
                IVec cell = spot_at(&axes[axis], row, v).cell;
                key +=
                    (UVec)wrap_cell(cell, params->reading.axes[axis].period) * axis_strides[axis];
            }
            *out++ = unit_from_hash(hash_full(key, seed));
        }
}

KERNEL(white) { WITH_DIMS(((const Reading *)step->params)->dims, white_noise, step, tile); }
