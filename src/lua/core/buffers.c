// The sinks that stay in memory.
#include "lua/core/core.h"
#include "render/memory_sinks.h"
#include "render/render.h"

#include <string.h>

#define BUFFER "mottle.Buffer"
#define SUMMARY "mottle.Summary"
#define DRAIN "mottle.Drain"

static int check_size(lua_State *L, int index, int most) {
    lua_Integer size = luaL_checkinteger(L, index);
    luaL_argcheck(L, size >= 1 && size <= most, index, "out of range");
    return (int)size;
}

static int new_buffer(lua_State *L) {
    int width = check_size(L, 1, MAX_SIDE), height = check_size(L, 2, MAX_SIDE),
        channels = check_size(L, 3, MAX_CHANNELS);
    buffer_start(lua_newuserdatauv(L, buffer_bytes(width, height, channels), 0), width, height,
                 channels);
    luaL_setmetatable(L, BUFFER);
    return 1;
}

static size_t check_position(lua_State *L, int index, const char *name, int count) {
    int whole = 0;
    lua_Integer position = lua_type(L, index) == LUA_TNUMBER ? lua_tointegerx(L, index, &whole) : 0;
    if (!whole || position < 0 || position >= count)
        raise_at_user(L, "get: %s must be a whole number from 0 to %d", name, count - 1);
    return (size_t)position;
}

static int buffer_get(lua_State *L) {
    const Buffer *buffer = luaL_testudata(L, 1, BUFFER);
    if (!buffer) return raise_at_user(L, "get: call it with a colon, as in pixels:get(i, j)");
    const Sink *sink = &buffer->sink;
    size_t column = check_position(L, 2, "i", sink->width),
           row = check_position(L, 3, "j", sink->height);
    const float *pixel =
        buffer->pixels + (row * (size_t)sink->width + column) * (size_t)sink->channels;
    for (int c = 0; c < sink->channels; c++) lua_pushnumber(L, pixel[c]);
    return sink->channels;
}

static int buffer_as_bytes(lua_State *L) {
    const Buffer *buffer = luaL_checkudata(L, 1, BUFFER);
    const Sink *sink = &buffer->sink;
    lua_pushlstring(L, (const char *)buffer->pixels,
                    buffer_bytes(sink->width, sink->height, sink->channels) - sizeof *buffer);
    return 1;
}

static int buffer_index(lua_State *L) {
    const Sink *sink = luaL_checkudata(L, 1, BUFFER);
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    if (!strcmp(key, "get"))
        lua_pushcfunction(L, buffer_get);
    else if (!strcmp(key, "bytes"))
        lua_pushcfunction(L, buffer_as_bytes);
    else if (!strcmp(key, "width"))
        lua_pushinteger(L, sink->width);
    else if (!strcmp(key, "height"))
        lua_pushinteger(L, sink->height);
    else if (!strcmp(key, "channels"))
        lua_pushinteger(L, sink->channels);
    else
        lua_pushnil(L);
    return 1;
}

static int new_summary(lua_State *L) {
    int width = check_size(L, 1, MAX_SIDE), height = check_size(L, 2, MAX_SIDE),
        channels = check_size(L, 3, MAX_CHANNELS);
    summary_start(lua_newuserdatauv(L, summary_bytes(height), 0), width, height, channels);
    luaL_setmetatable(L, SUMMARY);
    return 1;
}

static void set_number(lua_State *L, const char *name, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, name);
}

static int summary_result(lua_State *L) {
    const Summary *summary = luaL_checkudata(L, 1, SUMMARY);
    double pixels = (double)summary->sink.width * summary->sink.height;
    lua_newtable(L);
    for (int c = 0; c < summary->sink.channels; c++) {
        Tally total = summary_total(summary, c);
        lua_newtable(L);
        set_number(L, "min", total.min);
        set_number(L, "max", total.max);
        set_number(L, "mean", total.sum / pixels);
        set_number(L, "clipped", total.clipped / pixels);
        lua_rawseti(L, -2, 1 + c);
    }
    return 1;
}

static bool drop_strip(Sink *sink, int worker, const Strip *strip, Error *error) {
    (void)sink, (void)worker, (void)strip, (void)error;
    return true;
}

static int new_drain(lua_State *L) {
    Sink drain = {check_size(L, 1, MAX_SIDE), check_size(L, 2, MAX_SIDE),
                  check_size(L, 3, MAX_CHANNELS), SAMPLE_F32, .put = drop_strip};
    *(Sink *)lua_newuserdatauv(L, sizeof drain, 0) = drain;
    luaL_setmetatable(L, DRAIN);
    return 1;
}

// Takes the class's `__index` from the top of the stack.
static void define_sink(lua_State *L, const char *name) {
    luaL_newmetatable(L, name);
    mark_sink_metatable(L, -1);
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_insert(L, -2);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);
}

void open_buffers(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"buffer", new_buffer}, {"summary", new_summary}, {"drain", new_drain}, {NULL, NULL}};
    static const luaL_Reg summary_methods[] = {{"result", summary_result}, {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    lua_pushcfunction(L, buffer_index);
    define_sink(L, BUFFER);
    luaL_newlib(L, summary_methods);
    define_sink(L, SUMMARY);
    lua_pushnil(L);
    define_sink(L, DRAIN);
}
