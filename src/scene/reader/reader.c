#include "scene/reader/reader.h"
#include "scene/reader/field.h"

#include "base/path.h"
#include "base/text.h"
#include "scene/values/value.h"

#include <string.h>

enum { MAX_WORK = 20000000, MAX_DEPTH = 200 };

#define SECTION(key, schema)                                                   \
    {                                                                          \
#key, &(schema), offsetof(gf_scene, key)                               \
    }

const gf_section_info gf_sections[GF_SECTION_COUNT] = {
    [GF_SECTION_TEXTURES] = SECTION(textures, gf_texture_schema),
    [GF_SECTION_MESHES] = SECTION(meshes, gf_mesh_schema),
    [GF_SECTION_NODES] = SECTION(nodes, gf_scene_node_schema),
    [GF_SECTION_PATHS] = SECTION(paths, gf_path_schema),
    [GF_SECTION_PARTICLES] = SECTION(particles, gf_particles_schema),
    [GF_SECTION_STREAMS] = SECTION(streams, gf_stream_schema),
    [GF_SECTION_BUFFERS] = SECTION(buffers, gf_buffer_schema),
    [GF_SECTION_PASSES] = SECTION(passes, gf_pass_schema),
};

void gf_reader_store_members(gf_reader *reader)
{
    for (int section = 0; section < GF_SECTION_COUNT; section++) {
        const size_t count = reader->members[section].count;
        const size_t size = gf_sections[section].schema->size_bytes;
        char *items = gf_arena_alloc(reader->arena, count, size);
        for (size_t i = 0; i < count; i++)
            memcpy(items + i * size, reader->members[section].items[i].object,
                   size);
        gf_list_adopt((char *)reader->scene + gf_sections[section].list_offset,
                      items, count);
    }
}

bool gf_reader_spend(gf_reader *reader, size_t amount, gf_span span)
{
    reader->work += amount;
    if (reader->work <= MAX_WORK)
        return true;
    if (!gf_diags_failed(reader->diags))
        gf_error(reader->diags, GF_DIAG_LIMIT, span,
                 "the scene expands to over %d values", MAX_WORK);
    return false;
}

bool gf_reader_enter(gf_reader *reader, gf_span span)
{
    if (reader->depth == MAX_DEPTH)
        return GF_FAIL(reader->diags, GF_DIAG_LIMIT, span,
                       "this refers to itself, or is nested over %d deep",
                       MAX_DEPTH);
    if (!gf_reader_spend(reader, 1, span))
        return false;
    reader->depth++;
    return true;
}

void gf_reader_leave(gf_reader *reader)
{
    reader->depth--;
}

bool gf_reader_expect(gf_reader *reader, const gf_node *node, gf_node_kind kind,
                      const char *what)
{
    static const char *const kinds[] = {"a single value", "a list",
                                        "a map of keys and values", "code"};
    if (node->kind == kind)
        return true;
    return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, node->span,
                   "%s must be %s, not %s", what, kinds[kind],
                   kinds[node->kind]);
}

gf_term gf_term_get(gf_term map, const char *key)
{
    return (gf_term){gf_node_get(map.node, key), map.scope};
}

gf_term gf_term_item(gf_term container, size_t index)
{
    return (gf_term){container.node->entries.items[index].value,
                     container.scope};
}

void gf_scope_add_variable(gf_arena *arena, gf_scope *scope,
                           gf_variable variable)
{
    size_t index = scope->variables.count;
    /* A parameter named `light.color` comes first, and wins. */
    if (!gf_string_map_get(&scope->variable_indices, variable.name, &index))
        gf_string_map_put(arena, &scope->variable_indices, variable.name,
                          index);
    *GF_PUSH(arena, &scope->variables) = variable;
}

gf_variable *gf_scope_variable(const gf_scope *scope, const char *name)
{
    size_t index = 0;
    if (scope->level && gf_text_equals(name, scope->level->variable.name))
        return &scope->level->variable;
    if (gf_string_map_get(&scope->variable_indices, name, &index))
        return &scope->variables.items[index];
    /* An effect that has no light of its own takes its caller's. */
    return scope->caller && gf_text_starts(name, "light.")
               ? gf_scope_variable(scope->caller, name)
               : NULL;
}

static gf_variable *named_param(gf_term term)
{
    if (!term.node || term.node->kind != GF_NODE_TEXT)
        return NULL;
    gf_variable *variable = gf_scope_variable(term.scope, term.node->text);
    return variable && !variable->input ? variable : NULL;
}

gf_term gf_term_follow(gf_term term)
{
    /* A cycle is left as a name, for its reader to complain about. */
    const gf_variable *param = NULL;
    for (int i = 0; i < MAX_DEPTH && (param = named_param(term)); i++)
        term = param->value;
    return term;
}

bool gf_reader_text(gf_reader *reader, gf_term *term, const char *what)
{
    gf_variable *param = named_param(*term);
    if (param && !gf_param_is_numeric(reader, param))
        *term = gf_term_follow(*term);
    return gf_reader_expect(reader, term->node, GF_NODE_TEXT, what);
}

bool gf_reader_choice(gf_reader *reader, gf_term term,
                      const char *const *choices, const char *what, int *index)
{
    /* A choice is never hidden by a parameter of its name. */
    bool literal = false;
    for (size_t i = 0; term.node->kind == GF_NODE_TEXT && choices[i]; i++)
        literal |= gf_text_equals(term.node->text, choices[i]);
    if (!literal && !gf_reader_text(reader, &term, what))
        return false;
    const int choice = gf_spell_choose(term.node->text, choices, what,
                                       term.node->span, reader->diags);
    if (choice >= 0)
        *index = choice;
    return choice >= 0;
}

bool gf_reader_file(gf_reader *reader, gf_term term, gf_file_ref *file)
{
    if (!gf_reader_text(reader, &term, "a file's name"))
        return false;
    const gf_span span = term.node->span;
    *file = (gf_file_ref){gf_path_beside(reader->arena,
                                         span.source ? span.source->path : "",
                                         term.node->text),
                          span};
    return true;
}

size_t gf_reader_declare(gf_reader *reader, gf_section section, gf_scope *scope,
                         const char *name, gf_term term)
{
    const size_t index = reader->members[section].count;
    *GF_PUSH(reader->arena, &reader->members[section]) = (gf_member){
        .name = gf_arena_format(reader->arena, "%s%s", scope->prefix, name),
        .own_name = name,
        .term = term};
    gf_scope_add_name(reader->arena, scope, section, name, index);
    return index;
}

void gf_scope_add_name(gf_arena *arena, gf_scope *scope, gf_section section,
                       const char *name, size_t index)
{
    if (scope->level)
        scope = scope->level->outer;
    *GF_PUSH(arena, &scope->names[section]) = name;
    gf_string_map_put(arena, &scope->member_indices[section], name, index);
}

bool gf_scope_find(const gf_scope *scope, gf_section section, const char *name,
                   size_t *index)
{
    if (scope->level && section == GF_SECTION_PASSES &&
        gf_text_equals(name, "previous_level")) {
        *index = scope->level->previous_pass;
        return true;
    }
    if (scope->level)
        scope = scope->level->outer;
    return gf_string_map_get(&scope->member_indices[section], name, index);
}

/* Returns the declaration that a built-in name stands for, or NULL. */
static const gf_node *built_in(gf_arena *arena, gf_section section,
                               const char *name)
{
    const char *key = "color", *value = NULL;
    if (section == GF_SECTION_TEXTURES) {
        value = gf_text_equals(name, "white")   ? "#ffffff"
                : gf_text_equals(name, "black") ? "#000000"
                                                : NULL;
    } else if (section == GF_SECTION_MESHES) {
        key = "shape";
        for (const char *const *shape = gf_shape_names; *shape; shape++)
            value = gf_text_equals(name, *shape) ? *shape : value;
    }
    if (!value)
        return NULL;
    gf_node *map = gf_node_map(arena, GF_NOWHERE);
    gf_node_put(arena, map, key, gf_node_text(arena, GF_NOWHERE, "%s", value));
    return map;
}

bool gf_reader_find(gf_reader *reader, gf_scope *scope, gf_section section,
                    const char *name, size_t *index)
{
    if (gf_scope_find(scope, section, name, index))
        return true;
    const gf_node *node = built_in(reader->arena, section, name);
    if (node)
        *index = gf_reader_declare(reader, section, scope, name,
                                   (gf_term){node, scope});
    return node != NULL;
}

void gf_scope_offer(const gf_scope *scope, gf_section section, gf_spell *spell)
{
    if (scope->level)
        scope = scope->level->outer;
    for (size_t i = 0; i < scope->names[section].count; i++)
        gf_spell_offer(spell, scope->names[section].items[i]);
    for (const char *const *shape = gf_shape_names;
         section == GF_SECTION_MESHES && *shape; shape++)
        gf_spell_offer(spell, *shape);
}

bool gf_reader_ref(gf_reader *reader, gf_term term, gf_section section,
                   gf_ref *ref)
{
    if (!gf_reader_text(reader, &term, "a name"))
        return false;
    *ref = (gf_ref){.name = term.node->text, .span = term.node->span};
    if (gf_reader_find(reader, term.scope, section, ref->name, &ref->index))
        return true;

    gf_error(reader->diags, GF_DIAG_UNKNOWN_NAME, ref->span,
             "there is no %s named '%s'", gf_sections[section].schema->title,
             ref->name);
    gf_spell spell = {.word = ref->name};
    gf_scope_offer(term.scope, section, &spell);
    if (section == GF_SECTION_MESHES && strchr(ref->name, '.'))
        gf_hint(reader->diags,
                "declare a model first: meshes: { NAME: { file: %s } }",
                ref->name);
    else if (!gf_spell_hint(&spell, reader->diags))
        gf_hint(reader->diags, "declare it under '%s'",
                gf_sections[section].key);
    return false;
}
