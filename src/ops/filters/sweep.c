#include "ops/filters/sweep.h"

#include "base/parallel.h"
#include "ops/filters/window.h"

#include <stdlib.h>

// Wide enough that threads do not fight over the cache lines of neighbouring columns.
enum { LINES_PER_TASK = 4 * BUNDLE };

typedef struct {
    const Sweep *sweep;
    const FilterKernels *kernels;
    const Raster *from;
    Raster *to;
    int64_t lines, room;
    Scratch scratch;
} Job;

static void filter_rows(const Job *job, int64_t top, Bundle *line) {
    const Raster *from = job->from, *to = job->to;
    int rows = (int)smaller(BUNDLE, job->lines - top);
    job->kernels->read_rows(line, raster_row(from, 0, top), from->stride, rows, from->x.count);
    const Bundle *done = job->sweep->filter(job->sweep->plan, job->kernels, line, line + job->room);
    job->kernels->write_rows(done, raster_row(to, 0, top), to->stride, rows, to->x.count);
}

static void filter_columns(const Job *job, int64_t left, Bundle *line) {
    const Raster *from = job->from, *to = job->to;
    job->kernels->read_columns(line, from->planes[0] + left, from->stride, from->y.count);
    const Bundle *done = job->sweep->filter(job->sweep->plan, job->kernels, line, line + job->room);
    job->kernels->write_columns(done, to->planes[0] + left, to->stride, to->y.count);
}

static bool run_lines(void *context, int worker, int index, Error *error) {
    (void)error;
    const Job *job = context;
    int64_t first = (int64_t)index * LINES_PER_TASK;
    for (int64_t at = first; at < smaller(first + LINES_PER_TASK, job->lines); at += BUNDLE)
        (job->sweep->axis ? filter_columns : filter_rows)(job, at,
                                                          scratch_of(&job->scratch, worker));
    return true;
}

bool sweep_plane(const Sweep *sweep, const Raster *from, Raster *to, const Machine *machine,
                 Error *error) {
    int64_t lines = sweep->axis ? to->x.count : to->y.count;
    int64_t length =
        sweep->axis ? larger(from->y.count, to->y.count) : larger(from->x.count, to->x.count);
    int64_t room = larger(sweep->room, length) + BUNDLE;
    int tasks = (int)((lines + LINES_PER_TASK - 1) / LINES_PER_TASK);
    Machine team = *machine;
    team.threads = (int)smaller(team.threads, tasks);
    Job job = {sweep, filter_kernels_for(machine), from, to, lines, room, {0}};
    if (!scratch_create(&job.scratch, 2 * room * sizeof(Bundle), &team, error)) return false;
    bool done = parallel_for(team.threads, tasks, run_lines, &job, error);
    free(job.scratch.memory);
    return done;
}
