// mottle.native.embedded: the files inside the binary.
#include "lua/embedded.h"

#include <string.h>

static int read_file(lua_State *L) {
    const EmbeddedFile *file = find_embedded(luaL_checkstring(L, 1));
    if (file)
        lua_pushlstring(L, file->bytes, file->size);
    else
        lua_pushnil(L);
    return 1;
}

static int list_names(lua_State *L) {
    const char *folder = luaL_checkstring(L, 1);
    size_t length = strlen(folder);
    lua_Integer count = 0;
    lua_newtable(L);
    for (size_t i = 0; i < embedded_file_count; i++) {
        const char *path = embedded_files[i].path;
        if (strncmp(path, folder, length) != 0 || path[length] != '/') continue;
        const char *name = path + length + 1, *extension = strrchr(name, '.');
        if (strchr(name, '/') || !extension || strcmp(extension, ".lua") != 0) continue;
        lua_pushlstring(L, name, (size_t)(extension - name));
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

int mottle_open_embedded(lua_State *L) {
    static const luaL_Reg functions[] = {{"read", read_file}, {"names", list_names}, {NULL, NULL}};
    luaL_newlib(L, functions);
    lua_pushliteral(L, MOTTLE_VERSION);
    lua_setfield(L, -2, "version");
    return 1;
}
