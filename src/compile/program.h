// A program: scalar operations, each stored once, and the passes that they read.
#pragma once

#include "base/table.h"
#include "ops/ops.h"

enum { MAX_OPERATIONS = 1000000, MAX_PASSES = 2000 };

// What a value depends on.
enum { ON_X = BY_COLUMN, ON_Y = BY_ROW, ON_DEPTH = 4 };

typedef struct Op Op;
struct Op {
    uint64_t hash; // of everything that decides its value, so it holds across programs
    Op *inputs[AXES];
    const void *params;
    Site site;
    float constant;
    uint8_t code, which, depends;
    int height; // of the longest chain of inputs
    // Notes of the tape that is being laid.
    int tape_serial, entry;
};

typedef struct Tape Tape;

// A raster that is made before the tapes that read it are run.
typedef struct {
    Raster raster; // first, so that a RasterParams leads here; empty until the renderer fills it
    uint64_t hash;
    FilterCall call;
    Op *inputs[MAX_CHANNELS];
    Span input_grid[2];
    Site site;
    // Where the input meets the canvas's border on each axis; NaN where it does not.
    double border[2];
    // The renderer's notes.
    Tape *tape;
    Span wanted[2]; // the window that its readers are expected to need
    int readers;
    bool holds_inputs, wants_more;
} Pass;

// A line that may break tiling, and how.
typedef struct {
    Site site;
    const char *cause;
} Suspect;

// Starts zeroed, but for the arena and `isa`.
typedef struct {
    Arena arena;
    Isa isa;
    Table ops, passes_by_hash, port_tables;
    LIST(Pass *) passes; // each after those that it reads
    size_t operations;
    int tape_serial;
    Site site; // of the node that is being lowered
    // Normally a value that does not tile repeats all the same. To find seams, repeating at the
    // canvas's border is turned off: everywhere, or on one line.
    LIST(Suspect) suspects;
    bool open_borders;
    const Site *open_only;
} Program;

#define GIVE_UP(program, site, ...)                                                                \
    give_up(&(program)->arena, fail_at((program)->arena.error, site, __VA_ARGS__))

_Noreturn void too_many_operations(Program *program);

Op *op_constant(Program *program, double value);

// Parameters are copied. `hash` stands for them. An operation on constants becomes a constant.
Op *op_with_params(Program *program, OpCode code, Op *const inputs[AXES], const void *params,
                   size_t size, uint64_t hash);
Op *op_maths(Program *program, OpCode code, Op *a, Op *b, Op *c);
Op *op_result(Program *program, Op *op, int which);

// Records a suspect. True if its repeating is turned off.
bool suspect_seam(Program *program, Site site, const char *cause);

static inline bool op_has_several_results(OpCode code) {
    return code == OP_coordinate || code == OP_voronoi;
}

static inline Pass *pass_read_by(const Op *op) {
    return (Pass *)((const RasterParams *)op->params)->raster;
}
