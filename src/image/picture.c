#include "image/picture.h"

#include "image/encoder.h"

#include <string.h>

static unsigned char *pixel_at(const Picture *picture, int x, int y) {
    size_t index = (size_t)y * (size_t)picture->width + (size_t)x;
    return picture->pixels + index * sink_pixel_bytes(&picture->sink);
}

static bool put(Sink *sink, int worker, const Strip *strip, Error *error) {
    (void)worker, (void)error;
    const Picture *picture = (Picture *)sink;
    for (int row = 0; row < strip->rows; row++)
        memcpy(pixel_at(picture, picture->left, picture->top + strip->top + row),
               strip->pixels + (size_t)row * strip->stride, sink_row_bytes(sink));
    return true;
}

bool picture_init(Picture *picture, const Sink *cell, int columns, int rows, Error *error) {
    *picture =
        (Picture){.sink = {cell->width, cell->height, cell->channels, cell->type, .put = put},
                  .width = cell->width * columns,
                  .height = cell->height * rows};
    size_t count = (size_t)picture->width * (size_t)picture->height;
    picture->pixels = calloc(count, sink_pixel_bytes(cell));
    return picture->pixels || fail_memory(error);
}

typedef struct {
    const Picture *picture;
    Sink *sink;
    unsigned char *strips[MAX_THREADS];
} Delivery;

static bool send_strip(void *context, int worker, int index, Error *error) {
    Delivery *delivery = context;
    Sink *sink = delivery->sink;
    size_t row_bytes = sink_row_bytes(sink);
    Strip strip = {.top = index * STRIP_ROWS,
                   .stride = (row_bytes / VECTOR_ALIGN + 2) * VECTOR_ALIGN};
    strip.rows = sink->height - strip.top < STRIP_ROWS ? sink->height - strip.top : STRIP_ROWS;
    if (!delivery->strips[worker])
        delivery->strips[worker] = aligned_alloc(VECTOR_ALIGN, strip.stride * STRIP_ROWS);
    if (!(strip.pixels = delivery->strips[worker])) {
        if (sink->abandon) sink->abandon(sink, strip.top);
        return fail_memory(error);
    }
    for (int row = 0; row < strip.rows; row++)
        memcpy(strip.pixels + (size_t)row * strip.stride,
               pixel_at(delivery->picture, 0, strip.top + row), row_bytes);
    return sink->put(sink, worker, &strip, error);
}

bool picture_send(const Picture *picture, Sink *sink, int threads, Error *error) {
    Delivery delivery = {.picture = picture, .sink = sink};
    int strips = (sink->height + STRIP_ROWS - 1) / STRIP_ROWS;
    bool sent = parallel_for(threads, strips, send_strip, &delivery, error);
    for (int worker = 0; worker < MAX_THREADS; worker++) free(delivery.strips[worker]);
    return sent;
}
