/* builtins.h: the functions that GLSL has built in, in any version or stage.
 * The variables are declared in shaders/compiler/variables.glsl. */
#ifndef GF_GLSL_AST_BUILTINS_H
#define GF_GLSL_AST_BUILTINS_H

#include "base/spell.h"
#include "glsl/ast/ast.h"

bool gf_builtins_have(const char *name);
void gf_builtins_offer(gf_arena *arena, gf_spell *spell);

/* Appends the overloads that have the shape of these arguments. The extra
 * arguments of a function on textures or images get no parameters, and are left
 * for the driver to check. */
void gf_builtins_find(gf_unit *unit, const char *name, gf_ast *const *arguments,
                      size_t count, gf_symbols *overloads);

#endif
