#include "scene/objects/placement.h"

static const char *const end_names[] = {"stop", "extend", "repeat", NULL};

static const gf_field follow_fields[] = {
    {GF_FIELD(gf_follow, path, REF), .section = GF_SECTION_PATHS,
     .required = true,
     .doc = "The path. The follower's -Z points along it, and +Y is its up."},
    {GF_FIELD(gf_follow, distance, NUMBER), .fallback = "0",
     .doc = "How far along the path it is: `4 * t` moves at 4 units a second."},
    {GF_FIELD(gf_follow, fraction, NUMBER), .fallback = "0",
     .doc = "A part of the path's length, added to `distance`."},
    {GF_FIELD(gf_follow, wheelbase, REAL), .fallback = "0", .max = 1e6,
     .doc =
         "It rests on two points of the path this far apart, as a wagon does."},
    {GF_FIELD(gf_follow, upright, BOOL), .fallback = "false",
     .doc = "Turn with the path, but do not climb or bank with it."},
    {GF_FIELD(gf_follow, ends, ENUM), .choices = end_names, .fallback = "stop",
     .doc =
         "At the end of an open path: stop, go straight on, or start again."},
    {0},
};

static const gf_schema follow_schema = {
    .title = "follower",
    .doc = "A place on a path, which may change with time.",
    .size_bytes = sizeof(gf_follow),
    .fields = follow_fields,
    .shorthand = "path",
};

static const gf_field node_fields[] = {
    GF_PLACEMENT_FIELDS(gf_scene_node),
    {GF_FIELD(gf_scene_node, follow, OBJECT), .schema = &follow_schema,
     .doc = "Rides a path that lies in the parent's space. `position`, "
            "`rotate` and `scale` are then relative to the path."},
    {0},
};

const gf_schema gf_scene_node_schema = {
    .title = "node",
    .doc = "A named place that draws, emitters, cameras and other nodes can "
           "move with.",
    .size_bytes = sizeof(gf_scene_node),
    .fields = node_fields,
};

/* The defaults suit a camera that looks at the origin from outside. A rider
 * sits on its path instead, and looks ahead. */
static bool check_camera(void *object, gf_diags *diags)
{
    gf_camera *camera = object;
    const gf_label *label = &camera->label;
    if (gf_label_has(label, "fov") && gf_label_has(label, "orthographic"))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, gf_label_span(label, "fov"),
                       "an orthographic camera has no 'fov'");
    if (!camera->follow.path.name)
        return true;
    if (!gf_label_has(label, "position"))
        camera->position[2] = (gf_number){0};
    camera->looks_ahead =
        !gf_label_has(label, "target") && !camera->look_at.name;
    return true;
}

static const gf_field camera_fields[] = {
    {GF_FIELD(gf_camera, position, NUMBER), .count = 3,
     .fallback = "[0, 0, 10]",
     .doc = "Where it is. With `follow`, on the path unless given."},
    {GF_FIELD(gf_camera, target, NUMBER), .count = 3, .fallback = "[0, 0, 0]",
     .doc = "The point that it looks at. With `follow`, ahead unless given."},
    {GF_FIELD(gf_camera, up, NUMBER), .count = 3, .fallback = "[0, 1, 0]",
     .doc = "The direction that is up in the picture."},
    {GF_FIELD(gf_camera, fov, NUMBER), .fallback = "60", .above_min = true,
     .max = 179, .doc = "Degrees from the bottom of the view to its top."},
    {GF_FIELD(gf_camera, near, NUMBER), .fallback = "0.3",
     .doc = "Nothing nearer is drawn."},
    {GF_FIELD(gf_camera, far, NUMBER), .fallback = "1000",
     .doc = "Nothing farther is drawn."},
    {GF_FIELD(gf_camera, orthographic, NUMBER), .max = 1e9,
     .doc = "The height of a view without perspective, in scene units."},
    {GF_FIELD(gf_camera, parent, REF), .section = GF_SECTION_NODES,
     .doc = "The node in whose space `position`, `target` and `up` are."},
    {GF_FIELD(gf_camera, follow, OBJECT), .schema = &follow_schema,
     .doc = "Rides a path. `position`, `target` and `up` are then relative to "
            "the path."},
    {GF_FIELD(gf_camera, look_at, REF), .section = GF_SECTION_NODES,
     .doc = "A node to keep in view: `target` is then in its space."},
    {0},
};

const gf_schema gf_camera_schema = {
    .title = "camera",
    .doc = "A view of the scene. Space is right-handed, with Y up.",
    .size_bytes = sizeof(gf_camera),
    .fields = camera_fields,
    .check = check_camera,
};
