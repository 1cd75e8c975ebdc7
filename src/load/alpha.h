/* alpha.h: decides, in one place, what the alpha of each pass means. */
#ifndef GF_LOAD_ALPHA_H
#define GF_LOAD_ALPHA_H

#include "scene/reader/reader.h"

/* Call once all passes are read. Sets their `alpha_is_opacity`, `mixes_colors`
 * and `premultiplied`, and gives those answers to the draws that ask. */
bool gf_alpha_derive(gf_reader *reader);

#endif
