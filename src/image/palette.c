// Splits the cloud of colours into boxes, always cutting the one with the largest error.
#include "image/palette.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    Colour colour;
    uint32_t count;
} Point;

typedef struct {
    Point *points;
    size_t size;
    double mean[3], error[3], total_error;
} Box;

// A colour's say grows more slowly than its area, so that small bright details keep theirs.
static double weight_of(Point point) { return sqrt(point.count); }

static Box measure(Point *points, size_t size) {
    Box box = {.points = points, .size = size};
    double total = 0, sums[3] = {0}, squares[3] = {0};
    for (size_t i = 0; i < size; i++) {
        double weight = weight_of(points[i]);
        total += weight;
        for (int c = 0; c < 3; c++) {
            double part = colour_part(points[i].colour, c);
            sums[c] += weight * part;
            squares[c] += weight * part * part;
        }
    }
    for (int c = 0; c < 3; c++) {
        box.mean[c] = sums[c] / total;
        box.error[c] = size > 1 ? squares[c] - sums[c] * box.mean[c] : 0;
        box.total_error += box.error[c];
    }
    return box;
}

static void split(Box *box, Box *other) {
    int axis = box->error[1] >= box->error[0] ? 1 : 0;
    if (box->error[2] > box->error[axis]) axis = 2;
    size_t below = 0;
    for (size_t i = 0; i < box->size; i++) {
        Point point = box->points[i];
        if (colour_part(point.colour, axis) > box->mean[axis]) continue;
        box->points[i] = box->points[below];
        box->points[below++] = point;
    }
    *other = measure(box->points + below, box->size - below);
    *box = measure(box->points, below);
}

// The mean, unless one colour makes up half of the box: a flat background stays exact.
static Colour representative(const Box *box) {
    Point commonest = {0};
    size_t total = 0;
    for (size_t i = 0; i < box->size; i++) {
        total += box->points[i].count;
        if (box->points[i].count > commonest.count) commonest = box->points[i];
    }
    if (commonest.count > total / 2) return commonest.colour;
    Colour mean = 0;
    for (int c = 0; c < 3; c++) mean |= (Colour)lround(box->mean[c]) << (8 * c);
    return mean;
}

static int compare_colours(const void *a, const void *b) {
    return (int)*(const Colour *)a - (int)*(const Colour *)b;
}

static size_t count_distinct(Colour *samples, size_t count, Point *points) {
    qsort(samples, count, sizeof *samples, compare_colours);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || samples[i] != samples[i - 1]) points[distinct++] = (Point){samples[i], 0};
        points[distinct - 1].count++;
    }
    return distinct;
}

bool palette_fit(Palette *palette, int limit, Colour *samples, size_t count) {
    *palette = (Palette){.count = 1};
    if (count == 0) return true;
    Point *points = malloc(count * sizeof *points);
    if (!points) return false;
    size_t distinct = count_distinct(samples, count, points);
    Box boxes[PALETTE_SIZE] = {measure(points, distinct)};
    int made = 1;
    for (; made < limit; made++) {
        Box *worst = boxes;
        for (int i = 1; i < made; i++)
            if (boxes[i].total_error > worst->total_error) worst = &boxes[i];
        if (worst->size == 1) break;
        split(worst, &boxes[made]);
    }
    palette->count = made;
    for (int i = 0; i < made; i++) palette->colours[i] = representative(&boxes[i]);
    // From about 32 colours to a box, neighbours in the palette lie several levels apart.
    palette->coarse = distinct > (size_t)32 * PALETTE_SIZE;
    free(points);
    return true;
}
