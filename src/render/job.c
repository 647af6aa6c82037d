#include "render/job.h"

#include "render/survey.h"

#include <math.h>
#include <stdlib.h>

Job *job_open(const Machine *machine, Cache *cache, Error *error) {
    Job *job = calloc(1, sizeof *job);
    if (!job) {
        fail_memory(error);
        return NULL;
    }
    job->surveyor.measure = survey;
    job->program.isa = machine->isa;
    job->machine = *machine;
    job->cache = cache;
    return job;
}

void job_close(Job *job) {
    if (!job) return;
    for (size_t i = 0; i < job->program.passes.count; i++)
        free(job->program.passes.items[i]->raster.planes[0]);
    for (size_t i = 0; i < job->spares.count; i++) free(job->spares.items[i]->planes[0]);
    arena_free(&job->program.arena);
    free(job);
}

bool job_try(Job *job, void (*work)(Job *job, void *argument), void *argument, Error *error) {
    job->program.arena.error = error;
    if (setjmp(job->program.arena.escape)) return false;
    work(job, argument);
    return true;
}

static Ruler ruler_of(const View *view, int axis) {
    int pixels = axis ? view->height : view->width, samples = view->samples;
    double origin = view->region[axis], length = view->region[2 + axis];
    // Every tile is the same, and the first is the most precise.
    if (view->tiled[axis]) origin = fmod(origin, axis ? view->aspect : 1);
    int steps = view->corners && pixels > 1 ? pixels - 1 : pixels;
    return (Ruler){origin, length / steps / samples, view->corners ? 0.5 - 0.5 * samples : 0.5,
                   pixels * samples, axis && view->flip_y};
}

Scene scene_of_view(const View *view, Ruler rulers[2]) {
    Scene scene = {view->aspect, .seed = view->seed, .t = view->t, .depth = {view->z},
                   .dims = view->has_z ? 3 : 2};
    for (int axis = 0; axis < AXES; axis++) scene.tiled[axis] = view->tiled[axis];
    for (int axis = 0; axis < 2; axis++) {
        rulers[axis] = ruler_of(view, axis);
        // Rounded, so that regions on one grid agree on it.
        double first =
            round((rulers[axis].origin / rulers[axis].step + rulers[axis].bias) * 0x1p14) * 0x1p-14;
        scene.phase[axis] = first - floor(first);
        scene.pitch[axis] = rulers[axis].step;
    }
    return scene;
}
