#include "compile/context.h"

#include "base/hash.h"
#include "compile/maths.h"

#include <math.h>

double snap_cells(double cells) { return fmax(1, floor(cells * (1 + 1e-7) + 0.5 + 1e-6)); }

static Value with_one_lap(Program *program, Value value, double period, double start,
                          bool at_border) {
    Value tiles = value_scale(program, value_add(program, value, constant(-start)), 1 / period);
    Lap lap = {value_op(program, MATHS(program, floor, tiles)), period, tiles.offset, at_border};
    return with_laps(program, value, &lap, 1);
}

void context_restart(Program *program, Context *context, int axis, double period, double start,
                     bool at_border) {
    Value position = value_position(program, axis);
    context->axes[axis] =
        period > 0 ? with_one_lap(program, position, period, start, at_border) : position;
}

Context context_of_scene(Program *program, const Scene *scene) {
    Context context = {.seed = hash_join(0, (uint64_t)scene->seed),
                       .zoom = 1,
                       .speed = -1,
                       .aspect = scene->aspect};
    for (int axis = 0; axis < 2; axis++) {
        context.pitch[axis] = scene->pitch[axis];
        context.phase[axis] = scene->phase[axis];
        context_restart(program, &context, axis,
                        !scene->tiled[axis] ? 0
                        : axis              ? scene->aspect
                                            : 1,
                        0, true);
    }
    for (int axis = 2; axis < AXES; axis++) {
        bool supplied = axis < scene->dims;
        Value value = supplied && scene->depth_varies ? value_position(program, axis)
                                                      : constant(scene->depth[axis - 2]);
        context.axes[axis] =
            supplied && scene->tiled[axis] ? with_one_lap(program, value, 1, 0, true) : value;
        context.axes[axis].unsupplied = !supplied;
    }
    context.axes[TIME] = constant(scene->t);
    return context;
}

uint64_t context_hash(const Context *context) {
    uint64_t hash =
        hash_words(0, &context->seed, offsetof(Context, turned) - offsetof(Context, seed));
    for (int axis = 0; axis <= TIME; axis++) hash = value_hash(hash, context->axes[axis]);
    return hash;
}

double context_pixel(const Context *context, int axis) {
    Value value = context->axes[axis];
    if (value.place) {
        double across = value.place->per[0] * context->pitch[0],
               down = value.place->per[1] * context->pitch[1];
        if (across != 0 && down != 0) return sqrt(across * across + down * down);
        if (across != 0 || down != 0) return fabs(across + down);
    }
    return value.pixel > 0 ? value.pixel : context->pitch[axis];
}

void context_move(Program *program, Context *context, int axis, Value value) {
    if (lap_count(value) > lap_count(context->axes[axis]) && lap_count(value) > 1)
        context->turned = program->site;
    // A mapping that is not affine is taken to keep the scale.
    if (axis < 2 && !has_position(value) && value.pixel == 0)
        value.pixel = (float)context_pixel(context, axis);
    context->axes[axis] = value;
}

double period_or_settle(Program *program, const Context *context, Value *coordinate) {
    double period = value_period(*coordinate);
    if (period == 0)
        *coordinate =
            settled_at(program, *coordinate, context->turned.file ? context->turned : program->site,
                       "a rotation or shear does not tile unless it is a quarter turn");
    return period;
}

// Inside other tiles, these are snapped like the cells of a noise.
void context_tile(Program *program, Context *context, int axis, double period) {
    Value outer = context->axes[axis], value = outer;
    double outer_period = period_or_settle(program, context, &value);
    value = without_laps(program, value);
    if (outer_period > 0)
        value =
            value_scale(program, value, snap_cells(outer_period / period) * period / outer_period);
    Value inner = with_one_lap(program, value, period, 0, false);
    Lap lap = inner.place->laps[0];
    for (int i = 0; i < lap_count(outer); i++)
        lap.at_border |= outer.place->laps[i].at_border && outer.place->laps[i].count == lap.count;
    context->axes[axis] = with_laps(program, inner, &lap, 1);
    context->axes[axis].unsupplied = outer.unsupplied;
}
