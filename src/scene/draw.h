/* draw.h: reads the draws of a pass, with materials and groups expanded. */
#ifndef GF_SCENE_DRAW_H
#define GF_SCENE_DRAW_H

#include "scene/reader.h"

/* Appends one draw or a list of them to `pass`. */
bool gf_draws_read(gf_reader *reader, gf_term draws, gf_pass *pass);

/* Finds a YAML file that is named by its path, or is built in under `folder`.
 * `what` is a noun for errors. */
bool gf_library_find(gf_reader *reader, gf_term name, const char *folder,
                     const char *what, gf_file_ref *file);

#endif
