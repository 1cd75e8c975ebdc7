#include "scene/objects/path.h"

#include "scene/reader/companion.h"

static bool check_segment(void *object, gf_diags *diags)
{
    static const gf_companion companions[] = {
        {"arc", "radius"}, {"radius", "arc"}, {0}};
    const gf_path_segment *segment = object;
    if (!gf_companions_check(&segment->label, companions, diags))
        return false;
    if (segment->line == 0 && segment->arc == 0)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                       gf_label_span(&segment->label, "arc"),
                       "an arc of 0 degrees has no length");
    return true;
}

static const gf_field segment_fields[] = {
    {GF_FIELD(gf_path_segment, line, REAL), .above_min = true, .max = 1e6,
     .doc = "The length of a straight piece."},
    {GF_FIELD(gf_path_segment, arc, REAL), .min = -3600, .max = 3600,
     .doc = "Degrees to turn: to the left, or to the right if negative."},
    {GF_FIELD(gf_path_segment, radius, REAL), .above_min = true, .max = 1e6,
     .doc = "The radius of the arc."},
    {0},
};

static const gf_schema segment_schema = {
    .title = "path segment",
    .doc = "A line or an arc that starts where the last one ended, in the same "
           "direction.",
    .size_bytes = sizeof(gf_path_segment),
    .fields = segment_fields,
    .shorthand = "line",
    .one_of = (const char *const[]){"line", "arc", NULL},
    .check = check_segment,
};

static bool check_path(void *object, gf_diags *diags)
{
    static const gf_companion companions[] = {{"start", "segments"},
                                              {"heading", "segments"},
                                              {"corners", "points"},
                                              {"ground", "points"},
                                              {0}};
    const gf_path *path = object;
    return gf_companions_check(&path->label, companions, diags);
}

static const gf_field path_fields[] = {
    {GF_FIELD(gf_path, segments, OBJECTS), .schema = &segment_schema,
     .doc = "Lines and arcs, one after the other, in a level plane."},
    {GF_FIELD(gf_path, start, REAL), .count = 3, .fallback = "[0, 0, 0]",
     GF_SIGNED_RANGE, .doc = "Where the first segment starts."},
    {GF_FIELD(gf_path, heading, REAL), .fallback = "0",
     .doc = "The first direction, in degrees to the left of +X: 90 is -Z."},
    {GF_FIELD(gf_path, points, TABLE), .count = 3, .max_count = 4,
     GF_SIGNED_RANGE,
     .doc = "A smooth curve through `[x, y, z]` or `[x, y, z, bank]`. A bank "
            "is in degrees, and leans to the left."},
    {GF_FIELD(gf_path, corners, REAL), .above_min = true, .max = 1e6,
     .doc = "Join the points with lines instead, and round each corner from "
            "this far before it."},
    {GF_FIELD(gf_path, ground, REF), .section = GF_SECTION_MESHES,
     .doc = "A terrain: each point's y is then its height above it."},
    {GF_FIELD(gf_path, closed, BOOL), .fallback = "false",
     .doc = "The path is a loop. Segments must end where they started."},
    {0},
};

const gf_schema gf_path_schema = {
    .title = "path",
    .doc = "A line through space, measured by its length.",
    .size_bytes = sizeof(gf_path),
    .fields = path_fields,
    .one_of = (const char *const[]){"segments", "points", NULL},
    .check = check_path,
};
