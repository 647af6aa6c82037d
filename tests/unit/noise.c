// The noise kernels against plain double-precision sums and wide brute-force searches.
#include "support/kernels.h"

#include "ops/simplex_lattice.h"

#include <math.h>

static Bench bench;

static const uint32_t strides[AXES] = {0x9e3779b1U, 0x85ebca77U, 0xc2b2ae3dU, 0x27d4eb2fU};

static uint32_t key_of(const NoiseParams *params, const int64_t *places) {
    uint32_t key = (uint32_t)params->seed;
    for (int axis = 0; axis < params->reading.dims; axis++) {
        int64_t period = params->reading.axes[axis].period;
        key += (uint32_t)(period ? (places[axis] % period + period) % period : places[axis]) *
               strides[axis];
    }
    return key;
}

static uint32_t hash_of(const NoiseParams *params, uint32_t key) {
    return (key ^ key >> 16 ^ (uint32_t)(params->seed >> 32)) * key;
}

static double slope_of(uint32_t hash, const double *offset, int dims) {
    double angle = ((hash >> 28) + 0.5) * M_PI / 8, slope = 0;
    double gradient[AXES] = {cos(angle), sin(angle), cos(3 * angle), sin(3 * angle)};
    for (int axis = 0; axis < dims; axis++) slope += gradient[axis] * offset[axis];
    return slope;
}

static double faded(double t, int fade) {
    return fade == FADE_LINEAR  ? t
           : fade == FADE_CUBIC ? t * t * (3 - 2 * t)
                                : t * t * t * (10 - 15 * t + 6 * t * t);
}

static double lattice_truth(const NoiseParams *params, const double *point, bool perlin) {
    static const double extremes[AXES] = {0.49041, 0.6975, 0.85, 0.86};
    int dims = (int)params->reading.dims;
    double sum = 0.5;
    for (int corner = 0; corner < 1 << dims; corner++) {
        int64_t cell[AXES] = {0};
        double offset[AXES] = {0}, weight = 1;
        for (int axis = 0; axis < dims; axis++) {
            cell[axis] = (int64_t)floor(point[axis]) + (corner >> axis & 1);
            offset[axis] = point[axis] - (double)cell[axis];
            weight *= 1 - faded(fabs(offset[axis]), params->fade);
        }
        uint32_t hash = hash_of(params, key_of(params, cell));
        sum += weight * (perlin ? slope_of(hash, offset, dims) * 0.5 / extremes[dims - 1]
                                : (int32_t)hash * 0x1p-32 * 0.99998);
    }
    return fmin(fmax(sum, 0), 1);
}

// Sums over every lattice point near by, so it also shows that no point outside the simplex reaches
// in.
static double simplex_truth(const NoiseParams *params, const double *point) {
    static const double extremes[AXES] = {0.013716, 0.010061, 0.0321, 0.0312};
    int dims = (int)params->reading.dims;
    double sum = 0, unskew = (1 - 1 / sqrt(dims + 1)) / dims;
    for (int near = 0; near < 1 << 2 * dims; near++) {
        int64_t cell[AXES] = {0}, places[AXES] = {0};
        double offset[AXES] = {0}, total = 0, falloff = 0.5;
        for (int axis = 0; axis < dims; axis++) {
            cell[axis] = (int64_t)floor(point[axis]) + (near >> 2 * axis & 3) - 1;
            total += offset[axis] = point[axis] - (double)cell[axis];
        }
        for (int axis = 0; axis < dims; axis++) {
            offset[axis] -= unskew * total;
            falloff -= offset[axis] * offset[axis];
            for (int other = 0; other < dims; other++)
                places[axis] += simplex_lattices[dims - 1].place[axis][other] * cell[other];
        }
        if (falloff > 0)
            sum += pow(falloff, dims < 3 ? 4 : 3) *
                   slope_of(hash_of(params, key_of(params, places)), offset, dims);
    }
    return 0.5 + 0.5 * sum / extremes[dims - 1];
}

// Takes turns at a regular grid, a turned one and a warped one, from coarse to finer than a sample.
// Returns how many displacements there are.
static int lay_out(NoiseParams *params, OpCode code, int dims, int round) {
    *params = (NoiseParams){{.dims = dims}, random_bits(), .fade = round / 3 % 3};
    double pitch = exp(random_between(-7, 0.5)), far = round % 5 ? 20 : 1e6;
    for (int i = 0; i < TILE_COLUMNS; i++) bench.x[i] = i * pitch;
    for (int i = 0; i < TILE_ROWS; i++) bench.y[i] = i * pitch;
    for (int axis = 0; axis < dims; axis++) {
        Coordinate *coordinate = &params->reading.axes[axis];
        for (int along = 0; along < 2; along++)
            coordinate->per[along] = round % 3 ? random_between(-1, 1) : axis == along;
        coordinate->offset = random_between(-far, far);
        coordinate->scale = (float)(round % 3 == 2 ? random_between(0, 20) * pitch : 0);
        coordinate->period =
            round % 2 ? 0
                      : (int32_t)(random_bits() % 6) *
                            (code == OP_simplex ? simplex_lattices[dims - 1].places[axis] : 1);
        for (int i = 0; i < TILE_SAMPLES; i++)
            bench.in[axis][i] = (float)random_between(-0.25, 0.25);
    }
    return round % 3 == 2 ? dims : 0;
}

static void point_of(const NoiseParams *params, int i, double *point) {
    for (int axis = 0; axis < params->reading.dims; axis++) {
        const Coordinate *c = &params->reading.axes[axis];
        point[axis] = c->per[0] * bench.x[i % TILE_COLUMNS] +
                      c->per[1] * bench.y[i / TILE_COLUMNS] + c->offset +
                      (double)c->scale * bench.in[axis][i];
    }
}

static void run_everywhere(OpCode code, const NoiseParams *params, int inputs, unsigned results) {
    static float first[MAX_RESULTS][TILE_SAMPLES];
    EACH_ISA(isa) {
        run_kernel(&bench, isa, code, params, inputs, results);
        if (isa == ISA_BASELINE) memcpy(first, bench.out, sizeof first);
        assert_true(memcmp((const char *)first, (const char *)bench.out, sizeof first) == 0);
    }
}

static void smooth_noises_match_their_formulas(void **state) {
    (void)state;
    for (OpCode code = OP_perlin; code <= OP_simplex; code++)
        for (int round = 0; round < 360; round++) {
            NoiseParams params;
            run_everywhere(code, &params, lay_out(&params, code, 1 + round / 90, round), 1);
            for (int i = round % 7; i < TILE_SAMPLES; i += 7) {
                double point[AXES] = {0};
                point_of(&params, i, point);
                double truth = code == OP_simplex
                                   ? simplex_truth(&params, point)
                                   : lattice_truth(&params, point, code == OP_perlin);
                if (!(fabs(bench.out[0][i] - truth) < 1e-5))
                    fail_msg("%s, round %d: %.7f is not %.7f", op_types[code].name, round,
                             bench.out[0][i], truth);
            }
        }
}

typedef struct {
    double at[3], hash;
} Feature;

enum { RINGS = 3, MOST_FEATURES = 343 * MAX_POINTS_PER_CELL };

static int list_features(const NoiseParams *params, const double *point, Feature *features) {
    static const uint32_t spreaders[3] = {0xc13fa9a9U, 0x91e10da5U, 0x2c1b3c6dU};
    int dims = (int)params->reading.dims, side = 2 * RINGS + 1, count = 0;
    for (int near = 0; near < side * side * (dims == 3 ? side : 1); near++) {
        int64_t cell[AXES] = {near % side, near / side % side, near / side / side};
        for (int axis = 0; axis < dims; axis++) cell[axis] += (int64_t)floor(point[axis]) - RINGS;
        for (int i = 0; i < params->points; i++, count++) {
            uint32_t key = key_of(params, cell) + (uint32_t)i * strides[3],
                     hash = hash_of(params, key) + key;
            hash = (hash ^ hash >> 15) * 0x846ca68bU;
            hash ^= hash >> 16;
            features[count].hash = (hash >> 8) * 0x1p-24;
            for (int axis = 0; axis < dims; axis++)
                features[count].at[axis] =
                    (double)cell[axis] + 0.5 +
                    (int32_t)(hash * spreaders[axis]) * 0x1p-32 * params->jitter;
        }
    }
    return count;
}

static double apart(const double *a, const double *b, int metric, int dims) {
    double sum = 0;
    for (int axis = 0; axis < dims; axis++) {
        double gap = fabs(a[axis] - b[axis]);
        sum = metric == CHEBYSHEV ? (gap > sum ? gap : sum)
                                  : sum + (metric == MANHATTAN ? gap : gap * gap);
    }
    return metric == EUCLIDEAN ? sqrt(sum) : sum;
}

static double edge_of(const Feature *features, int count, const Feature *owner, const double *point,
                      int dims, double *tolerance) {
    double edge = 1, own = apart(owner->at, point, SQUARED, dims);
    for (const Feature *other = features; other < features + count; other++) {
        if (other == owner) continue;
        double length = apart(other->at, owner->at, EUCLIDEAN, dims);
        edge = fmin(edge, (apart(other->at, point, SQUARED, dims) - own) / (2 * length));
        *tolerance = fmax(*tolerance, 3e-6 / length); // the border of two close points turns easily
    }
    return edge;
}

static void check_voronoi(const NoiseParams *params, int i, unsigned results) {
    static Feature features[MOST_FEATURES];
    static double listed_for[AXES];
    static int count;
    int dims = (int)params->reading.dims;
    double point[AXES] = {0}, nearest = INFINITY, second = INFINITY;
    point_of(params, i, point);
    bool stale = i == 0;
    for (int axis = 0; axis < dims; axis++)
        stale |= listed_for[axis] != floor(point[axis]), listed_for[axis] = floor(point[axis]);
    if (stale) count = list_features(params, point, features);
    const Feature *owner = features;
    for (const Feature *feature = features; feature < features + count; feature++) {
        double distance = apart(feature->at, point, params->metric, dims);
        if (distance < nearest)
            second = nearest, nearest = distance, owner = feature;
        else if (distance < second)
            second = distance;
    }
    double tolerance = 1e-5;
    assert_true(fabs(bench.out[VORONOI_F1][i] - fmin(nearest, 1)) < tolerance);
    if (results >> VORONOI_F2 & 1)
        assert_true(fabs(bench.out[VORONOI_F2][i] - fmin(second, 1)) < tolerance);
    if (!(results >> VORONOI_HASH & 1) || second - nearest < tolerance) return;
    assert_true(bench.out[VORONOI_HASH][i] == owner->hash);
    assert_true(fabs(bench.out[VORONOI_CENTER][i] - owner->at[0]) <
                tolerance + 1e-7 * fabs(owner->at[0]));
    if (!(results >> VORONOI_EDGE & 1)) return;
    double edge = edge_of(features, count, owner, point, dims, &tolerance);
    assert_true(fabs(bench.out[VORONOI_EDGE][i] - edge) < tolerance);
}

// Over a million points for each metric: a search that is too short errs about once in 10,000.
static void voronoi_matches_a_wide_search(void **state) {
    (void)state;
    static const unsigned wanted[] = {0x01, 0x03, 0x15, 0x1f, 0x1f, 0x1f, 0x1f};
    for (int round = 0; round < 4 * 500; round++) {
        NoiseParams params;
        int inputs = lay_out(&params, OP_voronoi, round / 4 % 11 ? 2 : 3, round / 4);
        params.metric = round % 4;
        params.points = round / 4 % 13 ? 1 + (int)(random_bits() % 2) : MAX_POINTS_PER_CELL;
        params.jitter = round / 4 % 8 ? 1 : 0.6F;
        unsigned results =
            wanted[round / 4 % 7] & (params.metric < MANHATTAN ? ~0U : ~(1U << VORONOI_EDGE));
        if (round % 5 == 0)
            run_everywhere(OP_voronoi, &params, inputs, results);
        else
            run_kernel(&bench, isa_best(), OP_voronoi, &params, inputs, results);
        for (int i = 0; i < TILE_SAMPLES; i++) check_voronoi(&params, i, results);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(smooth_noises_match_their_formulas),
                                       cmocka_unit_test(voronoi_matches_a_wide_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
