// The maths kernels against libm in double precision, on every instruction set.
#include "support/kernels.h"

#include <float.h>
#include <math.h>

static Bench bench;

static double sine_of_turns(double a, double b) {
    (void)b;
    return sin(2 * M_PI * (a - floor(a)));
}
static double exponential(double a, double b) {
    (void)b;
    return exp(a);
}
static double logarithm(double a, double b) {
    (void)b;
    return log(a);
}
static double modulo(double a, double b) { return a - floor(a / b) * b; }

static const struct {
    OpCode code;
    double (*truth)(double a, double b);
    double a[2], b[2], relative, absolute;
} formulas[] = {
    {OP_sin_turns, sine_of_turns, {-1, 1}, {0, 0}, 0, 3e-7},
    {OP_sin_turns, sine_of_turns, {-1e-3, 1e-3}, {0, 0}, 1e-6, 1e-14},
    {OP_sin_turns, sine_of_turns, {-1e5, 1e5}, {0, 0}, 0, 3e-7},
    {OP_exp, exponential, {-80, 88}, {0, 0}, 3e-7, 0},
    {OP_log, logarithm, {1e-6, 2}, {0, 0}, 4e-7, 0},
    {OP_log, logarithm, {1, 1e30}, {0, 0}, 3e-7, 0},
    {OP_pow, pow, {1e-4, 4}, {-6, 6}, 1e-6, 0},
    {OP_atan2, atan2, {-3, 3}, {-3, 3}, 0, 5e-7},
    {OP_hypot, hypot, {-3, 3}, {-3, 3}, 2e-7, 0},
    {OP_mod, modulo, {-100, 100}, {0.1, 3}, 0, 3e-7},
    {OP_mod, modulo, {-100, 100}, {-3, -0.1}, 0, 3e-7},
};

static void functions_are_accurate(void **state) {
    (void)state;
    for (size_t f = 0; f < sizeof formulas / sizeof *formulas; f++)
        EACH_ISA(isa) for (int round = 0; round < 20; round++) {
            for (int i = 0; i < TILE_SAMPLES; i++) {
                bench.in[0][i] = (float)random_between(formulas[f].a[0], formulas[f].a[1]);
                bench.in[1][i] = (float)random_between(formulas[f].b[0], formulas[f].b[1]);
            }
            run_kernel(&bench, isa, formulas[f].code, NULL, 2, 1);
            for (int i = 0; i < TILE_SAMPLES; i++) {
                double truth = formulas[f].truth(bench.in[0][i], bench.in[1][i]);
                if (!(fabs(bench.out[0][i] - truth) <=
                      formulas[f].absolute + formulas[f].relative * fabs(truth)))
                    fail_msg("%s(%.9g, %.9g) is %.9g, not %.9g", op_types[formulas[f].code].name,
                             bench.in[0][i], bench.in[1][i], bench.out[0][i], truth);
            }
        }
}

static void edges_are_as_documented(void **state) {
    (void)state;
    static const struct {
        OpCode code;
        float a, b, expected;
    } edges[] = {{OP_div, 1, 0, 0},
                 {OP_div, 0, 0, 0},
                 {OP_mod, 5, 0, 0},
                 {OP_mod, 49, 7, 0},
                 {OP_mod, -1, 3, 2},
                 {OP_sqrt, -1, 0, 0},
                 {OP_log, 0, 0, 0},
                 {OP_log, -1, 0, 0},
                 {OP_log, 1, 0, 0},
                 {OP_exp, 0, 0, 1},
                 {OP_exp, -200, 0, 0},
                 {OP_exp, 200, 0, INFINITY},
                 {OP_pow, -8, 0.5F, 0},
                 {OP_pow, -2, 3, -8},
                 {OP_pow, -2, 2, 4},
                 {OP_pow, 0, 0, 1},
                 {OP_pow, 0, -1, 0},
                 {OP_pow, 1, 2.2F, 1},
                 {OP_pow, 0.5F, 1e9F, 0},
                 {OP_atan2, 0, 0, 0},
                 {OP_sin_turns, 0.25F, 0, 1},
                 {OP_sin_turns, 0.5F, 0, 0},
                 {OP_sin_turns, -1.25F, 0, -1},
                 {OP_fract, -1e-20F, 0, 1 - FLT_EPSILON / 2}};
    for (size_t i = 0; i < sizeof edges / sizeof *edges; i++) EACH_ISA(isa) {
            bench.in[0][0] = edges[i].a;
            bench.in[1][0] = edges[i].b;
            run_kernel(&bench, isa, edges[i].code, NULL, 2, 1);
            if (bench.out[0][0] != edges[i].expected)
                fail_msg("%s(%g, %g) is %g", op_types[edges[i].code].name, edges[i].a, edges[i].b,
                         bench.out[0][0]);
        }
}

static float awkward_float(void) {
    static const float special[] = {0,   -0.0F,   1,       -1,        0.5F,    INFINITY, -INFINITY,
                                    NAN, FLT_MAX, FLT_MIN, 0x1p-140F, 0x1p23F, 0x1p31F,  -0x1p31F};
    uint64_t bits = random_bits();
    float any;
    memcpy(&any, &bits, sizeof any);
    if (bits >> 62 == 0) return special[(bits >> 32) % (sizeof special / sizeof *special)];
    return bits >> 62 == 1 ? any : (float)random_between(-4, 4);
}

static bool same_float(float a, float b) {
    return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

static void fill_awkwardly(void) {
    for (int input = 0; input < 3; input++)
        for (int i = 0; i < TILE_SAMPLES; i++) bench.in[input][i] = awkward_float();
}

static void instruction_sets_agree_on_any_input(void **state) {
    (void)state;
    for (int round = 0; round < 20 * MATHS_OP_COUNT; round++) {
        OpCode code = round % MATHS_OP_COUNT;
        fill_awkwardly();
        run_kernel(&bench, ISA_BASELINE, code, NULL, 3, 1);
        memcpy(bench.out[1], bench.out[0], sizeof bench.out[0]);
        EACH_ISA(isa) {
            run_kernel(&bench, isa, code, NULL, 3, 1);
            for (int i = 0; i < TILE_SAMPLES; i++)
                if (!same_float(bench.out[0][i], bench.out[1][i]))
                    fail_msg("%s(%a, %a, %a) differs on %s", op_types[code].name, bench.in[0][i],
                             bench.in[1][i], bench.in[2][i], isa_names[isa]);
        }
    }
}

// A product just past halfway between two floats is where rounding twice goes wrong.
static void the_baseline_multiply_add_rounds_once(void **state) {
    (void)state;
    for (int round = 0; round < 100; round++) {
        fill_awkwardly();
        for (int i = 0; i < TILE_SAMPLES; i += 2) {
            float nudge = ldexpf((float)(random_bits() % 64), -23);
            bench.in[0][i] = 1 + nudge;
            bench.in[1][i] = (1 - nudge) * (i % 4 ? 0x1p-24F : -0x1p-24F);
            bench.in[2][i] = (float)random_between(1, 2);
        }
        run_kernel(&bench, ISA_BASELINE, OP_fma, NULL, 3, 1);
        for (int i = 0; i < TILE_SAMPLES; i++)
            assert_true(
                same_float(bench.out[0][i], fmaf(bench.in[0][i], bench.in[1][i], bench.in[2][i])));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(functions_are_accurate),
                                       cmocka_unit_test(edges_are_as_documented),
                                       cmocka_unit_test(instruction_sets_agree_on_any_input),
                                       cmocka_unit_test(the_baseline_multiply_add_rounds_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
