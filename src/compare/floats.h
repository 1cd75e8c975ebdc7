/* floats.h: brings pictures of floats into the range that the metrics work in.
 *
 * A value from 0 to 1 becomes a level by sRGB's curve, and above 1 the curve
 * goes on as a logarithm, on which a level is 0.9%. Negative values mirror
 * that. The
 * higher of two samples is then squeezed into the levels from 0 to 255, and the
 * lower put below it. So every difference keeps its size, up to 255 levels.
 *
 * Against a picture of integers, whose encoding is unknown, floats from 0 to 1
 * are taken as they are stored. */
#ifndef GF_COMPARE_FLOATS_H
#define GF_COMPARE_FLOATS_H

#include "compare/verdict.h"
#include "image/row_reader.h"

/* Maps two pictures, of which at least one has floats, to RGBA16 pictures. */
typedef struct gf_floats gf_floats;

/* `levels` become readers of the result, and need no closing. With `whole`
 * it is all there at once; else see gf_floats_advance. What is found is added
 * to `verdict->floats`. The arguments must outlive the result, which is NULL
 * after an error. */
gf_floats *gf_floats_open(gf_row_reader sources[2], gf_row_reader levels[2],
                          bool whole, const gf_compare_desc *desc,
                          gf_verdict *verdict, gf_diags *diags);

/* Lets both `levels` give the band at `top`. They must have given every band
 * above it. */
bool gf_floats_advance(gf_floats *floats, int top, gf_diags *diags);

/* NULL is accepted. */
void gf_floats_close(gf_floats *floats);

/* Makes an RGBA16 picture for people to look at, in which no highlight is cut
 * off and NaN is magenta. */
bool gf_floats_preview(const gf_image *floats, gf_image *preview,
                       gf_diags *diags);

#endif
