// mottle.native.bitmap: images read from files.
#include "image/bitmap.h"
#include "lua/bindings.h"

#include <stdatomic.h>

static const char BITMAP[] = "mottle.Bitmap";

static int release(lua_State *L) {
    bitmap_release(luaL_checkudata(L, 1, BITMAP));
    return 0;
}

static int load(lua_State *L) {
    static atomic_long loads;
    const char *path = luaL_checkstring(L, 1);
    Bitmap *bitmap = lua_newuserdatauv(L, sizeof *bitmap, 0);
    *bitmap = (Bitmap){0};
    luaL_setmetatable(L, BITMAP);
    Error error;
    if (!bitmap_load(bitmap, path, &error)) {
        luaL_pushfail(L);
        lua_pushstring(L, error.text);
        return 2;
    }
    lua_createtable(L, 0, 5);
    lua_insert(L, -2);
    lua_setfield(L, -2, "data");
    const char *const names[] = {"width", "height", "channels", "id"};
    const lua_Integer values[] = {bitmap->width, bitmap->height, bitmap->channels, ++loads};
    for (int i = 0; i < 4; i++) {
        lua_pushinteger(L, values[i]);
        lua_setfield(L, -2, names[i]);
    }
    return 1;
}

int mottle_open_bitmap(lua_State *L) {
    luaL_newmetatable(L, BITMAP);
    lua_pushcfunction(L, release);
    lua_setfield(L, -2, "__gc");
    static const luaL_Reg functions[] = {{"load", load}, {NULL, NULL}};
    luaL_newlib(L, functions);
    push_filter(L, &bitmap_filter);
    lua_setfield(L, -2, "filter");
    return 1;
}
