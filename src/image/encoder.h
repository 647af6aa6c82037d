// An encoder is a sink that turns one picture, or several of one size, into a file's bytes.
#pragma once

#include "base/parallel.h"
#include "base/sink.h"
#include "image/bytes.h"
#include "image/output.h"
#include "image/turn.h"
#include "simd/isa.h"

// Where a mesh's vertices lie along one axis: vertex i is at `first + i * step`.
typedef struct {
    double first, step;
} MeshAxis;

typedef struct {
    int width, height, channels;
    SampleType type;
    int pictures;
    double fps;
    bool small;  // spend time on the file's size
    bool srgb;   // say that the values are colours
    int quality; // of a JPEG
    MeshAxis place[2], uv[2];
    int threads;
    Isa isa;
} Settings;

typedef struct Encoder Encoder;

// Every function but `put` may be NULL.
typedef struct {
    const char *name;
    size_t size; // of the format's own struct, which starts with an Encoder
    bool (*start)(Encoder *encoder, Error *error);
    // As Sink.put. It returns true when a turn is cancelled, to leave the first error standing.
    bool (*put)(Encoder *encoder, int worker, const Strip *strip, Error *error);
    bool (*end_picture)(Encoder *encoder, Error *error);
    bool (*finish)(Encoder *encoder, Error *error);
    void (*release)(Encoder *encoder);
} Format;

enum { ENCODER_TURNS = 3 };

struct Encoder {
    Sink sink;
    const Format *format;
    Settings settings;
    Output *output;
    int picture;               // how many have ended
    Turn turns[ENCODER_TURNS]; // for the format to use; they start afresh with each picture
};

extern const Format png_format, apng_format, gif_format, exr_format, obj_format, raw_format,
    jpg_format, tga_format, bmp_format, hdr_format;

// NULL for an unknown name.
const Format *format_named(const char *name);

// `encoder` is `format->size` zeroed bytes, and needs `encoder_release` even after a failure.
bool encoder_start(Encoder *encoder, const Format *format, const Settings *settings, Output *output,
                   Error *error);

// Follows each picture's last strip. After the last picture it completes and closes the output.
bool encoder_end_picture(Encoder *encoder, Error *error);

void encoder_release(Encoder *encoder);

// A `start` for a format whose `put` calls `encoder_close_up`, which then seldom has work to do.
bool encoder_start_unpadded(Encoder *encoder, Error *error);

// Moves a strip's rows so that each follows the last directly. Returns their size.
size_t encoder_close_up(const Encoder *encoder, const Strip *strip);

// For a `put` that has one piece to write for each strip: writes it in the strip's turn.
bool encoder_write_in_order(Encoder *encoder, const Strip *strip, const void *bytes, size_t size,
                            Error *error);

static inline bool encoder_is_open(const Encoder *encoder) {
    return encoder->format && encoder->output->stream;
}
