/* attributes.h: which part of a vertex a shader's input asks for. */
#ifndef GF_RENDER_ATTRIBUTES_H
#define GF_RENDER_ATTRIBUTES_H

#include "glsl/glsl.h"
#include "scene/passes/vertex_input.h"

/* Recognises the common spellings: a_uv, aTexCoord, vUv, in_texcoord0, ... */
bool gf_attribute_from_name(const char *name, gf_attribute *attribute);

/* The position at location 0 and a vec2 of UVs at location 1 are all that
 * engines agree on. */
bool gf_attribute_from_location(const gf_glsl_variable *input,
                                gf_attribute *attribute);

/* Tells whether the attribute can fill an input of this type. */
bool gf_attribute_fits(gf_attribute attribute, const gf_glsl_variable *input);

/* Fails with an error unless it can. */
bool gf_attribute_check_type(gf_attribute attribute,
                             const gf_glsl_variable *input, gf_diags *diags);

#endif
