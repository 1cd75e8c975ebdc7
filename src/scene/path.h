/* path.h: a line through space that things follow. */
#ifndef GF_SCENE_PATH_H
#define GF_SCENE_PATH_H

#include "scene/schema.h"

typedef struct {
    gf_label label;
} gf_path;

extern const gf_schema gf_path_schema;

#endif
