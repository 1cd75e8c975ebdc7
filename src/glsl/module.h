/* module.h: what the files of this folder know about a loaded stage. */
#ifndef GF_GLSL_MODULE_H
#define GF_GLSL_MODULE_H

#include "glsl/ast/print.h"
#include "glsl/preprocess/preprocess.h"

typedef GF_LIST(const gf_glsl *) gf_glsl_list;

struct gf_glsl_module {
    gf_glsl_desc desc;
    gf_sources parts;
    gf_preprocessed text;
    gf_unit unit; /* as it was parsed; passes work on copies */
    /* Of Vulkan's GLSL. */
    const gf_ast *separate; /* the declarations of textures and samplers */
    gf_glsl_list *variants; /* of one shader, which all share the list */
};

struct gf_glsl_map {
    struct {
        const gf_glsl_module *module; /* or NULL */
        gf_printout printout;
    } stages[GF_STAGE_COUNT];
};

/* compile.c: gf_preprocess(), as Vulkan's GLSL if the text needs that.
 * `diags` must be empty. */
bool gf_module_preprocess(gf_inputs *inputs, gf_glsl_module *module,
                          gf_diags *diags);

/* compile.c: a copy for passes to work on, unless it has errors or no main().
 */
gf_unit gf_module_copy_unit(const gf_glsl_module *module, gf_arena *arena);

/* reflect.c: fills in the uniforms, inputs and outputs. */
bool gf_glsl_reflect(gf_glsl *shader, gf_diags *diags);

/* diagnostics.c: adds an error with the macro and the #include that led to it.
 * With no token, it is at the start of the last part. */
void gf_module_diagnose(const gf_glsl_module *module,
                        const gf_unit_error *error, gf_diags *diags);

/* foreign.c: gf_glsl_explain_foreign(), for one that may not have loaded. */
bool gf_module_explain_foreign(const gf_glsl_module *module, gf_diags *diags);

#endif
