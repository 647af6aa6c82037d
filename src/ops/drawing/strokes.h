// Anti-aliased dots and polylines, drawn at any pitch by a filter without inputs.
#pragma once

#include "ops/filter.h"

#include <stdatomic.h>

typedef struct {
    double x, y;
} Point;

// One point is a dot. A polyline has round ends and joints, and covers each place only once.
typedef struct {
    uint32_t count; // of points
    uint32_t list;  // 0 or 1: where a drawing holds the list that it is in
    float radius;
    float color[3], alpha;
    // Fading never touches old strokes. Instead each new one is drawn stronger by this factor, and
    // the whole picture is divided by the latest.
    float gain;
    Point points[];
} Stroke;

static inline size_t stroke_bytes(size_t points) { return sizeof(Stroke) + points * sizeof(Point); }

// Strokes lie end to end after this header.
typedef struct StrokeBlock StrokeBlock;
struct StrokeBlock {
    StrokeBlock *next;
    size_t count;
    size_t used, capacity; // bytes
};

// The first `count` strokes in a chain of blocks.
typedef struct {
    const StrokeBlock *first;
    size_t count;
    float gain; // multiplies that of each stroke
} StrokeList;

// A picture kept from an earlier frame, so that the next draws only the strokes added since.
typedef struct {
    Raster raster;
    uint64_t era;
    size_t strokes;
    uint64_t last_use;
} KeptPicture;

enum { KEPT_PICTURES = 4 };

typedef struct {
    atomic_flag busy;
    uint64_t uses;
    KeptPicture pictures[KEPT_PICTURES];
} PictureCache;

// The data of `drawing_filter`. Within one `era` of a sketch, strokes are only ever appended.
typedef struct {
    StrokeList lists[2]; // the newer is `lists[era % 2]`
    float gain;
    uint64_t era;
    PictureCache *cache; // optional
} Drawing;

// Gives four channels: colour premultiplied by alpha, and alpha.
extern const Filter drawing_filter;

void picture_cache_free(PictureCache *cache);

// Draws the strokes from number `first` on. With `first` at 0 it clears the raster beforehand.
bool draw_strokes(const Drawing *drawing, size_t first, Raster *raster, const Machine *machine,
                  Error *error);
