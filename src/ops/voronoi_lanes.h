// The Voronoi search that works anywhere: each lane lists the cells around its own sample.
#pragma once

#include "ops/voronoi_points.h"

enum {
    MAX_RINGS = 3,
    MAX_SIDE_CELLS = 2 * MAX_RINGS + 1,
    LANE_POINTS = MAX_SIDE_CELLS * MAX_SIDE_CELLS * MAX_SIDE_CELLS * MAX_POINTS_PER_CELL,
};

// Both searches list points by number, then z, y and x, so that ties fall the same way.
INLINE int list_around_lanes(const Search *search, const IVec *origin, int rings,
                             Vec at[][LANE_POINTS], UVec *hashes, int dims) {
    int side = 2 * rings + 1, count = 0;
    UVec keys[MAX_DIMS][MAX_SIDE_CELLS];
    UNROLLED(axis, dims) {
        for (int i = 0; i < side; i++)
            keys[axis][i] =
                cell_key(search->params, add_cells(origin[axis], splat_int(i - rings)), axis);
    }
    for (int point = 0; point < search->params->points; point++)
        for (int z = 0; z < (dims == 3 ? side : 1); z++)
            for (int y = 0; y < side; y++)
                for (int x = 0; x < side; x++, count++) {
                    int cell[MAX_DIMS] = {x, y, z};
                    UVec key = {0};
                    UNROLLED(axis, dims) key += keys[axis][cell[axis]];
                    hashes[count] = point_hash(search, key, point);
                    UNROLLED(axis, dims) {
                        at[axis][count] = point_position(search->params, hashes[count], axis,
                                                         splat((float)(cell[axis] - rings)));
                    }
                }
    return count;
}

INLINE void search_lanes(const Search *search, int row, size_t v, Metric metric, int dims) {
    Vec at[MAX_DIMS][LANE_POINTS], sample[MAX_DIMS], slack = splat(1);
    UVec hashes[LANE_POINTS];
    IVec origin[MAX_DIMS];
    UNROLLED(axis, dims) {
        Spot spot = spot_at(&search->axes[axis], row, v);
        origin[axis] = spot.cell;
        sample[axis] = in_cells_from(spot.cell, spot);
        slack = vmin(slack, vmin(sample[axis], 1 - sample[axis]));
    }
    Points points = {{(float *)at[0], (float *)at[1], (float *)at[2]}, (uint32_t *)hashes, 0};
    Found found;
    int rings = 0;
    do {
        points.count = list_around_lanes(search, origin, ++rings, at, hashes, dims);
        found = find_nearest(&points, sample, false, true, metric, dims);
        if (search->out[VORONOI_EDGE]) find_edge(&found, &points, 0, sample, false, dims);
    } while (search->wants_owner && rings < MAX_RINGS &&
             any(less(slack + (float)rings, reach_of(search, &found, metric))));
    store_found(search, (size_t)row * ROW_VECTORS + v, &found, origin, true, metric, dims);
}

static __attribute__((noinline, unused)) void search_each_lane(const Search *search, int row,
                                                               size_t v) {
    SPECIALISED(search->params, search_lanes, search, row, v);
}
