// The filter that shows a sketch, and the pictures that it keeps from frame to frame.
#include "ops/drawing/ink.h"
#include "ops/drawing/strokes.h"
#include "ops/filters/window.h"

#include <stdlib.h>

static void forget(KeptPicture *picture) {
    for (int channel = 0; channel < 4; channel++) free(picture->raster.planes[channel]);
    *picture = (KeptPicture){0};
}

void picture_cache_free(PictureCache *cache) {
    for (int i = 0; i < KEPT_PICTURES; i++) forget(&cache->pictures[i]);
}

static bool same_span(const Span *a, const Span *b) {
    return a->pitch == b->pitch && a->phase == b->phase && a->period == b->period &&
           a->first == b->first && a->count == b->count;
}

// NULL if there is no room for one, which costs only time.
static KeptPicture *picture_for(PictureCache *cache, const Raster *output, const Machine *machine) {
    KeptPicture *oldest = cache->pictures;
    for (KeptPicture *picture = oldest; picture < cache->pictures + KEPT_PICTURES; picture++) {
        if (same_span(&picture->raster.x, &output->x) && same_span(&picture->raster.y, &output->y))
            return picture;
        if (picture->last_use < oldest->last_use) oldest = picture;
    }
    forget(oldest);
    Machine share = *machine;
    share.buffer_budget /= 4L * KEPT_PICTURES;
    Raster plane = *output;
    for (int channel = 0; channel < 4; channel++) {
        Error ignored;
        if (!plane_create(&plane, &share, &ignored)) {
            forget(oldest);
            return NULL;
        }
        oldest->raster.planes[channel] = plane.planes[0];
    }
    oldest->raster.x = plane.x;
    oldest->raster.y = plane.y;
    oldest->raster.stride = plane.stride;
    return oldest;
}

static bool bring_up_to_date(KeptPicture *picture, const Drawing *drawing, const Machine *machine,
                             Error *error) {
    size_t count = drawing->lists[0].count + drawing->lists[1].count;
    size_t drawn = picture->era == drawing->era && picture->strokes <= count ? picture->strokes : 0;
    bool done = draw_strokes(drawing, drawn, &picture->raster, machine, error);
    picture->era = drawing->era;
    picture->strokes = done ? count : 0;
    picture->last_use = ++drawing->cache->uses;
    return done;
}

typedef struct {
    const InkKernels *kernels;
    const Raster *from, *to;
    float gain;
} Fade;

static void fade_row(void *context, int worker, int64_t y) {
    (void)worker;
    const Fade *fade = context;
    for (int channel = 0; channel < 4; channel++)
        fade->kernels->divide(raster_row(fade->to, channel, y), raster_row(fade->from, channel, y),
                              fade->gain, fade->to->x.count);
}

static bool run(const FilterCall *call, Raster *input, Raster *output, const Machine *machine,
                Error *error) {
    (void)input;
    const Drawing *drawing = call->data;
    bool locked = drawing->cache && !atomic_flag_test_and_set(&drawing->cache->busy);
    KeptPicture *kept = locked ? picture_for(drawing->cache, output, machine) : NULL;
    bool done = kept ? bring_up_to_date(kept, drawing, machine, error)
                     : draw_strokes(drawing, 0, output, machine, error);
    Fade fade = {ink_kernels_for(machine), kept ? &kept->raster : output, output, drawing->gain};
    if (done && (kept || drawing->gain != 1))
        for_each_row(output->y.count, fade_row, &fade, machine);
    if (locked) atomic_flag_clear(&drawing->cache->busy);
    return done;
}

const Filter drawing_filter = {.name = "sketch", .run = run};
