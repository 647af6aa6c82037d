// The neighbourhood filters against direct sums and brute force, on windows of an endless grid.
#include "ops/filters/filters.h"
#include "ops/filters/window.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

typedef struct Scene Scene;
struct Scene {
    float (*input)(const Scene *scene, double x, double y);
    double pitch[2];
    int64_t period[2]; // in samples
};

static uint32_t hash(int64_t a, int64_t b) {
    uint64_t mixed = (uint64_t)a * 0x9e3779b97f4a7c15U + (uint64_t)b * 0xc2b2ae3d27d4eb4fU + 1;
    mixed = (mixed ^ mixed >> 31) * 0xbf58476d1ce4e5b9U;
    return (uint32_t)((mixed ^ mixed >> 29) * 0x94d049bb133111ebU >> 32);
}

static int64_t cell(const Scene *scene, int axis, double position) {
    int64_t i = (int64_t)floor(position / scene->pitch[axis]);
    return scene->period[axis] ? wrapped(i, scene->period[axis]) : i;
}

static float speckle(const Scene *scene, double x, double y) {
    return (float)(hash(cell(scene, 0, x), cell(scene, 1, y)) >> 8) / (1 << 24);
}

// Hard black and white at two scales: the worst case for a blur.
static float blocks(const Scene *scene, double x, double y) {
    int64_t i = cell(scene, 0, x) + 700000, j = cell(scene, 1, y) + 700000;
    return (float)(hash(i / 23, j / 17) & 1 && (hash(i, j) & 7));
}

static float stars(const Scene *scene, double x, double y) {
    float value = speckle(scene, x, y);
    return value > 0.998F || (cell(scene, 0, x) / 9 == 2 && cell(scene, 1, y) / 9 == 1) ? 1 : 0;
}

static float point(const Scene *scene, double x, double y) {
    return cell(scene, 0, x) == 0 && cell(scene, 1, y) == 0 ? 1 : 0;
}

static float half_plane(const Scene *scene, double x, double y) {
    (void)scene;
    return x + y > 0 ? 1 : 0;
}

static float grey(const Scene *scene, double x, double y) {
    (void)scene, (void)x, (void)y;
    return 0.3F;
}

static float wave(const Scene *scene, double x, double y) {
    (void)scene;
    return (float)(0.5 + 0.5 * cos(0.03 * x + 0.02 * y));
}

static float input_at(const Scene *scene, int64_t i, int64_t j) {
    return scene->input(scene, ((double)i + 0.5) * scene->pitch[0],
                        ((double)j + 0.5) * scene->pitch[1]);
}

static Raster allocated(Span spans[2], const Machine *machine) {
    for (int axis = 0; axis < 2; axis++) cut_to_period(&spans[axis]);
    Raster raster = {.x = spans[0], .y = spans[1]};
    Error error;
    assert_true(plane_create(&raster, machine, &error));
    memset(raster.planes[0], 0xff, raster.stride * raster.y.count * sizeof(float));
    return raster;
}

// Does what the renderer does. The window is x, y, width and height.
static Raster filtered(FilterCall call, const Scene *scene, const int64_t window[4], Isa isa,
                       int threads) {
    Machine machine = {isa, threads, 1 << 30};
    Span out[2], in[2];
    double pitch[2] = {scene->pitch[0], scene->pitch[1]};
    for (int axis = 0; axis < 2; axis++) {
        out[axis] = (Span){pitch[axis], 0.5, scene->period[axis], window[axis], window[axis + 2]};
        call.period[axis] = (double)scene->period[axis] * pitch[axis];
    }
    Raster output = allocated(out, &machine);
    if (call.filter->choose_pitch) call.filter->choose_pitch(&call, pitch);
    for (int axis = 0; axis < 2; axis++)
        in[axis] = (Span){pitch[axis], 0.5, scene->period[axis], 0, 0};
    call.filter->reach(&call, out, in);
    Raster input = allocated(in, &machine);
    for (int64_t y = 0; y < in[1].count; y++)
        for (int64_t x = 0; x < in[0].count; x++)
            raster_row(&input, 0, y)[x] = scene->input(scene, span_position(in, in[0].first + x),
                                                       span_position(in + 1, in[1].first + y));
    Error error;
    assert_true(call.filter->run(&call, &input, &output, &machine, &error));
    free(input.planes[0]);
    return output;
}

static float value_at(const Raster *raster, int64_t i, int64_t j) {
    return raster_row(raster, 0, span_index(&raster->y, j))[span_index(&raster->x, i)];
}

static FilterCall call_of(const Filter *filter, double a, double b) {
    return (FilterCall){.filter = filter, .inputs = 1, .outputs = 1, .params = {a, b}};
}

typedef double Truth(const FilterCall *call, const Scene *scene, int64_t i, int64_t j);

static void check(FilterCall call, Scene scene, Truth *truth, int probes, double tolerance) {
    const int64_t window[4] = {-31, -12, 150, 90};
    Raster result = filtered(call, &scene, window, isa_best(), 1);
    for (int probe = 0; probe < probes; probe++) {
        int64_t i = window[0] + hash(probe, 1) % window[2];
        int64_t j = window[1] + hash(probe, 2) % window[3];
        double expected = truth(&call, &scene, i, j), got = value_at(&result, i, j);
        if (!(fabs(got - expected) <= tolerance))
            fail_msg("%s(%g, %g) at %d, %d, period %d: %.7f, not %.7f", call.filter->name,
                     call.params[0], call.params[1], (int)i, (int)j, (int)scene.period[0], got,
                     expected);
    }
    free(result.planes[0]);
}

static const int64_t periods[][2] = {{0, 0}, {128, 64}, {101, 37}, {53, 0}, {3, 1}};
enum { PERIODS = sizeof periods / sizeof periods[0] };

static Scene scene_of(float (*input)(const Scene *, double, double), int period, double y_pitch) {
    return (Scene){input, {1, y_pitch}, {periods[period][0], periods[period][1]}};
}

static double direct_gaussian(const FilterCall *call, const Scene *scene, int64_t i, int64_t j) {
    double sx = call->params[0] / scene->pitch[0] + 1e-9;
    double sy = call->params[1] / scene->pitch[1] + 1e-9, sum = 0, total = 0;
    for (int y = -(int)(5 * sy + 1); y <= 5 * sy + 1; y++) {
        for (int x = -(int)(5 * sx + 1); x <= 5 * sx + 1; x++) {
            double weight = exp(-0.5 * (x / sx * x / sx + y / sy * y / sy));
            sum += weight * input_at(scene, i + x, j + y);
            total += weight;
        }
    }
    return sum / total;
}

static void blur_matches_a_direct_gaussian(void **state) {
    (void)state;
    const double sigmas[] = {0, 0.2, 0.6, 1.5, 3.9, 4, 5.5, 8, 9, 21};
    for (int period = 0; period < PERIODS; period++) {
        for (size_t i = 0; i < sizeof sigmas / sizeof sigmas[0]; i++) {
            FilterCall call = call_of(&blur_filter, sigmas[i], sigmas[i]);
            check(call, scene_of(blocks, period, 1 + i % 2 * 0.3), direct_gaussian, 40, 0.001);
        }
        check(call_of(&blur_filter, 300, 0), scene_of(blocks, period, 1), direct_gaussian, 40,
              1e-3);
    }
}

static double tile_mean(const FilterCall *call, const Scene *scene, int64_t i, int64_t j) {
    (void)call;
    double sum = 0;
    for (int64_t y = 0; y < scene->period[1]; y++)
        for (int64_t x = 0; x < scene->period[0]; x++) sum += input_at(scene, i + x, j + y);
    return sum / (double)(scene->period[0] * scene->period[1]);
}

static double blurred_edge(const FilterCall *call, const Scene *scene, int64_t i, int64_t j) {
    (void)scene;
    return 0.5 * erfc(-((double)(i + j) + 0.5) / (2 * call->params[0]));
}

static void wide_blurs_stay_true(void **state) {
    (void)state;
    check(call_of(&blur_filter, 150, 150), scene_of(blocks, 1, 1), tile_mean, 5, 0.001);
    check(call_of(&blur_filter, 1e30, 1e30), scene_of(blocks, 2, 1), tile_mean, 5, 0.001);
    const double sigmas[] = {100, 250, 1e6};
    for (int i = 0; i < 3; i++)
        check(call_of(&blur_filter, sigmas[i], sigmas[i]), scene_of(half_plane, 0, 1), blurred_edge,
              200, 0.5 / 255);
}

static double same_as_input(const FilterCall *call, const Scene *scene, int64_t i, int64_t j) {
    (void)call;
    return input_at(scene, i, j);
}

static void blurs_keep_a_constant_exactly(void **state) {
    (void)state;
    for (int sigma = 1; sigma < 100; sigma *= 3) {
        check(call_of(&blur_filter, sigma, sigma), scene_of(grey, 2, 1), same_as_input, 99, 0);
        check(call_of(&directional_blur_filter, sigma, 0.4 * sigma), scene_of(grey, 2, 1),
              same_as_input, 99, 0);
    }
}

static double line_integral(const FilterCall *call, const Scene *scene, int64_t i, int64_t j) {
    double sum = 0, total = 0;
    for (int step = -500; step <= 500; step++) {
        double t = step / 100.0, weight = exp(-0.5 * t * t);
        sum +=
            weight * scene->input(scene, ((double)i + 0.5) * scene->pitch[0] + t * call->params[0],
                                  ((double)j + 0.5) * scene->pitch[1] + t * call->params[1]);
        total += weight;
    }
    return sum / total;
}

static void directional_blur_follows_its_line(void **state) {
    (void)state;
    for (int degrees = 10; degrees < 360; degrees += 35) {
        double x = cos(degrees * M_PI / 180), y = sin(degrees * M_PI / 180);
        for (int sigma = 2; sigma < 100; sigma *= 3)
            check(call_of(&directional_blur_filter, sigma * x, sigma * y), scene_of(wave, 0, 1.5),
                  line_integral, 10, 0.002);
    }
}

static double disc_extreme(const FilterCall *call, const Scene *scene, int64_t i, int64_t j) {
    double radius = call->params[0], sign = call->filter == &erode_filter ? -1 : 1, most = -9;
    for (int y = -(int)radius; y <= radius; y++)
        for (int x = -(int)radius; x <= radius; x++)
            if (hypot(x * scene->pitch[0], y * scene->pitch[1]) <= radius)
                most = fmax(most, sign * input_at(scene, i + x, j + y));
    return sign * most;
}

static double polygon_maximum(const FilterCall *call, const Scene *scene, int64_t i, int64_t j) {
    static Raster shape;
    static double shape_radius;
    if (shape_radius != call->params[0]) {
        Scene alone = scene_of(point, 0, 1);
        free(shape.planes[0]);
        shape = filtered(*call, &alone, (int64_t[]){-80, -80, 161, 161}, isa_best(), 1);
        shape_radius = call->params[0];
    }
    double most = 0;
    for (int y = -80; y <= 80; y++)
        for (int x = -80; x <= 80; x++)
            if (value_at(&shape, x, y) > 0) most = fmax(most, input_at(scene, i + x, j + y));
    return most;
}

static void morphology_matches_brute_force(void **state) {
    (void)state;
    const double radii[] = {0, 1, 1.5, 5, 12.3, 32.9};
    for (int period = 0; period < PERIODS; period++) {
        for (size_t i = 0; i < sizeof radii / sizeof radii[0]; i++) {
            check(call_of(&dilate_filter, radii[i], 0), scene_of(speckle, period, 1), disc_extreme,
                  60, 0);
            check(call_of(&erode_filter, radii[i], 0), scene_of(speckle, period, 1.25),
                  disc_extreme, 60, 0);
        }
        check(call_of(&dilate_filter, 45, 0), scene_of(speckle, period, 1), polygon_maximum, 60, 0);
    }
    check(call_of(&dilate_filter, 300, 0), scene_of(speckle, 1, 1), disc_extreme, 3, 0);
}

static void large_discs_are_round(void **state) {
    (void)state;
    for (int radius = 33; radius < 400; radius += 1 + radius / 6) {
        Scene scene = scene_of(point, 0, radius % 3 ? 1 : 0.7);
        int64_t half = 3 * radius / 2 + 4, window[4] = {-half, -half, 2 * half, 2 * half};
        Raster disc = filtered(call_of(&dilate_filter, radius, 0), &scene, window, isa_best(), 1);
        for (int64_t y = -half; y < half; y++) {
            for (int64_t x = -half; x < half; x++) {
                double outside = hypot((double)x, (double)y * scene.pitch[1]) - radius;
                bool wrong = (value_at(&disc, x, y) == 1) != (outside <= 0);
                if (wrong && fabs(outside) > 0.8 + 0.004 * radius)
                    fail_msg("radius %d is out by %g at %d, %d", radius, outside, (int)x, (int)y);
            }
        }
        free(disc.planes[0]);
    }
}

static double nearest_star(const FilterCall *call, const Scene *scene, int64_t i, int64_t j) {
    double most = call->params[0], least = most;
    for (int y = -(int)most; y <= most; y++)
        for (int x = -(int)most; x <= most; x++)
            if (input_at(scene, i + x, j + y) >= 0.5)
                least = fmin(least, hypot(x * scene->pitch[0], y * scene->pitch[1]));
    return least;
}

static void distance_matches_brute_force(void **state) {
    (void)state;
    for (int period = 0; period < PERIODS; period++) {
        for (int most = 1; most < 100; most *= 4) {
            FilterCall call = call_of(&distance_filter, most + 0.5, 0);
            check(call, scene_of(stars, period, 1), nearest_star, 150, 1e-5);
            check(call, scene_of(blocks, period, 1), nearest_star, 50, 1e-5);
            check(call, scene_of(stars, period, 1.37), nearest_star, 50, 2e-5 * most);
        }
    }
}

static float hills(const Scene *scene, double x, double y) { return 20 * speckle(scene, x, y); }

static double first_hit(const FilterCall *call, const Scene *scene, int64_t i, int64_t j) {
    for (int step = (int)call->params[0] * 1000;; step--) {
        int64_t row = j + step / 1000;
        double share = step % 1000 / 1000.0, lift = step / 1000.0;
        if (input_at(scene, i, row) * (1 - share) + input_at(scene, i, row + 1) * share >= lift)
            return lift;
    }
}

static void lift_shows_the_nearest_surface(void **state) {
    (void)state;
    check(call_of(&lift_filter, 20, 0), scene_of(hills, 0, 1), first_hit, 200, 0.002);
}

static void bits_depend_only_on_the_place(void **state) {
    (void)state;
    const Filter *filters[] = {&blur_filter,  &directional_blur_filter, &dilate_filter,
                               &erode_filter, &distance_filter,         &lift_filter};
    for (int trial = 0; trial < 360; trial++) {
        const Filter *filter = filters[trial % 6];
        double size = pow(60, hash(trial, 0) / 0x1p32);
        FilterCall call = call_of(filter, size, size * (trial % 7) / 4);
        Scene scene = scene_of(filter == &distance_filter ? stars : hills, trial / 6 % PERIODS,
                               trial / 30 % 2 ? 1 : 0.8);
        const int64_t widths[] = {1, 3, 17, 40}, whole[4] = {-70, -50, 140, 100};
        int64_t part[4] = {hash(trial, 1) % 100 - 70L, hash(trial, 2) % 60 - 50L,
                           widths[hash(trial, 3) % 4], widths[hash(trial, 4) % 4]};
        Isa isa = hash(trial, 5) % ISA_COUNT;
        Raster large = filtered(call, &scene, whole, isa_best(), 2);
        Raster small = filtered(call, &scene, part, isa_available(isa) ? isa : ISA_BASELINE, 1);
        for (int64_t y = part[1]; y < part[1] + part[3]; y++)
            for (int64_t x = part[0]; x < part[0] + part[2]; x++)
                if (value_at(&large, x, y) != value_at(&small, x, y))
                    fail_msg("trial %d, %s: %a, not %a", trial, filter->name,
                             value_at(&small, x, y), value_at(&large, x, y));
        free(large.planes[0]);
        free(small.planes[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blur_matches_a_direct_gaussian),
        cmocka_unit_test(wide_blurs_stay_true),
        cmocka_unit_test(blurs_keep_a_constant_exactly),
        cmocka_unit_test(directional_blur_follows_its_line),
        cmocka_unit_test(morphology_matches_brute_force),
        cmocka_unit_test(large_discs_are_round),
        cmocka_unit_test(distance_matches_brute_force),
        cmocka_unit_test(lift_shows_the_nearest_surface),
        cmocka_unit_test(bits_depend_only_on_the_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
