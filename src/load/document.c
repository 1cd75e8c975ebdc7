#include "load/document.h"

#include "base/builtin.h"
#include "base/path.h"
#include "base/text.h"
#include "load/picture.h"
#include "scene/reader/object.h"
#include "scene/reader/preset.h"

#include <string.h>

enum { MAX_INCLUDE_DEPTH = 16 };

static size_t item_count(const gf_node *one_or_list)
{
    if (!one_or_list)
        return 0;
    return one_or_list->kind == GF_NODE_LIST ? one_or_list->entries.count : 1;
}

static const gf_node *item_at(const gf_node *one_or_list, size_t index)
{
    return one_or_list->kind == GF_NODE_LIST
               ? one_or_list->entries.items[index].value
               : one_or_list;
}

bool gf_document_locate(gf_reader *reader, gf_file_ref *file)
{
    if (!gf_builtin_is_path(file->path) || strpbrk(file->path, "./"))
        return true;
    const gf_node *name = gf_node_text(reader->arena, file->span, "%s",
                                       file->path + strlen(GF_BUILTIN));
    gf_scope no_names = {0};
    return gf_preset_find(reader, (gf_term){name, &no_names},
                          GF_BUILTIN "scenes/", "a built-in scene", file);
}

static const gf_node *read_yaml(gf_reader *reader, gf_file_ref file, int depth)
{
    if (depth > MAX_INCLUDE_DEPTH) {
        gf_error(reader->diags, GF_DIAG_LIMIT, file.span,
                 "'%s' includes itself, or includes are nested over %d deep",
                 gf_path_name(file.path), MAX_INCLUDE_DEPTH);
        return NULL;
    }
    const gf_source *source = gf_inputs_text(reader->scene->inputs, file.path,
                                             file.span, reader->diags);
    if (!source ||
        !gf_reader_spend(reader, 2000 + source->length / 4, file.span))
        return NULL;
    const gf_node *own = gf_node_parse(reader->arena, source, reader->diags);
    if (!own || !gf_reader_expect(reader, own, GF_NODE_MAP, "a scene"))
        return NULL;

    const gf_node *includes = gf_node_get(own, "include"), *under = NULL;
    for (size_t i = 0; i < item_count(includes); i++) {
        gf_scope no_names = {0};
        gf_file_ref next;
        if (!gf_reader_file(reader, (gf_term){item_at(includes, i), &no_names},
                            &next) ||
            !gf_document_locate(reader, &next))
            return NULL;
        const gf_node *included = read_yaml(reader, next, depth + 1);
        if (!included)
            return NULL;
        under = gf_node_merge(reader->arena, under, included, 1);
    }
    return gf_node_merge(reader->arena, under, own, 1);
}

static const gf_node *read_shader(gf_reader *reader, gf_file_ref file,
                                  gf_import_desc import)
{
    gf_inputs *inputs = reader->scene->inputs;
    import.source = gf_inputs_text(inputs, file.path, file.span, reader->diags);
    return import.source ? gf_import(inputs, &import, reader->diags) : NULL;
}

static const gf_node *read_any(gf_reader *reader, gf_file_ref file,
                               gf_import_desc import)
{
    if (gf_path_is_scene(file.path)) {
        const gf_node *scene = read_yaml(reader, file, 0);
        return scene ? gf_picture_lend_header(reader, scene, import.given)
                     : NULL;
    }
    if (!gf_path_is_picture(file.path))
        return read_shader(reader, file, import);
    const gf_node *scene =
        read_yaml(reader, (gf_file_ref){GF_PICTURE_SCENE, file.span}, 0);
    return scene ? gf_picture_show(reader, file, scene) : NULL;
}

const gf_node *gf_document_read(gf_reader *reader, gf_file_ref file,
                                gf_import_desc import)
{
    const gf_node *document = read_any(reader, file, import);
    /* The version comes first: a newer one explains any unknown key. */
    if (!document ||
        !gf_object_read_key(reader, (gf_term){document, NULL}, &gf_scene_schema,
                            "version", reader->scene) ||
        !gf_object_check_keys(reader, document, &gf_scene_schema))
        return NULL;
    return document;
}

/* Sets `*map` to a top-level map, which is empty if the key is absent. */
static bool get_map(gf_reader *reader, const gf_scope *scope, const char *key,
                    const gf_node **map)
{
    static const gf_node empty = {.kind = GF_NODE_MAP};
    const gf_node *node = gf_node_get(scope->document, key);
    *map = node ? node : &empty;
    return gf_reader_expect(reader, *map, GF_NODE_MAP,
                            gf_arena_format(reader->arena, "'%s'", key));
}

static bool declare_variables(gf_reader *reader, gf_scope *scope, bool inputs)
{
    const gf_node *map = NULL;
    if (!get_map(reader, scope, inputs ? "inputs" : "params", &map))
        return false;
    for (size_t i = 0; i < map->entries.count; i++) {
        const gf_entry *entry = &map->entries.items[i];
        if (inputs && gf_scope_variable(scope, entry->key))
            return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, entry->key_span,
                           "'%s' is both a parameter and an input", entry->key);
        gf_scope_add_variable(
            reader->arena, scope,
            (gf_variable){
                .name = entry->key,
                .span = entry->key_span,
                .value = {inputs ? NULL : entry->value, scope},
                .declared = entry->value,
                .input = inputs ? entry->value : NULL,
            });
    }
    return true;
}

static bool declare_light(gf_reader *reader, gf_scope *scope)
{
    if (scope->caller && !gf_node_get(scope->document, "light"))
        return true;
    const gf_node *light = NULL;
    if (!get_map(reader, scope, "light", &light) ||
        !gf_object_check_keys(reader, light, &gf_light_schema))
        return false;
    for (const gf_field *field = gf_light_schema.fields; field->key; field++) {
        const gf_node *value = gf_node_get(light, field->key);
        value = value ? value : gf_field_default(reader, field);
        gf_scope_add_variable(
            reader->arena, scope,
            (gf_variable){
                .name = gf_arena_format(reader->arena, "light.%s", field->key),
                .span = value->span,
                .value = {value, scope},
                .implicit = true,
            });
    }
    return true;
}

static bool refuse_given(gf_reader *reader, const gf_scope *scope,
                         const gf_entry *entry)
{
    gf_spell spell = {.word = entry->key};
    gf_text all = {0};
    for (size_t i = 0; i < scope->variables.count; i++) {
        const gf_variable *variable = &scope->variables.items[i];
        gf_spell_offer(&spell, variable->name);
        if (!variable->implicit && variable->name[0] != '_')
            gf_text_format(&all, "%s%s", all.length ? ", " : "",
                           variable->name);
    }
    const gf_source *source = scope->document->span.source;
    gf_error(reader->diags, GF_DIAG_UNKNOWN_NAME, entry->key_span,
             "%s has no parameter '%s'",
             source ? gf_path_name(source->path) : "the scene", entry->key);
    if (!gf_spell_hint(&spell, reader->diags))
        gf_hint(reader->diags, "it has %s", all.length ? all.bytes : "none");
    gf_text_clear(&all);
    return false;
}

static bool apply_given(gf_reader *reader, gf_scope *scope, gf_term given)
{
    for (size_t i = 0; given.node && i < given.node->entries.count; i++) {
        const gf_entry *entry = &given.node->entries.items[i];
        gf_variable *variable = gf_scope_variable(scope, entry->key);
        if (!variable || (variable->implicit && scope != reader->root))
            return refuse_given(reader, scope, entry);
        variable->value = gf_term_item(given, i);
    }
    return true;
}

bool gf_document_check_image_name(gf_reader *reader, const gf_scope *scope,
                                  const char *name, gf_span span)
{
    size_t index = 0;
    if (!name[0] || strpbrk(name, "./"))
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, span,
                       "'%s' cannot name an image: it needs letters, and no "
                       "dot or slash",
                       name);
    if (gf_scope_find(scope, GF_SECTION_TEXTURES, name, &index) ||
        gf_scope_find(scope, GF_SECTION_PASSES, name, &index))
        return GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, span,
                       "another pass or texture is named '%s'", name);
    return true;
}

static bool declare_section(gf_reader *reader, gf_scope *scope,
                            gf_section section)
{
    const gf_node *map = NULL;
    if (!get_map(reader, scope, gf_sections[section].key, &map))
        return false;
    for (size_t i = 0; i < map->entries.count; i++) {
        const gf_entry *entry = &map->entries.items[i];
        if (section == GF_SECTION_TEXTURES &&
            !gf_document_check_image_name(reader, scope, entry->key,
                                          entry->key_span))
            return false;
        gf_reader_declare(reader, section, scope, entry->key,
                          (gf_term){entry->value, scope});
    }
    return true;
}

bool gf_document_declare(gf_reader *reader, gf_scope *scope, gf_term given)
{
    const gf_node *groups = NULL;
    bool good = declare_variables(reader, scope, false) &&
                declare_variables(reader, scope, true) &&
                declare_light(reader, scope) &&
                apply_given(reader, scope, given) &&
                get_map(reader, scope, "groups", &groups);
    for (int section = 0; good && section < GF_SECTION_PASSES; section++)
        good = declare_section(reader, scope, (gf_section)section);
    return good;
}

bool gf_document_add_folders(gf_reader *reader, gf_scope *scope)
{
    const gf_node *folders = gf_node_get(scope->document, "include_folders");
    for (size_t i = 0; i < item_count(folders); i++) {
        gf_file_ref folder;
        if (!gf_reader_file(reader, (gf_term){item_at(folders, i), scope},
                            &folder))
            return false;
        *GF_PUSH(reader->arena, &reader->scene->include_folders) = folder.path;
    }
    return true;
}

bool gf_document_read_seed(gf_reader *reader, gf_scope *scope)
{
    gf_scene header = {.seed = scope->seed};
    reader->random_name = "scene";
    const bool read =
        !gf_node_get(scope->document, "seed") ||
        gf_object_read_key(reader, (gf_term){scope->document, scope},
                           &gf_scene_schema, "seed", &header);
    scope->seed = header.seed;
    return read;
}
