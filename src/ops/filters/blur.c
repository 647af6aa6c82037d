// A separable Gaussian whose cost per sample does not grow with sigma. Along each axis, a cubic
// B-spline gathers the samples onto nodes about sqrt(sigma) samples apart, a Gaussian blurs the
// nodes, and the B-spline spreads them back. The nodes are fixed on the endless grid.
#include "ops/filters/filters.h"
#include "ops/filters/gaussian.h"
#include "ops/filters/sweep.h"
#include "ops/filters/window.h"

#include <math.h>
#include <stdlib.h>

// A very wide blur draws its input more coarsely, to bound its margins. These many samples keep
// it within 1/255, and the odd figures keep regular patterns from beating with the pitch.
static const double SAMPLES_PER_SIGMA = 161.803, SAMPLES_PER_PERIOD = 4099;

enum { MOST_STAGES = 3 };

// One axis. Lengths are in input samples, and node k lies at `k * spacing`.
typedef struct {
    Span input, output;
    bool direct; // the samples themselves are the nodes
    double spacing, node_sigma;
    Span gathered, blurred; // windows on the nodes
    int stage_count;
    Stage stages[MOST_STAGES];
    const Span *sources[MOST_STAGES];
} Line;

// Past one period, a blur gives the mean to nine digits.
static double sigma_along(const FilterCall *call, int axis) {
    return call->period[axis] > 0 ? fmin(call->params[axis], call->period[axis])
                                  : call->params[axis];
}

static void choose_pitch(const FilterCall *call, double pitch[2]) {
    if (call->params[0] == 0 || call->params[1] == 0) return; // too few samples would be averaged
    for (int axis = 0; axis < 2; axis++) {
        double coarse = sigma_along(call, axis) / SAMPLES_PER_SIGMA;
        if (call->period[axis] > 0) coarse = fmin(coarse, call->period[axis] / SAMPLES_PER_PERIOD);
        if (coarse > 1.1 * pitch[axis]) pitch[axis] = coarse;
    }
}

// A place on another row of samples. It is worked out within the first period, and then moved by
// whole periods, so that its fraction is the same in each.
typedef struct {
    int64_t whole;
    double fraction;
} Place;

static Place place_of(int64_t i, int64_t period, double scale, double shift, int64_t new_period) {
    int64_t inside = period ? wrapped(i, period) : i;
    double position = (double)inside * scale + shift, whole = floor(position);
    return (Place){(int64_t)whole + (period ? (i - inside) / period * new_period : 0),
                   position - whole};
}

static Place output_among_nodes(const Line *line, int64_t i) {
    double ratio = line->output.pitch / line->input.pitch;
    double shift = line->output.phase * ratio - line->input.phase;
    return place_of(i, line->blurred.period ? line->output.period : 0, ratio / line->spacing,
                    shift / line->spacing, line->blurred.period);
}

static Place node_among_inputs(const Line *line, int64_t k) {
    return place_of(k, line->gathered.period, line->spacing, 0, line->input.period);
}

static int gather_radius(const Line *line) { return (int)ceil(2 * line->spacing); }

static int64_t last_of(const Span *span) { return span->first + span->count - 1; }

static Line lay_out(double sigma, const Span *input, const Span *output) {
    Line line = {.input = *input, .output = *output, .spacing = 1};
    sigma = fmin(sigma / input->pitch, 0x1p26);
    line.direct = sigma < 4 && input->pitch == output->pitch && input->phase == output->phase;
    line.node_sigma = sigma;
    if (line.direct) {
        line.gathered = *input;
        line.blurred = *output;
        return line;
    }

    line.spacing = fmax(floor(sqrt(sigma)), 1);
    if (input->period) {
        line.blurred.period = (int64_t)ceil((double)input->period / line.spacing);
        line.gathered.period = line.blurred.period;
        line.spacing = (double)input->period / (double)line.blurred.period;
    }
    double width = sigma / line.spacing;
    line.node_sigma = sqrt(fmax(width * width - 2.0 / 3, 0)); // each B-spline adds a third
    line.blurred.first = output_among_nodes(&line, output->first).whole - 1;
    line.blurred.count = output_among_nodes(&line, last_of(output)).whole + 3 - line.blurred.first;
    add_margin(&line.blurred, gaussian_radius(line.node_sigma), &line.gathered);
    return line;
}

static void reach(const FilterCall *call, const Span output[2], Span input[2]) {
    for (int axis = 0; axis < 2; axis++) {
        Line line = lay_out(sigma_along(call, axis), &input[axis], &output[axis]);
        if (line.direct) {
            add_margin(&output[axis], gaussian_radius(line.node_sigma), &input[axis]);
            continue;
        }
        Span centers = {.first = node_among_inputs(&line, line.gathered.first).whole};
        centers.count = node_among_inputs(&line, last_of(&line.gathered)).whole + 1 - centers.first;
        add_margin(&centers, gather_radius(&line), &input[axis]);
    }
}

static double b_spline(double x) {
    double outer = fmax(2 - fabs(x), 0), inner = fmax(1 - fabs(x), 0);
    return outer * outer * outer - 4 * inner * inner * inner;
}

static Stage *add_stage(Line *line, const Span *from, const Span *to, int taps, bool shared) {
    line->sources[line->stage_count] = from;
    Stage *stage = &line->stages[line->stage_count++];
    size_t count = larger(to->count, 1);
    *stage = (Stage){to->count, taps, malloc(count * sizeof(int64_t)),
                     malloc((shared ? 1 : count) * taps * sizeof(float)), shared ? 0 : taps};
    return stage->starts && stage->weights ? stage : NULL;
}

static bool add_gaussian(Line *line, const Span *from, const Span *to) {
    int radius = gaussian_radius(line->node_sigma);
    Stage *stage = add_stage(line, from, to, 2 * radius + 1, true);
    if (!stage) return false;
    gaussian_weights(line->node_sigma, stage->weights);
    for (int64_t i = 0; i < to->count; i++)
        stage->starts[i] = span_index(from, to->first + i - radius);
    return true;
}

// The B-spline's knots are `spacing` samples of `from` apart.
static bool add_spline(Line *line, const Span *from, const Span *to,
                       Place (*locate)(const Line *, int64_t), double spacing) {
    int radius = (int)ceil(2 * spacing), taps = 2 * radius;
    Stage *stage = add_stage(line, from, to, taps, false);
    if (!stage) return false;
    for (int64_t i = 0; i < to->count; i++) {
        Place place = locate(line, to->first + i);
        stage->starts[i] = span_index(from, place.whole + 1 - radius);
        float *weights = stage->weights + i * taps;
        double sum = 0;
        for (int tap = 0; tap < taps; tap++) {
            weights[tap] = (float)b_spline((tap + 1 - radius - place.fraction) / spacing);
            sum += weights[tap];
        }
        for (int tap = 0; tap < taps; tap++) weights[tap] = (float)(weights[tap] / sum);
    }
    return true;
}

static bool add_stages(Line *line) {
    if (line->direct) return add_gaussian(line, &line->gathered, &line->blurred);
    cut_to_period(&line->gathered);
    cut_to_period(&line->blurred);
    return add_spline(line, &line->input, &line->gathered, node_among_inputs, line->spacing) &&
           add_gaussian(line, &line->gathered, &line->blurred) &&
           add_spline(line, &line->blurred, &line->output, output_among_nodes, 1);
}

static void free_stages(Line *line) {
    for (int i = 0; i < line->stage_count; i++) {
        free(line->stages[i].starts);
        free(line->stages[i].weights);
    }
}

static const Bundle *blur_line(const void *plan, const FilterKernels *kernels, Bundle *from,
                               Bundle *to) {
    const Line *line = plan;
    for (int i = 0; i < line->stage_count; i++) {
        const Span *source = line->sources[i];
        for (int tap = 0; holds_period(source) && tap < line->stages[i].taps; tap++)
            from[source->count + tap] = from[tap];
        kernels->apply_stage(&line->stages[i], from, to);
        Bundle *done = to;
        to = from;
        from = done;
    }
    return from;
}

static Sweep sweep_of(const Line *line, int axis) {
    Sweep sweep = {axis, blur_line, line, 0};
    for (int i = 0; i < line->stage_count; i++)
        sweep.room = larger(sweep.room, line->sources[i]->count + line->stages[i].taps);
    return sweep;
}

// The result of the first sweep overwrites the input, unless it is taller.
static bool blur_planes(const Line lines[2], Raster *input, Raster *output, const Machine *machine,
                        Error *error) {
    Sweep across = sweep_of(&lines[0], 0), down = sweep_of(&lines[1], 1);
    Raster between = {.x = input->x, .y = output->y, .stride = input->stride};
    bool in_place = output->y.count <= input->y.count;
    bool done = in_place || plane_create(&between, machine, error);
    for (int channel = 0; done && channel < output->channels; channel++) {
        Raster from = plane_of(input, channel), to = plane_of(output, channel);
        if (in_place) between.planes[0] = from.planes[0];
        done = sweep_plane(&down, &from, &between, machine, error) &&
               sweep_plane(&across, &between, &to, machine, error);
    }
    if (!in_place) free(between.planes[0]);
    return done;
}

static bool run(const FilterCall *call, Raster *input, Raster *output, const Machine *machine,
                Error *error) {
    int64_t longest = larger(input->x.count, input->y.count);
    if (!fits_budget(longest, 2 * sizeof(Bundle), machine, error)) return false;
    Line lines[2] = {lay_out(sigma_along(call, 0), &input->x, &output->x),
                     lay_out(sigma_along(call, 1), &input->y, &output->y)};
    bool done = add_stages(&lines[0]) && add_stages(&lines[1])
                    ? blur_planes(lines, input, output, machine, error)
                    : fail_memory(error);
    free_stages(&lines[0]);
    free_stages(&lines[1]);
    return done;
}

const Filter blur_filter = {
    .name = "blur", .choose_pitch = choose_pitch, .reach = reach, .run = run};
