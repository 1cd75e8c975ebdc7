/* images.h: tiny image files for imported shaders to read. */
#ifndef GF_TESTS_IMPORT_IMAGES_H
#define GF_TESTS_IMPORT_IMAGES_H

#include "support/picture.h"

/* Writes a PNG from 0xRRGGBBAA values, top row first, creating its folders. */
void write_image(const char *path, int width, int height,
                 const uint32_t *colors);

void write_plain_image(const char *path, uint32_t color);

/* 2 by 2: red and green above, blue and white below. */
void write_quarters(const char *path);

#endif
