// OpenEXR with 32-bit floats: plain, or with ZIP compression for small files.
#include "image/encoder.h"

#include <errno.h>
#include <openexr.h>
#include <string.h>

typedef struct {
    Encoder encoder;
    exr_context_t context;
    // The table of chunks is written last but lies first, so what cannot seek gets a spool.
    FILE *spool;
    uint64_t position, size;
    int write_errno;
    int chunk_rows;
    Bytes chunks[MAX_THREADS];
} Exr;

static const char *const channel_names[] = {"", "Y", "YA", "RGB", "RGBA"};

static int64_t write_at(exr_const_context_t context, void *user, const void *bytes, uint64_t size,
                        uint64_t offset, exr_stream_error_func_ptr_t report) {
    (void)context, (void)report;
    Exr *exr = user;
    FILE *stream = exr->spool ? exr->spool : exr->encoder.output->stream;
    if (!stream || (offset != exr->position && fseeko(stream, (off_t)offset, SEEK_SET) != 0) ||
        fwrite(bytes, 1, size, stream) != size) {
        exr->write_errno = errno;
        return -1;
    }
    exr->position = offset + size;
    if (exr->position > exr->size) exr->size = exr->position;
    return (int64_t)size;
}

// The library would print its errors; they are reported through `succeeded` instead.
static void keep_quiet(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context, (void)code, (void)message;
}

static bool succeeded(Exr *exr, exr_result_t result, Error *error) {
    if (result == EXR_ERR_SUCCESS) return true;
    if (result != EXR_ERR_WRITE_IO)
        return fail(error, "cannot encode EXR: %s", exr_get_default_error_message(result));
    errno = exr->write_errno;
    return output_failed(exr->encoder.output, error);
}

static exr_result_t write_header(Exr *exr) {
    const Settings *settings = &exr->encoder.settings;
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = keep_quiet;
    setup.user_data = exr;
    setup.write_fn = write_at;
    exr_compression_t compression = settings->small ? EXR_COMPRESSION_ZIP : EXR_COMPRESSION_NONE;
    int part;
    exr_result_t result = exr_start_write(&exr->context, "mottle", EXR_WRITE_FILE_DIRECTLY, &setup);
    if (!result) result = exr_add_part(exr->context, NULL, EXR_STORAGE_SCANLINE, &part);
    if (!result)
        result = exr_initialize_required_attr_simple(exr->context, 0, settings->width,
                                                     settings->height, compression);
    for (const char *name = channel_names[settings->channels]; *name && !result; name++)
        result = exr_add_channel(exr->context, 0, (char[]){*name, '\0'}, EXR_PIXEL_FLOAT,
                                 EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    if (!result) result = exr_write_header(exr->context);
    return result ? result : exr_get_scanlines_per_chunk(exr->context, 0, &exr->chunk_rows);
}

static bool start(Encoder *encoder, Error *error) {
    Exr *exr = (Exr *)encoder;
    if (!encoder->output->temporary && !(exr->spool = open_spool()))
        return fail(error, "cannot make a temporary file for EXR: %s", strerror(errno));
    return succeeded(exr, write_header(exr), error);
}

// Chunks wait for their turn in the worker's bytes, each after its size. NULL without memory.
static void *add_chunk(Bytes *chunks, size_t size) {
    if (!bytes_reserve(chunks, chunks->size + sizeof size + size)) return NULL;
    memcpy(chunks->data + chunks->size, &size, sizeof size);
    chunks->size += sizeof size + size;
    return chunks->data + chunks->size - size;
}

static exr_result_t keep_chunk(exr_encode_pipeline_t *pipeline) {
    void *chunk = add_chunk(pipeline->encoding_user_data, pipeline->compressed_bytes);
    if (chunk) memcpy(chunk, pipeline->compressed_buffer, pipeline->compressed_bytes);
    return chunk ? EXR_ERR_SUCCESS : EXR_ERR_OUT_OF_MEMORY;
}

// A plain chunk is one row, channel after channel in the order of their names, which is ours
// reversed. The library's pipeline would wait for its lock while another thread writes.
static exr_result_t add_plain_chunk(const Sink *sink, const Strip *strip, int row, Bytes *chunks) {
    const float *pixels = (const float *)(strip->pixels + (size_t)row * strip->stride);
    float *chunk = add_chunk(chunks, sink_row_bytes(sink));
    if (!chunk) return EXR_ERR_OUT_OF_MEMORY;
    size_t channels = (size_t)sink->channels, width = (size_t)sink->width;
    for (size_t channel = channels; channel-- > 0;)
        for (size_t x = 0; x < width; x++) *chunk++ = pixels[x * channels + channel];
    return EXR_ERR_SUCCESS;
}

static void point_at_rows(exr_encode_pipeline_t *pipeline, const uint8_t *rows, size_t stride) {
    const char *names = channel_names[pipeline->channel_count];
    for (int i = 0; i < pipeline->channel_count; i++) {
        exr_coding_channel_info_t *channel = &pipeline->channels[i];
        size_t index = (size_t)(strchr(names, channel->channel_name[0]) - names);
        channel->encode_from_ptr = rows + index * sizeof(float);
        channel->user_pixel_stride = pipeline->channel_count * (int)sizeof(float);
        channel->user_line_stride = (int)stride;
    }
}

static exr_result_t encode_chunk(Exr *exr, const Strip *strip, int row, Bytes *chunks) {
    if (!exr->encoder.settings.small)
        return add_plain_chunk(&exr->encoder.sink, strip, row, chunks);
    exr_encode_pipeline_t pipeline = EXR_ENCODE_PIPELINE_INITIALIZER;
    exr_chunk_info_t chunk;
    exr_result_t result = exr_write_scanline_chunk_info(exr->context, 0, strip->top + row, &chunk);
    if (!result) result = exr_encoding_initialize(exr->context, 0, &chunk, &pipeline);
    if (result) return result;
    point_at_rows(&pipeline, strip->pixels + (size_t)row * strip->stride, strip->stride);
    result = exr_encoding_choose_default_routines(exr->context, 0, &pipeline);
    pipeline.encoding_user_data = chunks;
    pipeline.yield_until_ready_fn = NULL;
    pipeline.write_fn = keep_chunk;
    if (!result) result = exr_encoding_run(exr->context, 0, &pipeline);
    exr_encoding_destroy(exr->context, &pipeline);
    return result;
}

static bool put(Encoder *encoder, int worker, const Strip *strip, Error *error) {
    Exr *exr = (Exr *)encoder;
    Bytes *chunks = &exr->chunks[worker];
    chunks->size = 0;
    for (int row = 0; row < strip->rows; row += exr->chunk_rows)
        if (!succeeded(exr, encode_chunk(exr, strip, row, chunks), error)) return false;

    if (!turn_wait(&encoder->turns[0], strip->top / STRIP_ROWS)) return true;
    const uint8_t *next = chunks->data;
    for (int row = 0; row < strip->rows; row += exr->chunk_rows) {
        size_t size;
        memcpy(&size, next, sizeof size);
        next += sizeof size;
        exr_result_t result =
            exr_write_scanline_chunk(exr->context, 0, strip->top + row, next, size);
        if (!succeeded(exr, result, error)) return false;
        next += size;
    }
    turn_pass(&encoder->turns[0]);
    return true;
}

static bool finish(Encoder *encoder, Error *error) {
    Exr *exr = (Exr *)encoder;
    if (!succeeded(exr, exr_finish(&exr->context), error)) return false;
    if (!exr->spool) {
        encoder->output->size = exr->size;
        return true;
    }
    if (fseeko(exr->spool, 0, SEEK_SET) != 0) return output_failed(encoder->output, error);
    char block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, exr->spool)) > 0;)
        if (!output_write(encoder->output, block, size, error)) return false;
    return !ferror(exr->spool) || output_failed(encoder->output, error);
}

static void release(Encoder *encoder) {
    Exr *exr = (Exr *)encoder;
    if (exr->context) exr_finish(&exr->context);
    if (exr->spool) (void)fclose(exr->spool);
    for (int i = 0; i < MAX_THREADS; i++) free(exr->chunks[i].data);
}

const Format exr_format = {"exr", sizeof(Exr), start, put, NULL, finish, release};
