// Voronoi noise. A block of samples shares one short list of the points that can matter to it;
// where samples lie too far apart for that, each lane searches for itself.
#include "ops/voronoi_lanes.h"

#include <math.h>

enum {
    BLOCK_POINTS = 1536,
    BLOCK_CELLS = 7, // the farthest that a block's samples lie from its first cell
    BANDS = 6,
};
#define BAND_WIDTH 0.25F

// A rectangle of a tile. Samples are stored once where they do not vary.
typedef struct {
    Vec samples[MAX_DIMS][TILE_ROWS * ROW_VECTORS];
    IVec origin[MAX_DIMS];
    size_t first_vector, vectors;
    int first_row, rows;
    float low[MAX_DIMS], high[MAX_DIMS];
    size_t row_step[MAX_DIMS], vector_step[MAX_DIMS];
} Block;

// False if the samples lie too far apart.
static bool bound_block(Block *block, const Axis *source, int axis) {
    size_t vectors = source->shape & BY_COLUMN ? block->vectors : 1;
    int rows = source->shape & BY_ROW ? block->rows : 1;
    block->vector_step[axis] = vectors > 1;
    block->row_step[axis] = rows > 1 ? vectors : 0;
    IVec origin = splat_int(spot_at(source, block->first_row, block->first_vector).cell[0]);
    Vec low = splat(FAR), high = -low, *sample = block->samples[axis];
    Mask near = less(high, low);
    for (int row = 0; row < rows; row++)
        for (size_t v = 0; v < vectors; v++, sample++) {
            *sample = in_cells_from(
                origin, spot_at(source, block->first_row + row, block->first_vector + v));
            near &= less(vabs(*sample), splat(BLOCK_CELLS));
            low = vmin(low, *sample);
            high = vmax(high, *sample);
        }
    block->origin[axis] = origin;
    block->low[axis] = lowest(low);
    block->high[axis] = highest(high);
    return all(near);
}

// What a block's samples need. Border points are in bands of rising distance from the block.
typedef struct {
    float near_at[MAX_DIMS][BLOCK_POINTS], border_at[MAX_DIMS][BLOCK_POINTS];
    uint32_t near_hash[BLOCK_POINTS];
    int near_count, band_ends[BANDS];
} Shortlist;

// Every point within some radius of a block, with its least distance from the block.
typedef struct {
    Vec at[MAX_DIMS][BLOCK_POINTS / LANES], least[BLOCK_POINTS / LANES];
    UVec hash[BLOCK_POINTS / LANES];
    int vectors;
    Vec surest, next_surest; // per lane, the two smallest of the greatest distances
} Nearby;

INLINE bool list_nearby(Nearby *nearby, const Search *search, const Block *block, float radius,
                        Metric metric, int dims) {
    float first[MAX_DIMS], side[MAX_DIMS], cells = 1;
    UNROLLED(axis, dims) {
        first[axis] = floorf(block->low[axis] - radius);
        side[axis] = floorf(block->high[axis] + radius) - first[axis] + 1;
        cells *= side[axis];
    }
    int per_point = ((int)cells + LANES - 1) / LANES;
    nearby->vectors = per_point * search->params->points;
    if (nearby->vectors > BLOCK_POINTS / LANES) return false;
    Vec surest = splat(FAR), next_surest = surest;
    for (int v = 0; v < per_point; v++) {
        Vec number = to_float(lane_numbers() + v * LANES), cell[MAX_DIMS];
        Mask real = less(number, splat(cells));
        UVec key = {0};
        UNROLLED(axis, dims) {
            cell[axis] = take_digit(&number, side[axis]) + first[axis];
            key +=
                cell_key(search->params, add_cells(block->origin[axis], to_int(cell[axis])), axis);
        }
        for (int point = 0, i = v; point < search->params->points; point++, i += per_point) {
            Vec least[MAX_DIMS], most[MAX_DIMS];
            nearby->hash[i] = point_hash(search, key, point);
            UNROLLED(axis, dims) {
                Vec at = point_position(search->params, nearby->hash[i], axis, cell[axis]);
                Vec past_low = at - block->low[axis], before_high = block->high[axis] - at;
                nearby->at[axis][i] = at;
                least[axis] = vmin(splat(0), vmin(past_low, before_high));
                most[axis] = vmax(past_low, before_high);
            }
            Vec greatest = pick(real, measure(most, metric, dims), splat(FAR));
            nearby->least[i] = pick(real, measure(least, metric, dims), splat(FAR));
            next_surest = vmin(next_surest, vmax(surest, greatest));
            surest = vmin(surest, greatest);
        }
    }
    nearby->surest = surest;
    nearby->next_surest = next_surest;
    return true;
}

// Appends the points whose least distance is above `from` and at most `to`.
INLINE int keep_points(const Nearby *nearby, float from, float to, float at[][BLOCK_POINTS],
                       uint32_t *hashes, int count, int dims) {
    for (int v = 0; v < nearby->vectors; v++) {
        Mask kept =
            less(splat(from), nearby->least[v]) & mask_not(less(splat(to), nearby->least[v]));
        for (unsigned bits = lane_bits(kept); bits; bits &= bits - 1, count++) {
            int i = v * LANES + __builtin_ctz(bits);
            UNROLLED(axis, dims) at[axis][count] = ((const float *)nearby->at[axis])[i];
            if (hashes) hashes[count] = ((const uint32_t *)nearby->hash)[i];
        }
    }
    return count;
}

INLINE bool make_shortlist(Shortlist *list, const Search *search, const Block *block, Metric metric,
                           int dims) {
    float radius = search->wants_owner ? BANDS * BAND_WIDTH : 1;
    Nearby nearby;
    if (!list_nearby(&nearby, search, block, radius, metric, dims)) return false;
    float limit = lowest(nearby.surest);
    if (search->out[VORONOI_F2]) {
        Mask best = equal(nearby.surest, splat(limit));
        limit = lowest(pick(best, nearby.next_surest, nearby.surest));
    }
    float cap = metric == EUCLIDEAN ? radius * radius : radius;
    list->near_count = keep_points(&nearby, -1, limit < cap ? limit : cap, list->near_at,
                                   list->near_hash, 0, dims);
    for (int band = 0, count = 0; search->out[VORONOI_EDGE] && band < BANDS; band++) {
        float from = (float)band * BAND_WIDTH, to = from + BAND_WIDTH;
        count = keep_points(&nearby, band ? from * from : -1, to * to, list->border_at, NULL, count,
                            dims);
        list->band_ends[band] = count;
    }
    return true;
}

// False where the shortlist does not reach far enough.
INLINE bool finish_owner(Found *found, const Search *search, const Shortlist *list,
                         const Vec *sample, Metric metric, int dims) {
    if (!search->out[VORONOI_EDGE]) {
        float radius = BANDS * BAND_WIDTH;
        return all(less(found->nearest, splat(metric == EUCLIDEAN ? radius * radius : radius)));
    }
    Points border = {{list->border_at[0], list->border_at[1], list->border_at[2]}, NULL, 0};
    for (int band = 0; band < BANDS; band++) {
        int first = border.count;
        border.count = list->band_ends[band];
        find_edge(found, &border, first, sample, true, dims);
        if (band &&
            all(less(reach_of(search, found, metric), splat((float)(band + 1) * BAND_WIDTH))))
            return true;
    }
    return false;
}

INLINE void search_shortlist(const Search *search, const Block *block, const Shortlist *list,
                             bool with_owner, Metric metric, int dims) {
    Points near = {
        {list->near_at[0], list->near_at[1], list->near_at[2]}, list->near_hash, list->near_count};
    for (size_t r = 0; r < (size_t)block->rows; r++)
        for (size_t v = 0; v < block->vectors; v++) {
            Vec sample[MAX_DIMS];
            UNROLLED(axis, dims) {
                sample[axis] =
                    block->samples[axis][r * block->row_step[axis] + v * block->vector_step[axis]];
            }
            size_t row = (size_t)block->first_row + r, vector = block->first_vector + v;
            Found found = find_nearest(&near, sample, true, with_owner, metric, dims);
            if (with_owner && !finish_owner(&found, search, list, sample, metric, dims))
                search_each_lane(search, (int)row, vector);
            else
                store_found(search, row * ROW_VECTORS + vector, &found, block->origin, with_owner,
                            metric, dims);
        }
}

INLINE bool search_block(const Search *search, Block *block, Metric metric, int dims) {
    Shortlist list;
    UNROLLED(axis, dims) {
        if (!bound_block(block, &search->axes[axis], axis)) return false;
    }
    if (!make_shortlist(&list, search, block, metric, dims)) return false;
    if (search->wants_owner)
        search_shortlist(search, block, &list, true, metric, dims);
    else
        search_shortlist(search, block, &list, false, metric, dims);
    return true;
}

// Cells from the tile's first sample to another, along the axis where that is farthest.
static float cells_to(const Search *search, int row, int column) {
    float farthest = 0;
    for (int axis = 0; axis < search->params->reading.dims; axis++) {
        Spot from = spot_at(&search->axes[axis], 0, 0);
        Spot to = spot_at(&search->axes[axis], row, (size_t)column / LANES);
        float cells =
            fabsf(in_cells_from(splat_int(from.cell[0]), to)[column % LANES] - from.fraction[0]);
        farthest = cells > farthest ? cells : farthest;
    }
    return farthest;
}

// Smaller blocks keep fewer points, but each has to list its own.
static void size_block(Block *block, const Search *search, const Tile *tile) {
    const float enough = 1.1F;
    float wide = cells_to(search, 0, tile->columns - 1), high = cells_to(search, tile->rows - 1, 0);
    block->vectors = row_vectors(tile);
    block->rows = tile->rows;
    for (; wide > enough && block->vectors % 2 == 0 && block->vectors * LANES > 16; wide /= 2)
        block->vectors /= 2;
    for (; high > enough && high > wide / 2 && block->rows > 8; high /= 2)
        block->rows = (block->rows + 1) / 2;
}

KERNEL(voronoi) {
    Search search;
    search.params = step->params;
    search.wants_owner = false;
    for (int axis = 0; axis < search.params->reading.dims; axis++)
        prepare_axis(&search.axes[axis], step, tile, axis);
    for (int i = 0; i < MAX_RESULTS; i++) {
        search.out[i] = result(step, tile, i);
        search.wants_owner |= i >= VORONOI_HASH && search.out[i];
    }
    Block block;
    size_block(&block, &search, tile);
    for (int row = 0, rows = block.rows; row < tile->rows; row += rows)
        for (size_t v = 0; v < row_vectors(tile); v += block.vectors) {
            block.first_row = row;
            block.first_vector = v;
            block.rows = rows < tile->rows - row ? rows : tile->rows - row;
            if (SPECIALISED(search.params, search_block, &search, &block)) continue;
            for (int r = 0; r < block.rows; r++)
                for (size_t i = 0; i < block.vectors; i++)
                    search_each_lane(&search, row + r, v + i);
        }
}
