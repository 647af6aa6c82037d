// The tables of the noises that match their originals.
#pragma once

#include "ops/ops.h"

// How many floats the table of OP_classic_perlin, OP_p5 or OP_opensimplex holds.
size_t port_table_size(OpCode port);
void port_fill_table(OpCode port, int64_t seed, float *table);

// OpenSimplex reads (x, y) + OPENSIMPLEX_SKEW * (x + y).
#define OPENSIMPLEX_SKEW (-0.21132486540518713)
