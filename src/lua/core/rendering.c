// Rendering and sampling, and what they keep between calls.
#include "lua/core/core.h"
#include "render/sampler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Compiled samplers live outside Lua's memory, so they are bounded here.
enum { SAMPLERS = 4093, MOST_SAMPLER_BYTES = 512 << 20, DEFAULT_SIDE = 1024 };

typedef struct {
    uint64_t key; // the field's serial number, and the count of coordinates
    Sampler *sampler;
} Compiled;

typedef struct {
    Cache *cache;
    View sample_view;
    Compiled *compiled; // NULL until something is sampled
    size_t sampler_bytes;
    bool time_read;
} Engine;

static Engine *engine_of(lua_State *L) {
    Engine *engine = lua_touserdata(L, lua_upvalueindex(1));
    if (!engine->cache) luaL_error(L, "the engine is closed");
    return engine;
}

static void note_reading(Engine *engine, const Node *const *nodes, int count) {
    for (int i = 0; i < count; i++) engine->time_read |= nodes[i]->timed;
}

static int was_time_read(lua_State *L) {
    lua_pushboolean(L, engine_of(L)->time_read);
    engine_of(L)->time_read = false;
    return 1;
}

static void forget_samplers(Engine *engine) {
    for (size_t i = 0; engine->compiled && i < SAMPLERS; i++)
        sampler_free(engine->compiled[i].sampler);
    free(engine->compiled);
    engine->compiled = NULL;
    engine->sampler_bytes = 0;
}

static int close_engine(lua_State *L) {
    Engine *engine = lua_touserdata(L, 1);
    forget_samplers(engine);
    cache_free(engine->cache);
    engine->cache = NULL;
    return 0;
}

static int raise_error(lua_State *L, const Error *error) {
    lua_pushstring(L, error->text);
    return lua_error(L);
}

static void check_region(lua_State *L, int table, View *view) {
    double canvas[4] = {0, 0, 1, view->aspect};
    bool given = lua_getfield(L, table, "region") != LUA_TNIL;
    for (int i = 0; i < 4; i++) {
        if (given)
            lua_geti(L, -1, 1 + i);
        else
            lua_pushnumber(L, canvas[i]);
        view->region[i] = luaL_checknumber(L, -1);
        luaL_argcheck(L, isfinite(view->region[i]) && (i < 2 || view->region[i] > 0), table,
                      "the region is empty or not finite");
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static View check_view(lua_State *L, int table) {
    luaL_checktype(L, table, LUA_TTABLE);
    View view = {.width = (int)integer_option(L, table, "width", 0, 1, MAX_SIDE),
                 .height = (int)integer_option(L, table, "height", 0, 1, MAX_SIDE),
                 .seed = integer_option(L, table, "seed", 0, LUA_MININTEGER, LUA_MAXINTEGER),
                 .t = number_option(L, table, "t", 0),
                 .z = number_option(L, table, "z", NAN),
                 .corners = flag_option(L, table, "corners"),
                 .flip_y = flag_option(L, table, "flip_y"),
                 .samples = (int)integer_option(L, table, "samples", 1, 1, MAX_SAMPLES),
                 .machine = check_machine(L, table)};
    view.has_z = !isnan(view.z);
    if (!view.has_z) view.z = 0;
    view.aspect = number_option(L, table, "aspect", (double)view.height / view.width);
    luaL_argcheck(L, view.aspect > 0 && isfinite(view.aspect), table, "the aspect is out of range");
    check_region(L, table, &view);
    lua_getfield(L, table, "tile");
    const char *axes = luaL_optstring(L, -1, "");
    for (int axis = 0; axis < AXES; axis++) view.tiled[axis] = strchr(axes, "xyzw"[axis]) != NULL;
    lua_pop(L, 1);
    return view;
}

// Calls a Lua function, and leaves its error on the stack.
typedef struct {
    Progress progress;
    lua_State *L;
    int function;
    bool raised;
} Reporter;

static bool report(Progress *progress, double share, Error *error) {
    Reporter *reporter = (Reporter *)progress;
    lua_pushvalue(reporter->L, reporter->function);
    lua_pushnumber(reporter->L, share);
    reporter->raised = lua_pcall(reporter->L, 1, 0, 0) != LUA_OK;
    return !reporter->raised || fail(error, "stopped");
}

static Target check_target(lua_State *L, const View *view) {
    luaL_checktype(L, -1, LUA_TTABLE);
    Target target = {.dither = flag_option(L, -1, "dither")};
    lua_getfield(L, -1, "sink");
    target.sink = check_sink(L, -1);
    lua_getfield(L, -2, "field");
    const Field *field = check_field(L, -1);
    memcpy((void *)target.nodes, (const void *)field->nodes, sizeof target.nodes);
    luaL_argcheck(L,
                  target.sink->channels == field->channels && target.sink->width == view->width &&
                      target.sink->height == view->height,
                  2, "a sink does not fit its field or the view");
    lua_pop(L, 3);
    return target;
}

static int render_targets(lua_State *L) {
    View view = check_view(L, 1);
    int count = (int)luaL_len(L, 2);
    Target *targets = lua_newuserdatauv(L, (size_t)count * sizeof *targets, 0);
    for (int i = 0; i < count; i++) {
        lua_geti(L, 2, 1 + i);
        targets[i] = check_target(L, &view);
        note_reading(engine_of(L), targets[i].nodes, targets[i].sink->channels);
    }
    Reporter reporter = {{report}, L, lua_gettop(L) + 1, false};
    if (lua_getfield(L, 1, "progress") != LUA_TNIL) view.progress = &reporter.progress;
    Error error;
    if (render(&view, targets, count, engine_of(L)->cache, &error)) return 0;
    return reporter.raised ? lua_error(L) : raise_error(L, &error);
}

static int seam_of_fields(lua_State *L) {
    View view = check_view(L, 1);
    int fields = (int)luaL_len(L, 2), count = 0;
    const Node **nodes = (const Node **)lua_newuserdatauv(
        L, (size_t)fields * MAX_CHANNELS * sizeof(const Node *), 0);
    for (int i = 0; i < fields; i++) {
        lua_geti(L, 2, 1 + i);
        const Field *field = check_field(L, -1);
        for (int c = 0; c < field->channels; c++) nodes[count++] = field->nodes[c];
        lua_pop(L, 1);
    }
    Error seam, error;
    if (!find_seam(&view, nodes, count, engine_of(L)->cache, &seam, &error))
        return raise_error(L, &error);
    lua_pushstring(L, seam.text[0] ? seam.text : NULL);
    return 1;
}

static int set_sample_view(lua_State *L) {
    Engine *engine = engine_of(L);
    engine->sample_view = check_view(L, 1);
    forget_samplers(engine);
    return 0;
}

static void drop(Engine *engine, Compiled *compiled) {
    if (compiled->sampler) engine->sampler_bytes -= sampler_bytes(compiled->sampler);
    sampler_free(compiled->sampler);
    *compiled = (Compiled){0};
}

static bool run_sampler(Engine *engine, const Field *field, int dims, Points *points,
                        Error *error) {
    if (engine->sampler_bytes > MOST_SAMPLER_BYTES) forget_samplers(engine);
    if (!engine->compiled) engine->compiled = calloc(SAMPLERS, sizeof(Compiled));
    if (!engine->compiled) return fail_memory(error);
    uint64_t key = field->serial * AXES + (uint64_t)dims - 1;
    Compiled *compiled = &engine->compiled[key % SAMPLERS];
    if (compiled->key != key) {
        drop(engine, compiled);
        note_reading(engine, field->nodes, field->channels);
        compiled->sampler = sampler_new(&engine->sample_view, field->nodes, field->channels, dims,
                                        engine->cache, error);
        if (!compiled->sampler) return false;
        compiled->key = key;
    }
    engine->sampler_bytes -= sampler_bytes(compiled->sampler);
    bool ok = sampler_run(compiled->sampler, points, error);
    engine->sampler_bytes += sampler_bytes(compiled->sampler);
    if (!ok) drop(engine, compiled);
    return ok;
}

static const Field *sampled_field(lua_State *L) {
    const Field *field = test_field(L, 1);
    if (!field)
        raise_at_user(
            L, "sample: expected a field, got %s; call it with a colon, as in f:sample(x, y)",
            luaL_typename(L, 1));
    if (lua_gettop(L) > 1 + AXES) raise_at_user(L, "sample: takes at most x, y, z and w");
    return field;
}

static int count_coordinates(lua_State *L) {
    int dims = lua_gettop(L) - 1;
    while (dims > 2 && lua_isnil(L, 1 + dims)) dims--;
    return dims < 2 ? 2 : dims;
}

static double check_coordinate(lua_State *L, int index, int axis) {
    if (lua_type(L, index) != LUA_TNUMBER)
        raise_at_user(L, "sample: %c must be a number, got %s", "xyzw"[axis],
                      test_field(L, index) ? "a field (use `at`)" : luaL_typename(L, index));
    double value = lua_tonumber(L, index);
    if (!isfinite(value))
        raise_at_user(L, "sample: %c must be finite, not NaN or infinity", "xyzw"[axis]);
    return value;
}

static int sample(lua_State *L) {
    const Field *field = sampled_field(L);
    int dims = count_coordinates(L);
    Points points;
    points.count = 1;
    for (int axis = 0; axis < dims; axis++)
        points.position[axis][0] =
            axis && lua_isnoneornil(L, 2 + axis) ? 0 : check_coordinate(L, 2 + axis, axis);
    Error error;
    if (!run_sampler(engine_of(L), field, dims, &points, &error)) return raise_error(L, &error);
    for (int c = 0; c < field->channels; c++) lua_pushnumber(L, points.values[c][0]);
    return field->channels;
}

static void read_points(lua_State *L, int dims, int first, Points *points) {
    for (int axis = 0; axis < dims; axis++)
        for (int i = 0; i < points->count; i++) {
            if (lua_isnil(L, 2 + axis))
                lua_pushinteger(L, 0);
            else
                lua_rawgeti(L, 2 + axis, first + i + 1);
            points->position[axis][i] = check_coordinate(L, -1, axis);
            lua_pop(L, 1);
        }
}

static int sample_many(lua_State *L) {
    const Field *field = sampled_field(L);
    int dims = count_coordinates(L), count = (int)lua_rawlen(L, 2);
    lua_settop(L, 1 + AXES);
    for (int axis = 0; axis < dims; axis++)
        if (!(axis && lua_isnil(L, 2 + axis)) &&
            (!lua_istable(L, 2 + axis) || (int)lua_rawlen(L, 2 + axis) != count))
            raise_at_user(L, "sample_many: the coordinates must be lists of one length");
    for (int c = 0; c < field->channels; c++) lua_createtable(L, count, 0);
    Points points = {0};
    Error error;
    for (int first = 0; first < count; first += points.count) {
        points.count = count - first < TILE_COLUMNS ? count - first : TILE_COLUMNS;
        read_points(L, dims, first, &points);
        if (!run_sampler(engine_of(L), field, dims, &points, &error)) return raise_error(L, &error);
        for (int c = 0; c < field->channels; c++)
            for (int i = 0; i < points.count; i++) {
                lua_pushnumber(L, points.values[c][i]);
                lua_rawseti(L, 2 + AXES + c, first + i + 1);
            }
    }
    return field->channels;
}

void open_rendering(lua_State *L) {
    static const luaL_Reg functions[] = {{"render", render_targets},
                                         {"find_seam", seam_of_fields},
                                         {"set_sample_view", set_sample_view},
                                         {"sample", sample},
                                         {"sample_many", sample_many},
                                         {"was_time_read", was_time_read},
                                         {NULL, NULL}};
    lua_newtable(L);
    Machine machine = check_machine(L, -1);
    lua_pop(L, 1);
    Engine *engine = lua_newuserdatauv(L, sizeof *engine, 0);
    *engine = (Engine){
        .sample_view = {
            DEFAULT_SIDE, DEFAULT_SIDE, 1, {0, 0, 1, 1}, .samples = 1, .machine = machine}};
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, close_engine);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    engine->cache = cache_new();
    if (!engine->cache) luaL_error(L, "out of memory");
    luaL_setfuncs(L, functions, 1);
}
