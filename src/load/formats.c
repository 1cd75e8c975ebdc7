#include "load/formats.h"

#include "base/text.h"
#include "load/workgroups.h"
#include "scene/passes/draw.h"

static bool computes(const gf_pass *pass)
{
    return pass->draws.count && pass->draws.items->kind == GF_DRAW_COMPUTE;
}

/* Finds the first image that a compute shader has no value for, which is its
 * picture. Leaves `*picture` alone if there is none. */
static bool find_picture(const gf_reader *reader, size_t index,
                         const gf_glsl_variable **picture)
{
    const gf_pass *pass = gf_reader_pass(reader, index);
    if (pass->samples > 1)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE,
                       gf_label_span(&pass->label, "samples"),
                       "a compute shader cannot write several samples");
    const gf_draw *draw = pass->draws.items;
    const gf_glsl_desc desc =
        gf_scene_shader(reader->scene, draw, GF_STAGE_COMPUTE);
    const gf_glsl *shader =
        gf_glsl_load(reader->scene->inputs, &desc, reader->diags);
    for (size_t i = 0; shader && !*picture && i < shader->uniforms.count; i++) {
        const gf_glsl_variable *uniform = &shader->uniforms.items[i];
        if (uniform->base == GF_GLSL_IMAGE && uniform->referenced &&
            !gf_draw_uniform(draw, uniform->name))
            *picture = uniform;
    }
    return shader && (!*picture || gf_workgroups_fit(reader, index, shader));
}

static bool take_layout(const gf_glsl_variable *picture, gf_format *format,
                        gf_diags *diags)
{
    for (gf_format each = 0; each < GF_FORMAT_COUNT; each++) {
        const char *layout = gf_format_layout(each);
        if (layout && gf_text_equals(layout, picture->texture.format)) {
            *format = each;
            return true;
        }
    }
    return GF_FAIL(diags, GF_DIAG_BAD_VALUE, picture->span,
                   "a pass cannot have the format %s", picture->texture.format);
}

static gf_format usual_format(const gf_reader *reader, const gf_pass *pass,
                              bool deep)
{
    const bool floats = reader->scene->float_output;
    const gf_pass *source = gf_reader_pass(reader, pass->clear_pass);
    const gf_format format = pass->clear_kind == GF_CLEAR_PASS
                                 ? source->targets[0].format
                             : floats ? GF_FORMAT_RGBA32F
                             : deep   ? GF_FORMAT_RGBA16
                                      : GF_FORMAT_RGBA8;
    if ((format == GF_FORMAT_RGBA8 || format == GF_FORMAT_RGBA16) &&
        (pass->keeps_history || pass->mixes_colors))
        return deep || floats ? GF_FORMAT_RGBA32F : GF_FORMAT_RGBA16F;
    return format;
}

static bool derive_layers(gf_pass *pass, const gf_glsl_variable *picture,
                          gf_diags *diags)
{
    static const char *const rivals[] = {"cube",          "levels",
                                         "premultiplied", "clear_depth",
                                         "clear_stencil", "depth_from"};
    const char *shape = picture ? picture->texture.shape : "";
    pass->volume = gf_text_equals(shape, "3D");
    const bool stacked =
        picture && (pass->volume || gf_text_equals(shape, "2DArray"));
    if (stacked && !pass->layers)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, picture->span,
                       "'%s' is of type %s, so its pass needs 'layers'",
                       picture->name, picture->type_name);
    if (!pass->layers)
        return true;
    const gf_span span = gf_label_span(&pass->label, "layers");
    if (!stacked)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, span,
                       "'layers' is for a compute shader whose picture is an "
                       "image3D or an image2DArray");
    for (size_t i = 0; i < GF_COUNT(rivals); i++) {
        if (gf_label_has(&pass->label, rivals[i]))
            return GF_FAIL(diags, GF_DIAG_BAD_VALUE, span,
                           "a pass cannot have both 'layers' and '%s'",
                           rivals[i]);
    }
    return pass->clear_kind == GF_CLEAR_COLOR ||
           GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                   gf_label_span(&pass->label, "clear"),
                   "a pass with 'layers' starts from a colour; read another "
                   "pass, or "
                   "'%s.previous', through a uniform",
                   pass->label.name);
}

static bool choose_format(const gf_reader *reader, size_t index, bool deep)
{
    gf_pass *pass = gf_reader_pass(reader, index);
    const gf_glsl_variable *picture = NULL;
    if ((computes(pass) && !find_picture(reader, index, &picture)) ||
        !derive_layers(pass, picture, reader->diags))
        return false;
    pass->has_no_picture =
        !picture && computes(pass) && !gf_label_has(&pass->label, "clear");
    if (gf_label_has(&pass->label, "format") ||
        gf_label_has(&pass->label, "targets"))
        return true;
    gf_format *format = &pass->targets[0].format;
    if (picture && picture->texture.format)
        return take_layout(picture, format, reader->diags);
    const gf_glsl_base texel = picture ? picture->texture.texel : GF_GLSL_FLOAT;
    *format = pass->has_no_picture    ? GF_FORMAT_R8
              : texel == GF_GLSL_UINT ? GF_FORMAT_RGBA32UI
              : texel == GF_GLSL_INT  ? GF_FORMAT_RGBA32I
                                      : usual_format(reader, pass, deep);
    return true;
}

static bool check_start(const gf_reader *reader, const gf_pass *pass)
{
    if (pass->clear_kind != GF_CLEAR_PASS)
        return true;
    const gf_pass *source = gf_reader_pass(reader, pass->clear_pass);
    const gf_span span = gf_label_span(&pass->label, "clear");
    if (!gf_pass_require_picture(source, span, reader->diags))
        return false;
    for (size_t i = 0; i < pass->target_count && i < source->target_count;
         i++) {
        const gf_format from = source->targets[i].format,
                        to = pass->targets[i].format;
        if (gf_format_base(from) != gf_format_base(to))
            return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, span,
                           "the %s of pass '%s' cannot be copied into %s",
                           gf_format_names[from], source->label.name,
                           gf_format_names[to]);
    }
    return true;
}

/* OpenGL leaves integer targets unblended, which beside others is wanted. */
static bool check_blend(const gf_pass *pass, const gf_draw *draw,
                        gf_diags *diags)
{
    bool possible = draw->blend == GF_BLEND_NONE;
    for (size_t i = 0; i < pass->target_count; i++)
        possible |= !gf_format_is_integer(pass->targets[i].format);
    return possible ||
           GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                   gf_label_span(&draw->label, "blend"),
                   "integers cannot be blended, and this pass is %s",
                   gf_format_names[pass->targets[0].format]);
}

static bool check_draw(const gf_reader *reader, const gf_pass *pass,
                       const gf_draw *draw)
{
    for (size_t u = 0; u < draw->uniforms.count; u++) {
        const gf_uniform *uniform = &draw->uniforms.items[u];
        if (uniform->kind == GF_UNIFORM_IMAGE &&
            uniform->image.kind == GF_IMAGE_PASS &&
            !gf_pass_require_picture(
                gf_reader_pass(reader, uniform->image.index),
                uniform->value_span, reader->diags))
            return false;
    }
    return check_blend(pass, draw, reader->diags);
}

static bool check_pass(const gf_reader *reader, const gf_pass *pass)
{
    bool valid = check_start(reader, pass);
    for (size_t d = 0; valid && d < pass->draws.count; d++)
        valid = check_draw(reader, pass, &pass->draws.items[d]);
    return valid;
}

bool gf_formats_derive(gf_reader *reader, bool deep)
{
    const size_t count = gf_reader_pass_count(reader);
    bool valid = true;
    for (size_t i = 0; valid && i < count; i++)
        valid = choose_format(reader, i, deep);
    for (size_t i = 0; valid && i < count; i++)
        valid = check_pass(reader, gf_reader_pass(reader, i));
    const gf_pass *last = gf_reader_pass(reader, count - 1);
    return valid &&
           gf_pass_require_picture(last, last->label.span, reader->diags);
}
