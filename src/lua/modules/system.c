// mottle.native.system: questions about files that Lua's own library cannot ask.
#include <lauxlib.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

static const char *check_path(lua_State *L) {
    size_t length;
    const char *path = luaL_checklstring(L, 1, &length);
    return strlen(path) == length ? path : "";
}

static int push_real_path(lua_State *L, const char *path) {
    char resolved[PATH_MAX];
    if (!realpath(path, resolved)) return luaL_fileresult(L, 0, path);
    lua_pushstring(L, resolved);
    return 1;
}

static int real_path(lua_State *L) { return push_real_path(L, check_path(L)); }

static int kind(lua_State *L) {
    const char *path = check_path(L);
    struct stat status;
    if (stat(path, &status) == 0)
        lua_pushstring(L, S_ISREG(status.st_mode)   ? "file"
                          : S_ISDIR(status.st_mode) ? "folder"
                                                    : "other");
    else
        lua_pushstring(L, lstat(path, &status) == 0 ? "broken link" : NULL);
    return 1;
}

static int executable(lua_State *L) {
    char path[PATH_MAX] = "/proc/self/exe";
#ifdef __APPLE__
    _NSGetExecutablePath(path, &(uint32_t){sizeof path});
#endif
    return push_real_path(L, path);
}

int mottle_open_system(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"realpath", real_path}, {"kind", kind}, {"executable", executable}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
