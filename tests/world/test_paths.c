#include "fixture.h"

#define OVAL                                                                   \
    "{segments: [10, {arc: 180, radius: 3}, 10, {arc: 180, radius: 3}], "      \
    "closed: true}"
#define HILLS                                                                  \
    "{points: [[0, 0, 0], [9, 2, -1, 20], [11, 4, -9], [2, 1, -14, -15], "     \
    "[-1, 0, -3]], closed: true}"
#define LOOP                                                                   \
    "{points: [[-8, 0, 0], [0, 0, 0], [3, 3, 0.3], [0, 6, 0.6], [-3, 3, "      \
    "0.9], [0, 0, 1.2], [8, 0, 1.2]]}"
#define PIPE                                                                   \
    "{points: [[0, 0, 0], [4, 0, 0], [4, 5, 0], [4, 5, 6], [4, 0, 6]], "       \
    "corners: 1}"
#define WHEEL                                                                  \
    "{points: [[2, 0, 0], [0, 2, 0], [-2, 0, 0], [0, -2, 0]], closed: true}"
#define BOX                                                                    \
    "{points: [[0, 0, 0], [4, 0, 0], [4, 4, 0], [4, 4, 4], [0, 0, 4]], "       \
    "corners: 1, closed: true}"

static const char *const paths[] = {OVAL, HILLS, LOOP, PIPE, WHEEL, BOX};

static test_world *follower(const char *path, const char *follow)
{
    return world_load(
        test_format("paths: {way: %s}\nnodes: {car: {follow: {path: way, %s}}}",
                    path, follow),
        "mesh: cube");
}

TEST(arcs_and_lines_lead_where_geometry_says)
{
    test_world *fixture = follower(OVAL, "distance: t");
    gf_pose apex = world_node(fixture, 0, 10 + 1.5 * M_PI);
    ASSERT_VEC3(apex.position.raw, 13, 0, -3, 1e-5);
    ASSERT_VEC3(apex.forward.raw, 0, 0, -1, 1e-5);
    ASSERT_VEC3(apex.up.raw, 0, 1, 0, 1e-6);
    gf_pose between_knots = world_node(fixture, 0, 11);
    ASSERT_VEC3(between_knots.position.raw, 10 + 3 * sin(1 / 3.0), 0,
                3 * cos(1 / 3.0) - 3, 1e-5);
    gf_pose next_lap = world_node(fixture, 0, 20 + 6 * M_PI + 4);
    ASSERT_VEC3(next_lap.position.raw, 4, 0, 0, 1e-5);
}

TEST_LOOP(equal_distances_are_equally_far_apart, GF_COUNT(paths))
{
    test_world *fixture = follower(paths[_i], "distance: t, ends: extend");
    const double step = 0.05;
    double worst = 0;
    for (int i = -20; i < 1200; i++) {
        double gap =
            glms_vec3_distance(world_node(fixture, 0, i * step).position,
                               world_node(fixture, 0, (i + 1) * step).position);
        worst = fmax(worst, fabs(gap / step - 1));
    }
    ck_assert_double_lt(worst, 0.002);
}

/* It runs past the seam of each closed path, and through vertical stretches. */
TEST_LOOP(a_follower_never_flips, GF_COUNT(paths))
{
    test_world *fixture = follower(paths[_i], "fraction: t");
    double least = 1;
    for (int i = 0; i < 1500; i++) {
        gf_pose from = world_node(fixture, 0, i / 1000.0),
                to = world_node(fixture, 0, (i + 1) / 1000.0);
        least = fmin(least, fminf(glms_vec3_dot(from.up, to.up),
                                  glms_vec3_dot(from.forward, to.forward)));
    }
    ck_assert_double_gt(least, cos(3 * GF_RADIANS));
}

TEST(a_closed_track_closes)
{
    test_world *fixture = follower(HILLS, "fraction: t");
    gf_pose start = world_node(fixture, 0, 1e-7),
            end = world_node(fixture, 0, 1 - 1e-7);
    ASSERT_VEC3(start.position.raw, 0, 0, 0, 1e-4);
    ASSERT_VEC3(end.position.raw, 0, 0, 0, 1e-4);
    ASSERT_VEC3(end.forward.raw, start.forward.x, start.forward.y,
                start.forward.z, 1e-4);
    ASSERT_VEC3(end.up.raw, start.up.x, start.up.y, start.up.z, 1e-4);
}

TEST(a_curve_meets_its_points_with_their_bank)
{
    test_world *fixture = follower(HILLS, "fraction: t");
    gf_pose best = {0};
    const vec3s point = {{9, 2, -1}};
    for (int i = 0; i < 4000; i++) {
        gf_pose frame = world_node(fixture, 0, i / 10000.0);
        if (glms_vec3_distance(frame.position, point) <
            glms_vec3_distance(best.position, point))
            best = frame;
    }
    ASSERT_VEC3(best.position.raw, 9, 2, -1, 0.005);
    gf_pose level = gf_pose_make(point, best.forward, GF_UP);
    ASSERT_NEAR(glms_vec3_dot(best.up, gf_pose_right(level)),
                -sin(20 * GF_RADIANS), 1e-3);
}

TEST(a_loop_turns_a_follower_over_and_back)
{
    test_world *fixture = follower(LOOP, "fraction: t");
    ck_assert_float_lt(world_node(fixture, 0, 0.5).up.y, -0.99);
    ck_assert_float_gt(world_node(fixture, 0, 1).up.y, 0.95);
}

TEST(corners_are_quarter_circles)
{
    gf_pose frame = world_node(follower(PIPE, "distance: t"), 0, 3 + M_PI / 4);
    ASSERT_VEC3(frame.position.raw, 3 + M_SQRT1_2, 1 - M_SQRT1_2, 0, 1e-3);
}

TEST(a_wagon_has_both_axles_on_the_track)
{
    test_world *fixture = follower(
        "{segments: [{arc: 360, radius: 5}], start: [0, 0, 5], closed: true}",
        "distance: t, wheelbase: 4");
    gf_pose wagon = world_node(fixture, 0, 7);
    for (int end = -1; end <= 1; end += 2)
        ASSERT_NEAR(glms_vec3_norm(gf_vec3_along(wagon.position, wagon.forward,
                                                 end * 5 * sin(0.4))),
                    5, 1e-4);
}

TEST(cars_keep_their_spacing_over_hills)
{
    test_world *fixture = world_load(
        "paths: {way: " HILLS "}\n"
        "nodes:\n  a: {follow: {path: way, distance: 3 * t, wheelbase: 0.6}}\n"
        "  b: {follow: {path: way, distance: 3 * t - 1, wheelbase: 0.6}}",
        "mesh: cube");
    for (int i = 0; i < 200; i++)
        ASSERT_NEAR(
            glms_vec3_distance(world_node(fixture, 0, i * 0.1).position,
                               world_node(fixture, 1, i * 0.1).position),
            1, 0.02);
}

TEST_LOOP(an_open_path_has_three_kinds_of_end, 3)
{
    static const char *const names[] = {"stop", "extend", "repeat"};
    static const double expected[] = {10, 13, 3};
    test_world *fixture = follower(
        "{segments: [10]}", test_format("distance: t, ends: %s", names[_i]));
    ASSERT_NEAR(world_node(fixture, 0, 13).position.x, expected[_i], 1e-5);
}

TEST(an_upright_follower_does_not_climb)
{
    gf_pose frame = world_node(follower("{points: [[0, 0, 0], [3, 4, 0]]}",
                                        "distance: t, upright: true"),
                               0, 2.5);
    ASSERT_VEC3(frame.position.raw, 1.5, 2, 0, 1e-5);
    ASSERT_VEC3(frame.forward.raw, 1, 0, 0, 1e-6);
}
