#include "image/png_plan.h"

#include <math.h>

// The few rows that trials run on, and the more that the comparison with libpng needs: long
// matches show only once deflate's window is full.
enum { SAMPLE_BYTES = 24 << 10, WINDOW_BYTES = 32 << 10 };

// The promise is 1.2 times libpng's size plus 1% of the raw size. Estimates have to meet less.
static const double SPARE_FACTOR = 1.1, SPARE_SHARE = 0.009;

typedef struct {
    Squeezer *squeezer;
    const Band *band;
    Outcome best;
    bool failed;
} Trial;

static double share_of(Trial *trial, Plan plan, bool last) {
    Squeezer *squeezer = trial->squeezer;
    trial->failed = trial->failed || !squeezer_filter(squeezer, trial->band, plan.filter) ||
                    !squeezer_pack(squeezer, plan.method, last);
    return trial->failed ? 1 : (double)squeezer->packed.size / (double)squeezer->filtered.size;
}

static void try_plan(Trial *trial, RowFilter filter, Method method) {
    Plan plan = {filter, method};
    double share = share_of(trial, plan, true);
    if (trial->best.share == 0 || share < trial->best.share)
        trial->best = (Outcome){plan, .share = share};
}

static Band middle_of(const Band *band, size_t bytes) {
    Band sample = *band;
    if (bytes / band->row_bytes + 3 > (size_t)band->rows) return sample;
    sample.rows = (int)(bytes / band->row_bytes) + 1;
    sample.pixels += (size_t)((band->rows - sample.rows) / 2) * band->stride;
    sample.above = sample.pixels - band->stride;
    return sample;
}

static double measure(Trial *trial, Method method, size_t from, size_t to) {
    size_t size = trial->failed ? 0 : squeezer_measure(trial->squeezer, method, from, to);
    trial->failed = size == 0;
    return (double)size / (double)(to - from);
}

// Estimates a plan's share of a band that starts afresh, or of an endless one if `band_bytes` is 0.
static double estimate(Trial *trial, const Band *rows, Plan plan, size_t band_bytes) {
    trial->failed = trial->failed || !squeezer_filter(trial->squeezer, rows, plan.filter);
    size_t size = trial->squeezer->filtered.size;
    if (size < WINDOW_BYTES + SAMPLE_BYTES) return measure(trial, plan.method, 0, size);
    double warm = measure(trial, plan.method, WINDOW_BYTES, size);
    if (!band_bytes) return warm;
    double cold = measure(trial, plan.method, 0, WINDOW_BYTES);
    return cold > warm ? warm + (cold - warm) * WINDOW_BYTES / (double)band_bytes : warm;
}

static Plan thorough_enough(Trial *trial, const Band *rows, size_t band_bytes) {
    Plan plan = trial->best.plan, libpng = {ROW_ADAPTIVE, SQUEEZE_LIBPNG};
    double bound = estimate(trial, rows, libpng, 0) * SPARE_FACTOR + SPARE_SHARE;
    if (estimate(trial, rows, plan, band_bytes) <= bound) return plan;
    for (plan.method = SQUEEZE_ZLIB_2; plan.method <= SQUEEZE_LIBPNG; plan.method++)
        if (estimate(trial, rows, plan, band_bytes) <= bound) return plan;
    return libpng;
}

// SQUEEZE_FAR is a fifth quicker on noise, but larger. There libpng is at best as small as
// SQUEEZE_NEAR or about a quarter below SQUEEZE_FAR, which gives a bound without running it.
static void spend_room(Outcome *near, Outcome far) {
    double bound = fmin(near->share, far.share / 1.35) * 1.2 + SPARE_SHARE;
    near->quicker = far.plan;
    near->quicker_part = fmin(fmax((bound - near->share) / (far.share - near->share), 0), 0.8);
}

static size_t size_of(const Band *band) { return band->row_bytes * (size_t)band->rows; }

// Judges by about `bytes` of the band, and leaves the squeezer's results as they were.
static Outcome find_fast_plan(Trial *whole, size_t bytes) {
    Band sample = middle_of(whole->band, bytes),
         longer = middle_of(whole->band, bytes + WINDOW_BYTES);
    Trial trial = {.squeezer = whole->squeezer, .band = &sample};
    squeezer_swap(trial.squeezer);
    try_plan(&trial, ROW_UP, SQUEEZE_FAR);
    try_plan(&trial, ROW_PAETH, SQUEEZE_FAR);
    try_plan(&trial, ROW_NONE, SQUEEZE_FAR);
    if (trial.best.share > SPARE_SHARE) {
        try_plan(&trial, ROW_SUB, SQUEEZE_FAR);
        try_plan(&trial, ROW_AVERAGE, SQUEEZE_FAR);
        Outcome far = trial.best;
        try_plan(&trial, ROW_UP, SQUEEZE_NEAR);
        try_plan(&trial, ROW_PAETH, SQUEEZE_NEAR);
        // Where looking far back does harm, libpng's deeper search has nothing to find either.
        if (trial.best.share > far.share * 0.9)
            trial.best.plan = thorough_enough(&trial, &longer, size_of(whole->band));
        else
            spend_room(&trial.best, far);
    }
    squeezer_swap(trial.squeezer);
    whole->failed = whole->failed || trial.failed;
    return trial.best;
}

// Leaves the band squeezed by `plan`, unless it already is.
static void adopt(Trial *trial, Plan plan, bool last) {
    Plan old = trial->best.plan;
    if (trial->best.share > 0 && old.filter == plan.filter && old.method == plan.method) return;
    trial->best = (Outcome){plan, .share = share_of(trial, plan, last)};
}

bool squeeze_fast(Squeezer *squeezer, const Band *band, int number, bool last, Outcome *usual) {
    Trial trial = {.squeezer = squeezer, .band = band};
    if (usual->share > 0) {
        bool quicker = fmod(number * usual->quicker_part, 1) < usual->quicker_part;
        adopt(&trial, quicker ? usual->quicker : usual->plan, last);
        double share = trial.best.share;
        if (share < SPARE_SHARE || (share > usual->share / 1.6 && share < usual->share * 1.6))
            return !trial.failed;
    }
    Outcome sampled = find_fast_plan(&trial, SAMPLE_BYTES);
    adopt(&trial, sampled.plan, last);
    if (trial.best.share > sampled.share * 1.5 + SPARE_SHARE) { // the sample misled
        sampled = find_fast_plan(&trial, size_of(band));
        adopt(&trial, sampled.plan, last);
    }
    *usual = sampled;
    usual->share = trial.best.share;
    return !trial.failed;
}

bool plan_small(Squeezer *squeezer, const Band *band, Plan *plan) {
    Trial quick = {.squeezer = squeezer, .band = band}, trial = quick;
    for (RowFilter filter = ROW_NONE; filter <= ROW_PAETH; filter++)
        try_plan(&quick, filter, SQUEEZE_FAR);
    try_plan(&quick, ROW_ADAPTIVE, SQUEEZE_FAR);

    try_plan(&trial, ROW_ADAPTIVE, SQUEEZE_LIBPNG);
    trial.best.share *= 0.97; // a change of plan loses the matches in the band before
    if (quick.best.plan.filter != ROW_ADAPTIVE)
        try_plan(&trial, quick.best.plan.filter, SQUEEZE_LIBPNG);
    try_plan(&trial, ROW_ADAPTIVE, SQUEEZE_RUNS);
    try_plan(&trial, ROW_ADAPTIVE, SQUEEZE_HUFFMAN);
    *plan = trial.best.plan;
    return !quick.failed && !trial.failed;
}
