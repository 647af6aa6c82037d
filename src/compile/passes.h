// Lowering of filters and statistics, whose subjects are drawn on grids of their own.
#pragma once

#include "compile/context.h"

// Changes `context` into the one in which a filter's subjects are lowered.
void enter_filter(Program *program, Context *context, const Node *node);
Value lower_filter(Program *program, const Context *context, const Node *node,
                   const Value *subjects);

// Statistics are taken at the centres of this many cells a side. It is prime, so that regular
// patterns are met at every phase.
enum { STATISTIC_SIDE = 257 };
void enter_statistic(Program *program, Context *context, const Node *node);
