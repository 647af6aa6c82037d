// Noises on the square lattice: Perlin and value. They run down a regular grid, in a
// window, or lane by lane; all three ways give the same bits.
#include "ops/lattice_blend.h"
#include "ops/window.h"

typedef struct {
    Axis axes[AXES];
    int32_t periods[AXES];
    Seed seed;
    Fade fade;
    Octave octave;
} Lattice;

// The keys of a cell's two ends.
INLINE void set_keys(UVec keys[2], const Lattice *lattice, int axis, IVec cell) {
    int32_t period = lattice->periods[axis];
    uint32_t stride = axis_strides[axis], origin = axis == 0 ? lattice->seed.origin : 0;
    keys[0] = (UVec)cell * stride + origin;
    keys[1] = keys[0] + stride;
    if (!period || __builtin_expect(all(above(splat_int(period - 1), cell)), 1)) return;
    cell = wrap_cell(cell, period);
    keys[0] = (UVec)cell * stride + origin;
    keys[1] = (UVec)pick_int(equal_int(cell, splat_int(period - 1)), splat_int((int32_t)origin),
                             (IVec)(keys[0] + stride));
}

// Two short loops keep the processor busier than one long one.
INLINE void in_lanes(const Lattice *lattice, size_t v, size_t rows, bool perlin, int dims) {
    UVec keys[AXES][TILE_ROWS][2];
    Vec fractions[AXES][TILE_ROWS];
    UNROLLED(axis, dims) {
        Strand strand = strand_of(&lattice->axes[axis], v);
        for (size_t row = 0; row < rows; row++) {
            Spot spot = spot_on(&strand, row);
            set_keys(keys[axis][row], lattice, axis, spot.cell);
            fractions[axis][row] = spot.fraction;
        }
    }
    Octave octave = lattice->octave;
    Fading fading = fading_of(lattice->fade);
    Corners corners = {.seed = lattice->seed};
    for (size_t row = 0; row < rows; row++) {
        Vec here[AXES];
        UNROLLED(axis, dims) {
            here[axis] = fractions[axis][row];
            UNROLLED(end, 2) corners.keys[axis][end] = keys[axis][row][end];
        }
        add_octave(&octave, row * ROW_VECTORS + v,
                   blend_all(&corners, here, &fading, perlin, false, dims));
    }
}

INLINE void in_window(const Lattice *lattice, const Stretch *stretch, size_t rows, bool perlin,
                      int dims) {
    _Alignas(VECTOR_ALIGN) Tables tables;
    Corners corners = {.seed = lattice->seed, .tables = &tables};
    for (size_t v = 0; v < WINDOW_VECTORS; v++) {
        UNROLLED(axis, dims)
        set_keys(corners.keys[axis], lattice, axis, stretch->window.cells[v][axis]);
        UNROLLED(corner, 1 << dims) {
            UNROLLED(component, perlin ? dims : 1) {
                store(tables[corner][component] + v * LANES,
                      corner_holds(&corners, corner, component, perlin, false, dims));
            }
        }
    }
    Octave octave = lattice->octave;
    Fading fading = fading_of(lattice->fade);
    for (size_t v = stretch->first; v < stretch->end; v++) {
        Pane pane = pane_of(&stretch->window, lattice->axes, v, dims);
        Vec fractions[AXES], next[AXES];
        IVec number = number_on(&pane, 0, next, dims);
        // Working one row ahead hides the wait for its cells.
        for (size_t row = 0; row < rows; row++) {
            corners.number = number;
            UNROLLED(axis, dims) fractions[axis] = next[axis];
            number = number_on(&pane, row + (row + 1 < rows), next, dims);
            add_octave(&octave, row * ROW_VECTORS + v,
                       blend_all(&corners, fractions, &fading, perlin, true, dims));
        }
    }
}

// What each row of a tile knows of y.
typedef struct {
    UVec keys[2][TILE_ROWS / LANES];
    Vec share[TILE_ROWS / LANES], reach[2][TILE_ROWS / LANES];
} Rows;

INLINE uint32_t key_of_row(const Rows *rows, int end, size_t row) {
    return ((const uint32_t *)rows->keys[end])[row];
}
INLINE Vec of_row(const Vec *values, size_t row) { return splat(((const float *)values)[row]); }

// As many vectors side by side as keep their bands in registers.
enum { GROUP = LANES == 8 ? 2 : 4 };

typedef struct {
    Corners corners;
    Between ends[AXES];
} Column;

INLINE Blend on_lattice_row(const Column *column, uint32_t key, bool perlin, int dims) {
    Corners corners = column->corners;
    corners.keys[1][0] = key + (UVec){0};
    return blend_xzw(&corners, column->ends, 0, perlin, false, dims);
}

INLINE void down_the_grid(const Lattice *lattice, const Rows *rows, size_t count, size_t first,
                          bool perlin, int dims) {
    Octave octave = lattice->octave;
    Fading fading = fading_of(lattice->fade);
    Column columns[GROUP];
    UNROLLED(v, GROUP) {
        columns[v].corners.seed = lattice->seed;
        UNROLLED(axis, dims) {
            if (axis == 1) continue;
            Spot spot = spot_at(&lattice->axes[axis], 0, first + (size_t)v);
            set_keys(columns[v].corners.keys[axis], lattice, axis, spot.cell);
            columns[v].ends[axis] = between(spot.fraction, &fading);
        }
    }
    Blend high[GROUP] = {0};
    Band bands[GROUP];
    uint32_t high_key = key_of_row(rows, 0, 0) + 1;
    for (size_t row = 0; row < count;) {
        // A row that does not follow on from the last takes two rounds: one for each end.
        uint32_t low_key = key_of_row(rows, 0, row);
        bool follows = low_key == high_key;
        high_key = key_of_row(rows, follows, row);
        UNROLLED(v, GROUP) {
            Blend low = high[v];
            high[v] = on_lattice_row(&columns[v], high_key, perlin, dims);
            bands[v] = band_of(low, high[v]);
        }
        for (; follows && row < count && key_of_row(rows, 0, row) == low_key; row++) {
            Between y = {.share[1] = of_row(rows->share, row),
                         .reach = {of_row(rows->reach[0], row), of_row(rows->reach[1], row)}};
            UNROLLED(v, GROUP) {
                add_octave(&octave, row * ROW_VECTORS + first + (size_t)v,
                           blend_y(&bands[v], &y, perlin, dims));
            }
        }
    }
}

INLINE void on_grid(const Lattice *lattice, size_t count, bool perlin, int dims) {
    Fading fading = fading_of(lattice->fade);
    Rows rows;
    for (size_t v = 0; v == 0 || v * LANES < count; v++) {
        Spot spot = spot_down(&lattice->axes[1], v);
        Between y = between(spot.fraction, &fading);
        UVec keys[2];
        set_keys(keys, lattice, 1, spot.cell);
        rows.share[v] = y.share[1];
        UNROLLED(end, 2) rows.keys[end][v] = keys[end], rows.reach[end][v] = y.reach[end];
    }
    for (size_t first = 0; first < ROW_VECTORS; first += GROUP)
        down_the_grid(lattice, &rows, count, first, perlin, dims);
}

INLINE void lattice_noise(const Step *step, const Tile *tile, bool perlin, int dims) {
    const NoiseParams *params = step->params;
    Lattice lattice;
    lattice.seed = seed_of(params);
    lattice.fade = params->fade;
    lattice.octave = octave_of(step, tile);
    size_t rows = (size_t)tile->rows;
    bool is_grid = dims > 1 && rows > 1;
    UNROLLED(axis, dims) {
        prepare_axis(&lattice.axes[axis], step, tile, axis);
        lattice.periods[axis] = params->reading.axes[axis].period;
        is_grid &= !(lattice.axes[axis].shape & (axis == 1 ? BY_COLUMN : BY_ROW));
    }
    if (is_grid) {
        on_grid(&lattice, rows, perlin, dims);
        return;
    }
    Stretch stretch;
    for (stretch.end = 0; next_stretch(&stretch, lattice.axes, tile, 0, dims);) {
        if (dims < 4 && stretch.fits)
            in_window(&lattice, &stretch, rows, perlin, dims);
        else
            in_lanes(&lattice, stretch.first, rows, perlin, dims);
    }
}

KERNEL(perlin) {
    WITH_DIMS(((const Reading *)step->params)->dims, lattice_noise, step, tile, true);
}
KERNEL(value) {
    WITH_DIMS(((const Reading *)step->params)->dims, lattice_noise, step, tile, false);
}
