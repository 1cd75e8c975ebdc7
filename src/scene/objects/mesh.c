#include "scene/objects/mesh.h"

#include "base/path.h"
#include "scene/reader/companion.h"

#include <math.h>

const char *const gf_shape_names[] = {"quad",     "plane", "cube",  "sphere",
                                      "cylinder", "cone",  "torus", NULL};
static const char *const primitive_names[] = {"triangles", "lines", "points",
                                              NULL};

/* In the order of gf_mesh_kind. */
static const char *const kind_keys[] = {"shape",   "positions", "file",
                                        "parts",   "sweep",     "repeat",
                                        "scatter", "terrain",   NULL};

static const gf_field part_fields[] = {
    {GF_FIELD(gf_mesh_part, mesh, REF), .section = GF_SECTION_MESHES,
     .required = true, .doc = "Another mesh, or a shape."},
    {GF_FIELD(gf_mesh_part, position, REAL), .count = 3,
     .fallback = "[0, 0, 0]", GF_SIGNED_RANGE, .doc = "Where its origin is."},
    {GF_FIELD(gf_mesh_part, rotate, REAL), .count = 3, .fallback = "[0, 0, 0]",
     .doc = "Degrees about Z, then X, then Y."},
    {GF_FIELD(gf_mesh_part, scale, REAL), .count = 3, .spread = true,
     .fallback = "1", GF_SIGNED_RANGE, .doc = "Applied before the rotation."},
    {GF_FIELD(gf_mesh_part, color, FIXED_COLOR), .fallback = "[1, 1, 1]",
     .doc = "Multiplies its colours."},
    {GF_FIELD(gf_mesh_part, at, TABLE), .count = 3, .max_count = 3,
     GF_SIGNED_RANGE,
     .doc = "Makes a copy at each of these offsets from `position`."},
    {0},
};

static const gf_schema part_schema = {
    .title = "mesh part",
    .doc = "A mesh placed within another.",
    .size_bytes = sizeof(gf_mesh_part),
    .fields = part_fields,
    .shorthand = "mesh",
};

#define STATION_ROW(object, member, kind)                                      \
    .key = #member, .type = GF_FIELD_##kind,                                   \
    .offset = offsetof(object, stations.member)

static bool check_sweep(void *object, gf_diags *diags)
{
    static const gf_companion companions[] = {
        {"sides", "radius"}, {"closed", "profile"}, {"sag", "spacing"}, {0}};
    const gf_sweep *sweep = object;
    if (gf_label_has(&sweep->label, "profile") && sweep->profile.rows < 2)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                       gf_label_span(&sweep->label, "profile"),
                       "a profile needs at least 2 points");
    if (sweep->profile.rows > GF_MAX_PROFILE)
        return GF_FAIL(
            diags, GF_DIAG_LIMIT, gf_label_span(&sweep->label, "profile"),
            "at most %d points are allowed in a profile", GF_MAX_PROFILE);
    return gf_companions_check(&sweep->label, companions, diags);
}

static const gf_field sweep_fields[] = {
    {STATION_ROW(gf_sweep, path, REF), .section = GF_SECTION_PATHS,
     .required = true, .doc = "The path to sweep along."},
    {GF_FIELD(gf_sweep, profile, TABLE), .count = 2, .max_count = 2,
     GF_SIGNED_RANGE,
     .doc = "The cross-section as `[right, up]` points, from left to right "
            "over the top. Its corners are sharp."},
    {GF_FIELD(gf_sweep, closed, BOOL), .fallback = "false",
     .doc = "Join the profile's last point to its first, and cap the ends."},
    {GF_FIELD(gf_sweep, radius, REAL), .above_min = true, .max = 1e6,
     .doc = "Sweep a round tube instead of a profile."},
    {GF_FIELD(gf_sweep, sides, INT), .fallback = "12", .min = 3,
     .max = GF_MAX_PROFILE, .doc = "Of the tube."},
    {GF_FIELD(gf_sweep, offsets, TABLE), .count = 2, .max_count = 2,
     GF_SIGNED_RANGE,
     .doc = "Makes a copy at each `[right, up]` from the path: two rails, "
            "three wires."},
    {STATION_ROW(gf_sweep, range, RANGE), .fallback = "[0, 1]", .max = 1,
     .doc = "The part of the path to use, as fractions of its length."},
    {STATION_ROW(gf_sweep, spacing, REAL), .above_min = true, .max = 1e6,
     .doc = "Run straight between the places that `repeat` picks for the same "
            "spacing."},
    {GF_FIELD(gf_sweep, sag, REAL), .fallback = "0", GF_SIGNED_RANGE,
     .doc = "How far the middle of each such span hangs down."},
    {STATION_ROW(gf_sweep, upright, BOOL), .fallback = "false",
     .doc = "Turn with the path, but do not tilt or bank with it."},
    {GF_FIELD(gf_sweep, texture_length, REAL), .fallback = "1", .min = 1e-3,
     .max = 1e6,
     .doc = "The length over which v grows by 1; u runs from 0 to 1 over the "
            "profile."},
    {0},
};

static const gf_schema sweep_schema = {
    .title = "sweep",
    .doc = "A cross-section drawn out along a path: a rail, a road, a pipe, a "
           "cable.",
    .size_bytes = sizeof(gf_sweep),
    .fields = sweep_fields,
    .one_of = (const char *const[]){"profile", "radius", NULL},
    .check = check_sweep,
};

static const gf_field repeat_fields[] = {
    {GF_FIELD(gf_repeat, mesh, REF), .section = GF_SECTION_MESHES,
     .required = true, .doc = "What to repeat. Its -Z points along the path."},
    {STATION_ROW(gf_repeat, path, REF), .section = GF_SECTION_PATHS,
     .required = true, .doc = "The path to repeat it along."},
    {STATION_ROW(gf_repeat, spacing, REAL), .above_min = true, .max = 1e6,
     .doc = "The distance between copies, adjusted so that a whole number of "
            "gaps fits."},
    {GF_FIELD(gf_repeat, count, INT), .min = 1, .max = 1e7,
     .doc = "The number of copies, instead of a spacing."},
    {STATION_ROW(gf_repeat, range, RANGE), .fallback = "[0, 1]", .max = 1,
     .doc = "The part of the path to use, as fractions of its length."},
    {STATION_ROW(gf_repeat, upright, BOOL), .fallback = "false",
     .doc = "Turn with the path, but do not tilt or bank with it."},
    {0},
};

static const gf_schema repeat_schema = {
    .title = "repeat",
    .doc = "Copies of a mesh along a path: sleepers, poles, rollers.",
    .size_bytes = sizeof(gf_repeat),
    .fields = repeat_fields,
    .one_of = (const char *const[]){"spacing", "count", NULL},
};

static const gf_field scatter_fields[] = {
    {GF_FIELD(gf_scatter, mesh, REF), .section = GF_SECTION_MESHES,
     .required = true,
     .doc = "What to scatter. Each copy is turned at random about Y."},
    {GF_FIELD(gf_scatter, count, INT), .required = true, .max = 1e7,
     .doc = "The number of places to try."},
    {GF_FIELD(gf_scatter, at, REAL), .count = 2, .fallback = "[0, 0]",
     GF_SIGNED_RANGE, .doc = "The centre of the area, as `[x, z]`."},
    {GF_FIELD(gf_scatter, radius, REAL), .count = 2, .spread = true,
     .fallback = "10", .max = 1e6,
     .doc = "How far the area reaches along X and Z."},
    {GF_FIELD(gf_scatter, ground, REF), .section = GF_SECTION_MESHES,
     .doc = "A terrain to stand on. Places on its roadbeds or past its edge "
            "stay empty."},
    {GF_FIELD(gf_scatter, steepest, REAL), .fallback = "30", .max = 90,
     .doc = "Places where the ground slopes by more degrees stay empty too."},
    {GF_FIELD(gf_scatter, scale, RANGE), .fallback = "1", .max = 1e6,
     .doc = "Each copy's own scale."},
    {GF_FIELD(gf_scatter, shade, RANGE), .fallback = "1", .max = 1e6,
     .doc = "Each copy's own factor for its colours."},
    {0},
};

static const gf_schema scatter_schema = {
    .title = "scatter",
    .doc = "Copies of a mesh at seeded places: rocks, trees.",
    .size_bytes = sizeof(gf_scatter),
    .fields = scatter_fields,
};

static bool check_rows(const gf_mesh *mesh, const char *key,
                       const gf_table *table, gf_diags *diags)
{
    if (!gf_label_has(&mesh->label, key) || table->rows == mesh->positions.rows)
        return true;
    return GF_FAIL(diags, GF_DIAG_BAD_VALUE, gf_label_span(&mesh->label, key),
                   "there are %zu %s for %zu positions", table->rows, key,
                   mesh->positions.rows);
}

static bool check_indices(const gf_mesh *mesh, gf_diags *diags)
{
    static const size_t corners[] = {3, 2, 1};
    const char *key =
        gf_label_has(&mesh->label, "indices") ? "indices" : "positions";
    size_t count = gf_label_has(&mesh->label, "indices") ? mesh->indices.rows
                                                         : mesh->positions.rows;
    gf_span span = gf_label_span(&mesh->label, key);
    if (count == 0 || count % corners[mesh->primitive] != 0)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, span,
                       "%zu %s do not make whole %s", count, key,
                       primitive_names[mesh->primitive]);
    for (size_t i = 0; i < mesh->indices.rows; i++) {
        double index = mesh->indices.values[i];
        if (index < 0 || index != floor(index) ||
            index >= (double)mesh->positions.rows) {
            gf_error(diags, GF_DIAG_BAD_VALUE, span,
                     "index %g names none of the %zu positions", index,
                     mesh->positions.rows);
            gf_hint(diags, "positions are counted from 0");
            return false;
        }
    }
    return true;
}

static bool check_mesh(void *object, gf_diags *diags)
{
    static const gf_companion companions[] = {
        {"segments", "shape"},    {"thickness", "shape"},
        {"taper", "shape"},       {"colors", "positions"},
        {"normals", "positions"}, {"uvs", "positions"},
        {"indices", "positions"}, {"primitive", "positions"},
        {"animation", "file"},    {"time", "file"},
        {"loop", "file"},         {0}};
    gf_mesh *mesh = object;
    for (size_t i = 0; kind_keys[i]; i++) {
        if (gf_label_has(&mesh->label, kind_keys[i]))
            mesh->kind = (gf_mesh_kind)i;
    }
    if (!gf_companions_check(&mesh->label, companions, diags))
        return false;
    return mesh->kind != GF_MESH_POSITIONS ||
           (check_rows(mesh, "colors", &mesh->colors, diags) &&
            check_rows(mesh, "normals", &mesh->normals, diags) &&
            check_rows(mesh, "uvs", &mesh->uvs, diags) &&
            check_indices(mesh, diags));
}

static const gf_field mesh_fields[] = {
    {GF_FIELD(gf_mesh, shape, ENUM), .choices = gf_shape_names,
     .doc = "A shape that spans -1 to 1. A quad faces +Z and a plane +Y; round "
            "shapes turn about Y."},
    {GF_FIELD(gf_mesh, segments, INT), .min = 1, .max = 2000,
     .doc = "Divisions around a round shape, 32 unless given; or along a side "
            "of a flat one, 1 unless given."},
    {GF_FIELD(gf_mesh, thickness, REAL), .fallback = "0.25", .above_min = true,
     .max = 0.5, .doc = "The radius of a torus's tube."},
    {GF_FIELD(gf_mesh, taper, REAL), .fallback = "1", .max = 1000,
     .doc =
         "The width of a cube's or a cylinder's top, where its bottom's is 1."},
    {GF_FIELD(gf_mesh, positions, TABLE), .count = 2, .max_count = 3,
     .min = -1e30, .max = 1e30,
     .doc = "Vertices. A triangle's front is where they run anticlockwise."},
    {GF_FIELD(gf_mesh, colors, TABLE), .count = 3, .max_count = 4, .pad = 1,
     .doc = "One for each position; white unless given."},
    {GF_FIELD(gf_mesh, normals, TABLE), .count = 3, .max_count = 3,
     .doc =
         "One for each position; worked out from the triangles unless given."},
    {GF_FIELD(gf_mesh, uvs, TABLE), .count = 2, .max_count = 2,
     .doc = "Texture coordinates, one for each position."},
    {GF_FIELD(gf_mesh, indices, TABLE), .count = 1, .max_count = 1,
     .doc =
         "The positions to join, counted from 0; all in order unless given."},
    {GF_FIELD(gf_mesh, primitive, ENUM), .choices = primitive_names,
     .fallback = "triangles", .doc = "What the positions make."},
    {GF_FIELD(gf_mesh, file, FILE),
     .doc = "An OBJ, glTF, GLB, PLY or STL model, with its materials."},
    {GF_FIELD(gf_mesh, animation, TEXTS),
     .doc = "The glTF animations to play: names, numbers from 0, `all` or "
            "`none`. The first unless given."},
    {GF_FIELD(gf_mesh, time, NUMBER),
     .doc = "Seconds into the animation; `t` unless given."},
    {GF_FIELD(gf_mesh, loop, BOOL), .fallback = "false",
     .doc = "Repeat the animation. Otherwise its last pose holds."},
    {GF_FIELD(gf_mesh, parts, OBJECTS), .schema = &part_schema,
     .doc = "Other meshes, placed and coloured, joined into one."},
    {GF_FIELD(gf_mesh, sweep, OBJECT), .schema = &sweep_schema,
     .doc = "A cross-section drawn out along a path."},
    {GF_FIELD(gf_mesh, repeat, OBJECT), .schema = &repeat_schema,
     .doc = "Copies of a mesh along a path."},
    {GF_FIELD(gf_mesh, scatter, OBJECT), .schema = &scatter_schema,
     .doc = "Copies of a mesh at seeded places."},
    {GF_FIELD(gf_mesh, terrain, OBJECT), .schema = &gf_terrain_schema,
     .doc = "Ground, from noise, an image and hills."},
    {GF_FIELD(gf_mesh, color, FIXED_COLOR), .fallback = "[1, 1, 1]",
     .doc = "Multiplies its colours; on a terrain, the colour that is painted "
            "over."},
    {GF_FIELD(gf_mesh, fit, BOOL), .fallback = "false",
     .doc = "Centre it, and scale it so that its longest side spans -1 to 1."},
    {GF_FIELD(gf_mesh, roughen, REAL), .fallback = "0", .max = 1e6,
     .doc = "Moves each corner at random by up to this along each axis. "
            "Implies `flat`."},
    {GF_FIELD(gf_mesh, flat, BOOL), .fallback = "false",
     .doc = "Give each triangle its own normal, so that it shows as a facet."},
    {0},
};

const gf_schema gf_mesh_schema = {
    .title = "mesh",
    .doc = "Geometry. Nothing in it but a model's `time` may depend on time.",
    .size_bytes = sizeof(gf_mesh),
    .fields = mesh_fields,
    .shorthand = "shape",
    .one_of = kind_keys,
    .check = check_mesh,
};

bool gf_mesh_is_gltf(const gf_mesh *mesh)
{
    return mesh->kind == GF_MESH_FILE &&
           (gf_path_has_extension(mesh->file.path, ".gltf") ||
            gf_path_has_extension(mesh->file.path, ".glb"));
}
