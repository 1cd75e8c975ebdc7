#include "render/alignment.h"

#include "base/text.h"
#include "glsl/centres.h"
#include "render/attributes.h"
#include "render/resources.h"

static gf_strings find_centred(gf_arena *arena, const gf_draw_call *call)
{
    const gf_glsl *fragment = call->shaders.fragment;
    gf_screen_names names = {0};
    bool samples = false;
    for (size_t i = 0; i < call->bindings.list.count; i++) {
        const gf_uniform_binding *binding = &call->bindings.list.items[i];
        samples |= binding->kind == GF_UNIFORM_BINDING_IMAGE && binding->value;
        if (binding->kind == GF_UNIFORM_BINDING_BINDING &&
            binding->value->binding == GF_BIND_RESOLUTION)
            *GF_PUSH(arena, &names.resolutions) = binding->variable->name;
    }
    for (size_t i = 0;
         !call->draw->attributes.count && i < fragment->inputs.count; i++) {
        gf_attribute attribute;
        if (gf_attribute_from_name(fragment->inputs.items[i].name,
                                   &attribute) &&
            attribute == GF_ATTRIBUTE_UV)
            *GF_PUSH(arena, &names.uvs) = fragment->inputs.items[i].name;
    }
    return samples && gf_draw_call_replaces_target(call) &&
                   !call->raster.small && !call->pass->tile
               ? gf_glsl_centred_samplers(arena, fragment, &names)
               : (gf_strings){0};
}

void gf_alignment_find(gf_arena *arena, gf_draw_call *call)
{
    const gf_strings centred = find_centred(arena, call);
    for (size_t i = 0; i < call->bindings.list.count; i++) {
        gf_uniform_binding *binding = &call->bindings.list.items[i];
        const char *name = binding->variable->name;
        if (binding->kind != GF_UNIFORM_BINDING_IMAGE)
            continue;
        for (size_t k = 0; k < centred.count; k++) {
            if (gf_text_equals(centred.items[k], name))
                binding->alignment = GF_ALIGNMENT_PROVED;
        }
        if (gf_glsl_mentions(call->shaders.fragment,
                             gf_arena_format(arena, "gf_aligned_%s", name)))
            binding->alignment = GF_ALIGNMENT_PROMISED;
    }
}

static bool has_size(const gf_gl_texture *texture, gf_size size)
{
    return texture->desc.width == size.width &&
           texture->desc.height == size.height;
}

static bool promise_holds(const gf_executor *executor, const gf_draw_call *call)
{
    gf_size size = {0};
    if (gf_glsl_mentions(call->shaders.fragment, "gf_aligned_pass"))
        size = call->pass->size;
    for (size_t i = 0; i < call->bindings.list.count; i++) {
        const gf_uniform_binding *binding = &call->bindings.list.items[i];
        if (binding->alignment != GF_ALIGNMENT_PROMISED)
            continue;
        const gf_gl_texture *texture =
            gf_resources_texture(executor, call, binding);
        if (!texture || (size.width && !has_size(texture, size)))
            return false;
        size = (gf_size){texture->desc.width, texture->desc.height};
    }
    return true;
}

/* The filter lets in a little of the neighbours, by rounding. In floats that
 * would last, and a simulation could magnify it. A pass may hold values far
 * above 1, of which even that little shows. */
bool gf_alignment_holds(const gf_executor *executor, const gf_draw_call *call,
                        const gf_uniform_binding *binding)
{
    if (binding->alignment != GF_ALIGNMENT_PROVED)
        return binding->alignment && promise_holds(executor, call);
    const gf_gl_texture *texture =
        gf_resources_texture(executor, call, binding);
    return texture && binding->value->image.kind == GF_IMAGE_TEXTURE &&
           has_size(texture, call->pass->size) &&
           !gf_format_is_float(call->pass->targets->format);
}
