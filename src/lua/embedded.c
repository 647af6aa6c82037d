#include "lua/embedded.h"

#include <stdlib.h>
#include <string.h>

static int compare_path(const void *path, const void *file) {
    return strcmp(path, ((const EmbeddedFile *)file)->path);
}

const EmbeddedFile *find_embedded(const char *path) {
    return bsearch(path, embedded_files, embedded_file_count, sizeof *embedded_files, compare_path);
}

static const EmbeddedFile *find_module(lua_State *L, const char *name) {
    if (strncmp(name, "mottle", 6) != 0) return NULL;
    const char *stem = luaL_gsub(L, name, ".", "/");
    const EmbeddedFile *file = find_embedded(lua_pushfstring(L, "%s.lua", stem));
    return file ? file : find_embedded(lua_pushfstring(L, "%s/init.lua", stem));
}

static int search(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    for (const luaL_Reg *module = native_modules; module->name; module++) {
        if (strcmp(module->name, name) != 0) continue;
        lua_pushcfunction(L, module->func);
        return 1;
    }
    const EmbeddedFile *file = find_module(L, name);
    if (!file) return 0;
    if (luaL_loadbufferx(L, file->bytes, file->size, name, "b") != LUA_OK) return lua_error(L);
    return 1;
}

void add_embedded_searcher(lua_State *L) {
    lua_getglobal(L, "package");
    lua_getfield(L, -1, "searchers");
    // Second place: `package.preload` stays first.
    for (lua_Integer i = luaL_len(L, -1); i >= 2; i--) {
        lua_geti(L, -1, i);
        lua_seti(L, -2, i + 1);
    }
    lua_pushcfunction(L, search);
    lua_seti(L, -2, 2);
    lua_pop(L, 2);
}

void require_module(lua_State *L, const char *name) {
    lua_getglobal(L, "require");
    lua_pushstring(L, name);
    lua_call(L, 1, 1);
}
