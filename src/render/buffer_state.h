/* buffer_state.h: a scene's buffers, and the earlier states of those that
 * shaders write. A frame or a pass may be drawn any number of times, and each
 * time finds the buffers as the first did. */
#ifndef GF_RENDER_BUFFER_STATE_H
#define GF_RENDER_BUFFER_STATE_H

#include "gl/buffer.h"
#include "render/plan.h"

typedef struct gf_buffer_state gf_buffer_state;

/* Creates `buffers`, one for each of the scene's, as they are at frame 0. All
 * the arguments outlive the result. Returns NULL with a located error. */
gf_buffer_state *gf_buffer_state_create(gf_gl *gl, const gf_scene *scene,
                                        const gf_plan *plan,
                                        gf_gl_buffer *buffers, gf_diags *diags);

/* Also clears the buffers. NULL is accepted. */
void gf_buffer_state_destroy(gf_buffer_state *state);

/* Goes back to the start of frame 0. */
void gf_buffer_state_forget(gf_buffer_state *state);

/* Call before a frame's passes. It undoes what has been written since the last
 * `advance` or `forget`. */
void gf_buffer_state_rewind_frame(gf_buffer_state *state);

/* Call next, unless `advance` or `forget` is to follow this one drawing. */
void gf_buffer_state_save_frame(gf_buffer_state *state);

/* Makes what has been written the start of the next frame. */
void gf_buffer_state_advance(gf_buffer_state *state);

/* Call before a pass that may be drawn more than once. */
bool gf_buffer_state_save_pass(gf_buffer_state *state, size_t pass,
                               gf_diags *diags);

/* Call before each drawing of a pass. If this is the pass that was saved last
 * in this frame, it undoes any earlier drawing. */
void gf_buffer_state_rewind_pass(gf_buffer_state *state, size_t pass);

#endif
