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

static double to_places(double number, int places) {
    return ldexp(round(ldexp(number, places)), -places);
}

// Its numbers lose their last bits, so that regions on one grid agree on that grid exactly.
static Ruler ruler_of(const View *view, int axis) {
    int pixels = axis ? view->height : view->width, samples = view->samples;
    double origin = view->region[axis], length = view->region[2 + axis];
    // Every tile is the same, and the first is the most precise.
    if (view->tiled[axis]) origin = fmod(origin, axis ? view->aspect : 1);
    int steps = view->corners && pixels > 1 ? pixels - 1 : pixels, exponent;
    double density = to_places(frexp(steps * samples / length, &exponent), 44);
    density = ldexp(density, exponent);
    return (Ruler){to_places(origin * density, 20) + (view->corners ? 0.5 - 0.5 * samples : 0.5),
                   density, pixels * samples, axis && view->flip_y};
}

Scene scene_of_view(const View *view, Ruler rulers[2]) {
    Scene scene = {view->aspect, .seed = view->seed, .t = view->t, .depth = {view->z},
                   .dims = view->has_z ? 3 : 2};
    for (int axis = 0; axis < AXES; axis++) scene.tiled[axis] = view->tiled[axis];
    for (int axis = 0; axis < 2; axis++) {
        rulers[axis] = ruler_of(view, axis);
        scene.phase[axis] = rulers[axis].first - floor(rulers[axis].first);
        scene.pitch[axis] = 1 / rulers[axis].density;
    }
    return scene;
}
