// A tape: the steps that compute some of a program's operations over one tile, in order.
#pragma once

#include "compile/program.h"

typedef struct {
    Slot slot;
    float value;
} Constant;

struct Tape {
    Step *steps;
    const Op **ops; // what each step computes
    size_t step_count;
    LIST(Constant) constants;
    LIST(const Op *) reads; // of rasters, each after those that displace it
    Slot *results;          // never stored by row
    int result_count;
    size_t scratch_floats;
};

// For `scattered` points, every value is stored by column. Gives up on failure.
Tape *tape_lay(Program *program, Op *const *results, int count, bool scattered);

// Scratch memory is aligned for vectors, and prepared once for any number of tiles.
void tape_prepare(const Tape *tape, float *scratch);
void tape_run(const Tape *tape, const Tile *tile);

// Runs the tape again to find the operation that first made a result NaN at one sample. NULL if
// there is no memory for that.
const Op *tape_trace_nan(const Tape *tape, const Tile *tile, Slot result, int column, int row);
