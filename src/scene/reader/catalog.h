/* catalog.h: every schema of the scene format, for tools that describe it. */
#ifndef GF_SCENE_READER_CATALOG_H
#define GF_SCENE_READER_CATALOG_H

#include "scene/reader/schema.h"

#include <jansson.h>

typedef GF_LIST(const gf_schema *) gf_catalog;

/* The scene's first, and each followed by those that it leads to. */
gf_catalog gf_catalog_create(gf_arena *arena);

/* A schema's title with dashes for spaces, for links to it. */
const char *gf_catalog_slug(gf_arena *arena, const gf_schema *schema);

/* Returns a new JSON Schema, for editors. It knows every key; values are loose,
 * since a parameter's name can stand for any. */
json_t *gf_catalog_json_schema(void);

#endif
