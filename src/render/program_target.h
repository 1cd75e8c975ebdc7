/* program_target.h: where a program's draws put their colours, and how often.
 * The compiler weighs its optimisations by this, so it follows from the scene
 * alone. */
#ifndef GF_RENDER_PROGRAM_TARGET_H
#define GF_RENDER_PROGRAM_TARGET_H

#include "render/programs.h"

/* Tests draw a few frames of small passes; clips draw many of larger ones. */
bool gf_pass_is_small(const gf_pass *pass);

gf_glsl_target gf_program_target(const gf_scene *scene,
                                 const gf_program *program);

#endif
