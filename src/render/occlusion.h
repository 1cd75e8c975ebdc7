/* occlusion.h: occlusion culling, for llvmpipe with several samples.
 *
 * A mesh is drawn in clusters of triangles, and a screen in bands of rows.
 * Those that were shaded in vain the last time are first drawn with a probe,
 * which only tests depth, and are skipped if no sample passes. So the past
 * decides how long a frame takes, and never what it shows. */
#ifndef GF_RENDER_OCCLUSION_H
#define GF_RENDER_OCCLUSION_H

#include "render/draw_part.h"

/* For a program that was linked from `source`. NULL if it cannot gain. */
gf_occlusion *gf_occlusion_create(gf_arena *arena, const gf_program *program,
                                  const gf_glsl_program *source);
void gf_occlusion_destroy(gf_occlusion *occlusion, gf_gl *gl);

bool gf_occlusion_suits(const gf_occlusion *occlusion,
                        const gf_drawable *drawable);

/* For a drawable that suits, and a part that is not empty. */
bool gf_occlusion_draw_part(gf_occlusion *occlusion, gf_part_drawer *drawer,
                            size_t part);

#endif
