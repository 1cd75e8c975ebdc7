/* Decodes a PNG in every way that goldframe can, and also encodes it and reads
 * that back. Writes each result to standard output as big-endian RGBA16. */
#include "image/decode_png.h"
#include "image/png_write.h"
#include "image/row_reader.h"

#include <stdlib.h>

static void print_and_clear(gf_image *image)
{
    const bool deep = image->format == GF_PIXEL_RGBA16;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = gf_image_row(image, y);
        for (int i = 0; i < 4 * image->width; i++) {
            const int sample = deep ? ((const uint16_t *)row)[i] : 257 * row[i];
            putchar(sample >> 8);
            putchar(sample & 255);
        }
    }
    gf_image_clear(image);
}

static void through_libpng(const gf_encoded *file)
{
    gf_image image = {0};
    gf_decode_png_with_libpng(file, &image);
    print_and_clear(&image);
}

/* Prints nothing for a kind of file that the stream leaves to libpng. */
static void through_stream(const gf_encoded *file, gf_cpu cpu)
{
    gf_image shape, image;
    gf_png_stream *png = gf_png_stream_open(
        (gf_png_source){.bytes = file->bytes, .size = file->size}, cpu, &shape);
    if (png && gf_decode_create(file, (uint32_t)shape.width,
                                (uint32_t)shape.height, shape.format, &image)) {
        if (!gf_png_stream_read(png, &image))
            gf_decode_malformed(file, "the stream gave up on a valid file");
        print_and_clear(&image);
    }
    gf_png_stream_close(png);
}

static void through_row_reader(const gf_encoded *file)
{
    gf_row_reader reader;
    bool read = gf_row_reader_open(&reader, file->name, file->diags);
    for (int y = 0; read && y < reader.shape.height; y++) {
        gf_image row;
        read = gf_decode_create(file, (uint32_t)reader.shape.width, 1,
                                reader.shape.format, &row) &&
               gf_row_reader_next(&reader, &row, file->diags);
        print_and_clear(&row);
    }
    gf_row_reader_close(&reader);
}

static void through_encoder(const gf_image *image, gf_png_effort effort,
                            gf_diags *diags)
{
    gf_png_encoder *encoder = gf_png_encoder_create();
    gf_png_bytes png;
    if (gf_png_encode(encoder, image, &(gf_png_desc){.effort = effort}, &png,
                      diags))
        through_libpng(&(gf_encoded){png.bytes, png.size, "our encoding",
                                     GF_NOWHERE, diags, false});
    gf_png_encoder_destroy(encoder);
}

int main(int argc, char **argv)
{
    gf_diags diags = {0};
    gf_blob blob = {0};
    gf_image image;
    if (argc == 2 &&
        gf_file_read(argv[1], GF_FILE_MAX_BYTES, GF_NOWHERE, &blob, &diags) &&
        gf_image_read(argv[1], &image, &diags)) {
        const gf_encoded file = {blob.bytes, blob.size, argv[1],
                                 GF_NOWHERE, &diags,    false};
        through_libpng(&file);
        through_stream(&file, GF_CPU_SCALAR);
        through_stream(&file, gf_cpu_detect());
        through_row_reader(&file);
        through_encoder(&image, GF_PNG_FAST, &diags);
        through_encoder(&image, GF_PNG_COMPACT, &diags);
        print_and_clear(&image);
    }
    gf_diags_print(stderr, &diags);
    const bool failed = argc != 2 || gf_diags_failed(&diags);
    gf_blob_clear(&blob);
    gf_diags_clear(&diags);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
