// Pixels with no header, picture after picture.
#include "image/encoder.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "raw files are little-endian");

static bool put(Encoder *encoder, int worker, const Strip *strip, Error *error) {
    (void)worker;
    return encoder_write_in_order(encoder, strip, strip->pixels, encoder_close_up(encoder, strip),
                                  error);
}

const Format raw_format = {"raw", sizeof(Encoder), encoder_start_unpadded, .put = put};
