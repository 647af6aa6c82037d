#include "ops/drawing/ink.h"
#include "simd/vector.h"

// Whole vectors on their natural boundaries are never split between cache lines or stores.
INLINE int64_t vector_start(int64_t x) { return x & -(int64_t)LANES; }

INLINE float *coverage_row(const Band *band, int64_t y) {
    return band->coverage + (y - band->top) * band->raster->stride;
}

// The coverage is how much of a pixel's width, across the outline, lies within the radius. So a
// line thinner than a pixel stays whole, and only grows fainter.
static void cover(const Band *band, const Box *shared_box, const Capsule *shared) {
    Capsule capsule = *shared; // stores through vectors could otherwise change these
    Box box = *shared_box;
    float dx = capsule.vector[0], dy = capsule.vector[1], square = dx * dx + dy * dy;
    float inverse = square > 1e-12F ? 1 / square : 0, radius = capsule.radius;
    size_t stride = band->raster->stride;
    for (int64_t left = vector_start(box.left); left < box.right; left += LANES) {
        IVec columns = lane_numbers() + (int32_t)left;
        Mask inside = less_int(splat_int((int32_t)box.left - 1), columns) &
                      less_int(columns, splat_int((int32_t)box.right));
        Vec x = to_float(lane_numbers() + (int32_t)(left - capsule.origin[0]));
        x = (x - capsule.fraction[0]) * capsule.step[0];
        Vec strength = pick(inside, splat(capsule.strength), splat(0));
        float *coverage = coverage_row(band, box.top) + left;
        for (int64_t row = box.top; row < box.bottom; row++, coverage += stride) {
            float y = ((float)(row - capsule.origin[1]) - capsule.fraction[1]) * capsule.step[1];
            Vec along = vclamp((x * dx + y * dy) * inverse, splat(0), splat(1));
            Vec across_x = x - along * dx, across_y = y - along * dy;
            Vec distance = vsqrt(across_x * across_x + across_y * across_y);
            Vec share = vmin(radius + 0.5F - distance, splat(radius < 0.5F ? 2 * radius : 1));
            store(coverage, vmax(share * strength, load(coverage)));
        }
    }
}

static void paint(const Band *band, const Box *shared_box, const Paint *shared) {
    Paint color = *shared;
    Box box = *shared_box;
    Raster raster = *band->raster;
    for (int64_t y = box.top; y < box.bottom; y++) {
        float *coverage = coverage_row(band, y);
        for (int64_t x = vector_start(box.left); x < box.right; x += LANES) {
            Vec share = load(coverage + x);
            if (!any(less(splat(0), share))) continue;
            store(coverage + x, splat(0));
            Vec kept = 1 - share * color.alpha;
            UNROLL
            for (int channel = 0; channel < 4; channel++) {
                float *at = raster_row(&raster, channel, y) + x;
                store(at, load(at) * kept + share * color.channels[channel]);
            }
        }
    }
}

static void divide(float *to, const float *from, float divisor, int64_t count) {
    for (int64_t x = 0; x < count; x += LANES) store(to + x, load(from + x) / divisor);
}

const InkKernels PER_ISA(ink_kernels) = {cover, paint, divide};
