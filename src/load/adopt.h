/* adopt.h: a bare shader has no size, rate or length of its own, so it takes
 * those of the files that it is given. */
#ifndef GF_LOAD_ADOPT_H
#define GF_LOAD_ADOPT_H

#include "load/options.h"

/* Fills in those of the size, rate and duration of `options` that are zero.
 * The largest video in the map `given` gives all three. Without one, the
 * largest photo gives its shape, and the longest sound its length. A file that
 * cannot be read gives nothing, and is reported when it is used. */
void gf_adopt_media(gf_inputs *inputs, const gf_node *given,
                    gf_load_options *options);

/* Returns a map with the `size` of the named image or video, and the `fps` and
 * `duration` of one that moves. */
const gf_node *gf_adopt_header(gf_inputs *inputs, const gf_node *name);

#endif
