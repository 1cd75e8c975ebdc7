/* glslviewer.h: parts of the importer for glslViewer, glslCanvas and
 * glsl-canvas. */
#ifndef GF_IMPORT_GLSLVIEWER_H
#define GF_IMPORT_GLSLVIEWER_H

#include "import/host_pass.h"

/* Tells whether the shader uses what only glsl-canvas has. */
bool gf_glslviewer_is_canvas(gf_doc *doc, const gf_glsl *fragment);

/* Tells whether the file holds its own vertex shader, under VERTEX. */
bool gf_glslviewer_has_vertex_stage(gf_doc *doc);

/* Returns the first word of the comment after a declaration, or "". `uniform`
 * may be NULL. */
const char *gf_glslviewer_comment_word(gf_doc *doc,
                                       const gf_glsl_variable *uniform);

/* Declares a sampler as an input, with the file and the settings in its
 * comment. glsl-canvas clamps by default, and the others repeat. */
bool gf_glslviewer_declare_texture(gf_doc *doc, const gf_glsl_variable *sampler,
                                   bool canvas);

/* The passes that glslViewer runs over a buffer by itself.
 * Each appends passes that start from the pass `seed`, and end in one called
 * `name`. `step` is the open pass that does one step of the algorithm. */

/* A convolution pyramid: halved again and again, then doubled back. */
void gf_glslviewer_pyramid(const gf_host_pass *step, const char *seed,
                           const char *name, gf_size size);

/* A jump flood. */
void gf_glslviewer_flood(const gf_host_pass *step, const char *seed,
                         const char *name, gf_size size);

/* Makes the pass a buffer of this size. */
void gf_glslviewer_target(gf_host_pass *pass, gf_size size, const char *filter,
                          const char *wrap);

#endif
