// The field userdata: channels, members, operators and methods.
#include "lua/core/core.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

#define FIELD "mottle.Field"
enum { MEMBERS = MAX_CHANNELS + 1 }; // the user value of a packed field

typedef struct {
    Field field;
    Node node;
    double extra[];
} Single;

// Its address is the registry's key for the metatable, and that table's first item. Looking the
// metatable up by name would take as long as sampling a noise.
static const char field_mark;

const Field *test_field(lua_State *L, int index) {
    const Field *field = lua_touserdata(L, index);
    if (!field || !lua_getmetatable(L, index)) return NULL;
    lua_rawgeti(L, -1, 1);
    bool marked = lua_touserdata(L, -1) == &field_mark;
    lua_pop(L, 2);
    return marked ? field : NULL;
}

const Field *check_field(lua_State *L, int index) {
    const Field *field = test_field(L, index);
    return field ? field : luaL_checkudata(L, index, FIELD);
}

static Field *new_field(lua_State *L, size_t size, int user_values) {
    static atomic_uint_fast64_t serials;
    Field *field = lua_newuserdatauv(L, size, user_values);
    *field = (Field){.channels = 1,
                     .serial = atomic_fetch_add_explicit(&serials, 1, memory_order_relaxed) + 1};
    lua_rawgetp(L, LUA_REGISTRYINDEX, &field_mark);
    lua_setmetatable(L, -2);
    return field;
}

// Moves the `count` values under the top one into its user values.
static void adopt(lua_State *L, int count) {
    lua_insert(L, -count - 1);
    for (; count > 0; count--) lua_setiuservalue(L, -count - 1, count);
}

Node *push_node(lua_State *L, Node node, int kept, size_t extra, void **room) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    node.timed = node.kind == NODE_LOOP || (node.kind == NODE_COORDINATE && node.which == TIME);
    for (int i = 0; i < node.count; i++) {
        const Field *input = lua_touserdata(L, i - node.count - kept);
        node.inputs[i] = input ? input->nodes[0] : NULL;
        node.filtered |= input && input->nodes[0]->filtered;
        node.timed |= input && input->nodes[0]->timed;
    }
    if (node.kind > NODE_LOOP_TURNS) node.site = user_site(L);
    Single *single = (Single *)new_field(L, sizeof(Single) + extra, node.count + kept);
    single->node = node;
    single->field.nodes[0] = &single->node;
    if (room) *room = single->extra;
    adopt(L, node.count + kept);
    return &single->node;
}

void push_constant(lua_State *L, double number) {
    if (isnan(number)) raise_at_user(L, "a field cannot hold NaN (not a number)");
    push_node(L, (Node){NODE_CONSTANT, .numbers = {number + 0}}, 0, 0, NULL);
}

static void pack(lua_State *L, int count) {
    Field *field = new_field(L, sizeof *field, MEMBERS);
    field->channels = count;
    field->packed = true;
    for (int i = 0; i < count; i++)
        field->nodes[i] = ((const Field *)lua_touserdata(L, i - count - 1))->nodes[0];
    adopt(L, count);
}

void pack_channels(lua_State *L, int count) {
    if (count > 1) pack(L, count);
}

int channels_at(lua_State *L, int index) {
    return lua_type(L, index) == LUA_TNUMBER ? 1 : check_field(L, index)->channels;
}

void push_channel(lua_State *L, int index, int channel) {
    if (lua_isnoneornil(L, index)) {
        lua_pushnil(L);
    } else if (lua_type(L, index) == LUA_TNUMBER) {
        push_constant(L, lua_tonumber(L, index));
    } else {
        const Field *field = check_field(L, index);
        if (field->packed)
            lua_getiuservalue(L, index, 1 + (field->channels > 1 ? channel : 0));
        else
            lua_pushvalue(L, index);
    }
}

int push_members(lua_State *L, int index) {
    const Field *field = test_field(L, index);
    if (field && field->packed) return lua_getiuservalue(L, index, MEMBERS);
    lua_pushnil(L);
    return LUA_TNIL;
}

void attach_members(lua_State *L) {
    int source = lua_absindex(L, -2), channels = channels_at(L, source);
    for (int c = 0; c < channels; c++) push_channel(L, source, c);
    pack(L, channels);
    lua_replace(L, source);
    lua_setiuservalue(L, source, MEMBERS);
}

int push_maths(lua_State *L, OpCode code, const char *name) {
    int count = op_types[code].inputs, channels = 1;
    for (int i = 1; i <= count; i++) {
        int own = channels_at(L, i);
        if (own > 1 && channels > 1 && own != channels)
            raise_at_user(
                L,
                "%s: fields of %d and %d channels do not match; one channel goes with any number",
                name, channels, own);
        if (own > channels) channels = own;
    }
    for (int c = 0; c < channels; c++) {
        for (int i = 1; i <= count; i++) push_channel(L, i, c);
        push_node(L, (Node){NODE_MATHS, (uint8_t)code, .count = (uint8_t)count}, 0, 0, NULL);
    }
    pack_channels(L, channels);
    return 1;
}

// The metamethods' upvalue is the table of methods.
#define METHODS lua_upvalueindex(1)

// A colour may stand beside a field, as in `f * "#ff8000"`.
static void check_operand(lua_State *L, int index, const char *symbol) {
    int type = lua_type(L, index);
    if (type == LUA_TNUMBER && !isfinite(lua_tonumber(L, index)))
        raise_at_user(L, "%s: a number beside a field must be finite, not NaN or infinity", symbol);
    if (type == LUA_TNUMBER || test_field(L, index)) return;
    if (type != LUA_TSTRING && type != LUA_TTABLE)
        raise_at_user(L, "%s: expected a field or a number, got %s", symbol,
                      luaL_typename(L, index));
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_getfield(L, -1, "mottle");
    lua_getfield(L, -1, "color");
    lua_pushvalue(L, index);
    lua_call(L, 1, 1);
    lua_replace(L, index);
    lua_pop(L, 2);
}

static int operate(lua_State *L, OpCode code, const char *symbol) {
    check_operand(L, 1, symbol);
    check_operand(L, 2, symbol);
    return push_maths(L, code, symbol);
}

static int field_add(lua_State *L) { return operate(L, OP_add, "'+'"); }
static int field_sub(lua_State *L) { return operate(L, OP_sub, "'-'"); }
static int field_mul(lua_State *L) { return operate(L, OP_mul, "'*'"); }
static int field_div(lua_State *L) { return operate(L, OP_div, "'/'"); }
static int field_mod(lua_State *L) { return operate(L, OP_mod, "'%'"); }
static int field_pow(lua_State *L) { return operate(L, OP_pow, "'^'"); }

static int field_idiv(lua_State *L) {
    operate(L, OP_div, "'//'");
    lua_replace(L, 1);
    return push_maths(L, OP_floor, "'//'");
}

static int field_unm(lua_State *L) {
    lua_settop(L, 1);
    lua_pushinteger(L, -1);
    return push_maths(L, OP_mul, "'-'");
}

static int field_len(lua_State *L) {
    lua_pushinteger(L, check_field(L, 1)->channels);
    return 1;
}

static int field_compare(lua_State *L) {
    return raise_at_user(
        L, "a field cannot be compared with < or >, as it has a value at every point; "
           "f:step(edge) is 1 where f >= edge, and m.select chooses by such a mask");
}

static int field_newindex(lua_State *L) {
    return raise_at_user(L, "a field cannot be changed; build a new one");
}

static int field_tostring(lua_State *L) {
    int channels = check_field(L, 1)->channels;
    lua_pushfstring(L, "field (%d channel%s)", channels, channels > 1 ? "s" : "");
    return 1;
}

static bool push_named_channel(lua_State *L, int channels, char name) {
    const char *position = strchr("xyzw", name), *colour = strchr("rgba", name);
    if (!name || (!position && !colour)) return false;
    int index = (int)strcspn(position ? "xyzw" : "rgba", (char[]){name, '\0'});
    if (position && index >= channels)
        raise_at_user(L, "'%c' is channel %d, but this field has %d", name, index + 1, channels);
    if (colour && index == 3 && channels % 2)
        push_constant(L, 1);
    else if (colour && channels < 3)
        push_channel(L, 1, index == 3);
    else
        push_channel(L, 1, index);
    return true;
}

static int field_index(lua_State *L) {
    const Field *field = lua_touserdata(L, 1); // scripts cannot reach the metatable
    if (field->packed && lua_getiuservalue(L, 1, MEMBERS) == LUA_TTABLE) {
        lua_pushvalue(L, 2);
        if (lua_rawget(L, -2) != LUA_TNIL) return 1;
    }
    if (lua_rawlen(L, 2) == 1 && lua_type(L, 2) == LUA_TSTRING &&
        push_named_channel(L, field->channels, *lua_tostring(L, 2)))
        return 1;
    lua_settop(L, 2);
    lua_gettable(L, METHODS);
    return 1;
}

static int is_field(lua_State *L) {
    lua_pushboolean(L, test_field(L, 1) != NULL);
    return 1;
}

static int vec(lua_State *L) {
    int total = 0;
    for (int i = 1, count = lua_gettop(L); i <= count; i++)
        for (int c = 0, channels = channels_at(L, i); c < channels; c++) {
            if (++total > MAX_CHANNELS) raise_at_user(L, "a field has at most 4 channels");
            push_channel(L, i, c);
        }
    luaL_argcheck(L, total > 0, 1, "a channel was expected");
    pack_channels(L, total);
    return 1;
}

static int channel(lua_State *L) {
    lua_Integer index = luaL_checkinteger(L, 2);
    luaL_argcheck(L, index >= 1 && index <= channels_at(L, 1), 2, "no such channel");
    push_channel(L, 1, (int)index - 1);
    return 1;
}

static int with_members(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    attach_members(L);
    return 1;
}

static int members(lua_State *L) {
    push_members(L, 1);
    return 1;
}

void open_fields(lua_State *L) {
    static const luaL_Reg metamethods[] = {
        {"__add", field_add},           {"__sub", field_sub},           {"__mul", field_mul},
        {"__div", field_div},           {"__mod", field_mod},           {"__pow", field_pow},
        {"__idiv", field_idiv},         {"__unm", field_unm},           {"__len", field_len},
        {"__lt", field_compare},        {"__le", field_compare},        {"__index", field_index},
        {"__newindex", field_newindex}, {"__tostring", field_tostring}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"is_field", is_field}, {"vec", vec},
                                         {"channel", channel},   {"with_members", with_members},
                                         {"members", members},   {NULL, NULL}};
    luaL_setfuncs(L, functions, 0);
    luaL_newmetatable(L, FIELD);
    lua_pushlightuserdata(L, (void *)&field_mark);
    lua_rawseti(L, -2, 1);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &field_mark);
    lua_pushliteral(L, "field");
    lua_setfield(L, -2, "__metatable");
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, -4, "methods");
    luaL_setfuncs(L, metamethods, 1);
    lua_pop(L, 1);
}
