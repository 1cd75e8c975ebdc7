/* plan.h: what each pass and texture is needed for, and when it must be drawn
 * again. The plan decides the work and never the pixels. */
#ifndef GF_RENDER_PLAN_H
#define GF_RENDER_PLAN_H

#include "gl/texture.h"
#include "render/programs.h"
#include "world/world.h"

/* What the readers of an image ask of it. Zero is nothing. */
typedef struct {
    bool mipmaps;
    gf_size smallest_frame; /* of those that sample it with `downscale` */
} gf_filter_needs;

bool gf_filter_needs_mipmaps(const gf_filter_needs *needs,
                             const gf_gl_texture_desc *image);

typedef struct {
    gf_filter_needs filters[GF_MAX_TARGETS];
    bool depth_read;         /* sampled, or the start of another pass's depth */
    bool history;            /* its previous frame is read */
    bool replayed;           /* some history or buffer depends on it */
    bool still;              /* it is the same in every frame */
    bool premultiplied_copy; /* something reads one */
    bool starts_premultiplied; /* from that copy of its `clear` pass */
    bool covered;              /* no colour that it starts with is seen */
    bool starts_still;  /* it is the same in every frame before its draws */
    size_t still_draws; /* and after this many of them */
    GF_LIST(size_t) written_buffers;
} gf_pass_plan;

typedef struct {
    bool as_stored, premultiplied_copy; /* which forms are read */
    gf_filter_needs filters;
    bool animated; /* known once its files are open */
} gf_texture_plan;

typedef struct {
    bool storage; /* it is given to a storage block */
    bool written; /* by some shader, so it is state */
} gf_buffer_plan;

typedef struct {
    gf_pass_plan *passes;
    gf_texture_plan *textures;
    gf_buffer_plan *buffers;
    bool history; /* of any pass or buffer */
} gf_plan;

/* Decides all but what is still. */
gf_plan gf_plan_make(gf_arena *arena, const gf_scene *scene,
                     const gf_programs *programs);

/* Call once `animated` is set for each texture. */
void gf_plan_find_still_passes(gf_plan *plan, const gf_scene *scene,
                               const gf_world *world,
                               const gf_programs *programs);

#endif
