#include "render/executor.h"

#include "gl/dispatch.h"
#include "render/alpha.h"
#include "render/resources.h"
#include "render/screen_bounds.h"

#include <cglm/mat4.h>

static bool draw_parts(const gf_executor *executor, gf_draw_context *context,
                       const gf_draw_call *call, const gf_drawable *drawable,
                       const float tint[4], gf_diags *diags)
{
    const gf_span origin = call->draw->label.span;
    bool first = true;
    for (size_t i = 0; i < drawable->part_count; i++) {
        const gf_geometry *part = &drawable->parts[i];
        if (!part->index_count)
            continue;
        gf_gl_mesh *mesh =
            gf_uploads_mesh(executor->uploads, part, origin, diags);
        if (!mesh ||
            !gf_resources_bind(executor, context, call, part, first, diags))
            return false;
        gf_gl_draw(executor->gl, mesh, part, &call->program->layout, tint);
        first = false;
    }
    return gf_gl_check(executor->gl, "drawing this", origin, diags);
}

static void set_legacy_matrices(gf_gl *gl, gf_draw_context *context)
{
    mat4 model_view, identity = GLM_MAT4_IDENTITY_INIT;
    gf_binding_matrix(context, GF_BIND_MODEL_VIEW, model_view);
    const bool camera =
        gf_binding_follows_camera(GF_BIND_MODEL_VIEW, context->kind);
    gf_gl_set_legacy_matrices(gl, (float *)model_view,
                              camera ? (float *)context->view.projection
                                     : (float *)identity);
}

static bool color_at(const gf_number numbers[4], double seconds, float color[4],
                     gf_diags *diags)
{
    double values[4];
    if (!gf_numbers_at(numbers, 4, seconds, values, diags))
        return false;
    for (int i = 0; i < 4; i++)
        color[i] = (float)values[i];
    return true;
}

/* A draw that is not visible has no parts. */
static bool place_draw(const gf_executor *executor,
                       const gf_draw_context *context, const gf_draw *draw,
                       gf_drawable *drawable, float tint[4], gf_diags *diags)
{
    double visible;
    drawable->part_count = 0;
    if (!gf_numbers_at(&draw->visible, 1, context->seconds, &visible, diags))
        return false;
    if (draw->kind == GF_DRAW_COMPUTE) {
        *drawable = (gf_drawable){.part_count = visible != 0,
                                  .model = GLM_MAT4_IDENTITY_INIT};
        return true;
    }
    return visible == 0 ||
           (color_at(draw->color, context->seconds, tint, diags) &&
            gf_world_drawable(executor->world, draw, &context->view,
                              context->size, drawable, diags));
}

static bool dispatch(const gf_executor *executor, gf_draw_context *context,
                     const gf_draw_call *call, gf_diags *diags)
{
    if (!gf_resources_bind(executor, context, call, NULL, true, diags))
        return false;
    gf_gl_dispatch(executor->gl, call->workgroups);
    return gf_gl_check(executor->gl, "running this compute shader",
                       call->draw->label.span, diags);
}

/* Adds what it may touch to `damage`, unless that is NULL. */
static bool draw_call(const gf_executor *executor, gf_draw_context *context,
                      const gf_draw_call *call, gf_gl_rect *damage,
                      gf_diags *diags)
{
    const gf_draw *draw = call->draw;
    float tint[4];
    gf_drawable drawable;
    if (!place_draw(executor, context, draw, &drawable, tint, diags))
        return false;
    if (!drawable.part_count)
        return true;
    context->kind = draw->kind;
    glm_mat4_copy(drawable.model, context->model);
    if (damage)
        *damage = gf_gl_rect_union(*damage,
                                   gf_screen_bounds(context, draw, &drawable));

    gf_gl_program_use(call->program->linked);
    if (draw->kind == GF_DRAW_COMPUTE)
        return dispatch(executor, context, call, diags);
    gf_gl_set_raster(executor->gl, &call->raster);
    set_legacy_matrices(executor->gl, context);
    gf_gl_interleaver_begin(executor->gl, &call->program->interleaver);
    const bool drawn =
        draw_parts(executor, context, call, &drawable, tint, diags);
    gf_gl_interleaver_end(executor->gl, &call->program->interleaver);
    return drawn;
}

/* Finds the pass's view and its clear colour. */
static bool begin_pass(const gf_executor *executor, const gf_pass *pass,
                       gf_draw_context *context, float clear[4],
                       gf_diags *diags)
{
    context->size = pass->size;
    return color_at(pass->clear, context->seconds, clear, diags) &&
           gf_world_view(executor->world, &pass->camera, pass->size,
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
        const bool moves = d >= target->plan->still_draws;
        if (!draw_call(executor, context, &executor->programs.calls[pass][d],
                       tracked && moves ? &damage : NULL, diags))
            return false;
        if (d + 1 == kept)
            gf_render_target_keep(executor->gl, target);
    }
    gf_render_target_end(executor->gl, target, context->face,
                         again && tracked
                             ? gf_gl_rect_union(target->damage, damage)
                             : gf_gl_rect_whole(context->size));
    target->damage = damage;
    return true;
}

bool gf_executor_draw(const gf_executor *executor, size_t pass, int frame,
                      double seconds, bool again, gf_diags *diags)
{
    const gf_render_target *render_target = &executor->render_targets[pass];
    const gf_pass *desc = render_target->pass;
    gf_draw_context context = {executor->world, .frame = frame,
                               .seconds = seconds};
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
        if (!draw_face(executor, &context, pass, again, diags))
            return false;
    }
    return gf_gl_check(executor->gl, "drawing this pass", desc->label.span,
                       diags);
}

bool gf_executor_dry_run(const gf_executor *executor, size_t pass,
                         gf_diags *diags)
{
    const gf_pass *desc = executor->render_targets[pass].pass;
    gf_draw_context context = {.world = executor->world};
    float color[4];
    bool valid = begin_pass(executor, desc, &context, color, diags);
    for (size_t d = 0; valid && d < desc->draws.count; d++) {
        const gf_draw_call *call = &executor->programs.calls[pass][d];
        gf_drawable drawable;
        valid =
            place_draw(executor, &context, call->draw, &drawable, color, diags);
        for (size_t b = 0;
             valid && drawable.part_count && b < call->bindings.list.count;
             b++) {
            gf_uniform_binding *binding = &call->bindings.list.items[b];
            valid = binding->kind != GF_UNIFORM_BINDING_NUMBERS ||
                    gf_uniform_binding_evaluate(binding, 0, diags);
        }
    }
    return valid;
}
