// Dilation and erosion by a disc. A small disc is exact, and is built from its chords. A large one
// is a sum of line segments (disc.h), each of which costs three comparisons a sample whatever its
// length (van Herk, 1992).
//
// The input's window is treated as a torus. Where it does not hold a period, what wraps round
// spoils only the margin.
#include "base/parallel.h"
#include "ops/filters/disc.h"
#include "ops/filters/filters.h"
#include "ops/filters/kernels.h"
#include "ops/filters/window.h"

#include <math.h>
#include <stdlib.h>

// Up to here the chords cost no more than the segments would.
enum { EXACT_RADIUS = 32 };

typedef struct {
    double radius[2]; // in samples
    bool exact;
    Segment segments[DISC_SEGMENTS];
} Disc;

static Disc plan_disc(const FilterCall *call, const Span *x, const Span *y) {
    double radius = call->params[0];
    if (x->period && y->period) { // a disc of this radius already holds a whole tile
        double width = (double)(x->period + 4) * x->pitch;
        double height = (double)(y->period + 4) * y->pitch;
        radius = fmin(radius, 0.52 * sqrt(width * width + height * height));
    }
    radius *= 1 + 0x1p-20; // so that a radius of whole samples includes the last
    Disc disc = {.radius = {fmin(radius / x->pitch, 0x1p26), fmin(radius / y->pitch, 0x1p26)}};
    disc.exact = disc.radius[1] < EXACT_RADIUS + 1;
    if (!disc.exact) fit_disc(disc.radius, disc.segments);
    return disc;
}

static int64_t extent_of(const Disc *disc, int axis) {
    return disc->exact ? (int64_t)disc->radius[axis] : disc_extent(disc->segments, axis);
}

static void reach(const FilterCall *call, const Span output[2], Span input[2]) {
    Disc disc = plan_disc(call, &output[0], &output[1]);
    for (int axis = 0; axis < 2; axis++)
        add_margin(&output[axis], extent_of(&disc, axis), &input[axis]);
}

typedef struct {
    const FilterKernels *kernels;
    Disc disc;
    bool erodes;
    Raster from, to, result;
    Segment segment; // being applied
    Scratch scratch; // two rows
} Job;

// A row of keys, read from `shift` on and round its end.
typedef struct {
    const float *keys;
    int64_t shift;
} Shifted;

static Shifted source_row(const Job *job, int64_t y, int64_t shift) {
    return (Shifted){raster_row(&job->from, 0, wrapped(y, job->from.y.count)), shift};
}

// `to` may be the keys of `a` if that is not shifted.
static void max_rows(const Job *job, float *to, Shifted a, Shifted b) {
    int64_t width = job->from.x.count;
    int64_t at_a = wrapped(a.shift, width), at_b = wrapped(b.shift, width);
    for (int64_t x = 0, run; x < width; x += run) {
        run = width - larger(x, larger(at_a, at_b));
        job->kernels->max_keys(to + x, a.keys + at_a, b.keys + at_b, run);
        at_a = at_a + run == width ? 0 : at_a + run;
        at_b = at_b + run == width ? 0 : at_b + run;
    }
}

// Of two scratch rows, the one that does not hold `row`.
static float *other_row(const Job *job, int worker, Shifted row) {
    float *first = scratch_of(&job->scratch, worker);
    return row.keys == first ? first + job->from.stride : first;
}

// The highest key within `half` samples along the row, by doubling.
static Shifted widen(const Job *job, int worker, Shifted row, int64_t half) {
    int64_t length = smaller(2 * half + 1, job->from.x.count);
    row.shift -= half;
    for (int64_t covered = 1, step; covered < length; covered += step) {
        step = smaller(covered, length - covered);
        float *to = other_row(job, worker, row);
        max_rows(job, to, row, (Shifted){row.keys, row.shift + step});
        row = (Shifted){to, 0};
    }
    return row;
}

static int64_t half_chord(const Disc *disc, int64_t dy) {
    double share = dy ? (double)dy / disc->radius[1] : 0;
    return (int64_t)(disc->radius[0] * sqrt(fmax(1 - share * share, 0)));
}

// Takes the longest chord first, and widens what it has before adding shorter ones.
static Shifted exact_row(const Job *job, int worker, int64_t y) {
    Shifted row = source_row(job, y, 0);
    int64_t half = half_chord(&job->disc, 0);
    for (int64_t dy = 1; dy <= extent_of(&job->disc, 1); dy++) {
        int64_t next = half_chord(&job->disc, dy);
        row = widen(job, worker, row, half - next);
        half = next;
        float *to = other_row(job, worker, row);
        max_rows(job, to, row, source_row(job, y - dy, 0));
        row = (Shifted){to, 0};
        max_rows(job, to, row, source_row(job, y + dy, 0));
    }
    return widen(job, worker, row, half);
}

// Applies the segment to up to `steps + 1` rows that lie one step apart. Each result joins a run
// that ends at the last of these rows with one that starts after it. Sample x of a result covers
// the segment that starts at sample x.
static bool apply_segment(void *context, int worker, int index, Error *error) {
    (void)error;
    const Job *job = context;
    int64_t dx = job->segment.dx, dy = job->segment.dy, length = job->segment.steps + 1;
    int64_t top = index / dy * length * dy + index % dy, width = job->from.x.count;
    int64_t rows = smaller(length, (job->from.y.count - top + dy - 1) / dy);
    if (rows <= 0) return true;

    Shifted below = source_row(job, top + (rows - 1) * dy, 0);
    for (int64_t i = rows - 1; i >= 0; i--) {
        float *to = raster_row(&job->to, 0, top + i * dy);
        max_rows(job, to, source_row(job, top + i * dy, 0), below);
        below = (Shifted){to, dx};
    }
    float *after = scratch_of(&job->scratch, worker); // lined up with row `top`
    for (int64_t i = rows; i < rows + length - 1; i++) {
        Shifted next = source_row(job, top + i * dy, i * dx);
        if (i == rows) copy_shifted(after, width, next.keys, next.shift, width);
        max_rows(job, after, (Shifted){after, 0}, next);
        int64_t completed = i - (length - 1);
        if (completed < 0) continue;
        float *to = raster_row(&job->to, 0, top + completed * dy);
        max_rows(job, to, (Shifted){to, 0}, (Shifted){after, -completed * dx});
    }
    return true;
}

static void apply_segments(Job *job, const Machine *machine, Error *error) {
    for (int i = 1; i < DISC_SEGMENTS; i++) {
        job->segment = job->disc.segments[i];
        if (job->segment.steps == 0) continue;
        int64_t block = (job->segment.steps + 1) * job->segment.dy;
        int64_t tasks = (job->from.y.count + block - 1) / block * job->segment.dy;
        parallel_for(machine->threads, (int)tasks, apply_segment, job, error);
        swap_rasters(&job->from, &job->to);
    }
}

// The segments so far have all led down, so the disc about a row starts its extent above.
static Shifted polygon_row(const Job *job, int worker, int64_t y) {
    Shifted row = source_row(job, y - extent_of(&job->disc, 1), 0);
    return widen(job, worker, row, job->disc.segments[0].steps / 2);
}

static void encode_row(void *context, int worker, int64_t y) {
    (void)worker;
    const Job *job = context;
    job->kernels->to_keys(raster_row(&job->from, 0, y), job->from.x.count, job->erodes);
}

static void finish_row(void *context, int worker, int64_t y) {
    const Job *job = context;
    const Raster *from = &job->from, *result = &job->result;
    int64_t source = span_index(&from->y, result->y.first + y);
    Shifted row = (job->disc.exact ? exact_row : polygon_row)(job, worker, source);
    float *to = raster_row(result, 0, y);
    copy_shifted(to, result->x.count, row.keys, row.shift + span_index(&from->x, result->x.first),
                 from->x.count);
    job->kernels->from_keys(to, result->x.count, job->erodes);
}

static bool run(const FilterCall *call, Raster *input, Raster *output, const Machine *machine,
                Error *error) {
    Job job = {.kernels = filter_kernels_for(machine),
               .disc = plan_disc(call, &output->x, &output->y),
               .erodes = call->filter == &erode_filter};
    Raster spare = {.x = input->x, .y = input->y};
    size_t longest_row = larger((int64_t)input->stride, input->x.count + 2L * MAX_LANES);
    bool ready = scratch_create(&job.scratch, 2 * longest_row * sizeof(float), machine, error) &&
                 (job.disc.exact || plane_create(&spare, machine, error));
    for (int channel = 0; ready && channel < output->channels; channel++) {
        job.from = plane_of(input, channel);
        job.to = spare;
        job.result = plane_of(output, channel);
        for_each_row(input->y.count, encode_row, &job, machine);
        if (!job.disc.exact) apply_segments(&job, machine, error);
        for_each_row(output->y.count, finish_row, &job, machine);
    }
    free(job.scratch.memory);
    free(spare.planes[0]);
    return ready;
}

const Filter dilate_filter = {.name = "dilate", .reach = reach, .run = run};
const Filter erode_filter = {.name = "erode", .reach = reach, .run = run};
