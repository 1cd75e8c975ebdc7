/* vector_width.h: whether a scene should be drawn on a device that was opened
 * with `wide_vectors`. Its pixels are the same either way. */
#ifndef GF_RENDER_VECTOR_WIDTH_H
#define GF_RENDER_VECTOR_WIDTH_H

#include "scene/scene.h"

/* Needs no driver. False for a scene with mistakes, which it does not report.
 */
bool gf_scene_suits_wide_vectors(const gf_scene *scene);

#endif
