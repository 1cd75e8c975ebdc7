/* bitmap.h: pictures that a test makes up. They last as long as the test. */
#ifndef GF_TESTS_BITMAP_H
#define GF_TESTS_BITMAP_H

#include "image/image.h"
#include "support/test.h"

/* Colours are 0xRRGGBBAA. */
gf_image test_bitmap(int width, int height, uint32_t color);
void test_bitmap_fill(const gf_image *image, int x, int y, int width,
                      int height, uint32_t color);

/* Opaque Perlin noise, in cells of about `cell_pixels`. */
gf_image test_bitmap_clouds(int width, int height, int cell_pixels,
                            uint64_t seed);

/* White noise in every channel. */
gf_image test_bitmap_static(int width, int height, gf_pixel_format format,
                            uint64_t seed);

gf_image test_bitmap_copy(const gf_image *image);
void test_bitmap_save(const char *path, const gf_image *image);
bool test_bitmap_equal(const gf_image *a, const gf_image *b);

#endif
