// The PNG encoder against libpng: its pixels, and its promises about size.
#include "image/encoder.h"
#include "image/picture.h"
#include "image/png_squeeze.h"

#include <math.h>
#include <png.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

typedef double Shade(int x, int y, int channel);

static double white(int x, int y, int channel) {
    uint32_t hash = (uint32_t)x * 0x9e3779b1U ^ (uint32_t)(y * 4 + channel) * 0x85ebca6bU;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
    hash = (hash ^ hash >> 12) * 0x297a2d39U;
    return (hash ^ hash >> 15) / 4294967296.0;
}

static double clouds(int x, int y, int channel) {
    double sum = 0, weight = 0.5;
    for (int cell = 128; cell >= 8; cell /= 2, weight /= 2) {
        double u = (double)(x % cell) / cell, v = (double)(y % cell) / cell;
        u = u * u * (3 - 2 * u), v = v * v * (3 - 2 * v);
        for (int k = 0; k < 4; k++)
            sum += weight * (k & 1 ? u : 1 - u) * (k & 2 ? v : 1 - v) *
                   white(x / cell + k % 2 + cell, y / cell + k / 2, channel);
    }
    return sum;
}

static double flat(int x, int y, int channel) { return (void)x, (void)y, 0.2 + 0.2 * channel; }
static double streaks(int x, int y, int channel) { return (void)y, white(x, 0, channel); }
static double lines(int x, int y, int channel) { return (void)x, white(0, y, channel); }
static double cells(int x, int y, int channel) { return white(x / 37, y / 23, channel); }
static double grey_clouds(int x, int y, int channel) { return (void)channel, clouds(x, y, 0); }
static double repeating(int x, int y, int channel) { return clouds(x % 128, y, channel); }
static double slope(int x, int y, int channel) { return (x * channel + y) / 4096.0; }
static double waves(int x, int y, int channel) {
    return 0.5 + (0.5 - 0.1 * channel) * sin(x * 0.127 + y * 0.073);
}
static double dots(int x, int y, int channel) {
    return fmax(0, 1 - hypot(fmod(x, 51.2) - 25.6, fmod(y, 51.2) - 25.6) / (25 + channel));
}
static double halves(int x, int y, int channel) {
    return (y < 130 ? clouds : y < 260 ? flat : waves)(x, y, channel);
}

static Shade *const shades[] = {white,       clouds,    flat,  streaks, lines, cells,
                                grey_clouds, repeating, slope, waves,   dots,  halves};
enum { SHADES = sizeof shades / sizeof *shades };

static Picture paint(Shade *shade, const Settings *settings) {
    Sink cell = {settings->width, settings->height, settings->channels, .type = settings->type};
    Picture picture;
    Error error;
    assert_true(picture_init(&picture, &cell, 1, 1, &error));
    size_t at = 0;
    for (int y = 0; y < cell.height; y++)
        for (int i = 0; i < cell.width * cell.channels; i++, at++) {
            double value = fmin(shade(i / cell.channels, y, i % cell.channels), 1);
            if (cell.type == SAMPLE_U8)
                picture.pixels[at] = (uint8_t)lround(value * 255);
            else
                ((uint16_t *)picture.pixels)[at] = (uint16_t)lround(value * 65535);
        }
    return picture;
}

static void encode(const Picture *picture, const Settings *settings, Output *output) {
    Error error;
    *output = (Output){0};
    Encoder *encoder = calloc(1, png_format.size);
    assert_true(output_open(output, NULL, &error));
    assert_true(encoder_start(encoder, &png_format, settings, output, &error));
    assert_true(picture_send(picture, &encoder->sink, settings->threads, &error));
    assert_true(encoder_end_picture(encoder, &error));
    encoder_release(encoder);
    free(encoder);
}

static void no_warnings(png_structp png, const char *message) {
    (void)png;
    fail_msg("libpng: %s", message);
}

static void assert_decodes(const Output *file, const Picture *picture) {
    FILE *stream = fmemopen(file->memory, file->memory_size, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, no_warnings, no_warnings);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_read_png(png, info, PNG_TRANSFORM_SWAP_ENDIAN, NULL);
    size_t row_bytes = sink_row_bytes(&picture->sink);
    assert_int_equal(png_get_channels(png, info), picture->sink.channels);
    assert_int_equal(png_get_rowbytes(png, info), row_bytes);
    assert_int_equal(png_get_image_height(png, info), picture->height);
    for (size_t y = 0; y < (size_t)picture->height; y++)
        assert_int_equal(
            memcmp(png_get_rows(png, info)[y], picture->pixels + y * row_bytes, row_bytes), 0);
    png_destroy_read_struct(&png, &info, NULL);
    assert_int_equal(fclose(stream), 0);
}

static void count_bytes(png_structp png, png_bytep bytes, size_t size) { // NOLINT: libpng's type
    (void)bytes;
    *(size_t *)png_get_io_ptr(png) += size;
}

static size_t size_from_libpng(const Picture *picture) {
    static const int types[] = {0, PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGBA};
    size_t size = 0;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &size, count_bytes, NULL);
    png_set_IHDR(png, info, picture->width, picture->height, 8 << picture->sink.type,
                 types[picture->sink.channels], 0, 0, 0);
    png_write_info(png, info);
    png_set_swap(png);
    for (size_t y = 0; y < (size_t)picture->height; y++)
        png_write_row(png, picture->pixels + y * sink_row_bytes(&picture->sink));
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return size;
}

// Sizes around a strip, a vector and a band, in every kind of pixel.
static void libpng_reads_the_same_pixels_from_any_machine(void **state) {
    (void)state;
    static const int sizes[][2] = {{1, 1},   {1, 70},    {63, 31},   {64, 32},  {65, 33},
                                   {22, 97}, {300, 400}, {2100, 70}, {7000, 33}};
    for (int i = 0; i < 72; i++) {
        Settings settings = {sizes[i % 9][0],         sizes[i % 9][1], 1 + i % 4,
                             (SampleType)(i / 4 % 2), .pictures = 1,   .threads = 1,
                             .small = i % 5 == 0};
        Picture picture = paint(shades[i * 7 / 5 % SHADES], &settings);
        Output first, other;
        encode(&picture, &settings, &first);
        assert_decodes(&first, &picture);
        for (settings.isa = 0; settings.isa < ISA_COUNT; settings.isa++) {
            if (!isa_available(settings.isa)) continue;
            settings.threads += 2;
            encode(&picture, &settings, &other);
            assert_int_equal(other.memory_size, first.memory_size);
            assert_int_equal(memcmp(other.memory, first.memory, first.memory_size), 0);
            output_release(&other);
        }
        output_release(&first);
        free(picture.pixels);
    }
}

// Few bytes make a small hash table, in which a stray entry soon shows.
static void bytes_do_not_depend_on_where_memory_lies(void **state) {
    (void)state;
    enum { PLACES = 400, BYTES = 100 };
    static const RowKernels *const kernels[ISA_COUNT] = ISA_TABLE(row_kernels);
    static uint8_t row[BYTES + ROW_PADDING];
    static Squeezer squeezers[PLACES];
    for (int i = 0; i < BYTES; i++) row[i] = (uint8_t)(white(i % 25, 0, 0) * 255);
    Band band = {row, row, .row_bytes = BYTES, .pixel_bytes = 1, .rows = 1};
    for (Squeezer *squeezer = squeezers; squeezer < squeezers + PLACES; squeezer++) {
        squeezer->kernels = kernels[ISA_BASELINE];
        assert_true(squeezer_filter(squeezer, &band, ROW_NONE));
        assert_true(squeezer_pack(squeezer, SQUEEZE_FAR, true));
        assert_int_equal(squeezer->packed.size, squeezers->packed.size);
        assert_memory_equal(squeezer->packed.data, squeezers->packed.data, squeezers->packed.size);
    }
    for (int i = 0; i < PLACES; i++) squeezer_release(&squeezers[i]);
}

static void files_are_no_larger_than_promised(void **state) {
    (void)state;
    static const Settings kinds[] = {{.width = 40, .height = 40, .channels = 3},
                                     {.width = 700, .height = 400, .channels = 3},
                                     {.width = 1024, .height = 400, .channels = 1},
                                     {.width = 400, .height = 400, .channels = 1, SAMPLE_U16}};
    for (int i = 0; i < 4 * SHADES; i++) {
        Settings settings = kinds[i / SHADES];
        settings.pictures = settings.threads = 1;
        Picture picture = paint(shades[i % SHADES], &settings);
        size_t libpng = size_from_libpng(&picture);
        size_t raw = sink_row_bytes(&picture.sink) * (size_t)picture.height;
        for (int small = 0; small < 2; small++) {
            Output file;
            settings.small = small;
            encode(&picture, &settings, &file);
            assert_decodes(&file, &picture);
            if (file.size > (small ? libpng : libpng + libpng / 5 + raw / 100))
                fail_msg("kind %d, shade %d, small %d: %zu bytes against libpng's %zu", i / SHADES,
                         i % SHADES, small, file.size, libpng);
            output_release(&file);
        }
        free(picture.pixels);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(libpng_reads_the_same_pixels_from_any_machine),
        cmocka_unit_test(bytes_do_not_depend_on_where_memory_lies),
        cmocka_unit_test(files_are_no_larger_than_promised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
