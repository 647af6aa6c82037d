// Turns a Coordinate into a lattice cell and a fraction for each sample of a tile.
//
// The terms in x and in y are each split, in double precision, into a whole number and a small
// part; only the parts meet in floats. That keeps far regions smooth, and costs doubles only once
// per column and row. Parts are rounded to 2^-24, so that the last bit of a position, which
// depends on the region, does not show.
#pragma once

#include "ops/kernel.h"

typedef struct {
    IVec cell; // modulo 2^32
    Vec fraction;
} Spot;

typedef struct {
    IVec column_cell[ROW_VECTORS], row_cell[TILE_ROWS / LANES];
    Vec column_part[ROW_VECTORS], row_part[TILE_ROWS / LANES];
    Operand displacement;
    float scale;
    Shape shape;
} Axis;

typedef struct {
    IVec cell;
    Vec whole, part;
} Split;

// The term in x (`along` 0) or y (1), from position `first` on. One of the two terms also carries
// the offset.
INLINE Split split_term(const Coordinate *coordinate, const Tile *tile, int along, size_t first) {
    const double whole_rounder = 0x1.8p52, part_rounder = 0x1.8p28;
    bool has_rest = (coordinate->per[0] == 0) == along;
    DVec biased[2], whole[2], part[2];
    UNROLL
    for (size_t half = 0; half < 2; half++) {
        size_t at = first + half * (LANES / 2);
        DVec rest = (has_rest ? coordinate->offset : 0) - (DVec){0};
        for (int axis = 2; has_rest && tile->scattered && axis < AXES; axis++)
            if (coordinate->per[axis] != 0)
                rest += coordinate->per[axis] * load_doubles(tile->position[axis] + at);
        DVec term = coordinate->per[along] * load_doubles(tile->position[along] + at) + rest;
        biased[half] = term + whole_rounder;
        whole[half] = biased[half] - whole_rounder;
        part[half] = (term - whole[half] + part_rounder) - part_rounder;
    }
    return (Split){low_words(biased[0], biased[1]), narrow(whole[0], whole[1]),
                   narrow(part[0], part[1])};
}

INLINE IVec add_cells(IVec a, IVec b) { return (IVec)((UVec)a + (UVec)b); }

static __attribute__((noinline, unused)) void prepare_axis(Axis *axis, const Step *step,
                                                           const Tile *tile, int index) {
    const Coordinate *coordinate = &((const Reading *)step->params)->axes[index];
    bool in_x = coordinate->per[0] != 0, in_y = coordinate->per[1] != 0;
    Slot displacement = step->in[index];
    axis->displacement = operand_of(tile->scratch, displacement);
    axis->scale = coordinate->scale;
    for (size_t v = 0; v < row_vectors(tile); v++) {
        Split x = in_x ? split_term(coordinate, tile, 0, v * LANES) : (Split){0};
        bool has_y = tile->scattered && (in_y || !in_x);
        Split y = has_y ? split_term(coordinate, tile, 1, v * LANES) : (Split){0};
        axis->column_cell[v] = add_cells(x.cell, y.cell);
        axis->column_part[v] = x.part + y.part;
    }
    for (size_t v = 0; v * LANES < (size_t)tile->rows; v++) {
        bool has_y = !tile->scattered && (in_y || !in_x);
        Split y = has_y ? split_term(coordinate, tile, 1, v * LANES) : (Split){0};
        axis->row_cell[v] = y.cell;
        axis->row_part[v] = y.part;
        // A displacement comes by row only where the axis does not vary by column.
        if (displacement.shape == BY_ROW)
            axis->row_part[v] =
                vfma(axis->displacement.vectors[v], splat(coordinate->scale), y.part);
    }
    if (displacement.shape == BY_ROW) axis->displacement = operand_of(tile->scratch, (Slot){0});
    axis->shape = (in_x || tile->scattered ? BY_COLUMN : 0) | displacement.shape |
                  (in_y && !tile->scattered ? BY_ROW : 0);
}

INLINE Spot carry(IVec cell, Vec part) {
    Vec whole = vfloor(part);
    return (Spot){add_cells(cell, to_int(whole)), part - whole};
}

// One vector's width of an axis, from the top of the tile down.
typedef struct {
    IVec cell;
    Vec part, scale;
    const int32_t *row_cell;
    const float *row_part;
    const Vec *displacement;
    size_t row_step; // of the displacement
} Strand;

INLINE Strand strand_of(const Axis *axis, size_t v) {
    Operand displacement = axis->displacement;
    return (Strand){axis->column_cell[v],
                    axis->column_part[v],
                    splat(axis->scale),
                    (const int32_t *)axis->row_cell,
                    (const float *)axis->row_part,
                    displacement.vectors + (v & displacement.mask),
                    ROW_VECTORS & displacement.mask};
}

INLINE Vec part_on(const Strand *strand, size_t row) {
    return vfma(strand->displacement[row * strand->row_step], strand->scale,
                strand->part + strand->row_part[row]);
}

INLINE Spot spot_on(const Strand *strand, size_t row) {
    return carry(add_cells(strand->cell, splat_int(strand->row_cell[row])), part_on(strand, row));
}

INLINE Spot spot_at(const Axis *axis, int row, size_t v) {
    Strand strand = strand_of(axis, v);
    return spot_on(&strand, (size_t)row);
}

// For an axis that does not vary by column: a vector of rows.
INLINE Spot spot_down(const Axis *axis, size_t v) {
    Vec displacement = operand_at(axis->displacement, 0);
    return carry(axis->row_cell[v], vfma(displacement, splat(axis->scale), axis->row_part[v]));
}

// Into 0..period-1. Periods are below 2^30.
INLINE IVec wrap_cell(IVec cell, int32_t period) {
    IVec last = splat_int(period - 1);
    while (period && __builtin_expect(any(above(cell, last)), 0)) {
        IVec laps = to_int(vfloor(to_float(cell) * (1 / (float)period)));
        cell = (IVec)((UVec)cell - (UVec)laps * (uint32_t)period);
        cell = pick_int(less_int(cell, splat_int(0)), cell + period, cell);
        cell = pick_int(less_int(last, cell), cell - period, cell);
    }
    return cell;
}

// Takes the lowest digit off small whole numbers: turns a cell's number into its coordinates.
INLINE Vec take_digit(Vec *number, float base) {
    Vec rest = vfloor((*number + 0.5F) * (1 / base)), digit = vfma(rest, splat(-base), *number);
    *number = rest;
    return digit;
}

// Calls `function(..., dims)` with a constant, so that loops over axes unroll.
#define WITH_DIMS(dims, function, ...)                                                             \
    ((dims) == 2   ? function(__VA_ARGS__, 2)                                                      \
     : (dims) == 3 ? function(__VA_ARGS__, 3)                                                      \
     : (dims) == 4 ? function(__VA_ARGS__, 4)                                                      \
                   : function(__VA_ARGS__, 1))

// NOLINTBEGIN(bugprone-macro-parentheses): `axis` is being declared.
#define UNROLLED(axis, dims)                                                                       \
    UNROLL                                                                                         \
    for (int axis = 0, axis##_end = (dims); (axis) < axis##_end; (axis)++)
// NOLINTEND(bugprone-macro-parentheses)
