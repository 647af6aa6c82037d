#include "compile/value.h"

#include "base/hash.h"

#include <math.h>

// Periods pass through floats and through sums of products.
#define TOLERANCE 1e-6

static const Place nowhere;

static const Place *place_of(Value value) { return value.place ? value.place : &nowhere; }

static bool is_somewhere(const Place *place) {
    return place->per[0] != 0 || place->per[1] != 0 || place->per[2] != 0 || place->per[3] != 0;
}

bool has_position(Value value) { return is_somewhere(place_of(value)); }
bool is_uniform(Value value) { return !value.op && !has_position(value); }

static Value placed(Program *program, Value value, const Place *place) {
    bool matters = place->lap_count || is_somewhere(place);
    size_t size = offsetof(Place, laps) + (size_t)place->lap_count * sizeof(Lap);
    value.place = matters ? arena_copy(&program->arena, place, size) : NULL;
    return value;
}

uint64_t value_hash(uint64_t hash, Value value) {
    hash =
        hash_double(hash_double(hash, value.offset), value.pixel + (value.unsupplied ? -1.0 : 0));
    if (value.op) hash = hash_double(hash ^ value.op->hash, value.scale);
    if (!value.place) return hash;
    hash = hash_words(hash, value.place->per, sizeof value.place->per);
    for (int i = 0; i < lap_count(value); i++)
        hash = hash_double(hash ^ value.place->laps[i].count->hash, value.place->laps[i].growth);
    return hash;
}

Value value_of(Op *op) {
    return op->code == OP_CONSTANT ? constant(op->constant) : (Value){.scale = 1, .op = op};
}

Value value_position(Program *program, int axis) {
    Place place = {0};
    place.per[axis] = 1;
    return placed(program, constant(0), &place);
}

Value value_scale(Program *program, Value value, double factor) {
    if (factor == 0) return constant(0);
    if (factor == 1) return value;
    value.offset = value.offset * factor + 0;
    value.scale *= factor;
    value.pixel *= (float)fabs(factor);
    if (!value.place) return value;
    Place place = {.lap_count = lap_count(value)};
    for (int axis = 0; axis < AXES; axis++) place.per[axis] = value.place->per[axis] * factor + 0;
    for (int i = 0; i < place.lap_count; i++) {
        place.laps[i] = value.place->laps[i];
        place.laps[i].growth *= factor;
    }
    return placed(program, value, &place);
}

// What is left of two numbers that nearly cancel is only rounding.
static double sum_or_zero(double a, double b, double tolerance) {
    return fabs(a + b) < tolerance * fabs(a) ? 0 : a + b;
}

static bool add_laps(Place *sum, const Place *place) {
    for (int i = 0; i < place->lap_count; i++) {
        Lap lap = place->laps[i];
        int at = 0;
        while (at < sum->lap_count && sum->laps[at].count != lap.count) at++;
        if (at == MAX_LAPS) return false;
        if (at == sum->lap_count)
            sum->lap_count++;
        else
            lap.growth = sum_or_zero(lap.growth, sum->laps[at].growth, TOLERANCE);
        sum->laps[at] = lap.growth != 0 ? lap : sum->laps[--sum->lap_count];
    }
    return true;
}

static Op *scaled_op(Program *program, Op *op, double scale) {
    return scale == 1 ? op : op_maths(program, OP_mul, op, op_constant(program, scale), NULL);
}

// For values without a place.
static Op *prescaled_op(Program *program, OpCode code, const Value *inputs) {
    Op *ops[AXES] = {0};
    MathsParams params = {{unscaled, unscaled, unscaled}};
    bool scaled = false;
    for (int i = 0; i < op_types[code].inputs; i++) {
        Value input = inputs[i];
        ops[i] = input.op ? input.op : op_constant(program, input.offset);
        if (!input.op || (input.scale == 1 && input.offset == 0)) continue;
        params.inputs[i] = (Prescale){(float)input.scale, (float)input.offset};
        scaled = true;
    }
    if (!scaled) return op_maths(program, code, ops[0], ops[1], ops[2]);
    return op_with_params(program, code, ops, &params, sizeof params,
                          hash_words(0, &params, sizeof params));
}

// Sets `sum.op` and `sum.scale`.
static Value add_ops(Program *program, Value sum, Value a, Value b) {
    if (!a.op || !b.op || a.op == b.op) {
        sum.scale = (a.op ? a.scale : 0) + (b.op ? b.scale : 0);
        sum.op = sum.scale == 0 ? NULL : a.op ? a.op : b.op;
    } else if (fabs(a.scale) == 1 && fabs(b.scale) == 1) {
        sum.op = op_maths(program, a.scale == b.scale ? OP_add : OP_sub, a.op, b.op, NULL);
        sum.scale = a.scale;
    } else if (a.scale != 1 && b.scale != 1 && !op_is_octave(a.op->code)) {
        sum.op = prescaled_op(
            program, OP_add,
            (Value[3]){{.scale = a.scale, .op = a.op}, {.scale = b.scale, .op = b.op}});
        sum.scale = 1;
    } else {
        // In the form that the tape joins to a noise.
        Value kept = b.scale == 1 ? b : a, weighed = b.scale == 1 ? a : b;
        sum.op = op_maths(program, OP_fma, weighed.op, op_constant(program, weighed.scale),
                          scaled_op(program, kept.op, kept.scale));
        sum.scale = 1;
    }
    return sum;
}

// NOLINTBEGIN(misc-no-recursion): settled values have no laps, so this goes one level deep.
Value value_add(Program *program, Value a, Value b) {
    Value sum = constant(a.offset + b.offset);
    sum.pixel = (float)sqrt((double)a.pixel * a.pixel + (double)b.pixel * b.pixel);
    if (!a.place || !b.place) {
        sum.place = a.place ? a.place : b.place;
        return add_ops(program, sum, a, b);
    }
    Place place = {0};
    for (int axis = 0; axis < AXES; axis++)
        place.per[axis] = sum_or_zero(a.place->per[axis], b.place->per[axis], 1e-14);
    if (!add_laps(&place, a.place) || !add_laps(&place, b.place))
        return value_add(program, settled(program, a), settled(program, b));
    return add_ops(program, placed(program, sum, &place), a, b);
}

Value settled_at(Program *program, Value value, Site site, const char *cause) {
    Value plain = without_laps(program, value);
    for (int i = 0; i < lap_count(value); i++) {
        const Lap *lap = &value.place->laps[i];
        if (lap->at_border && suspect_seam(program, site, cause)) continue;
        plain = value_add(program, plain, value_scale(program, value_of(lap->count), -lap->growth));
    }
    return plain;
}

Value settled(Program *program, Value value) {
    return settled_at(program, value, program->site,
                      "a coordinate is used as a plain value, as in a gradient, `polar`, or a turn "
                      "or scale by a field");
}
// NOLINTEND(misc-no-recursion)

Value with_laps(Program *program, Value value, const Lap *laps, int count) {
    Place place = {.lap_count = count};
    memcpy(place.per, place_of(value)->per, sizeof place.per);
    for (int i = 0; i < count; i++) place.laps[i] = laps[i];
    return placed(program, value, &place);
}

Value with_laps_of(Program *program, Value value, Value source) {
    return with_laps(program, value, place_of(source)->laps, lap_count(source));
}

Value without_laps(Program *program, Value value) {
    return lap_count(value) ? with_laps(program, value, NULL, 0) : value;
}

bool grows_by_multiples(Value value, double step) {
    for (int i = 0; i < lap_count(value); i++) {
        double steps = fabs(value.place->laps[i].growth / step);
        if (!(fabs(steps - round(steps)) <= fmin(TOLERANCE * steps, 1e-3))) return false;
    }
    return true;
}

double value_period(Value value) {
    double least = INFINITY, divisor = 0;
    for (int i = 0; i < lap_count(value); i++)
        least = fmin(least, fabs(value.place->laps[i].growth));
    if (!isfinite(least)) return 0;
    if (grows_by_multiples(value, least)) return least;
    for (int i = 0; grows_by_multiples(value, 1) && i < lap_count(value); i++)
        for (double other = round(fabs(value.place->laps[i].growth)); other > 0;) {
            double rest = fmod(divisor, other);
            divisor = other;
            other = rest;
        }
    return divisor;
}

Op *value_coordinate(Value value, Coordinate *coordinate) {
    memcpy(coordinate->per, place_of(value)->per, sizeof coordinate->per);
    coordinate->offset = value.offset;
    coordinate->scale = value.op ? (float)value.scale : 0;
    return value.op;
}

static void add_term(Program *program, Parts *parts, const Coordinate *term) {
    Reading reading = {1, {*term}};
    Op *op = op_with_params(program, OP_coordinate, (Op *[AXES]){0}, &reading, sizeof reading,
                            hash_words(0, term, sizeof *term));
    parts->whole =
        value_add(program, parts->whole, value_of(op_result(program, op, COORDINATE_WHOLE)));
    parts->rest =
        value_add(program, parts->rest, value_of(op_result(program, op, COORDINATE_PART)));
}

Parts value_parts(Program *program, Value value) {
    Parts parts = {constant(0), constant(0)};
    Coordinate term = {.offset = value.offset};
    memcpy(term.per, place_of(value)->per, sizeof term.per);
    if (term.per[0] != 0 && term.per[1] != 0) {
        add_term(program, &parts, &(Coordinate){.per[1] = term.per[1]});
        term.per[1] = 0;
    }
    add_term(program, &parts, &term);
    return parts;
}

static Op *plain_op(Program *program, Value value) {
    if (!value.op) return op_constant(program, value.offset);
    if (value.offset == 0) return scaled_op(program, value.op, value.scale);
    return op_maths(program, OP_fma, value.op, op_constant(program, value.scale),
                    op_constant(program, value.offset));
}

// Settled, and with its position computed by an operation.
static Value without_place(Program *program, Value value) {
    value = settled(program, value);
    if (!value.place) return value;
    // Parts have a fixed precision, so a small multiple of a coordinate is scaled afterwards.
    double largest = 0;
    for (int axis = 0; axis < AXES; axis++) largest = fmax(largest, fabs(value.place->per[axis]));
    double unit = largest < 0.5 && largest > 1e-30 ? ldexp(1, ilogb(largest)) : 1;
    value = value_scale(program, value, 1 / unit);
    Parts parts = value_parts(program, value);
    // Whole numbers first: a tile's or a cell's number then cancels exactly.
    Value sum = value_add(program, parts.whole, (Value){.scale = value.scale, .op = value.op});
    return value_scale(program, value_add(program, sum, parts.rest), unit);
}

Op *value_op(Program *program, Value value) {
    return plain_op(program, without_place(program, value));
}

Op *value_maths(Program *program, OpCode code, const Value *inputs) {
    Value plain[3] = {0};
    for (int i = 0; i < op_types[code].inputs; i++) plain[i] = without_place(program, inputs[i]);
    return prescaled_op(program, code, plain);
}
