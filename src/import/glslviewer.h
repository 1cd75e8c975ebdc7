/* glslviewer.h: the passes that glslViewer runs over a buffer by itself. */
#ifndef GF_IMPORT_GLSLVIEWER_H
#define GF_IMPORT_GLSLVIEWER_H

#include "import/host_pass.h"

/* Each appends passes that start from the pass `seed`, and end in one called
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
