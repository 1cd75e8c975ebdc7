/* stream.h: a strip that flows along a path. */
#ifndef GF_SCENE_STREAM_H
#define GF_SCENE_STREAM_H

#include "scene/schema.h"

typedef struct {
    gf_label label;
} gf_stream;

extern const gf_schema gf_stream_schema;

#endif
