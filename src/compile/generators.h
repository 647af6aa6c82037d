// Lowering of the nodes that make noise. `inputs` are the node's, already lowered.
#pragma once

#include "compile/context.h"

Value lower_noise(Program *program, const Context *context, const Node *node, const Value *inputs);
Value lower_hash(Program *program, const Context *context, const Node *node, const Value *inputs);
Value lower_port(Program *program, const Node *node, const Value *inputs);

// How far a generator's `offset` moves a coordinate.
Value offset_distance(Program *program, const Context *context, Value coordinate, Value offset);

// Turns that a periodic motion has made at the context's time: a whole number per loop.
Value loop_turns(Program *program, const Context *context);
Value loop_lag(const Context *context);
