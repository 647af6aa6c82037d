// mottle.native.strokes: the growing list of strokes behind a sketch, and snapshots of it.
//
// The arrays are userdata, so Lua's memory limit counts them. One that is full is replaced, never
// changed, and a snapshot keeps alive those that it reads.
#include "ops/drawing/strokes.h"
#include "lua/bindings.h"

#include <math.h>
#include <string.h>

static const char SURFACE[] = "mottle.strokes";

// A new list starts once the strokes of the newer one have faded this much. The older is then too
// faint for 16 bits, and is dropped: trails leave no ghost, and memory stays flat.
static const double FADED_AWAY = 0x1p18;

static const double FARTHEST = 1e9;

// The user values of a surface. A snapshot has the same, and then the surface.
enum { OLDER_STROKES = 1, OLDER_POINTS, STROKES, POINTS, ARRAYS = POINTS };

typedef struct {
    void *items;
    size_t count, capacity;
} Array;

typedef struct {
    StrokeList older;
    Array strokes, points;
    double older_gain, gain; // how far the older list had faded when it ended, and the newer has
    uint64_t era;
    bool was_shown;
    PictureCache cache;
} Surface;

static void make_room(lua_State *L, int slot, Array *array, size_t more, size_t size) {
    if (array->count + more <= array->capacity) return;
    size_t capacity = 2 * array->count + more + 64;
    void *items = lua_newuserdatauv(L, capacity * size, 0);
    if (array->count > capacity) return;
    if (array->count) memcpy(items, array->items, array->count * size);
    lua_setiuservalue(L, 1, slot);
    *array = (Array){items, array->count, capacity};
}

static bool is_coordinate(lua_State *L, int index, double *value) {
    *value = lua_tonumber(L, index);
    return lua_type(L, index) == LUA_TNUMBER && fabs(*value) <= FARTHEST;
}

// Reads point `i`, from 0, of a list of numbers or of a list of pairs.
static bool read_point(lua_State *L, int list, bool flat, lua_Integer i, Point *point) {
    int top = lua_gettop(L);
    if (!flat && lua_rawgeti(L, list, i + 1) != LUA_TTABLE) return false;
    lua_rawgeti(L, flat ? list : top + 1, flat ? 2 * i + 1 : 1);
    lua_rawgeti(L, flat ? list : top + 1, flat ? 2 * i + 2 : 2);
    bool valid = is_coordinate(L, -2, &point->x) && is_coordinate(L, -1, &point->y);
    lua_settop(L, top);
    return valid;
}

static float unit_argument(lua_State *L, int index) {
    double value = luaL_checknumber(L, index);
    return (float)(value > 1 ? 1 : value > 0 ? value : 0);
}

static void set_bounds(Stroke *stroke, const Point *points) {
    stroke->low = stroke->high = points[0];
    for (const Point *at = points; at < points + stroke->count; at++) {
        if (at->x < stroke->low.x) stroke->low.x = at->x;
        if (at->y < stroke->low.y) stroke->low.y = at->y;
        if (at->x > stroke->high.x) stroke->high.x = at->x;
        if (at->y > stroke->high.y) stroke->high.y = at->y;
    }
}

static int add(lua_State *L) {
    Surface *surface = luaL_checkudata(L, 1, SURFACE);
    luaL_checktype(L, 2, LUA_TTABLE);
    double radius = luaL_checknumber(L, 4);
    luaL_argcheck(L, radius >= 0 && radius <= FARTHEST, 4, "out of range");
    Stroke stroke = {.radius = (float)radius,
                     .color = {unit_argument(L, 5), unit_argument(L, 6), unit_argument(L, 7)},
                     .alpha = unit_argument(L, 8)};
    bool flat = lua_rawgeti(L, 2, 1) != LUA_TTABLE;
    size_t count = flat ? (lua_rawlen(L, 2) + 1) / 2 : lua_rawlen(L, 2);
    luaL_argcheck(L, count <= INT32_MAX, 2, "too long");
    if (count == 0) return 0;

    // Allocating can run a finaliser that draws here too, so nothing is read until both have room.
    while (surface->points.count + count + 1 > surface->points.capacity ||
           surface->strokes.count == surface->strokes.capacity) {
        make_room(L, POINTS, &surface->points, count + 1, sizeof(Point));
        make_room(L, STROKES, &surface->strokes, 1, sizeof(Stroke));
    }
    Point *points = (Point *)surface->points.items + surface->points.count;
    for (size_t i = 0; i < count; i++) {
        if (read_point(L, 2, flat, (lua_Integer)i, &points[i])) continue;
        lua_pushinteger(L, (lua_Integer)i + 1);
        return 1;
    }
    if (lua_toboolean(L, 3) && count > 2) points[count++] = points[0];
    stroke.first = surface->points.count;
    stroke.count = count;
    stroke.gain = (float)surface->gain;
    set_bounds(&stroke, points);
    ((Stroke *)surface->strokes.items)[surface->strokes.count++] = stroke;
    surface->points.count += count;
    return 0;
}

static StrokeList newer_list(const Surface *surface) {
    return (StrokeList){surface->strokes.items, surface->points.items, surface->strokes.count,
                        (float)surface->older_gain};
}

static void start_list(lua_State *L, Surface *surface) {
    surface->older = newer_list(surface);
    surface->older.gain = 1;
    surface->older_gain = surface->gain;
    surface->gain = 1;
    surface->strokes = surface->points = (Array){0};
    surface->era++;
    for (int slot = STROKES; slot <= POINTS; slot++) {
        lua_getiuservalue(L, 1, slot);
        lua_setiuservalue(L, 1, slot - STROKES + OLDER_STROKES);
        lua_pushnil(L);
        lua_setiuservalue(L, 1, slot);
    }
}

static int fade(lua_State *L) {
    Surface *surface = luaL_checkudata(L, 1, SURFACE);
    double kept = 1 - luaL_checknumber(L, 2);
    luaL_argcheck(L, kept >= 0 && kept <= 1, 2, "out of range");
    if (kept * FADED_AWAY <= 1) {
        start_list(L, surface);
        start_list(L, surface);
        return 0;
    }
    surface->gain /= kept;
    if (surface->gain >= FADED_AWAY) start_list(L, surface);
    return 0;
}

static int snapshot(lua_State *L) {
    static atomic_llong snapshots;
    Surface *surface = luaL_checkudata(L, 1, SURFACE);
    Drawing *drawing = lua_newuserdatauv(L, sizeof *drawing, ARRAYS + 1);
    // A still picture is drawn once, so only a second snapshot starts to keep pictures.
    *drawing = (Drawing){{surface->older, newer_list(surface)},
                         (float)surface->gain * (float)surface->older_gain,
                         surface->era,
                         surface->was_shown ? &surface->cache : NULL};
    surface->was_shown = true;
    for (int slot = 1; slot <= ARRAYS; slot++) {
        lua_getiuservalue(L, 1, slot);
        lua_setiuservalue(L, -2, slot);
    }
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, ARRAYS + 1);
    lua_pushinteger(L, ++snapshots);
    return 2;
}

static int collect(lua_State *L) {
    picture_cache_free(&((Surface *)luaL_checkudata(L, 1, SURFACE))->cache);
    return 0;
}

static int create(lua_State *L) {
    Surface *surface = lua_newuserdatauv(L, sizeof *surface, ARRAYS);
    *surface = (Surface){.older_gain = 1, .gain = 1, .cache = {.busy = ATOMIC_FLAG_INIT}};
    luaL_setmetatable(L, SURFACE);
    return 1;
}

int mottle_open_strokes(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"create", create}, {"add", add}, {"fade", fade}, {"snapshot", snapshot}, {NULL, NULL}};
    luaL_newmetatable(L, SURFACE);
    lua_pushcfunction(L, collect);
    lua_setfield(L, -2, "__gc");
    luaL_newlib(L, functions);
    push_filter(L, &drawing_filter);
    lua_setfield(L, -2, "filter");
    return 1;
}
