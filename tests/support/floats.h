/* floats.h: pictures of floats, as files and in memory. */
#ifndef GF_TESTS_FLOATS_H
#define GF_TESTS_FLOATS_H

#include "image/image.h"
#include "support/test.h"

/* These last as long as the test. Every pixel of the first is `rgba`, whose
 * colour is premultiplied. */
gf_image *test_floats(int width, int height, const float rgba[4]);
const gf_image *test_floats_read(const char *path);

float *test_float_pixel(const gf_image *image, int x, int y);

void test_write_exr(const char *path, const gf_image *image);

void test_floats_at(const char *file, int line, const float *pixel,
                    const double rgba[4], double tolerance);

#define ASSERT_FLOATS(image, x, y, r, g, b, a, tolerance)                      \
    test_floats_at(__FILE__, __LINE__, test_float_pixel(image, x, y),          \
                   (const double[]){r, g, b, a}, tolerance)

#endif
