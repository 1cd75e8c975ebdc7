/* Reads every kind of PNG, through libpng. */
#include "image/decode.h"

#include "image/png_format.h"

#include <libdeflate.h>
#include <png.h>
#include <string.h>

typedef struct {
    const gf_encoded *file;
    size_t offset;
} png_input;

static void read_bytes(png_structp png, png_bytep bytes, size_t count)
{
    png_input *input = png_get_io_ptr(png);
    if (count > input->file->size - input->offset) {
        gf_decode_truncated(input->file);
        png_longjmp(png, 1);
    }
    memcpy(bytes, input->file->bytes + input->offset, count);
    input->offset += count;
}

static bool is_about_a_checksum(const char *message)
{
    return strstr(message, "CRC error") ||
           strstr(message, "incorrect data check") ||
           strstr(message, "ADLER32");
}

/* Damage usually trips zlib before libpng gets to the CRC that explains it. */
static bool has_bad_crc(const gf_encoded *file)
{
    size_t at = GF_PNG_SIGNATURE_BYTES;
    while (file->size - at >= GF_PNG_CHUNK_FRAME_BYTES) {
        const uint8_t *chunk = file->bytes + at;
        const size_t size = gf_png_get32(chunk);
        if (size > file->size - at - GF_PNG_CHUNK_FRAME_BYTES)
            return false;
        if (gf_png_get32(chunk + GF_PNG_CHUNK_HEAD_BYTES + size) !=
            libdeflate_crc32(0, chunk + 4, size + 4))
            return true;
        at += size + GF_PNG_CHUNK_FRAME_BYTES;
    }
    return false;
}

static void on_error(png_structp png, png_const_charp message)
{
    const png_input *input = png_get_error_ptr(png);
    if (is_about_a_checksum(message) || has_bad_crc(input->file))
        gf_decode_bad_checksum(input->file, message);
    else
        gf_decode_malformed(input->file, message);
    png_longjmp(png, 1);
}

/* libpng only warns of a bad Adler-32 that it meets after the last row. */
static void on_warning(png_structp png, png_const_charp message)
{
    if (is_about_a_checksum(message))
        on_error(png, message);
}

static void ask_for_rgba(png_structp png, bool deep)
{
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    if (deep && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        png_set_swap(png);
}

static bool read_pixels(png_structp png, png_infop info, const gf_encoded *file,
                        gf_image *image)
{
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    /* Skips text and colour profiles, which may inflate to any size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);

    const bool deep = png_get_bit_depth(png, info) == 16;
    if (!gf_decode_create(file, png_get_image_width(png, info),
                          png_get_image_height(png, info),
                          deep ? GF_PIXEL_RGBA16 : GF_PIXEL_RGBA8, image))
        return false;
    image->opaque = !(png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) &&
                    !png_get_valid(png, info, PNG_INFO_tRNS);

    ask_for_rgba(png, deep);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < image->height; y++)
            png_read_row(png, gf_image_row(image, y), NULL);
    }
    png_read_end(png, NULL);
    return true;
}

static bool read_guarded(png_structp png, png_infop info,
                         const gf_encoded *file, gf_image *image)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_pixels(png, info, file, image);
}

bool gf_decode_png(const gf_encoded *file, gf_image *image)
{
    png_input input = {.file = file};
    png_structp png = gf_memory_require(png_create_read_struct(
        PNG_LIBPNG_VER_STRING, &input, on_error, on_warning));
    png_infop info = gf_memory_require(png_create_info_struct(png));
    png_set_read_fn(png, &input, read_bytes);
    const bool done = read_guarded(png, info, file, image);
    png_destroy_read_struct(&png, &info, NULL);
    return done;
}
