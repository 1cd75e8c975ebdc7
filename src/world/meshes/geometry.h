/* geometry.h: building and reworking vertices and indices.
 * A zeroed gf_geometry is empty. Failures are errors at `origin`. */
#ifndef GF_WORLD_MESHES_GEOMETRY_H
#define GF_WORLD_MESHES_GEOMETRY_H

#include "base/random.h"
#include "world/drawable.h"
#include "world/space.h"

enum { GF_MAX_VERTICES = 16000000 }; /* in one mesh */

bool gf_geometry_allows(double vertices, gf_span origin, gf_diags *diags);

/* Makes room for this many more. The counts are doubles so that callers can
 * multiply without overflow. */
bool gf_geometry_reserve(gf_geometry *geometry, double vertices, double indices,
                         gf_span origin, gf_diags *diags);

/* Gives it GF_PLAIN_EXTRA for each vertex, unless it has extras. Room for more
 * is then reserved with that for vertices. */
bool gf_geometry_add_extras(gf_geometry *geometry, gf_span origin,
                            gf_diags *diags);

/* An empty geometry with the primitive and the material of another. */
gf_geometry gf_geometry_like(const gf_geometry *other);

/* Fills one that has no storage. Joint matrices are not copied. */
bool gf_geometry_copy(gf_geometry *to, const gf_geometry *from, gf_span origin,
                      gf_diags *diags);

void gf_geometry_clear(gf_geometry *geometry);

/* The next three need their room to be reserved. A new vertex is white. */
gf_vertex *gf_geometry_add_vertex(gf_geometry *geometry, vec3s position,
                                  vec3s normal, double u, double v);
void gf_geometry_add_triangle(gf_geometry *geometry, size_t a, size_t b,
                              size_t c);

/* Joins the latest `rows` rows of `columns` vertices. The front is where
 * columns run to the right and rows upwards. */
void gf_geometry_add_grid(gf_geometry *geometry, size_t columns, size_t rows);

/* Gives each vertex the mean normal of its triangles, weighted by area. */
void gf_geometry_find_normals(gf_geometry *geometry);
void gf_geometry_find_tangents(gf_geometry *geometry);

/* Unshares the vertices, and gives each triangle its own normal. */
bool gf_geometry_flatten(gf_geometry *geometry, gf_span origin,
                         gf_diags *diags);

/* Moves vertices at random; those in one place stay together. */
void gf_geometry_roughen(gf_geometry *geometry, double amount,
                         gf_random_key key);

static inline vec3s gf_vec3_load(const float values[3])
{
    return (vec3s){{values[0], values[1], values[2]}};
}

static inline void gf_vec3_store(float values[3], vec3s v)
{
    values[0] = v.x;
    values[1] = v.y;
    values[2] = v.z;
}

#endif
