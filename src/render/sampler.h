// Evaluates a field at scattered points, compiling it once.
#pragma once

#include "render/render.h"

typedef struct Sampler Sampler;

// For points with `dims` coordinates, 2 to 4. The nodes must be alive whenever it is run.
Sampler *sampler_new(const View *view, const Node *const *nodes, int channels, int dims,
                     Cache *cache, Error *error);
void sampler_free(Sampler *sampler);
size_t sampler_bytes(const Sampler *sampler);

// Up to TILE_COLUMNS points.
typedef struct {
    int count;
    double position[AXES][TILE_COLUMNS];
    float values[MAX_CHANNELS][TILE_COLUMNS];
} Points;

// After a failure the sampler can only be freed.
bool sampler_run(Sampler *sampler, Points *points, Error *error);
