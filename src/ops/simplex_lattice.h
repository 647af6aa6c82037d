// Simplex lattices turned so that they repeat along the axes, which lets them tile like the
// square lattice. Entries are by the number of dimensions, from 1.
#pragma once

#include "ops/step.h"

typedef struct {
    // The lattice repeats along an axis after this many cells, which is this step in the skewed
    // coordinates that the kernel reads.
    double length[AXES];
    int step[AXES][AXES];
    // A point's place along an axis is the product of its skewed coordinates with this row. One
    // repeat holds `places` of them.
    int place[AXES][AXES];
    int places[AXES];
} SimplexLattice;

static const SimplexLattice simplex_lattices[AXES] = {
    {{1}, {{1}}, {{1}}, {1}},
    {{1, 1.7320508075688772}, {{1, 1}, {1, -1}}, {{1, 1}, {1, -1}}, {2, 2}},
    {{1, 1.4142135623730951, 1.4142135623730951},
     {{1, 1, 0}, {1, -1, 0}, {1, 1, 2}},
     {{1, 1, -1}, {1, -1, 0}, {0, 0, 1}},
     {2, 2, 2}},
    {{1, 1.5811388300841898, 1.5811388300841898, 2.2360679774997898},
     {{1, 1, 1, 1}, {1, -1, 0, 0}, {0, 0, 1, -1}, {1, 1, -1, -1}},
     {{1, 1, 1, 1}, {1, -1, 0, 0}, {0, 0, 1, -1}, {1, 1, -1, -1}},
     {4, 2, 2, 4}},
};
