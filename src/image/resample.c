// Reads a bitmap on any grid. Each sample is the mean over a box as wide as the grid's pitch and at
// least one pixel: bilinear when enlarged, an area average when reduced, and exact at its own size.
#include "base/parallel.h"
#include "image/bitmap.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK = 16 };

// The pixels under one sample, along one axis. Those between the first and the last weigh `inner`.
typedef struct {
    int first, count; // they continue at 0 after the bitmap's last
    float head, inner, tail;
} Taps;

typedef struct {
    const Bitmap *bitmap;
    Raster *output;
    bool repeats_y;
    Taps *columns;
    int left, right; // the columns that any sample reads
    float *sums;     // a row for each thread
    size_t sums_stride;
} Job;

// Rounding errors must not let a neighbour into a sample that lies on a pixel.
static double snapped(double place) {
    double whole = floor(place + 0.5);
    return fabs(place - whole) < 1e-7 ? whole : place;
}

static Taps taps_for(const Span *span, int64_t index, int per_unit, int size, bool repeats) {
    double width = fmin(fmax(fabs(span->pitch) * per_unit, 1), size);
    double low = span_position(span, span->first + index) * per_unit - width / 2;
    low = repeats ? low - floor(low / size) * size : fmin(fmax(low, -width), size);
    low = snapped(fmin(fmax(low, -size), size));
    double high = snapped(low + width), first = floor(low), last = ceil(high) - 1;
    if (!repeats) first = fmin(fmax(first, 0), size - 1), last = fmin(fmax(last, 0), size - 1);
    Taps taps = {(int)first % size, (int)(last - first) + 1, 1, 0, 0};
    if (taps.count == 1) return taps;
    taps.head = (float)((first + 1 - low) / width);
    taps.inner = (float)(1 / width);
    taps.tail = (float)((high - last) / width);
    return taps;
}

static float weight_of(Taps taps, int tap) {
    return tap == 0 ? taps.head : tap == taps.count - 1 ? taps.tail : taps.inner;
}

static inline float level_at(const void *pixels, SampleType type, size_t index) {
    return type == SAMPLE_U8 ? (float)((const uint8_t *)pixels)[index]
                             : (float)((const uint16_t *)pixels)[index];
}

static float full_level(const Bitmap *bitmap) { return bitmap->type == SAMPLE_U8 ? 255 : 65535; }

// In blocks, which the compiler turns into vectors.
static inline void add_levels(float *restrict sums, const void *restrict pixels, SampleType type,
                              size_t from, size_t count, float weight) {
    size_t i = 0;
    for (; i + BLOCK <= count; i += BLOCK)
        for (size_t k = 0; k < BLOCK; k++)
            sums[i + k] += weight * level_at(pixels, type, from + i + k);
    for (; i < count; i++) sums[i] += weight * level_at(pixels, type, from + i);
}

static void sum_rows(const Job *job, Taps rows, float *sums) {
    const Bitmap *bitmap = job->bitmap;
    size_t channels = (size_t)bitmap->channels, left = (size_t)job->left * channels;
    size_t count = (size_t)job->right * channels - left;
    for (size_t i = 0; i < count; i++) sums[left + i] = 0;
    for (int tap = 0; tap < rows.count; tap++) {
        size_t row = (size_t)((rows.first + tap) % bitmap->height);
        size_t from = row * (size_t)bitmap->width * channels + left;
        if (bitmap->type == SAMPLE_U8)
            add_levels(sums + left, bitmap->pixels, SAMPLE_U8, from, count, weight_of(rows, tap));
        else
            add_levels(sums + left, bitmap->pixels, SAMPLE_U16, from, count, weight_of(rows, tap));
    }
}

static float sum_columns(const float *sums, ptrdiff_t channels, int width, Taps taps) {
    int column = taps.first;
    float sum = taps.head * sums[column * channels];
    for (int tap = 1; tap < taps.count; tap++) {
        if (++column == width) column = 0;
        sum += weight_of(taps, tap) * sums[column * channels];
    }
    return sum;
}

static bool resample_row(void *context, int worker, int row, Error *error) {
    (void)error;
    const Job *job = context;
    const Bitmap *bitmap = job->bitmap;
    float *sums = job->sums + (size_t)worker * job->sums_stride, full = full_level(bitmap);
    Taps rows = taps_for(&job->output->y, row, bitmap->width, bitmap->height, job->repeats_y);
    sum_rows(job, rows, sums);
    int64_t count = job->output->x.count;
    for (int channel = 0; channel < bitmap->channels; channel++) {
        float *out = raster_row(job->output, channel, row);
        for (int64_t i = 0; i < count; i++)
            out[i] = sum_columns(sums + channel, bitmap->channels, bitmap->width, job->columns[i]);
        for (int64_t i = 0; i < count; i++) out[i] = (out[i] < full ? out[i] : full) / full;
    }
    return true;
}

static void place_columns(Job *job, bool repeats) {
    int width = job->bitmap->width;
    job->left = width;
    for (int64_t i = 0; i < job->output->x.count; i++) {
        Taps taps = job->columns[i] = taps_for(&job->output->x, i, width, width, repeats);
        if (taps.first < job->left) job->left = taps.first;
        if (taps.first + taps.count > job->right) job->right = taps.first + taps.count;
    }
    if (job->right > width) job->left = 0, job->right = width;
}

static bool run(const FilterCall *call, Raster *input, Raster *output, const Machine *machine,
                Error *error) {
    (void)input;
    const Bitmap *bitmap = call->data;
    bool repeats = call->params[0] != 0;
    Job job = {bitmap, output, .repeats_y = repeats || call->period[1] != 0,
               .sums_stride = (size_t)bitmap->width * (size_t)bitmap->channels + BLOCK};
    job.columns = malloc((size_t)output->x.count * sizeof(Taps));
    job.sums = malloc((size_t)machine->threads * job.sums_stride * sizeof(float));
    bool done = false;
    if (!job.columns || !job.sums) {
        fail_memory(error);
    } else {
        place_columns(&job, repeats || call->period[0] != 0);
        done = parallel_for(machine->threads, (int)output->y.count, resample_row, &job, error);
    }
    free(job.columns);
    free(job.sums);
    return done;
}

// The mean difference between two columns (axis 0) or rows (axis 1), in 0..1.
static double step_between(const Bitmap *bitmap, int axis, int a, int b) {
    enum { MOST_PLACES = 512 };
    size_t channels = (size_t)bitmap->channels, row = (size_t)bitmap->width * channels;
    size_t across = axis ? row : channels, along = axis ? channels : row;
    size_t length = (size_t)(axis ? bitmap->width : bitmap->height), count = 0;
    double sum = 0;
    for (size_t i = 0; i < length; i += length / MOST_PLACES + 1)
        for (size_t at = i * along; at < i * along + channels; at++, count++)
            sum += fabsf(level_at(bitmap->pixels, bitmap->type, at + (size_t)a * across) -
                         level_at(bitmap->pixels, bitmap->type, at + (size_t)b * across));
    return sum / (double)count / full_level(bitmap);
}

// A tileable image fits the period, and steps across its border much as it does somewhere inside.
static bool has_seam(const FilterCall *call, int axis, double period) {
    const Bitmap *bitmap = call->data;
    int size = axis ? bitmap->height : bitmap->width;
    double pixels = fabs(period) * bitmap->width, largest = 0;
    if (fabs(pixels - fmax(floor(pixels / size + 0.5), 1) * size) > 0.5) return true;
    double border = step_between(bitmap, axis, size - 1, 0) - 1.0 / 255;
    for (int i = 1; i < size && border > 1.5 * largest; i++)
        largest = fmax(largest, step_between(bitmap, axis, i - 1, i));
    return border > 1.5 * largest;
}

const Filter bitmap_filter = {.name = "image", .run = run, .has_seam = has_seam};
