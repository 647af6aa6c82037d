#include "render/survey.h"

#include "base/hash.h"
#include "compile/passes.h"
#include "render/cache.h"
#include "render/rasters.h"

#include <stdlib.h>

enum {
    COUNT = STATISTIC_SIDE * STATISTIC_SIDE,
    DIGIT_BITS = 11,
    DIGITS = 3,
    RADIX = 1 << DIGIT_BITS
};

// Flips a float's bits so that they sort as unsigned numbers, or flips them back.
static uint32_t flipped(uint32_t bits, bool negative) {
    return negative ? ~bits : bits ^ 0x80000000U;
}

// A radix sort: qsort would take longer than a small render. Returns the sorted one of the two.
static uint32_t *sort(uint32_t *keys, uint32_t *spare) {
    for (int shift = 0; shift < DIGITS * DIGIT_BITS; shift += DIGIT_BITS) {
        uint32_t starts[RADIX + 1] = {0};
        for (int i = 0; i < COUNT; i++) starts[(keys[i] >> shift) % RADIX + 1]++;
        for (int digit = 0; digit < RADIX; digit++) starts[digit + 1] += starts[digit];
        for (int i = 0; i < COUNT; i++) spare[starts[(keys[i] >> shift) % RADIX]++] = keys[i];
        uint32_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

static bool take_quantiles(const Raster *raster, Distribution *distribution) {
    uint32_t *keys = malloc(sizeof *keys * 2 * COUNT);
    if (!keys) return false;
    for (size_t row = 0; row < STATISTIC_SIDE; row++)
        memcpy(keys + row * STATISTIC_SIDE, raster_row(raster, 0, (int64_t)row),
               STATISTIC_SIDE * sizeof *keys);
    for (int i = 0; i < COUNT; i++) keys[i] = flipped(keys[i], keys[i] >> 31);
    const uint32_t *sorted = sort(keys, keys + COUNT);
    for (int i = 0; i < QUANTILE_STEPS + 2; i++) {
        uint32_t key = sorted[i < QUANTILE_STEPS ? i * (COUNT - 1) / QUANTILE_STEPS : COUNT - 1];
        key = flipped(key, !(key >> 31));
        memcpy(&distribution->quantiles[i], &key, sizeof key);
    }
    free(keys);
    return true;
}

void survey(Surveyor *surveyor, Op *op, const double pitch[2], Distribution *distribution) {
    Job *job = (Job *)surveyor;
    uint64_t hash = hash_words(op->hash, pitch, 2 * sizeof *pitch);
    const Distribution *known = cache_find_distribution(job->cache, hash);
    if (known) {
        *distribution = *known;
        return;
    }
    Ruler rulers[2];
    for (int axis = 0; axis < 2; axis++)
        rulers[axis] = (Ruler){0.5, 1 / pitch[axis], .count = STATISTIC_SIDE};
    Raster *raster = raster_draw(job, tape_lay(&job->program, &op, 1, false), rulers);
    if (!take_quantiles(raster, distribution))
        give_up(&job->program.arena, fail_memory(job->program.arena.error));
    raster_free(job, raster);
    cache_keep_distribution(job->cache, hash, distribution);
}
