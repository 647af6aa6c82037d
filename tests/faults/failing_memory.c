// Linked into a copy of the command, this makes one allocation fail: number FAIL_HOST of those that
// the C code makes, or number FAIL_LUA of Lua's.
#include <errno.h>
#include <lua.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static atomic_long host_countdown, lua_countdown;
static _Thread_local bool inside_lua;
static lua_Alloc lua_allocate;

static long setting(const char *name) {
    const char *text = getenv(name);
    return text ? strtol(text, NULL, 10) : 0;
}

static bool is_due(atomic_long *countdown) {
    if (atomic_fetch_sub(countdown, 1) != 1) return false;
    fputs("[an allocation failed]\n", stderr);
    errno = ENOMEM;
    return true;
}

static bool host_fails(void) { return !inside_lua && is_due(&host_countdown); }

#define WRAP(Result, name, failure, parameters, arguments)                                         \
    Result __real_##name parameters;                                                               \
    Result __wrap_##name parameters { return host_fails() ? (failure) : __real_##name arguments; }

WRAP(void *, malloc, NULL, (size_t size), (size))
WRAP(void *, calloc, NULL, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, NULL, (void *block, size_t size), (block, size))
WRAP(void *, aligned_alloc, NULL, (size_t alignment, size_t size), (alignment, size))
WRAP(char *, strdup, NULL, (const char *text), (text))
WRAP(int, posix_memalign, ENOMEM, (void **block, size_t alignment, size_t size),
     (block, alignment, size))

// Lua collects garbage and asks again, so the failure must be repeated to count.
static void *allocate(void *data, void *block, size_t old_size, size_t size) {
    static size_t failed_size;
    if (size > 0) {
        bool again = size == failed_size;
        failed_size = !again && is_due(&lua_countdown) ? size : 0;
        if (again || failed_size) return NULL;
    }
    inside_lua = true;
    block = lua_allocate(data, block, old_size, size);
    inside_lua = false;
    return block;
}

lua_State *__real_lua_newstate(lua_Alloc function, void *data);

lua_State *__wrap_lua_newstate(lua_Alloc function, void *data) {
    host_countdown = setting("FAIL_HOST");
    lua_countdown = setting("FAIL_LUA");
    lua_allocate = function;
    return __real_lua_newstate(allocate, data);
}
