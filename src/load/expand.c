#include "load/expand.h"

#include "base/builtin.h"
#include "base/path.h"
#include "base/text.h"
#include "load/document.h"
#include "load/levels.h"
#include "scene/reader/object.h"
#include "scene/reader/preset.h"
#include "scene/values/value.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { MAX_PASSES = 1024, MAX_EFFECT_DEPTH = 16 };

bool gf_size_scale(gf_size *size, double scale, gf_span span, gf_diags *diags)
{
    const double width = fmax(1, round(size->width * scale));
    const double height = fmax(1, round(size->height * scale));
    if (fmax(width, height) > GF_MAX_SIDE)
        return GF_FAIL(
            diags, GF_DIAG_LIMIT, span,
            "the size %.0fx%.0f is over the limit of %d pixels a side", width,
            height, GF_MAX_SIDE);
    if (width * height > INT_MAX)
        return GF_FAIL(diags, GF_DIAG_LIMIT, span,
                       "the size %.0fx%.0f has over %d pixels", width, height,
                       INT_MAX);
    *size = (gf_size){(int)width, (int)height};
    return true;
}

static bool is_taken(const gf_scope *scope, const char *name)
{
    size_t index = 0;
    const gf_node *passes = gf_node_get(scope->document, "passes");
    for (size_t i = 0; i < passes->entries.count; i++) {
        const gf_node *given =
            gf_node_get(passes->entries.items[i].value, "name");
        if (given && given->text && gf_text_equals(given->text, name))
            return true;
    }
    return gf_scope_find(scope, GF_SECTION_PASSES, name, &index) ||
           gf_scope_find(scope, GF_SECTION_TEXTURES, name, &index);
}

/* Returns the pass's `name`, or else one that is free and starts as `wanted`.
 */
static const char *name_pass(gf_reader *reader, gf_term pass,
                             const char *wanted)
{
    const gf_node *given = gf_node_get(pass.node, "name");
    if (given)
        return gf_reader_expect(reader, given, GF_NODE_TEXT, "'name'") &&
                       gf_document_check_image_name(reader, pass.scope,
                                                    given->text, given->span)
                   ? given->text
                   : NULL;
    const char *name = wanted;
    for (int n = 2; is_taken(pass.scope, name); n++)
        name = gf_arena_format(reader->arena, "%s_%d", wanted, n);
    return name;
}

/* Reads the `size` and `scale` of an effect as those of a pass. */
static bool read_effect_size(gf_reader *reader, gf_term use, gf_size *size)
{
    gf_pass sized = {.size = use.scope->size};
    if (!gf_object_read_key(reader, use, &gf_pass_schema, "size", &sized) ||
        !gf_object_read_key(reader, use, &gf_pass_schema, "scale", &sized))
        return false;
    *size = sized.size;
    return gf_size_scale(size, sized.scale, use.node->span, reader->diags);
}

const gf_node *gf_follow_values(gf_reader *reader, gf_term map)
{
    if (!map.node)
        return NULL;
    gf_node *plain = gf_node_merge(reader->arena, NULL, map.node, 0);
    for (size_t i = 0; i < plain->entries.count; i++)
        plain->entries.items[i].value =
            gf_term_follow(gf_term_item(map, i)).node;
    return plain;
}

/* `inherited` tells whether the effect is the result of one that is float. */
static bool has_float_result(gf_term use, bool inherited)
{
    const gf_node *format = gf_term_follow(gf_term_get(use, "format")).node;
    bool floats = inherited;
    for (gf_format each = 0; format && format->text && each < GF_FORMAT_COUNT;
         each++)
        floats |= gf_format_is_float(each) &&
                  gf_text_equals(format->text, gf_format_names[each]);
    return floats;
}

static bool open_effect(gf_reader *reader, gf_term use, gf_file_ref file,
                        gf_import_desc import, gf_scope *inner)
{
    const gf_term with = gf_term_follow(gf_term_get(use, "with"));
    const gf_term dialect = gf_term_get(use, "dialect");
    int choice = GF_DIALECT_AUTO;
    if ((with.node &&
         !gf_reader_expect(reader, with.node, GF_NODE_MAP, "'with'")) ||
        (dialect.node && !gf_reader_choice(reader, dialect, gf_dialect_names,
                                           "'dialect'", &choice)) ||
        !read_effect_size(reader, use, &inner->size))
        return false;

    gf_draw draw = {0};
    if (!gf_object_read_key(reader, use, &gf_draw_schema, "lenient", &draw))
        return false;
    inner->lenient = draw.lenient || use.scope->lenient;

    import.dialect = (gf_dialect)choice;
    import.given = gf_follow_values(reader, with);
    import.size = inner->size;
    inner->document = gf_document_read(reader, file, import);
    if (!inner->document)
        return false;
    if (gf_node_get(inner->document, "shots"))
        return GF_FAIL(
            reader->diags, GF_DIAG_BAD_VALUE, file.span,
            "a scene with 'shots' cannot be an effect; it can be a shot");
    inner->camera = gf_term_get(use, "camera");
    if (!inner->camera.node)
        inner->camera =
            (gf_term){gf_node_get(inner->document, "camera"), inner};
    if (!inner->camera.node)
        inner->camera = use.scope->camera;
    return gf_document_declare(reader, inner, with) &&
           gf_document_read_seed(reader, inner) &&
           gf_document_add_folders(reader, inner);
}

/* The effect's last pass takes the name, format and sampling of its use. */
static void adopt_result(gf_reader *reader, gf_term use, const char *name)
{
    const size_t last = reader->members[GF_SECTION_PASSES].count - 1;
    gf_member *result = &reader->members[GF_SECTION_PASSES].items[last];
    result->name =
        gf_arena_format(reader->arena, "%s%s", use.scope->prefix, name);
    gf_scope_add_name(reader->arena, use.scope, GF_SECTION_PASSES, name, last);

    static const char *const keys[] = {"format", "filter", "wrap"};
    gf_node *pass = gf_node_merge(reader->arena, NULL, result->term.node, 0);
    for (size_t i = 0; i < GF_COUNT(keys); i++) {
        const gf_term value = gf_term_follow(gf_term_get(use, keys[i]));
        if (value.node)
            gf_node_put(reader->arena, pass, keys[i], value.node);
    }
    result->term.node = pass;
}

static bool expand_scope(gf_reader *reader, gf_scope *scope,
                         const gf_import_desc *import, int depth);

static bool expand_effect(gf_reader *reader, gf_term use,
                          const gf_import_desc *import, int depth)
{
    gf_file_ref file;
    if (!gf_object_check_keys(reader, use.node, &gf_effect_schema) ||
        !gf_preset_find(reader, gf_term_get(use, "effect"),
                        GF_BUILTIN "shaders/effects/", "a built-in effect",
                        &file) ||
        !gf_document_locate(reader, &file))
        return false;
    if (depth == MAX_EFFECT_DEPTH)
        return GF_FAIL(reader->diags, GF_DIAG_LIMIT, file.span,
                       "this effect uses itself, or effects are nested over %d "
                       "deep",
                       MAX_EFFECT_DEPTH);
    const char *stem = gf_path_name(file.path);
    const char *name = name_pass(
        reader, use, gf_arena_copy(reader->arena, stem, strcspn(stem, ".")));
    if (!name)
        return false;

    gf_scope *inner = GF_NEW(reader->arena, gf_scope);
    inner->prefix =
        gf_arena_format(reader->arena, "%s%s/", use.scope->prefix, name);
    inner->origin = file.span;
    inner->caller = use.scope;
    inner->seed = use.scope->seed;
    gf_import_desc own = *import;
    own.float_result = has_float_result(use, import->float_result);
    if (!open_effect(reader, use, file, own, inner) ||
        !expand_scope(reader, inner, &own, depth + 1))
        return false;
    adopt_result(reader, use, name);
    return true;
}

static bool declare_pass(gf_reader *reader, gf_term pass, size_t position)
{
    if (reader->members[GF_SECTION_PASSES].count >= MAX_PASSES)
        return GF_FAIL(reader->diags, GF_DIAG_LIMIT, pass.node->span,
                       "the scene has over %d passes", MAX_PASSES);
    if (!gf_object_check_keys(reader, pass.node, &gf_pass_schema))
        return false;
    const char *name = name_pass(
        reader, pass, gf_arena_format(reader->arena, "pass%zu", position + 1));
    if (!name || !gf_levels_declare(reader, pass, name))
        return false;
    gf_reader_declare(reader, GF_SECTION_PASSES, pass.scope, name, pass);
    return true;
}

static bool expand_scope(gf_reader *reader, gf_scope *scope,
                         const gf_import_desc *import, int depth)
{
    const gf_term passes = {gf_node_get(scope->document, "passes"), scope};
    if (!passes.node)
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, scope->document->span,
                       "the scene needs the key 'passes'");
    if (passes.node->kind != GF_NODE_LIST || !passes.node->entries.count) {
        gf_error(reader->diags, GF_DIAG_BAD_VALUE, passes.node->span,
                 "'passes' must be a list of at least one pass");
        gf_hint(reader->diags, "start each pass with '- '");
        return false;
    }
    scope->first_pass = reader->members[GF_SECTION_PASSES].count;
    for (size_t i = 0; i < passes.node->entries.count; i++) {
        const gf_term pass = gf_term_item(passes, i);
        gf_import_desc own = *import;
        own.float_result &= i + 1 == passes.node->entries.count;
        if (!(gf_node_get(pass.node, "effect")
                  ? expand_effect(reader, pass, &own, depth)
                  : declare_pass(reader, pass, i)))
            return false;
    }
    return true;
}

bool gf_expand_passes(gf_reader *reader, gf_scope *scope,
                      const gf_import_desc *import)
{
    return expand_scope(reader, scope, import, 0);
}
