#include "image/png_digest.h"

#include "base/text.h"
#include "image/png_format.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define KEYWORD "goldframe-digest"

/* The note is the first chunk after the header. */
enum {
    HASH_DIGITS = 16,
    NOTE_START =
        GF_PNG_SIGNATURE_BYTES + GF_PNG_CHUNK_FRAME_BYTES + GF_PNG_HEADER_BYTES,
    NOTE_DATA_BYTES = sizeof KEYWORD + HASH_DIGITS + HASH_DIGITS,
    NOTE_BYTES = GF_PNG_CHUNK_FRAME_BYTES + NOTE_DATA_BYTES,
    NOTE_END = NOTE_START + NOTE_BYTES,
};

static uint64_t hash_pixels(const gf_image *image)
{
    const size_t row_bytes =
        (size_t)image->width * gf_pixel_bytes(image->format);
    uint64_t hash = image->format;
    for (int y = 0; y < image->height; y++)
        hash = XXH3_64bits_withSeed(gf_image_row(image, y), row_bytes, hash);
    return hash;
}

/* Makes the whole chunk for a file, whatever lies in its place there. */
static void make_note(uint64_t pixels, const uint8_t *file, size_t size,
                      uint8_t note[NOTE_BYTES])
{
    const uint64_t rest = XXH3_64bits_withSeed(file + NOTE_END, size - NOTE_END,
                                               XXH3_64bits(file, NOTE_START));
    char *text =
        mempcpy(note + GF_PNG_CHUNK_HEAD_BYTES, KEYWORD, sizeof KEYWORD);
    snprintf(text, 2 * HASH_DIGITS + 1, "%016" PRIx64 "%016" PRIx64, pixels,
             rest);
    gf_png_close_chunk(note, "tEXt", NOTE_DATA_BYTES);
}

bool gf_png_write_with_digest(const char *path, const gf_image *image,
                              const gf_png_desc *desc, gf_write_mode mode,
                              gf_diags *diags)
{
    gf_png_encoder *encoder = gf_png_encoder_create();
    gf_png_bytes png;
    bool done = gf_png_encode(encoder, image, desc, &png, diags);
    if (done) {
        const size_t size = png.size + NOTE_BYTES;
        uint8_t *file = gf_memory_require(malloc(size));
        memcpy(file, png.bytes, NOTE_START);
        memcpy(file + NOTE_END, png.bytes + NOTE_START, size - NOTE_END);
        make_note(hash_pixels(image), file, size, file + NOTE_START);
        done = gf_file_write(path, file, size, mode, diags);
        free(file);
    }
    gf_png_encoder_destroy(encoder);
    return done;
}

static bool is_intact(const char *path, uint64_t pixels)
{
    gf_diags ignored = {0};
    gf_blob file;
    bool intact =
        gf_file_read(path, GF_FILE_MAX_BYTES, GF_NOWHERE, &file, &ignored) &&
        file.size > NOTE_END;
    if (intact) {
        uint8_t note[NOTE_BYTES];
        make_note(pixels, file.bytes, file.size, note);
        intact = memcmp(note, file.bytes + NOTE_START, NOTE_BYTES) == 0;
    }
    gf_blob_clear(&file);
    gf_diags_clear(&ignored);
    return intact;
}

bool gf_png_digest_matches(const char *path, const gf_image *image)
{
    gf_arena arena = {0};
    const char *note = gf_png_read_note(&arena, path, KEYWORD);
    const uint64_t pixels = note ? hash_pixels(image) : 0;
    const bool claimed =
        note &&
        gf_text_starts(note, gf_arena_format(&arena, "%016" PRIx64, pixels));
    gf_arena_clear(&arena);
    return claimed && is_intact(path, pixels);
}
