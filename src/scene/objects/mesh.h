/* mesh.h: geometry, as a scene describes it. */
#ifndef GF_SCENE_OBJECTS_MESH_H
#define GF_SCENE_OBJECTS_MESH_H

#include "scene/objects/terrain.h"

enum { GF_MAX_PROFILE = 256 }; /* points around a sweep */

typedef enum {
    GF_PRIMITIVE_TRIANGLES,
    GF_PRIMITIVE_LINES,
    GF_PRIMITIVE_POINTS,
} gf_primitive;

typedef enum {
    GF_SHAPE_QUAD,
    GF_SHAPE_PLANE,
    GF_SHAPE_CUBE,
    GF_SHAPE_SPHERE,
    GF_SHAPE_CYLINDER,
    GF_SHAPE_CONE,
    GF_SHAPE_TORUS,
} gf_shape;

typedef struct {
    gf_label label;
    gf_ref mesh;
    double position[3], rotate[3], scale[3];
    double color[4];
    gf_table at; /* rows of x, y, z */
} gf_mesh_part;

/* Evenly spaced places along a path. */
typedef struct {
    gf_ref path;
    double range[2]; /* fractions of its length */
    double spacing;
    bool upright;
} gf_stations;

typedef struct {
    gf_label label;
    gf_stations stations;
    gf_table profile; /* rows of x, y; empty for a tube */
    double radius;
    int sides;
    bool closed;
    gf_table offsets; /* rows of x, y */
    double sag;
    double texture_length;
} gf_sweep;

typedef struct {
    gf_label label;
    gf_ref mesh;
    gf_stations stations;
    int count; /* zero leaves it to the spacing */
} gf_repeat;

typedef struct {
    gf_label label;
    gf_ref mesh, ground;
    int count;
    double at[2], radius[2];
    double steepest; /* degrees */
    double scale[2], shade[2];
} gf_scatter;

typedef enum {
    GF_MESH_SHAPE,
    GF_MESH_POSITIONS,
    GF_MESH_FILE,
    GF_MESH_PARTS,
    GF_MESH_SWEEP,
    GF_MESH_REPEAT,
    GF_MESH_SCATTER,
    GF_MESH_TERRAIN,
} gf_mesh_kind;

typedef struct {
    gf_label label;
    gf_mesh_kind kind; /* derived: which key was given */

    gf_shape shape;
    int segments; /* zero suits the shape */
    double thickness, taper;

    gf_table positions, colors, normals, uvs, indices;
    gf_primitive primitive;

    gf_file_ref file;
    gf_strings animation; /* names or numbers; if not given, the first */
    gf_number time;       /* within them; if not given, the scene's */
    bool loop;
    GF_LIST(gf_mesh_part) parts;
    gf_sweep sweep;
    gf_repeat repeat;
    gf_scatter scatter;
    gf_terrain terrain;

    double color[4];
    double roughen;
    bool fit, flat;
    /* Derived for a mesh that is drawn: it is made, at some depth, of glTF. */
    bool searched, holds_gltf;
} gf_mesh;

/* Tells whether it is a .gltf or a .glb file. */
bool gf_mesh_is_gltf(const gf_mesh *mesh);

extern const gf_schema gf_mesh_schema;

/* The names that a draw can use without declaring a mesh; ends with NULL.
 * `mesh: cube` stands for a mesh of `{ shape: cube }`. */
extern const char *const gf_shape_names[];

#endif
