#include "render/buffer_state.h"

#include "gl/memory.h"

#include <assert.h>
#include <stdlib.h>

#define NO_PASS SIZE_MAX

struct gf_buffer_state {
    gf_gl *gl;
    const gf_scene *scene;
    const gf_plan *plan;
    /* For each buffer. Only one that is written has the last two. */
    gf_gl_buffer *current, *at_frame_start, *at_pass_start;
    bool frame_saved;   /* `at_frame_start` is of this frame */
    bool frame_changed; /* `current` is no longer as this frame found it */
    size_t saved_pass;
    bool pass_changed;
    gf_arena arena;
};

static gf_span span_of(const gf_buffer_state *state, size_t index)
{
    return gf_label_span(&state->scene->buffers.items[index].label, "size");
}

static bool create(const gf_buffer_state *state, gf_gl_buffer *buffers,
                   size_t index, gf_diags *diags)
{
    return gf_gl_buffer_create(state->gl, &buffers[index],
                               state->scene->buffers.items[index].size_bytes,
                               span_of(state, index), diags);
}

static void fill(const gf_buffer_state *state, const gf_gl_buffer *buffers,
                 size_t index)
{
    const gf_buffer_contents *initial =
        &state->scene->buffers.items[index].initial;
    gf_gl_buffer_fill(state->gl, &buffers[index], initial->bytes,
                      initial->size_bytes);
}

/* Each is filled at once, so that the memory check of the next one sees it. */
static bool create_filled(const gf_buffer_state *state, gf_gl_buffer *buffers,
                          size_t index, gf_diags *diags)
{
    if (!create(state, buffers, index, diags))
        return false;
    fill(state, buffers, index);
    return true;
}

static bool prepare(const gf_buffer_state *state, size_t index, gf_diags *diags)
{
    const gf_buffer_plan *plan = &state->plan->buffers[index];
    return (!plan->storage ||
            gf_gl_buffer_check_storage(
                state->gl, state->scene->buffers.items[index].size_bytes,
                span_of(state, index), diags)) &&
           create_filled(state, state->current, index, diags) &&
           (!plan->written ||
            create_filled(state, state->at_frame_start, index, diags));
}

gf_buffer_state *gf_buffer_state_create(gf_gl *gl, const gf_scene *scene,
                                        const gf_plan *plan,
                                        gf_gl_buffer *buffers, gf_diags *diags)
{
    const size_t count = scene->buffers.count;
    gf_buffer_state *state = gf_memory_require(malloc(sizeof *state));
    *state = (gf_buffer_state){gl, scene, plan, buffers, .saved_pass = NO_PASS};
    state->at_frame_start = GF_NEW_ARRAY(&state->arena, gf_gl_buffer, count);
    state->at_pass_start = GF_NEW_ARRAY(&state->arena, gf_gl_buffer, count);
    for (size_t i = 0; i < count; i++) {
        if (!prepare(state, i, diags)) {
            gf_buffer_state_destroy(state);
            return NULL;
        }
    }
    return state;
}

void gf_buffer_state_destroy(gf_buffer_state *state)
{
    if (!state)
        return;
    for (size_t i = 0; i < state->scene->buffers.count; i++) {
        gf_gl_buffer_clear(state->gl, &state->current[i]);
        gf_gl_buffer_clear(state->gl, &state->at_frame_start[i]);
        gf_gl_buffer_clear(state->gl, &state->at_pass_start[i]);
    }
    gf_arena_clear(&state->arena);
    free(state);
}

void gf_buffer_state_forget(gf_buffer_state *state)
{
    for (size_t i = 0; i < state->scene->buffers.count; i++) {
        if (state->plan->buffers[i].written)
            fill(state, state->current, i);
    }
    gf_buffer_state_advance(state);
}

static void copy_written(const gf_buffer_state *state, const gf_gl_buffer *from,
                         const gf_gl_buffer *to)
{
    for (size_t i = 0; i < state->scene->buffers.count; i++) {
        if (state->plan->buffers[i].written)
            gf_gl_buffer_copy(state->gl, &from[i], &to[i]);
    }
}

void gf_buffer_state_rewind_frame(gf_buffer_state *state)
{
    assert(state->frame_saved || !state->frame_changed);
    if (state->frame_changed)
        copy_written(state, state->at_frame_start, state->current);
    state->frame_changed = false;
    state->saved_pass = NO_PASS;
}

void gf_buffer_state_advance(gf_buffer_state *state)
{
    state->frame_saved = state->frame_changed = false;
}

void gf_buffer_state_save_frame(gf_buffer_state *state)
{
    if (!state->frame_saved)
        copy_written(state, state->current, state->at_frame_start);
    state->frame_saved = true;
}

bool gf_buffer_state_save_pass(gf_buffer_state *state, size_t pass,
                               gf_diags *diags)
{
    const gf_pass_plan *plan = &state->plan->passes[pass];
    state->saved_pass = pass;
    state->pass_changed = false;
    for (size_t i = 0; i < plan->written_buffers.count; i++) {
        const size_t index = plan->written_buffers.items[i];
        if (!state->at_pass_start[index].name &&
            !create(state, state->at_pass_start, index, diags))
            return false;
        gf_gl_buffer_copy(state->gl, &state->current[index],
                          &state->at_pass_start[index]);
    }
    return true;
}

void gf_buffer_state_rewind_pass(gf_buffer_state *state, size_t pass)
{
    const gf_pass_plan *plan = &state->plan->passes[pass];
    if (!plan->written_buffers.count)
        return;
    /* Draws that read these buffers may still be queued. */
    gf_gl_memory_barrier(state->gl);
    const bool repeated = pass == state->saved_pass && state->pass_changed;
    for (size_t i = 0; repeated && i < plan->written_buffers.count; i++) {
        const size_t index = plan->written_buffers.items[i];
        gf_gl_buffer_copy(state->gl, &state->at_pass_start[index],
                          &state->current[index]);
    }
    state->frame_changed = true;
    state->pass_changed |= pass == state->saved_pass;
}
