// mottle.native.files: outputs, the encoders that fill them, and atlases.
#include "image/encoder.h"
#include "image/picture.h"
#include "lua/bindings.h"
#include "render/render.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

static const char OUTPUT[] = "mottle.Output", ENCODER[] = "mottle.Encoder",
                  ATLAS[] = "mottle.Atlas";

// Raises the message as it is: a failed write is no fault of any line.
static int check(lua_State *L, bool succeeded, const Error *error) {
    if (succeeded) return 0;
    lua_pushstring(L, error->text);
    return lua_error(L);
}

static void *push_zeroed(lua_State *L, size_t size, const char *type) {
    void *object = memset(lua_newuserdatauv(L, size, 1), 0, size);
    luaL_setmetatable(L, type);
    return object;
}

static int open_output(lua_State *L) {
    const char *path = luaL_optstring(L, 1, NULL);
    Error error;
    check(L, output_open(push_zeroed(L, sizeof(Output), OUTPUT), path, &error), &error);
    return 1;
}

static Output *check_open_output(lua_State *L, int index) {
    Output *output = luaL_checkudata(L, index, OUTPUT);
    luaL_argcheck(L, output->stream, index, "the output is closed");
    return output;
}

static int fill_output(lua_State *L) {
    Output *output = check_open_output(L, 1);
    size_t size;
    const char *bytes = luaL_checklstring(L, 2, &size);
    Error error;
    return check(L, output_write(output, bytes, size, &error) && output_close(output, &error),
                 &error);
}

static int output_size(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)((Output *)luaL_checkudata(L, 1, OUTPUT))->size);
    return 1;
}

static int output_bytes(lua_State *L) {
    const Output *output = luaL_checkudata(L, 1, OUTPUT);
    luaL_argcheck(L, output->memory && !output->stream, 1, "not a complete output in memory");
    lua_pushlstring(L, output->memory, output->memory_size);
    return 1;
}

static int release_output(lua_State *L) {
    output_release(luaL_checkudata(L, 1, OUTPUT));
    return 0;
}

static int commit(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t count = lua_rawlen(L, 1);
    Output **outputs = lua_newuserdatauv(L, count * sizeof(Output *), 0);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        outputs[i] = luaL_checkudata(L, -1, OUTPUT);
        luaL_argcheck(L, !outputs[i]->stream, 1, "an output is not complete");
        lua_pop(L, 1);
    }
    Error error;
    return check(L, outputs_commit(outputs, count, &error), &error);
}

static int count_option(lua_State *L, int table, const char *name, int most) {
    return (int)integer_option(L, table, name, 1, 1, most);
}

static Settings check_settings(lua_State *L, int at) {
    luaL_checktype(L, at, LUA_TTABLE);
    Machine machine = check_machine(L, at);
    int bits = count_option(L, at, "bits", 32);
    return (Settings){
        .width = count_option(L, at, "width", MAX_SIDE),
        .height = count_option(L, at, "height", MAX_SIDE),
        .channels = count_option(L, at, "channels", MAX_CHANNELS),
        .type = (SampleType)((bits > 8) + (bits > 16)),
        .pictures = count_option(L, at, "pictures", INT32_MAX),
        .fps = number_option(L, at, "fps", 1),
        .small = flag_option(L, at, "small"),
        .srgb = flag_option(L, at, "srgb"),
        .quality = count_option(L, at, "quality", 100),
        .place = {{number_option(L, at, "x", 0), number_option(L, at, "x_step", 1)},
                  {number_option(L, at, "y", 0), number_option(L, at, "y_step", 1)}},
        .uv = {{number_option(L, at, "u", 0), number_option(L, at, "u_step", 1)},
               {number_option(L, at, "v", 0), number_option(L, at, "v_step", 1)}},
        .threads = machine.threads,
        .isa = machine.isa,
    };
}

static int new_encoder(lua_State *L) {
    const Format *format = format_named(luaL_checkstring(L, 1));
    luaL_argcheck(L, format, 1, "unknown format");
    Settings settings = check_settings(L, 2);
    Output *output = check_open_output(L, 3);
    Encoder *encoder = push_zeroed(L, format->size, ENCODER);
    lua_pushvalue(L, 3);
    lua_setiuservalue(L, -2, 1);
    Error error;
    check(L, encoder_start(encoder, format, &settings, output, &error), &error);
    return 1;
}

static Encoder *check_encoder(lua_State *L, int index) {
    Encoder *encoder = luaL_checkudata(L, index, ENCODER);
    luaL_argcheck(L, encoder_is_open(encoder), index, "the file is complete");
    return encoder;
}

static int end_picture(lua_State *L) {
    Error error;
    return check(L, encoder_end_picture(check_encoder(L, 1), &error), &error);
}

static int release_encoder(lua_State *L) {
    encoder_release(luaL_checkudata(L, 1, ENCODER));
    return 0;
}

static int new_atlas(lua_State *L) {
    Settings whole = check_settings(L, 1);
    int columns = count_option(L, 1, "columns", whole.width);
    int rows = count_option(L, 1, "rows", whole.height);
    Sink cell = {whole.width / columns, whole.height / rows, whole.channels, .type = whole.type};
    Error error;
    check(L, picture_init(push_zeroed(L, sizeof(Picture), ATLAS), &cell, columns, rows, &error),
          &error);
    return 1;
}

static int aim_atlas(lua_State *L) {
    Picture *atlas = luaL_checkudata(L, 1, ATLAS);
    lua_Integer column = luaL_checkinteger(L, 2), row = luaL_checkinteger(L, 3);
    luaL_argcheck(L, column >= 0 && column < atlas->width / atlas->sink.width, 2, "no such cell");
    luaL_argcheck(L, row >= 0 && row < atlas->height / atlas->sink.height, 3, "no such cell");
    atlas->left = (int)column * atlas->sink.width;
    atlas->top = (int)row * atlas->sink.height;
    return 0;
}

static int send_atlas(lua_State *L) {
    const Picture *atlas = luaL_checkudata(L, 1, ATLAS);
    Encoder *encoder = check_encoder(L, 2);
    Sink *sink = &encoder->sink;
    bool fits = atlas->pixels && sink->width == atlas->width && sink->height == atlas->height &&
                sink_pixel_bytes(sink) == sink_pixel_bytes(&atlas->sink);
    luaL_argcheck(L, fits, 2, "not of the atlas's size");
    Error error;
    return check(L, picture_send(atlas, sink, encoder->settings.threads, &error), &error);
}

static int release_atlas(lua_State *L) {
    Picture *atlas = luaL_checkudata(L, 1, ATLAS);
    free(atlas->pixels);
    atlas->pixels = NULL;
    return 0;
}

static int identity(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    struct stat status;
    if (strcmp(path, "-") == 0 ? fstat(STDOUT_FILENO, &status) : stat(path, &status)) return 0;
    lua_pushfstring(L, "%I:%I", (lua_Integer)status.st_dev, (lua_Integer)status.st_ino);
    lua_pushfstring(L, "%s:%I:%I:%I", lua_tostring(L, -1), (lua_Integer)status.st_size,
                    (lua_Integer)status.st_ctim.tv_sec, (lua_Integer)status.st_ctim.tv_nsec);
    return 2;
}

static int final_name(lua_State *L) {
    char target[PATH_MAX];
    if (!follow_links(luaL_checkstring(L, 1), target)) return 0;
    lua_pushstring(L, target);
    return 1;
}

static int names_stream(lua_State *L) {
    lua_pushboolean(L, is_stream(luaL_checkstring(L, 1)));
    return 1;
}

static int is_terminal(lua_State *L) {
    lua_pushboolean(L, isatty((int)luaL_checkinteger(L, 1)));
    return 1;
}

// Leaves the metatable on the stack. `release` frees the object early; it may be called again.
static void new_class(lua_State *L, const char *name, const luaL_Reg *methods,
                      lua_CFunction release) {
    luaL_newmetatable(L, name);
    luaL_setfuncs(L, methods, 0);
    luaL_setfuncs(L, (luaL_Reg[]){{"release", release}, {"__gc", release}, {NULL, NULL}}, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
}

int mottle_open_files(lua_State *L) {
    static const luaL_Reg output[] = {
        {"fill", fill_output}, {"size", output_size}, {"bytes", output_bytes}, {NULL, NULL}};
    static const luaL_Reg encoder[] = {{"end_picture", end_picture}, {NULL, NULL}};
    static const luaL_Reg atlas[] = {{"aim", aim_atlas}, {"send", send_atlas}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"open", open_output},       {"commit", commit},           {"encoder", new_encoder},
        {"atlas", new_atlas},        {"identity", identity},       {"final_name", final_name},
        {"is_stream", names_stream}, {"is_terminal", is_terminal}, {NULL, NULL}};
    new_class(L, OUTPUT, output, release_output);
    new_class(L, ENCODER, encoder, release_encoder);
    mark_sink_metatable(L, lua_gettop(L));
    new_class(L, ATLAS, atlas, release_atlas);
    mark_sink_metatable(L, lua_gettop(L));
    luaL_newlib(L, functions);
    return 1;
}
