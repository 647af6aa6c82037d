#include "ops/filters/kernels.h"
#include "simd/vector.h"

enum { PARTS = BUNDLE / LANES };

INLINE Vec interleave(Vec a, Vec b, int half) {
#ifndef __clang__ // GCC does not see the shuffle in the loop
    IVec lanes = lane_numbers();
    return __builtin_shuffle(a, b, (half * LANES + lanes) / 2 + (lanes & 1) * LANES);
#else
    Vec result = {0};
    UNROLL
    for (int lane = 0; lane < LANES; lane++) {
        result[lane] = (lane & 1 ? b : a)[(half * LANES + lane) / 2];
    }
    return result;
#endif
}

INLINE void transpose(Vec block[LANES]) {
    UNROLL
    for (int round = 0; round < __builtin_ctz(LANES); round++) {
        Vec mixed[LANES];
        UNROLL
        for (int i = 0; i < LANES; i++) {
            mixed[i] = interleave(block[i / 2], block[i / 2 + LANES / 2], i & 1);
        }
        UNROLL
        for (int i = 0; i < LANES; i++) block[i] = mixed[i];
    }
}

static void read_rows(Bundle *line, const float *from, size_t stride, int rows, int64_t count) {
    for (int top = 0; top < BUNDLE; top += LANES) {
        for (int64_t x = 0; x < count; x += LANES) {
            Vec block[LANES];
            UNROLL
            for (int i = 0; i < LANES; i++) {
                block[i] = load(from + (top + i < rows ? top + i : 0) * stride + x);
            }
            transpose(block);
            UNROLL
            for (int i = 0; i < LANES; i++) store(line[x + i].lanes + top, block[i]);
        }
    }
}

static void write_rows(const Bundle *line, float *to, size_t stride, int rows, int64_t count) {
    for (int top = 0; top < rows; top += LANES) {
        for (int64_t x = 0; x < count; x += LANES) {
            Vec block[LANES];
            UNROLL
            for (int i = 0; i < LANES; i++) block[i] = load(line[x + i].lanes + top);
            transpose(block);
            UNROLL
            for (int i = 0; i < LANES; i++) {
                if (top + i < rows) store(to + (top + i) * stride + x, block[i]);
            }
        }
    }
}

INLINE void copy_bundle(float *to, const float *from) {
    UNROLL
    for (int at = 0; at < BUNDLE; at += LANES) store(to + at, load(from + at));
}

static void read_columns(Bundle *line, const float *from, size_t stride, int64_t count) {
    for (int64_t y = 0; y < count; y++) copy_bundle(line[y].lanes, from + y * stride);
}

static void write_columns(const Bundle *line, float *to, size_t stride, int64_t count) {
    for (int64_t y = 0; y < count; y++) copy_bundle(to + y * stride, line[y].lanes);
}

// Weighs differences from the middle tap, so that a flat input stays exactly flat.
INLINE void weigh(Bundle *to, const Bundle *from, const float *weights, int taps) {
    const Vec *base = (const Vec *)&from[taps / 2];
    Vec sum[PARTS] = {{0}};
    _Pragma("GCC unroll 4") for (int tap = 0; tap < taps; tap++) {
        const Vec *sample = (const Vec *)&from[tap];
        UNROLL
        for (int i = 0; i < PARTS; i++) sum[i] += (sample[i] - base[i]) * weights[tap];
    }
    UNROLL
    for (int i = 0; i < PARTS; i++) ((Vec *)to)[i] = base[i] + sum[i];
}

static void apply_stage(const Stage *shared, const Bundle *from, Bundle *to) {
    Stage stage = *shared; // stores through vectors could otherwise change it
    for (int64_t i = 0; i < stage.count; i++) {
        const float *weights = stage.weights + i * stage.weights_step;
        if (stage.taps == 4) {
            weigh(&to[i], from + stage.starts[i], weights, 4);
        } else {
            weigh(&to[i], from + stage.starts[i], weights, stage.taps);
        }
    }
}

static void add_differences(float *sum, const float *from, const float *base, float weight,
                            int64_t count) {
    int64_t x = 0;
    for (; x + LANES <= count; x += LANES)
        store(sum + x, load(sum + x) + (load(from + x) - load(base + x)) * weight);
    for (; x < count; x++) sum[x] += (from[x] - base[x]) * weight;
}

// Its own inverse.
INLINE IVec ordered(IVec bits) { return bits ^ ((bits >> 31) & INT32_MAX); }

static void to_keys(float *row, int64_t count, bool reversed) {
    for (int64_t x = 0; x < count; x += LANES) {
        Vec value = load(row + x);
        IVec key = ordered((IVec)value) ^ splat_int(-(int)reversed);
        store(row + x, (Vec)pick_int(equal(value, value), key, splat_int(INT32_MAX)));
    }
}

static void from_keys(float *row, int64_t count, bool reversed) {
    for (int64_t x = 0; x < count; x += LANES)
        store(row + x, (Vec)ordered((IVec)load(row + x) ^ splat_int(-(int)reversed)));
}

INLINE Vec max_key(Vec a, Vec b) { return pick(less_int((IVec)a, (IVec)b), b, a); }

static void max_keys(float *to, const float *a, const float *b, int64_t count) {
    if (count < LANES) {
        Vec result = max_key(load(a), load(b));
        memcpy(to, &result, count * sizeof *to);
        return;
    }
    int64_t last = count - LANES;
    Vec end = max_key(load(a + last), load(b + last));
    for (int64_t x = 0; x < last; x += LANES) store(to + x, max_key(load(a + x), load(b + x)));
    store(to + last, end);
}

static void count_steps(Bundle *line, int64_t count, float most, bool wraps) {
    Vec *samples = (Vec *)line;
    for (int64_t i = 0; i < count * PARTS; i++)
        samples[i] = pick(less(samples[i], splat(0.5F)), splat(most), splat(0));
    for (int part = 0; part < PARTS; part++) {
        Vec *column = samples + part;
        Vec steps = splat(most);
        for (int lap = 0; lap <= wraps; lap++)
            for (int64_t i = 0; i < count; i++)
                steps = column[i * PARTS] = vmin(column[i * PARTS], steps + 1);
        for (int lap = 0; lap <= wraps; lap++)
            for (int64_t i = count - 1; i >= 0; i--)
                steps = column[i * PARTS] = vmin(column[i * PARTS], steps + 1);
    }
}

static void scaled_roots(float *row, int64_t count, float scale, float most) {
    for (int64_t x = 0; x < count; x += LANES)
        store(row + x, vmin(vsqrt(load(row + x)) * scale, splat(most)));
}

const FilterKernels PER_ISA(filter_kernels) = {
    read_rows, write_rows, read_columns, write_columns, apply_stage, add_differences,
    to_keys,   from_keys,  max_keys,     count_steps,   scaled_roots};
