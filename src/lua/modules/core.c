// The engine, as `mottle.native.core`.
#include "lua/core/core.h"

#include "base/parallel.h"

static int call_gated(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

static int gate(lua_State *L) {
    lua_settop(L, 1);
    lua_pushcclosure(L, call_gated, 1);
    return 1;
}

static int raise_message(lua_State *L) { return raise_at_user(L, "%s", luaL_checkstring(L, 1)); }

static int site(lua_State *L) {
    Site found = user_site(L);
    if (!found.file) return 0;
    lua_pushstring(L, found.file);
    lua_pushinteger(L, found.line);
    return 2;
}

static void describe_machine(lua_State *L) {
    lua_newtable(L);
    for (int isa = 0, count = 0; isa < ISA_COUNT; isa++) {
        if (!isa_available((Isa)isa)) continue;
        lua_pushstring(L, isa_names[isa]);
        lua_rawseti(L, -2, ++count);
    }
    lua_setfield(L, -2, "isas");
    lua_pushinteger(L, core_count());
    lua_setfield(L, -2, "cores");
}

int mottle_open_core(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"gate", gate}, {"raise", raise_message}, {"site", site}, {NULL, NULL}};
    luaL_newlib(L, functions);
    describe_machine(L);
    open_fields(L);
    open_nodes(L);
    open_rendering(L);
    open_buffers(L);
    return 1;
}
