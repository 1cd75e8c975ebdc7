#include "scene/shot.h"

#include "scene/reader/object.h"

static const gf_field transition_fields[] = {
    {GF_LOADED_FIELD(effect), .type_doc = "name or file",
     .doc = "A gl-transition, or any effect with the inputs `from` and `to` "
            "and the parameter `progress`. Unless given, `fade`."},
    {GF_FIELD(gf_transition_desc, duration, REAL), .required = true,
     .above_min = true, .max = 1e9,
     .doc = "The seconds for which the two shots overlap."},
    {GF_LOADED_FIELD(with), .type_doc = "map",
     .doc = "Values for the effect's other parameters and inputs."},
    {0},
};

static const gf_schema transition_schema = {
    .title = "transition",
    .doc = "How a shot takes over from the one before it.",
    .size_bytes = sizeof(gf_transition_desc),
    .fields = transition_fields,
};

static const gf_field fields[] = {
    {GF_FIELD(gf_shot_desc, scene, FILE), .required = true,
     .doc = "A scene file, a shader of any dialect, an image or a video."},
    {GF_FIELD(gf_shot_desc, duration, REAL), .above_min = true, .max = 1e9,
     .doc = "In seconds, with its transitions. Unless given, the rest of the "
            "scene."},
    {GF_FIELD(gf_shot_desc, start, REAL), .fallback = "0", .max = 1e9,
     .doc = "The scene's own time when the shot begins."},
    {GF_FIELD(gf_shot_desc, transition, OBJECT), .schema = &transition_schema,
     .doc = "From the shot before; without one, there is a cut."},
    {GF_LOADED_FIELD(with), .type_doc = "map",
     .doc = "Values for the scene's parameters and inputs, as `--set` gives "
            "them. They may use the film's parameters."},
    {GF_FIELD(gf_shot_desc, seed, INT), .doc = "In place of the scene's."},
    {GF_LOADED_FIELD(light), .schema = &gf_light_schema,
     .doc = "Replaces these values of the scene's."},
    {GF_LOADED_FIELD(dialect), .type_doc = "name",
     .doc = "Of a shader, if it is not to be recognised."},
    {GF_FIELD(gf_shot_desc, name, TEXT),
     .doc = "Its passes are `NAME/PASS`. Unless given, the file's name without "
            "its extension."},
    {0},
};

const gf_schema gf_shot_schema = {
    .title = "shot",
    .doc = "A scene that is shown for a while, with its own time, light and "
           "seed. A file's name alone is short for `scene`.",
    .size_bytes = sizeof(gf_shot_desc),
    .fields = fields,
    .shorthand = "scene",
};
