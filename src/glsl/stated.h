/* stated.h: the author's own code, in the version that it states, for a driver
 * to judge. Includes are spliced in and conditionals follow the branches that
 * are drawn; macros, precision and all else are as they were written. */
#ifndef GF_GLSL_STATED_H
#define GF_GLSL_STATED_H

#include "glsl/glsl.h"

typedef struct {
    const char *language; /* "GLSL ES 3.00" */
    const char *minimal;  /* a shader that any driver with that version takes */
    gf_span version_span;
    gf_stage stage;
    bool variable_initialisers; /* its host allows them for globals */
    gf_glsl_program program;    /* with the text of `stage` */
} gf_glsl_stated;

/* Returns false if the shader states neither a version of ES nor `core`, is
 * Vulkan's, or cannot be preprocessed. */
bool gf_glsl_state(gf_inputs *inputs, const gf_glsl_desc *desc,
                   gf_glsl_stated *stated);

/* Adds the errors of a compiler's log, apart from those about what WebGL
 * allows a shader for the web. */
void gf_glsl_stated_report(const gf_glsl_stated *stated, const char *log,
                           gf_diags *diags);

#endif
