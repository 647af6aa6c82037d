// A height map as a Wavefront OBJ mesh: y is up, and z follows the picture's y.
#include "image/encoder.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

// At most five numbers and twelve indices to a vertex, with their separators.
enum { MAX_NUMBER = 24, MAX_VERTEX_TEXT = 5 * MAX_NUMBER + 12 * 11 + 32 };

typedef struct {
    Encoder encoder;
    int64_t scale; // ten to the number of decimals
    Bytes text[MAX_THREADS];
} Obj;

static char *print_whole(char *out, uint64_t value) {
    int digits = 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10) digits++;
    for (int i = digits - 1; i >= 0; i--, value /= 10) out[i] = (char)('0' + value % 10);
    return out + digits;
}

// Several times quicker than printf, and the same in every locale.
static char *print_number(char *out, double value, int64_t scale) {
    uint64_t units = (uint64_t)(fabs(value) * (double)scale + 0.5);
    *out++ = ' ';
    if (value < 0 && units) *out++ = '-';
    char *point = print_whole(out, units / (uint64_t)scale);
    char *end = print_whole(point, (uint64_t)scale + units % (uint64_t)scale);
    *point = '.';
    while (end[-1] == '0') end--;
    return end == point + 1 ? point : end;
}

static char *print_face(char *out, const uint64_t corners[3]) {
    *out++ = 'f';
    for (int i = 0; i < 3; i++) {
        *out++ = ' ';
        char *slash = print_whole(out, corners[i]);
        size_t digits = (size_t)(slash - out);
        *slash = '/';
        memcpy(slash + 1, out, digits);
        out = slash + 1 + digits;
    }
    *out++ = '\n';
    return out;
}

static double along(MeshAxis axis, int index) { return axis.first + axis.step * index; }

static char *print_vertex(char *out, const Obj *obj, int x, int y, float height) {
    const Settings *settings = &obj->encoder.settings;
    out = print_number(stpcpy(out, "v"), along(settings->place[0], x), obj->scale);
    out = print_number(out, height, obj->scale);
    out = print_number(out, along(settings->place[1], y), obj->scale);
    out = print_number(stpcpy(out, "\nvt"), along(settings->uv[0], x), obj->scale);
    out = print_number(out, along(settings->uv[1], y), obj->scale);
    *out++ = '\n';
    return out;
}

// The triangles between row `y` and the one above it, anticlockwise as seen from above.
static char *print_faces(char *out, const Settings *settings, int y) {
    uint64_t width = (uint64_t)settings->width;
    for (uint64_t x = 1; x < width; x++) {
        uint64_t below = (uint64_t)y * width + x, above = below - width;
        uint64_t near = settings->place[1].step > 0 ? below : above, far = below + above - near;
        out = print_face(out, (uint64_t[]){far, near, far + 1});
        out = print_face(out, (uint64_t[]){far + 1, near, near + 1});
    }
    return out;
}

static bool is_printable(const Obj *obj, double value) {
    return fabs(value) * (double)obj->scale < 1e19;
}

static bool put(Encoder *encoder, int worker, const Strip *strip, Error *error) {
    Obj *obj = (Obj *)encoder;
    Bytes *text = &obj->text[worker];
    int width = encoder->sink.width;
    if (!bytes_reserve(text, (size_t)width * STRIP_ROWS * MAX_VERTEX_TEXT))
        return fail_memory(error);
    char *out = (char *)text->data;
    for (int row = 0, y = strip->top; row < strip->rows; row++, y++) {
        const float *heights = (const float *)(strip->pixels + (size_t)row * strip->stride);
        for (int x = 0; x < width; x++) {
            if (!is_printable(obj, heights[x]))
                return fail(error, "the height at pixel (%d, %d) is too large for a mesh: %g", x, y,
                            (double)heights[x]);
            out = print_vertex(out, obj, x, y, heights[x]);
        }
        if (y > 0) out = print_faces(out, &encoder->settings, y);
    }
    size_t size = (size_t)(out - (char *)text->data);
    return encoder_write_in_order(encoder, strip, text->data, size, error);
}

static bool start(Encoder *encoder, Error *error) {
    Obj *obj = (Obj *)encoder;
    const MeshAxis *place = encoder->settings.place;
    // Six decimals, or more if a step between vertices would have under three digits.
    double step = fmin(fabs(place[0].step), fabs(place[1].step));
    obj->scale = 1000000;
    while (step * (double)obj->scale < 100 && obj->scale < 1000000000000) obj->scale *= 10;
    for (int axis = 0; axis < 2; axis++) {
        double last = along(place[axis], axis ? encoder->sink.height : encoder->sink.width);
        if (!is_printable(obj, place[axis].first) || !is_printable(obj, last))
            return fail(error, "the region is too far from the origin for a mesh");
    }
    static const char header[] = "o terrain\ns 1\n";
    return output_write(encoder->output, header, sizeof header - 1, error);
}

static void release(Encoder *encoder) {
    for (int i = 0; i < MAX_THREADS; i++) free(((Obj *)encoder)->text[i].data);
}

const Format obj_format = {"obj", sizeof(Obj), start, put, NULL, NULL, release};
