#include "render/sampler.h"

#include "base/pages.h"
#include "render/rasters.h"

#include <math.h>
#include <stdlib.h>

// Rasters grow to hold the points that miss them, up to this side; then they move instead.
enum { LEAST_MARGIN = 48, MOST_SIDE = 4096 };

struct Sampler {
    Scene scene;
    Machine machine;
    Cache *cache;
    const Node *nodes[MAX_CHANNELS];
    int channels;
    bool has_depth; // points come with a z
    Job *job;       // NULL until it is first run
    const Tape *tape;
    float *scratch;
    Miss miss;
    bool only_grows;
};

static void compile(Job *job, void *argument) {
    Sampler *sampler = argument;
    Op *ops[MAX_CHANNELS];
    lower(&job->program, &sampler->scene, &job->surveyor, sampler->nodes, sampler->channels, ops);
    sampler->tape = tape_lay(&job->program, ops, sampler->channels, true);
    rasters_hold(job, sampler->tape);
    sampler->scratch = pages_take(sampler->tape->scratch_floats * sizeof(float));
    if (!sampler->scratch) give_up(&job->program.arena, fail_memory(job->program.arena.error));
    tape_prepare(sampler->tape, sampler->scratch);
}

static void forget(Sampler *sampler) {
    job_close(sampler->job);
    free(sampler->scratch);
    sampler->job = NULL;
    sampler->tape = NULL;
    sampler->scratch = NULL;
}

static bool recompile(Sampler *sampler, Error *error) {
    forget(sampler);
    sampler->job = job_open(&sampler->machine, sampler->cache, error);
    return sampler->job && job_try(sampler->job, compile, sampler, error);
}

Sampler *sampler_new(const View *view, const Node *const *nodes, int channels, int dims,
                     Cache *cache, Error *error) {
    Sampler *sampler = malloc(sizeof *sampler);
    if (!sampler) {
        fail_memory(error);
        return NULL;
    }
    Ruler rulers[2];
    *sampler = (Sampler){scene_of_view(view, rulers), view->machine, cache, .channels = channels};
    // A filter needs one z, so a filtered field is compiled again for each.
    sampler->scene.depth_varies = dims > 2;
    for (int c = 0; c < channels; c++) {
        sampler->nodes[c] = nodes[c];
        sampler->scene.depth_varies &= !nodes[c]->filtered;
    }
    if (dims > 2) sampler->scene.dims = dims;
    sampler->has_depth = dims > 2;
    return sampler;
}

void sampler_free(Sampler *sampler) {
    if (sampler) forget(sampler);
    free(sampler);
}

size_t sampler_bytes(const Sampler *sampler) {
    const Job *job = sampler->job;
    return sampler->tape ? job->program.arena.bytes + job->raster_bytes +
                               sampler->tape->scratch_floats * sizeof(float)
                         : 0;
}

static void cover_miss(Job *job, void *argument) {
    const Sampler *sampler = argument;
    const Miss *miss = &sampler->miss;
    const Raster *raster = miss->raster;
    double low[2], high[2];
    for (int axis = 0; axis < 2; axis++) {
        const Span *span = axis ? &raster->y : &raster->x;
        low[axis] = miss->low[axis], high[axis] = miss->high[axis];
        double first = fmin(low[axis], (double)span->first),
               last = fmax(high[axis], (double)(span->first + span->count));
        if (raster->planes[0] && (sampler->only_grows || last - first < MOST_SIDE))
            low[axis] = first, high[axis] = last;
        double margin = fmax(LEAST_MARGIN, (high[axis] - low[axis]) / 8);
        low[axis] -= margin, high[axis] += margin;
    }
    rasters_move(job, (Pass *)raster, low, high);
}

static bool too_wide(const Miss *miss) {
    return (int64_t)miss->high[0] - miss->low[0] > MOST_SIDE ||
           (int64_t)miss->high[1] - miss->low[1] > MOST_SIDE;
}

typedef enum { FAILED, DONE, ONE_AT_A_TIME } Outcome;

static Outcome run_together(Sampler *sampler, Points *points, int first, int count, Error *error) {
    double position[AXES][TILE_COLUMNS];
    int dims = sampler->scene.depth_varies ? sampler->scene.dims : 2;
    for (int axis = 0; axis < dims; axis++) {
        const double *given = points->position[axis] + first;
        for (int from = 0; from < count; from += MAX_LANES)
            for (int lane = 0; lane < MAX_LANES; lane++)
                position[axis][from + lane] = given[count - 1];
        for (int i = 0; i < count - 1; i++) position[axis][i] = given[i];
    }
    Tile tile = {
        sampler->scratch, {position[0], position[1], position[2], position[3]}, count, 1, true,
        &sampler->miss};
    for (size_t misses = 0;; misses++) {
        sampler->miss.raster = NULL;
        tape_run(sampler->tape, &tile);
        if (!sampler->miss.raster) break;
        if (count > 1 && too_wide(&sampler->miss)) return ONE_AT_A_TIME;
        // Two reads that lie far apart would move a raster to and fro for ever.
        sampler->only_grows = misses >= sampler->tape->reads.count;
        if (!job_try(sampler->job, cover_miss, sampler, error)) return FAILED;
    }
    for (int c = 0; c < sampler->channels; c++) {
        Slot result = sampler->tape->results[c];
        for (int i = 0; i < count; i++)
            points->values[c][first + i] =
                slot_floats(sampler->scratch, result)[slot_index(result, i, 0)] + 0;
    }
    return DONE;
}

static bool run_one(Sampler *sampler, Points *points, int i, Error *error) {
    Scene *scene = &sampler->scene;
    bool stale = !sampler->job;
    for (int axis = 2; sampler->has_depth && !scene->depth_varies && axis < scene->dims; axis++) {
        stale |= scene->depth[axis - 2] != points->position[axis][i];
        scene->depth[axis - 2] = points->position[axis][i];
    }
    return (!stale || recompile(sampler, error)) && run_together(sampler, points, i, 1, error);
}

bool sampler_run(Sampler *sampler, Points *points, Error *error) {
    Outcome outcome = ONE_AT_A_TIME;
    if (!sampler->has_depth || sampler->scene.depth_varies)
        outcome = sampler->job || recompile(sampler, error)
                      ? run_together(sampler, points, 0, points->count, error)
                      : FAILED;
    for (int i = 0; outcome == ONE_AT_A_TIME && i < points->count; i++)
        if (!run_one(sampler, points, i, error)) return false;
    return outcome != FAILED;
}
