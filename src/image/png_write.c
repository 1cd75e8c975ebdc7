#include "image/png_write.h"

#include "image/png_deflate.h"

#include <assert.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

struct gf_png_encoder {
    gf_png_memory file, scratch;
};

gf_png_encoder *gf_png_encoder_create(void)
{
    return gf_memory_require(calloc(1, sizeof(gf_png_encoder)));
}

void gf_png_encoder_destroy(gf_png_encoder *encoder)
{
    if (!encoder)
        return;
    free(encoder->file.bytes);
    free(encoder->scratch.bytes);
    free(encoder);
}

uint8_t *gf_png_close_chunk(uint8_t *chunk, const char type[4], size_t size)
{
    gf_png_put32(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    gf_png_put32(chunk + GF_PNG_CHUNK_HEAD_BYTES + size,
                 libdeflate_crc32(0, chunk + 4, size + 4));
    return chunk + GF_PNG_CHUNK_FRAME_BYTES + size;
}

static uint8_t *put_header(uint8_t *chunk, const gf_image *image)
{
    uint8_t *data =
        memset(chunk + GF_PNG_CHUNK_HEAD_BYTES, 0, GF_PNG_HEADER_BYTES);
    gf_png_put32(data, (uint32_t)image->width);
    gf_png_put32(data + 4, (uint32_t)image->height);
    data[8] = image->format == GF_PIXEL_RGBA16 ? 16 : 8;
    data[9] = image->opaque ? GF_PNG_RGB : GF_PNG_RGBA;
    return gf_png_close_chunk(chunk, "IHDR", GF_PNG_HEADER_BYTES);
}

static size_t note_bytes(const gf_png_note *note)
{
    return strlen(note->keyword) + 1 + strlen(note->text);
}

static uint8_t *put_note(uint8_t *chunk, const gf_png_note *note)
{
    char *text = stpcpy((char *)chunk + GF_PNG_CHUNK_HEAD_BYTES, note->keyword);
    stpcpy(text + 1, note->text); /* the CRC replaces its terminator */
    return gf_png_close_chunk(chunk, "tEXt", note_bytes(note));
}

bool gf_png_encode(gf_png_encoder *encoder, const gf_image *image,
                   const gf_png_desc *desc, gf_png_bytes *png, gf_diags *diags)
{
    assert(image->format != GF_PIXEL_RGBA32F);
    size_t before = GF_PNG_SIGNATURE_BYTES + GF_PNG_CHUNK_FRAME_BYTES +
                    GF_PNG_HEADER_BYTES + GF_PNG_CHUNK_HEAD_BYTES;
    for (size_t i = 0; i < desc->note_count; i++)
        before += GF_PNG_CHUNK_FRAME_BYTES + note_bytes(&desc->notes[i]);
    const bool compact = desc->effort == GF_PNG_COMPACT;
    const gf_png_deflation job = {.image = image,
                                  .cpu = gf_cpu_detect() & ~desc->unused_cpu,
                                  .threads = desc->threads,
                                  .file = &encoder->file,
                                  .scratch = &encoder->scratch,
                                  .before = before,
                                  .after = 4 + GF_PNG_CHUNK_FRAME_BYTES};
    const size_t stream_size =
        compact ? gf_png_deflate_compact(&job) : gf_png_deflate_fast(&job);
    if (stream_size == 0 || stream_size > INT32_MAX)
        return GF_FAIL(diags, GF_DIAG_LIMIT, GF_NOWHERE,
                       "out of memory for a PNG of %dx%d", image->width,
                       image->height);

    uint8_t *file = encoder->file.bytes;
    uint8_t *chunk = put_header(
        mempcpy(file, GF_PNG_SIGNATURE, GF_PNG_SIGNATURE_BYTES), image);
    for (size_t i = 0; i < desc->note_count; i++)
        chunk = put_note(chunk, &desc->notes[i]);
    chunk = gf_png_close_chunk(gf_png_close_chunk(chunk, "IDAT", stream_size),
                               "IEND", 0);
    *png = (gf_png_bytes){file, (size_t)(chunk - file), file + before,
                          stream_size};
    return true;
}

bool gf_png_write(const char *path, const gf_image *image,
                  const gf_png_desc *desc, gf_write_mode mode, gf_diags *diags)
{
    gf_png_encoder *encoder = gf_png_encoder_create();
    gf_png_bytes png;
    const bool done = gf_png_encode(encoder, image, desc, &png, diags) &&
                      gf_file_write(path, png.bytes, png.size, mode, diags);
    gf_png_encoder_destroy(encoder);
    return done;
}
