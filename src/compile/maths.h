// Maths on lowered values: keeps coordinates exact and periodic where it can.
#pragma once

#include "compile/value.h"

// Inputs past the operation's last are ignored.
Value lower_maths(Program *program, OpCode code, const Value *inputs);

#define MATHS(program, name, ...) lower_maths(program, OP_##name, (const Value[3]){__VA_ARGS__})
