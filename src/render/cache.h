// What a Cache holds. Everything is found by the hash of its content.
#pragma once

#include "compile/program.h"
#include "render/render.h"

// NULL if it is not there.
const Distribution *cache_find_distribution(const Cache *cache, uint64_t hash);
void cache_keep_distribution(Cache *cache, uint64_t hash, const Distribution *distribution);

// Moves a pass's raster in or out. Keeping may fail, and then leaves it with the pass.
void cache_keep_raster(Cache *cache, Pass *pass);
bool cache_take_raster(Cache *cache, uint64_t hash, Raster *raster);
void cache_drop_rasters(Cache *cache);
