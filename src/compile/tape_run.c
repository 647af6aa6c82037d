// Running a tape.
#include "compile/tape.h"

#include <math.h>
#include <stdlib.h>

void tape_prepare(const Tape *tape, float *scratch) {
    for (size_t i = 0; i < tape->constants.count; i++) {
        const Constant *constant = &tape->constants.items[i];
        float *lanes = slot_floats(scratch, constant->slot);
        for (int lane = 0; lane < MAX_LANES; lane++) lanes[lane] = constant->value;
    }
}

// The tile that a step of each shape works on.
static void tiles_by_shape(const Tile *tile, Tile tiles[FULL + 1]) {
    for (int shape = 0; shape <= FULL; shape++) tiles[shape] = *tile;
    tiles[UNIFORM].columns = tiles[UNIFORM].rows = tiles[BY_COLUMN].rows = tiles[BY_ROW].rows = 1;
    tiles[BY_ROW].columns = tile->rows;
    tiles[BY_ROW].scattered = true;
}

void tape_run(const Tape *tape, const Tile *tile) {
    Tile tiles[FULL + 1];
    bool is_point = tile->scattered && tile->columns == 1; // which is the same in every shape
    if (!is_point) tiles_by_shape(tile, tiles);
    for (const Step *step = tape->steps, *end = step + tape->step_count; step < end; step++)
        if (*slot_floats(tile->scratch, step->skip) == 0)
            step->kernel(step, is_point ? tile : &tiles[step->shape]);
}

const Op *tape_trace_nan(const Tape *tape, const Tile *tile, Slot result, int column, int row) {
    // For each place that holds a NaN, what made it.
    const Op **makers = calloc(tape->scratch_floats / MAX_LANES, sizeof(const Op *));
    if (!makers) return NULL;
    Tile tiles[FULL + 1];
    tiles_by_shape(tile, tiles);
    for (size_t i = 0; i < tape->step_count; i++) {
        const Step *step = &tape->steps[i];
        const Op *maker = tape->ops[i];
        for (int in = 0; in < MAX_INPUTS; in++)
            if (makers[step->in[in].place]) maker = makers[step->in[in].place];
        step->kernel(step, &tiles[step->shape]);
        for (const Slot *out = step->out; out < step->out + MAX_RESULTS; out++) {
            float value = slot_floats(tile->scratch, *out)[slot_index(*out, column, row)];
            makers[out->place] = isnan(value) ? maker : NULL;
        }
    }
    const Op *maker = makers[result.place];
    free((void *)makers);
    return maker;
}
