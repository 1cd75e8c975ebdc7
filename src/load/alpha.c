#include "load/alpha.h"

#include "base/builtin.h"
#include "base/text.h"
#include "scene/objects/material_features.h"
#include "scene/passes/draw.h"
#include "scene/passes/image_name.h"
#include "scene/values/value.h"

/* A pass's `premultiplied` key: absent, a boolean, or an image to follow. */
typedef struct {
    bool given, value, follows_image;
    gf_image_ref image;
} declaration;

static bool read_declaration(gf_reader *reader, size_t index,
                             declaration *declared)
{
    const gf_term key = gf_term_get(
        reader->members[GF_SECTION_PASSES].items[index].term, "premultiplied");
    declared->given = key.node != NULL;
    if (!declared->given)
        return true;
    const gf_naming naming = gf_image_name_read(reader, key, &declared->image);
    double value = 0;
    if (naming == GF_NAMES_NO_IMAGE && !gf_value_read_real(reader, key, &value))
        return false;
    declared->value = value != 0;
    declared->follows_image = naming == GF_NAMES_IMAGE;
    return naming != GF_NAMES_ERROR;
}

/* A filter that was written for another host hands on the kind of colour that
 * it is given, and has no key to say so with. Returns the image of one of its
 * uniforms if that is a pass of this frame, else NULL. */
static const gf_image_ref *filtered_pass(const gf_pass *pass,
                                         const gf_uniform *uniform)
{
    return pass->draws.count == 1 && pass->draws.items[0].lenient &&
                   uniform->kind == GF_UNIFORM_IMAGE &&
                   uniform->image.kind == GF_IMAGE_PASS &&
                   !uniform->image.previous
               ? &uniform->image
               : NULL;
}

static bool weighs_by_alpha(const gf_draw *draw)
{
    return draw->blend == GF_BLEND_ALPHA || draw->blend == GF_BLEND_ADD;
}

static bool has_built_in_material(const gf_draw *draw)
{
    return draw->has_material &&
           gf_text_starts(draw->fragment.items[0]->path,
                          GF_BUILTIN "shaders/materials/");
}

static bool cuts_out(const gf_draw *draw)
{
    const gf_uniform *cutout = gf_draw_uniform(draw, "cutout");
    return cutout && cutout->count == 1 &&
           (cutout->numbers->formula || cutout->numbers->constant > 0);
}

/* Returns a material's image if its alpha is taken for opacity, else NULL. */
static gf_image_ref *translucent_image(const gf_scene *scene,
                                       const gf_pass *pass, const gf_draw *draw)
{
    const bool keeps_alpha = scene->alpha && pass->alpha_is_opacity &&
                             !gf_label_has(&pass->label, "premultiplied");
    return weighs_by_alpha(draw) || (draw->blend == GF_BLEND_NONE &&
                                     has_built_in_material(draw) &&
                                     (keeps_alpha || cuts_out(draw)))
               ? gf_draw_material_image(draw)
               : NULL;
}

static bool asks_premultiplied(const gf_scene *scene, const gf_image_ref *image)
{
    return image->kind != GF_IMAGE_PASS_DEPTH &&
           (image->premultiply == GF_PREMULTIPLY_ALWAYS ||
            (image->premultiply == GF_PREMULTIPLY_WITH_ALPHA && scene->alpha));
}

static void mark_opacity(const gf_reader *reader, const gf_image_ref *image)
{
    if (image && image->kind == GF_IMAGE_PASS)
        gf_reader_pass(reader, image->index)->alpha_is_opacity = true;
}

/* To ask whether an image is premultiplied is to take its alpha for opacity. */
static void mark_asked_about(const gf_reader *reader, const gf_pass *pass)
{
    for (size_t d = 0; d < pass->draws.count; d++) {
        const gf_draw *draw = &pass->draws.items[d];
        mark_opacity(reader, translucent_image(reader->scene, pass, draw));
        for (size_t u = 0; u < draw->uniforms.count; u++) {
            const gf_uniform *uniform = &draw->uniforms.items[u];
            if (uniform->asks_straight ||
                asks_premultiplied(reader->scene, &uniform->image))
                mark_opacity(reader, &uniform->image);
        }
    }
}

static void mark_sources(const gf_reader *reader, const gf_pass *pass)
{
    mark_asked_about(reader, pass);
    for (size_t i = 0; i < gf_pass_source_count(pass); i++)
        gf_reader_pass(reader, pass->clear_pass + i)->alpha_is_opacity = true;
    const gf_draw *draw = pass->draws.items;
    for (size_t u = 0; pass->draws.count && u < draw->uniforms.count; u++)
        mark_opacity(reader, filtered_pass(pass, &draw->uniforms.items[u]));
}

/* Keeping the picture's alpha must not change a pass that holds data. */
static void find_opacity(const gf_reader *reader, const declaration *declared)
{
    const size_t count = gf_reader_pass_count(reader);
    gf_reader_pass(reader, count - 1)->alpha_is_opacity = true;
    for (size_t i = 0; i < count; i++) {
        mark_asked_about(reader, gf_reader_pass(reader, i));
        if (declared[i].follows_image)
            mark_opacity(reader, &declared[i].image);
    }
    for (size_t i = count; i-- > 0;) {
        if (gf_reader_pass(reader, i)->alpha_is_opacity)
            mark_sources(reader, gf_reader_pass(reader, i));
    }
}

static bool holds_premultiplied(const gf_reader *reader,
                                const gf_image_ref *image)
{
    return image->kind == GF_IMAGE_PASS &&
           gf_reader_pass(reader, image->index)->premultiplied;
}

/* As its reader gets it. `image` may be NULL. */
static bool is_premultiplied(const gf_reader *reader, const gf_image_ref *image)
{
    return image && (holds_premultiplied(reader, image) ||
                     asks_premultiplied(reader->scene, image));
}

static bool mixes_colors(const gf_reader *reader, const gf_pass *pass)
{
    for (size_t i = 0; i < pass->draws.count; i++) {
        if (pass->draws.items[i].blend != GF_BLEND_NONE ||
            gf_draw_may_blend(reader, &pass->draws.items[i]))
            return true;
    }
    /* Resolving samples and scaling average pixels, and with straight alpha the
     * colours of transparent ones would show as a fringe. */
    return reader->scene->alpha && pass->alpha_is_opacity &&
           (pass->samples > 1 ||
            (pass->clear_kind == GF_CLEAR_PASS &&
             !gf_pass_has_size(gf_reader_pass(reader, pass->clear_pass),
                               pass->size)));
}

static bool inherits_premultiplied(const gf_reader *reader, const gf_pass *pass)
{
    const gf_draw *draw = pass->draws.items;
    for (size_t u = 0; pass->draws.count && u < draw->uniforms.count; u++) {
        if (is_premultiplied(reader,
                             filtered_pass(pass, &draw->uniforms.items[u])))
            return true;
    }
    return pass->clear_kind == GF_CLEAR_PASS &&
           gf_reader_pass(reader, pass->clear_pass)->premultiplied;
}

/* The passes before it have been decided. */
static void decide(const gf_reader *reader, gf_pass *pass,
                   const declaration *declared)
{
    pass->mixes_colors = mixes_colors(reader, pass);
    if (declared->follows_image)
        pass->premultiplied = is_premultiplied(reader, &declared->image);
    else if (declared->given)
        pass->premultiplied = declared->value;
    else
        pass->premultiplied =
            pass->mixes_colors || inherits_premultiplied(reader, pass);
}

static void set_boolean(gf_uniform *uniform, bool value)
{
    static const gf_number numbers[] = {{.constant = 0}, {.constant = 1}};
    uniform->kind = GF_UNIFORM_NUMBERS;
    uniform->numbers = &numbers[value];
    uniform->count = 1;
}

/* Tells whether the image may have sharp edges between opaque pixels and
 * transparent ones of any colour. */
static bool can_have_fringe(const gf_reader *reader, const gf_draw *draw,
                            const gf_image_ref *image)
{
    if (image->kind == GF_IMAGE_MESH_TEXTURE)
        return draw->kind == GF_DRAW_MESH;
    const gf_texture *texture = gf_image_texture(reader, image);
    return !texture || (gf_texture_is_from_files(texture) && !texture->data);
}

/* A built-in material filters its image premultiplied, and divides again. */
static void tell_material(const gf_reader *reader, const gf_pass *pass,
                          gf_draw *draw)
{
    gf_image_ref *image = translucent_image(reader->scene, pass, draw);
    if (image && has_built_in_material(draw) &&
        can_have_fringe(reader, draw, image))
        image->premultiply = GF_PREMULTIPLY_ALWAYS;
    if (!is_premultiplied(reader, image))
        return;
    draw->divides_image = has_built_in_material(draw);
    gf_uniform told = {"image_premultiplied", .optional = true};
    set_boolean(&told, true);
    *GF_PUSH(reader->arena, &draw->uniforms) = told;
}

static void answer(const gf_reader *reader, gf_uniform *uniform)
{
    gf_image_ref *image = &uniform->image;
    /* In an opaque scene, alpha is free for other uses. */
    if (uniform->asks_straight)
        set_boolean(uniform,
                    reader->scene->alpha && !is_premultiplied(reader, image));
    else if (uniform->kind == GF_UNIFORM_IMAGE)
        image->premultiplied_copy = asks_premultiplied(reader->scene, image) &&
                                    !holds_premultiplied(reader, image);
}

static void tell_draws(const gf_reader *reader, const gf_pass *pass)
{
    for (size_t d = 0; d < pass->draws.count; d++) {
        gf_draw *draw = &pass->draws.items[d];
        tell_material(reader, pass, draw);
        for (size_t u = 0; u < draw->uniforms.count; u++)
            answer(reader, &draw->uniforms.items[u]);
    }
}

bool gf_alpha_derive(gf_reader *reader)
{
    const size_t count = gf_reader_pass_count(reader);
    declaration *declared = GF_NEW_ARRAY(reader->arena, declaration, count);
    for (size_t i = 0; i < count; i++) {
        if (!read_declaration(reader, i, &declared[i]))
            return false;
    }
    find_opacity(reader, declared);
    for (size_t i = 0; i < count; i++)
        decide(reader, gf_reader_pass(reader, i), &declared[i]);
    for (size_t i = 0; i < count; i++)
        tell_draws(reader, gf_reader_pass(reader, i));
    return true;
}
