/* accumulator.h: averages pictures over area and over time:
 * in linear light, taking all but floats as sRGB, and weighted by their alpha.
 * The result does not depend on the number of threads. */
#ifndef GF_OUTPUT_PIPELINE_ACCUMULATOR_H
#define GF_OUTPUT_PIPELINE_ACCUMULATOR_H

#include "base/units.h"
#include "image/image.h"

typedef struct gf_accumulator gf_accumulator;

typedef struct {
    gf_size from, to;       /* `to` is no larger than `from` */
    gf_pixel_format format; /* of both */
    int threads;
} gf_accumulator_desc;

gf_accumulator *gf_accumulator_create(const gf_accumulator_desc *desc,
                                      gf_diags *diags);

/* NULL is accepted. */
void gf_accumulator_destroy(gf_accumulator *accumulator);

/* Adds a picture. The weights of one frame's pictures must sum to 1. */
void gf_accumulator_add(gf_accumulator *accumulator, const gf_image *picture,
                        float weight);

/* The same for a part of a picture: its rows from `top` on. */
void gf_accumulator_add_band(gf_accumulator *accumulator, const gf_image *band,
                             int top, float weight);

/* Fills a created image with the frame, and resets the sums. */
void gf_accumulator_resolve(gf_accumulator *accumulator, gf_image *frame);

/* The time that all of that has taken so far. */
double gf_accumulator_seconds(const gf_accumulator *accumulator);

/* Creates `small` as one picture, scaled down. */
bool gf_accumulator_shrink(const gf_image *picture, gf_size size,
                           gf_image *small, gf_diags *diags);

#endif
