// Turns nodes into a program's operations.
#pragma once

#include "compile/context.h"

// Statistics are measured while compiling, so that they become constants.
typedef struct Surveyor Surveyor;
struct Surveyor {
    // Over STATISTIC_SIDE squared samples at this pitch. Gives up on failure.
    void (*measure)(Surveyor *surveyor, Op *op, const double pitch[2], Distribution *distribution);
};

// Gives up on failure.
void lower(Program *program, const Scene *scene, Surveyor *surveyor, const Node *const *nodes,
           int count, Op **ops);
