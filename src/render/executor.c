#include "render/executor.h"

#include "render/alpha.h"
#include "render/buffer_state.h"
#include "render/draw_call.h"

/* Finds the pass's view and its clear colour. */
static bool begin_pass(const gf_executor *executor, const gf_pass *pass,
                       gf_draw_context *context, float clear[4],
                       gf_diags *diags)
{
    context->size = pass->tile ? pass->tile->whole : pass->size;
    return gf_color_at(pass->clear, context->seconds, clear, diags) &&
           gf_world_view(executor->world, &pass->camera, context->size,
                         &context->view, diags);
}

/* With `again`, the still layer stands for its draws. */
static bool draw_face(const gf_executor *executor, gf_draw_context *context,
                      size_t pass, bool again, gf_diags *diags)
{
    gf_render_target *target = &executor->render_targets[pass];
    const size_t kept = gf_render_target_kept_draws(target);
    const bool tracked = gf_render_target_tracks_damage(target);
    gf_gl_rect damage = {0};
    for (size_t d = again ? kept : 0; d < target->pass->draws.count; d++) {
        if (d + 1 < target->pass->draws.count)
            gf_uniform_bindings_prefetch(
                &executor->programs.calls[pass][d + 1].bindings);
        const bool moves = d >= target->plan->still_draws;
        if (!gf_draw_call_make(executor, context,
                               &executor->programs.calls[pass][d],
                               tracked && moves ? &damage : NULL, diags))
            return false;
        if (d + 1 == kept)
            gf_render_target_keep(executor->gl, target);
    }
    gf_render_target_end(executor->gl, target, context->face,
                         again && tracked
                             ? gf_gl_rect_union(target->damage, damage)
                             : gf_gl_rect_whole(target->pass->size));
    target->damage = damage;
    return true;
}

static bool has_layered_draw(const gf_executor *executor, size_t pass)
{
    const gf_pass *desc = executor->render_targets[pass].pass;
    for (size_t d = 0; desc->cube && d < desc->draws.count; d++) {
        if (executor->programs.calls[pass][d].layered)
            return true;
    }
    return false;
}

/* All six faces have begun. A draw that picks its own is made once. */
static bool draw_layers(const gf_executor *executor, gf_draw_context *context,
                        size_t pass, gf_diags *diags)
{
    gf_render_target *target = &executor->render_targets[pass];
    const int faces = gf_render_target_face_count(target);
    for (size_t d = 0; d < target->pass->draws.count; d++) {
        const gf_draw_call *call = &executor->programs.calls[pass][d];
        for (int face = 0; face < (call->layered ? 1 : faces); face++) {
            context->face = face;
            gf_view_turn_to_face(&context->view, face);
            gf_render_target_bind(executor->gl, target,
                                  call->layered ? GF_GL_ALL_FACES : face);
            if (!gf_draw_call_make(executor, context, call, NULL, diags))
                return false;
        }
    }
    for (int face = 0; face < faces; face++)
        gf_render_target_end(executor->gl, target, face,
                             gf_gl_rect_whole(target->pass->size));
    return true;
}

bool gf_executor_draw(const gf_executor *executor, size_t pass, int frame,
                      double seconds, bool again, gf_diags *diags)
{
    const gf_render_target *render_target = &executor->render_targets[pass];
    const gf_pass *desc = render_target->pass;
    gf_draw_context context = {executor->world, .frame = frame,
                               .seconds = seconds};
    gf_buffer_state_rewind_pass(executor->buffer_state, pass);
    const bool layered = has_layered_draw(executor, pass);
    float clear[4];
    if (!begin_pass(executor, desc, &context, clear, diags))
        return false;
    const float weight =
        gf_alpha_multiplies(executor->scene, desc) ? clear[3] : 1;
    const float first_clear[4] = {clear[0] * weight, clear[1] * weight,
                                  clear[2] * weight, clear[3]};
    for (; context.face < gf_render_target_face_count(render_target);
         context.face++) {
        if (desc->cube)
            gf_view_turn_to_face(&context.view, context.face);
        if (again && gf_render_target_kept_draws(render_target))
            gf_render_target_restore(executor->gl, render_target);
        else
            gf_render_target_begin(executor->gl, render_target, context.face,
                                   executor->render_targets, clear,
                                   first_clear);
        if (!layered && !draw_face(executor, &context, pass, again, diags))
            return false;
    }
    return (!layered || draw_layers(executor, &context, pass, diags)) &&
           gf_gl_check(executor->gl, "drawing this pass", desc->label.span,
                       diags);
}

bool gf_executor_dry_run(const gf_executor *executor, size_t pass,
                         gf_diags *diags)
{
    const gf_pass *desc = executor->render_targets[pass].pass;
    gf_draw_context context = {.world = executor->world};
    float color[4];
    bool valid = begin_pass(executor, desc, &context, color, diags);
    for (size_t d = 0; valid && d < desc->draws.count; d++)
        valid = gf_draw_call_dry_run(executor, &context,
                                     &executor->programs.calls[pass][d], diags);
    return valid;
}
