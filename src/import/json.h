/* json.h: JSON as a tree of nodes that know where they were written.
 * Numbers, true and false become text, and a key whose value is null is left
 * out. The accessors take NULL, so that they can be chained. */
#ifndef GF_IMPORT_JSON_H
#define GF_IMPORT_JSON_H

#include "import/slice.h"
#include "scene/node.h"

typedef enum {
    GF_JSON_STRICT,
    /* Also trailing commas, no-break spaces, and line ends within strings. */
    GF_JSON_HAND_WRITTEN,
} gf_json_rules;

/* Parses part of a source. Returns NULL with a located error on failure. */
const gf_node *gf_json_parse(gf_arena *arena, const gf_source *source,
                             gf_slice text, gf_json_rules rules,
                             gf_diags *diags);

/* The text under `key`; "" if there is none. */
const char *gf_json_text(const gf_node *map, const char *key);

/* Tells whether `key` holds true or a positive number, quoted or not. */
bool gf_json_flag(const gf_node *map, const char *key);

/* Yields the node under `key`, or an empty one of that kind if there is none.
 * Returns NULL with an error if it is of another kind. */
const gf_node *gf_json_optional(const gf_node *map, const char *key,
                                gf_node_kind kind, gf_diags *diags);

/* The same, but it is also an error if there is none. */
const gf_node *gf_json_required(const gf_node *map, const char *key,
                                gf_node_kind kind, gf_diags *diags);

#endif
