#include "compile/generators.h"

#include "base/hash.h"
#include "compile/maths.h"
#include "ops/ported.h"
#include "ops/simplex_lattice.h"

#include <math.h>

// Finer lattices than this are not wrapped: their cells are far smaller than any pixel.
#define MOST_CELLS 0x1p27
enum { MOST_LOOP_KEYS = 96 };

// Seeds are salted by name, so that the order of operations may change without changing pictures.
static uint64_t generator_seed(const Context *context, OpCode code, int64_t seed) {
    uint64_t hash = hash_join(context->seed, (uint64_t)seed);
    for (const char *letter = op_types[code].name; *letter; letter++)
        hash = hash_join(hash, (uint64_t)*letter);
    return hash;
}

// A point in a generator's lattice.
typedef struct {
    int dims;
    Value cells[AXES];
    double repeats[AXES]; // of the lattice per tile, or 0
} LatticePoint;

static Op *read_lattice(Program *program, OpCode code, const LatticePoint *point,
                        NoiseParams params) {
    Op *displacements[AXES] = {0};
    params.reading.dims = point->dims;
    for (int axis = 0; axis < point->dims; axis++) {
        Coordinate *coordinate = &params.reading.axes[axis];
        int places = code == OP_simplex ? simplex_lattices[point->dims - 1].places[axis] : 1;
        displacements[axis] = value_coordinate(point->cells[axis], coordinate);
        coordinate->period =
            point->repeats[axis] < MOST_CELLS ? (int32_t)point->repeats[axis] * places : 0;
    }
    uint64_t hash = hash_words(0, params.reading.axes, (size_t)point->dims * sizeof(Coordinate));
    hash = hash_words(hash, &params.seed, sizeof params - offsetof(NoiseParams, seed));
    return op_with_params(program, code, displacements, &params, sizeof params, hash);
}

static LatticePoint skewed(Program *program, const LatticePoint *point) {
    LatticePoint result = *point;
    for (int axis = 0; axis < point->dims; axis++) {
        result.cells[axis] = constant(0);
        for (int along = 0; along < point->dims; along++) {
            int step = simplex_lattices[point->dims - 1].step[along][axis];
            result.cells[axis] = value_add(program, result.cells[axis],
                                           value_scale(program, point->cells[along], step));
        }
    }
    return result;
}

static Value smooth_noise(Program *program, const Node *node, LatticePoint point, uint64_t seed) {
    for (int axis = 0; axis < point.dims && !node->noise->aligned; axis++) {
        double random = (double)(hash_join(seed, (uint64_t)axis) >> 44) * 0x1p-20;
        point.cells[axis].offset += 0.125 + 0.75 * random; // never close to a lattice line
    }
    if (node->op == OP_simplex) point = skewed(program, &point);
    return value_of(read_lattice(program, node->op, &point,
                                 (NoiseParams){.seed = seed, .fade = node->noise->fade}));
}

// Finer octaves change faster, though less than in proportion, as in smoke and water.
static double loop_rate(const Context *context) { return context->speed * sqrt(context->zoom); }

Value loop_turns(Program *program, const Context *context) {
    if (context->speed <= 0) return constant(0);
    return value_scale(program, context->axes[TIME], snap_cells(loop_rate(context)));
}

// Where a loop has several turns, some cells make one less, so that no frame repeats.
Value loop_lag(const Context *context) {
    return context->speed > 0 && snap_cells(loop_rate(context)) > 1 ? context->axes[TIME]
                                                                    : constant(0);
}

// Leaves -0.35..0.35 alone, and bends the rest into -0.5..0.5.
static Value softly_limited(Program *program, Value value) {
    Value held = MATHS(program, clamp, value, constant(-0.65), constant(0.65));
    Value over =
        MATHS(program, sub, held, MATHS(program, clamp, held, constant(-0.35), constant(0.35)));
    Value bend = MATHS(program, mul, over, MATHS(program, abs, over));
    return value_add(program, held, value_scale(program, bend, -1 / 0.59999));
}

// A ring of unrelated noises, three of which show at a time under raised-cosine windows. The
// squares of those weights, and of their slopes, have constant sums: so do contrast and pace.
static Value looping_noise(Program *program, const Context *context, const Node *node,
                           const LatticePoint *point, uint64_t seed) {
    double rate = loop_rate(context), depth = fmin(rate, 1),
           keys = fmin(fmax(3, round(3 * rate)), MOST_LOOP_KEYS);
    Value sum = constant(0);
    for (int key = 0; key < keys; key++) {
        Value age =
            MATHS(program, fract, value_add(program, context->axes[TIME], constant(-key / keys)));
        age = MATHS(program, min, value_scale(program, age, keys / 3), constant(1));
        Value cosine = MATHS(program, sin_turns, value_add(program, age, constant(0.25)));
        Value weight = value_add(program, constant(1), value_scale(program, cosine, -depth));
        if (is_constant(weight) && weight.offset == 0) continue;
        Value noise = smooth_noise(program, node, *point, hash_join(seed, AXES + (uint64_t)key));
        weight = value_scale(program, weight, 1 / sqrt(3 + 1.5 * depth * depth));
        sum = value_add(program, sum,
                        MATHS(program, mul, value_add(program, noise, constant(-0.5)), weight));
    }
    return value_add(program, softly_limited(program, sum), constant(0.5));
}

// Each cell's value runs up and down 0..1 from its own start, so the spread never changes.
static Value white_noise(Program *program, const Context *context, const LatticePoint *point,
                         uint64_t seed) {
    Value white = value_of(read_lattice(program, OP_white, point, (NoiseParams){.seed = seed}));
    if (context->speed < 0) return white;
    Value phase = value_add(program, white, loop_turns(program, context));
    Value lag = value_scale(program, loop_lag(context), -1);
    if (!is_constant(lag) || lag.offset != 0) {
        Value coin = MATHS(program, fract, value_scale(program, white, 256));
        phase = value_add(program, phase, MATHS(program, select, coin, lag, constant(0)));
    }
    phase = MATHS(program, fract, phase);
    return MATHS(program, abs, value_add(program, value_scale(program, phase, 2), constant(-1)));
}

static Op *voronoi(Program *program, const Context *context, const NoiseOptions *options,
                   const LatticePoint *point, uint64_t seed) {
    NoiseParams params = {.seed = seed,
                          .metric = options->metric,
                          .points = options->points,
                          .jitter = options->jitter};
    if (context->speed >= 0) {
        if (!is_uniform(context->axes[TIME]))
            GIVE_UP(program, program->site, "voronoi: inside loop, t must be the same everywhere");
        // A turn takes a point across its cell and back, which renews the picture twice.
        double rate = loop_rate(context) / 2, t = context->axes[TIME].offset;
        double turns = rate < 1 ? 0 : snap_cells(rate) * t;
        params.moving = true;
        params.drift = (float)(turns - floor(turns));
        // Swaying stands in for less than one turn, and keeps several turns from being alike.
        params.sway = rate < 1 ? (float)rate / 4 : snap_cells(rate) > 1 ? 0.2F : 0;
        params.time = (float)(t - floor(t));
    }
    return read_lattice(program, OP_voronoi, point, params);
}

Value offset_distance(Program *program, const Context *context, Value coordinate, Value offset) {
    double period = value_period(coordinate);
    if (period == 0) return value_scale(program, offset, context->zoom);
    if (is_constant(offset)) offset.offset -= floor(offset.offset);
    return value_scale(program, offset, period);
}

static int noise_dims(const Context *context, const Node *node) {
    int dims = 2;
    for (int axis = 2; axis < AXES; axis++)
        if (!context->axes[axis].unsupplied || node->inputs[axis]) dims = axis + 1;
    if (node->noise->dims) dims = node->noise->dims;
    if (node->op == OP_voronoi) return dims < 3 ? 2 : 3;
    return dims;
}

Value lower_noise(Program *program, const Context *context, const Node *node, const Value *inputs) {
    LatticePoint point = {.dims = noise_dims(context, node)};
    uint64_t seed = generator_seed(context, node->op, node->noise->seed);
    Value distances[AXES];
    double frequencies[AXES];
    for (int axis = 0; axis < point.dims; axis++) {
        distances[axis] = offset_distance(program, context, context->axes[axis], inputs[axis]);
        Value moved = value_add(program, context->axes[axis], distances[axis]);
        double period = period_or_settle(program, context, &moved);
        double length = node->op == OP_simplex ? simplex_lattices[point.dims - 1].length[axis] : 1;
        frequencies[axis] = node->noise->frequency[axis] / length;
        if (period > 0) {
            point.repeats[axis] =
                snap_cells(snap_cells(node->noise->frequency[axis] * period) / length);
            frequencies[axis] = point.repeats[axis] / period;
            // A field only slides: it would jump wherever it crossed a whole number.
            bool is_number = node->inputs[axis] && node->inputs[axis]->kind == NODE_CONSTANT;
            double tile = is_number ? floor(inputs[axis].offset) : 0;
            if (tile != 0) seed = hash_double(hash_join(seed, (uint64_t)axis), tile);
        }
        point.cells[axis] = value_scale(program, without_laps(program, moved), frequencies[axis]);
    }
    if (node->op == OP_white) return white_noise(program, context, &point, seed);
    if (node->op != OP_voronoi)
        return context->speed < 0 ? smooth_noise(program, node, point, seed)
                                  : looping_noise(program, context, node, &point, seed);

    int axis = node->which - VORONOI_CENTER;
    if (axis >= point.dims) return context->axes[axis];
    Value result = value_of(
        op_result(program, voronoi(program, context, node->noise, &point, seed), node->which));
    if (axis < 0) return result;
    if (frequencies[axis] == 0) return context->axes[axis];
    result = value_scale(program, result, 1 / frequencies[axis]);
    if (point.repeats[axis] > 0)
        result =
            with_laps_of(program, result, value_add(program, context->axes[axis], distances[axis]));
    return MATHS(program, sub, result, distances[axis]);
}

Value lower_hash(Program *program, const Context *context, const Node *node, const Value *inputs) {
    LatticePoint point = {.dims = 2};
    for (int axis = 0; axis < 2; axis++) {
        Value cell = inputs[axis];
        if (!grows_by_multiples(cell, 1))
            cell = settled_at(program, cell, context->turned.file ? context->turned : program->site,
                              "a pattern's cells do not fit the tile");
        point.repeats[axis] = round(period_or_settle(program, context, &cell));
        point.cells[axis] = without_laps(program, cell);
    }
    NoiseParams params = {.seed = hash_scramble(generator_seed(context, OP_white, node->seed[0]))};
    return value_of(read_lattice(program, OP_white, &point, params));
}

Value lower_port(Program *program, const Node *node, const Value *inputs) {
    Value axes[3] = {0};
    PortParams params = {.reading.dims = op_types[node->op].inputs};
    for (int axis = 0; axis < params.reading.dims; axis++)
        axes[axis] = settled_at(program, inputs[axis], program->site,
                                "ported noises do not tile (use perlin, value or simplex)");
    if (node->op == OP_opensimplex) {
        Value skew = value_scale(program, value_add(program, axes[0], axes[1]), OPENSIMPLEX_SKEW);
        for (int axis = 0; axis < 2; axis++) axes[axis] = value_add(program, axes[axis], skew);
    }
    Op *displacements[AXES] = {0};
    for (int axis = 0; axis < params.reading.dims; axis++)
        displacements[axis] = value_coordinate(axes[axis], &params.reading.axes[axis]);

    uint64_t table_hash = hash_join(node->op, (uint64_t)node->seed[0]);
    float *table = table_find(&program->port_tables, table_hash);
    if (!table) {
        table = ARENA_NEW(&program->arena, float, port_table_size(node->op));
        port_fill_table(node->op, node->seed[0], table);
        table_add(&program->arena, &program->port_tables, table_hash, table);
    }
    params.table = table;
    uint64_t hash = hash_words(table_hash, &params.reading, sizeof params.reading);
    return value_of(op_with_params(program, node->op, displacements, &params, sizeof params, hash));
}
