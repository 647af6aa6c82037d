// Transcendental functions with the same bits everywhere, which libm does not promise. Each is
// within a few units in the last place, and passes NaN on.
#pragma once

#include "simd/vector.h"

#define POLYNOMIAL(x, ...)                                                                         \
    polynomial(x, (const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float))

// Coefficients from the highest power down.
INLINE Vec polynomial(Vec x, const float *coefficients, size_t count) {
    Vec sum = splat(coefficients[0]);
    UNROLL
    for (size_t i = 1; i < count; i++) sum = vfma(sum, x, splat(coefficients[i]));
    return sum;
}

INLINE Vec nearest_whole(Vec x) {
    Vec below = vfloor(x);
    return pick(less(x - below, splat(0.5F)), below, below + 1);
}

INLINE Vec times_sign_of(Vec value, Vec sign) {
    return (Vec)((UVec)value ^ ((UVec)sign & 0x80000000U));
}

// Exact at every quarter turn, and never past 1.
INLINE Vec sin_turns(Vec turns) {
    Vec rest = turns - nearest_whole(turns);
    Vec x = vmin(vabs(rest), 0.5F - vabs(rest));
    Vec sine = x * POLYNOMIAL(x * x, 3.81995258F, -15.0946426F, 42.0586939F, -76.7058598F,
                              81.6052493F, -41.3417022F, 6.28318531F);
    return times_sign_of(pick(less(splat(0.24997F), x), splat(1), vmin(splat(1), sine)), rest) + 0;
}

// e^rest * 2^whole, for |rest| up to ln(2) / 2 and |whole| up to 200.
INLINE Vec scaled_exp(Vec rest, Vec whole) {
    Vec value =
        POLYNOMIAL(rest, 1 / 5040.0F, 1 / 720.0F, 1 / 120.0F, 1 / 24.0F, 1 / 6.0F, 0.5F, 1, 1);
    IVec power = to_int(whole), half = power >> 1;
    // Results too small for a normal float become 0: subnormal arithmetic is very slow.
    value = pick(less(whole, splat(-125)), splat(0), value);
    return value * (Vec)((UVec)(half + 127) << 23) * (Vec)((UVec)(power - half + 127) << 23);
}

#define LN_2 0.693147181F
#define LOG2_E 1.44269504F

INLINE Vec vexp(Vec x) {
    x = vclamp(x, splat(-100), splat(100));
    Vec whole = vfloor(vfma(x, splat(LOG2_E), splat(0.5F)));
    return scaled_exp(vfma(whole, splat(1.90465430e-9F), vfma(whole, splat(-LN_2), x)), whole);
}

// ln(x) - exponent * ln(2), for x above 0.
INLINE Vec log_of_mantissa(Vec x, Vec *exponent) {
    IVec power = (IVec)((UVec)x - 0x3f3504f3U) >> 23; // leaves a mantissa from 1/sqrt(2) to sqrt(2)
    Vec mantissa = (Vec)((UVec)x - ((UVec)power << 23));
    Vec s = (mantissa - 1) / (mantissa + 1);
    *exponent = pick(less(x, splat(__builtin_inff())), to_float(power), x);
    return s * POLYNOMIAL(s * s, 2 / 9.0F, 2 / 7.0F, 2 / 5.0F, 2 / 3.0F, 2);
}

INLINE Vec vlog(Vec x) {
    Vec exponent, rest = log_of_mantissa(x, &exponent);
    return vfma(exponent, splat(LN_2), rest);
}

// For a base above 0.
INLINE Vec vpow(Vec base, Vec power) {
    Vec exponent, rest = log_of_mantissa(base, &exponent) * LOG2_E;
    Vec rough = power * (exponent + rest), limit = splat(150);
    Vec whole = vfloor(vclamp(rough, -limit, limit) + 0.5F);
    Vec left = vfma(power, rest, vfma(power, exponent, -whole));
    return scaled_exp(pick(less(limit, vabs(rough)), splat(0), left) * LN_2, whole);
}

// 0 at the origin, and pi for y = -0 as for y = 0.
INLINE Vec vatan2(Vec y, Vec x) {
    Mask steep = less(vabs(x), vabs(y));
    Vec small = pick(steep, vabs(x), vabs(y)), large = pick(steep, vabs(y), vabs(x));
    Mask past_eighth = less(large * 0.414213562F, small);
    Vec run = pick(past_eighth, small + large, large);
    Vec t = pick(past_eighth, small - large, small) / pick(equal(run, splat(0)), splat(1), run);
    Vec angle = vfma(t,
                     POLYNOMIAL(t * t, -1 / 15.0F, 1 / 13.0F, -1 / 11.0F, 1 / 9.0F, -1 / 7.0F,
                                1 / 5.0F, -1 / 3.0F, 1),
                     pick(past_eighth, splat(0.785398163F), splat(0)));
    angle = pick(steep, 1.57079633F - angle, angle);
    angle = pick(less(x, splat(0)), 3.14159265F - angle, angle);
    return pick(less(y, splat(0)), -angle, angle);
}
