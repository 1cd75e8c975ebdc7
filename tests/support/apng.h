/* apng.h: animated PNG files of flat rectangles, built chunk by chunk. */
#ifndef GF_TESTS_APNG_H
#define GF_TESTS_APNG_H

#include "support/test.h"

#include <stdint.h>

typedef struct {
    int x, y, width, height;
    uint32_t color;         /* 0xRRGGBBAA */
    uint8_t dispose, blend; /* the specification's numbers */
    uint16_t delay[2];      /* numerator and denominator */
} test_apng_frame;

typedef struct {
    const test_apng_frame *frames; /* the first has the size of the whole */
    size_t count;
    uint32_t plays;
    bool hide_first; /* it is the default image alone */
} test_apng_desc;

void test_apng(const char *path, test_apng_desc desc);

/* Inserts a chunk after the IHDR of a PNG file. */
void test_png_add_chunk(const char *path, const char type[4], const void *data,
                        size_t size);

#endif
