#include "fixture.h"
#include "world/particles/spawn.h"

#include <string.h>

/* Uses every feature that has state. */
#define BUSY                                                                   \
    "nodes: {cart: {position: [3 * sin(t), 0, t]}}\n"                          \
    "particles:\n"                                                             \
    "  puff: {life: [0.2, 0.9], spread: 90, inherit: 0.5, spin: [-90, 90], "   \
    "rate: 20, children: [{particles: puff, at: 0.6, chance: 0.7}]}\n"         \
    "  spark: {parent: cart, rate: 60 + 20 * sin(t), per_distance: 9, "        \
    "bursts: [[0.1, 7]], period: 0.45, warm_up: 1, shape: sphere,\n"           \
    "          life: [0.3, 1], spread: 40, gravity: [0, -9, 0], drag: 1, "     \
    "turbulence: 5, floor: -0.5, bounce: 0.4,\n"                               \
    "          children: [{particles: puff, count: 2}, {particles: puff, at: " \
    "0}]}"

static test_world *system_of(const char *keys)
{
    return world_load(test_format("particles: {dots: {%s}}", keys),
                      "particles: dots");
}

static size_t count_at(test_world *fixture, double seconds)
{
    return world_geometry(fixture, seconds)->vertex_count / 4;
}

static vec3s centre_of(const gf_geometry *quads, size_t index)
{
    return glms_vec3_center(
        gf_vec3_load(quads->vertices[4 * index].position),
        gf_vec3_load(quads->vertices[4 * index + 3].position));
}

static void expect_same(const gf_geometry *a, const gf_geometry *b)
{
    ck_assert_uint_gt(a->vertex_count, 200);
    ck_assert_uint_eq(a->vertex_count, b->vertex_count);
    ck_assert_mem_eq(a->vertices, b->vertices,
                     a->vertex_count * sizeof(gf_vertex));
}

static const gf_geometry *play(const char *draw, int fps, int last_frame)
{
    test_world *fixture = world_load(BUSY, draw);
    for (int frame = 0; frame < last_frame; frame++)
        world_geometry(fixture, (double)frame / fps);
    return world_geometry(fixture, (double)last_frame / fps);
}

TEST(particles_are_the_same_at_24_and_60_fps)
{
    expect_same(play("particles: puff", 24, 24),
                play("particles: puff", 60, 60));
    expect_same(play("particles: spark", 24, 51),
                play("particles: spark", 1000, 2125));
}

TEST_LOOP(frame_300_alone_equals_frame_300_in_sequence, 2)
{
    const char *draw = _i ? "particles: puff, blend: add" : "particles: spark";
    const gf_geometry *in_sequence = play(draw, 24, 300);
    test_world *alone = world_load(BUSY, draw);
    expect_same(world_geometry(alone, 12.5), in_sequence);
    world_geometry(alone, 500);
    expect_same(world_geometry(alone, 12.5), in_sequence);
}

TEST(a_rate_keeps_rate_times_life_alive)
{
    test_world *fixture = system_of("rate: 200, life: 1.5");
    ck_assert_uint_eq(count_at(fixture, 0), 0);
    ck_assert_uint_eq(count_at(fixture, 0.51), 102);
    ck_assert_uint_eq(count_at(fixture, 1000.01), 300);
    ck_assert_uint_eq(
        count_at(system_of("rate: 200, life: 1.5, warm_up: 2"), 0), 300);
}

TEST(bursts_come_at_their_times)
{
    test_world *fixture =
        system_of("bursts: [[0, 5], [0.308, 7]], period: 2, life: 1");
    static const double counts[][2] = {{0, 5},     {0.307, 5}, {0.309, 12},
                                       {1.001, 7}, {1.5, 0},   {2, 5},
                                       {200.5, 12}};
    for (size_t i = 0; i < GF_COUNT(counts); i++)
        ck_assert_uint_eq(count_at(fixture, counts[i][0]),
                          (size_t)counts[i][1]);
}

TEST(a_thrown_particle_follows_its_parabola_between_steps)
{
    test_world *fixture =
        system_of("bursts: [[0.004, 1]], life: 9, direction: [3, 4, 0], speed: "
                  "10, gravity: [0, -10, 0]");
    for (int i = 1; i < 50; i++) {
        double t = i * 0.0371;
        vec3s at = centre_of(world_geometry(fixture, t + 0.004), 0);
        ASSERT_VEC3(at.raw, 6 * t, 8 * t - 5 * t * t, 0, 1e-3);
    }
}

TEST(drag_brings_a_particle_to_the_speed_of_the_wind)
{
    vec3s at =
        centre_of(world_geometry(system_of("bursts: [[0, 1]], life: 9, speed: "
                                           "4, drag: 2, wind: [1, 0, 0]"),
                                 3),
                  0);
    ASSERT_VEC3(at.raw, 3 - (1 - exp(-6)) / 2, 2 * (1 - exp(-6)), 0, 1e-3);
}

TEST(nothing_falls_through_the_floor)
{
    test_world *fixture =
        system_of("bursts: [[0, 1]], life: 9, speed: 0, gravity: [0, -8, 0], "
                  "floor: -4, bounce: 0.5");
    ASSERT_NEAR(centre_of(world_geometry(fixture, 1.5), 0).y, -3, 0.05);
    ASSERT_NEAR(centre_of(world_geometry(fixture, 8.01), 0).y, -4, 0.01);
}

TEST(dust_comes_with_distance_and_none_at_rest)
{
    test_world *fixture = world_load(
        "nodes: {cart: {position: [{keys: [[1, 0], [2, 5]]}, 0, 0]}}\n"
        "particles: {dust: {parent: cart, per_distance: 4, life: 99, speed: "
        "0}}",
        "particles: dust, blend: add");
    ck_assert_uint_eq(count_at(fixture, 1), 0);
    ck_assert_uint_eq(count_at(fixture, 2), 20);
    const gf_geometry *quads = world_geometry(fixture, 9);
    ck_assert_uint_eq(quads->vertex_count / 4, 20);
    for (size_t i = 0; i < 20; i++)
        ASSERT_NEAR(centre_of(quads, i).x, ((double)i + 0.5) / 4, 1e-3);
}

TEST(a_jump_throws_no_dust)
{
    test_world *fixture = world_load(
        "paths: {road: {segments: [10]}}\nnodes: {cart: {follow: {path: road, "
        "distance: 30 * t, ends: repeat}}}\n"
        "particles: {dust: {parent: cart, per_distance: 10, life: 99}}",
        "particles: dust");
    ASSERT_NEAR((double)count_at(fixture, 0.5), 150, 5.5);
}

TEST(children_start_where_their_parent_was)
{
    test_world *fixture =
        world_load("particles:\n  shell: {bursts: [[0, 1]], speed: 4, life: 2, "
                   "children: [{particles: star, at: 0.254, count: 3}]}\n"
                   "  star: {speed: 0, life: 5}",
                   "particles: star");
    ck_assert_uint_eq(count_at(fixture, 0.507), 0);
    ck_assert_uint_eq(count_at(fixture, 0.509), 3);
    ASSERT_NEAR(centre_of(world_geometry(fixture, 5), 2).y, 4 * 0.508, 1e-3);
}

TEST(chance_and_generations_limit_offspring)
{
    ck_assert_uint_eq(
        count_at(system_of("bursts: [[0, 1]], generations: 3, children: "
                           "[{particles: dots, at: 0, count: 2}]"),
                 0),
        15);
    ASSERT_NEAR((double)count_at(system_of("bursts: [[0, 4000]], children: "
                                           "[{particles: dots, chance: 0.25}]"),
                                 1.5),
                1000, 90);
}

TEST(size_colour_and_opacity_follow_the_fraction_of_life)
{
    const gf_geometry *quads = world_geometry(
        system_of("bursts: [[0, 1]], life: 4, speed: 0, size: 1 + 4 * t, "
                  "color: [t, 1, 0], opacity: {keys: [[0, 0], [0.5, 1]]}"),
        1);
    ASSERT_VEC3(quads->vertices[3].position, 1, 1, 0, 1e-5);
    ASSERT_VEC3(quads->vertices[0].color, 0.25, 1, 0, 1e-5);
    ASSERT_NEAR(quads->vertices[0].color[3], 0.5, 1e-5);
    ASSERT_NEAR(quads->vertices[0].data[0], 0.25, 1e-5);
    geometry_expect_valid(quads);
}

TEST(a_streak_lies_along_the_velocity)
{
    const gf_geometry *quads =
        world_geometry(system_of("bursts: [[0, 1]], direction: [1, 0, 0], "
                                 "speed: 10, size: 1, stretch: 0.2"),
                       0);
    ASSERT_VEC3(quads->vertices[3].position, 1.5, -0.5, 0, 1e-5);
}

TEST(blended_sprites_come_farthest_first)
{
    const gf_geometry *quads = world_geometry(
        system_of("bursts: [[0, 500]], shape: box, extent: 20"), 0);
    for (size_t i = 1; i < 500; i++)
        ck_assert_float_le(centre_of(quads, i - 1).z, centre_of(quads, i).z);
}

TEST_LOOP(shapes_are_filled_evenly, 4)
{
    static const char *const shapes[] = {"box", "sphere", "disc", "ring"};
    static const double mean_squares[] = {1, 0.6, 0.5, 1};
    const gf_geometry *quads = world_geometry(
        system_of(test_format("bursts: [[0, 8000]], shape: %s, extent: 2",
                              shapes[_i])),
        0);
    double sum = 0;
    for (size_t i = 0; i < 8000; i++)
        sum += glms_vec3_norm2(centre_of(quads, i));
    ASSERT_NEAR(sum / 8000 / 4, mean_squares[_i], 0.02);
}

TEST(the_spread_bounds_a_turned_emitters_cone)
{
    const gf_geometry *quads = world_geometry(
        system_of(
            "bursts: [[0, 2000]], life: 2, spread: 30, rotate: [0, 0, -90]"),
        1);
    double least = 1;
    for (size_t i = 0; i < 2000; i++)
        least = fmin(least, centre_of(quads, i).x);
    ASSERT_NEAR(least, cos(30 * GF_RADIANS), 1e-3);
}

static gf_particle_pool random_pool(size_t count)
{
    gf_particle_pool pool = {0};
    for (uint32_t id = 0; id < count; id++) {
        gf_random_key key = gf_random_bits(7, id);
        gf_particle particle = {.life =
                                    (int32_t)(gf_random_bits(key, 6) % 9000),
                                .id = id,
                                .ancestors = (int32_t)id % 5};
        for (size_t axis = 0; axis < 3; axis++) {
            particle.position[axis] =
                (float)gf_mix(-9, 9, gf_random_unit(key, axis));
            particle.velocity[axis] =
                (float)gf_mix(-9, 9, gf_random_unit(key, 3 + axis));
        }
        ck_assert(gf_particle_pool_add(&pool, &particle));
    }
    return pool;
}

TEST_LOOP(the_vector_step_equals_the_scalar_step, 2)
{
    if (gf_cpu_detect() == GF_CPU_SCALAR)
        return;
    const gf_forces forces = {0.97F,
                              {0.01F, -0.2F, 0},
                              0.3F * (float)_i,
                              0.37F,
                              {{0.1F, 0.2F}, {0.3F, 0.4F}, {0.5F, 0.6F}},
                              -2,
                              0.6F};
    gf_particle_pool_step *scalar = gf_particle_pool_step_select(GF_CPU_SCALAR),
                          *vector =
                              gf_particle_pool_step_select(gf_cpu_detect());
    ck_assert(scalar != vector);
    gf_particle_pool a = random_pool(1040), b = random_pool(1040);
    while (a.count > 0) {
        scalar(&a, &forces);
        vector(&b, &forces);
        ck_assert_uint_eq(a.count, b.count);
        for (size_t i = 0; i < a.count; i++) {
            gf_particle first = gf_particle_pool_get(&a, i),
                        second = gf_particle_pool_get(&b, i);
            ck_assert_mem_eq(&first, &second, sizeof first);
        }
    }
    gf_particle_pool_clear(&a);
    gf_particle_pool_clear(&b);
}
