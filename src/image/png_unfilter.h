/* png_unfilter.h: turns the residuals of 8-bit RGB or RGBA rows into pixels. */
#ifndef GF_IMAGE_PNG_UNFILTER_H
#define GF_IMAGE_PNG_UNFILTER_H

#include "base/cpu.h"
#include "image/png_format.h"

#include <stddef.h>

/* Vector code may read this many bytes past the residuals of a row. */
enum { GF_PNG_UNFILTER_MARGIN = 32 };

typedef struct {
    gf_png_filter filter;
    const uint8_t *residuals;
    size_t width, channels; /* 3 or 4 in the file */
    const uint8_t *above;   /* RGBA; zeros above the first row */
} gf_png_row;

/* Writes `width` RGBA pixels. */
void gf_png_unfilter_row(gf_cpu cpu, const gf_png_row *row, uint8_t *pixels);

#endif
