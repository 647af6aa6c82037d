#include "render/cache.h"

#include <stdlib.h>

enum { DISTRIBUTIONS = 512, RASTERS = 32 };

struct Cache {
    struct {
        uint64_t hash;
        Distribution *distribution;
    } measured[DISTRIBUTIONS];
    struct {
        uint64_t hash;
        Raster raster;
    } drawn[RASTERS];
    int drawn_count;
};

Cache *cache_new(void) { return calloc(1, sizeof(Cache)); }

void cache_free(Cache *cache) {
    if (!cache) return;
    for (int i = 0; i < DISTRIBUTIONS; i++) free(cache->measured[i].distribution);
    cache_drop_rasters(cache);
    free(cache);
}

const Distribution *cache_find_distribution(const Cache *cache, uint64_t hash) {
    size_t at = hash % DISTRIBUTIONS;
    return cache->measured[at].hash == hash ? cache->measured[at].distribution : NULL;
}

void cache_keep_distribution(Cache *cache, uint64_t hash, const Distribution *distribution) {
    Distribution **kept = &cache->measured[hash % DISTRIBUTIONS].distribution;
    if (!*kept) *kept = malloc(sizeof **kept);
    if (*kept) **kept = *distribution;
    cache->measured[hash % DISTRIBUTIONS].hash = hash;
}

void cache_keep_raster(Cache *cache, Pass *pass) {
    if (!pass->raster.planes[0] || cache->drawn_count == RASTERS) return;
    cache->drawn[cache->drawn_count].hash = pass->hash;
    cache->drawn[cache->drawn_count++].raster = pass->raster;
    pass->raster.planes[0] = NULL;
}

bool cache_take_raster(Cache *cache, uint64_t hash, Raster *raster) {
    for (int i = 0; i < cache->drawn_count; i++) {
        if (cache->drawn[i].hash != hash) continue;
        *raster = cache->drawn[i].raster;
        cache->drawn[i] = cache->drawn[--cache->drawn_count];
        return true;
    }
    return false;
}

void cache_drop_rasters(Cache *cache) {
    while (cache->drawn_count) free(cache->drawn[--cache->drawn_count].raster.planes[0]);
}
