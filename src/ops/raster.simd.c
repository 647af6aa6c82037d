// Reading a raster: exact on its samples, bilinear between them.
#include "ops/axis.h"

// The two stored samples on either side of a position, along one axis.
typedef struct {
    IVec index[2];
    Vec share;
} Pair;

static void note_miss(Miss *miss, const Raster *raster, int axis, IVec cell) {
    if (miss->raster != raster) return;
    for (int lane = 0; lane < LANES; lane++) {
        if (cell[lane] < miss->low[axis]) miss->low[axis] = cell[lane];
        if (cell[lane] > miss->high[axis]) miss->high[axis] = cell[lane];
    }
}

INLINE bool is_whole_period(const Span *span) {
    return span->period && span->count == span->period;
}

INLINE IVec stored_index(const Span *span, IVec cell) {
    if (is_whole_period(span)) return wrap_cell(cell, (int32_t)span->period);
    return (IVec)((UVec)cell - (uint32_t)span->first);
}

// Indices are clamped, so that nothing is read outside the raster whatever the coordinates hold.
INLINE Pair pair_at(const Span *span, Spot spot) {
    Pair pair = {.share = vfloor(spot.fraction * RASTER_STEPS) * (1.0F / RASTER_STEPS)};
    IVec last = splat_int((int32_t)span->count - 1);
    UNROLL
    for (int side = 0; side < 2; side++) {
        IVec index = stored_index(span, add_cells(spot.cell, splat_int(side)));
        pair.index[side] = pick_int(above(index, last), last, index);
    }
    return pair;
}

INLINE Vec between(Vec a, Vec b, Vec share) {
    return pick(equal(share, splat(0)), a, lerp(a, b, share));
}

typedef struct {
    Pair pair;
    bool in_order, on_samples; // the usual case, which needs no gathering and no blending
} Columns;

INLINE Vec along_row(const float *row, const Columns *x) {
    const IVec *index = x->pair.index;
    Vec left = x->in_order ? load(row + index[0][0]) : gather(row, index[0]);
    if (x->on_samples) return left;
    return between(left, x->in_order ? load(row + index[1][0]) : gather(row, index[1]),
                   x->pair.share);
}

static void read_grid(Vec *out, const Axis *axes, const RasterParams *params, const Tile *tile) {
    const Raster *raster = params->raster;
    Columns columns[ROW_VECTORS];
    size_t vectors = row_vectors(tile);
    for (size_t v = 0; v < vectors; v++) {
        Pair x = pair_at(&raster->x, spot_at(&axes[0], 0, v));
        bool on_samples = all(equal(x.share, splat(0)));
        bool in_order = all(equal_int(x.index[0], x.index[0][0] + lane_numbers())) &&
                        (on_samples || all(equal_int(x.index[1], x.index[1][0] + lane_numbers())));
        columns[v] = (Columns){x, in_order, on_samples};
    }
    for (int first = 0; first < tile->rows; first += LANES) {
        Pair y = pair_at(&raster->y, spot_down(&axes[1], (size_t)first / LANES));
        for (int lane = 0; lane < LANES && first + lane < tile->rows; lane++) {
            const float *upper = raster_row(raster, (int)params->channel, y.index[0][lane]);
            const float *lower = raster_row(raster, (int)params->channel, y.index[1][lane]);
            float share = y.share[lane];
            for (size_t v = 0; v < vectors; v++) {
                Vec value = along_row(upper, &columns[v]);
                *out++ =
                    share == 0 ? value : lerp(value, along_row(lower, &columns[v]), splat(share));
            }
        }
    }
}

// Under a mild warp a vector's samples lie in a few short runs, and loading those is
// quicker than gathering. False if they lie farther apart.
INLINE bool load_corners(Vec corners[2][2], const float *plane, int32_t stride, Pair x, Pair y) {
    enum { RUN = 2 * LANES, MOST_ROWS = LANES * 3 / 4 };
    if (LANES < 8) return false; // narrower registers hold no table
    int32_t left = x.index[0][0] / 2 + x.index[0][LANES - 1] / 2 + 2 - RUN / 2;
    left = left < 0 ? 0 : left > stride - RUN ? stride - RUN : left;
    IVec columns[2] = {x.index[0] - left, x.index[1] - left}, last = splat_int(RUN - 1);
    if (any(above(columns[0], last) | above(columns[1], last) | less_int(y.index[1], y.index[0])))
        return false;
    int32_t top = y.index[0][0] + (int32_t)lowest(to_float(y.index[0] - y.index[0][0]));
    int32_t rows = (int32_t)highest(to_float(y.index[1] - top)) + 1;
    if (rows > MOST_ROWS) return false;
    for (int32_t row = top; row < top + rows; row++) {
        const float *run = plane + (size_t)row * (size_t)stride + left;
        UNROLLED(across, 2) {
            Vec value =
                RUN > 16 ? lookup_wide(run, columns[across]) : lookup16(run, columns[across]);
            UNROLLED(down, 2) {
                corners[down][across] =
                    pick(equal_int(y.index[down], splat_int(row)), value, corners[down][across]);
            }
        }
    }
    return true;
}

static void read_anywhere(Vec *out, const Axis *axes, const RasterParams *params,
                          const Tile *tile) {
    const Raster *raster = params->raster;
    const float *plane = raster->planes[params->channel];
    int32_t stride = (int32_t)raster->stride;
    for (int row = 0; row < tile->rows; row++)
        for (size_t v = 0; v < row_vectors(tile); v++) {
            Pair x = pair_at(&raster->x, spot_at(&axes[0], row, v));
            Pair y = pair_at(&raster->y, spot_at(&axes[1], row, v));
            Vec corners[2][2] = {0};
            if (!load_corners(corners, plane, stride, x, y)) {
                UNROLLED(down, 2) {
                    UNROLLED(across, 2) {
                        corners[down][across] =
                            gather(plane, y.index[down] * stride + x.index[across]);
                    }
                }
            }
            *out++ = between(between(corners[0][0], corners[0][1], x.share),
                             between(corners[1][0], corners[1][1], x.share), y.share);
        }
}

// Scattered points may fall anywhere. The first raster to be missed collects what is wanted of it.
static bool misses(const Axis *axes, const Raster *raster, const Tile *tile) {
    const Span *spans[2] = {&raster->x, &raster->y};
    bool missed = !raster->planes[0];
    for (size_t v = 0; v < row_vectors(tile); v++)
        for (int axis = 0; axis < 2; axis++) {
            IVec index = stored_index(spans[axis], spot_at(&axes[axis], 0, v).cell);
            missed |= !is_whole_period(spans[axis]) &&
                      any(above(index, splat_int((int32_t)spans[axis]->count - 2)));
        }
    if (missed && !tile->miss->raster)
        *tile->miss = (Miss){raster, {INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (size_t v = 0; missed && v < row_vectors(tile); v++)
        for (int axis = 0; axis < 2; axis++)
            note_miss(tile->miss, raster, axis, spot_at(&axes[axis], 0, v).cell);
    return missed;
}

KERNEL(raster) {
    const RasterParams *params = step->params;
    Axis axes[2];
    for (int axis = 0; axis < 2; axis++) prepare_axis(&axes[axis], step, tile, axis);
    Vec *out = only_result(step, tile);
    if (tile->miss && misses(axes, params->raster, tile))
        memset(out, 0, row_vectors(tile) * sizeof *out);
    else if (axes[0].shape & BY_ROW || axes[1].shape & BY_COLUMN)
        read_anywhere(out, axes, params, tile);
    else
        read_grid(out, axes, params, tile);
}
