// Each node is lowered once per context. A stack of our own stands in for recursion, as chains may
// be hundreds of thousands of nodes long.
#include "compile/lower.h"

#include "base/hash.h"
#include "compile/generators.h"
#include "compile/maths.h"
#include "compile/passes.h"

#include <math.h>

// Nodes that cost no operation still cost time and memory here.
enum { MAX_VISITS = 4 * MAX_OPERATIONS };

typedef struct {
    const Node *node;
    const Context *context, *inner; // `inner` is that of the subjects, once it is known
    Site site;                      // the node's, or else that of the nearest user of it
} Visit;

typedef struct {
    Program *program;
    Surveyor *surveyor;
    Table values, distributions;
    LIST(Visit) stack;
} Lowering;

static void enter_at(Program *program, Context *context, const Node *node, const Value *inputs) {
    for (int axis = 0; axis <= TIME; axis++)
        if (node->inputs[1 + axis]) context_move(program, context, axis, inputs[1 + axis]);
    if (node->inputs[2 + TIME]) context->aspect = inputs[2 + TIME].offset;
}

static void enter_octave(Program *program, Context *context, const Node *node) {
    for (int axis = 0; axis < AXES; axis++)
        context->axes[axis] = value_scale(program, context->axes[axis], node->numbers[0]);
    context->zoom *= node->numbers[0];
}

static void enter_tile(Program *program, Context *context, const Node *node, const Value *inputs) {
    for (int axis = 0; axis < AXES; axis++) {
        Value period = inputs[1 + axis];
        if (!node->inputs[1 + axis]) continue;
        if (!is_constant(period) || !(period.offset > 0) || isinf(period.offset))
            GIVE_UP(program, program->site, "tile: the period must be a constant above 0");
        context_tile(program, context, axis, period.offset);
    }
}

static const Context *enter(Program *program, const Visit *visit, const Value *inputs) {
    const Node *node = visit->node;
    Context *context = arena_copy(&program->arena, visit->context, sizeof *context);
    switch (node->kind) {
    case NODE_AT: enter_at(program, context, node, inputs); break;
    case NODE_OCTAVE: enter_octave(program, context, node); break;
    case NODE_RESEED:
        context->seed = hash_words(context->seed, node->seed, sizeof node->seed);
        break;
    case NODE_TILE: enter_tile(program, context, node, inputs); break;
    case NODE_LOOP: context->speed = node->numbers[0]; break;
    case NODE_FILTER: enter_filter(program, context, node); break;
    default: enter_statistic(program, context, node); break;
    }
    context->hash = context_hash(context);
    return context;
}

static Value lower_statistic(Lowering *lowering, const Visit *visit, const Value *inputs) {
    Program *program = lowering->program;
    Op *subject = value_op(program, inputs[0]);
    uint64_t hash = hash_words(subject->hash, visit->inner->pitch, sizeof visit->inner->pitch);
    Distribution *distribution = table_find(&lowering->distributions, hash);
    if (!distribution) {
        distribution = ARENA_NEW(&program->arena, Distribution, 1);
        lowering->surveyor->measure(lowering->surveyor, subject, visit->inner->pitch, distribution);
        table_add(&program->arena, &lowering->distributions, hash, distribution);
    }
    Op *argument[AXES] = {value_op(program, inputs[1])};
    return value_of(op_with_params(program, visit->node->op, argument, distribution, 0, hash));
}

static Value lower_snapped(const Node *node, Value coordinate) {
    double frequency = node->numbers[0], multiple = node->numbers[1], least = node->numbers[2];
    double period = value_period(coordinate);
    if (period == 0) return constant(frequency);
    return constant(multiple *
                    fmax(snap_cells(frequency * period / multiple), ceil(least / multiple)) /
                    period);
}

static Value lower_wrap(Program *program, const Context *context, Value coordinate) {
    double period = period_or_settle(program, context, &coordinate);
    if (period == 0) return coordinate;
    // A cell's number must stay whole.
    return MATHS(program, mod, coordinate,
                 constant(grows_by_multiples(coordinate, 1) ? round(period) : period));
}

// The tiles of a `tile` end with it.
static Value leave_tile(Program *program, const Visit *visit, Value value) {
    for (int i = 0; i < lap_count(value); i++)
        for (int axis = 0; axis < AXES; axis++)
            if (visit->node->inputs[1 + axis] &&
                value.place->laps[i].count == visit->inner->axes[axis].place->laps[0].count)
                return settled(program, value);
    return value;
}

static Value finish(Lowering *lowering, const Visit *visit, const Value *inputs) {
    Program *program = lowering->program;
    const Node *node = visit->node;
    const Context *context = visit->context;
    switch (node->kind) {
    case NODE_COORDINATE: return context->axes[node->which];
    case NODE_ASPECT: return constant(context->aspect);
    case NODE_PIXEL: return constant(context_pixel(context, node->which));
    case NODE_LOOP_LAG: return loop_lag(context);
    case NODE_LOOP_TURNS: return loop_turns(program, context);
    case NODE_MATHS: return lower_maths(program, node->op, inputs);
    case NODE_PERIOD: return constant(value_period(inputs[0]));
    case NODE_WRAP: return lower_wrap(program, context, inputs[0]);
    case NODE_SNAPPED: return lower_snapped(node, inputs[0]);
    case NODE_OFFSET:
        return value_add(program, inputs[0],
                         offset_distance(program, context, inputs[0], inputs[1]));
    case NODE_HASH: return lower_hash(program, context, node, inputs);
    case NODE_NOISE: return lower_noise(program, context, node, inputs);
    case NODE_PORT: return lower_port(program, node, inputs);
    case NODE_TILE: return leave_tile(program, visit, inputs[0]);
    case NODE_FILTER: return lower_filter(program, context, node, inputs);
    case NODE_STATISTIC: return lower_statistic(lowering, visit, inputs);
    default: return inputs[0];
    }
}

static uint64_t key_of(const Node *node, const Context *context) {
    return hash_scramble(context->hash + (uintptr_t)node);
}

static bool look_up(const Lowering *lowering, const Node *node, const Context *context,
                    Value *value) {
    if (!node || node->kind == NODE_CONSTANT) {
        *value = constant(node ? node->numbers[0] : 0);
        return true;
    }
    const Value *known = table_find(&lowering->values, key_of(node, context));
    if (known) *value = *known;
    return known;
}

// Fetches inputs `first` to `end`, or schedules the first that is missing.
static bool fetch(Lowering *lowering, const Visit *visit, const Context *context, int first,
                  int end, Value *inputs) {
    for (int i = first; i < end; i++) {
        const Node *input = visit->node->inputs[i];
        if (look_up(lowering, input, context, &inputs[i])) continue;
        Visit next = {input, context, NULL, input->site.file ? input->site : visit->site};
        LIST_ADD(&lowering->program->arena, lowering->stack, next);
        return false;
    }
    return true;
}

static void advance(Lowering *lowering) {
    Program *program = lowering->program;
    Visit *visit = &lowering->stack.items[lowering->stack.count - 1];
    const Node *node = visit->node;
    Value inputs[MAX_NODE_INPUTS] = {0};
    program->site = visit->site;
    if (!fetch(lowering, visit, visit->context, node->subjects, node->count, inputs)) return;
    if (!visit->inner)
        visit->inner = node->subjects ? enter(program, visit, inputs) : visit->context;
    if (!fetch(lowering, visit, visit->inner, 0, node->subjects, inputs)) return;

    Value value = finish(lowering, visit, inputs);
    if (lowering->values.count == MAX_VISITS) too_many_operations(program);
    table_add(&program->arena, &lowering->values, key_of(node, visit->context),
              arena_copy(&program->arena, &value, sizeof value));
    lowering->stack.count--;
}

void lower(Program *program, const Scene *scene, Surveyor *surveyor, const Node *const *nodes,
           int count, Op **ops) {
    Lowering lowering = {.program = program, .surveyor = surveyor};
    Context context = context_of_scene(program, scene);
    context.hash = context_hash(&context);
    for (int i = 0; i < count; i++) {
        Value value;
        while (!look_up(&lowering, nodes[i], &context, &value)) {
            Visit root = {nodes[i], &context, NULL, nodes[i]->site};
            LIST_ADD(&program->arena, lowering.stack, root);
            while (lowering.stack.count) advance(&lowering);
        }
        program->site = nodes[i]->site;
        ops[i] = value_op(program, value);
    }
}
