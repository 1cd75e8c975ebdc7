#include "support/apng.h"

#include "image/png_format.h"
#include "image/png_write.h"
#include "support/bitmap.h"

#include <string.h>

enum { AFTER_HEADER = 33 };

static void put_chunk(FILE *file, const char type[4], const void *data,
                      size_t size)
{
    uint8_t *chunk =
        gf_arena_alloc(test_arena(), size + GF_PNG_CHUNK_FRAME_BYTES, 1);
    memcpy(chunk + GF_PNG_CHUNK_HEAD_BYTES, data, size);
    fwrite(chunk, 1, gf_png_close_chunk(chunk, type, size) - chunk, file);
}

static void put_control(FILE *file, const test_apng_frame *frame,
                        uint32_t sequence)
{
    const uint32_t numbers[] = {
        sequence,      frame->width,
        frame->height, frame->x,
        frame->y,      (uint32_t)frame->delay[0] << 16 | frame->delay[1]};
    uint8_t data[26] = {[24] = frame->dispose, frame->blend};
    for (size_t i = 0; i < GF_COUNT(numbers); i++)
        gf_png_put32(data + 4 * i, numbers[i]);
    put_chunk(file, "fcTL", data, sizeof data);
}

void test_apng(const char *path, test_apng_desc desc)
{
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    gf_png_encoder *encoder = gf_png_encoder_create();
    uint32_t sequence = 0;
    for (size_t i = 0; i < desc.count; i++) {
        const test_apng_frame *frame = &desc.frames[i];
        gf_image image = test_bitmap(frame->width, frame->height, frame->color);
        image.opaque = false;
        gf_png_bytes png;
        ck_assert(
            gf_png_encode(encoder, &image, &(gf_png_desc){0}, &png, NULL));
        uint8_t *data = gf_arena_alloc(test_arena(), png.stream_size + 4, 1);
        if (i == 0) {
            fwrite(png.bytes, 1, AFTER_HEADER, file);
            gf_png_put32(data, desc.count - desc.hide_first);
            gf_png_put32(data + 4, desc.plays);
            put_chunk(file, "acTL", data, 8);
        }
        if (i > 0 || !desc.hide_first)
            put_control(file, frame, sequence++);
        memcpy(data + 4, png.stream, png.stream_size);
        if (i == 0) {
            put_chunk(file, "IDAT", png.stream, png.stream_size);
        } else {
            gf_png_put32(data, sequence++);
            put_chunk(file, "fdAT", data, png.stream_size + 4);
        }
    }
    put_chunk(file, "IEND", "", 0);
    gf_png_encoder_destroy(encoder);
    fclose(file);
}

void test_png_add_chunk(const char *path, const char type[4], const void *data,
                        size_t size)
{
    gf_blob old;
    ck_assert(gf_file_read(path, GF_FILE_MAX_BYTES, GF_NOWHERE, &old, NULL));
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    fwrite(old.bytes, 1, AFTER_HEADER, file);
    put_chunk(file, type, data, size);
    fwrite(old.bytes + AFTER_HEADER, 1, old.size - AFTER_HEADER, file);
    fclose(file);
    gf_blob_clear(&old);
}
