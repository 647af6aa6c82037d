// Finds seams by comparing opposite borders of a small render in which nothing is made to repeat
// that does not do so of itself. Most recipes have no such value, and are not drawn at all.
#include "render/rasters.h"

#include <math.h>
#include <string.h>

enum { SIDE = 128, SLICE_SIDE = 12, MOST_PROBES = SLICE_SIDE * SLICE_SIDE };
// A step may lie exactly on the border, so it is also probed just before and just after.
#define NUDGE 1e-5
#define TOLERANCE (1 / 512.0F)

typedef struct {
    View view;
    const Node *const *nodes;
    int count;
    int axis; // of the seam that was found, or -1
} Search;

// The two borders to compare. Those of z need a tape each; x and y share one.
typedef struct {
    const Tape *tape;
    int axis;
    double start[2], length[2]; // of the tile in x and y
} Borders;

static const Tape *compile_at(Job *job, const Search *search, double z) {
    Ruler rulers[2];
    Scene scene = scene_of_view(&search->view, rulers);
    scene.depth[0] = z;
    Op **ops = ARENA_NEW(&job->program.arena, Op *, search->count);
    lower(&job->program, &scene, &job->surveyor, search->nodes, search->count, ops);
    return job->program.suspects.count ? tape_lay(&job->program, ops, search->count, false) : NULL;
}

// `along` counts tiles.
static Raster *draw_border(Job *job, const Search *search, const Borders *borders, double along) {
    Ruler rulers[2];
    for (int axis = 0; axis < 2; axis++) {
        int count = borders->axis == 2 ? SLICE_SIDE : SIDE;
        double start = borders->start[axis], length = borders->length[axis];
        rulers[axis] = axis == borders->axis
                           ? (Ruler){start + along * length, 1, .count = 1}
                           : (Ruler){start * count / length + 0.4, count / length, .count = count};
    }
    return raster_draw(job, borders->axis == 2 ? compile_at(job, search, along) : borders->tape,
                       rulers);
}

static bool same_at(const Raster *near, const Raster *far, int probe) {
    size_t at = (size_t)(probe / near->x.count) * near->stride + (size_t)(probe % near->x.count);
    for (int c = 0; c < near->channels; c++) {
        float a = raster_plane(near, c)[at], b = raster_plane(far, c)[at];
        if (fabsf(a - b) > TOLERANCE * fmaxf(1, fabsf(a))) return false;
    }
    return true;
}

static bool borders_differ(Job *job, const Search *search, const Borders *borders) {
    static const double nudges[] = {0, NUDGE, -NUDGE};
    bool matched[MOST_PROBES] = {0};
    int unmatched = MOST_PROBES;
    for (int i = 0; i < 3 && unmatched; i++) {
        Raster *near = draw_border(job, search, borders, nudges[i]),
               *far = draw_border(job, search, borders, 1 + nudges[i]);
        unmatched = 0;
        for (int probe = 0; probe < near->x.count * near->y.count; probe++) {
            matched[probe] |= same_at(near, far, probe);
            unmatched += !matched[probe];
        }
        raster_free(job, near);
        raster_free(job, far);
    }
    return unmatched > 0;
}

static void compare(Job *job, Search *search, Borders borders, int axis) {
    borders.axis = axis;
    if (search->axis < 0 && borders_differ(job, search, &borders)) search->axis = axis;
}

// A filter's result always repeats, so its input is compared too.
static void compare_input(Job *job, Search *search, Pass *pass) {
    Borders borders = {.tape = pass_tape(job, pass)};
    for (int axis = 0; axis < 2; axis++) {
        borders.start[axis] = isnan(pass->border[axis]) ? 0 : pass->border[axis];
        borders.length[axis] = pass->call.period[axis] > 0 ? pass->call.period[axis] : 1;
    }
    rasters_hold(job, borders.tape);
    for (int axis = 0; axis < 2; axis++)
        if (!isnan(pass->border[axis])) compare(job, search, borders, axis);
}

static void search_borders(Job *job, void *argument) {
    Search *search = argument;
    const View *view = &search->view;
    Borders borders = {compile_at(job, search, view->z), .length = {1, view->aspect}};
    search->axis = -1;
    if (!borders.tape) return;
    rasters_hold(job, borders.tape);
    for (int axis = 0; axis < 2 + view->has_z; axis++)
        if (view->tiled[axis]) compare(job, search, borders, axis);
    for (size_t i = 0; i < job->program.passes.count; i++) {
        Pass *pass = job->program.passes.items[i];
        if (pass->call.inputs) compare_input(job, search, pass);
    }
}

static Job *search_with(Search *search, const Site *open_only, Cache *cache, Error *error) {
    Job *job = job_open(&search->view.machine, cache, error);
    if (!job) return NULL;
    job->program.open_borders = true;
    job->program.open_only = open_only;
    if (job_try(job, search_borders, search, error)) return job;
    job_close(job);
    return NULL;
}

// The first line that makes a seam by itself.
static bool blame(Search *search, const Program *program, Cache *cache, Suspect *culprit,
                  Error *error) {
    *culprit = program->suspects.items[0];
    for (size_t i = 0; program->suspects.count > 1 && i < program->suspects.count; i++) {
        Job *job = search_with(search, &program->suspects.items[i].site, cache, error);
        if (!job) return false;
        job_close(job);
        if (search->axis < 0) continue;
        *culprit = program->suspects.items[i];
        break;
    }
    return true;
}

bool find_seam(const View *view, const Node *const *nodes, int count, Cache *cache, Error *seam,
               Error *error) {
    static const char *const borders[] = {"left and right borders", "top and bottom borders",
                                          "first and last slices"};
    seam->text[0] = '\0';
    if (!count || !(view->tiled[0] || view->tiled[1] || view->tiled[2])) return true;
    Search search = {*view, nodes, .count = count};
    search.view.width = SIDE;
    search.view.height = (int)fmin(fmax(1, round(SIDE * view->aspect)), 16 * SIDE);
    search.view.samples = 1;
    search.view.corners = false;
    memcpy(search.view.region, (double[]){0, 0, 1, view->aspect}, sizeof view->region);
    Job *job = search_with(&search, NULL, cache, error);
    if (!job) return false;
    int axis = search.axis;
    Suspect culprit;
    bool ok = axis < 0 || blame(&search, &job->program, cache, &culprit, error);
    if (ok && axis >= 0)
        fail_at(seam, culprit.site, "%s, so the %s would show a seam", culprit.cause,
                borders[axis]);
    job_close(job);
    return ok;
}
