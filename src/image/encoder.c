#include "image/encoder.h"

#include <string.h>

const Format *format_named(const char *name) {
    static const Format *const formats[] = {&png_format, &apng_format, &gif_format, &exr_format,
                                            &obj_format, &raw_format,  &jpg_format, &tga_format,
                                            &bmp_format, &hdr_format,  NULL};
    const Format *const *format = formats;
    while (*format && strcmp((*format)->name, name) != 0) format++;
    return *format;
}

static void abandon(Sink *sink, int top) {
    (void)top;
    for (int i = 0; i < ENCODER_TURNS; i++) turn_cancel(&((Encoder *)sink)->turns[i]);
}

static bool put(Sink *sink, int worker, const Strip *strip, Error *error) {
    Encoder *encoder = (Encoder *)sink;
    bool is_open = encoder_is_open(encoder);
    if (is_open && encoder->format->put(encoder, worker, strip, error)) return true;
    abandon(sink, strip->top);
    return is_open ? false : fail(error, "the file is already complete");
}

bool encoder_start(Encoder *encoder, const Format *format, const Settings *settings, Output *output,
                   Error *error) {
    encoder->sink =
        (Sink){settings->width,   settings->height, settings->channels, settings->type, put,
               .abandon = abandon};
    encoder->format = format;
    encoder->settings = *settings;
    encoder->output = output;
    for (int i = 0; i < ENCODER_TURNS; i++) encoder->turns[i] = TURN_INIT;
    return !format->start || format->start(encoder, error);
}

bool encoder_end_picture(Encoder *encoder, Error *error) {
    const Format *format = encoder->format;
    if (format->end_picture && !format->end_picture(encoder, error)) return false;
    for (int i = 0; i < ENCODER_TURNS; i++) encoder->turns[i].next = 0;
    if (++encoder->picture < encoder->settings.pictures) return true;
    if (format->finish && !format->finish(encoder, error)) return false;
    return output_close(encoder->output, error);
}

void encoder_release(Encoder *encoder) {
    if (!encoder->format) return;
    if (encoder->format->release) encoder->format->release(encoder);
    for (int i = 0; i < ENCODER_TURNS; i++) {
        pthread_mutex_destroy(&encoder->turns[i].lock);
        pthread_cond_destroy(&encoder->turns[i].changed);
    }
    encoder->format = NULL;
}

bool encoder_start_unpadded(Encoder *encoder, Error *error) {
    (void)error;
    encoder->sink.prefers_no_padding = true;
    return true;
}

size_t encoder_close_up(const Encoder *encoder, const Strip *strip) {
    size_t row_bytes = sink_row_bytes(&encoder->sink), rows = (size_t)strip->rows;
    for (size_t row = 1; strip->stride > row_bytes && row < rows; row++)
        memmove(strip->pixels + row * row_bytes, strip->pixels + row * strip->stride, row_bytes);
    return rows * row_bytes;
}

bool encoder_write_in_order(Encoder *encoder, const Strip *strip, const void *bytes, size_t size,
                            Error *error) {
    if (!turn_wait(&encoder->turns[0], strip->top / STRIP_ROWS)) return true;
    if (!output_write(encoder->output, bytes, size, error)) return false;
    turn_pass(&encoder->turns[0]);
    return true;
}
