// What the native modules in lua/modules share.
#pragma once

#include "base/sink.h"
#include "ops/filter.h"

#include <lauxlib.h>
#include <lua.h>

// The innermost line of a user's script on the call stack. Chunks named "=mottle..." are library.
Site user_site(lua_State *L);

// Raises "file:line: message" at that line. The format is lua_pushfstring's.
int raise_at_user(lua_State *L, const char *format, ...);

// Pushes a filter in the form that `core.filter` takes.
void push_filter(lua_State *L, const Filter *filter);

// Marks the metatable at `index`: its userdata start with a Sink, so `core.render` accepts them.
void mark_sink_metatable(lua_State *L, int index);

// Reads `isa`, `threads` and `buffer_budget` from the table at `index`, with their defaults.
Machine check_machine(lua_State *L, int index);

Sink *check_sink(lua_State *L, int index);

// Entries of the table at index `table`, with a value for when they are absent.
lua_Integer integer_option(lua_State *L, int table, const char *name, lua_Integer absent,
                           lua_Integer least, lua_Integer most);
double number_option(lua_State *L, int table, const char *name, double absent);
bool flag_option(lua_State *L, int table, const char *name);
int choice_option(lua_State *L, int table, const char *name, int absent,
                  const char *const *choices);
