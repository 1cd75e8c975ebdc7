/* vulkan.h: turns Vulkan's GLSL into OpenGL's. These run once, on a stage that
 * has just been parsed, since they decide which uniforms it has. */
#ifndef GF_GLSL_PASSES_VULKAN_VULKAN_H
#define GF_GLSL_PASSES_VULKAN_VULKAN_H

#include "glsl/passes/pass.h"

/* Gives the uniforms layouts that OpenGL takes, names that no other stage has,
 * and sizes where they have none. */
void gf_vulkan_lower_interface(gf_unit *unit);

/* Replaces separate textures and samplers by one combined sampler for each pair
 * that is used. Returns a BLOCK with the declarations that it has taken out.
 * With `nonuniform`, pixels may pick different elements of any such array. */
gf_ast *gf_vulkan_combine_samplers(gf_unit *unit, bool nonuniform);

#endif
