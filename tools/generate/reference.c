/* docs/reference.md: every key of the scene format. */
#include "generate.h"

#include "scene/passes/uniform.h"
#include "scene/reader/catalog.h"
#include "scene/reader/reader.h"

#include <ctype.h>

static const char *link_to(gf_arena *arena, const gf_schema *schema)
{
    return gf_arena_format(arena, "[%s](#%s)", schema->title,
                           gf_catalog_slug(arena, schema));
}

static const char *numbers(gf_arena *arena, const gf_field *field)
{
    if (field->count < 2)
        return "number";
    return gf_arena_format(arena, "%s%zu numbers", field->spread ? "1 or " : "",
                           field->count);
}

static const char *rows(gf_arena *arena, const gf_field *field)
{
    if (field->count < 2 && field->max_count < 2)
        return "list of numbers";
    if (field->max_count > field->count)
        return gf_arena_format(arena, "rows of %zu to %zu numbers",
                               field->count, field->max_count);
    return gf_arena_format(arena, "rows of %zu numbers", field->count);
}

static const char *type_of(gf_arena *arena, const gf_field *field)
{
    static const char *const plain[] = {
        [GF_FIELD_BOOL] = "boolean",
        [GF_FIELD_INT] = "whole number",
        [GF_FIELD_RANGE] = "number or [low, high]",
        [GF_FIELD_COLOR] = "colour ~",
        [GF_FIELD_FIXED_COLOR] = "colour",
        [GF_FIELD_TEXT] = "text",
        [GF_FIELD_TEXTS] = "text or list",
        [GF_FIELD_SIZE] = "size",
        [GF_FIELD_RATE] = "rate",
        [GF_FIELD_FILE] = "file",
    };
    switch (field->type) {
    case GF_FIELD_REAL:
        return numbers(arena, field);
    case GF_FIELD_NUMBER:
        return gf_arena_format(arena, "%s ~", numbers(arena, field));
    case GF_FIELD_TABLE:
        return rows(arena, field);
    case GF_FIELD_ENUM:
        return gf_arena_format(arena, "`%s`",
                               joined(arena, field->choices, "`, `"));
    case GF_FIELD_REF:
        return gf_arena_format(
            arena, "name of a %s",
            link_to(arena, gf_sections[field->section].schema));
    case GF_FIELD_OBJECT:
        return link_to(arena, field->schema);
    case GF_FIELD_OBJECTS:
        return gf_arena_format(arena, "list: %s",
                               link_to(arena, field->schema));
    case GF_FIELD_NAMED:
        return gf_arena_format(arena, "%s: %s",
                               field->type_doc ? field->type_doc : "by name",
                               link_to(arena, field->schema));
    case GF_FIELD_NODE:
    case GF_FIELD_CUSTOM:
        if (!field->schema)
            return field->type_doc;
        return gf_arena_format(
            arena, "%s%s%s", field->type_doc ? field->type_doc : "",
            field->type_doc ? ": " : "", link_to(arena, field->schema));
    default:
        return plain[field->type];
    }
}

/* Bounds of a million and more only keep the arithmetic safe. */
static const char *range_of(gf_arena *arena, const gf_field *field)
{
    const bool low = field->min > -1e5 && (field->max != 0 || field->above_min);
    if (!low)
        return "";
    if (field->max <= field->min || field->max >= 1e5)
        return gf_arena_format(arena, ", %s %g",
                               field->above_min ? "above" : "from", field->min);
    return gf_arena_format(arena, ", %s%g to %g",
                           field->above_min ? "above " : "", field->min,
                           field->max);
}

static void print_schema(gf_arena *arena, const gf_schema *schema)
{
    printf("\n## %c%s\n\n%s", toupper(schema->title[0]), schema->title + 1,
           schema->doc ? schema->doc : "");
    if (schema->one_of)
        printf(" It has exactly one of `%s`.",
               joined(arena, schema->one_of, "`, `"));
    if (schema->shorthand)
        printf(" A value that is not a map is short for `%s`.",
               schema->shorthand);
    puts("\n\n| Key | Value | Default | Meaning |\n|---|---|---|---|");
    for (const gf_field *field = schema->fields; field->key; field++) {
        const char *fallback =
            field->fallback ? gf_arena_format(arena, "`%s`", field->fallback)
                            : "";
        printf("| `%s` | %s%s | %s | %s |\n", field->key, type_of(arena, field),
               range_of(arena, field), field->required ? "required" : fallback,
               escaped(arena, field->doc, "|"));
    }
}

void generate_reference(gf_arena *arena)
{
    puts("# Scene reference\n\n"
         "<!-- Made from the schema tables by `make docs`. -->\n\n"
         "Every key of a scene file. [Scenes](scenes.md) explains how they fit "
         "together.\nAny number may be an expression, and any value a "
         "parameter's "
         "name. Values marked\n~ may change with time.\n");
    const gf_catalog catalog = gf_catalog_create(arena);
    for (size_t i = 0; i < catalog.count; i++)
        printf("%s ·\n", link_to(arena, catalog.items[i]));
    puts("[bindings](#bindings)");
    for (size_t i = 0; i < catalog.count; i++)
        print_schema(arena, catalog.items[i]);

    puts("\n## Bindings\n\nValues that any uniform can take. A matrix may end "
         "in "
         "`.inverse`, and is cut to\nfit a `mat3`.\n\n| Name | Meaning "
         "|\n|---|---|");
    for (const gf_binding_name *known = gf_binding_names; known->name; known++)
        printf("| `%s` | %s |\n", known->name, known->doc);
    puts("| `IMAGE.size` | Width, height and depth of a texture or a pass. |\n"
         "| `IMAGE.straight` | True if the scene has `alpha` and the image's "
         "colour is not premultiplied. |\n"
         "| `NODE.position`, `NODE.matrix` | Where a node is, in world space. "
         "|\n"
         "| `PASS.camera.NAME`, `PASS.matrix.NAME` | Those above, for [another "
         "pass's camera](uniforms.md#another-passs-camera). |\n"
         "| `mesh.texture` | The base texture of what is drawn; else white. |\n"
         "| `mesh.NAME` | A texture or a factor of its "
         "[material](uniforms.md#a-models-material). |");
}
