// The exact Euclidean distance transform: steps to the mask down each column, then the lower
// envelope of one parabola per column along each row (Felzenszwalb and Huttenlocher, 2012).
// Squared distances are whole numbers, so no window can round them differently.
#include "ops/filters/filters.h"
#include "ops/filters/sweep.h"
#include "ops/filters/window.h"

#include <math.h>
#include <stdlib.h>

// Where the pitches differ, the square of the finer one in whole units.
static const double FINE_WEIGHT = 16384;

// No sample further than this along an axis can be the nearest, or near enough.
static int64_t steps_within(const FilterCall *call, const Span *span) {
    int64_t steps = whole_samples(call->params[0] / span->pitch) + 1;
    return span->period ? smaller(steps, span->period / 2 + 1) : steps;
}

static void reach(const FilterCall *call, const Span output[2], Span input[2]) {
    for (int axis = 0; axis < 2; axis++)
        add_margin(&output[axis], steps_within(call, &output[axis]), &input[axis]);
}

// The squared distance `weight * (x - column)^2 + height`.
typedef struct {
    double column, height;
    double offset; // its value at x = 0
} Parabola;

typedef struct {
    const FilterKernels *kernels;
    Raster steps, result;
    int64_t margin;   // columns
    float too_far;    // steps down a column
    double weight[2]; // of a squared step along each axis
    float unit, most;
    Scratch scratch;
} Job;

static const Bundle *count_steps(const void *plan, const FilterKernels *kernels, Bundle *line,
                                 Bundle *spare) {
    (void)spare;
    const Job *job = plan;
    kernels->count_steps(line, job->steps.y.count, job->too_far, holds_period(&job->steps.y));
    return line;
}

static bool is_hidden(const Parabola *left, const Parabola *middle, const Parabola *right) {
    return (middle->offset - left->offset) * (right->column - middle->column) >=
           (right->offset - middle->offset) * (middle->column - left->column);
}

// `steps` runs from column `-margin - 1` to the same distance past the last.
static int64_t lower_envelope(const Job *job, const float *steps, Parabola *envelope) {
    int64_t count = 0;
    for (int64_t x = -job->margin; x < job->result.x.count + job->margin; x++) {
        double down = steps[x];
        // Inside the mask, a sample is nearest only to itself.
        if (down >= job->too_far || steps[x - 1] + down + steps[x + 1] == 0) continue;
        double column = (double)x, height = job->weight[1] * down * down;
        Parabola next = {column, height, height + job->weight[0] * column * column};
        while (count > 1 && is_hidden(&envelope[count - 2], &envelope[count - 1], &next)) count--;
        envelope[count++] = next;
    }
    return count;
}

static double value_at(const Job *job, const Parabola *parabola, double x) {
    return job->weight[0] * (x - parabola->column) * (x - parabola->column) + parabola->height;
}

static int64_t padded_width(const Job *job) { return job->result.x.count + 2 * job->margin + 2; }

static void measure_row(void *context, int worker, int64_t y) {
    const Job *job = context;
    const Raster *from = &job->steps, *result = &job->result;
    Parabola *envelope = scratch_of(&job->scratch, worker);
    float *padded = (float *)(envelope + padded_width(job)), *steps = padded + job->margin + 1;
    copy_shifted(padded + 1, padded_width(job) - 2,
                 raster_row(from, 0, span_index(&from->y, result->y.first + y)),
                 span_index(&from->x, result->x.first - job->margin), from->x.count);
    padded[0] = padded[padded_width(job) - 1] = job->too_far;

    const Parabola *end = envelope + lower_envelope(job, steps, envelope), *nearest = envelope;
    float *to = raster_row(result, 0, y);
    for (int64_t x = 0; x < result->x.count; x++) {
        if (steps[x] == 0 || end == envelope) {
            to[x] = steps[x] == 0 ? 0 : INFINITY;
            continue;
        }
        double least = value_at(job, nearest, (double)x), next;
        for (; nearest + 1 < end && (next = value_at(job, nearest + 1, (double)x)) <= least;
             nearest++)
            least = next;
        to[x] = (float)least;
    }
    job->kernels->scaled_roots(to, result->x.count, job->unit, job->most);
}

static void set_weights(Job *job, const Span *x, const Span *y) {
    double unit = x->pitch == y->pitch ? x->pitch : fmin(x->pitch, y->pitch) / sqrt(FINE_WEIGHT);
    job->weight[0] = floor(x->pitch / unit * (x->pitch / unit) + 0.5);
    job->weight[1] = floor(y->pitch / unit * (y->pitch / unit) + 0.5);
    job->unit = (float)unit;
}

static bool run(const FilterCall *call, Raster *input, Raster *output, const Machine *machine,
                Error *error) {
    Job job = {.kernels = filter_kernels_for(machine),
               .result = *output,
               .margin = steps_within(call, &output->x),
               .too_far = (float)steps_within(call, &output->y),
               .most = (float)call->params[0]};
    set_weights(&job, &output->x, &output->y);
    size_t bytes = padded_width(&job) * (sizeof(Parabola) + sizeof(float));
    bool done = scratch_create(&job.scratch, bytes, machine, error);
    for (int channel = 0; done && channel < output->channels; channel++) {
        job.steps = plane_of(input, channel);
        job.result = plane_of(output, channel);
        done =
            sweep_plane(&(Sweep){1, count_steps, &job, 0}, &job.steps, &job.steps, machine, error);
        if (done) for_each_row(output->y.count, measure_row, &job, machine);
    }
    free(job.scratch.memory);
    return done;
}

const Filter distance_filter = {.name = "distance", .reach = reach, .run = run};
