/* advice.h: hints for the complaints that drivers commonly make. */
#ifndef GF_GLSL_ADVICE_H
#define GF_GLSL_ADVICE_H

#include "glsl/syntax.h"

#define GF_ADVICE_NO_BODY                                                      \
    "the function is declared, but has no body with these parameters"

/* Gives the latest diagnostic, which is about `token`, a hint. */
void gf_advise(const gf_glsl_tokens *shader, const gf_token *token,
               gf_diags *diags);

#endif
