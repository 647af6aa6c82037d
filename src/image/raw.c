// Pixels with no header, picture after picture.
#include "image/encoder.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "raw files are little-endian");

static bool start(Encoder *encoder, Error *error) {
    (void)error;
    encoder->sink.prefers_no_padding = true;
    return true;
}

static bool put(Encoder *encoder, int worker, const Strip *strip, Error *error) {
    (void)worker;
    size_t row_bytes = sink_row_bytes(&encoder->sink), rows = (size_t)strip->rows;
    for (size_t row = 1; strip->stride > row_bytes && row < rows; row++)
        memmove(strip->pixels + row * row_bytes, strip->pixels + row * strip->stride, row_bytes);
    return encoder_write_in_order(encoder, strip, strip->pixels, rows * row_bytes, error);
}

const Format raw_format = {.name = "raw", .size = sizeof(Encoder), .start = start, .put = put};
