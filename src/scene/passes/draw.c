#include "scene/passes/draw.h"

#include "base/builtin.h"
#include "base/text.h"
#include "scene/objects/material_features.h"
#include "scene/passes/image_name.h"
#include "scene/passes/uniform.h"
#include "scene/reader/object.h"
#include "scene/reader/preset.h"

#include <string.h>

enum { MAX_DRAWS = 10000 };

/* Code in a scene is a source of its own. It is given the lines above it as
 * empty ones, and a literal block its indent, so errors keep their place. */
static const gf_source *inline_source(gf_arena *arena, const gf_node *code)
{
    const gf_source *scene = code->span.source;
    gf_text text = {0};
    const char *line = code->text;
    if (scene && scene->text) {
        const char *at = scene->text + code->span.offset;
        for (const char *p = scene->text; p < at; p++)
            gf_text_add(&text, *p == '\n' ? "\n" : "");
        if (*at == '|' && strchr(at, '\n')) {
            at = strchr(at, '\n');
            const int indent = (int)strspn(at + strspn(at, "\n"), " ");
            for (size_t length = 0; *line; line += length + !!line[length]) {
                length = strcspn(line, "\n");
                gf_text_format(&text, "\n%*s%.*s", indent, "", (int)length,
                               line);
            }
        }
    }
    gf_text_format(&text, "%s\n", line);
    const gf_source *source = gf_source_create(
        arena, scene ? scene->path : "(code)", text.bytes, text.length);
    gf_text_clear(&text);
    return source;
}

static const gf_source *read_part(gf_reader *reader, gf_term part)
{
    part = gf_term_follow(part);
    if (part.node->kind == GF_NODE_SOURCE)
        return part.node->source;
    const gf_node *code = gf_node_get(part.node, "code");
    if (code && code->kind == GF_NODE_TEXT && part.node->entries.count == 1) {
        const size_t size = code->span.offset + strlen(code->text);
        return gf_reader_spend(reader, size / 64, code->span)
                   ? inline_source(reader->arena, code)
                   : NULL;
    }
    gf_file_ref file;
    if (!gf_reader_file(reader, part, &file))
        return NULL;
    if (!strchr(file.path, '\n'))
        return gf_inputs_text(reader->scene->inputs, file.path, file.span,
                              reader->diags);
    gf_error(reader->diags, GF_DIAG_BAD_VALUE, file.span,
             "a shader's file name is needed here");
    gf_hint(reader->diags,
            "to write the shader in place, put it under 'code:'");
    return NULL;
}

bool gf_draw_read_shader(gf_reader *reader, const gf_node *node, void *field)
{
    gf_sources *parts = field;
    const gf_term all = gf_term_follow((gf_term){node, reader->scope});
    const bool list = all.node->kind == GF_NODE_LIST && all.node->entries.count;
    for (size_t i = 0; i < (list ? all.node->entries.count : 1); i++) {
        const gf_source *part =
            read_part(reader, list ? gf_term_item(all, i) : all);
        if (!part)
            return false;
        *GF_PUSH(reader->arena, parts) = part;
    }
    return true;
}

static gf_term material_name(gf_reader *reader, gf_term draw)
{
    gf_term name = gf_term_get(draw, "material");
    const char *usual = gf_draw_default_material(draw.node);
    if (!name.node && usual && !gf_node_get(draw.node, "fragment"))
        name.node = gf_node_text(reader->arena, draw.node->span, "%s", usual);
    return name;
}

/* Leaves `*material` NULL if the draw has none. */
static bool read_material(gf_reader *reader, gf_term draw,
                          const gf_node **material)
{
    const gf_term name = material_name(reader, draw);
    if (!name.node)
        return true;
    gf_file_ref file;
    if (!gf_preset_find(reader, name, GF_BUILTIN "shaders/materials/",
                        "a built-in material", &file))
        return false;
    const gf_source *source = gf_inputs_text(reader->scene->inputs, file.path,
                                             file.span, reader->diags);
    if (source && gf_reader_spend(reader, source->length / 8, file.span))
        *material = gf_node_parse(reader->arena, source, reader->diags);
    return *material &&
           gf_object_check_keys(reader, *material, &gf_draw_schema);
}

static void append_defines(gf_arena *arena, gf_defines *to, gf_defines more)
{
    for (size_t i = 0; i < more.count; i++)
        *GF_PUSH(arena, to) = more.items[i];
}

/* The document's macros come first and the command line's last. */
static bool gather_defines(gf_reader *reader, gf_scope *scope, gf_draw *draw)
{
    const gf_term shared = {gf_node_get(scope->document, "defines"), scope};
    gf_defines all = {0};
    if (shared.node && !gf_defines_read(reader, shared, &all))
        return false;
    /* For a material that has a vertex shader of its own. */
    if (gf_vertex_inputs_find(&draw->attributes, "transform"))
        *GF_PUSH(reader->arena, &all) = (gf_define){"GF_HAS_TRANSFORM", "1"};
    append_defines(reader->arena, &all, draw->defines);
    append_defines(reader->arena, &all, reader->defines);
    draw->defines = all;
    return true;
}

static bool same_text(const gf_sources *a, const gf_sources *b)
{
    bool same = a->count && a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = a->items[i]->length == b->items[i]->length &&
               gf_text_equals(a->items[i]->text, b->items[i]->text);
    return same;
}

gf_defines gf_draw_defines(gf_arena *arena, const gf_draw *draw, gf_stage stage)
{
    static const char *const macros[GF_STAGE_COUNT] = {
        [GF_STAGE_VERTEX] = "VERTEX",
        [GF_STAGE_GEOMETRY] = "GEOMETRY",
        [GF_STAGE_FRAGMENT] = "FRAGMENT"};
    bool shared = false;
    for (gf_stage other = 0; other < GF_STAGE_COUNT; other++)
        shared |= other != stage &&
                  same_text(&draw->stages[other], &draw->stages[stage]);
    if (!shared)
        return draw->defines;
    gf_defines all = {0};
    *GF_PUSH(arena, &all) = (gf_define){macros[stage], "1"};
    append_defines(arena, &all, draw->defines);
    return all;
}

gf_uniform *gf_draw_uniform(const gf_draw *draw, const char *name)
{
    for (size_t i = 0; i < draw->uniforms.count; i++) {
        if (gf_text_equals(draw->uniforms.items[i].name, name))
            return &draw->uniforms.items[i];
    }
    return NULL;
}

gf_image_ref *gf_draw_material_image(const gf_draw *draw)
{
    gf_uniform *image =
        draw->has_material ? gf_draw_uniform(draw, "image") : NULL;
    return image && image->kind == GF_UNIFORM_IMAGE ? &image->image : NULL;
}

/* A sprite with a material shows its transparency, and shrinks a picture
 * without aliasing. */
static void apply_sprite_defaults(const gf_reader *reader, gf_draw *draw)
{
    gf_image_ref *image = gf_draw_material_image(draw);
    if (draw->kind != GF_DRAW_SPRITE || !image)
        return;
    const gf_number *alpha = &draw->color[3];
    if (!gf_label_has(&draw->label, "blend") &&
        (image->kind == GF_IMAGE_TEXTURE || image->kind == GF_IMAGE_PASS ||
         alpha->formula || alpha->constant < 1))
        draw->blend = GF_BLEND_ALPHA;
    const gf_texture *texture = gf_image_texture(reader, image);
    if (texture && gf_texture_is_from_files(texture) && !image->filter_given &&
        !gf_label_has(&texture->label, "filter"))
        image->sampling.filter = GF_FILTER_MIPMAP;
}

/* Only these are merged by name. Any other map is one value: new keyframes must
 * not take over the `loop` of those that they replace. */
static gf_node *merge_draws(gf_arena *arena, const gf_node *under,
                            const gf_node *over)
{
    static const char *const keys[] = {"uniforms", "defines", "attributes"};
    gf_node *whole = gf_node_merge(arena, under, over, 0);
    for (size_t i = 0; i < GF_COUNT(keys); i++) {
        const gf_node *below = gf_node_get(under, keys[i]);
        const gf_node *above = gf_node_get(over, keys[i]);
        if (below && below->kind == GF_NODE_MAP && above &&
            above->kind == GF_NODE_MAP)
            gf_node_put(arena, whole, keys[i],
                        gf_node_merge(arena, below, above, 0));
    }
    return whole;
}

static bool read_draw(gf_reader *reader, gf_term term, gf_pass *pass)
{
    if (pass->draws.count == MAX_DRAWS)
        return GF_FAIL(reader->diags, GF_DIAG_LIMIT, term.node->span,
                       "a pass has over %d draws", MAX_DRAWS);
    const gf_node *material = NULL;
    if (!read_material(reader, term, &material))
        return false;
    term.node = merge_draws(reader->arena, material, term.node);
    const char *pass_name = reader->random_name;
    reader->random_name =
        gf_arena_format(reader->arena, "%s[%zu]", pass_name, pass->draws.count);
    gf_draw draw = {0};
    if (!gf_object_read(reader, term, &gf_draw_schema, &draw) ||
        !gather_defines(reader, term.scope, &draw))
        return false;
    reader->random_name = pass_name;
    if (draw.kind == GF_DRAW_COMPUTE && !gf_label_has(&pass->label, "compute"))
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE,
                       gf_label_span(&draw.label, "compute"),
                       "a compute shader needs a pass of its own, with "
                       "'compute' in place of 'draws'");
    for (size_t i = 0; material && i < draw.uniforms.count; i++) {
        gf_uniform *uniform = &draw.uniforms.items[i];
        uniform->optional = uniform->span.source == material->span.source;
    }
    draw.has_material = material != NULL;
    if (!gf_material_features_add(reader, term.scope, &draw))
        return false;
    apply_sprite_defaults(reader, &draw);
    *GF_PUSH(reader->arena, &pass->draws) = draw;
    return true;
}

static bool read_draws(gf_reader *reader, gf_term term,
                       const gf_node *overrides, gf_pass *pass);

static bool read_group(gf_reader *reader, gf_term use, gf_pass *pass)
{
    gf_term name = gf_term_get(use, "group");
    if (!gf_reader_text(reader, &name, "'group'"))
        return false;
    const gf_node *groups = gf_node_get(use.scope->document, "groups");
    const gf_node *group = gf_node_get(groups, name.node->text);
    if (!group) {
        gf_error(reader->diags, GF_DIAG_UNKNOWN_NAME, name.node->span,
                 "there is no group named '%s'", name.node->text);
        gf_spell spell = {.word = name.node->text};
        for (size_t i = 0; groups && i < groups->entries.count; i++)
            gf_spell_offer(&spell, groups->entries.items[i].key);
        gf_spell_hint(&spell, reader->diags);
        return false;
    }
    gf_node *overrides = gf_node_map(reader->arena, use.node->span);
    for (size_t i = 0; i < use.node->entries.count; i++) {
        if (!gf_text_equals(use.node->entries.items[i].key, "group"))
            *GF_PUSH(reader->arena, &overrides->entries) =
                use.node->entries.items[i];
    }
    return read_draws(reader, (gf_term){group, use.scope}, overrides, pass);
}

static bool read_item(gf_reader *reader, gf_term term, const gf_node *overrides,
                      gf_pass *pass)
{
    if (!gf_object_check_keys(reader, term.node, &gf_draw_schema))
        return false;
    gf_node *whole = merge_draws(reader->arena, term.node, overrides);
    whole->span = term.node->span;
    term.node = whole;
    return gf_node_get(whole, "group") ? read_group(reader, term, pass)
                                       : read_draw(reader, term, pass);
}

static bool read_draws(gf_reader *reader, gf_term term,
                       const gf_node *overrides, gf_pass *pass)
{
    term = gf_term_follow(term);
    if (!gf_reader_spend(reader, 16, term.node->span) ||
        !gf_reader_enter(reader, term.node->span))
        return false;
    const bool list = term.node->kind == GF_NODE_LIST;
    bool read = list || read_item(reader, term, overrides, pass);
    for (size_t i = 0; list && read && i < term.node->entries.count; i++)
        read = read_draws(reader, gf_term_item(term, i), overrides, pass);
    gf_reader_leave(reader);
    return read;
}

bool gf_draws_read(gf_reader *reader, gf_term draws, gf_pass *pass)
{
    return read_draws(reader, draws, NULL, pass);
}
