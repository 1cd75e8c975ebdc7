#include "import/json.h"

#include "base/text.h"
#include "base/units.h"

#include <jansson.h>
#include <string.h>
#include <strings.h>

/* Jansson keeps no positions, but it does keep the order of keys, so a cursor
 * that steps over the text can follow a walk of its tree. */
typedef struct {
    gf_arena *arena;
    gf_span start;
    const char *text, *cursor;
} reader;

static const char *skip_string(const char *quote)
{
    const char *at = quote + 1;
    while (*at && *at != '"')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

static gf_span next_span(reader *in)
{
    static const char between[] = " \t\n,:]}";
    const char *at = in->cursor + strspn(in->cursor, between);
    if (*at == '"')
        in->cursor = skip_string(at);
    else if (*at == '{' || *at == '[')
        in->cursor = at + 1;
    else
        in->cursor = at + strcspn(at, between);
    return (gf_span){in->start.source,
                     in->start.offset + (size_t)(at - in->text)};
}

static const gf_node *convert(reader *in, json_t *json);

static const gf_node *convert_object(reader *in, json_t *json, gf_span span)
{
    gf_node *map = gf_node_map(in->arena, span);
    const char *key;
    json_t *member;
    json_object_foreach(json, key, member)
    {
        const gf_span key_span = next_span(in);
        const gf_node *value = convert(in, member);
        if (!json_is_null(member))
            *GF_PUSH(in->arena, &map->entries) = (gf_entry){
                gf_arena_copy(in->arena, key, strlen(key)), key_span, value};
    }
    return map;
}

static const gf_node *convert(reader *in, json_t *json)
{
    const gf_span span = next_span(in);
    if (json_is_object(json))
        return convert_object(in, json, span);
    if (json_is_array(json)) {
        gf_node *list = gf_node_list(in->arena, span);
        for (size_t i = 0; i < json_array_size(json); i++)
            gf_node_append(in->arena, list,
                           convert(in, json_array_get(json, i)));
        return list;
    }
    if (json_is_number(json))
        return gf_node_text(in->arena, span, "%.15g", json_number_value(json));
    if (json_is_string(json))
        return gf_node_text(in->arena, span, "%s", json_string_value(json));
    return gf_node_text(in->arena, span, "%s",
                        json_is_true(json) ? "true" : "false");
}

/* Puts spaces in place of what Jansson would refuse, so that offsets hold. */
static void blank_extensions(char *text)
{
    for (char *at = text; *at;) {
        if (*at == '"') {
            for (const char *end = skip_string(at); at < end; at++) {
                if (*at == '\t' || *at == '\n')
                    *at = ' ';
            }
            continue;
        }
        if (gf_text_starts(at, GF_NO_BREAK_SPACE))
            memset(at, ' ', strlen(GF_NO_BREAK_SPACE));
        if (*at == ',' && strspn(gf_skip_space(at + 1), "]}"))
            *at = ' ';
        at++;
    }
}

const gf_node *gf_json_parse(gf_arena *arena, const gf_source *source,
                             gf_slice text, gf_json_rules rules,
                             gf_diags *diags)
{
    char *copy = gf_arena_copy(arena, text.start, text.length);
    if (rules == GF_JSON_HAND_WRITTEN)
        blank_extensions(copy);
    reader in = {
        arena, {source, (size_t)(text.start - source->text)}, copy, copy};

    json_error_t error;
    json_t *json =
        json_loadb(copy, text.length, JSON_DECODE_INT_AS_REAL, &error);
    if (!json) {
        in.start.offset += error.position > 0 ? (size_t)error.position - 1 : 0;
        gf_error(diags, GF_DIAG_SYNTAX, in.start, "malformed JSON: %s",
                 error.text);
        return NULL;
    }
    const gf_node *root = convert(&in, json);
    json_decref(json);
    return root;
}

const char *gf_json_text(const gf_node *map, const char *key)
{
    const gf_node *node = gf_node_get(map, key);
    return node && node->kind == GF_NODE_TEXT ? node->text : "";
}

bool gf_json_flag(const gf_node *map, const char *key)
{
    const char *text = gf_json_text(map, key);
    double number;
    return strcasecmp(text, "true") == 0 || strcasecmp(text, "yes") == 0 ||
           (gf_real_parse(text, &number) && number > 0);
}

static const char *const kind_names[] = {[GF_NODE_TEXT] = "a string",
                                         [GF_NODE_LIST] = "an array",
                                         [GF_NODE_MAP] = "an object"};

const gf_node *gf_json_optional(const gf_node *map, const char *key,
                                gf_node_kind kind, gf_diags *diags)
{
    static const gf_node empty[] = {
        [GF_NODE_TEXT] = {.kind = GF_NODE_TEXT, .text = ""},
        [GF_NODE_LIST] = {.kind = GF_NODE_LIST},
        [GF_NODE_MAP] = {.kind = GF_NODE_MAP},
    };
    return gf_node_get(map, key) ? gf_json_required(map, key, kind, diags)
                                 : &empty[kind];
}

const gf_node *gf_json_required(const gf_node *map, const char *key,
                                gf_node_kind kind, gf_diags *diags)
{
    const gf_node *node = gf_node_get(map, key);
    if (node && node->kind == kind)
        return node;
    if (node)
        gf_error(diags, GF_DIAG_BAD_VALUE, node->span, "\"%s\" must be %s", key,
                 kind_names[kind]);
    else
        gf_error(diags, GF_DIAG_BAD_VALUE, map->span,
                 "expected an object with \"%s\"", key);
    return NULL;
}
