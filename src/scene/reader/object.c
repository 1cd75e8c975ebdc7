#include "scene/reader/object.h"

#include "base/text.h"
#include "scene/reader/field.h"

#include <string.h>

bool gf_label_has(const gf_label *label, const char *key)
{
    return gf_node_get(label->node, key) != NULL;
}

gf_span gf_label_span(const gf_label *label, const char *key)
{
    const gf_node *value = gf_node_get(label->node, key);
    return value ? value->span : label->span;
}

static const gf_field *find_field(const gf_schema *schema, const char *key)
{
    const gf_field *field = schema->fields;
    while (field->key && !gf_text_equals(field->key, key))
        field++;
    return field->key ? field : NULL;
}

static void refuse_key(gf_diags *diags, const gf_schema *schema,
                       const gf_entry *entry)
{
    gf_error(diags, GF_DIAG_UNKNOWN_KEY, entry->key_span, "unknown %s key '%s'",
             schema->title, entry->key);
    gf_spell spell = {.word = entry->key};
    gf_text all = {0};
    for (const gf_field *field = schema->fields; field->key; field++) {
        gf_spell_offer(&spell, field->key);
        gf_text_format(&all, "%s%s", all.length ? ", " : "", field->key);
    }
    if (!gf_spell_hint(&spell, diags) && all.length)
        gf_hint(diags, "the keys here are %s", all.bytes);
    gf_text_clear(&all);
}

static bool check_one_of(gf_diags *diags, const gf_node *map,
                         const gf_schema *schema)
{
    const char *given = NULL;
    gf_text all = {0};
    bool good = true;
    for (const char *const *key = schema->one_of; good && *key; key++) {
        const gf_entry *entry = gf_node_entry(map, *key);
        gf_text_format(&all, "%s%s", all.length ? ", " : "", *key);
        if (entry && given)
            good = GF_FAIL(diags, GF_DIAG_BAD_VALUE, entry->key_span,
                           "a %s cannot have both '%s' and '%s'", schema->title,
                           given, *key);
        given = entry ? *key : given;
    }
    if (!given)
        good = GF_FAIL(diags, GF_DIAG_BAD_VALUE, map->span,
                       "a %s needs one of these keys: %s", schema->title,
                       all.bytes);
    gf_text_clear(&all);
    return good;
}

bool gf_object_check_keys(gf_reader *reader, const gf_node *map,
                          const gf_schema *schema)
{
    if (map->kind != GF_NODE_MAP)
        return gf_reader_expect(
            reader, map, GF_NODE_MAP,
            gf_arena_format(reader->arena, "the %s", schema->title));
    enum { MOST_REPORTED = 5 };
    int unknown = 0;
    for (size_t i = 0; i < map->entries.count && unknown < MOST_REPORTED; i++) {
        if (!find_field(schema, map->entries.items[i].key)) {
            refuse_key(reader->diags, schema, &map->entries.items[i]);
            unknown++;
        }
    }
    if (unknown)
        return false;
    for (const gf_field *field = schema->fields; field->key; field++) {
        if (field->required && !gf_node_get(map, field->key))
            return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, map->span,
                           "the %s needs the key '%s'", schema->title,
                           field->key);
    }
    return !schema->one_of || check_one_of(reader->diags, map, schema);
}

const gf_node *gf_field_default(gf_reader *reader, const gf_field *field)
{
    if (!field->fallback)
        return NULL;
    for (size_t i = 0; i < reader->defaults.count; i++) {
        if (reader->defaults.items[i].key == field->fallback)
            return reader->defaults.items[i].value;
    }
    const gf_source *source = gf_source_create(
        reader->arena, "(default)", field->fallback, strlen(field->fallback));
    const gf_node *node =
        field->fallback[0] == '#'
            ? gf_node_text(reader->arena, GF_NOWHERE, "%s", field->fallback)
            : gf_node_parse(reader->arena, source, reader->diags);
    *GF_PUSH(reader->arena, &reader->defaults) =
        (gf_entry){.key = field->fallback, .value = node};
    return node;
}

static bool read_member(gf_reader *reader, gf_term map, const gf_field *field,
                        void *object)
{
    gf_term term = gf_term_get(map, field->key);
    if (field->offset == GF_NO_MEMBER)
        return true;
    if (!term.node)
        term.node = gf_field_default(reader, field);
    if (!term.node && field->type != GF_FIELD_OBJECT)
        return true;

    const char *outer_name = reader->random_name;
    if (term.node && term.node->kind != GF_NODE_TEXT)
        reader->random_name =
            gf_arena_format(reader->arena, "%s.%s", outer_name, field->key);
    const bool read =
        gf_field_read(reader, term, field, (char *)object + field->offset);
    reader->random_name = outer_name;
    return read;
}

bool gf_object_read_key(gf_reader *reader, gf_term map, const gf_schema *schema,
                        const char *key, void *object)
{
    return read_member(reader, map, find_field(schema, key), object);
}

static gf_term expand_shorthand(gf_reader *reader, gf_term term,
                                const gf_schema *schema)
{
    const gf_term followed = gf_term_follow(term);
    if (!term.node || followed.node->kind == GF_NODE_MAP || !schema->shorthand)
        return followed;
    gf_node *map = gf_node_map(reader->arena, term.node->span);
    gf_node_put(reader->arena, map, schema->shorthand, term.node);
    return (gf_term){map, term.scope};
}

bool gf_object_read(gf_reader *reader, gf_term term, const gf_schema *schema,
                    void *object)
{
    term = expand_shorthand(reader, term, schema);
    gf_label *label = object;
    label->node = term.node;
    label->span = term.node ? term.node->span : GF_NOWHERE;
    if ((term.node && !gf_object_check_keys(reader, term.node, schema)) ||
        !gf_reader_spend(reader, schema->size_bytes / 16, label->span) ||
        !gf_reader_enter(reader, label->span))
        return false;

    bool read = true;
    for (const gf_field *field = schema->fields; read && field->key; field++)
        read = read_member(reader, term, field, object);
    gf_reader_leave(reader);
    return read && (!term.node || !schema->check ||
                    schema->check(object, reader->diags));
}

void *gf_member_read(gf_reader *reader, gf_section section, size_t index)
{
    /* Reading may declare more members, and so move this one. */
    const gf_member member = reader->members[section].items[index];
    if (member.object || member.failed)
        return member.object;

    const gf_schema *schema = gf_sections[section].schema;
    gf_label *object = gf_arena_alloc(reader->arena, 1, schema->size_bytes);
    object->name = member.name;
    object->random_key =
        gf_random_key_for((uint64_t)member.term.scope->seed, member.own_name);
    const char *outer_name = reader->random_name;
    reader->random_name = member.own_name;
    const bool read = gf_object_read(reader, member.term, schema, object);
    reader->random_name = outer_name;
    reader->members[section].items[index].failed = !read;
    return reader->members[section].items[index].object = read ? object : NULL;
}
