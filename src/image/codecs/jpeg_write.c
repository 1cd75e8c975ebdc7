#include "image/codecs/codecs.h"

#include <setjmp.h>
#include <string.h>

#include <jpeglib.h>

/* From here up, colour keeps its full resolution, as thin lines and text need.
 */
enum { FULL_CHROMA_QUALITY = 90 };

typedef struct {
    struct jpeg_compress_struct jpeg; /* first, for the callback */
    struct jpeg_error_mgr errors;
    jmp_buf failed;
    gf_diags *diags;
    unsigned char *bytes;
    unsigned long size;
} jpeg_writer;

static void on_error(j_common_ptr common)
{
    jpeg_writer *writer = (jpeg_writer *)common;
    char message[JMSG_LENGTH_MAX];
    common->err->format_message(common, message);
    gf_error(writer->diags, GF_DIAG_LIMIT, GF_NOWHERE,
             "cannot encode a JPEG: %s", message);
    longjmp(writer->failed, 1);
}

static void write_note(j_compress_ptr jpeg, gf_png_note note)
{
    const size_t keyword_bytes = strlen(note.keyword) + 1;
    const size_t size = keyword_bytes + strlen(note.text);
    jpeg_write_m_header(jpeg, JPEG_COM, (unsigned)size);
    for (size_t i = 0; i < size; i++)
        jpeg_write_m_byte(jpeg, i < keyword_bytes
                                    ? note.keyword[i]
                                    : note.text[i - keyword_bytes]);
}

static void write_rows(j_compress_ptr jpeg, const gf_image *image)
{
    JSAMPROW over_black = jpeg->mem->alloc_sarray(
        (j_common_ptr)jpeg, JPOOL_IMAGE, 4 * jpeg->image_width, 1)[0];
    for (int y = 0; y < image->height; y++) {
        JSAMPROW row = gf_image_row(image, y);
        for (int i = 0; !image->opaque && i < 4 * image->width; i++)
            over_black[i] = (JSAMPLE)((row[i] * row[i | 3] + 127) / 255);
        jpeg_write_scanlines(jpeg, image->opaque ? &row : &over_black, 1);
    }
}

static void write_file(jpeg_writer *writer, const gf_image *image,
                       const gf_still_desc *desc)
{
    j_compress_ptr jpeg = &writer->jpeg;
    jpeg_create_compress(jpeg);
    jpeg_mem_dest(jpeg, &writer->bytes, &writer->size);
    jpeg->image_width = (JDIMENSION)image->width;
    jpeg->image_height = (JDIMENSION)image->height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, desc->quality, TRUE);
    jpeg->optimize_coding = TRUE;
    if (desc->quality >= FULL_CHROMA_QUALITY)
        jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    if (desc->how.effort == GF_PNG_COMPACT)
        jpeg_simple_progression(jpeg);
    jpeg_start_compress(jpeg, TRUE);
    for (size_t i = 0; i < desc->how.note_count; i++)
        write_note(jpeg, desc->how.notes[i]);
    write_rows(jpeg, image);
    jpeg_finish_compress(jpeg);
}

static bool write_guarded(jpeg_writer *writer, const gf_image *image,
                          const gf_still_desc *desc)
{
    if (setjmp(writer->failed)) {
        /* Until then, `bytes` may be a buffer that libjpeg has outgrown. */
        if (writer->bytes)
            writer->jpeg.dest->term_destination(&writer->jpeg);
        return false;
    }
    write_file(writer, image, desc);
    return true;
}

bool gf_encode_jpeg(const gf_image *image, const gf_still_desc *desc,
                    gf_blob *file, gf_diags *diags)
{
    jpeg_writer writer = {.diags = diags};
    writer.jpeg.err = jpeg_std_error(&writer.errors);
    writer.errors.error_exit = on_error;
    const bool done = write_guarded(&writer, image, desc);
    jpeg_destroy_compress(&writer.jpeg);
    *file = (gf_blob){writer.bytes, writer.size};
    return done;
}
