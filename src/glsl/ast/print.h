/* print.h: from a tree to desktop GLSL, in the compatibility profile. Parsing
 * the text gives the same tree, but for names. */
#ifndef GF_GLSL_AST_PRINT_H
#define GF_GLSL_AST_PRINT_H

#include "glsl/ast/names.h"

typedef struct {
    const char *text;
    size_t first_line; /* after the directives */
    GF_LIST(const gf_token *)
    lines; /* from there, the author's places or NULL */
    gf_renamings renamings;
} gf_printout;

/* `directives` follow #version, each after a line break. The result is in
 * `arena`. */
gf_printout gf_print_unit(const gf_unit *unit, const char *directives,
                          gf_arena *arena);

#endif
