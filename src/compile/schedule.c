#include "compile/schedule.h"

// Each level keeps a mask waiting. A test costs about as much as one cheap operation.
enum { DEEPEST_BRANCH = 12, LEAST_SKIPPED_COST = 5, READING_COST = 4 };

static Entry *entry_of(const Schedule *schedule, const Op *op) {
    return &schedule->entries.items[op->entry];
}

// True the first time in a walk.
static bool reach(Program *program, Schedule *schedule, Op *op) {
    if (op->tape_serial != program->tape_serial) {
        op->tape_serial = program->tape_serial;
        op->entry = (int)schedule->entries.count;
        Entry entry = {.op = op};
        LIST_ADD(&program->arena, schedule->entries, entry);
    }
    Entry *entry = entry_of(schedule, op);
    entry->readers++;
    if (entry->reached) return false;
    entry->reached = true;
    return true;
}

// Taking the deepest input first keeps few values waiting, however a long chain leans.
static Op *next_input(Entry *entry) {
    int next = -1, mask = mask_input(entry->op);
    Op *const *inputs = entry->op->inputs;
    for (int i = 0; i < AXES; i++)
        if (inputs[i] && !(entry->walked >> i & 1) &&
            (next < 0 || inputs[i]->height > inputs[next]->height))
            next = i;
    if (next < 0) return NULL;
    if (next < 3 && entry->sides[next] && !(entry->walked >> mask & 1)) next = mask;
    entry->walked |= 1U << next;
    return inputs[next];
}

static void walk(Program *program, Schedule *schedule, Op *const *results, int count) {
    LIST(int) stack = {0};
    schedule->order.count = 0;
    for (Entry *entry = schedule->entries.items;
         schedule->entries.count && entry < schedule->entries.items + schedule->entries.count;
         entry++)
        entry->readers = 0, entry->walked = 0, entry->reached = false;
    for (int i = 0; i < count; i++) {
        if (reach(program, schedule, results[i]))
            LIST_ADD(&program->arena, stack, results[i]->entry);
        while (stack.count) {
            int top = stack.items[stack.count - 1];
            Op *input = next_input(&schedule->entries.items[top]);
            if (input && reach(program, schedule, input))
                LIST_ADD(&program->arena, stack, input->entry);
            if (input) continue;
            LIST_ADD(&program->arena, schedule->order, top);
            stack.count--;
        }
    }
}

static int common_branch(const Branch *branches, int a, int b) {
    while (a != b) {
        if (branches[a].depth > branches[b].depth)
            a = branches[a].parent;
        else
            b = branches[b].parent;
    }
    return a;
}

// An operation belongs to the innermost branch that holds all of its readers.
static void find_branches(Program *program, Schedule *schedule, Op *const *results, int count) {
    for (size_t i = 0; i < schedule->entries.count; i++) schedule->entries.items[i].branch = -1;
    for (int i = 0; i < count; i++) entry_of(schedule, results[i])->branch = 0;
    for (size_t at = schedule->order.count; at-- > 0;) {
        Entry *entry = &schedule->entries.items[schedule->order.items[at]];
        const Op *op = entry->op;
        Branch *own = &schedule->branches.items[entry->branch];
        if (op->code < OP_COUNT && (op->depends & FULL) == FULL)
            own->cost += op_is_reading(op->code) ? READING_COST : 1;
        int depth = own->depth + 1;
        bool chooses = (op->code == OP_mix || op->code == OP_select) && depth <= DEEPEST_BRANCH;
        for (int i = 0; i < AXES; i++) {
            if (!op->inputs[i]) continue;
            int branch = entry->branch;
            if (chooses && i != mask_input(op) && op->inputs[i]->height > 0) {
                Branch side = {op, i, entry->branch, .depth = depth};
                branch = entry->sides[i] = (int)schedule->branches.count;
                LIST_ADD(&program->arena, schedule->branches, side);
            }
            int *input = &entry_of(schedule, op->inputs[i])->branch;
            *input = *input < 0 ? branch : common_branch(schedule->branches.items, *input, branch);
        }
    }
}

// True if any branch is worth a test.
static bool choose_branches(Schedule *schedule) {
    Branch *branches = schedule->branches.items;
    int count = (int)schedule->branches.count;
    bool any = false;
    for (int i = count - 1; i > 0; i--) branches[branches[i].parent].cost += branches[i].cost;
    for (int i = 1; i < count; i++) {
        bool worthwhile = branches[i].cost >= LEAST_SKIPPED_COST;
        branches[i].flag = worthwhile ? i : branches[branches[i].parent].flag;
        if (!worthwhile) entry_of(schedule, branches[i].choice)->sides[branches[i].input] = 0;
        any |= worthwhile;
    }
    return any;
}

Schedule schedule(Program *program, Op *const *results, int count, bool with_branches) {
    Schedule result = {0};
    Branch trunk = {0};
    LIST_ADD(&program->arena, result.branches, trunk);
    program->tape_serial++;
    walk(program, &result, results, count);
    if (!with_branches) return result;
    find_branches(program, &result, results, count);
    if (choose_branches(&result)) walk(program, &result, results, count);
    return result;
}
