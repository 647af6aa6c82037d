// mottle.native.sandbox: the parts of the sandbox that Lua cannot do itself.
#include "lua/quota.h"

#include <lauxlib.h>
#include <lualib.h>

static int start(lua_State *L) {
    quota_start(luaL_checknumber(L, 1), luaL_checknumber(L, 2));
    return 0;
}

static int stop(lua_State *L) {
    (void)L;
    quota_stop();
    return 0;
}

static int rank(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)creation_rank(L, 1));
    return 1;
}

int mottle_open_sandbox(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"start", start}, {"stop", stop}, {"rank", rank}, {"new_math", luaopen_math}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
