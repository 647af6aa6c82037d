// PNG and APNG. Strips are gathered into bands of a size that depends on the picture alone; each
// band is filtered and compressed by the thread that completed it, and written in order.
#include "image/encoder.h"
#include "image/png_plan.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <math.h>
#include <string.h>

// A band holds at least this, so that starting it afresh costs little of the file's size.
enum { FAST_BAND_BYTES = 180 << 10, SMALL_BAND_BYTES = 1 << 20 };
enum { GATHER_TURN, PLAN_TURN, WRITE_TURN };

typedef struct {
    Squeezer squeezer;
    Bytes rows; // the row above the band, then the band's own unless a single strip holds them
} Worker;

typedef struct {
    Encoder encoder;
    const RowKernels *kernels;
    size_t stride;
    int band_rows;
    Bytes gathering; // as Worker.rows, for the band that is next to be completed
    Outcome usual;   // of the file's first band
    z_stream stream; // for small files, which are one stream so as to lose nothing between bands
    uint32_t adler, sequence;
    Worker *workers[MAX_THREADS];
} Png;

// Up to a few dozen bytes of headers.
typedef struct {
    uint8_t data[32];
    size_t size;
} Fields;

static void add(Fields *fields, int bytes, uint32_t value) {
    while (bytes-- > 0) fields->data[fields->size++] = (uint8_t)(value >> (8 * bytes));
}

// Any of the three parts may be NULL.
static bool write_chunk(Png *png, const char *type, Fields *head, const Bytes *body, Fields *tail,
                        Error *error) {
    Bytes parts[] = {head ? (Bytes){head->data, head->size, 0} : (Bytes){0},
                     body ? *body : (Bytes){0},
                     tail ? (Bytes){tail->data, tail->size, 0} : (Bytes){0}};
    Fields start = {0}, end = {0};
    add(&start, 4, (uint32_t)(parts[0].size + parts[1].size + parts[2].size));
    memcpy(start.data + 4, type, 4);
    uint32_t crc = crc32_gzip_refl(0, start.data + 4, 4);
    Output *output = png->encoder.output;
    if (!output_write(output, start.data, 8, error)) return false;
    for (int i = 0; i < 3; i++) {
        if (parts[i].size) crc = crc32_gzip_refl(crc, parts[i].data, parts[i].size);
        if (!output_write(output, parts[i].data, parts[i].size, error)) return false;
    }
    add(&end, 4, crc);
    return output_write(output, end.data, 4, error);
}

static bool is_animated(const Png *png) { return png->encoder.format == &apng_format; }

static bool write_header(Png *png, Error *error) {
    static const uint8_t colour_types[] = {0, 0, 4, 2, 6};
    const Settings *settings = &png->encoder.settings;
    Fields header = {0}, perceptual = {{0}, 1}, animation = {0};
    add(&header, 4, (uint32_t)settings->width);
    add(&header, 4, (uint32_t)settings->height);
    add(&header, 1, settings->type == SAMPLE_U16 ? 16 : 8);
    add(&header, 1, colour_types[settings->channels]);
    add(&header, 3, 0);
    add(&animation, 4, (uint32_t)settings->pictures);
    add(&animation, 4, 0); // loops for ever
    return output_write(png->encoder.output, "\x89PNG\r\n\x1a\n", 8, error) &&
           write_chunk(png, "IHDR", &header, NULL, NULL, error) &&
           (!settings->srgb || write_chunk(png, "sRGB", &perceptual, NULL, NULL, error)) &&
           (!is_animated(png) || write_chunk(png, "acTL", &animation, NULL, NULL, error));
}

static bool write_frame_control(Png *png, Error *error) {
    const Settings *settings = &png->encoder.settings;
    // The delay is a fraction of two 16-bit numbers.
    uint32_t seconds = 1;
    while (fmod(settings->fps * seconds, 1) != 0 && seconds < 10000 &&
           settings->fps * seconds * 10 < UINT16_MAX)
        seconds *= 10;
    Fields control = {0};
    add(&control, 4, png->sequence++);
    add(&control, 4, (uint32_t)settings->width);
    add(&control, 4, (uint32_t)settings->height);
    add(&control, 4, 0);
    add(&control, 4, 0);
    add(&control, 2, seconds);
    add(&control, 2, (uint32_t)lround(settings->fps * seconds));
    add(&control, 2, 0); // each frame replaces the last
    return write_chunk(png, "fcTL", &control, NULL, NULL, error);
}

static bool write_band(Png *png, const Squeezer *squeezer, uint32_t adler, bool first, bool last,
                       Error *error) {
    Fields head = {0}, tail = {0};
    bool is_default_image = png->encoder.picture == 0;
    if (first && is_animated(png) && !write_frame_control(png, error)) return false;
    z_off_t length = (z_off_t)squeezer->filtered.size;
    png->adler = first ? adler : (uint32_t)adler32_combine(png->adler, adler, length);
    if (!first && !last && squeezer->packed.size == 0) return true;
    if (!is_default_image) add(&head, 4, png->sequence++);
    if (first) add(&head, 2, 0x7801); // zlib's header
    if (last) add(&tail, 4, png->adler);
    const char *type = is_default_image ? "IDAT" : "fdAT";
    return write_chunk(png, type, &head, &squeezer->packed, &tail, error);
}

static bool encode_band(Png *png, Squeezer *squeezer, const Band *band, int number, bool last,
                        Error *error) {
    Turn *turns = png->encoder.turns;
    bool small = png->encoder.settings.small;
    Plan plan = {0};
    if (small) {
        if (!plan_small(squeezer, band, &plan) || !squeezer_filter(squeezer, band, plan.filter))
            return fail_memory(error);
    } else {
        bool first_picture = png->encoder.picture == 0, leads = first_picture && number == 0;
        if (first_picture && !leads && !turn_wait(&turns[PLAN_TURN], 1)) return true;
        Outcome usual = png->usual;
        if (!squeeze_fast(squeezer, band, number, last, leads ? &png->usual : &usual))
            return fail_memory(error);
        if (leads) turn_pass(&turns[PLAN_TURN]);
    }
    uint32_t adler = isal_adler32(1, squeezer->filtered.data, squeezer->filtered.size);

    if (!turn_wait(&turns[WRITE_TURN], number)) return true;
    if (small && !squeezer_continue(squeezer, &png->stream, plan.method, last))
        return fail_memory(error);
    if (!write_band(png, squeezer, adler, number == 0, last, error)) return false;
    turn_pass(&turns[WRITE_TURN]);
    return true;
}

static bool reserve_rows(const Png *png, Bytes *rows) {
    size_t count = png->band_rows > STRIP_ROWS ? (size_t)png->band_rows + 1 : 1;
    return bytes_reserve(rows, count * png->stride);
}

// Adds a strip to the band being gathered. If that completes it, the worker takes it away.
static Band gather(Png *png, Worker *worker, const Strip *strip, bool completes) {
    const Sink *sink = &png->encoder.sink;
    int held = strip->top % png->band_rows;
    uint8_t *rows = png->gathering.data;
    Band band = {rows,
                 strip->pixels,
                 strip->stride,
                 sink_row_bytes(sink),
                 sink_pixel_bytes(sink),
                 held + strip->rows};
    if (strip->top == 0) memset(rows, 0, png->stride);
    if (png->band_rows > STRIP_ROWS) {
        for (int row = 0; row < strip->rows; row++)
            memcpy(rows + (size_t)(1 + held + row) * png->stride,
                   strip->pixels + (size_t)row * strip->stride, band.row_bytes);
        band.pixels = rows + png->stride;
        band.stride = png->stride;
    }
    if (!completes) return band;
    Bytes spare = worker->rows;
    worker->rows = png->gathering;
    png->gathering = spare;
    memcpy(spare.data, band.pixels + (size_t)(band.rows - 1) * band.stride, band.row_bytes);
    return band;
}

static bool put(Encoder *encoder, int worker_index, const Strip *strip, Error *error) {
    Png *png = (Png *)encoder;
    if (!png->workers[worker_index]) png->workers[worker_index] = calloc(1, sizeof(Worker));
    Worker *worker = png->workers[worker_index];
    if (!worker || !reserve_rows(png, &worker->rows)) return fail_memory(error);
    worker->squeezer.kernels = png->kernels;
    for (int row = 0; encoder->sink.type == SAMPLE_U16 && row < strip->rows; row++)
        png->kernels->swap_bytes(strip->pixels + (size_t)row * strip->stride,
                                 sink_row_bytes(&encoder->sink));

    int bottom = strip->top + strip->rows;
    bool last = bottom == encoder->sink.height, completes = last || bottom % png->band_rows == 0;
    if (!turn_wait(&encoder->turns[GATHER_TURN], strip->top / STRIP_ROWS)) return true;
    Band band = gather(png, worker, strip, completes);
    turn_pass(&encoder->turns[GATHER_TURN]);
    if (!completes) return true;
    return encode_band(png, &worker->squeezer, &band, strip->top / png->band_rows, last, error);
}

static bool start(Encoder *encoder, Error *error) {
    static const RowKernels *const kernels[ISA_COUNT] = ISA_TABLE(row_kernels);
    Png *png = (Png *)encoder;
    png->kernels = kernels[encoder->settings.isa];
    size_t row_bytes = sink_row_bytes(&encoder->sink);
    size_t wanted = encoder->settings.small ? SMALL_BAND_BYTES : FAST_BAND_BYTES;
    size_t rows = wanted / row_bytes, height = (size_t)encoder->sink.height;
    png->band_rows = (int)((rows < height ? rows : height) / STRIP_ROWS + 1) * STRIP_ROWS;
    png->stride = row_bytes + ROW_PADDING;
    return reserve_rows(png, &png->gathering) ? write_header(png, error) : fail_memory(error);
}

static bool end_picture(Encoder *encoder, Error *error) {
    (void)error;
    Png *png = (Png *)encoder;
    if (png->stream.state) deflateReset(&png->stream);
    return true;
}

static bool finish(Encoder *encoder, Error *error) {
    return write_chunk((Png *)encoder, "IEND", NULL, NULL, NULL, error);
}

static void release(Encoder *encoder) {
    Png *png = (Png *)encoder;
    for (int i = 0; i < MAX_THREADS; i++) {
        if (!png->workers[i]) continue;
        squeezer_release(&png->workers[i]->squeezer);
        free(png->workers[i]->rows.data);
        free(png->workers[i]);
    }
    if (png->stream.state) deflateEnd(&png->stream);
    free(png->gathering.data);
}

const Format png_format = {"png", sizeof(Png), start, put, end_picture, finish, release};
const Format apng_format = {"apng", sizeof(Png), start, put, end_picture, finish, release};
