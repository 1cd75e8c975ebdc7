/* fixture.h: a world loaded from a few lines of YAML, for the length of a test.
 */
#ifndef GF_TESTS_WORLD_FIXTURE_H
#define GF_TESTS_WORLD_FIXTURE_H

#include "support/test.h"
#include "world/paths/flow.h"
#include "world/world.h"

typedef struct {
    gf_inputs inputs;
    gf_scene *scene;
    gf_world *world;
    gf_diags diags;
    gf_view view;
    gf_drawable drawable;
} test_world;

/* `sections` is a scene but for its one pass, and `draw` that pass's one draw,
 * such as "mesh: cube". Fails the test unless it loads. */
test_world *world_load(const char *sections, const char *draw);

/* Seeks, and returns the draw's first part. */
const gf_geometry *world_geometry(test_world *fixture, double seconds);

/* Seeks, and returns where the scene's `node`th node is. */
gf_pose world_node(test_world *fixture, size_t node, double seconds);

/* Asserts that the scene fails by t = 2, with `message` at the text `culprit`.
 */
void world_expect_error(const char *sections, const char *culprit,
                        const char *message);

/* The volume that triangles enclose; negative if they face inwards. */
double geometry_volume(const gf_geometry *geometry);

/* Asserts that normals and tangents are units, and agree with the winding. */
void geometry_expect_valid(const gf_geometry *geometry);

#define ASSERT_NEAR(actual, expected, tolerance)                               \
    ck_assert_double_eq_tol(actual, expected, tolerance)

#define ASSERT_VEC3(actual, ex, ey, ez, tolerance)                             \
    do {                                                                       \
        ASSERT_NEAR((actual)[0], ex, tolerance);                               \
        ASSERT_NEAR((actual)[1], ey, tolerance);                               \
        ASSERT_NEAR((actual)[2], ez, tolerance);                               \
    } while (0)

#endif
