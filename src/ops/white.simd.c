// White noise: one unrelated value per cell of the square lattice.
#include "ops/axis.h"
#include "ops/lattice_hash.h"

// No axis varies both ways, so a row has new values only where it enters another cell.
INLINE void on_grid(Vec *out, const Axis *axes, const NoiseParams *params, size_t rows, int dims) {
    Seed seed = seed_of(params);
    UVec column_keys[ROW_VECTORS], row_keys[TILE_ROWS / LANES] = {0};
    UNROLLED(v, ROW_VECTORS) column_keys[v] = seed.origin + (UVec){0};
    UNROLLED(axis, dims) {
        bool by_row = axes[axis].shape == BY_ROW;
        for (size_t v = 0; by_row && v * LANES < rows; v++)
            row_keys[v] += cell_key(params, spot_down(&axes[axis], v).cell, axis);
        for (size_t v = 0; !by_row && v < ROW_VECTORS; v++)
            column_keys[v] += cell_key(params, spot_at(&axes[axis], 0, v).cell, axis);
    }
    const uint32_t *keys = (const uint32_t *)row_keys;
    for (size_t row = 0; row < rows;) {
        uint32_t key = keys[row];
        Vec values[ROW_VECTORS];
        UNROLLED(v, ROW_VECTORS) values[v] = unit_from_hash(hash_full(column_keys[v] + key, seed));
        for (; row < rows && keys[row] == key; row++) {
            UNROLLED(v, ROW_VECTORS) *out++ = values[v];
        }
    }
}

INLINE void white_noise(const Step *step, const Tile *tile, int dims) {
    const NoiseParams *params = step->params;
    Seed seed = seed_of(params);
    Axis axes[AXES];
    bool is_grid = tile->rows > 1;
    UNROLLED(axis, dims) {
        prepare_axis(&axes[axis], step, tile, axis);
        is_grid &= axes[axis].shape != FULL;
    }
    Vec *out = only_result(step, tile);
    if (is_grid) {
        on_grid(out, axes, params, (size_t)tile->rows, dims);
        return;
    }
    for (int row = 0; row < tile->rows; row++)
        for (size_t v = 0; v < row_vectors(tile); v++) {
            UVec key = seed.origin + (UVec){0};
            UNROLLED(axis, dims) key += cell_key(params, spot_at(&axes[axis], row, v).cell, axis);
            *out++ = unit_from_hash(hash_full(key, seed));
        }
}

KERNEL(white) { WITH_DIMS(((const Reading *)step->params)->dims, white_noise, step, tile); }
