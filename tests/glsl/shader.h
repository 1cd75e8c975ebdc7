/* shader.h: loads shaders from strings. Results last as long as the test. */
#ifndef GF_TESTS_GLSL_SHADER_H
#define GF_TESTS_GLSL_SHADER_H

#include "glsl/glsl.h"
#include "support/test.h"

/* The diagnostics of the calls below. */
gf_diags *shader_diags(void);

/* Adds `text` to the parts of `desc` as a.frag, and loads it; or gives NULL. */
const gf_glsl *shader_try(gf_glsl_desc desc, const char *text);

/* A fragment shader that must load. */
const gf_glsl *shader_load(const char *text);

/* The first error of a fragment shader that must not load. */
const gf_diag *shader_error(const char *text);

/* Emits stages that must have no error. */
gf_glsl_program shader_emit(gf_glsl_emit_desc desc);

/* Its tokens after preprocessing, with a space between each two. */
const char *shader_tokens(gf_glsl_desc desc, const char *text);

/* Returns `count` copies of `text`. */
const char *repeated(const char *text, size_t count);

#endif
