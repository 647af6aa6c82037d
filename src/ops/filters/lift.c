// Hidden-surface removal for a height field seen at a slant. Lower rows are nearer, so a sample
// shows the lowest point of its column that is lifted as far up as the sample.
#include "ops/filters/filters.h"
#include "ops/filters/sweep.h"
#include "ops/filters/window.h"

typedef struct {
    Span ground, picture;
    float most; // the largest lift, in rows
    int64_t margin;
} Column;

static int64_t margin_of(const FilterCall *call, const Span *y) {
    return whole_samples(call->params[0] / y->pitch) + 2;
}

static void reach(const FilterCall *call, const Span output[2], Span input[2]) {
    add_margin(&output[0], 0, &input[0]);
    add_margin(&output[1], 0, &input[1]);
    input[1].count += margin_of(call, &output[1]);
}

static float rows_lifted(const Column *column, const Bundle *line, int lane, int64_t row) {
    float lift = line[span_index(&column->ground, row)].lanes[lane] / (float)column->ground.pitch;
    return lift > column->most ? column->most : lift > 0 ? lift : 0;
}

static void view_lane(const Column *column, const Bundle *line, int lane, Bundle *seen) {
    int64_t top = column->picture.first, y = top + column->picture.count - 1;
    int64_t row = y + column->margin - 1;
    float lift = rows_lifted(column, line, lane, row);
    float nearer = rows_lifted(column, line, lane, row + 1);
    for (; y >= top; y--) {
        while (lift < (float)(row - y)) {
            nearer = lift;
            lift = rows_lifted(column, line, lane, --row);
        }
        // The surface passes `y` between this row, which is above it, and the nearer one.
        float above = lift - (float)(row - y), below = (float)(row + 1 - y) - nearer;
        float rows = (float)(row - y) + above / (above + below);
        seen[y - top].lanes[lane] = rows * (float)column->ground.pitch;
    }
}

static const Bundle *view_line(const void *plan, const FilterKernels *kernels, Bundle *line,
                               Bundle *seen) {
    (void)kernels;
    for (int lane = 0; lane < BUNDLE; lane++) view_lane(plan, line, lane, seen);
    return seen;
}

static bool run(const FilterCall *call, Raster *input, Raster *output, const Machine *machine,
                Error *error) {
    Column column = {input->y, output->y, (float)(call->params[0] / input->y.pitch),
                     margin_of(call, &output->y)};
    return sweep_plane(&(Sweep){1, view_line, &column, 0}, input, output, machine, error);
}

const Filter lift_filter = {.name = "lift", .reach = reach, .run = run};
