// stb_image decodes. It checks no checksum and pads a short JPEG, so damage is looked for here.
#include "image/bitmap.h"

#include "image/bytes.h"

#include <errno.h>
#include <isa-l/crc.h>
#include <limits.h>
#include <stb_image.h>
#include <stdio.h>
#include <string.h>

static uint32_t number_at(const uint8_t *bytes, int size, bool big_endian) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++) value = value << 8 | bytes[big_endian ? i : size - 1 - i];
    return value;
}

static bool read_file(Bytes *file, const char *path, Error *error) {
    FILE *stream = fopen(path, "rb");
    if (!stream) return fail(error, "%s", strerror(errno));
    long size = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    bool complete = false;
    if (size > INT_MAX) {
        fail(error, "it is larger than the limit of 2 GiB");
    } else if (size >= 0 && !bytes_reserve(file, (size_t)size)) {
        fail_memory(error);
    } else {
        file->size =
            size < 0 || fseek(stream, 0, SEEK_SET) ? 0 : fread(file->data, 1, size, stream);
        complete = (long)file->size == size || fail(error, "%s", strerror(errno));
    }
    (void)fclose(stream);
    return complete;
}

static bool check_size(uint32_t width, uint32_t height, Error *error) {
    if (width <= MAX_BITMAP_SIDE && height <= MAX_BITMAP_SIDE) return true;
    return fail(error, "it is %u x %u pixels, and the limit is %d x %d", width, height,
                MAX_BITMAP_SIDE, MAX_BITMAP_SIDE);
}

static bool check_png(const Bytes *file, Error *error) {
    const uint8_t *header = file->data + 16;
    if (file->size >= 24 &&
        !check_size(number_at(header, 4, true), number_at(header + 4, 4, true), error))
        return false;
    for (size_t at = 8; at + 12 <= file->size;) {
        const uint8_t *chunk = file->data + at;
        size_t length = number_at(chunk, 4, true);
        if (length > file->size - at - 12) break;
        bool is_critical = !(chunk[4] & 32);
        if (is_critical &&
            crc32_gzip_refl(0, chunk + 4, length + 4) != number_at(chunk + 8 + length, 4, true))
            return fail(error, "it is damaged: a checksum is wrong");
        if (memcmp(chunk + 4, "IEND", 4) == 0) return true;
        at += length + 12;
    }
    return fail(error, "it is damaged: it ends too soon");
}

// Cameras store the sensor's rows, and note in the Exif data how to turn them: 1 to 8.
static int read_orientation(const uint8_t *tiff, size_t size) {
    bool big_endian = tiff[0] == 'M';
    size_t at = number_at(tiff + 4, 4, big_endian);
    if (at + 2 > size) return 1;
    size_t end = at + 2 + 12 * (size_t)number_at(tiff + at, 2, big_endian);
    for (at += 2; at < end && at + 12 <= size; at += 12)
        if (number_at(tiff + at, 2, big_endian) == 0x112)
            return (int)number_at(tiff + at + 8, 2, big_endian);
    return 1;
}

static bool check_jpeg(const Bytes *file, int *orientation, Error *error) {
    enum { START_OF_SCAN = 0xda, EXIF = 0xe1, BASELINE = 0xc0, PROGRESSIVE = 0xc2 };
    size_t at = 2;
    while (at + 4 <= file->size && file->data[at + 1] != START_OF_SCAN) {
        const uint8_t *segment = file->data + at, *body = segment + 4;
        if (segment[0] != 0xff || segment[1] == 0xff) { // padding
            at++;
            continue;
        }
        size_t length = number_at(segment + 2, 2, true);
        if ((at += length + 2) > file->size) break;
        if (segment[1] == EXIF && length >= 16 && memcmp(body, "Exif\0", 6) == 0)
            *orientation = read_orientation(body + 6, length - 8);
        if (segment[1] >= BASELINE && segment[1] <= PROGRESSIVE && length >= 7 &&
            !check_size(number_at(body + 3, 2, true), number_at(body + 1, 2, true), error))
            return false;
    }
    if (at < file->size && memmem(file->data + at, file->size - at, "\xff\xd9", 2)) return true;
    return fail(error, "it is damaged: it ends too soon");
}

static bool orient(Bitmap *bitmap, int orientation, Error *error) {
    if (orientation < 2 || orientation > 8) return true;
    bool transposed = orientation >= 5, from_right = orientation % 4 >= 2, from_bottom;
    from_bottom = orientation % 4 == 0 || orientation % 4 == 3;
    size_t width = (size_t)bitmap->width, height = (size_t)bitmap->height;
    size_t channels = (size_t)bitmap->channels;
    uint8_t *turned = malloc(width * height * channels), *stored = bitmap->pixels;
    if (!turned) return fail_memory(error);
    size_t new_width = transposed ? height : width, new_height = transposed ? width : height;
    for (size_t y = 0; y < new_height; y++) {
        for (size_t x = 0; x < new_width; x++) {
            size_t i = from_right ? new_width - 1 - x : x, j = from_bottom ? new_height - 1 - y : y;
            memcpy(turned + (y * new_width + x) * channels,
                   stored + (transposed ? i * width + j : j * width + i) * channels, channels);
        }
    }
    free(stored);
    *bitmap = (Bitmap){(int)new_width, (int)new_height, bitmap->channels, SAMPLE_U8, turned};
    return true;
}

static bool decode(Bitmap *bitmap, const Bytes *file, Error *error) {
    bool is_png = file->size >= 8 && memcmp(file->data, "\x89PNG\r\n\x1a\n", 8) == 0;
    bool is_jpeg = file->size >= 3 && memcmp(file->data, "\xff\xd8\xff", 3) == 0;
    if (!is_png && !is_jpeg) return fail(error, "it is neither a PNG nor a JPEG file");
    int orientation = 1, size = (int)file->size;
    if (!(is_png ? check_png(file, error) : check_jpeg(file, &orientation, error))) return false;

    int *width = &bitmap->width, *height = &bitmap->height, *channels = &bitmap->channels;
    bitmap->type = stbi_is_16_bit_from_memory(file->data, size) ? SAMPLE_U16 : SAMPLE_U8;
    if (bitmap->type == SAMPLE_U16)
        bitmap->pixels = stbi_load_16_from_memory(file->data, size, width, height, channels, 0);
    else
        bitmap->pixels = stbi_load_from_memory(file->data, size, width, height, channels, 0);
    if (bitmap->pixels) return orient(bitmap, orientation, error);
    const char *reason = stbi_failure_reason();
    if (reason && strcmp(reason, "outofmem") == 0) return fail_memory(error);
    return fail(error, "it is damaged, or of a kind that cannot be read (%s)",
                reason ? reason : "?");
}

bool bitmap_load(Bitmap *bitmap, const char *path, Error *error) {
    Bytes file = {0};
    bool loaded = read_file(&file, path, error) && decode(bitmap, &file, error);
    free(file.data);
    return loaded;
}

void bitmap_release(Bitmap *bitmap) {
    free(bitmap->pixels);
    bitmap->pixels = NULL;
}
