#include "import/import.h"

#include "import/dialects.h"
#include "import/libretro.h"
#include "import/slice.h"

const char *const gf_dialect_names[] = {
    "auto",    "glsl",       "shadertoy", "isf", "transition",
    "sandbox", "glslviewer", "libretro",  NULL,
};

typedef bool importer(gf_doc *doc);

static importer *const importers[] = {
    [GF_DIALECT_GLSL] = gf_import_plain,
    [GF_DIALECT_SHADERTOY] = gf_import_shadertoy,
    [GF_DIALECT_ISF] = gf_import_isf,
    [GF_DIALECT_TRANSITION] = gf_import_transition,
    [GF_DIALECT_SANDBOX] = gf_import_sandbox,
    [GF_DIALECT_GLSLVIEWER] = gf_import_glslviewer,
    [GF_DIALECT_LIBRETRO] = gf_import_libretro,
};

const gf_node *gf_import(gf_inputs *inputs, const gf_import_desc *desc,
                         gf_diags *diags)
{
    gf_doc doc = gf_doc_start(inputs, desc, diags);
    if (!*gf_skip_space(desc->source->text)) {
        gf_error(diags, GF_DIAG_SYNTAX, GF_NOWHERE, "'%s' is empty",
                 desc->source->path);
        return NULL;
    }
    const gf_dialect dialect = desc->dialect == GF_DIALECT_AUTO
                                   ? gf_import_recognise(&doc)
                                   : desc->dialect;
    return importers[dialect](&doc) ? gf_doc_finish(&doc) : NULL;
}
