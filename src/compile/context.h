// The surroundings in which a node is lowered. Scaling, warping, octaves, seeds and tiling only
// change these, so they work on any field.
#pragma once

#include "compile/value.h"
#include "graph/node.h"

// What is drawn, as far as the compiler cares.
typedef struct {
    double aspect;
    bool tiled[AXES];
    int64_t seed;
    double t, depth[2];        // z and w
    int dims;                  // 3 or 4 to supply those
    bool depth_varies;         // they come with each point instead
    double pitch[2], phase[2]; // samples lie at (i + phase) * pitch
} Scene;

typedef struct {
    Value axes[TIME + 1];
    uint64_t seed;
    double zoom;  // of the enclosing octaves
    double speed; // of the enclosing loop, or negative
    double aspect, pitch[2], phase[2];
    // Notes, which do not tell contexts apart.
    Site turned; // the last line that mixed tiled axes
    uint64_t hash;
} Context;

Context context_of_scene(Program *program, const Scene *scene);
uint64_t context_hash(const Context *context);

// Replaces a coordinate.
void context_move(Program *program, Context *context, int axis, Value value);
// Makes everything read along the axis repeat after `period`.
void context_tile(Program *program, Context *context, int axis, double period);
// A fresh x or y, which repeats after `period` if that is not 0. Its first tile begins at `start`.
void context_restart(Program *program, Context *context, int axis, double period, double start,
                     bool at_border);

// The step in x or y from one sample to the next.
double context_pixel(const Context *context, int axis);

// Prepares a coordinate for something that can repeat: returns its period, or settles it and
// returns 0.
double period_or_settle(Program *program, const Context *context, Value *coordinate);

// The whole number of cells nearest to `cells`, at least 1. Ties and near-ties go up.
double snap_cells(double cells);
