/* scope.h: which declaration each name refers to, as the parser goes along. */
#ifndef GF_GLSL_SCOPE_H
#define GF_GLSL_SCOPE_H

#include "glsl/syntax.h"

/* Zero, with `shader` set, is the empty global scope. */
typedef struct {
    gf_glsl_tokens *shader;
    gf_declarations visible;
    int depth;
} gf_scopes;

void gf_scope_open(gf_scopes *scopes);
void gf_scope_close(gf_scopes *scopes);

/* Adds a copy to the shader's declarations. Its name is not yet visible. */
gf_declaration *gf_scope_add(gf_scopes *scopes,
                             const gf_declaration *declaration);

/* Makes its name refer to it until the present scope closes. */
void gf_scope_bind(gf_scopes *scopes, gf_declaration *declaration);

/* Returns the struct that a type's name refers to, or NULL. */
const gf_declaration *gf_scope_resolve_type(gf_scopes *scopes, size_t name);

/* Links the names of an expression, and counts their uses and writes. Where in
 * doubt, a use counts as a write. */
void gf_scope_resolve(gf_scopes *scopes, gf_token_range expression);

#endif
