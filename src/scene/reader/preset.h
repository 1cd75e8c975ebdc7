/* preset.h: materials, effects and scenes, which may be built in. */
#ifndef GF_SCENE_READER_PRESET_H
#define GF_SCENE_READER_PRESET_H

#include "scene/reader/reader.h"

/* Finds a YAML file that is named by its path, or is built in under `folder`.
 * `what` is a noun for errors. */
bool gf_preset_find(gf_reader *reader, gf_term name, const char *folder,
                    const char *what, gf_file_ref *file);

#endif
