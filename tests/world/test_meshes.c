#include "fixture.h"

#define LINE "paths: {way: {segments: [10]}}\n"
#define RING                                                                   \
    "paths: {way: {segments: [{arc: 360, radius: 5}], start: [0, 0, 5], "      \
    "closed: true}}\n"

static const gf_geometry *build(const char *before, const char *mesh)
{
    return world_geometry(
        world_load(test_format("%smeshes:\n  dot: {positions: [[0, 0, 0]], "
                               "primitive: points}\n  it: %s",
                               before, mesh),
                   "mesh: it"),
        0);
}

static const struct {
    const char *before, *mesh;
    double volume;
} solids[] = {
    {"", "cube", 8},
    {"", "{shape: cube, taper: 0.5, segments: 2}", 14 / 3.0},
    {"", "{shape: sphere, segments: 128}", 4 * M_PI / 3},
    {"", "{shape: sphere, segments: 128, flat: true}", 4 * M_PI / 3},
    {"", "{shape: cylinder, segments: 128}", 2 * M_PI},
    {"", "{shape: cone, segments: 128}", 2 * M_PI / 3},
    {"", "{shape: torus, segments: 256}", 2 * M_PI *M_PI * 0.75 / 16},
    {"",
     "{parts: [{mesh: cube, scale: [-1, 2, 3], rotate: [10, 20, 30], at: [[9, "
     "0, 0], [0, 9, 0]]}]}",
     96},
    {"",
     "{parts: [{mesh: cube, scale: [4, 2, 1], position: [7, 7, 7]}], fit: "
     "true}",
     1},
    {LINE, "{sweep: {path: way, radius: 0.5, sides: 128}}", 10 * M_PI / 4},
    {RING, "{sweep: {path: way, radius: 0.5, sides: 128}}",
     10 * M_PI *M_PI / 4},
    {LINE,
     "{sweep: {path: way, closed: true, range: [0.2, 0.7], offsets: [[-3, 0], "
     "[3, 1]], profile: [[0, 0], [2, 0], [2, 1], [0, 1]]}}",
     20},
    {LINE,
     "{sweep: {path: way, closed: true, profile: [[0, 0], [0, 3], [1, 3], [1, "
     "1], [2, 1], [2, 3], [3, 3], [3, 0]]}}",
     70},
};

TEST_LOOP(a_solid_faces_outwards_and_has_its_volume, GF_COUNT(solids))
{
    const gf_geometry *geometry = build(solids[_i].before, solids[_i].mesh);
    geometry_expect_valid(geometry);
    ASSERT_NEAR(geometry_volume(geometry) / solids[_i].volume, 1, 0.002);
}

TEST(a_quad_spans_the_unit_square_with_v_upwards)
{
    const gf_geometry *quad = world_geometry(world_load("", "mesh: quad"), 0);
    geometry_expect_valid(quad);
    ck_assert_uint_eq(quad->vertex_count, 4);
    for (size_t i = 0; i < 4; i++) {
        const gf_vertex *vertex = &quad->vertices[i];
        ASSERT_VEC3(vertex->position, 2 * vertex->uv[0] - 1,
                    2 * vertex->uv[1] - 1, 0, 1e-9);
        ASSERT_VEC3(vertex->normal, 0, 0, 1, 1e-9);
        ASSERT_VEC3(vertex->tangent, 1, 0, 0, 1e-9);
    }
}

TEST(written_vertices_are_kept_and_completed)
{
    const gf_geometry *geometry = build(
        "",
        "{positions: [[0, 0], [0, 1], [1, 0]], indices: [[0, 2, 1]], colors: "
        "[[1, 0, 0], [0, 1, 0, 0.5], [0, 0, 1]], color: [1, 0.5, 1]}");
    ck_assert_uint_eq(geometry->indices[1], 2);
    ASSERT_VEC3(geometry->vertices[1].color, 0, 0.5, 0, 1e-9);
    ASSERT_NEAR(geometry->vertices[0].color[3], 1, 1e-9);
    ASSERT_NEAR(geometry->vertices[1].color[3], 0.5, 1e-9);
    ASSERT_VEC3(geometry->vertices[2].normal, 0, 0, 1, 1e-9);
}

TEST(a_roughened_mesh_has_no_cracks)
{
    const gf_geometry *rock =
        build("", "{shape: sphere, segments: 8, roughen: 0.1}");
    /* The faces of a closed surface, weighted by area, point nowhere in sum. */
    vec3s sum = GLMS_VEC3_ZERO;
    for (const gf_vertex *at = rock->vertices;
         at < rock->vertices + rock->vertex_count; at += 3)
        for (size_t i = 0; i < 3; i++)
            sum = glms_vec3_add(
                sum, glms_vec3_cross(gf_vec3_load(at[i].position),
                                     gf_vec3_load(at[(i + 1) % 3].position)));
    ASSERT_VEC3(sum.raw, 0, 0, 0, 1e-4);
    ck_assert_double_gt(
        fabs(glms_vec3_norm(gf_vec3_load(rock->vertices[0].position)) - 1.0),
        1e-4);
}

TEST(copies_are_equally_spaced_all_round_a_loop)
{
    const gf_geometry *dots =
        build(RING, "{repeat: {mesh: dot, path: way, spacing: 1}}");
    ck_assert_uint_eq(dots->vertex_count, 31);
    for (size_t i = 0; i < 31; i++)
        ASSERT_NEAR(glm_vec3_distance(dots->vertices[i].position,
                                      dots->vertices[(i + 1) % 31].position),
                    10 * sin(M_PI / 31), 1e-4);
}

TEST(copies_reach_both_ends_of_an_open_path)
{
    const gf_geometry *dots =
        build(LINE, "{repeat: {mesh: dot, path: way, count: 5}}");
    ck_assert_uint_eq(dots->vertex_count, 5);
    for (size_t i = 0; i < 5; i++)
        ASSERT_VEC3(dots->vertices[i].position, 2.5 * (double)i, 0, 0, 1e-5);
}

TEST(a_cable_hangs_between_its_poles)
{
    const gf_geometry *cable =
        build(LINE, "{sweep: {path: way, profile: [[-0.1, 0], [0.1, 0]], "
                    "spacing: 5, sag: 0.8, offsets: [[0, 4]]}}");
    ck_assert_uint_gt(cable->vertex_count, 40);
    for (size_t i = 0; i < cable->vertex_count; i++) {
        const float *at = cable->vertices[i].position;
        double share = fmod(at[0], 5) / 5;
        ASSERT_NEAR(at[1], 4 - 3.2 * share * (1 - share), 1e-4);
    }
}

static double height_at(const gf_geometry *land, float x, float z)
{
    for (size_t i = 0; i < land->vertex_count; i++) {
        const float *at = land->vertices[i].position;
        if (fabsf(at[0] - x) + fabsf(at[2] - z) < 1e-3)
            return at[1];
    }
    return NAN;
}

TEST(a_terrain_takes_its_heights_from_a_texture_with_its_top_at_the_back)
{
    const gf_geometry *land = build(
        "textures: {ramp: {gradient: [[0, 0, 0, 0], [1, 1, 1, 1]], bits: "
        "16}}\n",
        "{terrain: {size: 20, cells: 20, texture: ramp, height: [1, 5]}}");
    geometry_expect_valid(land);
    ASSERT_NEAR(height_at(land, 3, 10), 1, 0.02);
    ASSERT_NEAR(height_at(land, 3, 0), 3, 0.02);
    ASSERT_NEAR(height_at(land, 3, -10), 5, 0.02);
}

TEST(a_roadbed_cuts_through_a_hill)
{
    const gf_geometry *land =
        build("paths: {way: {points: [[-10, 1, 0], [10, 3, 0]]}}\n",
              "{terrain: {size: 20, cells: 20, hills: [{radius: 10, height: 6, "
              "plateau: 0.5}], roadbeds: [{path: way, width: 2, shoulder: 2, "
              "depth: 0.25}]}}");
    ASSERT_NEAR(height_at(land, 0, 1), 1.75, 1e-4);
    ASSERT_NEAR(height_at(land, 0, 2), (1.75 + 6) / 2, 1e-4);
    ASSERT_NEAR(height_at(land, 0, -3), 6, 1e-4);
    ASSERT_NEAR(height_at(land, -10, 0), 0.75, 1e-4);
    ASSERT_NEAR(height_at(land, 10, 10), 0, 1e-4);
}

TEST(scattered_copies_stand_on_the_ground_and_off_the_road)
{
    const gf_geometry *dots =
        build("paths: {way: {points: [[-10, 2, 0], [10, 2, 0]]}}\n",
              "{scatter: {mesh: dot, count: 300, radius: 12, ground: land}}\n"
              "  land: {terrain: {height: [2, 2], roadbeds: [{path: way, "
              "width: 4, depth: 0}]}}");
    ck_assert_uint_gt(dots->vertex_count, 120);
    for (size_t i = 0; i < dots->vertex_count; i++) {
        const float *at = dots->vertices[i].position;
        ASSERT_NEAR(at[1], 2, 1e-5);
        ck_assert(fabsf(at[2]) > 2 && fabsf(at[2]) <= 10 && fabsf(at[0]) <= 10);
    }
}

TEST(a_path_can_be_laid_over_a_terrain)
{
    const gf_geometry *dots =
        build("paths: {way: {points: [[0, 1, 0], [10, 1, 0]], ground: land}}\n",
              "{repeat: {mesh: dot, path: way, count: 2}}\n  land: {terrain: "
              "{hills: [{radius: 5, height: 3}]}}");
    ASSERT_VEC3(dots->vertices[0].position, 0, 4, 0, 1e-5);
    ASSERT_VEC3(dots->vertices[1].position, 10, 1, 0, 1e-5);
}
