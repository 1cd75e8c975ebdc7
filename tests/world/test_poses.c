#include "fixture.h"

static vec3s in_clip(test_world *fixture, vec3s point)
{
    vec4 at = {point.x, point.y, point.z, 1};
    glm_mat4_mulv(fixture->view.view, at, at);
    glm_mat4_mulv(fixture->view.projection, at, at);
    return gf_vec3(at[0] / at[3], at[1] / at[3], at[2] / at[3]);
}

TEST(a_node_is_scaled_turned_and_moved_within_its_parent)
{
    test_world *fixture =
        world_load("nodes:\n  hand: {parent: arm, position: [1, 0, 0]}\n"
                   "  arm: {position: [0, t, 0], rotate: [0, 90, 0], scale: "
                   "2}\n  post: {}",
                   "mesh: cube, parent: hand");
    gf_pose hand = world_node(fixture, 0, 3);
    ASSERT_VEC3(hand.position.raw, 0, 3, -2, 1e-6);
    ck_assert(gf_world_node_moves(fixture->world, 0));
    ck_assert(!gf_world_node_moves(fixture->world, 2));
    ck_assert(gf_world_draw_moves(
        fixture->world, &fixture->scene->passes.items[0].draws.items[0]));
}

TEST(rotation_is_about_z_then_x_then_y)
{
    mat4s matrix = gf_matrix_place((double[]){0, 0, 0}, (double[]){90, 90, 90},
                                   (double[]){1, 1, 1});
    ASSERT_VEC3(matrix.raw[0], 1, 0, 0, 1e-6);
    ASSERT_VEC3(matrix.raw[1], 0, 0, 1, 1e-6);
    ASSERT_VEC3(matrix.raw[2], 0, -1, 0, 1e-6);
}

TEST(the_default_camera_sees_60_degrees_from_10_units)
{
    test_world *fixture = world_load("size: 200x100", "mesh: cube");
    world_geometry(fixture, 0);
    double half = 10 * tan(30 * GF_RADIANS);
    vec3s corner = in_clip(fixture, gf_vec3(2 * half, half, 0));
    ASSERT_NEAR(corner.x, 1, 1e-5);
    ASSERT_NEAR(corner.y, 1, 1e-5);
    ck_assert(!gf_world_camera_moves(fixture->world, &fixture->scene->camera));
}

TEST(an_orthographic_camera_can_look_straight_down)
{
    test_world *fixture = world_load("size: 100x100\ncamera: {position: [0, 9, "
                                     "0], orthographic: 4, near: 0, far: 18}",
                                     "mesh: cube");
    world_geometry(fixture, 0);
    vec3s point = in_clip(fixture, gf_vec3(1, 0, -2));
    ASSERT_VEC3(point.raw, 0.5, 1, 0, 1e-5);
}

TEST(a_camera_rides_a_path_and_looks_ahead_or_at_a_node)
{
    const char *common = "paths: {way: {segments: [10]}}\nnodes: {mark: "
                         "{position: [2, 0, 5]}}\n";
    test_world *ahead = world_load(
        test_format(
            "%scamera: {follow: {path: way, distance: t}, position: [0, 1, 0]}",
            common),
        "mesh: cube");
    world_geometry(ahead, 2);
    ASSERT_VEC3(ahead->view.position, 2, 1, 0, 1e-6);
    ASSERT_VEC3(ahead->view.direction, 1, 0, 0, 1e-6);
    ck_assert(gf_world_camera_moves(ahead->world, &ahead->scene->camera));

    test_world *aimed = world_load(
        test_format(
            "%scamera: {follow: {path: way, distance: t}, look_at: mark}",
            common),
        "mesh: cube");
    world_geometry(aimed, 2);
    ASSERT_VEC3(aimed->view.direction, 0, 0, 1, 1e-6);
}

TEST(a_sprite_keeps_its_shape_when_it_turns)
{
    test_world *fixture =
        world_load("size: 200x100", "sprite: [0.5, 0.25, 0.2, 0.2], rotate: "
                                    "[0, 0, 90 * t], position: [0.1, 0, 0]");
    vec3 corner;
    world_geometry(fixture, 0);
    glm_mat4_mulv3(fixture->drawable.model, (vec3){-1, -1, 0}, 1, corner);
    ASSERT_VEC3(corner, 0.2, -0.5, 0, 1e-6);
    /* The corner 20 pixels right and 10 up goes 10 left and 20 up. */
    world_geometry(fixture, 1);
    glm_mat4_mulv3(fixture->drawable.model, (vec3){1, 1, 0}, 1, corner);
    ASSERT_VEC3(corner, 0.4 - 0.1, -0.3 + 0.4, 0, 1e-6);
}
