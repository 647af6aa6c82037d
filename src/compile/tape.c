// Laying a tape: joins octaves to their sums, tests masks, and shares out scratch memory.
#include "compile/tape.h"

#include "compile/schedule.h"

#include <string.h>

enum { MOST_PLACES = 1 << 24 }; // 1 GiB for each thread

// Where an entry's value is.
typedef struct {
    Slot slot, spread;
    Op *results[MAX_RESULTS];
    bool absorbed; // its reader's step computes it
} Home;

typedef struct {
    Program *program;
    Tape *tape;
    bool scattered;
    Schedule schedule;
    Home *homes;
    Slot *flags; // by branch, once its test is laid
    Slot one, minus_zero;
    LIST(Slot) vacant[FULL + 1];
    uint32_t places;
} Layer;

static Entry *entry_of(const Layer *layer, const Op *op) {
    return &layer->schedule.entries.items[op->entry];
}
static Home *home_of(const Layer *layer, const Op *op) { return &layer->homes[op->entry]; }

static Shape shape_of(const Layer *layer, const Op *op) {
    return layer->scattered ? (op->depends ? BY_COLUMN : UNIFORM) : op->depends & FULL;
}

static Slot new_slot(Layer *layer, Shape shape) {
    static const uint32_t floats[] = {MAX_LANES, TILE_COLUMNS, TILE_ROWS, TILE_COLUMNS * TILE_ROWS};
    Slot slot = {layer->places, shape};
    // The gap keeps samples of two whole tiles from lying 4 KiB apart, which stalls loads.
    layer->places += floats[shape] / MAX_LANES + (shape == FULL ? 4 : 0);
    if (layer->places > MOST_PLACES)
        GIVE_UP(layer->program, (Site){0},
                "the recipe holds more than 1 GiB of values at once, which is the limit");
    return slot;
}

static Slot take_slot(Layer *layer, Shape shape) {
    return layer->vacant[shape].count ? layer->vacant[shape].items[--layer->vacant[shape].count]
                                      : new_slot(layer, shape);
}

static Slot constant_slot(Layer *layer, float value) {
    Constant constant = {new_slot(layer, UNIFORM), value};
    LIST_ADD(&layer->program->arena, layer->tape->constants, constant);
    return constant.slot;
}

static void release(Layer *layer, const Op *op) {
    if (--entry_of(layer, op)->readers || op->code == OP_CONSTANT) return;
    Home home = *home_of(layer, op);
    LIST_ADD(&layer->program->arena, layer->vacant[home.slot.shape], home.slot);
    if (home.spread.place) LIST_ADD(&layer->program->arena, layer->vacant[FULL], home.spread);
}

static Step step_of(const Layer *layer, OpCode code, const void *params, Shape shape) {
    return (Step){op_types[code].kernels[layer->program->isa], params, .shape = shape};
}

static void add_step(Layer *layer, const Op *op, Step step) {
    layer->tape->ops[layer->tape->step_count] = op;
    layer->tape->steps[layer->tape->step_count++] = step;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as branches nest, which is limited.
static Slot flag_of(Layer *layer, int index) {
    const Branch *branches = layer->schedule.branches.items;
    index = branches[index].flag;
    if (!index || layer->flags[index].place) return layer->flags[index];
    const Op *choice = branches[index].choice;
    int mask = mask_input(choice);
    Hiding hiding = {
        .prescale = unscaled, .is_mix = choice->code == OP_mix, .input = branches[index].input};
    if (choice->params) hiding.prescale = ((const MathsParams *)choice->params)->inputs[mask];
    Step test =
        step_of(layer, OP_hidden, arena_copy(&layer->program->arena, &hiding, sizeof hiding),
                shape_of(layer, choice->inputs[mask]));
    test.in[0] = home_of(layer, choice->inputs[mask])->slot;
    if (test.shape == BY_ROW) test.in[0].shape = BY_COLUMN;
    test.in[1] = flag_of(layer, branches[index].parent);
    test.out[0] = layer->flags[index] = new_slot(layer, UNIFORM);
    add_step(layer, choice, test);
    return test.out[0];
}

// Where a step of this shape reads an operation.
static Slot input_slot(Layer *layer, const Op *op, Shape shape, bool takes_rows) {
    Home *home = home_of(layer, op);
    if (home->slot.shape != BY_ROW) return home->slot;
    if (shape == BY_ROW) return (Slot){home->slot.place, BY_COLUMN};
    if (takes_rows) return home->slot;
    if (!home->spread.place) {
        Step spread = step_of(layer, OP_spread, NULL, FULL);
        spread.skip = flag_of(layer, entry_of(layer, op)->branch);
        spread.in[0] = home->slot;
        spread.out[0] = home->spread = take_slot(layer, FULL);
        add_step(layer, op, spread);
    }
    return home->spread;
}

// Whether `op` only weighs a noise that nothing else reads, or also adds it to something.
static bool absorbs_octave(const Layer *layer, const Op *op) {
    if ((op->code != OP_fma && op->code != OP_mul) || op->params) return false;
    const Op *noise = op->inputs[0];
    return op_is_octave(noise->code) && op->inputs[1]->code == OP_CONSTANT &&
           shape_of(layer, noise) == shape_of(layer, op) && entry_of(layer, noise)->readers == 1;
}

static void lay_step(Layer *layer, Op *op) {
    bool absorbs = op->inputs[0] && home_of(layer, op->inputs[0])->absorbed;
    Op *work = absorbs ? op->inputs[0] : op, *inputs[MAX_INPUTS] = {0};
    memcpy((void *)inputs, (const void *)work->inputs, sizeof work->inputs);
    if (absorbs) inputs[WEIGHT] = op->inputs[1], inputs[ADDEND] = op->inputs[2];
    Step step = step_of(layer, work->code, work->params, shape_of(layer, op));
    step.skip = flag_of(layer, entry_of(layer, op)->branch);
    step.in[WEIGHT] = layer->one;
    step.in[ADDEND] = layer->minus_zero;
    const Reading *reading = op_is_reading(work->code) ? work->params : NULL;
    for (int i = 0; i < MAX_INPUTS; i++)
        if (inputs[i])
            step.in[i] = input_slot(layer, inputs[i], step.shape,
                                    reading && i < AXES && reading->axes[i].per[0] == 0);
    for (int i = 0; i < MAX_INPUTS; i++)
        if (inputs[i]) release(layer, inputs[i]);

    Op **results = home_of(layer, op)->results;
    if (!op_has_several_results(op->code)) results[0] = op;
    for (int i = 0; i < MAX_RESULTS; i++)
        if (results[i])
            step.out[i] = home_of(layer, results[i])->slot = take_slot(layer, step.shape);
    if (op->code == OP_raster)
        LIST_ADD(&layer->program->arena, layer->tape->reads, (const Op *){op});
    add_step(layer, work, step);
}

// Returns the most steps that the tape can have.
static size_t find_homes(Layer *layer) {
    const Schedule *schedule = &layer->schedule;
    size_t most_steps = schedule->branches.count;
    layer->flags = ARENA_NEW(&layer->program->arena, Slot, schedule->branches.count);
    layer->homes = ARENA_NEW(&layer->program->arena, Home, schedule->entries.count);
    for (size_t i = 0; i < schedule->entries.count; i++) {
        Op *op = schedule->entries.items[i].op;
        if (absorbs_octave(layer, op)) home_of(layer, op->inputs[0])->absorbed = true;
        if (op->code == OP_RESULT) home_of(layer, op->inputs[0])->results[op->which] = op;
        if (op->code == OP_CONSTANT) home_of(layer, op)->slot = constant_slot(layer, op->constant);
        most_steps += (op->code < OP_COUNT) + (shape_of(layer, op) == BY_ROW);
    }
    return most_steps;
}

Tape *tape_lay(Program *program, Op *const *results, int count, bool scattered) {
    Tape *tape = ARENA_NEW(&program->arena, Tape, 1);
    Layer layer = {program, tape, scattered,
                   .schedule = schedule(program, results, count, !scattered)};
    constant_slot(&layer, 0);
    layer.one = constant_slot(&layer, 1);
    layer.minus_zero = constant_slot(&layer, -0.0F);
    size_t most_steps = find_homes(&layer);
    tape->steps = ARENA_NEW(&program->arena, Step, most_steps);
    tape->ops = ARENA_NEW(&program->arena, const Op *, most_steps);
    for (size_t i = 0; i < layer.schedule.order.count; i++) {
        Op *op = layer.schedule.entries.items[layer.schedule.order.items[i]].op;
        if (op->code < OP_COUNT && !home_of(&layer, op)->absorbed) lay_step(&layer, op);
    }
    tape->result_count = count;
    tape->results = ARENA_NEW(&program->arena, Slot, count);
    for (int i = 0; i < count; i++) tape->results[i] = input_slot(&layer, results[i], FULL, false);
    tape->scratch_floats = (size_t)layer.places * MAX_LANES;
    return tape;
}
