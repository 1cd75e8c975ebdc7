/* Skins and animations of glTF 2 files, against positions worked out by hand.
 */
#include "gltf_file.h"

#include <math.h>

/* At 30 degrees, a point at (x, 1 + y) on the second joint goes to
 * (x cos - y sin, 1 + x sin + y cos). The middle row has half of that. */
TEST(an_animated_skin_is_where_its_joints_put_it)
{
    test_world *elbow = gltf_load(ELBOW, "");
    const gf_vertex *at = world_geometry(elbow, 1.0 / 3)->vertices;
    const double cosine = sqrt(3) / 2, sine = 0.5;
    ASSERT_VEC3(at[1].position, 0.25, 0, 0, 1e-6);
    ASSERT_VEC3(at[3].position, 0.125 + 0.125 * cosine, 1 + 0.125 * sine, 0,
                1e-6);
    ASSERT_VEC3(at[5].position, 0.25 * cosine - sine, 1 + 0.25 * sine + cosine,
                0, 1e-6);
    ASSERT_VEC3(at[5].normal, -sine, cosine, 0, 1e-6);
    ASSERT_VEC3(world_geometry(elbow, 0)->vertices[5].position, 0.25, 2, 0,
                1e-6);
}

TEST(a_mesh_made_of_an_animated_one_moves_with_it)
{
    gltf_write(ELBOW);
    test_world *pair =
        world_load("meshes: {two: {parts: [{mesh: it, at: [[0, 0, 0], [5, 0, "
                   "0]]}]}, it: {file: a.gltf}}",
                   "mesh: two");
    ASSERT_VEC3(world_geometry(pair, 1)->vertices[11].position, 4, 1.25, 0,
                1e-6);
    ck_assert(gf_world_draw_moves(pair->world,
                                  pair->scene->passes.items->draws.items));
}

TEST(a_fit_is_that_of_the_first_pose)
{
    ASSERT_VEC3(
        world_geometry(gltf_load(ELBOW, "fit: true"), 1)->vertices[5].position,
        -1, 0.25, 0, 1e-6);
}

TEST(more_than_four_joints_all_count)
{
    const test_world *point = gltf_load(
        "'nodes': [{'mesh': 0, 'skin': 0}, {}, {'translation': [8, 0, 0]}],"
        "'skins': [{'joints': [1, 2]}], 'meshes': [{'primitives': [{'mode': 0,"
        "'attributes': {'POSITION': <VEC3 f 0 0 0>, 'JOINTS_0': <VEC4 B 0 0 0 "
        "0>, 'WEIGHTS_0': <VEC4 f .25 .25 .25 .125>, 'JOINTS_1': <VEC4 H 1 0 0 "
        "0>, 'WEIGHTS_1': <VEC4 f .125 0 0 0>}}]}]",
        "");
    ASSERT_VEC3(point->drawable.parts->vertices[0].position, 1, 0, 0, 1e-6);
}

#define POINT                                                                  \
    "'nodes': [{'children': [1]}, {'mesh': 0}], 'meshes': [{'primitives': "    \
    "[{'mode': 0, 'attributes': {'POSITION': <VEC3 f 1 0 0>}, 'targets': "     \
    "[{'POSITION': <VEC3 f 0 1 0>}, {'POSITION': <VEC3 f 0 0 1>}]}]}]"
#define ANIMATION(name, node, path, sampler)                                   \
    "{'name': '" name                                                          \
    "', 'channels': [{'sampler': 0, 'target': {'node': " node                  \
    ", 'path': '" path "'}}], 'samplers': [{" sampler "}]}"
#define SLIDE(interpolation, output)                                           \
    ANIMATION("slide", "0", "translation",                                     \
              "'input': <SCALAR f .1 2.1>, 'output': <VEC3 f " output          \
              ">, 'interpolation': '" interpolation "'")
#define LINEAR SLIDE("LINEAR", "0 0 0 8 0 0")
#define SWELL                                                                  \
    ANIMATION("swell", "1", "weights",                                         \
              "'input': <SCALAR f 0 1>, 'output': <SCALAR Bn 0 255 255 0>")

static const struct {
    const char *animations, *keys;
    double seconds, x, y, z;
} poses[] = {
    {LINEAR, "", 0.6, 3, 0, 0},
    {LINEAR, "", 0, 1, 0, 0},
    {LINEAR, "", 9, 9, 0, 0},
    {LINEAR, "loop: true", 2 * 2.1 + 0.6, 3, 0, 0},
    {LINEAR, "loop: true", -1, 5, 0, 0},
    {LINEAR, "time: 2 * t + 0.1", 0.5, 5, 0, 0},
    {LINEAR, "time: 1.1", 7, 5, 0, 0},
    {SLIDE("STEP", "0 0 0 8 0 0"), "", 2.09, 1, 0, 0},
    {SLIDE("STEP", "0 0 0 8 0 0"), "", 2.1, 9, 0, 0},
    /* At a quarter, the Hermite weights are 27/32, 9/64, 5/32 and -3/64, and
     * the tangents are multiplied by the 2 seconds between the keys. */
    {SLIDE("CUBICSPLINE", "7 7 7  0 0 0  0 32 0  0 0 32  32 0 0  7 7 7"), "",
     0.6, 6, 9, -3},
    /* The second key is a quarter turn, written the long way round. */
    {ANIMATION("turn", "0", "rotation",
               "'input': <SCALAR f 0 3>, 'output': <VEC4 f 0 0 0 1 0 0 "
               "-.70710678 -.70710678>"),
     "", 1, 0.8660254, 0.5, 0},
    {LINEAR "," SWELL, "animation: swell", 0.25, 1, 0.25, 0.75},
    {LINEAR "," SWELL, "animation: 1", 0.25, 1, 0.25, 0.75},
    {LINEAR "," SWELL, "", 1.1, 5, 0, 0},
    {LINEAR "," SWELL, "animation: all", 1.1, 5, 1, 0},
    {LINEAR "," SWELL, "animation: [slide, swell]", 1.1, 5, 1, 0},
    {LINEAR "," SWELL, "animation: none", 1.1, 1, 0, 0},
};

TEST_LOOP(an_animation_gives_its_value_at_the_scenes_time, GF_COUNT(poses))
{
    test_world *point = gltf_load(
        test_format(POINT ", 'animations': [%s]", poses[_i].animations),
        poses[_i].keys);
    ASSERT_VEC3(world_geometry(point, poses[_i].seconds)->vertices[0].position,
                poses[_i].x, poses[_i].y, poses[_i].z, 1e-4);
}

TEST_LOOP(only_a_model_that_plays_counts_as_moving, 3)
{
    static const char *const keys[] = {"", "animation: none", "time: 0.5"};
    const test_world *elbow = gltf_load(ELBOW, keys[_i]);
    ck_assert_int_eq(gf_world_draw_moves(
                         elbow->world, elbow->scene->passes.items->draws.items),
                     _i == 0);
}

TEST(an_unknown_animation_is_located)
{
    gltf_write(POINT ", 'animations': [" LINEAR "]");
    world_expect_error("meshes: {it: {file: a.gltf, animation: slid}}", "slid",
                       "has no animation named 'slid'");
}
