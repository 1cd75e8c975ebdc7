#include "render/alpha.h"

#include "base/text.h"
#include "gl/texture.h"

bool gf_alpha_multiplies(const gf_scene *scene, const gf_pass *pass)
{
    return scene->alpha && pass->alpha_is_opacity && pass->premultiplied;
}

/* A shader passes on the kind of colour that it reads. */
static bool writes_straight(const gf_scene *scene, const gf_pass *pass,
                            const gf_uniform_bindings *bindings)
{
    for (size_t i = 0; i < bindings->list.count; i++) {
        const gf_uniform_binding *binding = &bindings->list.items[i];
        const gf_image_ref *image = gf_uniform_binding_image(binding);
        if (image && binding->kind == GF_UNIFORM_BINDING_IMAGE &&
            (image->premultiplied_copy ||
             (image->kind == GF_IMAGE_PASS &&
              scene->passes.items[image->index].premultiplied)))
            return false;
    }
    return !gf_label_has(&pass->label, "premultiplied");
}

static bool is_source_alpha(gf_blend_factor factor)
{
    return factor == GF_BLEND_FACTOR_SRC_ALPHA ||
           factor == GF_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
}

/* An engine's own factors, into its own float format, count on no clamping. */
static bool weighs_by_alpha(const gf_pass *pass, const gf_draw *draw)
{
    const bool custom = draw->blend == GF_BLEND_CUSTOM;
    const gf_blend_rule rule = custom ? draw->blend_function.color
                                      : gf_blend_preset(draw->blend).color;
    return (is_source_alpha(rule.source) ||
            is_source_alpha(rule.destination)) &&
           !(custom && (gf_label_has(&pass->label, "format") ||
                        gf_label_has(&pass->label, "targets")));
}

const char *gf_alpha_epilogue(gf_arena *arena, const gf_scene *scene,
                              const gf_pass *pass, const gf_draw *draw,
                              const gf_uniform_bindings *bindings,
                              const gf_outputs *outputs)
{
    gf_text text = {0};
    gf_text_add(&text, "");
    for (size_t i = 0; i < pass->target_count; i++) {
        const char *color = outputs->colors[i];
        const bool multiplies =
            i == 0 && draw->blend == GF_BLEND_NONE &&
            gf_alpha_multiplies(scene, pass) &&
            (draw->divides_image || writes_straight(scene, pass, bindings));
        /* OpenGL clamps alpha for blending in all but float targets, and
         * shaders that were written for a window count on it. */
        if (color &&
            (multiplies || (weighs_by_alpha(pass, draw) &&
                            gf_format_is_float(pass->targets[i].format))))
            gf_text_format(&text, "%s.a = clamp(%s.a, 0.0, 1.0); ", color,
                           color);
        if (color && multiplies)
            gf_text_format(&text, "%s.rgb *= %s.a; ", color, color);
    }
    return gf_text_finish(&text, arena);
}
