/* node.h: a document as a tree whose nodes know where they were written.
 * YAML files are parsed into one; importers build one. Nodes live in an arena,
 * and may be shared, so a finished tree is never changed. */
#ifndef GF_SCENE_NODE_H
#define GF_SCENE_NODE_H

#include "base/diag.h"
#include "base/string_map.h"

typedef enum {
    GF_NODE_TEXT,
    GF_NODE_LIST,
    GF_NODE_MAP,
    GF_NODE_SOURCE, /* shader text in place of a file's name */
} gf_node_kind;

typedef struct gf_node gf_node;

typedef struct {
    const char *key; /* NULL in a list */
    gf_span key_span;
    const gf_node *value;
} gf_entry;

struct gf_node {
    gf_node_kind kind;
    /* A relative path in the node is relative to this span's source. */
    gf_span span;
    const char *text;          /* GF_NODE_TEXT */
    const gf_source *source;   /* GF_NODE_SOURCE */
    GF_LIST(gf_entry) entries; /* GF_NODE_LIST and GF_NODE_MAP, in order */
};

gf_node *gf_node_text(gf_arena *arena, gf_span span, const char *format, ...)
    GF_PRINTF(3, 4);
gf_node *gf_node_number(gf_arena *arena, gf_span span, double value);
gf_node *gf_node_source(gf_arena *arena, const gf_source *source);
gf_node *gf_node_list(gf_arena *arena, gf_span span);
gf_node *gf_node_map(gf_arena *arena, gf_span span);

void gf_node_append(gf_arena *arena, gf_node *list, const gf_node *value);

/* Sets a key, replacing any value that it had. `key` is not copied. */
void gf_node_put(gf_arena *arena, gf_node *map, const char *key,
                 const gf_node *value);

/* Return NULL if `map` is NULL, is not a map, or lacks the key. */
const gf_entry *gf_node_entry(const gf_node *map, const char *key);
const gf_node *gf_node_get(const gf_node *map, const char *key);

/* Speeds up many searches of one map, which may grow meanwhile. Zero is new. */
typedef struct {
    gf_string_map positions;
    size_t indexed;
} gf_node_index;

/* As gf_node_entry(), in constant time however large the map is. */
gf_entry *gf_node_find(gf_arena *arena, gf_node_index *index,
                       const gf_node *map, const char *key);

/* Returns a map with the entries of both; those of `over` win. Where both have
 * a map under one key, these are merged too, to `depth` further levels. Either
 * may be NULL. */
gf_node *gf_node_merge(gf_arena *arena, const gf_node *under,
                       const gf_node *over, int depth);

/* Parses one YAML document, with anchors and merge keys applied. Returns NULL
 * with a located error on failure. */
const gf_node *gf_node_parse(gf_arena *arena, const gf_source *source,
                             gf_diags *diags);

#endif
