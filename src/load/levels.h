/* levels.h: a pass with `levels` becomes one pass for each mip level, named
 * "NAME/level0" and so on, and then the pass NAME, which gathers them. */
#ifndef GF_LOAD_LEVELS_H
#define GF_LOAD_LEVELS_H

#include "scene/reader/reader.h"

/* Declares the passes of the levels, if it has any. Declare it next. */
bool gf_levels_declare(gf_reader *reader, gf_term pass, const char *name);

/* Call once a pass has the size of level 0. Gives a level its own size, and
 * makes the pass that gathers them a copy. */
bool gf_levels_derive(gf_reader *reader, size_t index);

/* Drops the draws that are never visible in a level, since they may name a
 * `previous_level` that level 0 lacks. */
void gf_levels_drop_hidden_draws(gf_pass *level);

#endif
