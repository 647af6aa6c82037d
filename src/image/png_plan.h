// Chooses how to squeeze a band of PNG rows, by trial. Failure means a lack of memory.
#pragma once

#include "image/png_squeeze.h"

typedef struct {
    RowFilter filter;
    Method method;
} Plan;

typedef struct {
    Plan plan;
    double share; // of the band's size that the plan left; 0 if none was tried
    // Where the plan leaves room under the promised size, this part of the bands spends it on
    // speed.
    Plan quicker;
    double quicker_part;
} Outcome;

// Filters and packs a band by the quickest plan whose size is not far above libpng's. A band that
// shrinks as `usual` did needs no trials; any other replaces `usual` with its own outcome.
bool squeeze_fast(Squeezer *squeezer, const Band *band, int number, bool last, Outcome *usual);

// libpng's own plan, unless another is clearly smaller.
bool plan_small(Squeezer *squeezer, const Band *band, Plan *plan);
