// Usage: bench_libpng [FILE.png]
// Encodes the file's pixels again with libpng's defaults, and prints the bytes and seconds that
// takes, and the bytes of the raw pixels. Without a file it prints the versions.
#include "clock.h"

#include <png.h>
#include <stdio.h>
#include <zlib.h>

static void count_bytes(png_structp writer, png_bytep bytes, size_t size) {
    (void)bytes;
    *(size_t *)png_get_io_ptr(writer) += size;
}

static void flush(png_structp writer) { (void)writer; }

// libpng aborts with a message on any error.
int main(int count, char **words) {
    if (count < 2) return printf("libpng %s with zlib " ZLIB_VERSION "\n", png_libpng_ver) < 0;
    FILE *file = fopen(words[1], "rb");
    if (!file) return 1;
    png_structp reader = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop picture = png_create_info_struct(reader);
    png_init_io(reader, file);
    png_read_png(reader, picture, PNG_TRANSFORM_IDENTITY, NULL);

    size_t size = 0;
    double start = now();
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_set_write_fn(writer, &size, count_bytes, flush);
    png_write_png(writer, picture, PNG_TRANSFORM_IDENTITY, NULL);
    printf("%zu %.9f %zu\n", size, now() - start,
           png_get_rowbytes(reader, picture) * png_get_image_height(reader, picture));
    png_destroy_write_struct(&writer, NULL);
    png_destroy_read_struct(&reader, &picture, NULL);
    return fclose(file) != 0;
}
