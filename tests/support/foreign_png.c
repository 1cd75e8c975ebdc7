#include "support/foreign_png.h"

#include "support/test.h"

static png_bytep pack_row(const gf_image *image, int y, test_png_kind kind)
{
    const bool colored = kind.color_type == PNG_COLOR_TYPE_RGB ||
                         kind.color_type == PNG_COLOR_TYPE_RGBA;
    png_bytep row = gf_arena_alloc(test_arena(), image->width, 8), out = row;
    for (int i = 0; i < 4 * image->width; i++) {
        const bool kept = i % 4 == 3 ? kind.color_type & PNG_COLOR_MASK_ALPHA
                                     : i % 4 == 0 || colored;
        for (int byte = 0; kept && byte <= kind.deep; byte++)
            *out++ = gf_image_row(image, y)[i];
    }
    return row;
}

void test_foreign_png(const char *path, const gf_image *image,
                      test_png_kind kind)
{
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, image->width, image->height, kind.deep ? 16 : 8,
                 kind.color_type, kind.interlaced, 0, 0);
    png_color greys[256];
    for (int i = 0; i < 256; i++)
        greys[i] = (png_color){i, i, i};
    if (kind.color_type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, greys, 256);
    png_set_gAMA(png, info, 0.7); /* which must not be applied */
    png_set_filter(png, 0, kind.filters ? kind.filters : PNG_ALL_FILTERS);
    if (kind.chunk_bytes)
        png_set_compression_buffer_size(png, kind.chunk_bytes);
    png_bytepp rows = GF_NEW_ARRAY(test_arena(), png_bytep, image->height);
    for (int y = 0; y < image->height; y++)
        rows[y] = pack_row(image, y, kind);
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    ck_assert_int_eq(fclose(file), 0);
}
