/* attributes.h: which part of a vertex a shader's input asks for. */
#ifndef GF_RENDER_ATTRIBUTES_H
#define GF_RENDER_ATTRIBUTES_H

#include "gl/draw.h"
#include "glsl/glsl.h"

/* "position", "uv", ... by gf_attribute. */
extern const char *const gf_attribute_names[GF_ATTRIBUTE_COUNT];

/* Recognises the common spellings: a_uv, aTexCoord, vUv, in_texcoord0, ... */
bool gf_attribute_from_name(const char *name, gf_attribute *attribute);

/* Fails with an error unless vertex data can fill an input of this type. */
bool gf_attribute_check_type(const gf_glsl_variable *input, gf_diags *diags);

/* For an input of a vertex shader: by its name, else by its location. */
bool gf_attribute_for_input(const gf_glsl_variable *input,
                            gf_attribute *attribute, gf_diags *diags);

#endif
