/* OpenGL takes a resource that does not fit its uniform in silence, and gives
 * the shader black or anything at all. */
#include "render/resources.h"

#include "base/text.h"

static const struct {
    const char *glsl, *description;
} shapes[] = {[GF_TEXELS_2D] = {"2D", "flat"},
              [GF_TEXELS_CUBE] = {"Cube", "a cube map"},
              [GF_TEXELS_3D] = {"3D", "a volume"},
              [GF_TEXELS_ARRAY] = {"2DArray", "an array"}};

bool gf_resources_shape(const gf_glsl_variable *variable,
                        gf_texels_shape *shape)
{
    for (*shape = 0; *shape < GF_COUNT(shapes); ++*shape) {
        if (gf_text_equals(variable->texture.shape, shapes[*shape].glsl))
            return true;
    }
    *shape = GF_TEXELS_2D;
    return false;
}

static gf_span span_of(const gf_uniform_binding *binding)
{
    return binding->value && binding->value->value_span.source
               ? binding->value->value_span
               : binding->variable->span;
}

static const char *name_of(const gf_uniform_binding *binding)
{
    return binding->value ? binding->value->name : binding->variable->name;
}

static gf_glsl_base texel_of(const gf_gl_texture_desc *image)
{
    return image->depth ? GF_GLSL_FLOAT : gf_format_base(image->format);
}

static bool refuse_type(const gf_uniform_binding *binding,
                        const gf_gl_texture_desc *image, const char *verb,
                        const char *description, gf_diags *diags)
{
    const gf_glsl_variable *variable = binding->variable;
    const gf_glsl_base texel = texel_of(image);
    gf_error(diags, GF_DIAG_BAD_VALUE, span_of(binding),
             "'%s' is %s %s, but this image %s %s", name_of(binding),
             variable->type_name[0] == 'i' ? "an" : "a", variable->type_name,
             verb, description);
    const bool sampled = gf_glsl_is_sampler(variable->base);
    gf_hint(diags, "it needs %s%s%s",
            texel == GF_GLSL_INT    ? "an i"
            : texel == GF_GLSL_UINT ? "a u"
            : sampled               ? "a "
                                    : "an ",
            sampled ? "sampler" : "image", shapes[image->shape].glsl);
    return false;
}

static bool check_format(const gf_uniform_binding *binding,
                         const gf_gl_texture_desc *image, gf_diags *diags)
{
    const char *wanted = binding->variable->texture.format;
    const char *held = image->depth ? NULL : gf_format_layout(image->format);
    const char *name = image->depth ? "depth" : gf_format_names[image->format];
    if (held && (!wanted || gf_text_equals(wanted, held)))
        return true;
    if (held)
        gf_error(diags, GF_DIAG_BAD_VALUE, span_of(binding),
                 "'%s' has layout(%s), but this image is %s", name_of(binding),
                 wanted, name);
    else
        gf_error(diags, GF_DIAG_BAD_VALUE, span_of(binding),
                 "'%s' is of type %s, which cannot hold %s", name_of(binding),
                 binding->variable->type_name, name);
    gf_hint(diags, "give the image's pass the `format` of the layout%s",
            binding->is_target ? "" : ", or read the image with a sampler");
    return false;
}

/* No other image would fit these, so the message does not blame this one. */
static bool check_possible(const gf_uniform_binding *binding, gf_diags *diags)
{
    const gf_glsl_variable *variable = binding->variable;
    gf_texels_shape shape;
    const bool known = gf_resources_shape(variable, &shape);
    if (known && !(shape == GF_TEXELS_ARRAY && variable->texture.shadow))
        return true;
    gf_error(diags, GF_DIAG_SHADER, variable->span,
             "nothing can supply '%s', which is of type %s: %s", variable->name,
             variable->type_name,
             known ? "a pass's depth has no layers"
                   : "a scene's images are 2D, 2DArray, 3D or Cube");
    if (known)
        gf_hint(diags, "draw a pass for each layer, and read them with an "
                       "array of sampler2DShadow");
    return false;
}

static bool check_image(const gf_uniform_binding *binding,
                        const gf_gl_texture_desc *image, gf_diags *diags)
{
    const gf_glsl_variable *variable = binding->variable;
    gf_texels_shape shape;
    if (!gf_resources_shape(variable, &shape) || shape != image->shape)
        return refuse_type(binding, image, "is",
                           shapes[image->shape].description, diags);
    if (variable->texture.texel != texel_of(image))
        return refuse_type(binding, image, "holds",
                           texel_of(image) == GF_GLSL_FLOAT ? "no integers"
                           : texel_of(image) == GF_GLSL_INT
                               ? "signed integers"
                               : "unsigned integers",
                           diags);
    if (variable->texture.shadow && !image->depth) {
        gf_error(diags, GF_DIAG_BAD_VALUE, span_of(binding),
                 "'%s' is a %s, but this image holds colours", name_of(binding),
                 variable->type_name);
        gf_hint(diags, "give it the depth of a pass, as in `NAME.depth`");
        return false;
    }
    return gf_glsl_is_sampler(variable->base) ||
           check_format(binding, image, diags);
}

static bool check_buffer(const gf_scene *scene,
                         const gf_uniform_binding *binding, gf_diags *diags)
{
    const gf_buffer *buffer = &scene->buffers.items[binding->value->buffer];
    const double needed = binding->variable->least_bytes;
    if ((double)buffer->size_bytes >= needed)
        return true;
    gf_error(diags, GF_DIAG_BAD_VALUE, span_of(binding),
             "the block '%s' needs %.0f bytes, but the buffer '%s' has %zu",
             binding->variable->block_name, needed, buffer->label.name,
             buffer->size_bytes);
    gf_hint(diags, "raise the buffer's `size`. An array's elements take at "
                   "least 16 bytes each, unless the block has layout(std430)");
    return false;
}

/* An array of six has the view of each face. */
static bool check_faces(const gf_scene *scene, const gf_draw_call *call,
                        const gf_uniform_binding *binding, gf_diags *diags)
{
    const gf_uniform *value = binding->value;
    const gf_pass *pass = value->other_camera
                              ? &scene->passes.items[value->camera_pass]
                              : call->pass;
    if (!gf_binding_follows_face(value->binding))
        return true;
    if (binding->count > 1 && !pass->cube)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, span_of(binding),
                       "'%s' takes a value for each of six faces, but the pass "
                       "'%s' is not a cube",
                       value->name, pass->label.name);
    if (pass->cube && !call->pass->cube &&
        binding->variable->array_length != GF_CUBE_FACES)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, span_of(binding),
                       "the pass '%s' is a cube, with a view for each face, so "
                       "'%s' must be an array of six",
                       pass->label.name, value->name);
    return true;
}

static bool check_binding(const gf_executor *executor, const gf_draw_call *call,
                          const gf_uniform_binding *binding, gf_diags *diags)
{
    static const gf_gl_texture of_the_mesh = {0};
    if (binding->kind == GF_UNIFORM_BINDING_BINDING)
        return check_faces(executor->scene, call, binding, diags);
    if (binding->kind == GF_UNIFORM_BINDING_BUFFER && binding->value)
        return check_buffer(executor->scene, binding, diags);
    if (!binding->is_target && !gf_uniform_binding_reads_image(binding))
        return true;
    const gf_gl_texture *texture =
        gf_resources_texture(executor, call, binding);
    if (!texture && !gf_glsl_is_sampler(binding->variable->base))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, span_of(binding),
                       "a mesh's textures need a sampler, and '%s' is of type "
                       "%s",
                       name_of(binding), binding->variable->type_name);
    return check_possible(binding, diags) &&
           check_image(binding, &(texture ? texture : &of_the_mesh)->desc,
                       diags);
}

bool gf_resources_check(const gf_executor *executor, gf_diags *diags)
{
    bool fit = true;
    for (size_t p = 0; p < executor->scene->passes.count; p++) {
        for (size_t d = 0; d < executor->scene->passes.items[p].draws.count;
             d++) {
            const gf_draw_call *call = &executor->programs.calls[p][d];
            for (size_t b = 0; b < call->bindings.list.count; b++)
                fit &= check_binding(executor, call,
                                     &call->bindings.list.items[b], diags);
        }
    }
    return fit;
}
