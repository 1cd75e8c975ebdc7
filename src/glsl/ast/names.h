/* names.h: what symbols are called in the driver's text. */
#ifndef GF_GLSL_AST_NAMES_H
#define GF_GLSL_AST_NAMES_H

#include "glsl/ast/ast.h"

/* The name of a symbol that the driver or another stage has to find. It is the
 * author's, unless the driver would take that for something else. */
const char *gf_names_for_driver(gf_arena *arena, const gf_symbol *symbol);

typedef struct {
    const char *printed, *original;
} gf_renaming;

typedef GF_LIST(gf_renaming) gf_renamings;

/* Sets `printed` on every symbol of the unit, so that none hides or overloads
 * another, and lists in `arena` those that are not the author's. */
void gf_names_assign(const gf_unit *unit, gf_arena *arena,
                     gf_renamings *renamings);

#endif
