#include "ops/ops.h"

#define OP_TYPE(name, inputs) {#name, inputs, ISA_TABLE(kernel_##name)},
const OpType op_types[OP_COUNT] = {EACH_OP(OP_TYPE)};
