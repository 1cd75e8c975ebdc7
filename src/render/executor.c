#include "render/executor.h"

#include "render/alpha.h"
#include "render/bindings.h"
#include "render/screen_bounds.h"

#include <cglm/mat4.h>
#include <stdio.h>

static gf_texels_shape sampled_shape(const gf_glsl_variable *sampler)
{
    return sampler->base == GF_GLSL_SAMPLER_CUBE ? GF_TEXELS_CUBE
           : sampler->base == GF_GLSL_SAMPLER_3D ? GF_TEXELS_3D
                                                 : GF_TEXELS_2D;
}

/* Any image but a mesh's own. For its size alone, a pass's first target stands
 * for all its buffers: the others may not exist. */
static const gf_gl_texture *find_image(const gf_executor *executor,
                                       const gf_uniform_binding *binding)
{
    const gf_image_ref *image = gf_uniform_binding_image(binding);
    if (image->kind == GF_IMAGE_TEXTURE)
        return gf_uploads_texture(executor->uploads, image);
    const gf_render_target *render_target =
        &executor->render_targets[image->index];
    if (binding->kind != GF_UNIFORM_BINDING_IMAGE)
        return render_target->current.colors;
    const gf_buffers *buffers =
        image->previous ? &render_target->previous : &render_target->current;
    if (image->premultiplied_copy)
        buffers = image->previous ? &render_target->previous_copy
                                  : &render_target->current_copy;
    return image->kind == GF_IMAGE_PASS_DEPTH ? &buffers->depth
                                              : &buffers->colors[image->target];
}

static bool follows_the_mesh(const gf_uniform_binding *binding)
{
    const gf_image_ref *image = gf_uniform_binding_image(binding);
    return image && image->kind == GF_IMAGE_MESH_TEXTURE;
}

static bool check_image(const gf_executor *executor,
                        const gf_uniform_binding *binding, gf_diags *diags)
{
    static const struct {
        const char *image, *sampler;
    } names[] = {[GF_TEXELS_2D] = {"flat", "sampler2D"},
                 [GF_TEXELS_CUBE] = {"a cube map", "samplerCube"},
                 [GF_TEXELS_3D] = {"a volume", "sampler3D"}};
    if (binding->kind != GF_UNIFORM_BINDING_IMAGE || !binding->value)
        return true;
    const gf_texels_shape shape =
        follows_the_mesh(binding) ? GF_TEXELS_2D
                                  : find_image(executor, binding)->desc.shape;
    if (shape == sampled_shape(binding->variable))
        return true;
    gf_error(diags, GF_DIAG_BAD_VALUE, binding->value->value_span,
             "'%s' is a %s, but this image is %s", binding->value->name,
             binding->variable->type_name, names[shape].image);
    gf_hint(diags, "it needs a %s", names[shape].sampler);
    return false;
}

bool gf_executor_check_images(const gf_executor *executor, gf_diags *diags)
{
    bool fit = true;
    for (size_t p = 0; p < executor->scene->passes.count; p++) {
        for (size_t d = 0; d < executor->scene->passes.items[p].draws.count;
             d++) {
            const gf_uniform_bindings *bindings =
                &executor->programs.calls[p][d].bindings;
            for (size_t b = 0; b < bindings->list.count; b++)
                fit &= check_image(executor, &bindings->list.items[b], diags);
        }
    }
    return fit;
}

/* What `mesh.texture` stands for while one part of a mesh is drawn. */
typedef struct {
    const gf_gl_texture *as_stored, *premultiplied; /* those that are read */
    bool clamped;
} base_texture;

/* A shader may declare gf_aligned_NAME for some samplers, and gf_aligned_pass.
 * It so promises to read them only at texel centres if all have one size. */
static bool is_declared_aligned(const gf_draw_call *call,
                                const gf_uniform_binding *binding)
{
    char marker[64];
    return binding->kind == GF_UNIFORM_BINDING_IMAGE &&
           snprintf(marker, sizeof marker, "gf_aligned_%s",
                    binding->variable->name) < (int)sizeof marker &&
           gf_glsl_mentions(call->shaders.fragment, marker);
}

static bool images_are_aligned(const gf_executor *executor,
                               const gf_draw_call *call)
{
    gf_size size = {0};
    if (gf_glsl_mentions(call->shaders.fragment, "gf_aligned_pass"))
        size = call->pass->size;
    for (size_t i = 0; i < call->bindings.list.count; i++) {
        const gf_uniform_binding *binding = &call->bindings.list.items[i];
        if (!is_declared_aligned(call, binding))
            continue;
        if (!binding->value || follows_the_mesh(binding))
            return false;
        const gf_gl_texture_desc *image = &find_image(executor, binding)->desc;
        if (size.width &&
            (size.width != image->width || size.height != image->height))
            return false;
        size = (gf_size){image->width, image->height};
    }
    return true;
}

/* `image` is NULL for a sampler that has no value. */
static void bind_image(const gf_executor *executor, const gf_draw_call *call,
                       const gf_uniform_binding *binding,
                       const gf_gl_texture *image, const base_texture *base)
{
    const gf_gl_texture black = {.desc.shape =
                                     sampled_shape(binding->variable)};
    gf_image_ref read = image ? binding->value->image : (gf_image_ref){0};
    if (follows_the_mesh(binding) && base->clamped && !read.wrap_given)
        read.sampling.wrap = GF_WRAP_CLAMP;
    /* That reads one texel in the place of four, of which three weigh nothing.
     */
    if (is_declared_aligned(call, binding) &&
        images_are_aligned(executor, call))
        read.sampling.filter = GF_FILTER_NEAREST;
    for (int i = 0; i < binding->slot.count; i++)
        gf_gl_texture_bind(executor->gl, (int)binding->values[i],
                           image ? image : &black, read.sampling,
                           read.frame_size);
}

/* Returns NULL for a binding that has no image. */
static const gf_gl_texture *image_of(const gf_executor *executor,
                                     const gf_uniform_binding *binding,
                                     const base_texture *base)
{
    const gf_image_ref *image = gf_uniform_binding_image(binding);
    if (!image)
        return NULL;
    if (image->kind != GF_IMAGE_MESH_TEXTURE)
        return find_image(executor, binding);
    return image->premultiplied_copy ? base->premultiplied : base->as_stored;
}

static bool apply_binding(const gf_executor *executor, gf_draw_context *context,
                          const gf_draw_call *call, gf_uniform_binding *binding,
                          const base_texture *base, gf_diags *diags)
{
    const gf_gl_texture *image = image_of(executor, binding, base);
    switch (binding->kind) {
    case GF_UNIFORM_BINDING_CONSTANT:
        break;
    case GF_UNIFORM_BINDING_NUMBERS:
        if (!gf_uniform_binding_evaluate(binding, context->seconds, diags))
            return false;
        break;
    case GF_UNIFORM_BINDING_TIME:
        binding->values[0] = context->seconds;
        break;
    case GF_UNIFORM_BINDING_BINDING:
        gf_binding_evaluate(context, binding->value,
                            image ? &image->desc : NULL, binding->variable,
                            binding->values);
        break;
    case GF_UNIFORM_BINDING_IMAGE:
        bind_image(executor, call, binding, image, base);
        break;
    }
    gf_gl_program_set(call->program->linked, &binding->slot, binding->values);
    return true;
}

/* The first part of a mesh gets every value, and later ones those that differ.
 */
static bool apply_bindings(const gf_executor *executor,
                           gf_draw_context *context, const gf_draw_call *call,
                           const base_texture *base, bool first_part,
                           gf_diags *diags)
{
    for (size_t i = 0; i < call->bindings.list.count; i++) {
        gf_uniform_binding *binding = &call->bindings.list.items[i];
        /* Storing a base texture may have unbound any image. */
        if ((first_part || gf_uniform_binding_image(binding)) &&
            !apply_binding(executor, context, call, binding, base, diags))
            return false;
    }
    gf_gl_program_commit(call->program->linked);
    return true;
}

static bool store_base_texture(const gf_executor *executor,
                               const gf_draw_call *call,
                               const gf_geometry *part, base_texture *base,
                               gf_diags *diags)
{
    *base = (base_texture){.clamped = part->texture && part->texture->clamped};
    for (size_t i = 0; i < call->bindings.list.count; i++) {
        const gf_uniform_binding *binding = &call->bindings.list.items[i];
        if (!follows_the_mesh(binding))
            continue;
        const bool premultiplied = binding->value->image.premultiplied_copy;
        const gf_gl_texture *stored =
            gf_uploads_base_texture(executor->uploads, part, premultiplied,
                                    call->draw->label.span, diags);
        if (!stored)
            return false;
        *(premultiplied ? &base->premultiplied : &base->as_stored) = stored;
    }
    return true;
}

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
        base_texture base;
        if (!mesh || !store_base_texture(executor, call, part, &base, diags) ||
            !apply_bindings(executor, context, call, &base, first, diags))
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
    return visible == 0 ||
           (color_at(draw->color, context->seconds, tint, diags) &&
            gf_world_drawable(executor->world, draw, &context->view,
                              context->size, drawable, diags));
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
