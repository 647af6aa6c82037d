// The time and memory that a recipe may use. Passing either limit ends the process with status 1,
// because an error could be caught, and neither a finaliser nor a string pattern can be
// interrupted.
#pragma once

#include <lua.h>
#include <stdint.h>

// A state whose allocator counts memory and numbers objects. A process has at most one at a time.
lua_State *new_limited_state(void);

// Starts the clock, and counts what is allocated from now on. Blocks counted in earlier calls
// stay counted until they are freed.
void quota_start(double seconds, double mebibytes);
void quota_stop(void);

// A number that rises with the order in which tables, functions, userdata and coroutines were
// made; 0 for other values, and in a state from elsewhere.
uint64_t creation_rank(lua_State *L, int index);
