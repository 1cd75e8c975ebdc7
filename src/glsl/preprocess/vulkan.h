/* vulkan.h: how Vulkan's dialect of GLSL (GL_KHR_vulkan_glsl) is told from
 * OpenGL's, and the part of it that macros can supply. */
#ifndef GF_GLSL_PREPROCESS_VULKAN_H
#define GF_GLSL_PREPROCESS_VULKAN_H

#include "glsl/preprocess/preprocess.h"

#define GF_VULKAN_MACRO "VULKAN"

/* No driver sees these: the compiler does what they ask for. */
#define GF_VULKAN_EXTENSIONS                                                   \
    "GL_KHR_vulkan_glsl GL_EXT_nonuniform_qualifier GL_EXT_multiview "         \
    "GL_EXT_samplerless_texture_functions GL_EXT_fragment_shading_rate "       \
    "GL_EXT_scalar_block_layout GL_EXT_control_flow_attributes"

/* The text of each #define, and then NULL. */
extern const char *const gf_vulkan_macros[];

/* Tells whether text that was preprocessed as OpenGL's, even in vain, has
 * something that only Vulkan allows. */
bool gf_vulkan_is_needed(const gf_preprocessed *text);

/* Counts the tokens of a hint such as [[unroll]] at the start; 0 if none. */
size_t gf_vulkan_attribute_length(const gf_token *tokens, size_t count);

/* Fails with an error if the extension needs what only Vulkan can do. */
bool gf_vulkan_check_extension(const gf_token *name, gf_diags *diags);

#endif
