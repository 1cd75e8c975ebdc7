#include "fixture.h"
#include "world/meshes/geometry_cache.h"

static test_world *belt(const char *keys)
{
    return world_load(
        test_format("paths: {belt: {segments: [20]}}\nstreams: {ore: {path: "
                    "belt, speed: 2, fade: 1, height: 0.2, %s}}",
                    keys),
        "stream: ore");
}

static gf_flow flow_at(const char *keys, double seconds)
{
    static gf_knot knots[2];
    static const gf_curve curve = {.knots = {knots, 2}, .length = 20};
    test_world *fixture = belt(keys);
    gf_flow flow;
    ck_assert(gf_flow_init(&flow, fixture->scene->streams.items, &curve,
                           test_arena(), &fixture->diags));
    gf_flow_seek(&flow, seconds);
    return flow;
}

static void expect_load(gf_flow_load load, double front, double head,
                        double middle)
{
    ASSERT_NEAR(load.front, front, 1e-9);
    ASSERT_NEAR(load.head, head, 1e-9);
    ASSERT_NEAR(load.middle, middle, 1e-9);
}

TEST(a_long_load_has_a_head_a_middle_and_a_tail_as_long_as_the_head)
{
    gf_flow flow = flow_at("loads: [[1, 4]]", 6);
    ck_assert_uint_eq(flow.load_count, 1);
    expect_load(flow.loads[0], 10, 1, 5);
    static const double densities[][2] = {{10.1, 0}, {9.75, 0.25}, {9, 1},
                                          {4, 1},    {3.25, 0.25}, {3, 0}};
    for (size_t i = 0; i < GF_COUNT(densities); i++)
        ASSERT_NEAR(gf_flow_density(&flow, densities[i][0]), densities[i][1],
                    1e-9);
}

TEST(a_short_load_is_symmetric_and_has_no_middle)
{
    gf_flow flow = flow_at("loads: [[0, 0.3]]", 5);
    expect_load(flow.loads[0], 10, 0.6, 0);
    for (int i = 0; i <= 10; i++) {
        ASSERT_NEAR(gf_flow_density(&flow, 9.4 + i * 0.06), 0.6 - i * 0.06,
                    1e-9);
        ASSERT_NEAR(gf_flow_density(&flow, 9.4 - i * 0.06), 0.6 - i * 0.06,
                    1e-9);
    }
}

TEST(overlapping_inputs_make_one_load_and_separate_ones_several)
{
    gf_flow flow = flow_at("loads: [[5, 6], [1, 3], [0, 2], [1.5, 1.6]]", 8);
    ck_assert_uint_eq(flow.load_count, 2);
    expect_load(flow.loads[0], 16, 1, 5);
    expect_load(flow.loads[1], 6, 1, 1);
}

TEST(a_head_that_runs_into_a_tail_adds_to_it)
{
    gf_flow flow = flow_at("loads: [[0, 2], [2.1, 4]]", 6);
    ck_assert_uint_eq(flow.load_count, 2);
    ASSERT_NEAR(gf_flow_density(&flow, 7.5), 0.8, 1e-9);
}

TEST(repeating_loads_fill_the_belt_at_any_time)
{
    gf_flow early = flow_at("loads: [[0, 1]], period: 3", 0.5),
            late = flow_at("loads: [[0, 1]], period: 3", 30000.5);
    for (int i = 0; i <= 80; i++)
        ASSERT_NEAR(gf_flow_density(&early, i / 4.0),
                    gf_flow_density(&late, i / 4.0), 1e-6);
    ASSERT_NEAR(gf_flow_density(&early, 17.5), 1, 1e-9);
    ASSERT_NEAR(gf_flow_density(&early, 15), 0, 1e-9);
}

TEST_LOOP(an_input_that_never_stops_leaves_no_seams, 2)
{
    gf_flow flow =
        flow_at(_i ? "loads: [[0, 0.7]], period: 0.1" : "width: 1", 1.23);
    for (int i = 0; i <= 200; i++)
        ASSERT_NEAR(gf_flow_density(&flow, i / 10.0), 1, 1e-9);
}

TEST(the_strip_has_rows_at_the_seams_and_a_raised_middle)
{
    test_world *fixture = belt("loads: [[1, 4]], texture_length: 2");
    ck_assert_uint_eq(world_geometry(fixture, 0.5)->index_count, 0);
    const gf_geometry *strip = world_geometry(fixture, 6);
    geometry_expect_valid(strip);
    static const double rows[4][2] = {{3, 0}, {4, 1}, {9, 1}, {10, 0}};
    ck_assert_uint_eq(strip->vertex_count, GF_COUNT(rows) * 9);
    for (size_t i = 0; i < 4; i++) {
        const gf_vertex *left = &strip->vertices[9 * i], *middle = left + 4;
        ASSERT_VEC3(left->position, rows[i][0], 0, -0.5, 1e-5);
        ASSERT_VEC3(middle->position, rows[i][0], 0.2 * rows[i][1], 0, 1e-5);
        ASSERT_NEAR(middle->color[3], rows[i][1], 1e-6);
    }
    double v = strip->vertices[0].uv[1];
    ASSERT_NEAR(world_geometry(fixture, 7.3)->vertices[0].uv[1], v, 1e-5);
}

TEST(dirt_falls_only_while_a_load_passes_the_end)
{
    test_world *fixture =
        world_load("paths: {belt: {segments: [20]}}\nstreams: {ore: {path: "
                   "belt, speed: 2, loads: [[0, 3]]}}\n"
                   "particles: {dirt: {stream: ore, rate: 100, life: 100, "
                   "speed: 0, size: 0}}",
                   "particles: dirt");
    ck_assert_uint_eq(world_geometry(fixture, 10)->vertex_count, 0);
    ck_assert_uint_gt(world_geometry(fixture, 10.1)->vertex_count, 0);
    ck_assert_uint_eq(world_geometry(fixture, 13.5)->vertex_count / 4, 300);
    const gf_geometry *quads = world_geometry(fixture, 20);
    ck_assert_uint_eq(quads->vertex_count / 4, 300);
    ASSERT_VEC3(quads->vertices[0].position,
                20 + 2 * quads->vertices[0].data[3], 0, 0, 1e-3);
}
