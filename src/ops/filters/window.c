#include "ops/filters/window.h"

#include "base/pages.h"
#include "base/parallel.h"
#include "ops/filters/kernels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS_PER_TASK = 32 };

ISA_DECLARE(const FilterKernels, filter_kernels);

const FilterKernels *filter_kernels_for(const Machine *machine) {
    static const FilterKernels *const builds[ISA_COUNT] = ISA_TABLE(filter_kernels);
    return builds[machine->isa];
}

int64_t whole_samples(double samples) { return (int64_t)floor(fmin(samples, 0x1p28)); }

void add_margin(const Span *output, int64_t margin, Span *input) {
    input->first = output->first - margin;
    input->count = output->count + 2 * margin;
}

static size_t rounded_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

bool fits_budget(int64_t count, size_t size, const Machine *machine, Error *error) {
    return (size_t)count <= machine->buffer_budget / size ||
           fail(error,
                "a filter needs working memory past the limit of %zu MiB for filter buffers; draw "
                "less, filter less far, or raise --buffer-budget",
                machine->buffer_budget >> 20);
}

bool scratch_create(Scratch *scratch, size_t bytes, const Machine *machine, Error *error) {
    scratch->step = rounded_up(bytes, VECTOR_ALIGN) + VECTOR_ALIGN;
    scratch->memory = NULL;
    // One thread's share decides, so that the count of threads cannot make a render fail.
    if (!fits_budget(1, scratch->step, machine, error)) return false;
    scratch->memory = pages_take(scratch->step * machine->threads);
    return scratch->memory || fail_memory(error);
}

bool plane_create(Raster *raster, const Machine *machine, Error *error) {
    raster->channels = 1;
    raster->stride = rounded_up(raster->x.count, MAX_LANES) + MAX_LANES;
    raster->planes[0] = NULL;
    size_t row_bytes = raster->stride * sizeof(float);
    if (!fits_budget(raster->y.count, row_bytes, machine, error)) return false;
    raster->planes[0] = pages_take(row_bytes * raster->y.count);
    return raster->planes[0] || fail_memory(error);
}

Raster plane_of(const Raster *raster, int channel) {
    return (Raster){raster->x, raster->y, 1, raster->stride, {raster->planes[channel]}};
}

void copy_shifted(float *to, int64_t count, const float *from, int64_t shift, int64_t width) {
    for (int64_t x = 0, run; x < count; x += run) {
        int64_t start = wrapped(x + shift, width);
        run = smaller(count - x, width - start);
        memcpy(to + x, from + start, run * sizeof *to);
    }
}

void crop_row(const Raster *from, Raster *to, int64_t y) {
    const float *row = raster_row(from, 0, span_index(&from->y, to->y.first + y));
    copy_shifted(raster_row(to, 0, y), to->x.count, row, span_index(&from->x, to->x.first),
                 from->x.count);
}

typedef struct {
    int64_t count;
    RowWork *work;
    void *context;
} Rows;

static bool run_rows(void *context, int worker, int index, Error *error) {
    (void)error;
    const Rows *rows = context;
    int64_t first = (int64_t)index * ROWS_PER_TASK;
    for (int64_t row = first; row < smaller(first + ROWS_PER_TASK, rows->count); row++)
        rows->work(rows->context, worker, row);
    return true;
}

void for_each_row(int64_t count, RowWork *work, void *context, const Machine *machine) {
    Rows rows = {count, work, context};
    int tasks = (int)((count + ROWS_PER_TASK - 1) / ROWS_PER_TASK);
    Error unused;
    parallel_for(machine->threads, tasks, run_rows, &rows, &unused);
}
