// A term in x or in y as two plain values, its nearest whole number and the rest.
#include "ops/axis.h"

KERNEL(coordinate) {
    const Coordinate *coordinate = ((const Reading *)step->params)->axes;
    Vec *whole = result(step, tile, COORDINATE_WHOLE), *part = result(step, tile, COORDINATE_PART);
    for (size_t v = 0; v < row_vectors(tile); v++) {
        Split split = split_term(coordinate, tile, coordinate->per[0] == 0, v * LANES);
        if (whole) whole[v] = split.whole;
        if (part) part[v] = split.part;
    }
}
