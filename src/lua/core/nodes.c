// The functions that build nodes.
#include "lua/core/core.h"

#include <string.h>

static void push_single(lua_State *L, int index) {
    luaL_argcheck(L, channels_at(L, index) == 1, index, "one channel was expected");
    push_channel(L, index, 0);
}

static void push_optional(lua_State *L, int index) {
    if (lua_isnoneornil(L, index))
        lua_pushnil(L);
    else
        push_single(L, index);
}

// A node whose inputs are the first arguments.
static int push_from_arguments(lua_State *L, Node node, int first) {
    for (int i = 0; i < node.count; i++) push_single(L, first + i);
    push_node(L, node, 0, 0, NULL);
    return 1;
}

// NOLINTBEGIN(misc-no-recursion): members nest only as deep as the library makes them.
// Wraps every channel and member of the value at `subject`. Further inputs are arguments 2 on.
static void push_scoped(lua_State *L, Node node, int subject) {
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    int channels = channels_at(L, subject);
    for (int c = 0; c < channels; c++) {
        push_channel(L, subject, c);
        for (int i = 1; i < node.count; i++) push_optional(L, 1 + i);
        push_node(L, node, 0, 0, NULL);
    }
    pack_channels(L, channels);
    if (push_members(L, subject) == LUA_TNIL) {
        lua_pop(L, 1);
        return;
    }
    int members = lua_gettop(L);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, members); lua_pop(L, 1)) {
        lua_pushvalue(L, -2);
        push_scoped(L, node, lua_absindex(L, -2));
        lua_rawset(L, members + 1);
    }
    lua_remove(L, members);
    attach_members(L);
}
// NOLINTEND(misc-no-recursion)

static int scope(lua_State *L, Node node, int inputs) {
    node.subjects = 1;
    node.count = (uint8_t)(1 + inputs);
    lua_settop(L, node.count);
    push_scoped(L, node, 1);
    return 1;
}

static int at(lua_State *L) { return scope(L, (Node){.kind = NODE_AT}, MAX_NODE_INPUTS - 1); }
static int tile(lua_State *L) { return scope(L, (Node){.kind = NODE_TILE}, AXES); }
static int octave(lua_State *L) {
    return scope(L, (Node){NODE_OCTAVE, .numbers = {luaL_checknumber(L, 2)}}, 0);
}
static int loop(lua_State *L) {
    return scope(L, (Node){NODE_LOOP, .numbers = {luaL_checknumber(L, 2)}}, 0);
}

static int reseed(lua_State *L) {
    return scope(
        L, (Node){NODE_RESEED, .seed = {luaL_checkinteger(L, 2), luaL_optinteger(L, 3, 0)}}, 0);
}

static int period(lua_State *L) {
    return push_from_arguments(L, (Node){NODE_PERIOD, .count = 1}, 1);
}
static int wrap(lua_State *L) { return push_from_arguments(L, (Node){NODE_WRAP, .count = 1}, 1); }
static int offset(lua_State *L) {
    return push_from_arguments(L, (Node){NODE_OFFSET, .count = 2}, 1);
}

static int snapped(lua_State *L) {
    Node node = {NODE_SNAPPED, .count = 1};
    for (int i = 0; i < 3; i++) node.numbers[i] = luaL_checknumber(L, 2 + i);
    return push_from_arguments(L, node, 1);
}

static int hash(lua_State *L) {
    return push_from_arguments(L, (Node){NODE_HASH, .count = 2, .seed = {luaL_checkinteger(L, 3)}},
                               1);
}

static int quantile(lua_State *L) {
    return push_from_arguments(L, (Node){NODE_STATISTIC, OP_quantile, .subjects = 1, .count = 2},
                               1);
}

static int rank(lua_State *L) {
    return push_from_arguments(L, (Node){NODE_STATISTIC, OP_rank, .subjects = 1, .count = 2}, 1);
}

static uint8_t check_op(lua_State *L, int index, OpCode first, OpCode last) {
    const char *name = luaL_checkstring(L, index);
    while (first <= last && strcmp(op_types[first].name, name) != 0) first++;
    luaL_argcheck(L, first <= last, index, "no such noise");
    return (uint8_t)first;
}

static int port(lua_State *L) {
    Node node = {NODE_PORT, check_op(L, 1, OP_classic_perlin, OP_opensimplex), .count = 3,
                 .seed = {luaL_checkinteger(L, 2)}};
    return push_from_arguments(L, node, 3);
}

static NoiseOptions check_noise_options(lua_State *L, int table) {
    static const char *const fades[] = {"quintic", "cubic", "linear", NULL};
    static const char *const metrics[] = {"euclidean", "squared", "manhattan", "chebyshev", NULL};
    luaL_checktype(L, table, LUA_TTABLE);
    NoiseOptions options = {
        .seed = integer_option(L, table, "seed", 0, LUA_MININTEGER, LUA_MAXINTEGER),
        .dims = (int)integer_option(L, table, "dims", 0, 0, AXES),
        .fade = choice_option(L, table, "fade", FADE_QUINTIC, fades),
        .metric = choice_option(L, table, "metric", EUCLIDEAN, metrics),
        .points = (int)integer_option(L, table, "points", 2, 1, MAX_POINTS_PER_CELL),
        .jitter = (float)number_option(L, table, "jitter", 1),
        .aligned = flag_option(L, table, "aligned")};
    luaL_argcheck(L, options.jitter >= 0 && options.jitter <= 1, table, "jitter is out of range");
    lua_getfield(L, table, "frequency");
    for (int axis = 0; axis < AXES; axis++) {
        lua_geti(L, -1, 1 + axis);
        options.frequency[axis] = luaL_checknumber(L, -1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return options;
}

static int push_noise(lua_State *L, uint8_t op, int results, int table) {
    NoiseOptions options = check_noise_options(L, table);
    bool has_offset = lua_getfield(L, table, "offset") != LUA_TNIL;
    int offsets = lua_gettop(L);
    for (int axis = 0; axis < AXES; axis++) {
        if (has_offset)
            lua_geti(L, offsets, 1 + axis);
        else
            lua_pushnil(L);
    }
    for (int which = 0; which < results; which++) {
        for (int axis = 0; axis < AXES; axis++) push_optional(L, offsets + 1 + axis);
        void *room;
        Node *node = push_node(L, (Node){NODE_NOISE, op, (uint8_t)which, .count = AXES}, 0,
                               sizeof options, &room);
        node->noise = memcpy(room, &options, sizeof options);
    }
    return results;
}

static int noise(lua_State *L) {
    uint8_t op = check_op(L, 1, OP_white, OP_simplex);
    luaL_argcheck(L, op == OP_white || op_is_octave(op), 1, "no such noise");
    return push_noise(L, op, 1, 2);
}

static int voronoi(lua_State *L) { return push_noise(L, OP_voronoi, MAX_RESULTS, 1); }

// `data` is the index of the value that `call.data` points into.
static int push_filtered(lua_State *L, const FilterCall *call, int input, int data) {
    for (int which = 0; which < call->outputs; which++) {
        for (int c = 0; c < call->inputs; c++) push_channel(L, input, c);
        lua_pushvalue(L, data);
        uint8_t count = (uint8_t)call->inputs;
        void *room;
        Node *node = push_node(
            L,
            (Node){NODE_FILTER, 0, (uint8_t)which, count, count, .filtered = call->filter && count},
            1, sizeof *call, &room);
        node->filter = memcpy(room, call, sizeof *call);
    }
    pack_channels(L, call->outputs);
    return 1;
}

static int filter(lua_State *L) {
    luaL_checktype(L, 1, LUA_TLIGHTUSERDATA);
    luaL_checktype(L, 3, LUA_TTABLE);
    lua_settop(L, 6);
    FilterCall call = {lua_touserdata(L, 1), lua_isnil(L, 2) ? 0 : channels_at(L, 2),
                       .data = lua_touserdata(L, 5), .data_id = (uint64_t)luaL_optinteger(L, 6, 0)};
    lua_Integer outputs = luaL_optinteger(L, 4, call.inputs);
    luaL_argcheck(L, outputs >= 1 && outputs <= MAX_CHANNELS, 4, "1 to 4 channels were expected");
    call.outputs = (int)outputs;
    for (int i = 0; i < MAX_FILTER_PARAMS; i++) {
        lua_geti(L, 3, 1 + i);
        call.params[i] = luaL_optnumber(L, -1, 0);
        lua_pop(L, 1);
    }
    return push_filtered(L, &call, 2, 5);
}

static int buffered(lua_State *L) {
    int channels = channels_at(L, 1);
    lua_settop(L, 2);
    return push_filtered(L, &(FilterCall){.inputs = channels, .outputs = channels}, 1, 2);
}

static int maths(lua_State *L) {
    OpCode code = (OpCode)lua_tointeger(L, lua_upvalueindex(1));
    lua_settop(L, op_types[code].inputs);
    return push_maths(L, code, op_types[code].name);
}

void open_nodes(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"at", at},         {"tile", tile},         {"octave", octave},
        {"loop", loop},     {"reseed", reseed},     {"period", period},
        {"wrap", wrap},     {"offset", offset},     {"snapped", snapped},
        {"hash", hash},     {"quantile", quantile}, {"rank", rank},
        {"port", port},     {"noise", noise},       {"voronoi", voronoi},
        {"filter", filter}, {"buffered", buffered}, {NULL, NULL}};
    static const struct {
        const char *name;
        uint8_t kind, which;
    } leaves[] = {{"x", NODE_COORDINATE, 0},          {"y", NODE_COORDINATE, 1},
                  {"z", NODE_COORDINATE, 2},          {"w", NODE_COORDINATE, 3},
                  {"t", NODE_COORDINATE, TIME},       {"aspect", NODE_ASPECT, 0},
                  {"pixel_x", NODE_PIXEL, 0},         {"pixel_y", NODE_PIXEL, 1},
                  {"loop_turns", NODE_LOOP_TURNS, 0}, {"loop_lag", NODE_LOOP_LAG, 0}};
    luaL_setfuncs(L, functions, 0);
    for (size_t i = 0; i < sizeof leaves / sizeof *leaves; i++) {
        push_node(L, (Node){leaves[i].kind, .which = leaves[i].which}, 0, 0, NULL);
        lua_setfield(L, -2, leaves[i].name);
    }
    lua_createtable(L, 0, MATHS_OP_COUNT);
    for (int code = 0; code < MATHS_OP_COUNT; code++) {
        lua_pushinteger(L, code);
        lua_pushcclosure(L, maths, 1);
        lua_setfield(L, -2, op_types[code].name);
    }
    lua_setfield(L, -2, "ops");
}
