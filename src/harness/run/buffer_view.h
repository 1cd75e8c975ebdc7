/* buffer_view.h: what a buffer holds, as the members of a storage block. */
#ifndef GF_HARNESS_RUN_BUFFER_VIEW_H
#define GF_HARNESS_RUN_BUFFER_VIEW_H

#include "output/sequences/frame_list.h"
#include "render/renderer.h"

#include <jansson.h>

/* After a frame is drawn; docs/inspecting.md describes the result. Returns a
 * new reference, or NULL with an error. */
json_t *gf_buffer_view(gf_renderer *renderer, const char *name,
                       const gf_frame_list *elements, gf_diags *diags);

/* NaN and the infinities become strings, since JSON has no numbers for them. */
json_t *gf_number_to_json(double value);

#endif
