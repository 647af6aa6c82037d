// Rasters are made on demand, from the picture back to its sources. Plain reads are first followed
// all the way back, so that a raster with several readers is made once, for all of them. How far a
// warp reads is measured just before it is needed.
#include "render/rasters.h"

#include "base/pages.h"
#include "render/cache.h"
#include "render/patches.h"
#include "render/warp_range.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Kernels index a plane with 32 bits.
#define MOST_PLANE_FLOATS 0x1p31
#define FARTHEST_SAMPLE 0x1p52

static size_t bytes_of(const Raster *raster) {
    return ((size_t)raster->channels * (size_t)raster->y.count * raster->stride + MAX_LANES) *
           sizeof(float);
}

static const char *pass_name(const Pass *pass) {
    return pass && pass->call.filter ? pass->call.filter->name : "a filter";
}

static _Noreturn void refuse(Job *job, const Pass *pass, double columns, double rows) {
    GIVE_UP(&job->program, pass ? pass->site : (Site){0},
            "%s needs a buffer of %.6g x %.6g samples, past the limit of %zu MiB for all filter "
            "buffers; draw less, warp or filter less far, `tile` the filtered field, or raise "
            "--buffer-budget",
            pass_name(pass), columns, rows, job->machine.buffer_budget >> 20);
}

static void allocate(Job *job, Raster *raster, const Pass *pass) {
    double columns = (double)raster->x.count, rows = (double)raster->y.count;
    // An odd number of cache lines keeps the rows of a column from sharing one cache set.
    raster->stride =
        ((size_t)raster->x.count + TILE_COLUMNS - 1) / TILE_COLUMNS * TILE_COLUMNS + MAX_LANES;
    if ((double)raster->stride * rows >= MOST_PLANE_FLOATS ||
        job->raster_bytes + bytes_of(raster) > job->machine.buffer_budget)
        refuse(job, pass, columns, rows);
    raster->planes[0] = pages_take(bytes_of(raster));
    if (!raster->planes[0]) give_up(&job->program.arena, fail_memory(job->program.arena.error));
    job->raster_bytes += bytes_of(raster);
    for (int c = 1; c < raster->channels && c < MAX_CHANNELS; c++)
        raster->planes[c] = raster_plane(raster, c);
}

void raster_free(Job *job, Raster *raster) {
    if (raster->planes[0]) job->raster_bytes -= bytes_of(raster);
    free(raster->planes[0]);
    raster->planes[0] = NULL;
}

const Tape *pass_tape(Job *job, Pass *pass) {
    if (!pass->tape) pass->tape = tape_lay(&job->program, pass->inputs, pass->call.inputs, false);
    return pass->tape;
}

static Span *span_of(Raster *raster, int axis) { return axis ? &raster->y : &raster->x; }

static Span cut_to_period(Span span) {
    if (span.period && span.count >= span.period) span.first = 0, span.count = span.period;
    return span;
}

static bool covers(const Span *span, const Span *part) {
    if (span->period && span->count == span->period) return true;
    return part->first >= span->first && part->first + part->count <= span->first + span->count;
}

static Span joined(Span a, const Span *b) {
    if (!b->count || covers(&a, b)) return a;
    int64_t end = a.first + a.count > b->first + b->count ? a.first + a.count : b->first + b->count;
    a.first = a.first < b->first ? a.first : b->first;
    a.count = end - a.first;
    return cut_to_period(a);
}

static bool has_window(Raster *raster, const Span window[2]) {
    return raster->planes[0] && covers(&raster->x, &window[0]) && covers(&raster->y, &window[1]);
}

// The samples that a bilinear read between these two positions touches.
static Span span_between(Job *job, Pass *pass, int axis, double low, double high) {
    Span span = *span_of(&pass->raster, axis);
    if (span.period && !(high - low < (double)span.period)) low = 0, high = (double)span.period;
    if (!(high - low < MOST_PLANE_FLOATS && fabs(low) < FARTHEST_SAMPLE))
        refuse(job, pass, high - low, high - low);
    span.first = (int64_t)floor(low - 1e-4);
    span.count = (int64_t)floor(high + 1e-4) + 2 - span.first;
    return cut_to_period(span);
}

static Span span_read(Job *job, const Op *read, int axis, const Ruler rulers[2],
                      const float displacement[2]) {
    const Coordinate *coordinate = &((const Reading *)read->params)->axes[axis];
    double low = coordinate->offset, high = low;
    for (int term = 0; term < 3; term++) {
        double ends[2];
        for (int end = 0; end < 2; end++)
            ends[end] = term == 2
                            ? (double)coordinate->scale * displacement[end]
                            : coordinate->per[term] *
                                  ruler_position(&rulers[term], end * (rulers[term].count - 1));
        double slack = term == 2 ? 1e-6 * (fabs(ends[0]) + fabs(ends[1])) : 0;
        low += fmin(ends[0], ends[1]) - slack;
        high += fmax(ends[0], ends[1]) + slack;
    }
    return span_between(job, pass_read_by(read), axis, low, high);
}

static void input_window(const Pass *pass, const Span output[2], Span input[2], Ruler rulers[2]) {
    for (int axis = 0; axis < 2; axis++)
        input[axis] = pass->call.filter ? pass->input_grid[axis] : output[axis];
    if (pass->call.filter) pass->call.filter->reach(&pass->call, output, input);
    for (int axis = 0; axis < 2; axis++) {
        input[axis] = cut_to_period(input[axis]);
        int count = input[axis].count < INT32_MAX ? (int)input[axis].count : INT32_MAX;
        rulers[axis] = (Ruler){(double)input[axis].first + input[axis].phase, 1 / input[axis].pitch,
                               .count = count};
    }
}

static void want(Pass *pass, const Span window[2]) {
    for (int axis = 0; axis < 2; axis++) {
        if (pass->wanted[axis].count && covers(&pass->wanted[axis], &window[axis])) continue;
        pass->wanted[axis] = joined(window[axis], &pass->wanted[axis]);
        pass->wants_more = true;
    }
}

// Sets the window of a read, unless a warp has to be measured first. A raster that repeats is
// taken whole instead, if it is about the size of the picture.
static bool plain_window(Job *job, const Op *read, const Ruler rulers[2], Span window[2]) {
    static const float unwarped[2];
    int64_t side = rulers[0].count > rulers[1].count ? rulers[0].count : rulers[1].count;
    for (int axis = 0; axis < 2; axis++) {
        Pass *pass = pass_read_by(read);
        int64_t period = span_of(&pass->raster, axis)->period;
        if (read->inputs[axis] && (!period || period > 2 * side)) return false;
        window[axis] = read->inputs[axis] ? span_between(job, pass, axis, 0, INFINITY)
                                          : span_read(job, read, axis, rulers, unwarped);
    }
    return true;
}

static void want_plain_reads(Job *job, const Tape *tape, const Ruler rulers[2]) {
    Span window[2];
    for (size_t i = 0; i < tape->reads.count; i++)
        if (plain_window(job, tape->reads.items[i], rulers, window))
            want(pass_read_by(tape->reads.items[i]), window);
}

static void pass_wants_back(Job *job) {
    for (size_t i = job->program.passes.count; i-- > 0;) {
        Pass *pass = job->program.passes.items[i];
        bool needs_inputs =
            pass->wants_more && pass->call.inputs && !has_window(&pass->raster, pass->wanted);
        pass->wants_more = false;
        if (!needs_inputs) continue;
        Span input[2];
        Ruler rulers[2];
        input_window(pass, pass->wanted, input, rulers);
        want_plain_reads(job, pass_tape(job, pass), rulers);
    }
}

typedef struct {
    Sweep sweep;
    const PatchKernels *kernels;
    Raster *raster;
} Collector;

static void copy_patch(Sweep *sweep, const Patch *patch) {
    const Collector *collector = (Collector *)sweep;
    const Raster *raster = collector->raster;
    for (int c = 0; c < raster->channels; c++)
        collector->kernels->copy(patch, patch->results[c],
                                 raster_plane(raster, c) + (size_t)patch->top * raster->stride +
                                     patch->left,
                                 raster->stride);
}

// NOLINTBEGIN(misc-no-recursion): one level per pass, and passes are limited.
static void hold_inputs(Job *job, Pass *pass, bool hold) {
    if (pass->holds_inputs == hold) return;
    pass->holds_inputs = hold;
    (hold ? rasters_hold : rasters_release)(job, pass_tape(job, pass));
}

void rasters_hold(Job *job, const Tape *tape) {
    for (size_t i = 0; i < tape->reads.count; i++) {
        Pass *pass = pass_read_by(tape->reads.items[i]);
        if (!pass->readers++) hold_inputs(job, pass, true);
    }
}

void rasters_release(Job *job, const Tape *tape) {
    for (size_t i = 0; i < tape->reads.count; i++) {
        Pass *pass = pass_read_by(tape->reads.items[i]);
        if (--pass->readers) continue;
        raster_free(job, &pass->raster);
        pass->wanted[0].count = pass->wanted[1].count = 0;
        hold_inputs(job, pass, false);
    }
}

static void draw_into(Job *job, const Tape *tape, const Ruler rulers[2], Raster *raster,
                      const Pass *pass) {
    rasters_prepare(job, tape, rulers);
    allocate(job, raster, pass);
    Collector collector = {
        {tape, rulers, 1, .take = copy_patch}, patch_kernels(job->machine.isa), .raster = raster};
    sweep_or_give_up(job, &collector.sweep);
}

static Raster *new_spare(Job *job, Raster shape) {
    Raster *raster = arena_copy(&job->program.arena, &shape, sizeof shape);
    LIST_ADD(&job->program.arena, job->spares, raster);
    return raster;
}

static void make_raster(Job *job, Pass *pass) {
    const Filter *filter = pass->call.filter;
    Raster *output = &pass->raster, *input = NULL;
    raster_free(job, output);
    Span window[2] = {pass->wanted[0], pass->wanted[1]}, spans[2];
    output->x = window[0], output->y = window[1];
    if (pass->call.inputs) {
        Ruler rulers[2];
        input_window(pass, window, spans, rulers);
        if ((double)spans[0].count * (double)spans[1].count >= MOST_PLANE_FLOATS)
            refuse(job, pass, (double)spans[0].count, (double)spans[1].count);
        input = filter ? new_spare(job, (Raster){spans[0], spans[1], .channels = pass->call.inputs})
                       : output;
        hold_inputs(job, pass, true);
        draw_into(job, pass_tape(job, pass), rulers, input, pass);
        hold_inputs(job, pass, false);
    }
    if (!filter) return;
    allocate(job, output, pass);
    Machine machine = job->machine;
    machine.buffer_budget -= job->raster_bytes;
    Error error;
    if (!filter->run(&pass->call, input, output, &machine, &error))
        GIVE_UP(&job->program, pass->site, "%s", error.text);
    if (input) raster_free(job, input);
}

void rasters_prepare(Job *job, const Tape *tape, const Ruler rulers[2]) {
    want_plain_reads(job, tape, rulers);
    const Op *measured = NULL;
    float ranges[2][2];
    for (size_t i = 0; i < tape->reads.count; i++) {
        const Op *read = tape->reads.items[i];
        Pass *pass = pass_read_by(read);
        Span window[2];
        if (!plain_window(job, read, rulers, window)) {
            if (!measured || read->inputs[0] != measured->inputs[0] ||
                read->inputs[1] != measured->inputs[1])
                measure_warp(job, measured = read, rulers, ranges);
            for (int axis = 0; axis < 2; axis++)
                window[axis] = span_read(job, read, axis, rulers, ranges[axis]);
        }
        if (has_window(&pass->raster, window)) continue;
        // A raster that has to grow may well have to again: leave room.
        for (int axis = 0; pass->raster.planes[0] && axis < 2; axis++) {
            int64_t room = window[axis].count / 8;
            window[axis].first -= room, window[axis].count += 2 * room;
            window[axis] = cut_to_period(window[axis]);
        }
        want(pass, window);
        pass_wants_back(job);
        make_raster(job, pass);
    }
}
// NOLINTEND(misc-no-recursion)

void rasters_reuse(Job *job, const Tape *tape) {
    for (size_t i = 0; i < tape->reads.count; i++) {
        Pass *pass = pass_read_by(tape->reads.items[i]);
        if (!pass->raster.planes[0] && cache_take_raster(job->cache, pass->hash, &pass->raster))
            job->raster_bytes += bytes_of(&pass->raster);
    }
    cache_drop_rasters(job->cache);
}

void rasters_move(Job *job, Pass *pass, const double low[2], const double high[2]) {
    Span window[2];
    for (int axis = 0; axis < 2; axis++)
        window[axis] = span_between(job, pass, axis, low[axis], high[axis]);
    raster_free(job, &pass->raster);
    pass->wanted[0].count = pass->wanted[1].count = 0;
    want(pass, window);
    pass_wants_back(job);
    make_raster(job, pass);
}

Raster *raster_draw(Job *job, const Tape *tape, const Ruler rulers[2]) {
    Raster *raster = new_spare(job, (Raster){.x.count = rulers[0].count,
                                             .y.count = rulers[1].count,
                                             .channels = tape->result_count});
    rasters_hold(job, tape);
    draw_into(job, tape, rulers, raster, NULL);
    rasters_release(job, tape);
    return raster;
}
