/* picture.h: looking at the pixels that a test has produced. */
#ifndef GF_TESTS_PICTURE_H
#define GF_TESTS_PICTURE_H

#include "image/image.h"
#include "support/test.h"

/* Reads an 8-bit image, which lasts as long as the test. */
const gf_image *test_picture(const char *path);

/* Runs `goldframe render ARGUMENTS` for one frame in software, and reads it.
 * ARGUMENTS must choose the frame, as in "a.yaml --frames 0". */
const gf_image *test_render(const char *format, ...) GF_PRINTF(1, 2);

/* R, G, B and A at a pixel, from the top left. */
const uint8_t *test_pixel(const gf_image *image, int x, int y);

void test_pixel_at(const char *file, int line, const gf_image *image, int x,
                   int y, const double rgb[3], double tolerance);

/* Asserts a colour, in 8-bit levels. */
#define ASSERT_PIXEL(image, x, y, r, g, b, tolerance)                          \
    test_pixel_at(__FILE__, __LINE__, image, x, y, (const double[]){r, g, b},  \
                  tolerance)

#endif
