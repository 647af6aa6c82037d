// mottle.native.json: Lua values as JSON text.
#include "lua/embedded.h"

#include <cjson/cJSON.h>
#include <stdbool.h>

enum { MAX_DEPTH = 64 };

// Owned by a userdata, so that an error half way through leaks nothing.
typedef struct {
    cJSON *root;
    char *text;
} Document;

static int free_document(lua_State *L) {
    Document *document = lua_touserdata(L, 1);
    cJSON_Delete(document->root);
    cJSON_free(document->text);
    return 0;
}

// Pushes the string at `index` with "?" for each byte that is NUL or not UTF-8.
static const char *push_text(lua_State *L, int index) {
    lua_pushvalue(L, index);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, -2);
    lua_call(L, 1, 1);
    return lua_tostring(L, -1);
}

static cJSON *new_item(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TNIL: return cJSON_CreateNull();
    case LUA_TBOOLEAN: return cJSON_CreateBool(lua_toboolean(L, index));
    case LUA_TSTRING: return cJSON_CreateString(push_text(L, index));
    case LUA_TNUMBER:
        if (lua_isinteger(L, index)) return cJSON_CreateRaw(luaL_tolstring(L, index, NULL));
        return cJSON_CreateNumber(lua_tonumber(L, index));
    case LUA_TTABLE:
        lua_pushnil(L);
        bool named = lua_rawlen(L, index) == 0 && lua_next(L, index);
        return named ? cJSON_CreateObject() : cJSON_CreateArray();
    default: luaL_error(L, "JSON cannot hold a %s", luaL_typename(L, index)); return NULL;
    }
}

static void add(lua_State *L, cJSON *parent, const char *key, int depth);

static void add_contents(lua_State *L, cJSON *item, int table, int depth) {
    if (cJSON_IsArray(item)) {
        for (lua_Integer i = 1; lua_rawgeti(L, table, i) != LUA_TNIL; i++)
            add(L, item, NULL, depth);
        return;
    }
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_pushvalue(L, table);
    lua_call(L, 1, 1);
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++) {
        const char *key = push_text(L, -1);
        lua_insert(L, -2);
        lua_rawget(L, table);
        add(L, item, key, depth);
        lua_pop(L, 1);
    }
}

// Pops a value and adds it to `parent`.
static void add(lua_State *L, cJSON *parent, const char *key, int depth) {
    if (depth > MAX_DEPTH) luaL_error(L, "tables nest too deeply for JSON");
    luaL_checkstack(L, 10, NULL);
    int value = lua_gettop(L);
    cJSON *item = new_item(L, value);
    if (!(key ? cJSON_AddItemToObject(parent, key, item) : cJSON_AddItemToArray(parent, item))) {
        cJSON_Delete(item);
        luaL_error(L, "not enough memory");
    }
    if (lua_istable(L, value)) add_contents(L, item, value, depth + 1);
    lua_settop(L, value - 1);
}

static int encode(lua_State *L) {
    lua_settop(L, 1);
    Document *document = lua_newuserdatauv(L, sizeof *document, 0);
    *document = (Document){0};
    luaL_setmetatable(L, "mottle.json");
    document->root = cJSON_CreateArray();
    lua_pushvalue(L, 1);
    add(L, document->root, NULL, 0);
    document->text = cJSON_PrintUnformatted(document->root->child);
    if (!document->text) return luaL_error(L, "not enough memory");
    lua_pushstring(L, document->text);
    return 1;
}

static void push_helper(lua_State *L, const char *module, const char *name) {
    require_module(L, module);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

int mottle_open_json(lua_State *L) {
    luaL_newmetatable(L, "mottle.json");
    lua_pushcfunction(L, free_document);
    lua_setfield(L, -2, "__gc");
    lua_newtable(L);
    push_helper(L, "mottle.text", "as_utf8");
    push_helper(L, "mottle.spelling", "keys");
    lua_pushcclosure(L, encode, 2);
    lua_setfield(L, -2, "encode");
    return 1;
}
