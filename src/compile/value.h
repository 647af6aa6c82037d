// What a node lowers to: `offset + per . position + scale * op`.
//
// Sums and constant multiples only change these numbers, so they cost nothing per sample, keep
// double precision, and still show a noise that it is being read on a regular grid.
//
// A value inside `tile` also knows how much it grows from one tile to the next. A generator that
// reads it wraps its lattice to match. Any other use settles it: takes that growth off again, so
// that the first tile repeats.
#pragma once

#include "compile/program.h"

enum { MAX_LAPS = 4 };

typedef struct {
    Op *count;      // the tile's number along one direction
    double growth;  // of the value, per tile
    double start;   // the part of the count's argument that is constant
    bool at_border; // these tiles are the canvas
} Lap;

typedef struct {
    double per[AXES];
    int lap_count;
    Lap laps[MAX_LAPS];
} Place;

typedef struct {
    double offset, scale;
    Op *op;             // or NULL
    const Place *place; // NULL with no position and no laps
    float pixel;        // the step between samples, for a coordinate that is not affine
    bool unsupplied;    // a z or w that nothing has given
} Value;

static inline Value constant(double number) { return (Value){.offset = number}; }
static inline bool is_constant(Value value) { return !value.op && !value.place; }
static inline int lap_count(Value value) { return value.place ? value.place->lap_count : 0; }

bool has_position(Value value);
// Whether it is the same at every sample, though it may be tiled.
bool is_uniform(Value value);
uint64_t value_hash(uint64_t hash, Value value);

Value value_of(Op *op);
Value value_position(Program *program, int axis);
Value value_add(Program *program, Value a, Value b);
Value value_scale(Program *program, Value value, double factor);

Value with_laps(Program *program, Value value, const Lap *laps, int count);
Value with_laps_of(Program *program, Value value, Value source);
Value without_laps(Program *program, Value value);
// Whether it grows by whole multiples of `step` from tile to tile.
bool grows_by_multiples(Value value, double step);
// The longest step of which every growth is a multiple; 0 if there is none, or it is not tiled.
double value_period(Value value);

// Takes the growth off. If that may show as a seam, `site` and `cause` are the reason given.
Value settled_at(Program *program, Value value, Site site, const char *cause);
Value settled(Program *program, Value value);

// Floats whose sum is the value, ignoring laps: a whole number, and a small rest.
typedef struct {
    Value whole, rest;
} Parts;
Parts value_parts(Program *program, Value value);

// One operation that computes the settled value.
Op *value_op(Program *program, Value value);

// A maths operation on as many settled values as it takes.
Op *value_maths(Program *program, OpCode code, const Value *inputs);

// For a kernel that reads the value as a coordinate. Returns the displacement, or NULL.
Op *value_coordinate(Value value, Coordinate *coordinate);
