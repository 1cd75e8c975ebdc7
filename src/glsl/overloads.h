/* overloads.h: lets a shader define functions with the names of built-in ones.
 *
 * ES 1.00 adds such a function to the built-in overloads, older versions lack
 * many of the names, and Mesa's desktop GLSL hides every built-in overload. So
 * the author's functions are renamed, and the built-in overloads that they do
 * not replace are given the new name too. */
#ifndef GF_GLSL_OVERLOADS_H
#define GF_GLSL_OVERLOADS_H

#include "glsl/rewrite.h"

bool gf_overloads_is_built_in(const char *name);

/* Declares the functions that forward to the built-in ones. */
void gf_overloads_forward(gf_rewrite *rewrite);

#endif
