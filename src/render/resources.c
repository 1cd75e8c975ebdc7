#include "render/resources.h"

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

bool gf_resources_check(const gf_executor *executor, gf_diags *diags)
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

bool gf_resources_bind(const gf_executor *executor, gf_draw_context *context,
                       const gf_draw_call *call, const gf_geometry *part,
                       bool first_part, gf_diags *diags)
{
    base_texture base;
    return store_base_texture(executor, call, part, &base, diags) &&
           apply_bindings(executor, context, call, &base, first_part, diags);
}
