// The engine's front door: draws fields into sinks, and finds their seams.
#pragma once

#include "graph/node.h"

enum { MAX_SIDE = 65536, MAX_SAMPLES = 16 };

typedef struct Progress Progress;
struct Progress {
    // Called on the thread that started the render. Failing stops it.
    bool (*report)(Progress *progress, double share, Error *error);
};

typedef struct {
    int width, height;
    double aspect;
    double region[4]; // x, y, width, height
    bool tiled[AXES];
    int64_t seed;
    double t, z;
    bool has_z, corners, flip_y;
    int samples; // per pixel and side
    Machine machine;
    Progress *progress; // or NULL
} View;

typedef struct {
    const Node *nodes[MAX_CHANNELS]; // one for each of the sink's channels
    Sink *sink;
    bool dither;
} Target;

// Results that the next frame may need again. It never changes a pixel.
typedef struct Cache Cache;
Cache *cache_new(void);
void cache_free(Cache *cache);

bool render(const View *view, const Target *targets, int count, Cache *cache, Error *error);

// Leaves `seam` empty, or says why the nodes do not match across the view's tiled borders.
bool find_seam(const View *view, const Node *const *nodes, int count, Cache *cache, Error *seam,
               Error *error);
