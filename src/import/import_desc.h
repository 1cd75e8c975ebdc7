/* import_desc.h: a shader to import, and the settings that it is used with. */
#ifndef GF_IMPORT_IMPORT_DESC_H
#define GF_IMPORT_IMPORT_DESC_H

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
    GF_DIALECT_LIBRETRO,
} gf_dialect;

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

#endif
