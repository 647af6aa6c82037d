// The entry point of mottle.so, for `require "mottle"` in any Lua 5.4.
#include "lua/embedded.h"

__attribute__((visibility("default"))) int luaopen_mottle(lua_State *L) {
    luaL_checkversion(L);
    add_embedded_searcher(L);
    require_module(L, "mottle");
    return 1;
}
