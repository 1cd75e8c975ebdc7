/* model_bytes.h: looks over a model file before Assimp does, which hangs on
 * some files that were cut short, and reads others as if they were whole. */
#ifndef GF_WORLD_MODELS_MODEL_BYTES_H
#define GF_WORLD_MODELS_MODEL_BYTES_H

#include "base/file.h"

/* Returns what is wrong with the file, or NULL. It may respell the contents in
 * a way that Assimp reads rightly. `path` is only for its extension. */
const char *gf_model_bytes_prepare(const char *path, gf_blob *blob);

#endif
