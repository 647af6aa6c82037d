#include "ops/filters/disc.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

// A quarter turn of directions. Each slanted one also serves mirrored.
enum { DIRECTIONS = 9, PROBES = 33 };
static const int directions[DIRECTIONS][2] = {{1, 0}, {4, 1}, {2, 1}, {3, 2}, {1, 1},
                                              {2, 3}, {1, 2}, {1, 4}, {0, 1}};

// The polygon is fitted by its width along a fan of probes. A unit is two steps of an upright or
// level segment, or one step of both segments in a slanted pair, so that the middle stays whole.
typedef struct {
    double per_unit[DIRECTIONS][PROBES];
    double excess[PROBES];
    int64_t units[DIRECTIONS];
} Fit;

static bool on_axis(int direction) { return direction == 0 || direction == DIRECTIONS - 1; }

static void add_units(Fit *fit, int direction, int64_t units) {
    fit->units[direction] += units;
    for (int probe = 0; probe < PROBES; probe++)
        fit->excess[probe] += (double)units * fit->per_unit[direction][probe];
}

static void set_probes(Fit *fit, const double radius[2]) {
    for (int probe = 0; probe < PROBES; probe++) {
        double x = probe, y = PROBES - 1 - probe, length = sqrt(x * x + y * y);
        x /= length;
        y /= length;
        fit->excess[probe] = -sqrt(x * x * radius[0] * radius[0] + y * y * radius[1] * radius[1]);
        for (int i = 0; i < DIRECTIONS; i++)
            fit->per_unit[i][probe] = fmax(directions[i][0] * x, directions[i][1] * y);
    }
}

// The squared error after adding `units` to direction `a` and `b_units` to `b`.
static double error_after(const Fit *fit, int a, int64_t units, int b, int64_t b_units) {
    // The segments on the axes fill the gaps between the steps of the others.
    if (fit->units[a] + units < on_axis(a) || fit->units[b] + b_units < on_axis(b)) return INFINITY;
    double sum = 0;
    for (int probe = 0; probe < PROBES; probe++) {
        double excess = fit->excess[probe] + (double)units * fit->per_unit[a][probe] +
                        (double)b_units * fit->per_unit[b][probe];
        sum += excess * excess;
    }
    return sum;
}

// Tries small trades between every two directions, and says whether any helped.
static bool improve(Fit *fit) {
    double start = error_after(fit, 0, 0, 0, 0), best = start;
    for (int a = 0; a < DIRECTIONS; a++) {
        for (int b = a + 1; b < DIRECTIONS; b++) {
            for (int trade = 0; trade < 25; trade++) {
                int units = trade / 5 - 2, b_units = trade % 5 - 2;
                double error = error_after(fit, a, units, b, b_units);
                if (error >= best) continue;
                best = error;
                add_units(fit, a, units);
                add_units(fit, b, b_units);
            }
        }
    }
    return best < start;
}

// The point of the ellipse where its outline runs between directions `i` and `i + 1`, as its
// distances along x and y from where the outline is level.
static void corner_after(int i, const double radius[2], double corner[2]) {
    double tangent[2] = {0, 0};
    for (int side = i; side <= i + 1; side++) {
        double x = directions[side][0], y = directions[side][1], length = sqrt(x * x + y * y);
        tangent[0] += x / length / radius[0];
        tangent[1] += y / length / radius[1];
    }
    double length = sqrt(tangent[0] * tangent[0] + tangent[1] * tangent[1]);
    corner[0] = radius[0] * tangent[1] / length;
    corner[1] = radius[1] * (1 - tangent[0] / length);
}

// Walks round the quarter of the ellipse, rounding each side so that the errors do not add up.
static void walk_outline(Fit *fit, const double radius[2]) {
    double reached[2] = {0, 0};
    for (int i = 0; i < DIRECTIONS; i++) {
        double corner[2] = {radius[0], radius[1]};
        if (i < DIRECTIONS - 1) corner_after(i, radius, corner);
        double x = directions[i][0], y = directions[i][1];
        double units =
            ((corner[0] - reached[0]) * x + (corner[1] - reached[1]) * y) / (x * x + y * y);
        units = fmax(floor(units + 0.5), on_axis(i));
        add_units(fit, i, (int64_t)units);
        reached[0] += units * x;
        reached[1] += units * y;
    }
}

void fit_disc(const double radius[2], Segment segments[DISC_SEGMENTS]) {
    Fit fit = {.units = {0}};
    set_probes(&fit, radius);
    walk_outline(&fit, radius);
    for (int round = 0; round < 16 && improve(&fit);) round++;
    for (int i = 0; i < DIRECTIONS; i++) {
        int dx = directions[i][0], dy = directions[i][1];
        *segments++ = (Segment){dx, dy, on_axis(i) ? 2 * fit.units[i] : fit.units[i]};
        if (!on_axis(i)) *segments++ = (Segment){-dx, dy, fit.units[i]};
    }
}

int64_t disc_extent(const Segment segments[DISC_SEGMENTS], int axis) {
    int64_t width = 0;
    for (int i = 0; i < DISC_SEGMENTS; i++)
        width += segments[i].steps * abs(axis ? segments[i].dy : segments[i].dx);
    return width / 2;
}
