#include "import/document.h"

#include "base/spell.h"
#include "base/text.h"

#include <string.h>

gf_doc gf_doc_start(gf_inputs *files, const gf_import_desc *desc,
                    gf_diags *diags)
{
    gf_doc doc = {.desc = desc,
                  .files = files,
                  .arena = &files->arena,
                  .diags = diags,
                  .span = {.source = desc->source}};
    doc.params = gf_doc_map(&doc);
    doc.inputs = gf_doc_map(&doc);
    doc.textures = gf_doc_map(&doc);
    doc.passes = gf_node_list(doc.arena, doc.span);
    return doc;
}

static void offer_keys(gf_spell *spell, const gf_node *map)
{
    for (size_t i = 0; i < map->entries.count; i++)
        gf_spell_offer(spell, map->entries.items[i].key);
}

static bool takes(const gf_doc *doc, const gf_entry *given)
{
    if (gf_node_get(doc->params, given->key) ||
        gf_node_get(doc->inputs, given->key))
        return true;

    gf_error(doc->diags, GF_DIAG_UNKNOWN_NAME, given->key_span,
             "'%s' has no uniform, parameter or image named '%s'",
             doc->desc->source->path, given->key);
    gf_spell spell = {.word = given->key};
    offer_keys(&spell, doc->params);
    offer_keys(&spell, doc->inputs);
    for (size_t i = 0; i < doc->uniform_names.count; i++) {
        if (!gf_text_equals(doc->uniform_names.items[i], given->key))
            gf_spell_offer(&spell, doc->uniform_names.items[i]);
    }
    gf_spell_hint(&spell, doc->diags);
    return false;
}

const gf_node *gf_doc_finish(gf_doc *doc)
{
    const gf_node *given = doc->desc->given;
    for (size_t i = 0; given && i < given->entries.count; i++) {
        if (!takes(doc, &given->entries.items[i]))
            return NULL;
    }
    gf_node *root = gf_doc_map(doc);
    gf_node_put(doc->arena, root, "params", doc->params);
    gf_node_put(doc->arena, root, "inputs", doc->inputs);
    gf_node_put(doc->arena, root, "textures", doc->textures);
    gf_node_put(doc->arena, root, "passes", doc->passes);
    return root;
}

static gf_node *split(gf_doc *doc, const char *words)
{
    if (!strchr(words, ' '))
        return gf_node_text(doc->arena, doc->span, "%s", words);
    gf_node *list = gf_node_list(doc->arena, doc->span);
    while (*words) {
        const size_t length = strcspn(words, " ");
        gf_node_append(
            doc->arena, list,
            gf_node_text(doc->arena, doc->span, "%.*s", (int)length, words));
        words += length + strspn(words + length, " ");
    }
    return list;
}

gf_node *gf_doc_value(gf_doc *doc, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *words = gf_arena_vformat(doc->arena, format, arguments);
    va_end(arguments);
    return split(doc, words);
}

void gf_doc_set(gf_doc *doc, gf_node *map, const char *key, const char *format,
                ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *words = gf_arena_vformat(doc->arena, format, arguments);
    va_end(arguments);
    gf_node_put(doc->arena, map, key, split(doc, words));
}

gf_node *gf_doc_map(gf_doc *doc)
{
    return gf_node_map(doc->arena, doc->span);
}

const gf_node *gf_doc_given(const gf_doc *doc, const char *name)
{
    return gf_node_get(doc->desc->given, name);
}

const gf_node *gf_doc_option(gf_doc *doc, const char *name,
                             const char *fallback)
{
    const gf_node *given = gf_doc_given(doc, name);
    if (!given)
        return gf_node_text(doc->arena, doc->span, "%s", fallback);
    if (given->kind != GF_NODE_TEXT) {
        gf_error(doc->diags, GF_DIAG_BAD_VALUE, given->span,
                 "'%s' takes one value, such as %s", name, fallback);
        return NULL;
    }
    gf_doc_set(doc, doc->params, name, "0");
    return given;
}

int gf_doc_choice(gf_doc *doc, const char *name, const char *const *choices)
{
    const gf_node *word = gf_doc_option(doc, name, choices[0]);
    return word ? gf_spell_choose(word->text, choices, name, word->span,
                                  doc->diags)
                : -1;
}

static bool is_taken(const gf_doc *doc, const char *name)
{
    for (size_t i = 0; i < doc->passes->entries.count; i++) {
        const gf_node *pass = doc->passes->entries.items[i].value;
        if (gf_text_equals(gf_node_get(pass, "name")->text, name))
            return true;
    }
    return gf_node_get(doc->params, name) || gf_node_get(doc->inputs, name) ||
           gf_node_get(doc->textures, name) || gf_doc_given(doc, name);
}

const char *gf_doc_fresh_name(gf_doc *doc, const char *name)
{
    const char *fresh = name;
    for (int number = 2; is_taken(doc, fresh); number++)
        fresh = gf_arena_format(doc->arena, "%s_%d", name, number);
    return fresh;
}

gf_node *gf_doc_input(gf_doc *doc, const char *name, gf_span span)
{
    if (gf_node_get(doc->inputs, name))
        return NULL;
    gf_node *input = gf_node_map(doc->arena, span);
    gf_node_put(doc->arena, input, "default",
                gf_node_text(doc->arena, span, "%s",
                             doc->has_main_input ? "required" : "last"));
    gf_doc_set(doc, input, "filter", "downscale");
    gf_node_put(doc->arena, doc->inputs, name, input);
    doc->has_main_input = true;
    return input;
}

gf_node *gf_doc_sound_input(gf_doc *doc, const char *name, const char *listen,
                            gf_span span)
{
    if (gf_node_get(doc->inputs, name))
        return NULL;
    gf_node *input = gf_node_map(doc->arena, span);
    gf_node_put(doc->arena, input, "default",
                gf_node_text(doc->arena, span, "required"));
    gf_doc_set(doc, input, "listen", "%s", listen);
    gf_node_put(doc->arena, doc->inputs, name, input);
    return input;
}

const char *gf_doc_given_file(const gf_doc *doc, const char *name)
{
    const gf_node *given = gf_doc_given(doc, name);
    if (given && given->kind == GF_NODE_MAP)
        given = gf_node_get(given, "file");
    return given && given->kind == GF_NODE_TEXT ? given->text : "";
}

gf_node *gf_doc_color_texture(gf_doc *doc, const char *color, gf_size size)
{
    gf_node *texture = gf_doc_map(doc);
    gf_doc_set(doc, texture, "color", "%s", color);
    gf_doc_set(doc, texture, "size", "%dx%d", size.width, size.height);
    return texture;
}

gf_node *gf_doc_sampled(gf_doc *doc, const char *image, const char *filter,
                        const char *wrap)
{
    gf_node *value = gf_doc_map(doc);
    gf_doc_set(doc, value, "texture", "%s", image);
    gf_doc_set(doc, value, "filter", "%s", filter);
    gf_doc_set(doc, value, "wrap", "%s", wrap);
    return value;
}
