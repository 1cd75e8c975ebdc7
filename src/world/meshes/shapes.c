#include "world/meshes/shapes.h"

/* A square of side 2 around `centre`. */
typedef struct {
    vec3s centre, right, up;
} square;

/* A point of an outline that is turned about Y, with its normal. */
typedef struct {
    double radius, y;
    double outward, upward;
} outline_point;

typedef outline_point outline(const gf_mesh *mesh, double v);

static bool reserve_grid(const gf_mesh *mesh, gf_geometry *geometry,
                         int columns, int rows, gf_diags *diags)
{
    return gf_geometry_reserve(geometry, (columns + 1.0) * (rows + 1.0),
                               6.0 * columns * rows, mesh->label.span, diags);
}

static bool add_square(const gf_mesh *mesh, square face, gf_geometry *geometry,
                       gf_diags *diags)
{
    int cells = mesh->segments ? mesh->segments : 1;
    if (!reserve_grid(mesh, geometry, cells, cells, diags))
        return false;
    vec3s normal = glms_vec3_cross(face.right, face.up);
    for (int row = 0; row <= cells; row++) {
        for (int column = 0; column <= cells; column++) {
            double u = (double)column / cells, v = (double)row / cells;
            vec3s position =
                gf_vec3_along(gf_vec3_along(face.centre, face.right, 2 * u - 1),
                              face.up, 2 * v - 1);
            gf_geometry_add_vertex(geometry, position, normal, u, v);
        }
    }
    gf_geometry_add_grid(geometry, (size_t)cells + 1, (size_t)cells + 1);
    return true;
}

static bool add_cube(const gf_mesh *mesh, gf_geometry *geometry,
                     gf_diags *diags)
{
    static const double rights_and_ups[6][2][3] = {
        {{1, 0, 0}, {0, 1, 0}},  {{0, 0, -1}, {0, 1, 0}},
        {{-1, 0, 0}, {0, 1, 0}}, {{0, 0, 1}, {0, 1, 0}},
        {{1, 0, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 0, 1}},
    };
    for (size_t i = 0; i < 6; i++) {
        vec3s right = gf_vec3_of(rights_and_ups[i][0]),
              up = gf_vec3_of(rights_and_ups[i][1]);
        if (!add_square(mesh, (square){glms_vec3_cross(right, up), right, up},
                        geometry, diags))
            return false;
    }
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        float *position = geometry->vertices[i].position;
        float width = (float)gf_mix(1, mesh->taper, (position[1] + 1.0) / 2);
        position[0] *= width;
        position[2] *= width;
    }
    gf_geometry_find_normals(geometry);
    return true;
}

static int segments_around(const gf_mesh *mesh)
{
    return mesh->segments == 0 ? 32 : mesh->segments < 3 ? 3 : mesh->segments;
}

/* The seam is at -Z, so that the middle of a texture faces the default camera.
 */
static bool add_revolved(const gf_mesh *mesh, outline *point_at, int rows,
                         gf_geometry *geometry, gf_diags *diags)
{
    int columns = segments_around(mesh);
    if (!reserve_grid(mesh, geometry, columns, rows, diags))
        return false;
    for (int row = 0; row <= rows; row++) {
        double v = (double)row / rows;
        outline_point point = point_at(mesh, v);
        for (int column = 0; column <= columns; column++) {
            double angle = 2 * M_PI * (column % columns) / columns;
            double x = -sin(angle), z = -cos(angle);
            gf_geometry_add_vertex(
                geometry, gf_vec3(x * point.radius, point.y, z * point.radius),
                gf_vec3_unit(gf_vec3(x * point.outward, point.upward,
                                     z * point.outward)),
                (double)column / columns, v);
        }
    }
    gf_geometry_add_grid(geometry, (size_t)columns + 1, (size_t)rows + 1);
    return true;
}

static outline_point sphere_point(const gf_mesh *mesh, double v)
{
    (void)mesh;
    double radius = v < 1 ? sin(M_PI * v) : 0, y = -cos(M_PI * v);
    return (outline_point){radius, y, radius, y};
}

static outline_point torus_point(const gf_mesh *mesh, double v)
{
    double angle = 2 * M_PI * fmod(v, 1);
    double outward = -cos(angle), upward = -sin(angle), tube = mesh->thickness;
    return (outline_point){1 - tube + tube * outward, tube * upward, outward,
                           upward};
}

static double top_radius(const gf_mesh *mesh)
{
    return mesh->shape == GF_SHAPE_CONE ? 0 : mesh->taper;
}

static outline_point wall_point(const gf_mesh *mesh, double v)
{
    return (outline_point){gf_mix(1, top_radius(mesh), v), 2 * v - 1, 2,
                           1 - top_radius(mesh)};
}

static outline_point bottom_point(const gf_mesh *mesh, double v)
{
    (void)mesh;
    return (outline_point){v, -1, 0, -1};
}

static outline_point top_point(const gf_mesh *mesh, double v)
{
    return (outline_point){top_radius(mesh) * (1 - v), 1, 0, 1};
}

static bool add_cylinder(const gf_mesh *mesh, gf_geometry *geometry,
                         gf_diags *diags)
{
    /* One row would shade a tapered wall in streaks, and roughen only its rims.
     */
    bool plain = top_radius(mesh) == 1 && mesh->roughen == 0;
    int rows = plain ? 1 : (segments_around(mesh) + 3) / 4;
    return add_revolved(mesh, wall_point, rows, geometry, diags) &&
           add_revolved(mesh, bottom_point, 1, geometry, diags) &&
           (top_radius(mesh) == 0 ||
            add_revolved(mesh, top_point, 1, geometry, diags));
}

bool gf_shape_build(const gf_mesh *mesh, gf_geometry *geometry, gf_diags *diags)
{
    int half = (segments_around(mesh) + 1) / 2;
    switch (mesh->shape) {
    case GF_SHAPE_QUAD:
        return add_square(mesh, (square){.right = {{1, 0, 0}}, .up = GF_UP},
                          geometry, diags);
    case GF_SHAPE_PLANE:
        return add_square(mesh,
                          (square){.right = {{1, 0, 0}}, .up = {{0, 0, -1}}},
                          geometry, diags);
    case GF_SHAPE_CUBE:
        return add_cube(mesh, geometry, diags);
    case GF_SHAPE_SPHERE:
        return add_revolved(mesh, sphere_point, half, geometry, diags);
    case GF_SHAPE_TORUS:
        return add_revolved(mesh, torus_point, half < 3 ? 3 : half, geometry,
                            diags);
    case GF_SHAPE_CYLINDER:
    case GF_SHAPE_CONE:
        break;
    }
    return add_cylinder(mesh, geometry, diags);
}

static void copy_row(float *to, const gf_table *table, size_t row)
{
    for (size_t i = 0; table->rows > 0 && i < table->width; i++)
        to[i] = (float)table->values[row * table->width + i];
}

bool gf_shape_from_positions(const gf_mesh *mesh, gf_geometry *geometry,
                             gf_diags *diags)
{
    size_t count = mesh->positions.rows;
    size_t index_count = mesh->indices.rows ? mesh->indices.rows : count;
    if (!gf_geometry_reserve(geometry, (double)count, (double)index_count,
                             mesh->label.span, diags))
        return false;
    for (size_t i = 0; i < count; i++) {
        gf_vertex *vertex = gf_geometry_add_vertex(geometry, GLMS_VEC3_ZERO,
                                                   GLMS_VEC3_ZERO, 0, 0);
        copy_row(vertex->position, &mesh->positions, i);
        copy_row(vertex->normal, &mesh->normals, i);
        copy_row(vertex->color, &mesh->colors, i);
        copy_row(vertex->uv, &mesh->uvs, i);
    }
    for (size_t i = 0; i < index_count; i++)
        geometry->indices[geometry->index_count++] =
            mesh->indices.rows ? (uint32_t)mesh->indices.values[i]
                               : (uint32_t)i;
    if (mesh->normals.rows == 0)
        gf_geometry_find_normals(geometry);
    return true;
}
