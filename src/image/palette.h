// Choosing up to 256 colours for an animation, and dithering pictures with them.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PALETTE_SIZE = 256 };

// Red in the low byte, as an RGBA pixel lies in memory.
typedef uint32_t Colour;
enum { RGB_MASK = 0xffffff };

static inline int colour_part(Colour colour, int channel) {
    return (int)(colour >> (8 * channel) & 255);
}

typedef struct {
    Colour colours[PALETTE_SIZE];
    int count;
    bool coarse; // so far from most pixels that their two lowest bits hardly matter
} Palette;

// Picks at most `limit` colours, reordering `samples`. False without memory.
bool palette_fit(Palette *palette, int limit, Colour *samples, size_t count);

typedef struct Ditherer Ditherer;

// One thread's mixtures of a palette's colours. NULL without memory; free with `free`.
Ditherer *ditherer_new(const Palette *palette);

// Maps row `y` of RGBA pixels to indices. The pattern depends on the place alone, so whatever does
// not move does not flicker. With `transparent`, index 0 stands for no colour, and the palette
// starts at 1.
void dither_row(Ditherer *ditherer, const Colour *pixels, int width, int y, bool transparent,
                uint8_t *indices);
