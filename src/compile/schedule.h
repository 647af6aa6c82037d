// The order in which a tape computes its operations, and which of them a tile may skip.
#pragma once

#include "compile/program.h"

// Work that only one side of a `select` or `mix` needs. A tile skips it where the mask hides that
// side, or where it skips the parent. Branch 0 is the rest of the tape.
typedef struct {
    const Op *choice;
    int input; // of the choice
    int parent, depth, cost;
    int flag; // the branch whose skipping decides for this one: itself, if worth a test
} Branch;

// An operation's entry is number `op->entry`.
typedef struct {
    Op *op;
    int readers, branch;
    int sides[3];    // for a choice, the branch of each input, or 0
    unsigned walked; // inputs, as bits
    bool reached;
} Entry;

typedef struct {
    LIST(Entry) entries;
    LIST(int) order; // of entries; a mask comes before the branches that it hides
    LIST(Branch) branches;
} Schedule;

Schedule schedule(Program *program, Op *const *results, int count, bool with_branches);

// Which input of a choice is its mask.
static inline int mask_input(const Op *choice) { return choice->code == OP_mix ? 2 : 0; }
