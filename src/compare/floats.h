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

/* Replaces both pictures, of which at least one has floats, by RGBA16 pictures.
 * A view's pixels are not changed. Fills `verdict->floats`. */
bool gf_floats_to_levels(gf_image *pictures[2], const gf_compare_desc *desc,
                         gf_verdict *verdict, gf_diags *diags);

/* Makes an RGBA16 picture for people to look at, in which no highlight is cut
 * off and NaN is magenta. */
bool gf_floats_preview(const gf_image *floats, gf_image *preview,
                       gf_diags *diags);

#endif
