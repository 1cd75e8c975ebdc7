/* plan.h: what each pass and texture is needed for, and when it must be drawn
 * again. The plan decides the work and never the pixels. */
#ifndef GF_RENDER_PLAN_H
#define GF_RENDER_PLAN_H

#include "render/programs.h"
#include "world/world.h"

typedef struct {
    bool mipmaps[GF_MAX_TARGETS];
    bool depth_read; /* sampled, or the start of another pass's depth */
    bool history;    /* its previous frame is read */
    bool replayed;   /* some pass's history depends on it */
    bool still;      /* it is the same in every frame */
    /* The pass that it starts from, if that one's colour has to be multiplied
     * by its alpha first. */
    const gf_pass *straight_source;
    bool covered; /* its first draw replaces every colour */
} gf_pass_plan;

typedef struct {
    bool used, mipmaps;
} gf_texture_plan;

typedef struct {
    gf_pass_plan *passes;
    gf_texture_plan *textures;
    bool history; /* of any pass */
} gf_plan;

gf_plan gf_plan_make(gf_arena *arena, const gf_scene *scene,
                     const gf_world *world, const gf_programs *programs);

#endif
