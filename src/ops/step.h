// What a kernel is given: one step of a tape, and the tile to run it on.
#pragma once

#include "base/sink.h"
#include "ops/filter.h"

enum { TILE_COLUMNS = 64, TILE_ROWS = STRIP_ROWS, AXES = 4, MAX_INPUTS = 6, MAX_RESULTS = 7 };

// How a value varies over a tile, and so how much of it is stored: one vector, a float per column,
// a float per row, or every sample, row by row.
typedef enum { UNIFORM = 0, BY_COLUMN = 1, BY_ROW = 2, FULL = BY_COLUMN | BY_ROW } Shape;

// A place in a worker's scratch memory, counted in the widest vectors. Place 0 holds zeros: it
// stands for a missing input, and for a result that nothing reads.
typedef struct {
    uint32_t place : 30, shape : 2;
} Slot;

// The first look-up that fell outside its raster, and the samples that it wanted.
typedef struct {
    const Raster *raster;
    int32_t low[2], high[2];
} Miss;

// A step that does not vary by row gets a tile of one row. One that varies by row alone gets the
// rows as scattered points. With more than one row, there are always TILE_COLUMNS columns.
typedef struct {
    float *scratch;
    // x per column and y per row; for scattered points, all four per column. Each array is filled
    // up to a whole tile by repeating its last position.
    const double *position[AXES];
    int columns, rows;
    bool scattered;
    Miss *miss; // NULL where rasters are known to cover every look-up
} Tile;

typedef struct Step Step;

// A result may share its slot with an input, so read each sample before writing it.
typedef void Kernel(const Step *step, const Tile *tile);

struct Step {
    Kernel *kernel;
    const void *params;
    Shape shape;
    Slot skip; // holds 1 in a tile that does not need this step
    Slot in[MAX_INPUTS], out[MAX_RESULTS];
};

static inline float *slot_floats(float *scratch, Slot slot) {
    return scratch + (size_t)slot.place * MAX_LANES;
}

static inline size_t slot_index(Slot slot, int column, int row) {
    size_t row_step = slot.shape == FULL ? TILE_COLUMNS : slot.shape == BY_ROW;
    return (size_t)row * row_step + (size_t)(slot.shape & BY_COLUMN ? column : 0);
}
