// Every operation that a tape can hold. A new one is a line here and a KERNEL in a *.simd.c file.
#pragma once

#include "ops/step.h"

// Sample-by-sample maths: name, inputs. Each is also a function of `mottle.native.core.ops`.
// clang-format off
#define EACH_MATHS_OP(X) \
    X(add, 2) X(sub, 2) X(mul, 2) X(div, 2) X(fma, 3) X(mod, 2) X(pow, 2) X(abs, 1) X(floor, 1) \
    X(fract, 1) X(sqrt, 1) X(exp, 1) X(log, 1) X(sin_turns, 1) X(atan2, 2) X(hypot, 2) X(min, 2) \
    X(max, 2) X(clamp, 3) X(step, 2) X(smooth, 1) X(mix, 3) X(select, 3)
// clang-format on

// Operations with parameters or a layout of their own.
#define EACH_OTHER_OP(X) X(spread, 1) X(hidden, 2) X(square, 1) X(quantile, 1) X(rank, 1)

// Those whose parameters start with a Reading. Input k is the displacement of its axis k.
#define EACH_READING_OP(X)                                                                         \
    X(coordinate, 0)                                                                               \
    X(voronoi, 3) X(classic_perlin, 3) X(p5, 3) X(opensimplex, 2) X(white, 4) X(raster, 2)

// Readings that store `noise * in[WEIGHT] + in[ADDEND]`, which is one octave of a fractal.
#define EACH_OCTAVE_OP(X) X(perlin, 6) X(value, 6) X(simplex, 6)
enum { WEIGHT = 4, ADDEND = 5 };

#define EACH_OP(X) EACH_MATHS_OP(X) EACH_OTHER_OP(X) EACH_READING_OP(X) EACH_OCTAVE_OP(X)

#define OP_CODE(name, inputs) OP_##name,
typedef enum {
    EACH_OP(OP_CODE) OP_COUNT,
    OP_CONSTANT, // these two have no kernel
    OP_RESULT,   // one result of an operation that has several
    MATHS_OP_COUNT = OP_spread,
} OpCode;
#undef OP_CODE

static inline bool op_is_reading(OpCode code) { return code >= OP_coordinate && code < OP_COUNT; }
static inline bool op_is_octave(OpCode code) { return code >= OP_perlin && code < OP_COUNT; }

typedef struct {
    const char *name;
    int inputs;
    Kernel *kernels[ISA_COUNT];
} OpType;

extern const OpType op_types[OP_COUNT];

#define DECLARE_KERNEL(name, inputs) ISA_DECLARE(Kernel, kernel_##name);
EACH_OP(DECLARE_KERNEL)
#undef DECLARE_KERNEL

// Maths takes each input as `input * scale + offset`, which saves that its own pass through memory.
// Without parameters, inputs are taken as they are.
typedef struct {
    float scale, offset;
} Prescale;
static const Prescale unscaled = {1, -0.0F};

typedef struct {
    Prescale inputs[3];
} MathsParams;

// OP_hidden gives 1 if its second input is 1, or if its first, the mask of a `select` or `mix`,
// hides this input of that over the whole tile.
typedef struct {
    Prescale prescale;
    bool is_mix;
    int input;
} Hiding;

// `per . position + offset + scale * displacement`. The affine part is summed in double precision.
// Parameters are hashed as bytes, so none of these structures has padding.
typedef struct {
    double per[AXES], offset;
    float scale;
    int32_t period; // cells after which the lattice repeats, or 0
} Coordinate;

typedef struct {
    int64_t dims;
    Coordinate axes[AXES];
} Reading;

typedef enum { FADE_QUINTIC, FADE_CUBIC, FADE_LINEAR } Fade;
typedef enum { EUCLIDEAN, SQUARED, MANHATTAN, CHEBYSHEV } Metric;
enum { MAX_POINTS_PER_CELL = 4 };

typedef struct {
    Reading reading;
    uint64_t seed;
    int32_t fade, metric, points;
    float jitter;
    // In a loop, Voronoi points are `drift + sway * sin(time + their own phase)` turns along.
    int32_t moving;
    float drift, sway, time;
} NoiseParams;

enum { COORDINATE_WHOLE, COORDINATE_PART };
enum { VORONOI_F1, VORONOI_F2, VORONOI_HASH, VORONOI_EDGE, VORONOI_CENTER };

// The table of p5's noise, or the permutation of the other two ports.
enum { P5_TABLE_SIZE = 4096, PERMUTATION_SIZE = 256 };
typedef struct {
    Reading reading;
    const float *table;
} PortParams;

// Coordinates count samples, and are cut down to this many steps between two of them.
enum { RASTER_STEPS = 1024 };
typedef struct {
    Reading reading;
    int64_t channel;
    const Raster *raster;
} RasterParams;

// Evenly spaced quantiles, from the minimum to the maximum.
enum { QUANTILE_STEPS = 1024 };
typedef struct {
    float quantiles[QUANTILE_STEPS + 2]; // the last one twice
} Distribution;
