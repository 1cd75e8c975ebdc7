/* Turns libyaml's events into a tree of nodes. */
#include "scene/node.h"

#include "base/text.h"

#include <string.h>
#include <yaml.h>

enum {
    MAX_DEPTH = 64,
    MAX_KEYS = 10000,
    MAX_NODES = 4000000, /* counting each use of an anchor in full */
};

typedef struct {
    const char *name;
    const gf_node *node;
    size_t node_count;
    int height;
} anchor;

typedef struct {
    yaml_parser_t yaml;
    yaml_event_t event;
    gf_arena *arena;
    const gf_source *source;
    gf_diags *diags;
    size_t characters, bytes; /* one place in the text, measured both ways */
    GF_LIST(anchor) anchors;
    size_t node_count;
    int depth, deepest;
} parser;

/* libyaml counts characters, and spans count bytes. */
static gf_span span_at(parser *p, yaml_mark_t mark)
{
    if (mark.index < p->characters)
        p->characters = p->bytes = 0;
    for (; p->characters < mark.index && p->bytes < p->source->length;
         p->characters++) {
        do
            p->bytes++;
        while (((unsigned char)p->source->text[p->bytes] & 0xC0) == 0x80);
    }
    return (gf_span){p->source, p->bytes};
}

static void report_problem(parser *p)
{
    const yaml_parser_t *yaml = &p->yaml;
    const char *problem = yaml->problem ? yaml->problem : "out of memory";
    if (yaml->error == YAML_READER_ERROR) {
        gf_error(p->diags, GF_DIAG_SYNTAX,
                 (gf_span){p->source, yaml->problem_offset},
                 "this is not UTF-8 text: %s", problem);
        gf_hint(p->diags, "save the file as UTF-8");
        return;
    }
    const gf_span span = span_at(p, yaml->problem_mark);
    const char *at = p->source->text + span.offset;
    if (*at == '\t' || strstr(problem, "tab character")) {
        gf_error(p->diags, GF_DIAG_SYNTAX, span,
                 "a tab is used for indentation");
        gf_hint(p->diags, "YAML is indented with spaces only");
        return;
    }
    gf_error(p->diags, GF_DIAG_SYNTAX, span, "invalid YAML: %s", problem);
    if (yaml->context && strstr(yaml->context, "flow"))
        gf_hint(p->diags,
                "close the bracket that opens on line %zu, and put quotes "
                "around any value in it that holds # [ ] { } ? : or a comma",
                yaml->context_mark.line + 1);
    else
        gf_hint(p->diags, "check the indentation, and put quotes around a "
                          "value that holds ': ' or starts with a symbol");
}

/* Text that was copied from a web page often has these in place of spaces.
 * YAML reads them as letters, and would fail somewhere else or not at all. */
static bool check_spaces(parser *p)
{
    const char *text = p->source->text;
    for (const char *at = text; *at; at++) {
        if (strchr("#\"'", *at)) {
            at += strcspn(at, "\n") - 1; /* a comment or quoted text */
        } else if (gf_text_starts(at, "\xC2\xA0") &&
                   (at == text || strchr("\n :-,", at[-1]))) {
            gf_error(p->diags, GF_DIAG_SYNTAX,
                     (gf_span){p->source, (size_t)(at - text)},
                     "this is a no-break space, which YAML takes for a letter");
            gf_hint(p->diags, "replace each with a plain space");
            return false;
        }
    }
    return true;
}

static bool advance(parser *p)
{
    yaml_event_delete(&p->event);
    if (yaml_parser_parse(&p->yaml, &p->event))
        return true;
    report_problem(p);
    return false;
}

static bool within_limits(parser *p, gf_span span, int height)
{
    if (p->depth + height > p->deepest)
        p->deepest = p->depth + height;
    if (p->deepest > MAX_DEPTH)
        return GF_FAIL(p->diags, GF_DIAG_LIMIT, span,
                       "lists and maps are nested over %d deep", MAX_DEPTH);
    if (p->node_count > MAX_NODES)
        return GF_FAIL(p->diags, GF_DIAG_LIMIT, span,
                       "the file expands to over %d values", MAX_NODES);
    return true;
}

static const gf_node *parse_node(parser *p, const gf_entry *key);

static const gf_node *parse_alias(parser *p, gf_span span)
{
    const char *name = (const char *)p->event.data.alias.anchor;
    for (size_t i = p->anchors.count; i-- > 0;) {
        const anchor *found = &p->anchors.items[i];
        if (gf_text_equals(found->name, name)) {
            p->node_count += found->node_count;
            return within_limits(p, span, found->height) ? found->node : NULL;
        }
    }
    gf_error(p->diags, GF_DIAG_UNKNOWN_NAME, span,
             "no anchor '&%s' is complete before this alias", name);
    return NULL;
}

static void report_empty(parser *p, const gf_entry *key, gf_span span)
{
    if (!key) {
        gf_error(p->diags, GF_DIAG_SYNTAX, span, "a value is missing");
    } else if (strchr(key->key, ')') ||
               !key->key[strspn(key->key, "0123456789")]) {
        gf_error(p->diags, GF_DIAG_SYNTAX, key->key_span,
                 "YAML took the comma before '%s' for the end of a value",
                 key->key);
        gf_hint(p->diags, "write decimals with a point, and put quotes around "
                          "an expression that holds a comma");
        return;
    } else {
        gf_error(p->diags, GF_DIAG_SYNTAX, key->key_span, "'%s' has no value",
                 key->key);
    }
    gf_hint(p->diags, "a colour needs quotes, as in \"#ff8800\", because # "
                      "starts a comment; a colon needs a space after it");
}

static const gf_node *parse_scalar(parser *p, const gf_entry *key, gf_span span)
{
    const char *text = (const char *)p->event.data.scalar.value;
    const size_t length = p->event.data.scalar.length;
    if (!length && p->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE) {
        report_empty(p, key, span);
        return NULL;
    }
    if (strlen(text) != length) {
        gf_error(p->diags, GF_DIAG_SYNTAX, span, "text cannot hold a NUL");
        return NULL;
    }
    gf_node *node = GF_NEW(p->arena, gf_node);
    *node = (gf_node){.kind = GF_NODE_TEXT,
                      .span = span,
                      .text = gf_arena_copy(p->arena, text, length)};
    return node;
}

static const gf_node *parse_list(parser *p, gf_span span)
{
    gf_node *list = gf_node_list(p->arena, span);
    while (advance(p)) {
        if (p->event.type == YAML_SEQUENCE_END_EVENT)
            return list;
        const gf_node *item = parse_node(p, NULL);
        if (!item)
            break;
        gf_node_append(p->arena, list, item);
    }
    return NULL;
}

static bool parse_entry(parser *p, gf_node *map, gf_node_index *keys)
{
    const gf_node *key = parse_node(p, NULL);
    if (!key)
        return false;
    if (key->kind != GF_NODE_TEXT)
        return GF_FAIL(p->diags, GF_DIAG_SYNTAX, key->span,
                       "a key must be a name");
    if (gf_node_find(p->arena, keys, map, key->text)) {
        gf_error(p->diags, GF_DIAG_SYNTAX, key->span,
                 "the key '%s' is repeated", key->text);
        gf_hint(p->diags, "keep one; in a list, start each item with '- '");
        return false;
    }
    if (map->entries.count == MAX_KEYS)
        return GF_FAIL(p->diags, GF_DIAG_LIMIT, key->span,
                       "a map has over %d keys", MAX_KEYS);
    gf_entry entry = {.key = key->text, .key_span = key->span};
    entry.value = advance(p) ? parse_node(p, &entry) : NULL;
    if (entry.value)
        *GF_PUSH(p->arena, &map->entries) = entry;
    return entry.value != NULL;
}

/* Adds what `merged`, a map or a list of maps, has and `map` lacks. */
static bool add_missing(parser *p, gf_node *map, gf_node_index *keys,
                        const gf_node *merged)
{
    if (merged->kind == GF_NODE_TEXT)
        return GF_FAIL(p->diags, GF_DIAG_SYNTAX, merged->span,
                       "'<<' takes a map or a list of maps");
    for (size_t i = 0; i < merged->entries.count; i++) {
        const gf_entry *entry = &merged->entries.items[i];
        if (!entry->key && !add_missing(p, map, keys, entry->value))
            return false;
        if (entry->key && !gf_node_find(p->arena, keys, map, entry->key))
            *GF_PUSH(p->arena, &map->entries) = *entry;
    }
    return true;
}

static const gf_node *apply_merge_key(parser *p, const gf_node *map)
{
    const gf_entry *merge = gf_node_entry(map, "<<");
    if (!merge)
        return map;
    gf_node *whole = gf_node_map(p->arena, map->span);
    for (size_t i = 0; i < map->entries.count; i++) {
        if (&map->entries.items[i] != merge)
            *GF_PUSH(p->arena, &whole->entries) = map->entries.items[i];
    }
    gf_node_index keys = {0};
    return add_missing(p, whole, &keys, merge->value) ? whole : NULL;
}

static const gf_node *parse_map(parser *p, gf_span span)
{
    gf_node *map = gf_node_map(p->arena, span);
    gf_node_index keys = {0};
    while (advance(p)) {
        if (p->event.type == YAML_MAPPING_END_EVENT)
            return apply_merge_key(p, map);
        if (!parse_entry(p, map, &keys))
            break;
    }
    return NULL;
}

static const char *anchor_name(parser *p)
{
    const yaml_event_t *event = &p->event;
    const yaml_char_t *name = event->type == YAML_SCALAR_EVENT
                                  ? event->data.scalar.anchor
                              : event->type == YAML_SEQUENCE_START_EVENT
                                  ? event->data.sequence_start.anchor
                                  : event->data.mapping_start.anchor;
    return name ? gf_arena_format(p->arena, "%s", (const char *)name) : NULL;
}

/* A tag would take the start of a value such as `!lit + 0.5` with it. YAML's
 * own tags only restate what the key says. */
static bool check_tag(parser *p, gf_span span)
{
    static const char *const harmless[] = {
        YAML_STR_TAG, YAML_INT_TAG, YAML_FLOAT_TAG,           YAML_BOOL_TAG,
        YAML_SEQ_TAG, YAML_MAP_TAG, "tag:yaml.org,2002:merge"};
    const yaml_event_t *event = &p->event;
    const yaml_char_t *tag = event->type == YAML_SCALAR_EVENT
                                 ? event->data.scalar.tag
                             : event->type == YAML_SEQUENCE_START_EVENT
                                 ? event->data.sequence_start.tag
                                 : event->data.mapping_start.tag;
    for (size_t i = 0; tag && i < GF_COUNT(harmless); i++) {
        if (gf_text_equals((const char *)tag, harmless[i]))
            return true;
    }
    if (!tag)
        return true;
    gf_error(p->diags, GF_DIAG_SYNTAX, span,
             "YAML takes '%s' for a tag, and a scene has none",
             (const char *)tag);
    gf_hint(p->diags, "for \"not x\", write x == 0; put quotes around a name "
                      "that starts with !");
    return false;
}

/* Parses the node that starts at the current event, and stops at its last. */
static const gf_node *parse_node(parser *p, const gf_entry *key)
{
    const gf_span span = span_at(p, p->event.start_mark);
    if (p->event.type == YAML_ALIAS_EVENT)
        return parse_alias(p, span);

    const char *name = anchor_name(p);
    const size_t nodes_before = p->node_count++;
    const int deepest_before = p->deepest;
    p->deepest = 0;
    if (!check_tag(p, span) || !within_limits(p, span, 1))
        return NULL;
    p->depth++;
    const gf_node *node =
        p->event.type == YAML_SCALAR_EVENT ? parse_scalar(p, key, span)
        : p->event.type == YAML_SEQUENCE_START_EVENT ? parse_list(p, span)
                                                     : parse_map(p, span);
    p->depth--;
    if (node && name)
        *GF_PUSH(p->arena, &p->anchors) = (anchor){
            name, node, p->node_count - nodes_before, p->deepest - p->depth};
    if (deepest_before > p->deepest)
        p->deepest = deepest_before;
    return node;
}

static bool advance_twice(parser *p)
{
    if (!advance(p))
        return false;
    return advance(p);
}

static const gf_node *parse_document(parser *p)
{
    if (!check_spaces(p) || !advance_twice(p))
        return NULL;
    if (p->event.type == YAML_STREAM_END_EVENT) {
        gf_error(p->diags, GF_DIAG_SYNTAX, (gf_span){.source = p->source},
                 "the file is empty");
        return NULL;
    }
    const gf_node *root = advance(p) ? parse_node(p, NULL) : NULL;
    if (!root || !advance_twice(p))
        return NULL;
    if (p->event.type == YAML_STREAM_END_EVENT)
        return root;
    gf_error(p->diags, GF_DIAG_SYNTAX, span_at(p, p->event.start_mark),
             "a second YAML document starts here; a file holds one");
    return NULL;
}

const gf_node *gf_node_parse(gf_arena *arena, const gf_source *source,
                             gf_diags *diags)
{
    parser p = {.arena = arena, .source = source, .diags = diags};
    gf_memory_require(yaml_parser_initialize(&p.yaml) ? &p : NULL);
    yaml_parser_set_input_string(&p.yaml, (const unsigned char *)source->text,
                                 source->length);
    yaml_parser_set_encoding(&p.yaml, YAML_UTF8_ENCODING);
    const gf_node *root = parse_document(&p);
    yaml_event_delete(&p.event);
    yaml_parser_delete(&p.yaml);
    return root;
}
