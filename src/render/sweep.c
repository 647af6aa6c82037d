#include "render/sweep.h"

#include "base/pages.h"
#include "base/parallel.h"
#include "render/patches.h"

#include <stdlib.h>

enum { TILE_PLACES = TILE_COLUMNS * TILE_ROWS / MAX_LANES };
// Below this many steps over all tiles, starting a thread costs more than it saves.
enum { LEAST_SHARED_WORK = 400 };

typedef struct {
    Job *job;
    Sweep *sweep;
    int width, height, strips;
    Slot *means;          // of supersampled results, past the tape's own scratch memory
    double *positions[2]; // for each sample of a pixel, a run of whole tiles
    size_t padded[2];     // the length of such a run
    float *scratch[MAX_THREADS];
} Run;

static int strips_of(const Sweep *sweep) {
    return (sweep->rulers[1].count / sweep->samples + STRIP_ROWS - 1) / STRIP_ROWS;
}

int sweep_workers(const Job *job, const Sweep *sweep) {
    int strips = strips_of(sweep);
    double tiles =
        (double)sweep->rulers[0].count * sweep->rulers[1].count / (TILE_COLUMNS * TILE_ROWS);
    if (tiles * (double)(sweep->tape->step_count + 8) < LEAST_SHARED_WORK) return 1;
    return job->machine.threads < strips ? job->machine.threads : strips;
}

static const char *name_for_users(const Op *op) {
    static const char *const symbols[OP_COUNT] = {[OP_add] = "+",
                                                  [OP_sub] = "-",
                                                  [OP_mul] = "*",
                                                  [OP_square] = "*",
                                                  [OP_div] = "/",
                                                  [OP_fma] = "+ or *",
                                                  [OP_mod] = "%",
                                                  [OP_pow] = "^",
                                                  [OP_sin_turns] = "sin or cos",
                                                  [OP_smooth] = "smoothstep"};
    if (op->code == OP_raster && pass_read_by(op)->call.filter)
        return pass_read_by(op)->call.filter->name;
    return symbols[op->code] ? symbols[op->code] : op_types[op->code].name;
}

static bool report_nan(const Run *run, const Tile *tile, const Patch *patch, Slot result, int at,
                       Error *error) {
    int column = at % TILE_COLUMNS, row = at / TILE_COLUMNS;
    const Op *op = tape_trace_nan(run->sweep->tape, tile, result, column, row);
    Site site = op ? op->site : (Site){0};
    const char *name = op ? name_for_users(op) : "arithmetic";
    const char *advice = "some value before it is too large for a float";
    if (run->sweep->is_picture)
        return fail_at(error, site, "'%s' made a NaN, which reached pixel (%d, %d): %s", name,
                       patch->left + column, patch->top + row, advice);
    return fail_at(
        error, site,
        "'%s' made a NaN, which reached a filter or statistic at the pixel x = %g, y = %g: %s",
        name, tile->position[0][column], tile->position[1][row], advice);
}

static bool list_positions(Run *run, int axis) {
    const Ruler *ruler = &run->sweep->rulers[axis];
    int samples = run->sweep->samples, pixels = ruler->count / samples;
    size_t padded = run->padded[axis] =
        ((size_t)pixels + TILE_COLUMNS - 1) / TILE_COLUMNS * TILE_COLUMNS;
    double *position = run->positions[axis] =
        pages_take(padded * (size_t)samples * sizeof *position);
    for (int sample = 0; position && sample < samples; sample++) {
        int within = ruler->reversed ? samples - 1 - sample : sample;
        for (int i = 0; i < (int)padded; i++)
            *position++ = ruler_position(ruler, (i < pixels ? i : pixels - 1) * samples + within);
    }
    return run->positions[axis];
}

static bool run_tile(const Run *run, Patch *patch, Error *error) {
    const Sweep *sweep = run->sweep;
    const PatchKernels *kernels = patch_kernels(run->job->machine.isa);
    Tile tile = {patch->scratch, .columns = TILE_COLUMNS, .rows = patch->rows};
    for (int samples = sweep->samples, sample = 0; sample < samples * samples; sample++) {
        tile.position[0] =
            run->positions[0] + (size_t)(sample % samples) * run->padded[0] + patch->left;
        tile.position[1] =
            run->positions[1] + (size_t)(sample / samples) * run->padded[1] + patch->top;
        tape_run(sweep->tape, &tile);
        for (int i = 0; i < sweep->tape->result_count; i++) {
            Slot result = sweep->tape->results[i];
            int at = kernels->find_nan(patch, result);
            if (at >= 0) return report_nan(run, &tile, patch, result, at, error);
            if (samples > 1) kernels->add_to_mean(patch, run->means[i], result, sample);
        }
    }
    patch->results = sweep->samples > 1 ? run->means : sweep->tape->results;
    return true;
}

static bool prepare_worker(Run *run, int worker, Error *error) {
    const Tape *tape = run->sweep->tape;
    size_t means =
        run->sweep->samples > 1 ? (size_t)tape->result_count * TILE_PLACES * MAX_LANES : 0;
    run->scratch[worker] = pages_take((tape->scratch_floats + means) * sizeof(float));
    if (!run->scratch[worker]) return fail_memory(error);
    tape_prepare(tape, run->scratch[worker]);
    return true;
}

static bool run_strip(void *context, int worker, int strip, Error *error) {
    Run *run = context;
    Sweep *sweep = run->sweep;
    Progress *progress = worker == 0 ? run->job->progress : NULL;
    bool ok = run->scratch[worker] || prepare_worker(run, worker, error);
    Patch patch = {worker, .top = strip * STRIP_ROWS, .scratch = run->scratch[worker]};
    patch.rows = run->height - patch.top < STRIP_ROWS ? run->height - patch.top : STRIP_ROWS;
    for (; ok && patch.left < run->width; patch.left += TILE_COLUMNS) {
        patch.columns =
            run->width - patch.left < TILE_COLUMNS ? run->width - patch.left : TILE_COLUMNS;
        ok = run_tile(run, &patch, error);
        if (ok) sweep->take(sweep, &patch);
    }
    if (sweep->end_strip) ok = sweep->end_strip(sweep, &patch, !ok, error) && ok;
    return ok &&
           (!progress ||
            progress->report(progress, sweep->is_picture ? (strip + 1.0) / run->strips : 0, error));
}

bool sweep_run(Job *job, Sweep *sweep, Error *error) {
    Run run = {job, sweep, sweep->rulers[0].count / sweep->samples,
               sweep->rulers[1].count / sweep->samples, .strips = strips_of(sweep)};
    int results = sweep->tape->result_count, workers = sweep_workers(job, sweep);
    run.means = malloc((size_t)results * sizeof(Slot));
    if (!run.means) return fail_memory(error);
    bool ok = (list_positions(&run, 0) && list_positions(&run, 1)) || fail_memory(error);
    for (int i = 0; ok && i < results; i++)
        run.means[i] = (Slot){
            (uint32_t)(sweep->tape->scratch_floats / MAX_LANES) + (uint32_t)i * TILE_PLACES, FULL};
    ok = ok && parallel_for(workers, run.strips, run_strip, &run, error);
    for (int worker = 0; worker < workers; worker++) free(run.scratch[worker]);
    for (int axis = 0; axis < 2; axis++) free(run.positions[axis]);
    free(run.means);
    return ok;
}
