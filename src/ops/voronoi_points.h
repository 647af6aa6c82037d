// Where Voronoi points lie, and how a sample finds its nearest in a list of them.
//
// Points and samples are rounded to 2^-20 of a cell, so their differences are exact from any
// nearby origin, and every search gives the same bits.
#pragma once

#include "ops/axis.h"
#include "ops/lattice_hash.h"
#include "simd/functions.h"

enum { MAX_DIMS = 3 };
#define FAR 1e30F

typedef struct {
    const NoiseParams *params;
    Axis axes[MAX_DIMS];
    Vec *out[MAX_RESULTS];
    bool wants_owner; // the nearest point itself, and not only its distance
} Search;

// A list of points: floats that all lanes share, or a vector each.
typedef struct {
    const float *at[MAX_DIMS];
    const uint32_t *hash;
    int count;
} Points;

typedef struct {
    Vec nearest, second; // squared, for the Euclidean metric
    Vec owner[MAX_DIMS];
    IVec hash;
    Vec edge; // twice the distance to the border, squared
} Found;

INLINE UVec point_hash(const Search *search, UVec key, int point) {
    Seed seed = seed_of(search->params);
    return hash_full(key + seed.origin + (uint32_t)point * axis_strides[MAX_DIMS], seed);
}

// Along one axis, in a cell that starts at `cell`.
INLINE Vec point_position(const NoiseParams *params, UVec hash, int axis, Vec cell) {
    static const uint32_t spreaders[MAX_DIMS] = {0xc13fa9a9U, 0x91e10da5U, 0x2c1b3c6dU};
    Vec random = to_float((IVec)(hash * spreaders[axis])) * 0x1p-32F;
    if (params->moving) {
        Vec sway = sin_turns(vfma(random, splat(16), splat(params->time)));
        Vec sine = sin_turns(vfma(sway, splat(params->sway), random + params->drift));
        random = sine * vfma(sine * sine, splat(0.2F), splat(0.3F)); // spread almost evenly
    }
    return vfma(random, splat(params->jitter), splat(12.5F)) + (cell - 12);
}

INLINE Vec in_cells_from(IVec origin, Spot spot) {
    return (spot.fraction + 8) + (to_float((IVec)((UVec)spot.cell - (UVec)origin)) - 8);
}

INLINE Vec measure(const Vec *gap, Metric metric, int dims) {
    Vec sum = metric == EUCLIDEAN ? gap[0] * gap[0] : vabs(gap[0]);
    UNROLL
    for (int axis = 1; axis < dims; axis++) {
        sum = metric == EUCLIDEAN   ? vfma(gap[axis], gap[axis], sum)
              : metric == MANHATTAN ? sum + vabs(gap[axis])
                                    : vmax(sum, vabs(gap[axis]));
    }
    return sum;
}

INLINE Vec point_at(const float *list, int index, bool shared) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): every axis has its list.
    return shared ? splat(list[index]) : ((const Vec *)list)[index];
}

INLINE Found find_nearest(const Points *points, const Vec *sample, bool shared, bool with_owner,
                          Metric metric, int dims) {
    Found found = {.nearest = splat(FAR), .second = splat(FAR), .edge = splat(4)};
    for (int i = 0; i < points->count; i++) {
        Vec point[MAX_DIMS], gap[MAX_DIMS];
        UNROLLED(axis, dims) {
            point[axis] = point_at(points->at[axis], i, shared);
            gap[axis] = point[axis] - sample[axis];
        }
        Vec distance = measure(gap, metric, dims);
        if (with_owner) {
            Mask closer = less(distance, found.nearest);
            IVec hash =
                shared ? splat_int((int32_t)points->hash[i]) : ((const IVec *)points->hash)[i];
            found.hash = pick_int(closer, hash, found.hash);
            UNROLLED(axis, dims) found.owner[axis] = pick(closer, point[axis], found.owner[axis]);
        }
        found.second = vmin(found.second, vmax(found.nearest, distance));
        found.nearest = vmin(found.nearest, distance);
    }
    return found;
}

// The border with each point is the plane halfway between it and the owner.
INLINE void find_edge(Found *found, const Points *points, int first, const Vec *sample, bool shared,
                      int dims) {
    for (int i = first; i < points->count; i++) {
        Vec gap[MAX_DIMS], apart[MAX_DIMS];
        UNROLLED(axis, dims) {
            Vec point = point_at(points->at[axis], i, shared);
            gap[axis] = point - sample[axis];
            apart[axis] = point - found->owner[axis];
        }
        Vec lead = measure(gap, EUCLIDEAN, dims) - found->nearest;
        // For the owner itself this is 0 / 0, which vmin drops.
        found->edge = vmin(lead * lead / measure(apart, EUCLIDEAN, dims), found->edge);
    }
}

// How far away a point could still change the result, with a margin for rounding. Distances are
// capped at 1, so they never need more.
INLINE Vec reach_of(const Search *search, const Found *found, Metric metric) {
    Vec nearest = metric == EUCLIDEAN ? vsqrt(found->nearest) : found->nearest;
    return (search->out[VORONOI_EDGE] ? nearest + vsqrt(found->edge) : nearest) + 1e-3F;
}

INLINE void store_found(const Search *search, size_t at, const Found *found, const IVec *origin,
                        bool with_owner, Metric metric, int dims) {
    Vec *const *out = search->out;
    bool root = metric == EUCLIDEAN && search->params->metric == EUCLIDEAN;
    Vec nearest = vmin(splat(1), found->nearest), second = vmin(splat(1), found->second);
    if (out[VORONOI_F1]) out[VORONOI_F1][at] = root ? vsqrt(nearest) : nearest;
    if (out[VORONOI_F2]) out[VORONOI_F2][at] = root ? vsqrt(second) : second;
    if (!with_owner) return;
    if (out[VORONOI_HASH]) out[VORONOI_HASH][at] = unit_from_hash((UVec)found->hash);
    if (out[VORONOI_EDGE]) out[VORONOI_EDGE][at] = vsqrt(found->edge) * 0.5F;
    UNROLLED(axis, dims) {
        if (!out[VORONOI_CENTER + axis]) continue;
        Spot center = carry(origin[axis], found->owner[axis]);
        out[VORONOI_CENTER + axis][at] = to_float(center.cell) + center.fraction;
    }
}

#define WITH_METRIC(metric, function, dims, ...)                                                   \
    ((metric) == MANHATTAN   ? function(__VA_ARGS__, MANHATTAN, dims)                              \
     : (metric) == CHEBYSHEV ? function(__VA_ARGS__, CHEBYSHEV, dims)                              \
                             : function(__VA_ARGS__, EUCLIDEAN, dims))
#define SPECIALISED(params, function, ...)                                                         \
    ((params)->reading.dims == 3 ? WITH_METRIC((params)->metric, function, 3, __VA_ARGS__)         \
                                 : WITH_METRIC((params)->metric, function, 2, __VA_ARGS__))
