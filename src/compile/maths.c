#include "compile/maths.h"

#include <math.h>

enum { LARGEST_MULTIPLIED_POWER = 16 };

static Value apply(Program *program, OpCode code, const Value *inputs) {
    return value_of(value_maths(program, code, inputs));
}

#define APPLY(program, name, ...) apply(program, OP_##name, (const Value[3]){__VA_ARGS__})

static Value multiply(Program *program, Value a, Value b) {
    if (a.unsupplied || b.unsupplied) return a.unsupplied ? a : b;
    if (is_constant(a)) return value_scale(program, b, a.offset);
    if (is_constant(b)) return value_scale(program, a, b.offset);
    if (value_hash(0, a) == value_hash(0, b)) return APPLY(program, square, a);
    return APPLY(program, mul, a, b);
}

// A reciprocal is not exact in a float, and 49 * (1 / 49) must not fall short of 1.
static Value divide(Program *program, Value a, Value b) {
    if (a.unsupplied) return a;
    if (!is_constant(b)) return APPLY(program, div, a, b);
    if (b.offset == 0) return constant(0);
    if (is_constant(a)) return constant(a.offset / b.offset);
    Value scaled = value_scale(program, a, 1 / b.offset);
    int exponent;
    if (!a.op || has_position(a) || fabs(frexp(b.offset, &exponent)) == 0.5) return scaled;
    Value quotient = APPLY(program, div, without_laps(program, a), b);
    quotient.pixel = scaled.pixel;
    return with_laps_of(program, quotient, scaled);
}

// Settles a value unless it grows by whole multiples of `step`, which the caller allows for.
static Value in_step(Program *program, Value value, double step) {
    if (grows_by_multiples(value, step)) return value;
    return settled_at(program, value, program->site,
                      "a pattern does not repeat a whole number of times");
}

static Parts parts_of(Program *program, Value value) {
    value = without_laps(program, value);
    if (value.op && !value.place) return (Parts){constant(0), value};
    Parts parts = value_parts(program, value);
    parts.rest = value_add(program, parts.rest, (Value){.scale = value.scale, .op = value.op});
    return parts;
}

static Value round_down(Program *program, Value value) {
    if (is_constant(value)) return constant(floor(value.offset));
    value = in_step(program, value, 1);
    Parts parts = parts_of(program, value);
    return with_laps_of(program, value_add(program, parts.whole, APPLY(program, floor, parts.rest)),
                        value);
}

static Value of_fraction(Program *program, OpCode code, Value value) {
    Value rest = parts_of(program, in_step(program, value, 1)).rest;
    return apply(program, code, &rest);
}

static Value modulo(Program *program, Value a, Value b) {
    if (!is_constant(b) || b.offset == 0 || !a.place) return APPLY(program, mod, a, b);
    a = without_laps(program, in_step(program, a, b.offset));
    if (!has_position(a)) return APPLY(program, mod, a, b);
    return value_scale(
        program, of_fraction(program, OP_fract, value_scale(program, a, 1 / b.offset)), b.offset);
}

static Value power(Program *program, Value base, Value exponent) {
    double times = is_constant(exponent) ? exponent.offset : -1;
    if (times == 0.5) return APPLY(program, sqrt, base);
    if (times < 0 || times > LARGEST_MULTIPLIED_POWER || times != floor(times))
        return APPLY(program, pow, base, exponent);
    Value product = constant(1);
    for (int left = (int)times; left; left /= 2) {
        if (left % 2) product = multiply(program, product, base);
        if (left > 1) base = multiply(program, base, base);
    }
    return product;
}

static Value mix(Program *program, const Value *in) {
    if (!is_constant(in[2])) return apply(program, OP_mix, in);
    double share = in[2].offset;
    if (share == 0 || share == 1) return in[share == 1];
    if (!in[0].place && !in[1].place) return apply(program, OP_mix, in);
    return value_add(program, value_scale(program, in[0], 1 - share),
                     value_scale(program, in[1], share));
}

Value lower_maths(Program *program, OpCode code, const Value *in) {
    switch (code) {
    case OP_add: return value_add(program, in[0], in[1]);
    case OP_sub: return value_add(program, in[0], value_scale(program, in[1], -1));
    case OP_mul: return multiply(program, in[0], in[1]);
    case OP_div: return divide(program, in[0], in[1]);
    case OP_mod: return modulo(program, in[0], in[1]);
    case OP_pow: return power(program, in[0], in[1]);
    case OP_floor: return round_down(program, in[0]);
    case OP_fract:
    case OP_sin_turns: return of_fraction(program, code, in[0]);
    case OP_mix: return mix(program, in);
    case OP_select:
        return is_constant(in[0]) ? in[in[0].offset < 0.5 ? 2 : 1] : apply(program, code, in);
    default: return apply(program, code, in);
    }
}
