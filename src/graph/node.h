// The lazy graph. A node is one channel of a field; it never changes, and its owner keeps its
// inputs alive. Equal nodes are merged later, by what they compile to.
#pragma once

#include "ops/ops.h"

typedef enum {
    // Leaves.
    NODE_CONSTANT,
    NODE_COORDINATE, // `which` is x, y, z, w or t
    NODE_ASPECT,
    NODE_PIXEL, // along axis `which`
    NODE_LOOP_LAG,
    NODE_LOOP_TURNS,
    // Functions of their inputs.
    NODE_MATHS, // `op`
    NODE_PERIOD,
    NODE_WRAP,
    NODE_SNAPPED,
    NODE_OFFSET,
    NODE_HASH,
    NODE_NOISE, // result `which` of `op`; the inputs are offsets
    NODE_PORT,
    // These evaluate their first inputs, the subjects, in another context.
    NODE_AT, // x, y, z, w, t, aspect
    NODE_OCTAVE,
    NODE_RESEED,
    NODE_TILE,
    NODE_LOOP,
    NODE_FILTER,    // channel `which`; without a filter, the subject is only buffered
    NODE_STATISTIC, // `op` is OP_quantile or OP_rank
    NODE_KIND_COUNT
} NodeKind;

enum { TIME = AXES, MAX_NODE_INPUTS = 7 };

typedef struct {
    double frequency[AXES];
    int64_t seed;
    int dims; // 0 to read whichever axes are supplied
    int fade, metric, points;
    float jitter;
    bool aligned;
} NoiseOptions;

typedef struct Node Node;
struct Node {
    uint8_t kind, op, which;
    uint8_t subjects, count; // of inputs, the subjects first
    bool filtered;           // there is a filter at or below it
    bool timed;              // there is a loop or `t` at or below it
    Site site;
    const Node *inputs[MAX_NODE_INPUTS]; // NULL where left out
    union {
        double numbers[3]; // a constant, zoom or speed; or frequency, multiple and least
        int64_t seed[2];   // and a stream
        const NoiseOptions *noise;
        const FilterCall *filter;
    };
};
