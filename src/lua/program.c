#include "lua/program.h"

#include "lua/embedded.h"
#include "lua/quota.h"

#include <lualib.h>

enum { FIRST_COLLECTION_KIB = 2048 };

static int start(lua_State *L) {
    int argc = (int)lua_tointeger(L, 1);
    char **argv = lua_touserdata(L, 2);
    // Most renders are over before they have made this much garbage.
    lua_gc(L, LUA_GCSTEP, -FIRST_COLLECTION_KIB);
    luaL_openlibs(L);
    add_embedded_searcher(L);
    require_module(L, "mottle.cli");
    lua_getfield(L, -1, "main");
    lua_createtable(L, argc, 1);
    for (int i = 0; i < argc; i++) {
        lua_pushstring(L, argv[i]);
        lua_rawseti(L, -2, i);
    }
    lua_call(L, 1, 1);
    return 1;
}

int run_program(int argc, char **argv) {
    lua_State *L = new_limited_state();
    if (!L) {
        fputs("mottle: not enough memory\n", stderr);
        return 1;
    }
    lua_pushcfunction(L, start);
    lua_pushinteger(L, argc);
    lua_pushlightuserdata(L, argv);
    int status = 1;
    if (lua_pcall(L, 2, 1, 0) == LUA_OK)
        status = (int)lua_tointeger(L, -1);
    else
        fprintf(stderr, "mottle: %s\n", lua_isstring(L, -1) ? lua_tostring(L, -1) : "failed");
    lua_close(L);
    return status;
}
