#include "lua/bindings.h"

#include "base/parallel.h"

#include <stdarg.h>
#include <string.h>

#define DEFAULT_BUFFER_BUDGET ((lua_Integer)4 << 30)

static const char file_names, sink_mark; // their addresses are keys

static bool is_library(const char *source) {
    return source[0] == '=' &&
           (!strncmp(source, "=mottle", 7) || !strcmp(source, "=?") || !strcmp(source, "=[C]"));
}

// A copy that lasts as long as the Lua state, and has one address per name.
static const char *lasting(lua_State *L, const char *name) {
    luaL_checkstack(L, 4, NULL);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &file_names) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &file_names);
    }
    if (lua_getfield(L, -1, name) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushstring(L, name);
        lua_pushvalue(L, -1);
        lua_setfield(L, -3, name);
    }
    name = lua_tostring(L, -1);
    lua_pop(L, 2);
    return name;
}

Site user_site(lua_State *L) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "S", &frame);
        if (is_library(frame.source)) continue;
        lua_getinfo(L, "l", &frame);
        // `short_src` would cut a long path.
        bool named = frame.source[0] == '@' || frame.source[0] == '=';
        return (Site){lasting(L, named ? frame.source + 1 : frame.short_src), frame.currentline};
    }
    return (Site){0};
}

int raise_at_user(lua_State *L, const char *format, ...) {
    Site site = user_site(L);
    lua_pushfstring(L, site.file ? "%s:%d: " : "", site.file, site.line);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    lua_concat(L, 2);
    return lua_error(L);
}

void push_filter(lua_State *L, const Filter *filter) { lua_pushlightuserdata(L, (void *)filter); }

void mark_sink_metatable(lua_State *L, int index) {
    index = lua_absindex(L, index);
    lua_pushboolean(L, true);
    lua_rawsetp(L, index, &sink_mark);
}

Sink *check_sink(lua_State *L, int index) {
    Sink *sink = lua_touserdata(L, index);
    if (!sink || !lua_getmetatable(L, index) || lua_rawgetp(L, -1, &sink_mark) == LUA_TNIL)
        luaL_error(L, "a sink was expected");
    lua_pop(L, 2);
    return sink;
}

lua_Integer integer_option(lua_State *L, int table, const char *name, lua_Integer absent,
                           lua_Integer least, lua_Integer most) {
    int is_integer = true;
    lua_Integer value =
        lua_getfield(L, table, name) == LUA_TNIL ? absent : lua_tointegerx(L, -1, &is_integer);
    if (!is_integer || value < least || value > most)
        raise_at_user(L, "%s must be a whole number from %I to %I", name, least, most);
    lua_pop(L, 1);
    return value;
}

double number_option(lua_State *L, int table, const char *name, double absent) {
    double value = lua_getfield(L, table, name) == LUA_TNIL ? absent : luaL_checknumber(L, -1);
    lua_pop(L, 1);
    return value;
}

bool flag_option(lua_State *L, int table, const char *name) {
    lua_getfield(L, table, name);
    bool value = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return value;
}

int choice_option(lua_State *L, int table, const char *name, int absent,
                  const char *const *choices) {
    int value =
        lua_getfield(L, table, name) == LUA_TNIL ? absent : luaL_checkoption(L, -1, NULL, choices);
    lua_pop(L, 1);
    return value;
}

Machine check_machine(lua_State *L, int index) {
    Machine machine = {(Isa)choice_option(L, index, "isa", (int)isa_best(), isa_names),
                       (int)integer_option(L, index, "threads", core_count(), 1, MAX_THREADS),
                       (size_t)integer_option(L, index, "buffer_budget", DEFAULT_BUFFER_BUDGET, 0,
                                              LUA_MAXINTEGER)};
    if (!isa_available(machine.isa))
        raise_at_user(L, "this processor cannot run %s", isa_names[machine.isa]);
    return machine;
}
