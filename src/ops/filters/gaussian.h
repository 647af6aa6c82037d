// Sampled Gaussians, with the same bits on every machine. Sigma is in samples.
#pragma once

// The taps on each side of the middle one. Those left out weigh under 0.05% in all.
int gaussian_radius(double sigma);

// Fills `2 * gaussian_radius(sigma) + 1` weights that sum to 1.
void gaussian_weights(double sigma, float *weights);
