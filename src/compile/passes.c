// A pass is drawn in the filter's own coordinates, on an endless grid that does not depend on the
// region, as finely as its reader samples it. So chunks agree and scaled filters stay sharp.
#include "compile/passes.h"

#include "base/hash.h"
#include "compile/maths.h"

#include <math.h>

#define MOST_SAMPLES 0x1p29 // in a period
#define FINEST_PITCH 1e-12

// How a filter's output lies along one axis.
typedef struct {
    Value coordinate; // of its reader
    double period, start;
    bool at_border;
    Span output, input;
} Layout;

static Span grid_of(double pitch, double phase, double period) {
    pitch = fmax(pitch, FINEST_PITCH);
    double samples = snap_cells(period / pitch);
    if (period == 0 || samples > MOST_SAMPLES) return (Span){.pitch = pitch, .phase = phase};
    return (Span){.pitch = period / samples, .phase = phase, .period = (int64_t)samples};
}

// Unmoved, the reader's samples fall on the raster's. Readers that differ by a translation share
// one raster.
static double phase_under(const Context *context, Value coordinate) {
    if (!coordinate.place) return 0.5;
    const double *per = coordinate.place->per;
    if ((per[0] != 0) == (per[1] != 0)) return 0.5;
    double phase = context->phase[per[0] == 0];
    return per[0] + per[1] > 0 || phase == 0 ? phase : 1 - phase;
}

// The input repeats the same stretch that the reader's first tile shows, to an eighth of a period.
static double tile_start(Value coordinate, double period) {
    if (coordinate.op && !has_position(coordinate)) return 0;
    double start = coordinate.offset;
    for (int i = 0; i < lap_count(coordinate); i++) {
        const Lap *lap = &coordinate.place->laps[i];
        start += fmin(lap->growth, 0) - lap->growth * lap->start;
    }
    return round(start / period * 8) * period / 8 + 0;
}

static FilterCall lay_out(Program *program, const Context *context, const Node *node,
                          Layout layouts[2]) {
    FilterCall call = *node->filter;
    call.aspect = context->aspect;
    double pitch[2];
    for (int axis = 0; axis < 2; axis++) {
        Layout *layout = &layouts[axis];
        *layout = (Layout){.coordinate = context->axes[axis]};
        call.period[axis] = layout->period =
            period_or_settle(program, context, &layout->coordinate);
        if (layout->period > 0) layout->start = tile_start(layout->coordinate, layout->period);
        for (int i = 0; i < lap_count(layout->coordinate); i++)
            layout->at_border |= layout->coordinate.place->laps[i].at_border;
        layout->output = grid_of(context_pixel(context, axis),
                                 phase_under(context, layout->coordinate), layout->period);
        pitch[axis] = layout->output.pitch;
    }
    if (call.filter && call.filter->choose_pitch) call.filter->choose_pitch(&call, pitch);
    for (int axis = 0; axis < 2; axis++) {
        Layout *layout = &layouts[axis];
        layout->input = pitch[axis] == layout->output.pitch
                            ? layout->output
                            : grid_of(pitch[axis], 0.5, layout->period);
    }
    return call;
}

static bool is_flat(const Context *context) {
    return is_uniform(context->axes[2]) && is_uniform(context->axes[3]) &&
           is_uniform(context->axes[TIME]);
}

void enter_filter(Program *program, Context *context, const Node *node) {
    if (node->subjects && !is_flat(context)) {
        if (!node->filter->filter) return;
        GIVE_UP(program, program->site,
                "%s: filters act in x and y, so z, w and t must not vary across a filtered field; "
                "filter after `at` or `sphere`, not before",
                node->filter->filter->name);
    }
    Layout layouts[2];
    lay_out(program, context, node, layouts);
    for (int axis = 0; axis < 2; axis++) {
        context->pitch[axis] = layouts[axis].input.pitch;
        context->phase[axis] = layouts[axis].input.phase;
        context_restart(program, context, axis, layouts[axis].period, layouts[axis].start,
                        layouts[axis].at_border);
    }
}

static uint64_t pass_hash(const Pass *pass, const Layout layouts[2]) {
    const FilterCall *call = &pass->call;
    uint64_t hash = hash_words(call->data_id, call->params, sizeof call->params);
    hash = hash_double(hash_join(hash_join(hash, (uintptr_t)call->filter), (uint64_t)call->outputs),
                       call->aspect);
    for (int i = 0; i < MAX_CHANNELS && pass->inputs[i]; i++)
        hash = hash_join(hash, pass->inputs[i]->hash);
    for (int axis = 0; axis < 2; axis++) {
        const Span *grid = &layouts[axis].output;
        hash = hash_words(hash, grid, sizeof *grid);
        // Readers far apart get a raster each, and not one that spans the gap.
        hash = hash_double(
            hash,
            grid->period ? 0 : round(layouts[axis].coordinate.offset / grid->pitch / 4096) + 0);
    }
    return hash;
}

static Pass *intern_pass(Program *program, const Pass *pass) {
    Pass *known = table_find(&program->passes_by_hash, pass->hash);
    if (known) return known;
    if (program->passes.count == MAX_PASSES)
        GIVE_UP(program, program->site,
                "the recipe needs more than 2,000 filter passes, which is the limit");
    known = arena_copy(&program->arena, pass, sizeof *pass);
    table_add(&program->arena, &program->passes_by_hash, pass->hash, known);
    LIST_ADD(&program->arena, program->passes, known);
    return known;
}

static Value read_pass(Program *program, const Pass *pass, const Layout layouts[2], int channel) {
    RasterParams params = {.reading.dims = 2, .channel = channel, .raster = &pass->raster};
    Op *displacements[AXES] = {0};
    for (int axis = 0; axis < 2; axis++) {
        const Span *grid = &layouts[axis].output;
        Value samples = value_scale(program, layouts[axis].coordinate, 1 / grid->pitch);
        samples.offset += 0.5 / RASTER_STEPS - grid->phase;
        displacements[axis] = value_coordinate(samples, &params.reading.axes[axis]);
    }
    uint64_t hash = hash_words(pass->hash, &params, offsetof(RasterParams, raster));
    return value_of(
        op_with_params(program, OP_raster, displacements, &params, sizeof params, hash));
}

// A raster that repeats never differs across the border. So that the search for seams can tell
// whether an image's mismatched edges show, it is given a slope.
static Value seam_probe(Program *program, const FilterCall *call, const Layout layouts[2]) {
    Value probe = constant(0);
    for (int axis = 0; axis < 2; axis++) {
        const Layout *layout = &layouts[axis];
        if (layout->at_border && call->filter && call->filter->has_seam &&
            call->filter->has_seam(call, axis, layout->period) &&
            suspect_seam(program, program->site,
                         "the image's opposite edges differ, or it does not fit the tile a whole "
                         "number of times"))
            probe = value_add(program, probe,
                              value_scale(program, without_laps(program, layout->coordinate),
                                          0.25 / layout->period));
    }
    return probe;
}

Value lower_filter(Program *program, const Context *context, const Node *node,
                   const Value *subjects) {
    bool only_buffers = !node->filter->filter;
    if (only_buffers && (!is_flat(context) || is_constant(subjects[node->which])))
        return subjects[node->which];
    Layout layouts[2];
    Pass pass = {.call = lay_out(program, context, node, layouts), .site = program->site};
    for (int i = 0; i < node->subjects; i++) pass.inputs[i] = value_op(program, subjects[i]);
    pass.raster = (Raster){layouts[0].output, layouts[1].output, .channels = pass.call.outputs};
    for (int axis = 0; axis < 2; axis++) {
        pass.input_grid[axis] = layouts[axis].input;
        pass.border[axis] = layouts[axis].at_border ? layouts[axis].start : NAN;
    }
    pass.hash = pass_hash(&pass, layouts);
    Value value = read_pass(program, intern_pass(program, &pass), layouts, node->which);
    return value_add(program, value, seam_probe(program, &pass.call, layouts));
}

// The subject is measured as a picture of its own: unmoved, over the canvas or over one tile, at
// t = 0. In a volume, z and w run through their range many times across that picture, unless
// a filter holds them to the middle slice.
void enter_statistic(Program *program, Context *context, const Node *node) {
    double extents[2] = {1, context->aspect};
    for (int axis = 0; axis < 2; axis++) {
        double period = value_period(context->axes[axis]);
        if (period > 0) extents[axis] = period;
        context->pitch[axis] = extents[axis] / STATISTIC_SIDE;
        context->phase[axis] = 0.5;
        context_restart(program, context, axis, period, 0, false);
    }
    for (int axis = 2; axis < AXES; axis++) {
        if (context->axes[axis].unsupplied) continue;
        double period = value_period(context->axes[axis]);
        Value sweep = value_add(
            program,
            value_scale(program, value_position(program, 0), (axis == 2 ? 37 : 101) / extents[0]),
            value_scale(program, value_position(program, 1), (axis == 2 ? 59 : 23) / extents[1]));
        context->axes[axis] =
            node->inputs[0]->filtered ? constant(0.5) : MATHS(program, fract, sweep);
        if (period > 0) {
            context->axes[axis] = value_scale(program, context->axes[axis], period);
            context_tile(program, context, axis, period);
        }
    }
    context->axes[TIME] = constant(0);
}
