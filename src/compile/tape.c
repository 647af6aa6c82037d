// Laying a tape: orders operations, joins octaves to their sums, and shares out scratch memory.
#include "compile/tape.h"

#include <string.h>

enum { MOST_PLACES = 1 << 24 }; // 1 GiB for each thread

// What the tape knows of an operation.
typedef struct {
    Op *op;
    int readers; // that have yet to run
    int next_input;
    bool absorbed; // its reader's step computes it
    Slot slot, spread;
    Op *results[MAX_RESULTS];
} Entry;

typedef struct {
    Program *program;
    Tape *tape;
    bool scattered;
    LIST(Entry) entries;
    LIST(int) order;
    LIST(Slot) vacant[FULL + 1];
    uint32_t places;
} Layer;

static Entry *entry_of(const Layer *layer, const Op *op) {
    return &layer->entries.items[op->entry];
}

static Shape shape_of(const Layer *layer, const Op *op) {
    return layer->scattered ? (op->depends ? BY_COLUMN : UNIFORM) : op->depends & FULL;
}

// True the first time.
static bool count_reader(Layer *layer, Op *op) {
    bool first = op->tape_serial != layer->program->tape_serial;
    if (first) {
        op->tape_serial = layer->program->tape_serial;
        op->entry = (int)layer->entries.count;
        Entry entry = {.op = op};
        LIST_ADD(&layer->program->arena, layer->entries, entry);
    }
    entry_of(layer, op)->readers++;
    return first;
}

// Taking the deepest input first keeps few values waiting, however a long chain leans.
static Op *next_input(Entry *entry) {
    int deepest = -1;
    Op *const *inputs = entry->op->inputs;
    for (int i = 0; i < AXES; i++)
        if (inputs[i] && !(entry->next_input >> i & 1) &&
            (deepest < 0 || inputs[i]->height > inputs[deepest]->height))
            deepest = i;
    if (deepest < 0) return NULL;
    entry->next_input |= 1 << deepest;
    return inputs[deepest];
}

static void put_in_order(Layer *layer, Op *const *results, int count) {
    Arena *arena = &layer->program->arena;
    LIST(int) stack = {0};
    for (int i = 0; i < count; i++) {
        if (count_reader(layer, results[i])) LIST_ADD(arena, stack, results[i]->entry);
        while (stack.count) {
            int top = stack.items[stack.count - 1];
            Op *op = layer->entries.items[top].op, *input = next_input(&layer->entries.items[top]);
            if (input && count_reader(layer, input)) LIST_ADD(arena, stack, input->entry);
            if (input) continue;
            if (op->code == OP_RESULT) entry_of(layer, op->inputs[0])->results[op->which] = op;
            LIST_ADD(arena, layer->order, top);
            stack.count--;
        }
    }
}

static Slot take_slot(Layer *layer, Shape shape) {
    static const uint32_t floats[] = {MAX_LANES, TILE_COLUMNS, TILE_ROWS, TILE_COLUMNS * TILE_ROWS};
    if (layer->vacant[shape].count) return layer->vacant[shape].items[--layer->vacant[shape].count];
    Slot slot = {layer->places, shape};
    // The gap keeps samples of two whole tiles from lying 4 KiB apart, which stalls loads.
    layer->places += floats[shape] / MAX_LANES + (shape == FULL ? 4 : 0);
    if (layer->places > MOST_PLACES)
        GIVE_UP(layer->program, (Site){0},
                "the recipe holds more than 1 GiB of values at once, which is the limit");
    return slot;
}

static Slot constant_slot(Layer *layer, float value) {
    Constant constant = {{layer->places++, UNIFORM}, value};
    LIST_ADD(&layer->program->arena, layer->tape->constants, constant);
    return constant.slot;
}

static void release(Layer *layer, const Op *op) {
    Entry *entry = entry_of(layer, op);
    if (--entry->readers || op->code == OP_CONSTANT) return;
    Slot slot = entry->slot;
    LIST_ADD(&layer->program->arena, layer->vacant[slot.shape], slot);
    if (entry->spread.place) LIST_ADD(&layer->program->arena, layer->vacant[FULL], entry->spread);
}

static void add_step(Layer *layer, const Op *op, Step step) {
    layer->tape->ops[layer->tape->step_count] = op;
    layer->tape->steps[layer->tape->step_count++] = step;
}

// Where a step of this shape reads an operation.
static Slot input_slot(Layer *layer, const Op *op, Shape shape, bool takes_rows) {
    Entry *entry = entry_of(layer, op);
    if (entry->slot.shape != BY_ROW) return entry->slot;
    if (shape == BY_ROW) return (Slot){entry->slot.place, BY_COLUMN};
    if (takes_rows) return entry->slot;
    if (!entry->spread.place) {
        entry->spread = take_slot(layer, FULL);
        Kernel *spread = op_types[OP_spread].kernels[layer->program->isa];
        add_step(layer, op,
                 (Step){spread, .shape = FULL, .in = {entry->slot}, .out = {entry->spread}});
    }
    return entry->spread;
}

// The noise that `op` only weighs, or weighs and adds to something, and that nothing else reads.
static Op *octave_in(const Layer *layer, const Op *op) {
    if (op->code != OP_fma && op->code != OP_mul) return NULL;
    Op *noise = op->inputs[0];
    const Entry *entry = entry_of(layer, noise);
    bool joins = op_is_octave(noise->code) && op->inputs[1]->code == OP_CONSTANT &&
                 shape_of(layer, noise) == shape_of(layer, op);
    return joins && entry->readers == 1 ? noise : NULL;
}

static void lay_step(Layer *layer, Op *op, Slot one, Slot minus_zero) {
    // By now a shared noise may be down to one reader too, but it has already run.
    Op *noise = octave_in(layer, op);
    if (noise && !entry_of(layer, noise)->absorbed) noise = NULL;
    Op *work = noise ? noise : op, *inputs[MAX_INPUTS] = {0};
    memcpy(inputs, work->inputs, sizeof work->inputs);
    Step step = {op_types[work->code].kernels[layer->program->isa], work->params,
                 shape_of(layer, op), .in = {[WEIGHT] = one, [ADDEND] = minus_zero}};
    if (noise) inputs[WEIGHT] = op->inputs[1], inputs[ADDEND] = op->inputs[2];
    const Reading *reading = op_is_reading(work->code) ? work->params : NULL;
    for (int i = 0; i < MAX_INPUTS; i++)
        if (inputs[i])
            step.in[i] = input_slot(layer, inputs[i], step.shape,
                                    reading && i < AXES && reading->axes[i].per[0] == 0);
    for (int i = 0; i < MAX_INPUTS; i++)
        if (inputs[i]) release(layer, inputs[i]);

    Entry *entry = entry_of(layer, op);
    if (!op_has_several_results(op->code)) entry->results[0] = op;
    for (int i = 0; i < MAX_RESULTS; i++)
        if (entry->results[i])
            step.out[i] = entry_of(layer, entry->results[i])->slot = take_slot(layer, step.shape);
    if (op->code == OP_raster) {
        const Op *read = op;
        LIST_ADD(&layer->program->arena, layer->tape->reads, read);
    }
    add_step(layer, work, step);
}

Tape *tape_lay(Program *program, Op *const *results, int count, bool scattered) {
    Tape *tape = ARENA_NEW(&program->arena, Tape, 1);
    Layer layer = {.program = program, .tape = tape, .scattered = scattered};
    program->tape_serial++;
    put_in_order(&layer, results, count);
    size_t most_steps = 0;
    for (size_t i = 0; i < layer.entries.count; i++) {
        const Op *op = layer.entries.items[i].op, *noise = octave_in(&layer, op);
        if (noise) entry_of(&layer, noise)->absorbed = true;
        most_steps += (op->code < OP_COUNT) + (shape_of(&layer, op) == BY_ROW);
    }
    tape->steps = ARENA_NEW(&program->arena, Step, most_steps);
    tape->ops = ARENA_NEW(&program->arena, const Op *, most_steps);

    constant_slot(&layer, 0);
    Slot one = constant_slot(&layer, 1), minus_zero = constant_slot(&layer, -0.0F);
    for (size_t i = 0; i < layer.order.count; i++) {
        Entry *entry = &layer.entries.items[layer.order.items[i]];
        if (entry->op->code == OP_CONSTANT)
            entry->slot = constant_slot(&layer, entry->op->constant);
        else if (entry->op->code != OP_RESULT && !entry->absorbed)
            lay_step(&layer, entry->op, one, minus_zero);
    }
    tape->result_count = count;
    tape->results = ARENA_NEW(&program->arena, Slot, count);
    for (int i = 0; i < count; i++) tape->results[i] = input_slot(&layer, results[i], FULL, false);
    tape->scratch_floats = (size_t)layer.places * MAX_LANES;
    return tape;
}
