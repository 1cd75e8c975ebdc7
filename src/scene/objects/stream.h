/* stream.h: a strip that flows along a path. */
#ifndef GF_SCENE_OBJECTS_STREAM_H
#define GF_SCENE_OBJECTS_STREAM_H

#include "scene/reader/schema.h"

typedef struct {
    gf_label label;
    gf_ref path;
    double speed;
    gf_table loads; /* rows of seconds on and off; empty is always on */
    double period;  /* zero if the loads do not repeat */
    double fade;
    double width, height, lift;
    double texture_length;
} gf_stream;

extern const gf_schema gf_stream_schema;

#endif
