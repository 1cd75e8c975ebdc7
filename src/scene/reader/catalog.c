#include "scene/reader/catalog.h"

#include "scene/reader/object.h"

#include <string.h>

static void add(gf_arena *arena, gf_catalog *catalog, const gf_schema *schema)
{
    for (size_t i = 0; i < catalog->count; i++) {
        if (catalog->items[i] == schema)
            return;
    }
    *GF_PUSH(arena, catalog) = schema;
    for (const gf_field *field = schema->fields; field->key; field++) {
        if (field->schema)
            add(arena, catalog, field->schema);
    }
}

gf_catalog gf_catalog_create(gf_arena *arena)
{
    gf_catalog catalog = {0};
    add(arena, &catalog, &gf_scene_schema);
    add(arena, &catalog, &gf_sampler_schema);
    add(arena, &catalog, &gf_keys_schema);
    add(arena, &catalog, &gf_random_schema);
    return catalog;
}

const char *gf_catalog_slug(gf_arena *arena, const gf_schema *schema)
{
    char *name = gf_arena_format(arena, "%s", schema->title);
    for (char *space = name; (space = strchr(space, ' '));)
        *space = '-';
    return name;
}

static json_t *reference(gf_arena *arena, const gf_schema *schema)
{
    return json_pack("{ss+}", "$ref", "#/definitions/",
                     gf_catalog_slug(arena, schema));
}

/* A reference that also allows whatever else may stand in the schema's place.
 */
static json_t *either(gf_arena *arena, const gf_schema *schema)
{
    const gf_schema *other = schema == &gf_pass_schema    ? &gf_effect_schema
                             : schema == &gf_input_schema ? &gf_texture_schema
                             : schema == &gf_keys_schema  ? &gf_random_schema
                                                          : NULL;
    json_t *options = json_pack("[o]", reference(arena, schema));
    if (other)
        json_array_append_new(options, reference(arena, other));
    if (schema == &gf_transform_schema || schema == &gf_vertex_input_schema) {
        json_array_append_new(options, reference(arena, &gf_keys_schema));
        json_array_append_new(options, reference(arena, &gf_random_schema));
    }
    return json_pack("{so}", "anyOf", options);
}

static json_t *describe_choices(const char *const *choices)
{
    json_t *names = json_array();
    for (; *choices; choices++)
        json_array_append_new(names, json_string(*choices));
    return json_pack("{s[{so}{s[ss]}]}", "anyOf", "enum", names, "type",
                     "string", "boolean");
}

static json_t *describe_value(gf_arena *arena, const gf_field *field)
{
    if (field->type == GF_FIELD_NAMED ||
        field->schema == &gf_vertex_input_schema)
        return json_pack("{so}", "additionalProperties",
                         either(arena, field->schema));
    if (field->type == GF_FIELD_OBJECTS)
        return json_pack("{so}", "items", either(arena, field->schema));
    if (field->schema == &gf_blend_schema)
        return json_pack("{s[oo]}", "anyOf", describe_choices(gf_blend_names),
                         either(arena, field->schema));
    if (field->schema)
        return either(arena, field->schema);
    if (field->choices)
        return describe_choices(field->choices);
    if (field->type == GF_FIELD_NUMBER || field->type == GF_FIELD_COLOR)
        return either(arena, &gf_keys_schema);
    if (field->type == GF_FIELD_BOOL)
        return json_pack("{s[sss]}", "type", "boolean", "number", "string");
    return json_object();
}

/* With no "type", `properties` binds only maps and `items` only lists. */
static json_t *describe_schema(gf_arena *arena, const gf_schema *schema)
{
    json_t *properties = json_pack("{s{}}", "<<");
    for (const gf_field *field = schema->fields; field->key; field++) {
        json_t *value = describe_value(arena, field);
        json_object_set_new(value, "description", json_string(field->doc));
        json_object_set_new(properties, field->key, value);
    }
    json_t *described =
        json_pack("{ss* so sb}", "description", schema->doc, "properties",
                  properties, "additionalProperties", false);
    if (schema == &gf_draw_schema)
        json_object_set_new(described, "items", reference(arena, schema));
    return described;
}

json_t *gf_catalog_json_schema(void)
{
    gf_arena arena = {0};
    const gf_catalog catalog = gf_catalog_create(&arena);
    json_t *definitions = json_object();
    for (size_t i = 0; i < catalog.count; i++)
        json_object_set_new(definitions,
                            gf_catalog_slug(&arena, catalog.items[i]),
                            describe_schema(&arena, catalog.items[i]));
    json_t *root = json_pack("{ss ss ss s[o] so}", "$schema",
                             "http://json-schema.org/draft-07/schema#", "title",
                             "goldframe scene", "type", "object", "allOf",
                             reference(&arena, &gf_scene_schema), "definitions",
                             definitions);
    gf_arena_clear(&arena);
    return root;
}
