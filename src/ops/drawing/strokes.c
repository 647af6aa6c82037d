// Sorts strokes into bands of rows, and draws each band on one thread in the strokes' order.
#include "ops/drawing/strokes.h"

#include "base/parallel.h"
#include "ops/drawing/ink.h"
#include "ops/filters/window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BAND_ROWS = 32, SLICE_ROWS = 8, MOST_PERIODS = 64, MOST_BOXES = 64 };

// Beyond this many samples from the window, a float could not place a stroke anyway.
static const double FARTHEST = 0x1p52;

ISA_DECLARE(const InkKernels, ink_kernels);

const InkKernels *ink_kernels_for(const Machine *machine) {
    static const InkKernels *const builds[ISA_COUNT] = ISA_TABLE(ink_kernels);
    return builds[machine->isa];
}

typedef struct {
    const Drawing *drawing;
    const InkKernels *kernels;
    Raster *raster;
    Span spans[2];
    double per_unit[2]; // samples
    double pixel;       // the width over which an outline fades
    bool clears, wraps_too_often;
    size_t *band_ends;
    const Stroke **members; // band after band
    Scratch scratch;
} Job;

// Both ends included.
typedef struct {
    int64_t first, last;
} Range;

static int64_t floored(double value) {
    value = value > FARTHEST ? FARTHEST : value < -FARTHEST ? -FARTHEST : value;
    int64_t whole = (int64_t)value;
    return whole - (value < (double)whole);
}

static double in_samples(const Job *job, int axis, double position) {
    return position * job->per_unit[axis] - job->spans[axis].phase;
}

// How far from its points a stroke can leave ink, in samples.
static double margin_of(const Job *job, int axis, const Stroke *stroke) {
    return (fmax(stroke->radius, job->pixel / 2) + job->pixel / 2) * job->per_unit[axis];
}

static Range samples_near(double a, double b, double margin) {
    return (Range){floored((a < b ? a : b) - margin) + 1, floored((a < b ? b : a) + margin)};
}

// The amounts to add to samples in `range` that bring a copy of them into the stored samples from
// `begin` to before `end`. They run from `first` to `last` in steps of the period.
static Range shifts_into(const Span *span, Range range, int64_t begin, int64_t end) {
    int64_t least = begin - range.last, most = end - 1 - range.first;
    if (span->period) return (Range){least + wrapped(-span->first - least, span->period), most};
    return (Range){-span->first,
                   least <= -span->first && -span->first <= most ? -span->first : INT64_MIN};
}

static int64_t shift_step(const Span *span) { return span->period ? span->period : 1; }

// One stroke on its way into one band.
typedef struct {
    const Job *job;
    Band band;
    Capsule capsule;
    double margin[2];
    int box_count; // of boxes that hold coverage
    Box boxes[MOST_BOXES];
} Pen;

// Boxes are merged with the last where that wastes little, and always once the list is full.
static void note_box(Pen *pen, Box box) {
    if (pen->box_count > 0) {
        Box *last = &pen->boxes[pen->box_count - 1];
        Box both = {smaller(box.left, last->left), smaller(box.top, last->top),
                    larger(box.right, last->right), larger(box.bottom, last->bottom)};
        if (pen->box_count == MOST_BOXES || both.right - both.left <= MAX_LANES) {
            *last = both;
            return;
        }
    }
    pen->boxes[pen->box_count++] = box;
}

static void cover_rows(Pen *pen, Range columns, int64_t top, int64_t bottom, int64_t origin) {
    const Span *x = &pen->job->spans[0];
    Range shifts = shifts_into(x, columns, 0, x->count);
    for (int64_t shift = shifts.first; shift <= shifts.last; shift += shift_step(x)) {
        Box box = {larger(columns.first + shift, 0), top,
                   smaller(columns.last + shift + 1, x->count), bottom};
        pen->capsule.origin[0] = origin + shift;
        pen->job->kernels->cover(&pen->band, &box, &pen->capsule);
        note_box(pen, box);
    }
}

// The columns that a segment can touch between two rows.
static Range columns_between(const Pen *pen, Point a, Point b, int64_t top, int64_t bottom) {
    if (fabs(b.x - a.x) < MAX_LANES || a.y == b.y) return samples_near(a.x, b.x, pen->margin[0]);
    double from = ((double)top - pen->margin[1] - a.y) / (b.y - a.y);
    double to = ((double)bottom + pen->margin[1] - a.y) / (b.y - a.y);
    return samples_near(a.x + (b.x - a.x) * fmin(fmax(from, 0), 1),
                        a.x + (b.x - a.x) * fmin(fmax(to, 0), 1), pen->margin[0]);
}

// The ends are in samples.
static void cover_segment(Pen *pen, Point a, Point b) {
    const Span *y = &pen->job->spans[1];
    Range rows = samples_near(a.y, b.y, pen->margin[1]);
    Range shifts = shifts_into(y, rows, pen->band.top, pen->band.bottom);
    if (shifts.first > shifts.last) return;

    Capsule *capsule = &pen->capsule;
    int64_t origin[2] = {floored(a.x), floored(a.y)};
    capsule->fraction[0] = (float)(a.x - (double)origin[0]);
    capsule->fraction[1] = (float)(a.y - (double)origin[1]);
    capsule->vector[0] = (float)(b.x - a.x) * capsule->step[0];
    capsule->vector[1] = (float)(b.y - a.y) * capsule->step[1];
    for (int64_t shift = shifts.first; shift <= shifts.last; shift += shift_step(y)) {
        int64_t top = larger(rows.first, pen->band.top - shift);
        int64_t end = smaller(rows.last + 1, pen->band.bottom - shift);
        capsule->origin[1] = origin[1] + shift;
        // Slices are fixed on the stroke, so that no window changes which samples are visited.
        for (int64_t bottom; top < end; top = bottom) {
            int64_t start = top - (top - rows.first) % SLICE_ROWS;
            bottom = smaller(start + SLICE_ROWS, end);
            Range columns = columns_between(pen, a, b, start, start + SLICE_ROWS);
            cover_rows(pen, columns, top + shift, bottom + shift, origin[0]);
        }
    }
}

// A soft outline adds area to a dot, which a smaller radius or fainter ink takes back.
static void set_radius(Pen *pen, const Stroke *stroke) {
    double radius = stroke->radius / pen->job->pixel, square = radius * radius;
    if (stroke->count == 1) radius = sqrt(fmax(square - 1.0 / 12, 0.25));
    pen->capsule.radius = (float)radius;
    pen->capsule.strength = stroke->count == 1 ? (float)fmin(3 * square, 1) : 1;
    for (int axis = 0; axis < 2; axis++) pen->margin[axis] = margin_of(pen->job, axis, stroke);
}

static Point point_in_samples(const Job *job, Point point) {
    return (Point){in_samples(job, 0, point.x), in_samples(job, 1, point.y)};
}

static void draw_stroke(Pen *pen, const Stroke *stroke) {
    set_radius(pen, stroke);
    pen->box_count = 0;
    Point from = point_in_samples(pen->job, stroke->points[0]);
    for (size_t i = stroke->count > 1; i < stroke->count; i++) {
        Point to = point_in_samples(pen->job, stroke->points[i]);
        cover_segment(pen, from, to);
        from = to;
    }
    float weight = stroke->alpha * (stroke->gain * pen->job->drawing->lists[stroke->list].gain);
    const float *color = stroke->color;
    Paint paint = {{color[0] * weight, color[1] * weight, color[2] * weight, weight},
                   stroke->alpha};
    for (int i = 0; i < pen->box_count; i++)
        pen->job->kernels->paint(&pen->band, &pen->boxes[i], &paint);
}

static bool draw_band(void *context, int worker, int index, Error *error) {
    (void)error;
    const Job *job = context;
    int64_t top = (int64_t)index * BAND_ROWS,
            bottom = smaller(top + BAND_ROWS, job->spans[1].count);
    size_t bytes = (bottom - top) * job->raster->stride * sizeof(float);
    for (int channel = 0; job->clears && channel < 4; channel++)
        memset(raster_row(job->raster, channel, top), 0, bytes);
    size_t first = index ? job->band_ends[index - 1] : 0;
    if (first == job->band_ends[index]) return true;

    Pen pen = {.job = job, .band = {job->raster, top, bottom, scratch_of(&job->scratch, worker)}};
    memset(pen.band.coverage, 0, bytes);
    for (int axis = 0; axis < 2; axis++)
        pen.capsule.step[axis] = (float)(job->spans[axis].pitch / job->pixel);
    for (size_t i = first; i < job->band_ends[index]; i++) draw_stroke(&pen, job->members[i]);
    return true;
}

typedef void Visit(Job *job, const Stroke *stroke);

// Returns how many strokes are still to be skipped after this list.
static size_t visit_list(Job *job, const StrokeList *list, size_t skipped, Visit *visit) {
    if (skipped >= list->count) return skipped - list->count;
    size_t number = 0;
    const StrokeBlock *block = list->first;
    for (; number + block->count <= skipped; block = block->next) number += block->count;
    for (size_t offset = 0; number < list->count; number++) {
        while (offset == block->used) block = block->next, offset = 0;
        const Stroke *stroke = (const Stroke *)((const char *)(block + 1) + offset);
        if (number >= skipped) visit(job, stroke);
        offset += stroke_bytes(stroke->count);
    }
    return 0;
}

static void visit_strokes(Job *job, size_t first, Visit *visit) {
    const Drawing *drawing = job->drawing;
    first = visit_list(job, &drawing->lists[(drawing->era + 1) % 2], first, visit);
    visit_list(job, &drawing->lists[drawing->era % 2], first, visit);
}

static Range rows_of(const Job *job, const Stroke *stroke) {
    double low = stroke->points[0].y, high = low;
    for (const Point *at = stroke->points; at < stroke->points + stroke->count; at++) {
        low = at->y < low ? at->y : low;
        high = at->y > high ? at->y : high;
    }
    return samples_near(in_samples(job, 1, low), in_samples(job, 1, high),
                        margin_of(job, 1, stroke));
}

// Counts a stroke in each band that it may touch, once, and lists it there if there is a list.
static void enrol(Job *job, const Stroke *stroke) {
    const Span *y = &job->spans[1];
    Range rows = rows_of(job, stroke);
    if (y->period) rows.last = smaller(rows.last, rows.first + y->period);
    Range shifts = shifts_into(y, rows, 0, y->count);
    int64_t band = 0;
    for (int64_t shift = shifts.first; shift <= shifts.last; shift += shift_step(y)) {
        band = larger(band, (rows.first + shift) / BAND_ROWS);
        for (; band <= smaller(rows.last + shift, y->count - 1) / BAND_ROWS; band++) {
            if (job->members) job->members[job->band_ends[band]] = stroke;
            job->band_ends[band]++;
        }
    }
}

static bool sort_into_bands(Job *job, size_t first, int bands) {
    job->band_ends = calloc(bands, sizeof(size_t));
    if (!job->band_ends) return false;
    visit_strokes(job, first, enrol);
    size_t total = 0;
    for (int band = 0; band < bands; band++) {
        size_t count = job->band_ends[band];
        job->band_ends[band] = total;
        total += count;
    }
    job->members = (const Stroke **)malloc((total + 1) * sizeof(const Stroke *));
    if (job->members) visit_strokes(job, first, enrol);
    return job->members != NULL;
}

// Every tile that a segment touches is drawn, so their number must be bounded.
static void check_wrapping(Job *job, const Stroke *stroke) {
    const Point *end = stroke->points + stroke->count;
    for (int axis = 0; axis < 2; axis++) {
        double most = MOST_PERIODS * (double)job->spans[axis].period * job->spans[axis].pitch;
        for (const Point *to = stroke->points, *from = to; most > 0 && to < end; from = to++)
            if (fabs(axis ? to->y - from->y : to->x - from->x) + 2 * stroke->radius > most)
                job->wraps_too_often = true;
    }
}

bool draw_strokes(const Drawing *drawing, size_t first, Raster *raster, const Machine *machine,
                  Error *error) {
    Job job = {.drawing = drawing,
               .kernels = ink_kernels_for(machine),
               .raster = raster,
               .spans = {raster->x, raster->y},
               .per_unit = {1 / raster->x.pitch, 1 / raster->y.pitch},
               .pixel = fmax(raster->x.pitch, raster->y.pitch),
               .clears = first == 0};
    visit_strokes(&job, first, check_wrapping);
    if (job.wraps_too_often)
        return fail(error, "a dot or line in a sketch spans more than %d tiles", MOST_PERIODS);
    int bands = (int)((raster->y.count + BAND_ROWS - 1) / BAND_ROWS);
    bool done =
        (sort_into_bands(&job, first, bands) || fail_memory(error)) &&
        scratch_create(&job.scratch, BAND_ROWS * raster->stride * sizeof(float), machine, error) &&
        parallel_for(machine->threads, bands, draw_band, &job, error);
    free(job.band_ends);
    free((void *)job.members);
    free(job.scratch.memory);
    return done;
}
