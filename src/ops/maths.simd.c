// Sample-by-sample maths. Where a result is undefined it is 0, as in Blender's nodes.
#include "ops/kernel.h"
#include "simd/functions.h"

#define ZERO splat(0)
#define ONE splat(1)

INLINE Vec zero_where(Mask mask, Vec value) { return pick(mask, ZERO, value); }
INLINE Mask not_positive(Vec a) { return less(a, splat(0x1p-126F)); }

// With the sign of b, as in Lua. Exact while a / b is below 2^24.
INLINE Vec modulo(Vec a, Vec b) {
    Vec size = vabs(b), from = times_sign_of(a, b);
    Vec rest = vfma(-vfloor(from / size), size, from);
    rest = pick(less(rest, ZERO), rest + size, rest);
    return zero_where(equal(b, ZERO), times_sign_of(vclamp(rest, ZERO, size * 0x1.fffffep-1F), b));
}

INLINE Vec power(Vec a, Vec b) {
    Vec value = vpow(vabs(a), b), half = b * 0.5F;
    Vec for_negative = pick(equal(vfloor(half), half), value, -value);
    value = pick(less(a, ZERO), zero_where(less(vfloor(b), b), for_negative), value);
    return pick(equal(b, ZERO), ONE, zero_where(not_positive(vabs(a)), value));
}

INLINE Vec smooth(Vec t) {
    t = vclamp(t, ZERO, ONE);
    return vmin(ONE, t * t * vfma(t, splat(-2), splat(3)));
}

INLINE Vec mix(Vec a, Vec b, Vec t) {
    return pick(equal(t, ZERO), a, pick(equal(t, ONE), b, lerp(a, b, t)));
}

// Read a few vectors at a time. A step of 0 repeats what is stored only once.
enum { RUN = 4 };
typedef struct {
    Operand operand;
    size_t step;
    Vec scale, offset;
} Source;

INLINE Source source_of(const Step *step, const Tile *tile, int index) {
    Prescale prescale =
        step->params ? ((const MathsParams *)step->params)->inputs[index] : unscaled;
    return (Source){input(step, tile, index), step->in[index].shape != UNIFORM,
                    splat(prescale.scale), splat(prescale.offset)};
}

INLINE Vec fetch(const Source *source, size_t first, size_t i, bool scaled) {
    Vec value = (source->operand.vectors + (first & source->operand.mask))[i * source->step];
    return scaled ? vfma(value, source->scale, source->offset) : value;
}

#define MATHS(name, formula)                                                                       \
    INLINE void run_##name(const Step *step, const Tile *tile, size_t run, bool scaled) {          \
        Source first = source_of(step, tile, 0), second = source_of(step, tile, 1),                \
               third = source_of(step, tile, 2);                                                   \
        Vec *out = only_result(step, tile);                                                        \
        for (size_t at = 0, count = tile_vectors(tile); at < count; at += run) {                   \
            UNROLL                                                                                 \
            for (size_t i = 0; i < run; i++) {                                                     \
                Vec a = fetch(&first, at, i, scaled), b = fetch(&second, at, i, scaled),           \
                    c = fetch(&third, at, i, scaled);                                              \
                (void)b, (void)c;                                                                  \
                out[at + i] = (formula);                                                           \
            }                                                                                      \
        }                                                                                          \
    }                                                                                              \
    KERNEL(name) {                                                                                 \
        if (tile->columns < TILE_COLUMNS)                                                          \
            run_##name(step, tile, 1, step->params);                                               \
        else if (step->params)                                                                     \
            run_##name(step, tile, RUN, true);                                                     \
        else                                                                                       \
            run_##name(step, tile, RUN, false);                                                    \
    }

MATHS(add, a + b)
MATHS(sub, a - b)
MATHS(mul, (a * b))
MATHS(square, (a * a))
MATHS(div, zero_where(equal(b, ZERO), a / b))
MATHS(fma, vfma(a, b, c))
MATHS(mod, modulo(a, b))
MATHS(pow, power(a, b))
MATHS(abs, vabs(a))
MATHS(floor, vfloor(a))
MATHS(fract, vmin(splat(0x1.fffffep-1F), a - vfloor(a)))
MATHS(sqrt, vsqrt(vmax(ZERO, a)))
MATHS(exp, vexp(a))
MATHS(log, zero_where(not_positive(a), vlog(a)))
MATHS(sin_turns, sin_turns(a))
MATHS(atan2, vatan2(a, b))
MATHS(hypot, vsqrt(vfma(a, a, (b * b))))
MATHS(min, pick(equal(a, a), vmin(a, b), a))
MATHS(max, pick(equal(a, a), vmax(a, b), a))
MATHS(clamp, vclamp(a, b, c))
MATHS(step, zero_where(less(a, b), ONE))
MATHS(smooth, smooth(a))
MATHS(mix, mix(a, b, c))
MATHS(select, pick(less(a, splat(0.5F)), c, b))

KERNEL(hidden) {
    const Hiding *hiding = step->params;
    Operand masks = input(step, tile, 0);
    bool hidden = true, outer_hidden = *slot_floats(tile->scratch, step->in[1]) != 0;
    // From both ends at once, as a mask most often differs between them.
    for (size_t i = 0, count = tile_vectors(tile); !outer_hidden && hidden && i < count; i++) {
        Vec mask = vfma(operand_at(masks, i % 2 ? count - 1 - i / 2 : i / 2),
                        splat(hiding->prescale.scale), splat(hiding->prescale.offset));
        Mask low = less(mask, splat(0.5F));
        if (hiding->is_mix)
            hidden = all(equal(mask, splat(hiding->input == 0)));
        else
            hidden = hiding->input == 1 ? all(low) : !any(low);
    }
    *slot_floats(tile->scratch, step->out[0]) = hidden;
}

// Writes out a value that is stored once per row.
KERNEL(spread) {
    const float *rows = slot_floats(tile->scratch, step->in[0]);
    Vec *out = only_result(step, tile);
    for (int row = 0, count = tile->rows; row < count; row++) {
        Vec value = splat(rows[row]);
        for (int v = 0; v < ROW_VECTORS; v++) *out++ = value;
    }
}
