/* shot.h: the shots of a film, which is a scene that has them in the place of
 * passes. */
#ifndef GF_SCENE_SHOT_H
#define GF_SCENE_SHOT_H

#include "scene/reader/schema.h"

struct gf_scene;

/* A scene, and the frames of the film in which it is drawn. The film's list of
 * passes has a copy of each of its own, for users to name; the indices within
 * such a copy mean nothing in the film. */
typedef struct {
    struct gf_scene *scene; /* of the film's size and rate; the film owns it */
    gf_span span;
    int first_frame, frame_count;
    int start_frame;   /* the scene's own, that is shown at `first_frame` */
    size_t first_pass; /* of the copies */
    /* A transition follows the two shots that it joins, and these of
     * its textures take their pictures. */
    bool transition;
    size_t from_texture, to_texture;
} gf_shot;

typedef GF_LIST(gf_shot) gf_shots;

/* The keys of a shot, as they are written. */
typedef struct {
    gf_label label;
    double duration;
} gf_transition_desc;

typedef struct {
    gf_label label;
    gf_file_ref scene;
    const char *name;
    double start, duration;
    int seed;
    gf_transition_desc transition;
} gf_shot_desc;

extern const gf_schema gf_shot_schema;

#endif
