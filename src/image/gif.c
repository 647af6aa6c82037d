// GIF, with one palette for all frames. The palette needs every frame and a stateful recipe can be
// drawn only once, so frames wait in a spool file; then each is dithered and compressed on its own,
// in parallel.
#include "image/encoder.h"
#include "image/palette.h"

#include <cgif.h>
#include <errno.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SAMPLES = 1 << 18, SET_SLOTS = 4 * PALETTE_SIZE };
static const Colour OPAQUE = 0xff000000;

// The distinct colours, as long as a palette could hold them all: a sample might miss one.
typedef struct {
    Colour slots[SET_SLOTS]; // with OPAQUE, or 0
    int count;
} ColourSet;

typedef struct {
    ColourSet seen;
    Bytes pixels, indices, encoded;
    Ditherer *ditherer;
} Worker;

typedef struct {
    Encoder encoder;
    FILE *spool;
    atomic_bool transparent;
    Colour *samples; // one from each run of `sample_step` pixels; 0 where it was transparent
    size_t sample_step, sample_count;
    Palette palette;
    Worker *workers[MAX_THREADS];
} Gif;

static size_t frame_pixels(const Gif *gif) {
    return (size_t)gif->encoder.sink.width * (size_t)gif->encoder.sink.height;
}

static Worker *worker_of(Gif *gif, int index) {
    if (!gif->workers[index]) gif->workers[index] = calloc(1, sizeof(Worker));
    Worker *worker = gif->workers[index];
    size_t strip_bytes = sizeof(Colour) * STRIP_ROWS * (size_t)gif->encoder.sink.width;
    return worker && bytes_reserve(&worker->pixels, strip_bytes) ? worker : NULL;
}

static bool spool_failed(Error *error) {
    return fail(error, "cannot keep the GIF's frames in the temporary folder (TMPDIR): %s",
                strerror(errno));
}

// Writes or reads `count` pixels, from the `first` of the whole animation.
static bool spool(Gif *gif, bool writes, Bytes *pixels, size_t first, size_t count, Error *error) {
    int descriptor = fileno(gif->spool);
    for (size_t done = 0, size = count * sizeof(Colour); done < size;) {
        off_t offset = (off_t)(first * sizeof(Colour) + done);
        ssize_t moved = writes ? pwrite(descriptor, pixels->data + done, size - done, offset)
                               : pread(descriptor, pixels->data + done, size - done, offset);
        if (moved <= 0) return spool_failed(error);
        done += (size_t)moved;
    }
    return true;
}

static void remember(ColourSet *set, Colour colour) {
    colour |= OPAQUE;
    size_t slot = colour * 0x9e3779b1U >> 22;
    while (set->slots[slot] && set->slots[slot] != colour) slot = (slot + 1) % SET_SLOTS;
    set->count += !set->slots[slot];
    set->slots[slot] = colour;
}

static void survey(Gif *gif, Worker *worker, size_t first, size_t count) {
    const Colour *pixels = (const Colour *)worker->pixels.data;
    Colour common = OPAQUE;
    for (size_t i = 0; i < count; i++) common &= pixels[i];
    if (common != OPAQUE) atomic_store(&gif->transparent, true);
    for (size_t i = 0; i < count && worker->seen.count <= PALETTE_SIZE; i++)
        if (pixels[i] & OPAQUE) remember(&worker->seen, pixels[i]);

    // The place within each run is scrambled, so that no pattern falls between the samples.
    size_t step = gif->sample_step;
    for (size_t run = first / step; run * step < first + count; run++) {
        size_t at = run * step + (run * 0x9e3779b97f4a7c15U >> 20) % step;
        if (at >= first && at < first + count) gif->samples[run] = pixels[at - first];
    }
}

static bool put(Encoder *encoder, int worker_index, const Strip *strip, Error *error) {
    Gif *gif = (Gif *)encoder;
    Worker *worker = worker_of(gif, worker_index);
    if (!worker) return fail_memory(error);
    size_t width = (size_t)encoder->sink.width, row_bytes = width * sizeof(Colour);
    size_t count = 0;
    for (size_t row = 0; row < (size_t)strip->rows; row++, count += width)
        memcpy((Colour *)worker->pixels.data + count, strip->pixels + row * strip->stride,
               row_bytes);
    size_t first = (size_t)encoder->picture * frame_pixels(gif) + (size_t)strip->top * width;
    survey(gif, worker, first, count);
    return spool(gif, true, &worker->pixels, first, count, error);
}

static bool choose_palette(Gif *gif) {
    int limit = PALETTE_SIZE - gif->transparent;
    ColourSet all = {0};
    for (int i = 0; i < MAX_THREADS; i++)
        for (int slot = 0; gif->workers[i] && slot < SET_SLOTS && all.count <= limit; slot++)
            if (gif->workers[i]->seen.slots[slot])
                remember(&all, gif->workers[i]->seen.slots[slot]);
    bool exact = all.count <= limit;
    Colour *colours = exact ? all.slots : gif->samples;
    size_t count = 0, listed = exact ? SET_SLOTS : gif->sample_count;
    for (size_t i = 0; i < listed; i++)
        if (colours[i] & OPAQUE) colours[count++] = colours[i] & RGB_MASK;
    return palette_fit(&gif->palette, limit, colours, count);
}

static bool dither_frame(Gif *gif, Worker *worker, int frame, Error *error) {
    int width = gif->encoder.sink.width, height = gif->encoder.sink.height;
    if (!worker->ditherer) worker->ditherer = ditherer_new(&gif->palette);
    if (!worker->ditherer || !bytes_reserve(&worker->indices, frame_pixels(gif)))
        return fail_memory(error);
    for (int y = 0; y < height; y++) {
        size_t at = (size_t)y * (size_t)width, first = (size_t)frame * frame_pixels(gif) + at;
        size_t rows = (size_t)(height - y < STRIP_ROWS ? height - y : STRIP_ROWS);
        if (y % STRIP_ROWS == 0 &&
            !spool(gif, false, &worker->pixels, first, rows * (size_t)width, error))
            return false;
        const Colour *row = (Colour *)worker->pixels.data + (size_t)(y % STRIP_ROWS * width);
        dither_row(worker->ditherer, row, width, y, gif->transparent, worker->indices.data + at);
    }
    return true;
}

static int append(void *context, const uint8_t *bytes, const size_t size) {
    Bytes *encoded = context;
    size_t needed = encoded->size + size;
    if (needed > encoded->capacity && !bytes_reserve(encoded, 2 * needed)) return -1;
    memcpy(encoded->data + encoded->size, bytes, size);
    encoded->size = needed;
    return 0;
}

// In hundredths of a second, rounded so that the errors do not add up.
static uint16_t delay_of(int frame, double fps) {
    return (uint16_t)(lround((frame + 1) * 100.0 / fps) - lround(frame * 100.0 / fps));
}

// Makes a GIF of this frame alone, and keeps of it what belongs in the whole file.
static bool compress_frame(Gif *gif, Worker *worker, int frame) {
    const Settings *settings = &gif->encoder.settings;
    bool transparent = gif->transparent;
    uint8_t table[3 * PALETTE_SIZE] = {0};
    for (int i = 0; i < 3 * gif->palette.count; i++)
        table[3 * transparent + i] = (uint8_t)colour_part(gif->palette.colours[i / 3], i % 3);
    CGIF_Config config = {.pGlobalPalette = table,
                          .attrFlags = (settings->pictures > 1 ? CGIF_ATTR_IS_ANIMATED : 0) |
                                       (transparent ? CGIF_ATTR_HAS_TRANSPARENCY : 0),
                          .width = (uint16_t)settings->width,
                          .height = (uint16_t)settings->height,
                          .numGlobalPaletteEntries = (uint16_t)(gif->palette.count + transparent),
                          .numLoops = CGIF_INFINITE_LOOP,
                          .pWriteFn = append,
                          .pContext = &worker->encoded};
    worker->encoded.size = 0;
    CGIF *single = cgif_newgif(&config);
    if (!single) return false;
    if (frame > 0) worker->encoded.size = 0; // the header
    CGIF_FrameConfig image = {.pImageData = worker->indices.data,
                              .delay = delay_of(frame, settings->fps)};
    int added = cgif_addframe(single, &image);
    if (cgif_close(single) != CGIF_OK || added != CGIF_OK) return false;
    if (frame + 1 < settings->pictures) worker->encoded.size--; // the trailer
    return true;
}

static bool write_frame(Gif *gif, Worker *worker, int frame, Error *error) {
    Turn *turn = &gif->encoder.turns[0];
    if (!worker) return fail_memory(error);
    if (!dither_frame(gif, worker, frame, error)) return false;
    if (!compress_frame(gif, worker, frame)) return fail_memory(error);
    if (!turn_wait(turn, frame)) return true;
    if (!output_write(gif->encoder.output, worker->encoded.data, worker->encoded.size, error))
        return false;
    turn_pass(turn);
    return true;
}

static bool frame_task(void *context, int worker, int frame, Error *error) {
    Gif *gif = context;
    if (write_frame(gif, worker_of(gif, worker), frame, error)) return true;
    turn_cancel(&gif->encoder.turns[0]);
    return false;
}

static bool finish(Encoder *encoder, Error *error) {
    if (!choose_palette((Gif *)encoder)) return fail_memory(error);
    const Settings *settings = &encoder->settings;
    return parallel_for(settings->threads, settings->pictures, frame_task, encoder, error);
}

static bool start(Encoder *encoder, Error *error) {
    Gif *gif = (Gif *)encoder;
    if (sink_pixel_bytes(&encoder->sink) != sizeof(Colour)) return fail(error, "GIF takes RGBA");
    size_t total = frame_pixels(gif) * (size_t)encoder->settings.pictures;
    gif->sample_step = (total + MAX_SAMPLES - 1) / MAX_SAMPLES;
    gif->sample_count = (total + gif->sample_step - 1) / gif->sample_step;
    if (!(gif->samples = calloc(gif->sample_count, sizeof(Colour)))) return fail_memory(error);
    return (gif->spool = open_spool()) || spool_failed(error);
}

static void release(Encoder *encoder) {
    Gif *gif = (Gif *)encoder;
    for (int i = 0; i < MAX_THREADS; i++) {
        Worker *worker = gif->workers[i];
        if (!worker) continue;
        free(worker->pixels.data);
        free(worker->indices.data);
        free(worker->encoded.data);
        free(worker->ditherer);
        free(worker);
    }
    if (gif->spool) (void)fclose(gif->spool);
    free(gif->samples);
}

const Format gif_format = {"gif", sizeof(Gif), start, put, NULL, finish, release};
