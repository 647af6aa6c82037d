// Simplex noise. Coordinates arrive skewed; periods count places (see simplex_lattice.h).
#include "ops/axis.h"
#include "ops/lattice_hash.h"
#include "ops/simplex_lattice.h"

// Sizes are a half over the greatest sum that any choice of gradients gives.
static const Gradients gradients[AXES] = {GRADIENTS(0.5F / 0.013716F), GRADIENTS(0.5F / 0.010061F),
                                          GRADIENTS(0.5F / 0.0321F), GRADIENTS(0.5F / 0.0312F)};
// (1 - 1 / sqrt(dims + 1)) / dims
static const float unskews[AXES] = {0.292893219F, 0.211324865F, 0.166666667F, 0.138196601F};

// Corner c of a simplex is one step along each of the c axes with the largest fractions.
typedef struct {
    Mask stepped[AXES][AXES]; // by corner, from 1 to dims - 1, and axis
} Path;

INLINE Path path_through(const Spot *spots, int dims) {
    Path path;
    EACH_AXIS(axis, dims) {
        // Counts the axes that are ahead of this one: at_least[n] holds where there are n.
        Mask at_least[AXES] = {0};
        int seen = 0;
        EACH_AXIS(other, dims) {
            if (other == axis) continue;
            Mask ahead = other > axis ? less(spots[axis].fraction, spots[other].fraction)
                                      : mask_not(less(spots[other].fraction, spots[axis].fraction));
            UNROLL
            for (int n = ++seen; n > 1; n--) at_least[n] |= at_least[n - 1] & ahead;
            at_least[1] |= ahead;
        }
        UNROLL
        for (int corner = 1; corner < dims; corner++) {
            path.stepped[corner][axis] = mask_not(at_least[corner]);
        }
    }
    return path;
}

// Adds `steps[axis]` for each axis that a corner has stepped along.
INLINE UVec at_corner(UVec base, const uint32_t *steps, const Path *path, int corner, int dims) {
    EACH_AXIS(axis, corner ? dims : 0) {
        UVec moved = base + steps[axis];
        base = corner == dims
                   ? moved
                   : (UVec)pick_int(path->stepped[corner][axis], (IVec)moved, (IVec)base);
    }
    return base;
}

INLINE UVec weighted_cells(const Spot *spots, const uint32_t *weights, int dims) {
    UVec sum = {0};
    EACH_AXIS(axis, dims) sum += (UVec)spots[axis].cell * weights[axis];
    return sum;
}

// Keys are sums over places, so a place that wraps moves its corner's key by the same amount.
INLINE void wrap_keys(UVec *keys, const Spot *spots, const Path *path, int axis, int32_t period,
                      int dims) {
    const uint32_t *row = (const uint32_t *)simplex_lattices[dims - 1].place[axis];
    int32_t back = 0, on = 0;
    EACH_AXIS(other, dims) * ((int32_t)row[other] < 0 ? &back : &on) += (int32_t)row[other];
    UVec place = weighted_cells(spots, row, dims);
    int32_t last_inside = period - 1 - on + back;
    if (last_inside >= 0 &&
        __builtin_expect(!any(above((IVec)(place + (uint32_t)back), splat_int(last_inside))), 1))
        return;
    IVec wrapped = wrap_cell((IVec)place, period);
    UVec moved = ((UVec)wrapped - place) * axis_strides[axis];
    uint32_t lap = (uint32_t)period * axis_strides[axis];
    UNROLL
    for (int corner = 0; corner <= dims; corner++) {
        IVec at = (IVec)at_corner((UVec)wrapped, row, path, corner, dims);
        UVec key = keys[corner] + moved;
        if (corner && back)
            key = (UVec)pick_int(less_int(at, splat_int(0)), (IVec)(key + lap), (IVec)key);
        if (corner)
            key = (UVec)pick_int(less_int(at, splat_int(period)), (IVec)key, (IVec)(key - lap));
        keys[corner] = key;
    }
}

INLINE Vec add_corner(Vec sum, const Vec *offset, UVec hash, int dims) {
    // A squared radius of one half ends each corner's reach at the opposite face: no creases.
    Vec falloff = splat(0.5F), slope = {0};
    EACH_AXIS(axis, dims) {
        Vec gradient = gradient_component(gradients[dims - 1], axis, hash);
        falloff = vfma(-offset[axis], offset[axis], falloff);
        slope = axis ? vfma(gradient, offset[axis], slope) : gradient * offset[axis];
    }
    falloff = vmax(splat(0), falloff);
    Vec squared = falloff * falloff;
    // The fourth power would leave 3D and 4D as separate blobs.
    return vfma(squared * (dims < 3 ? squared : falloff), slope, sum);
}

INLINE Vec simplex_at(const Spot *spots, const int32_t *periods, bool tiled, Seed seed, int dims) {
    Path path = path_through(spots, dims);
    uint32_t strides[AXES] = {0};
    EACH_AXIS(axis, dims) {
        EACH_AXIS(other, dims) {
            strides[other] +=
                (uint32_t)simplex_lattices[dims - 1].place[axis][other] * axis_strides[axis];
        }
    }
    UVec keys[AXES + 1], base = weighted_cells(spots, strides, dims) + seed.origin;
    UNROLL
    for (int corner = 0; corner <= dims; corner++)
        keys[corner] = at_corner(base, strides, &path, corner, dims);
    EACH_AXIS(axis, tiled ? dims : 0) {
        if (periods[axis]) wrap_keys(keys, spots, &path, axis, periods[axis], dims);
    }

    float unskew = unskews[dims - 1];
    Vec total = spots[0].fraction, first[AXES], sum = splat(0.5F);
    EACH_AXIS(axis, dims - 1) total += spots[axis + 1].fraction;
    EACH_AXIS(axis, dims) first[axis] = vfma(total, splat(-unskew), spots[axis].fraction);
    UNROLL
    for (int corner = 0; corner <= dims; corner++) {
        Vec offset[AXES];
        EACH_AXIS(axis, dims) {
            Vec stayed = first[axis] + (float)corner * unskew;
            Vec stepped = first[axis] + ((float)corner * unskew - 1);
            offset[axis] = corner == 0      ? first[axis]
                           : corner == dims ? stepped
                                            : pick(path.stepped[corner][axis], stepped, stayed);
        }
        sum = add_corner(sum, offset, hash_top(keys[corner], seed), dims);
    }
    return sum;
}

INLINE void simplex_noise(const Step *step, const Tile *tile, bool tiled, int dims) {
    const NoiseParams *params = step->params;
    Axis axes[AXES];
    int32_t periods[AXES];
    EACH_AXIS(axis, dims) {
        prepare_axis(&axes[axis], step, tile, axis);
        periods[axis] = params->reading.axes[axis].period;
    }
    Seed seed = seed_of(params);
    Octave octave = octave_of(step, tile);
    for (size_t v = 0, vectors = row_vectors(tile); v < vectors; v++)
        for (int row = 0, rows = tile->rows; row < rows; row++) {
            Spot spots[AXES];
            EACH_AXIS(axis, dims) spots[axis] = spot_at(&axes[axis], row, v);
            add_octave(&octave, (size_t)row * ROW_VECTORS + v,
                       simplex_at(spots, periods, tiled, seed, dims));
        }
}

KERNEL(simplex) {
    const Reading *reading = step->params;
    bool tiled = false;
    for (int axis = 0; axis < reading->dims; axis++) tiled |= reading->axes[axis].period != 0;
    if (tiled)
        WITH_DIMS(reading->dims, simplex_noise, step, tile, true);
    else
        WITH_DIMS(reading->dims, simplex_noise, step, tile, false);
}
