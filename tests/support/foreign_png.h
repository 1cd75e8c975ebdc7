/* foreign_png.h: PNG files as other programs write them, made by libpng. */
#ifndef GF_TESTS_FOREIGN_PNG_H
#define GF_TESTS_FOREIGN_PNG_H

#include "image/image.h"

#include <png.h>

typedef struct {
    int color_type; /* grey and palette files take the red channel, as greys */
    bool deep, interlaced;
    int filters;        /* a mask of libpng's; zero is all */
    size_t chunk_bytes; /* of each IDAT; zero is libpng's choice */
} test_png_kind;

/* `image` is RGBA8. */
void test_foreign_png(const char *path, const gf_image *image,
                      test_png_kind kind);

#endif
