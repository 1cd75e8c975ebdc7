#include "import/isf_header.h"

#include "base/spell.h"
#include "base/text.h"
#include "import/json.h"

#include <string.h>

gf_slice gf_isf_find_header(gf_doc *doc)
{
    /* A licence may come first, in comments of either kind. */
    for (const gf_lexeme *token = gf_code_tokens(doc, doc->desc->source);
         token->kind != GF_TOKEN_END; token++) {
        if (!gf_text_starts(token->text, "/*"))
            continue;
        const char *brace = gf_skip_space(token->text + 2);
        if (*brace == '{' && strspn(gf_skip_space(brace + 1), "\"}"))
            return gf_code_comment_text(token);
    }
    return (gf_slice){0};
}

static int find_buffer(const gf_isf_header *header, const char *name)
{
    for (size_t i = 0; i < header->buffers.count; i++) {
        if (gf_text_equals(header->buffers.items[i].name, name))
            return (int)i;
    }
    return -1;
}

/* Names are written into GLSL declarations. */
static bool check_name(gf_doc *doc, const gf_isf_header *header,
                       const char *name, gf_span span)
{
    if (!gf_code_is_identifier(doc, name))
        return GF_FAIL(doc->diags, GF_DIAG_BAD_VALUE, span,
                       "'%s' cannot be the name of a GLSL variable", name);
    if (header->inputs.count + header->buffers.count == GF_ISF_MAX_INPUTS)
        return GF_FAIL(doc->diags, GF_DIAG_LIMIT, span,
                       "more than %d inputs and buffers", GF_ISF_MAX_INPUTS);
    bool taken = find_buffer(header, name) >= 0;
    for (size_t i = 0; i < header->inputs.count; i++)
        taken |= gf_text_equals(header->inputs.items[i].name, name);
    return !taken || GF_FAIL(doc->diags, GF_DIAG_BAD_VALUE, span,
                             "'%s' is declared twice", name);
}

static bool read_input(gf_doc *doc, const gf_node *json, gf_isf_header *header)
{
    static const char *const types[] = {"event",    "bool",  "long",  "float",
                                        "point2D",  "color", "image", "audio",
                                        "audioFFT", "cube",  NULL};
    const gf_node *name =
        gf_json_required(json, "NAME", GF_NODE_TEXT, doc->diags);
    const gf_node *type =
        name ? gf_json_required(json, "TYPE", GF_NODE_TEXT, doc->diags) : NULL;
    if (!type || !check_name(doc, header, name->text, name->span))
        return false;
    const int index = gf_spell_choose(type->text, types, "input type",
                                      type->span, doc->diags);
    if (index >= 0)
        *GF_PUSH(doc->arena, &header->inputs) = (gf_isf_input){
            .name = name->text, .type = (gf_isf_type)index, .json = json};
    return index >= 0;
}

/* IMPORTED is an object by name, or in older files an array with NAME keys. */
static bool read_import(gf_doc *doc, const gf_entry *entry,
                        gf_isf_header *header)
{
    const gf_node *json = entry->value;
    const bool cube = gf_text_equals(gf_json_text(json, "TYPE"), "cube");
    const char *name = gf_json_text(json, "NAME");
    name = *name || !entry->key ? name : entry->key;
    const gf_node *path = gf_json_required(
        json, "PATH", cube ? GF_NODE_LIST : GF_NODE_TEXT, doc->diags);
    if (!path || !check_name(doc, header, name, entry->key_span))
        return false;
    *GF_PUSH(doc->arena, &header->inputs) =
        (gf_isf_input){name, cube ? GF_ISF_CUBE : GF_ISF_IMAGE, json, path};
    return true;
}

/* Several passes may draw to one buffer, and each may describe it. Returns its
 * index, or -1 with an error. */
static int read_buffer(gf_doc *doc, const char *name, const gf_node *json,
                       gf_isf_header *header)
{
    static const char *const sides[] = {"WIDTH", "HEIGHT"};
    int index = find_buffer(header, name);
    if (index < 0) {
        if (!check_name(doc, header, name, json->span))
            return -1;
        index = (int)header->buffers.count;
        GF_PUSH(doc->arena, &header->buffers)->name = name;
    }
    gf_isf_buffer *buffer = &header->buffers.items[index];
    buffer->persistent |=
        gf_json_flag(json, "PERSISTENT") || gf_json_flag(json, "persistent");
    buffer->is_float |= gf_json_flag(json, "FLOAT");
    for (size_t i = 0; i < GF_COUNT(sides); i++) {
        const gf_node *side =
            gf_json_optional(json, sides[i], GF_NODE_TEXT, doc->diags);
        if (!side)
            return -1;
        if (*side->text)
            buffer->sides[i] = side;
    }
    return index;
}

/* Version 1 lists these apart: as names, or as an object of descriptions. */
static bool read_persistent(gf_doc *doc, const gf_entry *entry,
                            gf_isf_header *header)
{
    const gf_node *json = entry->value;
    const char *name = json->kind == GF_NODE_TEXT ? json->text : "";
    const int index =
        read_buffer(doc, entry->key ? entry->key : name, json, header);
    if (index >= 0)
        header->buffers.items[index].persistent = true;
    return index >= 0;
}

static bool read_pass(gf_doc *doc, const gf_node *json, gf_isf_header *header)
{
    if (header->targets.count == GF_ISF_MAX_PASSES)
        return GF_FAIL(doc->diags, GF_DIAG_LIMIT, json->span,
                       "more than %d passes", GF_ISF_MAX_PASSES);
    const char *target = gf_json_text(json, "TARGET");
    const int index = *target ? read_buffer(doc, target, json, header) : -1;
    *GF_PUSH(doc->arena, &header->targets) = index;
    return !*target || index >= 0;
}

static bool read_object(gf_doc *doc, const gf_node *root, gf_isf_header *header)
{
    const gf_node *inputs =
        gf_json_optional(root, "INPUTS", GF_NODE_LIST, doc->diags);
    const gf_node *passes =
        gf_json_optional(root, "PASSES", GF_NODE_LIST, doc->diags);
    const gf_node *imported = gf_node_get(root, "IMPORTED");
    const gf_node *persistent = gf_node_get(root, "PERSISTENT_BUFFERS");

    bool ok = inputs && passes;
    for (size_t i = 0; ok && i < inputs->entries.count; i++)
        ok = read_input(doc, inputs->entries.items[i].value, header);
    for (size_t i = 0; ok && imported && i < imported->entries.count; i++)
        ok = read_import(doc, &imported->entries.items[i], header);
    for (size_t i = 0; ok && persistent && i < persistent->entries.count; i++)
        ok = read_persistent(doc, &persistent->entries.items[i], header);
    for (size_t i = 0; ok && i < passes->entries.count; i++)
        ok = read_pass(doc, passes->entries.items[i].value, header);
    if (!header->targets.count)
        *GF_PUSH(doc->arena, &header->targets) = -1;
    return ok;
}

bool gf_isf_read_header(gf_doc *doc, gf_isf_header *header)
{
    const gf_source *source = doc->desc->source;
    const gf_slice text = gf_isf_find_header(doc);
    if (!text.start) {
        gf_error(doc->diags, GF_DIAG_SYNTAX, doc->span,
                 "this file has no ISF header");
        gf_hint(doc->diags, "ISF starts with a JSON object in a comment, such "
                            "as /*{\"INPUTS\": []}*/");
        return false;
    }
    const gf_node *root = gf_json_parse(doc->arena, source, text,
                                        GF_JSON_HAND_WRITTEN, doc->diags);
    return root && read_object(doc, root, header);
}
