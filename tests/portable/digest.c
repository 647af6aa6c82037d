// Draws every kernel on every instruction set, and checks the bits against one pinned digest. It
// needs no library, so it also runs cross-compiled under an emulator.
#include "base/hash.h"
#include "ops/drawing/strokes.h"
#include "ops/filters/filters.h"
#include "render/render.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// If this changes, so do users' pictures. `digest -v` lists the parts, to find which.
#define PINNED 0xb6ee25de98343572U

enum { WIDTH = 72, MOST_NODES = 4096 };

static struct {
    Isa isa;
    bool verbose;
    uint64_t digest;
    Node nodes[MOST_NODES];
    int count, height;
} run;

static const Node *add(Node node) {
    if (run.count == MOST_NODES) abort();
    run.nodes[run.count] = node;
    return &run.nodes[run.count++];
}

static const Node *number(double value) { return add((Node){NODE_CONSTANT, .numbers = {value}}); }
static const Node *axis(int which) { return add((Node){NODE_COORDINATE, .which = which}); }

static const Node *maths(OpCode op, const Node *a, const Node *b, const Node *c) {
    return add((Node){NODE_MATHS, op, .count = op_types[op].inputs, .inputs = {a, b, c}});
}

static const Node *scaled(const Node *a, double scale, const Node *offset) {
    return maths(OP_add, maths(OP_mul, a, number(scale), NULL), offset, NULL);
}

static const Node *noise(OpCode op, int which, const NoiseOptions *options) {
    return add((Node){NODE_NOISE, op, which, .count = AXES, .noise = options});
}

static const Node *at(const Node *subject, const Node *x, const Node *y) {
    return add((Node){NODE_AT, .subjects = 1, .count = 3, .inputs = {subject, x, y}});
}

static const Node *perlin(int which) {
    static const NoiseOptions options[] = {
        {{3, 3}, .seed = 1}, {{5, 5}, .seed = 2}, {{9, 9}, .seed = 3}};
    return noise(OP_perlin, 0, &options[which]);
}

static bool absorb(Sink *sink, int worker, const Strip *strip, Error *error) {
    (void)worker, (void)error;
    for (int row = 0; row < strip->rows; row++)
        run.digest =
            hash_words(run.digest, strip->pixels + row * strip->stride, sink_row_bytes(sink));
    return true;
}

static void draw_target(const char *name, Target target, bool tiled, int samples) {
    double aspect = (double)run.height / WIDTH;
    View view = {WIDTH,
                 run.height,
                 aspect,
                 {-0.25, 0, 1, aspect},
                 {tiled, tiled},
                 .t = 0.3,
                 .samples = samples,
                 .machine = {run.isa, 1, 1 << 30}};
    Cache *cache = cache_new();
    Error error;
    if (!cache) abort();
    if (!render(&view, &target, 1, cache, &error)) {
        printf("%s: %s\n", name, error.text);
        exit(EXIT_FAILURE);
    }
    cache_free(cache);
    if (run.verbose) printf("%s %016" PRIx64 "\n", name, run.digest);
}

// On the grid, turned, warped and looping, which take different paths; each tiled and not.
static void draw(const char *name, const Node *node) {
    Sink sink = {WIDTH, run.height, 1, SAMPLE_F32, .put = absorb};
    const Node *ways[] = {
        node, at(node, scaled(axis(1), 0.3, axis(0)), scaled(axis(0), -0.3, axis(1))),
        at(node, scaled(perlin(0), 0.1, axis(0)), scaled(perlin(1), 0.1, axis(1))),
        add((Node){NODE_LOOP, .subjects = 1, .count = 1, .inputs = {node}, .numbers = {1}})};
    for (int i = 0; i < 8; i++) draw_target(name, (Target){{ways[i / 2]}, .sink = &sink}, i % 2, 1);
    run.count = 0;
}

static void draw_noises(double frequency) {
    NoiseOptions options = {{frequency, frequency, 2, 2}, .jitter = 1};
    for (options.dims = 1; options.dims <= AXES; options.dims++)
        for (int op = OP_white; op < OP_COUNT; op++) {
            options.fade = (options.fade + 1) % 3;
            if (op != OP_raster) draw(op_types[op].name, noise(op, 0, &options));
        }
    for (options.dims = 2; options.dims <= 3; options.dims++)
        for (options.metric = EUCLIDEAN; options.metric <= CHEBYSHEV; options.metric++)
            for (int which = 0; which < VORONOI_CENTER + options.dims; which++) {
                options.points = 1 + (which + options.metric) % 2;
                if (which != VORONOI_EDGE || options.metric <= SQUARED)
                    draw("voronoi", noise(OP_voronoi, which, &options));
            }
    for (int op = OP_classic_perlin; op <= OP_opensimplex; op++)
        draw(op_types[op].name,
             add((Node){NODE_PORT, op, .count = 3, .seed = {7},
                        .inputs = {scaled(axis(0), frequency, number(0)),
                                   scaled(axis(1), frequency, number(0)), number(0.3)}}));
}

static void draw_maths(void) {
    for (int op = 0; op < MATHS_OP_COUNT; op++)
        draw(op_types[op].name, maths(op, scaled(perlin(0), 12, number(-5)),
                                      scaled(perlin(1), 6, number(-3)), perlin(2)));
    for (int op = OP_quantile; op <= OP_rank; op++)
        draw(op_types[op].name, add((Node){NODE_STATISTIC, op, .subjects = 1, .count = 2,
                                           .inputs = {perlin(0), perlin(1)}}));
}

static void draw_filters(void) {
    const Filter *filters[] = {&blur_filter,  &directional_blur_filter, &dilate_filter,
                               &erode_filter, &distance_filter,         &lift_filter};
    for (int i = 0; i < 12; i++) {
        double size = i % 2 ? 0.15 : 0.02;
        FilterCall call = {filters[i / 2], 1, 1, .params = {size, size / 2}};
        draw(call.filter->name, add((Node){NODE_FILTER, .subjects = 1, .count = 1, .filtered = true,
                                           .inputs = {perlin(2)}, .filter = &call}));
    }
}

static void draw_strokes_of_each_length(void) {
    enum { STROKES = 6 };
    StrokeBlock *block = calloc(1, sizeof *block + STROKES * stroke_bytes(STROKES));
    if (!block) abort();
    for (uint32_t count = 1; count <= STROKES; count++, block->count++) {
        Stroke *stroke = (Stroke *)((char *)(block + 1) + block->used);
        *stroke = (Stroke){count, 0, 0.03F / count, {0.9F, 0.5F, 0.1F}, 0.7F, .gain = 1};
        for (uint32_t i = 0; i < count; i++)
            stroke->points[i] =
                (Point){hash_join(count, i) % 97 / 97.0, hash_join(i, count) % 89 / 160.0};
        block->used += stroke_bytes(count);
    }
    Drawing drawing = {{{block, STROKES, 1}}, .gain = 1};
    FilterCall call = {&drawing_filter, 0, MAX_CHANNELS, .data = &drawing};
    draw("strokes", add((Node){NODE_FILTER, .filter = &call}));
    free(block);
}

static void draw_pixel_formats(void) {
    for (int type = SAMPLE_U8; type <= SAMPLE_F32; type++)
        for (int channels = 1; channels <= MAX_CHANNELS; channels++) {
            Sink sink = {WIDTH, run.height, channels, type, .put = absorb};
            Target target = {{perlin(0), perlin(1), perlin(2), axis(0)},
                             &sink,
                             channels % 2 && type != SAMPLE_F32};
            draw_target("pixels", target, false, 1 + channels / 3);
        }
}

int main(int count, char **words) {
    (void)words;
    int passed = 0, failed = 0;
    for (run.isa = 0; run.isa < ISA_COUNT; run.isa++) {
        if (!isa_available(run.isa)) continue;
        run.verbose = count > 1, run.digest = 0;
        run.height = 2; // the finest noise takes the slowest paths
        draw_noises(150);
        run.height = 9;
        draw_noises(4.5);
        run.height = 40;
        draw_maths();
        draw_filters();
        draw_strokes_of_each_length();
        draw_pixel_formats();
        printf("%s: 0x%016" PRIx64 "U\n", isa_names[run.isa], run.digest);
        ++*(run.digest == PINNED ? &passed : &failed);
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0;
}
