/* import.h: shaders written for other hosts, as scene documents.
 *
 * An importer builds the same tree that a YAML scene parses to, with `params`,
 * `inputs`, `textures` and `passes`. The loader reads it as the scene, or as an
 * effect when a pass names it, so importers never touch a gf_scene. */
#ifndef GF_IMPORT_IMPORT_H
#define GF_IMPORT_IMPORT_H

#include "base/units.h"
#include "glsl/glsl.h"
#include "scene/node.h"

typedef enum {
    GF_DIALECT_AUTO,
    GF_DIALECT_GLSL,
    GF_DIALECT_SHADERTOY,
    GF_DIALECT_ISF,
    GF_DIALECT_TRANSITION,
    GF_DIALECT_SANDBOX,
    GF_DIALECT_GLSLVIEWER,
} gf_dialect;

/* In the order above; ends with NULL. */
extern const char *const gf_dialect_names[];

typedef struct {
    const gf_source *source;
    gf_dialect dialect;
    /* A map of what --set or the pass's `with` gives. The loader applies these,
     * and rejects a name that is in neither `params` nor `inputs`. */
    const gf_node *given;
    gf_size size; /* of the frame; buffers are sized from it */
    gf_defines defines;
    gf_strings include_folders;
    const char *media_folder; /* or NULL */
    bool placeholders;
    /* The effect's result has a float `format`, so it holds data. */
    bool float_result;
} gf_import_desc;

/* Returns the document, or NULL with located errors. */
const gf_node *gf_import(gf_inputs *inputs, const gf_import_desc *desc,
                         gf_diags *diags);

#endif
