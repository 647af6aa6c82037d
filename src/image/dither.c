// Pattern dithering: each colour becomes a short list of palette entries whose mean is close to
// it, and a fixed threshold map picks one for each place.
#include "image/palette.h"

#include <stdlib.h>

enum { MIXED = 8, CACHE_BITS = 18 };
static const Colour KNOWN = 1U << 24, COARSE_MASK = 0xfcfcfc, COARSE_CENTRE = 0x020202;

typedef struct {
    Colour key; // with KNOWN
    uint8_t indices[MIXED];
} Mixture;

struct Ditherer {
    Palette palette;
    // The distance to entry i, times 256, plus i, is `bases[i] + the dot product with parts`, but
    // for a constant. One vectorised minimum then finds both.
    int32_t parts[3][PALETTE_SIZE], bases[PALETTE_SIZE];
    Mixture cache[1 << CACHE_BITS];
};

Ditherer *ditherer_new(const Palette *palette) {
    Ditherer *ditherer = calloc(1, sizeof *ditherer);
    if (!ditherer) return NULL;
    ditherer->palette = *palette;
    for (int i = 0; i < PALETTE_SIZE; i++) {
        int entry = i < palette->count ? i : 0;
        ditherer->bases[i] = entry;
        for (int c = 0; c < 3; c++) {
            int part = colour_part(palette->colours[entry], c);
            ditherer->parts[c][i] = -2 * 256 * part;
            ditherer->bases[i] += 256 * part * part;
        }
    }
    return ditherer;
}

static int nearest(const Ditherer *ditherer, const int wanted[3]) {
    int32_t least = INT32_MAX;
    for (int i = 0; i < PALETTE_SIZE; i++) {
        int32_t score = ditherer->bases[i] + ditherer->parts[0][i] * wanted[0] +
                        ditherer->parts[1][i] * wanted[1] + ditherer->parts[2][i] * wanted[2];
        least = score < least ? score : least;
    }
    return least & 255;
}

static int brightness(Colour colour) {
    return 3 * colour_part(colour, 0) + 6 * colour_part(colour, 1) + colour_part(colour, 2);
}

// No mixture reaches a colour outside the palette's hull, and chasing it would bring in speckles.
static int within_reach(int error) {
    enum { REACH = 28 };
    return error < -REACH ? -REACH : error > REACH ? REACH : error;
}

// Each entry makes up for the error of those before it. Sorted by brightness, neighbouring
// thresholds pick similar entries.
static void mix(const Ditherer *ditherer, Colour key, uint8_t indices[MIXED]) {
    const Palette *palette = &ditherer->palette;
    Colour goal = palette->coarse ? key | COARSE_CENTRE : key;
    int wanted[3] = {colour_part(goal, 0), colour_part(goal, 1), colour_part(goal, 2)};
    int errors[3] = {0};
    for (int count = 0; count < MIXED; count++) {
        int entry = nearest(ditherer, wanted), place = count;
        Colour colour = palette->colours[entry];
        if (count == 0 && palette->coarse && (colour & COARSE_MASK) == key) goal = colour;
        for (int c = 0; c < 3; c++) {
            errors[c] = within_reach(errors[c] + colour_part(goal, c) - colour_part(colour, c));
            wanted[c] = colour_part(goal, c) + errors[c];
        }
        for (; place > 0 && brightness(palette->colours[indices[place - 1]]) > brightness(colour);
             place--)
            indices[place] = indices[place - 1];
        indices[place] = (uint8_t)entry;
    }
}

// Similar colours lie near each other, and coarse keys never collide.
static size_t cache_slot(Colour key) {
    Colour high = (key >> 2 & 63) | (key >> 10 & 63) << 6 | (key >> 18 & 63) << 12;
    Colour low = (key & 3) | (key >> 8 & 3) << 2 | (key >> 16 & 3) << 4;
    return (high + low * 0x9e37U) & ((1 << CACHE_BITS) - 1);
}

void dither_row(Ditherer *ditherer, const Colour *pixels, int width, int y, bool transparent,
                uint8_t *indices) {
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    Colour mask = ditherer->palette.coarse ? COARSE_MASK : RGB_MASK;
    for (int x = 0; x < width; x++) {
        int threshold = bayer[y & 3][x & 3];
        if (transparent && colour_part(pixels[x], 3) < threshold * 16 + 8) {
            indices[x] = 0;
            continue;
        }
        Colour key = pixels[x] & mask;
        Mixture *mixture = &ditherer->cache[cache_slot(key)];
        if (mixture->key != (key | KNOWN)) {
            mixture->key = key | KNOWN;
            mix(ditherer, key, mixture->indices);
        }
        indices[x] = (uint8_t)(mixture->indices[threshold * MIXED / 16] + transparent);
    }
}
