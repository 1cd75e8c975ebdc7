/* placement.h: where things are: nodes, and the cameras that look at them. */
#ifndef GF_SCENE_OBJECTS_PLACEMENT_H
#define GF_SCENE_OBJECTS_PLACEMENT_H

#include "scene/reader/schema.h"

typedef struct {
    gf_ref parent;
    gf_number position[3], rotate[3], scale[3];
} gf_placement;

/* The rows for the member `placement` of `object`. */
#define GF_PLACEMENT_ROW(object, member, kind)                                 \
    .key = #member, .type = GF_FIELD_##kind,                                   \
    .offset = offsetof(object, placement.member)
#define GF_PLACEMENT_FIELDS(object)                                            \
    {GF_PLACEMENT_ROW(object, parent, REF), .section = GF_SECTION_NODES,       \
     .doc = "The node that it moves with."},                                   \
        {GF_PLACEMENT_ROW(object, position, NUMBER), .count = 3,               \
         .fallback = "[0, 0, 0]", .doc = "Where its origin is."},              \
        {GF_PLACEMENT_ROW(object, rotate, NUMBER), .count = 3,                 \
         .fallback = "[0, 0, 0]", .doc = "Degrees about Z, then X, then Y."},  \
    {                                                                          \
        GF_PLACEMENT_ROW(object, scale, NUMBER),                               \
            .count = 3, .spread = true, .fallback = "1",                       \
            .doc = "Applied before the rotation."                              \
    }

typedef enum { GF_ENDS_STOP, GF_ENDS_EXTEND, GF_ENDS_REPEAT } gf_path_ends;

/* A place on a path. `path.name` is NULL for something that follows none. */
typedef struct {
    gf_label label;
    gf_ref path;
    gf_number distance, fraction;
    double wheelbase;
    bool upright;
    gf_path_ends ends;
} gf_follow;

typedef struct {
    gf_label label;
    gf_placement placement;
    gf_follow follow;
} gf_scene_node;

typedef struct {
    gf_label label;
    gf_number position[3], target[3], up[3];
    gf_number fov, near, far;
    gf_number orthographic; /* the height of the view; zero is perspective */
    gf_ref parent, look_at;
    gf_follow follow;
    bool looks_ahead; /* derived: along its own -Z, whatever `target` says */
} gf_camera;

extern const gf_schema gf_scene_node_schema;
extern const gf_schema gf_camera_schema;

#endif
