// mottle.native.strokes: the growing list of strokes behind a sketch, and snapshots of it.
//
// The blocks of strokes are userdata, so Lua's memory limit counts them. Each keeps alive the one
// before it in its list, and a surface or a snapshot the last block of each of its two lists.
#include "ops/drawing/strokes.h"
#include "lua/bindings.h"

#include <math.h>

static const char SURFACE[] = "mottle.strokes";

// A new list starts once the strokes of the newer one have faded this much. The older is then too
// faint for 16 bits, and is dropped: trails leave no ghost, and memory stays flat.
static const double FADED_AWAY = 0x1p16;

static const double FARTHEST = 1e9;

enum { SMALLEST_BLOCK = 1 << 10, LARGEST_BLOCK = 1 << 18 };

// User values 1 and 2 are the last blocks of the lists.
typedef struct {
    Drawing now;
    StrokeBlock *last; // of the newer list
    double gain;       // how far the newer list has faded
    bool was_shown;
    PictureCache cache;
} Surface;

static int newer(const Surface *surface) { return (int)(surface->now.era % 2); }

static void add_block(lua_State *L, Surface *surface, size_t bytes) {
    size_t capacity = surface->last ? 2 * surface->last->capacity : SMALLEST_BLOCK;
    capacity = (capacity < LARGEST_BLOCK ? capacity : LARGEST_BLOCK) + bytes;
    StrokeBlock *block = lua_newuserdatauv(L, sizeof *block + capacity, 1);
    *block = (StrokeBlock){.capacity = capacity};
    lua_getiuservalue(L, 1, newer(surface) + 1);
    lua_setiuservalue(L, -2, 1);
    lua_setiuservalue(L, 1, newer(surface) + 1);
    if (surface->last)
        surface->last->next = block;
    else
        surface->now.lists[newer(surface)].first = block;
    surface->last = block;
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

    size_t bytes = stroke_bytes(count + 1);
    if (!surface->last || surface->last->used + bytes > surface->last->capacity)
        add_block(L, surface, bytes);
    StrokeBlock *block = surface->last;
    Stroke *placed = (Stroke *)((char *)(block + 1) + block->used);
    *placed = stroke;
    for (size_t i = 0; i < count; i++) {
        if (read_point(L, 2, flat, (lua_Integer)i, &placed->points[i])) continue;
        lua_pushinteger(L, (lua_Integer)i + 1);
        return 1;
    }
    if (lua_toboolean(L, 3) && count > 2) placed->points[count++] = placed->points[0];
    placed->count = (uint32_t)count;
    placed->list = newer(surface);
    placed->gain = (float)surface->gain;
    block->used += stroke_bytes(count);
    block->count++;
    surface->now.lists[newer(surface)].count++;
    return 0;
}

// The newer list becomes the older, and an empty one takes the place of that.
static void start_list(lua_State *L, Surface *surface) {
    surface->now.lists[newer(surface)].gain = 1;
    surface->now.era++;
    surface->now.lists[newer(surface)] = (StrokeList){.gain = (float)surface->gain};
    surface->gain = 1;
    surface->last = NULL;
    lua_pushnil(L);
    lua_setiuservalue(L, 1, newer(surface) + 1);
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
    Drawing *drawing = lua_newuserdatauv(L, sizeof *drawing, 3);
    *drawing = surface->now;
    drawing->gain = (float)surface->gain * drawing->lists[newer(surface)].gain;
    // A still picture is drawn once, so only a second snapshot starts to keep pictures.
    drawing->cache = surface->was_shown ? &surface->cache : NULL;
    surface->was_shown = true;
    for (int slot = 1; slot <= 2; slot++) {
        lua_getiuservalue(L, 1, slot);
        lua_setiuservalue(L, -2, slot);
    }
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 3);
    lua_pushinteger(L, ++snapshots);
    return 2;
}

static int collect(lua_State *L) {
    picture_cache_free(&((Surface *)luaL_checkudata(L, 1, SURFACE))->cache);
    return 0;
}

static int create(lua_State *L) {
    Surface *surface = lua_newuserdatauv(L, sizeof *surface, 2);
    *surface = (Surface){.now.lists[0].gain = 1, .gain = 1, .cache = {.busy = ATOMIC_FLAG_INIT}};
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
