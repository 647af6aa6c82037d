// A Gaussian along a slanted line, as a cascade of passes. Each has at most about 30 taps and
// smooths the gaps between those of the next, so the cost grows only with the logarithm of sigma.
// Taps fall on whole samples along the longer axis of the line, and between two across it.
//
// The input's window is treated as a torus. Where it does not hold a period, what wraps round
// spoils only the margin.
#include "ops/filters/filters.h"
#include "ops/filters/gaussian.h"
#include "ops/filters/kernels.h"
#include "ops/filters/window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PASSES = 24, MOST_TAPS = 32 };

typedef struct {
    int64_t stride; // samples along the longer axis
    double sigma;   // in strides
} Pass;

typedef struct {
    int major;    // the longer axis
    double slope; // samples across per sample along
    int count;
    Pass passes[MOST_PASSES];
} Cascade;

static Cascade plan_cascade(const FilterCall *call, const Span *x, const Span *y) {
    double extent[2] = {call->params[0] / x->pitch, call->params[1] / y->pitch};
    Cascade cascade = {.major = fabs(extent[1]) > fabs(extent[0])};
    double along = extent[cascade.major], sigma = fmin(fabs(along), 0x1p26);
    cascade.slope = along == 0 ? 0 : extent[!cascade.major] / along;
    while (sigma > 4) {
        double stride = fmax(floor(sigma / 2.5), 2), rest = 0.7 * stride;
        double own = sqrt(sigma * sigma - rest * rest);
        cascade.passes[cascade.count++] = (Pass){(int64_t)stride, own / stride};
        sigma = rest;
    }
    cascade.passes[cascade.count++] = (Pass){1, sigma};
    return cascade;
}

static void reach(const FilterCall *call, const Span output[2], Span input[2]) {
    Cascade cascade = plan_cascade(call, &output[0], &output[1]);
    int64_t along = 0;
    for (int i = 0; i < cascade.count; i++)
        along += cascade.passes[i].stride * gaussian_radius(cascade.passes[i].sigma);
    int64_t across = (int64_t)((double)along * fabs(cascade.slope)) + cascade.count + 1;
    for (int axis = 0; axis < 2; axis++)
        add_margin(&output[axis], axis == cascade.major ? along : across, &input[axis]);
}

typedef struct {
    int64_t offset[2];
    float weight;
} Tap;

typedef struct {
    const FilterKernels *kernels;
    Raster from, to;
    int tap_count;
    Tap taps[2 * MOST_TAPS];
} Job;

static void add_tap(Job *job, int major, int64_t along, double across, double weight) {
    if (weight == 0 || along == 0) return; // the middle tap adds no difference
    Tap *tap = &job->taps[job->tap_count++];
    tap->offset[major] = along;
    tap->offset[!major] = (int64_t)across;
    tap->weight = (float)weight;
}

static void set_taps(Job *job, const Cascade *cascade, const Pass *pass) {
    float weights[MOST_TAPS];
    gaussian_weights(pass->sigma, weights);
    int radius = gaussian_radius(pass->sigma);
    job->tap_count = 0;
    for (int i = -radius; i <= radius; i++) {
        int64_t along = i * pass->stride;
        double across = (double)along * cascade->slope, whole = floor(across);
        add_tap(job, cascade->major, along, whole, weights[i + radius] * (1 - (across - whole)));
        add_tap(job, cascade->major, along, whole + 1, weights[i + radius] * (across - whole));
    }
}

static void blur_row(void *context, int worker, int64_t y) {
    (void)worker;
    const Job *job = context;
    int64_t width = job->from.x.count;
    const float *base = raster_row(&job->from, 0, y);
    float *sum = raster_row(&job->to, 0, y);
    memcpy(sum, base, width * sizeof *sum);
    for (const Tap *tap = job->taps; tap < job->taps + job->tap_count; tap++) {
        const float *row =
            raster_row(&job->from, 0, wrapped(y + tap->offset[1], job->from.y.count));
        int64_t shift = wrapped(tap->offset[0], width), rest = width - shift;
        job->kernels->add_differences(sum, row + shift, base, tap->weight, rest);
        job->kernels->add_differences(sum + rest, row, base + rest, tap->weight, shift);
    }
}

static void finish_row(void *context, int worker, int64_t y) {
    (void)worker;
    Job *job = context;
    crop_row(&job->from, &job->to, y);
}

static bool run(const FilterCall *call, Raster *input, Raster *output, const Machine *machine,
                Error *error) {
    Cascade cascade = plan_cascade(call, &output->x, &output->y);
    Raster spare = *input;
    if (!plane_create(&spare, machine, error)) return false;
    for (int channel = 0; channel < output->channels; channel++) {
        Job job = {filter_kernels_for(machine), plane_of(input, channel), spare, 0, {{{0}, 0}}};
        for (int i = 0; i < cascade.count; i++) {
            set_taps(&job, &cascade, &cascade.passes[i]);
            for_each_row(input->y.count, blur_row, &job, machine);
            swap_rasters(&job.from, &job.to);
        }
        job.to = plane_of(output, channel);
        for_each_row(output->y.count, finish_row, &job, machine);
    }
    free(spare.planes[0]);
    return true;
}

const Filter directional_blur_filter = {.name = "directional_blur", .reach = reach, .run = run};
