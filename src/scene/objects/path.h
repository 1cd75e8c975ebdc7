/* path.h: a line through space that things follow. */
#ifndef GF_SCENE_OBJECTS_PATH_H
#define GF_SCENE_OBJECTS_PATH_H

#include "scene/reader/schema.h"

/* A line if `line` is above zero, else an arc. */
typedef struct {
    gf_label label;
    double line;
    double arc, radius; /* degrees to the left */
} gf_path_segment;

/* Has either segments or points. */
typedef struct {
    gf_label label;
    GF_LIST(gf_path_segment) segments;
    double start[3], heading;
    gf_table points; /* rows of x, y, z and degrees of bank */
    double corners;  /* above zero, the points are joined by lines */
    bool closed;
    gf_ref ground;
} gf_path;

extern const gf_schema gf_path_schema;

#endif
