// Simplex noise. Coordinates arrive skewed; periods count places (see simplex_lattice.h).
#include "ops/lattice_hash.h"
#include "ops/simplex_lattice.h"
#include "ops/window.h"

// Sizes are a half over the greatest sum that any choice of gradients gives.
static const Gradients gradients[AXES] = {GRADIENTS(0.5F / 0.013716F), GRADIENTS(0.5F / 0.010061F),
                                          GRADIENTS(0.5F / 0.0321F), GRADIENTS(0.5F / 0.0312F)};
// (1 - 1 / sqrt(dims + 1)) / dims
static const float unskews[AXES] = {0.292893219F, 0.211324865F, 0.166666667F, 0.138196601F};

// Corner c of a simplex is one step along each of the c axes with the largest fractions.
typedef struct {
    Mask stepped[AXES][AXES]; // by corner, from 1 to dims - 1, and axis
} Path;

INLINE Path path_through(const Vec *fractions, int dims) {
    Path path;
    UNROLLED(axis, dims) {
        // Counts the axes that are ahead of this one: at_least[n] holds where there are n.
        Mask at_least[AXES] = {0};
        int seen = 0;
        UNROLLED(other, dims) {
            if (other == axis) continue;
            Mask ahead = other > axis ? less(fractions[axis], fractions[other])
                                      : mask_not(less(fractions[other], fractions[axis]));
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
    UNROLLED(axis, corner ? dims : 0) {
        UVec moved = base + steps[axis];
        base = corner == dims
                   ? moved
                   : (UVec)pick_int(path->stepped[corner][axis], (IVec)moved, (IVec)base);
    }
    return base;
}

INLINE UVec weighted_cells(const IVec *cells, const uint32_t *weights, int dims) {
    UVec sum = {0};
    UNROLLED(axis, dims) sum += (UVec)cells[axis] * weights[axis];
    return sum;
}

// Keys are sums over places, so a place that wraps moves its corner's key by the same amount.
INLINE void wrap_keys(UVec *keys, const IVec *cells, const Path *path, int axis, int32_t period,
                      int dims) {
    const uint32_t *row = (const uint32_t *)simplex_lattices[dims - 1].place[axis];
    int32_t back = 0, on = 0;
    UNROLLED(other, dims) * ((int32_t)row[other] < 0 ? &back : &on) += (int32_t)row[other];
    UVec place = weighted_cells(cells, row, dims);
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

INLINE Vec add_corner(Vec sum, const Vec *offset, const Vec *gradient, int dims) {
    // A squared radius of one half ends each corner's reach at the opposite face: no creases.
    Vec falloff = splat(0.5F), slope = {0};
    UNROLLED(axis, dims) {

        falloff = vfma(-offset[axis], offset[axis], falloff);
        slope = axis ? vfma(gradient[axis], offset[axis], slope) : gradient[axis] * offset[axis];
    }
    falloff = vmax(splat(0), falloff);
    Vec squared = falloff * falloff;
    // The fourth power would leave 3D and 4D as separate blobs.
    return vfma(squared * (dims < 3 ? squared : falloff), slope, sum);
}

// The gradients at each corner are hashed from its key, or else looked up by its number.
typedef float Tables[AXES][WIDE_TABLE];

INLINE Vec simplex_at(const Vec *fractions, const Path *path, const UVec *corners,
                      const Tables *tables, bool tabled, Seed seed, int dims) {
    float unskew = unskews[dims - 1];
    Vec total = fractions[0], first[AXES], sum = splat(0.5F);
    UNROLLED(axis, dims - 1) total += fractions[axis + 1];
    UNROLLED(axis, dims) first[axis] = vfma(total, splat(-unskew), fractions[axis]);
    UNROLLED(corner, dims + 1) {
        Vec offset[AXES], gradient[AXES];
        UNROLLED(axis, dims) {
            float stayed = (float)corner * unskew, stepped = stayed - 1;
            offset[axis] = corner == 0      ? first[axis]
                           : corner == dims ? first[axis] + stepped
                                            : first[axis] + pick(path->stepped[corner][axis],
                                                                 splat(stepped), splat(stayed));
            gradient[axis] = tabled ? lookup_wide((*tables)[axis], (IVec)corners[corner])
                                    : gradient_component(gradients[dims - 1], axis,
                                                         hash_top(corners[corner], seed));
        }
        sum = add_corner(sum, offset, gradient, dims);
    }
    return sum;
}

typedef struct {
    Axis axes[AXES];
    int32_t periods[AXES];
    Seed seed;
    Octave octave;
} Simplex;

INLINE void set_keys(UVec *keys, const Simplex *simplex, const IVec *cells, const Path *path,
                     bool tiled, int dims) {
    uint32_t strides[AXES] = {0};
    UNROLLED(axis, dims) {
        UNROLLED(other, dims) {
            strides[other] +=
                (uint32_t)simplex_lattices[dims - 1].place[axis][other] * axis_strides[axis];
        }
    }
    UVec base = weighted_cells(cells, strides, dims) + simplex->seed.origin;
    UNROLLED(corner, dims + 1) keys[corner] = at_corner(base, strides, path, corner, dims);
    UNROLLED(axis, tiled ? dims : 0) {
        if (simplex->periods[axis])
            wrap_keys(keys, cells, path, axis, simplex->periods[axis], dims);
    }
}

// Two short loops keep the processor busier than one long one.
INLINE void in_lanes(const Simplex *simplex, size_t v, size_t rows, bool tiled, int dims) {
    Strand strands[AXES];
    Vec fractions[TILE_ROWS][AXES];
    UVec keys[TILE_ROWS][AXES + 1];
    UNROLLED(axis, dims) strands[axis] = strand_of(&simplex->axes[axis], v);
    for (size_t row = 0; row < rows; row++) {
        IVec cells[AXES];
        UNROLLED(axis, dims) {
            Spot spot = spot_on(&strands[axis], row);
            cells[axis] = spot.cell;
            fractions[row][axis] = spot.fraction;
        }
        Path path = path_through(fractions[row], dims);
        set_keys(keys[row], simplex, cells, &path, tiled, dims);
    }
    Octave octave = simplex->octave;
    Seed seed = simplex->seed;
    for (size_t row = 0; row < rows; row++) {
        Path path = path_through(fractions[row], dims);
        add_octave(&octave, row * ROW_VECTORS + v,
                   simplex_at(fractions[row], &path, keys[row], NULL, false, seed, dims));
    }
}

// Here the window numbers lattice points, not cells.
INLINE void in_window(const Simplex *simplex, const Stretch *stretch, size_t rows, int dims) {
    const Window *window = &stretch->window;
    _Alignas(VECTOR_ALIGN) Tables tables;
    for (size_t v = 0; v < WINDOW_VECTORS; v++) {
        UVec key = simplex->seed.origin + (UVec){0};
        UNROLLED(axis, dims) {
            UVec place = weighted_cells(
                window->cells[v], (const uint32_t *)simplex_lattices[dims - 1].place[axis], dims);
            key += (UVec)wrap_cell((IVec)place, simplex->periods[axis]) * axis_strides[axis];
        }
        UNROLLED(axis, dims) {
            store(tables[axis] + v * LANES,
                  gradient_component(gradients[dims - 1], axis, hash_top(key, simplex->seed)));
        }
    }
    Octave octave = simplex->octave;
    uint32_t steps[AXES];
    UNROLLED(axis, dims) steps[axis] = (uint32_t)window->steps[axis];
    for (size_t v = stretch->first; v < stretch->end; v++) {
        Pane pane = pane_of(window, simplex->axes, v, dims);
        Vec fractions[AXES], next[AXES];
        IVec number = number_on(&pane, 0, next, dims);
        // Working one row ahead hides the wait for its cells.
        for (size_t row = 0; row < rows; row++) {
            UVec numbers[AXES + 1];
            UNROLLED(axis, dims) fractions[axis] = next[axis];
            Path path = path_through(fractions, dims);
            UNROLLED(corner, dims + 1)
            numbers[corner] = at_corner((UVec)number, steps, &path, corner, dims);
            number = number_on(&pane, row + (row + 1 < rows), next, dims);
            add_octave(&octave, row * ROW_VECTORS + v,
                       simplex_at(fractions, &path, numbers, &tables, true, simplex->seed, dims));
        }
    }
}

INLINE void simplex_noise(const Step *step, const Tile *tile, int dims) {
    const NoiseParams *params = step->params;
    Simplex simplex;
    simplex.seed = seed_of(params);
    simplex.octave = octave_of(step, tile);
    bool tiled = false;
    UNROLLED(axis, dims) {
        prepare_axis(&simplex.axes[axis], step, tile, axis);
        simplex.periods[axis] = params->reading.axes[axis].period;
        tiled |= simplex.periods[axis] != 0;
    }
    Stretch stretch;
    size_t rows = (size_t)tile->rows;
    for (stretch.end = 0; next_stretch(&stretch, simplex.axes, tile, 1, dims);) {
        if (dims < 4 && stretch.fits)
            in_window(&simplex, &stretch, rows, dims);
        else if (tiled)
            in_lanes(&simplex, stretch.first, rows, true, dims);
        else
            in_lanes(&simplex, stretch.first, rows, false, dims);
    }
}

KERNEL(simplex) { WITH_DIMS(((const Reading *)step->params)->dims, simplex_noise, step, tile); }
