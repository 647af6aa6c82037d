// mottle.native.flags: splits a command line into flags and arguments.
#include <lauxlib.h>
#include <popt.h>
#include <stdlib.h>

// Owned by a userdata, so that an error half way through leaks nothing.
typedef struct {
    poptContext context;
    char *value;
} Parser;

static int free_parser(lua_State *L) {
    Parser *parser = lua_touserdata(L, 1);
    free(parser->value);
    poptFreeContext(parser->context);
    return 0;
}

// The table on top of the stack keeps the string alive.
static const char *string_field(lua_State *L, const char *key) {
    lua_getfield(L, -1, key);
    const char *text = lua_tostring(L, -1);
    lua_pop(L, 1);
    return text;
}

static const char **push_words(lua_State *L, int index, int count) {
    const char **words = lua_newuserdatauv(L, (size_t)(count + 1) * sizeof *words, 0);
    for (int i = 0; i <= count; i++) {
        lua_rawgeti(L, index, i + 1);
        words[i] = lua_tostring(L, -1);
        lua_pop(L, 1);
    }
    return words;
}

static const struct poptOption *push_options(lua_State *L, int index) {
    int count = (int)lua_rawlen(L, index);
    struct poptOption *options = lua_newuserdatauv(L, (size_t)(count + 1) * sizeof *options, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, index, i + 1);
        const char *letter = string_field(L, "short");
        options[i] = (struct poptOption){
            .longName = string_field(L, "long"),
            .shortName = *(letter ? letter : ""),
            .argInfo = string_field(L, "value") ? POPT_ARG_STRING : POPT_ARG_NONE,
            .val = i + 1,
        };
        lua_pop(L, 1);
    }
    options[count] = (struct poptOption){0};
    return options;
}

static int push_problem(lua_State *L, poptContext context, int code) {
    lua_pushnil(L);
    lua_pushstring(L, code == POPT_ERROR_BADOPT  ? "unknown"
                      : code == POPT_ERROR_NOARG ? "needs a value"
                                                 : "takes no value");
    lua_pushstring(L, poptBadOption(context, POPT_BADOPTION_NOALIAS));
    return 3;
}

static int split(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, 2, LUA_TTABLE);
    int count = (int)lua_rawlen(L, 1);
    const char **words = push_words(L, 1, count);
    const struct poptOption *options = push_options(L, 2);
    Parser *parser = lua_newuserdatauv(L, sizeof *parser, 0);
    *parser = (Parser){0};
    luaL_setmetatable(L, "mottle.flags");
    lua_toclose(L, -1);
    parser->context = poptGetContext(NULL, count, words, options,
                                     POPT_CONTEXT_KEEP_FIRST | POPT_CONTEXT_ARG_OPTS);
    if (!parser->context) return luaL_error(L, "not enough memory");
    lua_newtable(L);
    for (int found = 1, code; (code = poptGetNextOpt(parser->context)) != -1; found++) {
        if (code < 0) return push_problem(L, parser->context, code);
        free(parser->value);
        parser->value = poptGetOptArg(parser->context);
        lua_createtable(L, 0, 2);
        lua_rawgeti(L, 2, code); // nil for an argument, whose code is 0
        lua_setfield(L, -2, "flag");
        lua_pushstring(L, parser->value);
        lua_setfield(L, -2, "text");
        lua_rawseti(L, -2, found);
    }
    return 1;
}

int mottle_open_flags(lua_State *L) {
    static const luaL_Reg functions[] = {{"split", split}, {NULL, NULL}};
    luaL_newmetatable(L, "mottle.flags");
    lua_pushcfunction(L, free_parser);
    lua_setfield(L, -2, "__close");
    luaL_newlib(L, functions);
    return 1;
}
