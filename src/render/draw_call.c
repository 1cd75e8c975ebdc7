#include "render/draw_call.h"

#include "gl/dispatch.h"
#include "gl/tile.h"
#include "render/occlusion.h"
#include "render/pipeline_check.h"
#include "render/resources.h"
#include "render/screen_bounds.h"

#include <cglm/mat4.h>

static bool draw_parts(const gf_executor *executor, gf_draw_context *context,
                       const gf_draw_call *call, const gf_drawable *drawable,
                       const float tint[4], gf_diags *diags)
{
    const gf_draw *draw = call->draw;
    if (call->feed->vertices) {
        const gf_gl_layout layout = gf_vertex_feed_layout(
            call->feed, call->program->locations, executor->buffers);
        if (!gf_resources_bind(executor, context, call, NULL, true, diags))
            return false;
        gf_gl_draw_vertices(executor->gl, &layout, draw->primitive,
                            call->feed->vertices, draw->instances);
        return true;
    }
    gf_part_drawer drawer = {executor, context, drawable,
                             tint,     diags,   .call = call};
    gf_occlusion *occlusion = call->program->occlusion;
    const bool culled = gf_occlusion_suits(occlusion, drawable);
    for (size_t i = 0; i < drawable->part_count; i++) {
        const gf_gl_range all = {0, gf_drawable_part(drawable, i)->index_count};
        if (all.count &&
            !(culled ? gf_occlusion_draw_part(occlusion, &drawer, i)
                     : gf_draw_part(&drawer, call, i, all)))
            return false;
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

bool gf_color_at(const gf_number numbers[4], double seconds, float color[4],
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
           (gf_color_at(draw->color, context->seconds, tint, diags) &&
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
    const gf_gl_framebuffer *target =
        &executor->render_targets[call->pass - executor->scene->passes.items]
             .current.faces[context->face];
    gf_gl_screen_begin(executor->gl, target, call->program->screen);
    const bool drawn =
        draw_parts(executor, context, call, drawable, tint, diags);
    gf_gl_screen_end(executor->gl, target, call->program->screen);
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
            !gf_sprite_merge_add(merge, drawable.parts,
                                 gf_screen_bounds_are_known(calls[i].draw) &&
                                     !calls[i].stores,
                                 origin, diags))
            return false;
    }
    drawable = (gf_drawable){
        .parts = &merge->run, .part_count = 1, .model = GLM_MAT4_IDENTITY_INIT};
    bool drawn = gf_sprite_merge_sort(merge, &context->view, context->size,
                                      origin, diags);
    for (size_t i; drawn && gf_sprite_merge_next(merge, &i);)
        drawn =
            gf_color_at(calls[i].draw->color, context->seconds, tint, diags) &&
            draw_placed(executor, context, &calls[i], &drawable, tint, damage,
                        diags);
    return drawn;
}

/* Of draws that are sorted together, the last makes them all. */
bool gf_draw_call_make(const gf_executor *executor, gf_draw_context *context,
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

bool gf_draw_call_dry_run(const gf_executor *executor,
                          const gf_draw_context *context,
                          const gf_draw_call *call, gf_diags *diags)
{
    gf_drawable drawable;
    float tint[4];
    return place_draw(executor, context, call, &drawable, tint, diags) &&
           (!drawable.part_count ||
            gf_resources_dry_run(call, &drawable, diags));
}
