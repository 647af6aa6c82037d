// Draws every target from one tape, and hands each finished strip to its sink.
#include "base/pages.h"
#include "base/parallel.h"
#include "render/cache.h"
#include "render/patches.h"
#include "render/rasters.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Sweep sweep;
    const View *view;
    const Target *targets;
    int count;
    Ruler rulers[2];
    size_t worker_bytes;
    unsigned char *strips; // for each worker, one per target
} Drawing;

static size_t stride_of(const Sink *sink) {
    size_t tiles = ((size_t)sink->width + TILE_COLUMNS - 1) / TILE_COLUMNS;
    // Pixels of three and six bytes are written with some overrun.
    size_t bytes = sink_pixel_bytes(sink);
    bool padded = !sink->prefers_no_padding || bytes == 3 || bytes == 6;
    return tiles * TILE_COLUMNS * bytes + (padded ? VECTOR_ALIGN : 0);
}

// A pixel's number on the endless grid, modulo 2^32.
static uint32_t grid_index(const Drawing *drawing, int axis, int pixel) {
    const Ruler *ruler = &drawing->rulers[axis];
    int samples = drawing->view->samples;
    double first = fmod(floor((ruler->first - 0.5) / samples + 0.75), 0x1p32);
    if (ruler->reversed) pixel = ruler->count / samples - 1 - pixel;
    return (uint32_t)(isfinite(first) ? (int64_t)first : 0) + (uint32_t)pixel;
}

static void pack_patch(Sweep *sweep, const Patch *patch) {
    const Drawing *drawing = (Drawing *)sweep;
    unsigned char *strip = drawing->strips + (size_t)patch->worker * drawing->worker_bytes;
    const Slot *results = patch->results;
    for (const Target *target = drawing->targets; target < drawing->targets + drawing->count;
         target++) {
        const Sink *sink = target->sink;
        Packing packing = {results,         sink->channels,
                           sink->type,      strip + (size_t)patch->left * sink_pixel_bytes(sink),
                           stride_of(sink), .dither = target->dither};
        if (target->dither) {
            packing.dither_column = grid_index(drawing, 0, patch->left);
            packing.dither_row = grid_index(drawing, 1, patch->top);
            packing.dither_row_step = drawing->view->flip_y ? UINT32_MAX : 1;
        }
        patch_kernels(drawing->view->machine.isa)->pack(patch, &packing);
        results += sink->channels;
        strip += STRIP_ROWS * packing.stride;
    }
}

static bool put_strips(Sweep *sweep, const Patch *patch, bool failed, Error *error) {
    const Drawing *drawing = (Drawing *)sweep;
    Strip strip = {patch->top, patch->rows,
                   .pixels = drawing->strips + (size_t)patch->worker * drawing->worker_bytes};
    for (int i = 0; i < drawing->count; i++, strip.pixels += STRIP_ROWS * strip.stride) {
        Sink *sink = drawing->targets[i].sink;
        strip.stride = stride_of(sink);
        failed = failed || !sink->put(sink, patch->worker, &strip, error);
        if (failed && sink->abandon) sink->abandon(sink, patch->top);
    }
    return !failed;
}

static const Tape *compile(Job *job, Drawing *drawing) {
    Arena *arena = &job->program.arena;
    const Node **nodes = ARENA_NEW(arena, const Node *, drawing->count *MAX_CHANNELS);
    int count = 0;
    for (int i = 0; i < drawing->count; i++)
        for (int c = 0; c < drawing->targets[i].sink->channels; c++)
            nodes[count++] = drawing->targets[i].nodes[c];
    Op **ops = ARENA_NEW(arena, Op *, count);
    Scene scene = scene_of_view(drawing->view, drawing->rulers);
    lower(&job->program, &scene, &job->surveyor, nodes, count, ops);
    return tape_lay(&job->program, ops, count, false);
}

static void draw(Job *job, void *argument) {
    Drawing *drawing = argument;
    Arena *arena = &job->program.arena;
    const Tape *tape = compile(job, drawing);
    rasters_reuse(job, tape);
    rasters_hold(job, tape);
    rasters_prepare(job, tape, drawing->rulers);

    drawing->sweep =
        (Sweep){tape, drawing->rulers, drawing->view->samples, true, pack_patch, put_strips};
    for (int i = 0; i < drawing->count; i++)
        drawing->worker_bytes += STRIP_ROWS * stride_of(drawing->targets[i].sink);
    drawing->strips =
        pages_take((size_t)sweep_workers(job, &drawing->sweep) * drawing->worker_bytes);
    if (!drawing->strips) give_up(arena, fail_memory(arena->error));
    if (!sweep_run(job, &drawing->sweep, arena->error)) give_up(arena, false);
    for (size_t i = 0; i < tape->reads.count; i++)
        cache_keep_raster(job->cache, pass_read_by(tape->reads.items[i]));
}

bool render(const View *view, const Target *targets, int count, Cache *cache, Error *error) {
    if (!count) return true;
    Job *job = job_open(&view->machine, cache, error);
    if (!job) return false;
    job->progress = view->progress;
    Drawing drawing = {.view = view, .targets = targets, .count = count};
    bool ok = job_try(job, draw, &drawing, error);
    free(drawing.strips);
    job_close(job);
    return ok;
}
