/* overrides.h: what the command line changes in a scene, as nodes. */
#ifndef GF_LOAD_OVERRIDES_H
#define GF_LOAD_OVERRIDES_H

#include "load/options.h"

/* Returns the map of the --set options, or NULL with an error. */
const gf_node *gf_overrides_given(gf_arena *arena, const gf_strings *sets,
                                  gf_diags *diags);

/* Appends macros that are written NAME or NAME=VALUE. */
void gf_overrides_add_defines(gf_arena *arena, const gf_strings *written,
                              gf_defines *defines);

/* Returns the document with the size, rate, duration and alpha of `options`. */
const gf_node *gf_overrides_apply(gf_arena *arena, const gf_node *document,
                                  const gf_load_options *options);

#endif
