// The libFuzzer target. It hands each input to drive.lua, whose lines count as coverage too.
#include "lua/embedded.h"

#include <lualib.h>
#include <stdint.h>
#include <stdlib.h>

enum { COUNTERS = 1 << 16 };

__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t counters[COUNTERS];

static lua_State *state;

static void count_line(lua_State *L, lua_Debug *event) {
    lua_getinfo(L, "S", event);
    size_t function = event->srclen * 7919 + (size_t)event->lastlinedefined * 251;
    counters[(function + (size_t)event->currentline) % COUNTERS] = 1;
}

static void check(int status) {
    if (status == LUA_OK) return;
    fprintf(stderr, "%s\n", lua_tostring(state, -1));
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!state) {
        state = luaL_newstate();
        luaL_openlibs(state);
        add_embedded_searcher(state);
        check(luaL_dofile(state, DRIVER));
        lua_sethook(state, count_line, LUA_MASKLINE, 0);
    }
    lua_pushvalue(state, 1);
    lua_pushlstring(state, (const char *)data, size);
    check(lua_pcall(state, 1, 0, 0));
    return 0;
}
