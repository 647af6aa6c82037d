#include "ops/filters/gaussian.h"

#include "ops/filters/window.h"

// exp(-x) for x from 0 to about 50, without libm, whose last bits differ between systems.
static double decay(double x) {
    double small = x / 1024;
    double result = 1 - small * (1 - small / 2 * (1 - small / 3 * (1 - small / 4)));
    for (int i = 0; i < 10; i++) result *= result;
    return result;
}

static double bell(int offset, double sigma) {
    return offset ? decay((double)offset * offset / (2 * sigma * sigma)) : 1;
}

int gaussian_radius(double sigma) { return (int)whole_samples(3.5 * sigma + 0.6); }

void gaussian_weights(double sigma, float *weights) {
    int radius = gaussian_radius(sigma);
    double sum = 0;
    for (int i = -radius; i <= radius; i++) sum += bell(i, sigma);
    for (int i = -radius; i <= radius; i++) weights[i + radius] = (float)(bell(i, sigma) / sum);
}
