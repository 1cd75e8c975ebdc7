/* render_target.h: the buffers that one pass draws into and is read from. */
#ifndef GF_RENDER_RENDER_TARGET_H
#define GF_RENDER_RENDER_TARGET_H

#include "gl/framebuffer.h"
#include "render/plan.h"

typedef struct {
    gf_gl_texture colors[GF_MAX_TARGETS], depth;
    gf_gl_framebuffer faces[GF_GL_ALL_FACES + 1];
} gf_buffers;

/* Zero is none. */
typedef struct {
    const gf_pass *pass;
    const gf_pass_plan *plan;
    gf_buffers current;
    gf_buffers previous;        /* if the pass has history */
    gf_buffers before_previous; /* if it starts from that frame */
    gf_buffers multisampled;    /* if it has several samples: where draws go */
    /* Premultiplied copies of the first two, if the plan has them. */
    gf_buffers current_copy, previous_copy;
    /* What the still draws leave, if that is worth keeping for later frames. */
    gf_buffers still_layer;
    gf_gl_rect damage; /* all that the other draws touched when last drawn */
} gf_render_target;

uint64_t gf_render_target_bytes(const gf_pass *pass, const gf_pass_plan *plan);

/* Its contents are undefined. Even on failure, clear it. */
bool gf_render_target_create(gf_gl *gl, gf_render_target *render_target,
                             const gf_pass *pass, const gf_pass_plan *plan,
                             gf_diags *diags);
void gf_render_target_clear(gf_gl *gl, gf_render_target *render_target);

int gf_render_target_face_count(const gf_render_target *render_target);

/* Binds a face for drawing, and fills it as the pass's `clear` and `depth_from`
 * say. `all` has the render target of each pass, and `color` is the clear
 * colour. The first target, which may be premultiplied, has its own. */
void gf_render_target_begin(gf_gl *gl, const gf_render_target *render_target,
                            int face, const gf_render_target *all,
                            const float color[4], const float first_color[4]);

/* Binds a face that has begun, or GF_GL_ALL_FACES, for drawing. The pass is a
 * cube with one sample. */
void gf_render_target_bind(gf_gl *gl, const gf_render_target *render_target,
                           int face);

/* How many draws the still layer stands for; 0 if there is none. */
size_t gf_render_target_kept_draws(const gf_render_target *render_target);

/* Call `keep` after those draws. In later frames, `restore` takes the place of
 * `begin` and of them. Both leave the target bound for drawing. */
void gf_render_target_keep(gf_gl *gl, const gf_render_target *render_target);
void gf_render_target_restore(gf_gl *gl, const gf_render_target *render_target);

/* Tells whether pixels that no moving draw touches carry over from one frame to
 * the next, so that it pays to track `damage`. */
bool gf_render_target_tracks_damage(const gf_render_target *render_target);

/* Leaves the face, and after the last one the mipmaps, ready to be read. Only
 * `changed` may differ from the frame that was drawn last. */
void gf_render_target_end(gf_gl *gl, const gf_render_target *render_target,
                          int face, gf_gl_rect changed);

/* Makes the current frame the previous one. */
void gf_render_target_advance(gf_render_target *render_target);

/* Makes the earlier frames zeros, as they are at frame 0. */
void gf_render_target_forget(gf_gl *gl, const gf_render_target *render_target);

#endif
