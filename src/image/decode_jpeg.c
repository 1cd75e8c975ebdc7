#include "image/decode_jpeg.h"

#include "image/color_profile.h"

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
    gf_color_profile profile;
    bool ended; /* libjpeg has read past the end, and been given an EOI */
} jpeg_reader;

static void on_error(j_common_ptr common)
{
    jpeg_reader *reader = (jpeg_reader *)common;
    char message[JMSG_LENGTH_MAX];
    common->err->format_message(common, message);
    if (reader->ended)
        gf_decode_truncated(reader->file);
    else
        gf_decode_malformed(reader->file, message);
    longjmp(reader->failed, 1);
}

/* libjpeg has skipped `count` bytes to reach a marker. Among the headers that
 * loses nothing. After a scan it means that the decoder lost its place and
 * finished early, unless the bytes are zeros that an encoder padded with. */
static bool skipped_padding(const jpeg_reader *reader, size_t count)
{
    enum { READ_AHEAD_BYTES = 8 }; /* which the count leaves out */
    if (reader->jpeg.input_scan_number == 0)
        return true;
    const uint8_t *bytes = reader->file->bytes;
    size_t end = reader->file->size;
    if (!reader->ended)
        end -= reader->jpeg.src->bytes_in_buffer + 1;
    while (end > 0 && bytes[end - 1] == 0xFF)
        end--;
    size_t zeros = 0;
    while (zeros < end && bytes[end - 1 - zeros] == 0)
        zeros++;
    /* Any more were decoded as pixels. */
    return zeros >= count && zeros <= count + READ_AHEAD_BYTES;
}

/* After most warnings libjpeg goes on with wrong pixels. The ones let through
 * are encoders' quirks that lose nothing. */
static void on_message(j_common_ptr common, int level)
{
    jpeg_reader *reader = (jpeg_reader *)common;
    const int code = common->err->msg_code;
    if (level >= 0 || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
        code == JWRN_NOT_SEQUENTIAL)
        return;
    if (code == JWRN_JPEG_EOF && !reader->ended)
        reader->ended = true; /* another warning follows if a scan is cut */
    else if (code != JWRN_EXTRANEOUS_DATA ||
             !skipped_padding(reader, (size_t)common->err->msg_parm.i[0]))
        on_error(common);
}

/* For a file with no EOI. A cut between scans, or in an arithmetic code, draws
 * no warning. */
static bool has_every_scan(j_decompress_ptr jpeg)
{
    if (jpeg->arith_code)
        return false;
    if (!jpeg->progressive_mode)
        return !jpeg_has_multiple_scans(jpeg);
    for (int c = 0; c < jpeg->num_components; c++) {
        for (int i = 0; i < DCTSIZE2; i++) {
            if (jpeg->coef_bits[c][i] != 0)
                return false;
        }
    }
    return true;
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

/* Adobe's programs store each ink inverted, and so nearly every file does. With
 * no profile for them, the inks are taken as ideal. */
static bool convert_inks(const jpeg_reader *reader, const gf_image *image)
{
    const size_t size = (size_t)image->stride_bytes * (size_t)image->height;
    uint8_t *samples = image->top_row;
    for (size_t i = 0; !reader->jpeg.saw_Adobe_marker && i < size; i++)
        samples[i] ^= 255;
    const bool profiled = gf_color_profile_is_cmyk(&reader->profile);
    if (profiled &&
        !gf_color_convert_to_srgb(reader->file, &reader->profile, true, image))
        return false;
    for (uint8_t *pixel = samples; pixel < samples + size; pixel += 4) {
        for (int c = 0; !profiled && c < 3; c++)
            pixel[c] = (uint8_t)((pixel[c] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
    return true;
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
        for (ptrdiff_t x = 0; row != start && x < jpeg->output_width; x++)
            memcpy(start + x * to.pixel_step, row + 4 * x, 4);
    }
}

static void read_header(jpeg_reader *reader)
{
    j_decompress_ptr jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, reader->file->bytes, reader->file->size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xFFFF);
    if (reader->file->to_srgb)
        jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xFFFF);
    jpeg_read_header(jpeg, TRUE);
    unsigned size = 0;
    jpeg_read_icc_profile(jpeg, &reader->profile.icc.bytes, &size);
    reader->profile.icc.size = size;
}

static bool read_pixels(jpeg_reader *reader, gf_image *image)
{
    j_decompress_ptr jpeg = &reader->jpeg;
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
    const bool whole = has_every_scan(jpeg);
    jpeg_finish_decompress(jpeg);
    if (reader->ended && !whole)
        return gf_decode_truncated(reader->file);
    if (jpeg->out_color_space == JCS_CMYK)
        return convert_inks(reader, image);
    return gf_color_convert_to_srgb(reader->file, &reader->profile, false,
                                    image);
}

static bool read_guarded(jpeg_reader *reader, gf_image *image)
{
    if (setjmp(reader->failed))
        return false;
    read_header(reader);
    return !image || read_pixels(reader, image);
}

/* With no `image`, stops after the header. */
static bool read_file(const gf_encoded *file, gf_image *image,
                      gf_color_profile *profile)
{
    jpeg_reader reader = {.file = file,
                          .progress.progress_monitor = on_progress};
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_error;
    reader.errors.emit_message = on_message;
    const bool done = read_guarded(&reader, image);
    jpeg_destroy_decompress(&reader.jpeg);
    *profile = reader.profile;
    return done;
}

bool gf_decode_jpeg(const gf_encoded *file, gf_image *image)
{
    gf_color_profile profile;
    const bool done = read_file(file, image, &profile);
    gf_color_profile_clear(&profile);
    return done;
}

bool gf_color_profile_read_jpeg(const gf_encoded *file,
                                gf_color_profile *profile)
{
    gf_encoded with_profile = *file;
    with_profile.to_srgb = true;
    return read_file(&with_profile, NULL, profile);
}
