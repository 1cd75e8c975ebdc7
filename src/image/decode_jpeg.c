/* Reads JPEG through libjpeg-turbo, and turns it the way viewers show it. */
#include "image/decode.h"

#include <setjmp.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

/* Encoders write about ten. Each costs a pass over the whole image. */
enum { MAX_SCANS = 500 };

typedef struct {
    struct jpeg_decompress_struct jpeg; /* first, for the callbacks */
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf failed;
    const gf_encoded *file;
} jpeg_reader;

static void on_error(j_common_ptr common)
{
    jpeg_reader *reader = (jpeg_reader *)common;
    char message[JMSG_LENGTH_MAX];
    common->err->format_message(common, message);
    if (common->err->msg_code == JWRN_JPEG_EOF)
        gf_decode_truncated(reader->file);
    else
        gf_decode_malformed(reader->file, message);
    longjmp(reader->failed, 1);
}

/* After most warnings libjpeg goes on with grey where data was lost. The ones
 * let through are cameras' quirks that lose nothing. */
static void on_message(j_common_ptr common, int level)
{
    const int code = common->err->msg_code;
    if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
        code != JWRN_ADOBE_XFORM && code != JWRN_NOT_SEQUENTIAL)
        on_error(common);
}

static void on_progress(j_common_ptr common)
{
    jpeg_reader *reader = (jpeg_reader *)common;
    if (reader->jpeg.input_scan_number > MAX_SCANS) {
        gf_decode_malformed(reader->file, "it has too many progressive scans");
        longjmp(reader->failed, 1);
    }
}

/* The TIFF structure inside an EXIF marker. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
} tiff_block;

/* Returns 0 for a number that lies outside the block. */
static size_t tiff_number(tiff_block tiff, size_t offset, size_t bytes)
{
    if (offset > tiff.size || bytes > tiff.size - offset)
        return 0;
    const bool big_endian = tiff.bytes[0] == 'M';
    size_t number = 0;
    for (size_t i = 0; i < bytes; i++)
        number =
            number << 8 | tiff.bytes[offset + (big_endian ? i : bytes - 1 - i)];
    return number;
}

/* Returns EXIF's code, from 1 (as stored) to 8. */
static size_t find_orientation(jpeg_saved_marker_ptr marker)
{
    enum { PREFIX_BYTES = 6, ENTRY_BYTES = 12, ORIENTATION_TAG = 0x112 };
    while (marker && (marker->data_length <= PREFIX_BYTES ||
                      memcmp(marker->data, "Exif\0", PREFIX_BYTES) != 0))
        marker = marker->next;
    if (!marker)
        return 1;
    const tiff_block tiff = {marker->data + PREFIX_BYTES,
                             marker->data_length - PREFIX_BYTES};
    const size_t directory = tiff_number(tiff, 4, 4);
    for (size_t i = 0; i < tiff_number(tiff, directory, 2); i++) {
        const size_t entry = directory + 2 + i * ENTRY_BYTES;
        const size_t code = tiff_number(tiff, entry + 8, 2);
        if (tiff_number(tiff, entry, 2) == ORIENTATION_TAG)
            return code >= 1 && code <= 8 ? code : 1;
    }
    return 1;
}

/* Where the file's pixels go in the image. */
typedef struct {
    uint8_t *first;
    ptrdiff_t pixel_step, row_step;
} placement;

static placement place(const gf_image *image, size_t orientation)
{
    const bool from_right = orientation == 2 || orientation == 3 ||
                            orientation == 6 || orientation == 7;
    const bool from_bottom = orientation == 3 || orientation == 4 ||
                             orientation == 7 || orientation == 8;
    const ptrdiff_t across = from_right ? -4 : 4;
    const ptrdiff_t down =
        from_bottom ? -image->stride_bytes : image->stride_bytes;
    uint8_t *first = gf_image_row(image, from_bottom ? image->height - 1 : 0) +
                     (from_right ? (ptrdiff_t)4 * (image->width - 1) : 0);
    return orientation >= 5 ? (placement){first, down, across}
                            : (placement){first, across, down};
}

/* Adobe's programs store each ink inverted, and so nearly every file does. */
static void ink_to_light(uint8_t *pixel, size_t count, bool inverted)
{
    const int flip = inverted ? 0 : 255;
    for (; count > 0; count--, pixel += 4) {
        for (int c = 0; c < 3; c++)
            pixel[c] =
                (uint8_t)(((pixel[c] ^ flip) * (pixel[3] ^ flip) + 127) / 255);
        pixel[3] = 255;
    }
}

static void read_rows(j_decompress_ptr jpeg, placement to)
{
    JSAMPARRAY spare = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE,
                                               4 * jpeg->output_width, 1);
    while (jpeg->output_scanline < jpeg->output_height) {
        uint8_t *start =
            to.first + (ptrdiff_t)jpeg->output_scanline * to.row_step;
        JSAMPROW row = to.pixel_step == 4 ? start : spare[0];
        jpeg_read_scanlines(jpeg, &row, 1);
        if (jpeg->out_color_space == JCS_CMYK)
            ink_to_light(row, jpeg->output_width, jpeg->saw_Adobe_marker);
        for (ptrdiff_t x = 0; row != start && x < jpeg->output_width; x++)
            memcpy(start + x * to.pixel_step, row + 4 * x, 4);
    }
}

static bool read_pixels(jpeg_reader *reader, gf_image *image)
{
    j_decompress_ptr jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, reader->file->bytes, reader->file->size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xFFFF);
    jpeg_read_header(jpeg, TRUE);

    const size_t orientation = find_orientation(jpeg->marker_list);
    const bool sideways = orientation >= 5;
    if (!gf_decode_create(reader->file,
                          sideways ? jpeg->image_height : jpeg->image_width,
                          sideways ? jpeg->image_width : jpeg->image_height,
                          GF_PIXEL_RGBA8, image))
        return false;
    image->opaque = true;

    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    read_rows(jpeg, place(image, orientation));
    jpeg_finish_decompress(jpeg);
    return true;
}

static bool read_guarded(jpeg_reader *reader, gf_image *image)
{
    if (setjmp(reader->failed))
        return false;
    return read_pixels(reader, image);
}

bool gf_decode_jpeg(const gf_encoded *file, gf_image *image)
{
    jpeg_reader reader = {.file = file,
                          .progress.progress_monitor = on_progress};
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_error;
    reader.errors.emit_message = on_message;
    const bool done = read_guarded(&reader, image);
    jpeg_destroy_decompress(&reader.jpeg);
    return done;
}
