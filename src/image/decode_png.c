#include "image/decode_png.h"

#include "image/color_profile.h"
#include "image/png_chunks.h"
#include "image/png_stream.h"

#include <png.h>
#include <string.h>

typedef struct {
    const gf_encoded *file;
    size_t offset;      /* passes the file's size as IEND is supplied */
    size_t missing_end; /* bytes of IEND that the file lacks */
} png_input;

/* Returns zero if the file has its IEND, or is cut anywhere else. */
static size_t count_missing_end(const gf_encoded *file)
{
    gf_png_chunk last = {0};
    while (gf_png_chunk_next(file, &last)) {
    }
    const size_t rest = file->size - last.end;
    return last.start && !gf_png_chunk_is(&last, "IEND") &&
                   rest < GF_PNG_CHUNK_FRAME_BYTES &&
                   memcmp(file->bytes + last.end, GF_PNG_END, rest) == 0
               ? GF_PNG_CHUNK_FRAME_BYTES - rest
               : 0;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t count)
{
    png_input *input = png_get_io_ptr(png);
    const size_t size = input->file->size, end = size + input->missing_end;
    if (count > end - input->offset) {
        gf_decode_truncated(input->file);
        png_longjmp(png, 1);
    }
    for (; count > 0 && input->offset + count > size; count--) {
        if (input->offset < size)
            *bytes++ = input->file->bytes[input->offset];
        else
            *bytes++ = (uint8_t)
                GF_PNG_END[GF_PNG_CHUNK_FRAME_BYTES - (end - input->offset)];
        input->offset++;
    }
    if (count > 0)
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
    for (gf_png_chunk chunk = {0}; gf_png_chunk_next(file, &chunk);) {
        if (!gf_png_chunk_crc_is_right(&chunk))
            return true;
    }
    return false;
}

static void on_error(png_structp png, png_const_charp message)
{
    const png_input *input = png_get_error_ptr(png);
    if (is_about_a_checksum(message) || has_bad_crc(input->file))
        gf_decode_bad_checksum(input->file, message);
    else if (input->offset > input->file->size)
        gf_decode_truncated(input->file);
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

bool gf_decode_png_with_libpng(const gf_encoded *file, gf_image *image)
{
    png_input input = {.file = file, .missing_end = count_missing_end(file)};
    png_structp png = gf_memory_require(png_create_read_struct(
        PNG_LIBPNG_VER_STRING, &input, on_error, on_warning));
    png_infop info = gf_memory_require(png_create_info_struct(png));
    png_set_read_fn(png, &input, read_bytes);
    const bool done = read_guarded(png, info, file, image);
    png_destroy_read_struct(&png, &info, NULL);
    return done;
}

static bool decode_with_stream(const gf_encoded *file, gf_image *image)
{
    gf_image shape;
    gf_png_stream *png = gf_png_stream_open(
        (gf_png_source){.bytes = file->bytes, .size = file->size},
        gf_cpu_detect(), &shape);
    gf_diags ignored = {0};
    const bool done = png &&
                      gf_image_create(image, shape.width, shape.height,
                                      shape.format, GF_NOWHERE, &ignored) &&
                      gf_png_stream_read(png, image);
    gf_diags_clear(&ignored);
    gf_png_stream_close(png);
    if (done)
        image->opaque = shape.opaque;
    else
        gf_image_clear(image);
    return done;
}

static bool convert_to_srgb(const gf_encoded *file, const gf_image *image)
{
    gf_color_profile profile;
    const bool done = gf_color_profile_read_png(file, &profile) &&
                      gf_color_convert_to_srgb(file, &profile, false, image);
    gf_color_profile_clear(&profile);
    return done;
}

bool gf_decode_png(const gf_encoded *file, gf_image *image)
{
    return (decode_with_stream(file, image) ||
            gf_decode_png_with_libpng(file, image)) &&
           (!file->to_srgb || convert_to_srgb(file, image));
}
