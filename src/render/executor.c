#include "render/executor.h"

#include "gl/dispatch.h"
#include "gl/tile.h"
#include "render/alpha.h"
#include "render/buffer_state.h"
#include "render/model_state.h"
#include "render/pipeline_check.h"
#include "render/resources.h"
#include "render/screen_bounds.h"

#include <cglm/mat4.h>

static bool draw_parts(const gf_executor *executor, gf_draw_context *context,
                       const gf_draw_call *call, const gf_drawable *drawable,
                       const float tint[4], gf_diags *diags)
{
    const gf_draw *draw = call->draw;
    const gf_gl_layout layout = gf_vertex_feed_layout(
        call->feed, call->program->locations, executor->buffers);
    if (call->feed->vertices) {
        if (!gf_resources_bind(executor, context, call, NULL, true, diags))
            return false;
        gf_gl_draw_vertices(executor->gl, &layout, draw->primitive,
                            call->feed->vertices, draw->instances);
        return true;
    }
    bool first = true, changed = false;
    for (size_t i = 0; i < drawable->part_count; i++) {
        const gf_geometry *part = gf_drawable_part(drawable, i);
        if (!part->index_count)
            continue;
        gf_gl_mesh *mesh =
            gf_uploads_mesh(executor->uploads, part, draw->label.span, diags);
        if (!mesh ||
            !gf_resources_bind(executor, context, call, part, first, diags))
            return false;
        gf_gl_raster raster = call->raster;
        const bool own = gf_model_state_apply(draw, drawable, part, &raster);
        /* The shader has then multiplied by alpha, as for no blending. */
        if (raster.blend != call->raster.blend &&
            gf_alpha_multiplies(executor->scene, call->pass))
            raster.blend = GF_BLEND_PREMULTIPLIED;
        if (own || changed)
            gf_gl_set_raster(executor->gl, &raster);
        gf_gl_draw(executor->gl, mesh, part, &layout, tint, draw->instances);
        changed = own;
        first = false;
    }
    return true;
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

static unsigned shader_work(const gf_draw_call *call)
{
    const bool skins = call->draw->vertex.count &&
                       (gf_vertex_feed_reads(call->feed, GF_ATTRIBUTE_JOINTS) ||
                        gf_vertex_feed_reads(call->feed, GF_ATTRIBUTE_WEIGHTS));
    return call->bindings.work | (skins ? GF_SHADER_SKINS : 0);
}

static bool check_topologies(const gf_draw_call *call,
                             const gf_drawable *drawable, gf_diags *diags)
{
    if (call->feed->vertices)
        return gf_pipeline_check_topology(call, call->draw->primitive, diags);
    for (size_t i = 0; i < drawable->part_count; i++) {
        if (!gf_pipeline_check_topology(
                call, (gf_topology)drawable->parts[i].primitive, diags))
            return false;
    }
    return true;
}

/* A draw that is not visible has no parts. */
static bool place_draw(const gf_executor *executor,
                       const gf_draw_context *context, const gf_draw_call *call,
                       gf_drawable *drawable, float tint[4], gf_diags *diags)
{
    const gf_draw *draw = call->draw;
    double visible;
    if (!gf_numbers_at(&draw->visible, 1, context->seconds, &visible, diags))
        return false;
    *drawable = (gf_drawable){.part_count = visible != 0,
                              .model = GLM_MAT4_IDENTITY_INIT};
    return visible == 0 || draw->kind == GF_DRAW_COMPUTE ||
           (color_at(draw->color, context->seconds, tint, diags) &&
            gf_world_drawable_for(executor->world, draw, shader_work(call),
                                  &context->view, context->size, drawable,
                                  diags) &&
            check_topologies(call, drawable, diags) &&
            gf_vertex_feed_update(call->feed, executor->gl, executor->scene,
                                  drawable, context->seconds, diags));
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
static bool draw_placed(const gf_executor *executor, gf_draw_context *context,
                        const gf_draw_call *call, gf_drawable *drawable,
                        const float tint[4], gf_gl_rect *damage,
                        gf_diags *diags)
{
    const gf_draw *draw = call->draw;
    context->kind = draw->kind;
    glm_mat4_copy(drawable->model, context->model);
    if (damage)
        *damage = gf_gl_rect_union(*damage,
                                   gf_screen_bounds(context, draw, drawable));

    gf_gl_program_use(call->program->linked);
    if (draw->kind == GF_DRAW_COMPUTE)
        return dispatch(executor, context, call, diags);
    gf_gl_set_tile(executor->gl, call->pass->tile);
    gf_gl_set_raster(executor->gl, &call->raster);
    set_legacy_matrices(executor->gl, context);
    gf_gl_interleaver_begin(executor->gl, &call->program->interleaver);
    const bool drawn =
        draw_parts(executor, context, call, drawable, tint, diags);
    gf_gl_interleaver_end(executor->gl, &call->program->interleaver);
    if (call->stores)
        gf_gl_memory_barrier(executor->gl);
    return drawn &&
           gf_gl_check(executor->gl, "drawing this", draw->label.span, diags);
}

/* Draws `count` calls of particles, each in as many runs as their order needs.
 */
static bool draw_together(const gf_executor *executor, gf_draw_context *context,
                          const gf_draw_call *calls, size_t count,
                          gf_gl_rect *damage, gf_diags *diags)
{
    gf_sprite_merge *merge = gf_world_sprite_merge(executor->world);
    const gf_span origin = calls->draw->label.span;
    gf_drawable drawable;
    float tint[4];
    gf_sprite_merge_restart(merge);
    for (size_t i = 0; i < count; i++) {
        if (!place_draw(executor, context, &calls[i], &drawable, tint, diags) ||
            !gf_sprite_merge_add(merge, drawable.parts, origin, diags))
            return false;
    }
    drawable = (gf_drawable){
        .parts = &merge->run, .part_count = 1, .model = GLM_MAT4_IDENTITY_INIT};
    bool drawn = gf_sprite_merge_sort(merge, &context->view, origin, diags);
    for (size_t i; drawn && gf_sprite_merge_next(merge, &i);)
        drawn = color_at(calls[i].draw->color, context->seconds, tint, diags) &&
                draw_placed(executor, context, &calls[i], &drawable, tint,
                            damage, diags);
    return drawn;
}

/* Of draws that are sorted together, the last makes them all. */
static bool draw_call(const gf_executor *executor, gf_draw_context *context,
                      const gf_draw_call *call, gf_gl_rect *damage,
                      gf_diags *diags)
{
    const gf_draw *draws = call->pass->draws.items;
    const size_t end = (size_t)(call->draw - draws) + 1;
    size_t count = 0;
    if (call->draw->sort_together && end < call->pass->draws.count &&
        draws[end].sort_together)
        return true;
    while (count < end && draws[end - 1 - count].sort_together)
        count++;
    if (count > 1)
        return draw_together(executor, context, call + 1 - count, count, damage,
                             diags);
    float tint[4];
    gf_drawable drawable;
    return place_draw(executor, context, call, &drawable, tint, diags) &&
           (!drawable.part_count ||
            draw_placed(executor, context, call, &drawable, tint, damage,
                        diags));
}

/* Finds the pass's view and its clear colour. */
static bool begin_pass(const gf_executor *executor, const gf_pass *pass,
                       gf_draw_context *context, float clear[4],
                       gf_diags *diags)
{
    context->size = pass->tile ? pass->tile->whole : pass->size;
    return color_at(pass->clear, context->seconds, clear, diags) &&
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
            if (!draw_call(executor, context, call, NULL, diags))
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
    for (size_t d = 0; valid && d < desc->draws.count; d++) {
        const gf_draw_call *call = &executor->programs.calls[pass][d];
        gf_drawable drawable;
        valid = place_draw(executor, &context, call, &drawable, color, diags);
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
