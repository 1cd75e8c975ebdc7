/* import.h: shaders written for other hosts, as scene documents.
 *
 * An importer builds the same tree that a YAML scene parses to, with `params`,
 * `inputs`, `textures` and `passes`. The loader reads it as the scene, or as an
 * effect when a pass names it, so importers never touch a gf_scene. */
#ifndef GF_IMPORT_IMPORT_H
#define GF_IMPORT_IMPORT_H

#include "import/import_desc.h"

/* By gf_dialect; ends with NULL. */
extern const char *const gf_dialect_names[];

/* Returns the document, or NULL with located errors. */
const gf_node *gf_import(gf_inputs *inputs, const gf_import_desc *desc,
                         gf_diags *diags);

#endif
