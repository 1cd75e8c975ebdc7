/* keys.h: keyframes, with easings, holds and loops. */
#ifndef GF_SCENE_VALUES_KEYS_H
#define GF_SCENE_VALUES_KEYS_H

#include "scene/reader/reader.h"

/* Reads a map that has `keys` into one formula for each component. */
bool gf_keys_read(gf_reader *reader, gf_term map, gf_numbers *numbers);

#endif
