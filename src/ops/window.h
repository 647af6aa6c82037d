// Off the regular grid, a stretch of a tile still touches only a few lattice cells. A window
// numbers them, so that a kernel can hash each once and then look it up inside a register.
#pragma once

#include "ops/axis.h"

enum { WINDOW_VECTORS = WIDE_TABLE / LANES };

// Per lane, bounds on an axis over all rows, in cells from the tile's first.
typedef struct {
    int32_t origin;
    Vec low[ROW_VECTORS], high[ROW_VECTORS];
} Extent;

typedef struct {
    IVec cells[WINDOW_VECTORS][AXES]; // by number
    int32_t steps[AXES];              // in number, from one cell to the next
    IVec row_numbers[TILE_ROWS / LANES];
} Window;

INLINE Vec cells_past_first(const IVec *cells, size_t v) {
    return to_float((IVec)((UVec)cells[v] - (uint32_t)cells[0][0]));
}

static __attribute__((noinline, unused)) void measure_extent(Extent *extent, const Axis *axis,
                                                             size_t rows) {
    Vec down[TILE_ROWS / LANES], top = splat(__builtin_inff()), bottom = -top;
    for (size_t v = 0; v * LANES < rows; v++) {
        down[v] = cells_past_first(axis->row_cell, v) + axis->row_part[v];
        top = vmin(top, down[v]);
        bottom = vmax(bottom, down[v]);
    }
    top = splat(lowest(top));
    bottom = splat(highest(bottom));
    extent->origin = (int32_t)((uint32_t)axis->column_cell[0][0] + (uint32_t)axis->row_cell[0][0]);
    for (size_t v = 0; v < ROW_VECTORS; v++) {
        Strand strand = strand_of(axis, v);
        Vec low = vfma(*strand.displacement, strand.scale, top), high = low + (bottom - top);
        if (strand.row_step)
            high = low = vfma(*strand.displacement, strand.scale, splat(down[0][0]));
        for (size_t row = 1; strand.row_step && row < rows; row++) {
            Vec at = vfma(strand.displacement[row * ROW_VECTORS], strand.scale,
                          splat(((float *)down)[row]));
            low = vmin(low, at);
            high = vmax(high, at);
        }
        Vec across = cells_past_first(axis->column_cell, v) + strand.part;
        Vec rounding = vfma(vabs(across) + vabs(low) + (bottom - top), splat(1e-6F), splat(1e-5F));
        extent->low[v] = across + low - rounding;
        extent->high[v] = across + high + rounding;
    }
}

// Over vectors `first` to `end` of each row, with `border` more cells past the far sides. False
// if that is too many.
INLINE bool fit_window(Window *window, const Axis *axes, const Extent *extents, size_t first,
                       size_t end, size_t rows, int border, int dims) {
    float starts[AXES], sides[AXES], count = 1;
    UNROLLED(axis, dims) {
        Vec low = extents[axis].low[first], high = extents[axis].high[first];
        for (size_t v = first + 1; v < end; v++) {
            low = vmin(low, extents[axis].low[v]);
            high = vmax(high, extents[axis].high[v]);
        }
        if (!all(less(high - low, splat(WIDE_TABLE)))) return false;
        starts[axis] = lowest(vfloor(low));
        sides[axis] = highest(vfloor(high)) - starts[axis] + (float)(1 + border);
        count *= sides[axis];
    }
    if (count > WIDE_TABLE) return false;
    UNROLLED(axis, dims)
    window->steps[axis] = axis ? window->steps[axis - 1] * (int32_t)sides[axis - 1] : 1;
    for (int v = 0; v < WINDOW_VECTORS; v++) {
        Vec number = to_float(lane_numbers() + v * LANES);
        UNROLLED(axis, dims) {
            IVec along = to_int(take_digit(&number, sides[axis]) + starts[axis]);
            window->cells[v][axis] = add_cells(along, splat_int(extents[axis].origin));
        }
    }
    for (size_t v = 0; v * LANES < rows; v++) {
        UVec number = {0};
        UNROLLED(axis, dims) {
            number += ((UVec)axes[axis].row_cell[v] - (uint32_t)window->cells[0][axis][0]) *
                      (uint32_t)window->steps[axis];
        }
        window->row_numbers[v] = (IVec)number;
    }
    return true;
}

// One vector's width of a window, from the top down.
typedef struct {
    Strand strands[AXES];
    Vec steps[AXES];
    UVec number;
    const uint32_t *row_numbers;
} Pane;

INLINE Pane pane_of(const Window *window, const Axis *axes, size_t v, int dims) {
    Pane pane = {.row_numbers = (const uint32_t *)window->row_numbers};
    UNROLLED(axis, dims) {
        pane.strands[axis] = strand_of(&axes[axis], v);
        pane.steps[axis] = splat((float)window->steps[axis]);
        pane.number += (UVec)pane.strands[axis].cell * (uint32_t)window->steps[axis];
    }
    return pane;
}

// Sets the same fractions as spot_on, and returns the numbers of the cells.
INLINE IVec number_on(const Pane *pane, size_t row, Vec *fractions, int dims) {
    Vec carried = {0};
    UNROLLED(axis, dims) {
        Vec part = part_on(&pane->strands[axis], row), whole = vfloor(part);
        fractions[axis] = part - whole;
        carried = axis ? vfma(whole, pane->steps[axis], carried) : whole;
    }
    return (IVec)(pane->number + pane->row_numbers[row] + (UVec)to_int(carried));
}

// Walks across a tile in stretches: all of it if one window fits, and else a vector at a time.
typedef struct {
    Extent extents[AXES];
    Window window;
    size_t first, end; // vectors of each row
    bool fits;         // if not, the window is not set
} Stretch;

// Start with `end` at 0. False after the last stretch.
INLINE bool next_stretch(Stretch *stretch, const Axis *axes, const Tile *tile, int border,
                         int dims) {
    size_t rows = (size_t)tile->rows, first = stretch->first = stretch->end;
    if (first == row_vectors(tile)) return false;
    bool worthwhile = rows >= TILE_ROWS / 4 && dims > 1 && dims < 4;
    UNROLLED(axis, dims) {
        if (worthwhile && !first) measure_extent(&stretch->extents[axis], &axes[axis], rows);
    }
    stretch->end = worthwhile && !first ? ROW_VECTORS : first + 1;
    for (;; stretch->end = first + 1) {
        stretch->fits = worthwhile && fit_window(&stretch->window, axes, stretch->extents, first,
                                                 stretch->end, rows, border, dims);
        if (stretch->fits || stretch->end == first + 1) return true;
    }
}
