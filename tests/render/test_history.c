/* A frame depends on the scene and its number, and on nothing else. */
#include "render/scenes.h"

#include "load/load.h"
#include "render/renderer.h"

#include <stdlib.h>

#define RENDER "goldframe render scene.yaml --device software "

static void write_counter(void)
{
    write_fragment("count.frag", "uniform sampler2D before; in vec2 uv;",
                   "texture(before, uv) + 1 / 255.0");
}

TEST(a_late_first_frame_replays_its_history)
{
    write_counter();
    ASSERT_PIXEL(draw_scene("passes:\n- {name: a, fragment: count.frag, "
                            "uniforms: {before: a.previous}}",
                            9),
                 0, 0, 10, 10, 10, 0);
}

TEST(a_later_pass_can_be_read_from_the_last_frame)
{
    write_counter();
    ASSERT_PIXEL(
        draw_scene("passes:\n"
                   "- {name: a, fragment: count.frag, "
                   "uniforms: {before: b.previous}}\n"
                   "- {name: b, fragment: count.frag, uniforms: {before: a}}\n"
                   "- {fragment: count.frag, uniforms: {before: b}}",
                   4),
        0, 0, 11, 11, 11, 0);
}

TEST(feedback_has_more_than_eight_bits)
{
    write_fragment("a.frag", "uniform sampler2D before; in vec2 uv;",
                   "texture(before, uv) + 1 / 1024.0");
    ASSERT_PIXEL(draw_scene("passes:\n- {name: a, fragment: a.frag, "
                            "uniforms: {before: a.previous}}",
                            31),
                 0, 0, 8, 8, 8, 0);
}

TEST(the_previous_frame_of_a_still_pass_is_zeros_at_first)
{
    write_scene("passes:\n- {name: a, fragment: flat.frag}\n"
                "- {fragment: copy.frag, uniforms: {source: a.previous}}");
    test_expect(0, RENDER "--frames 0:3 -o out");
    for (int frame = 0; frame < 3; frame++)
        ASSERT_PIXEL(test_picture(test_format("out/%05d.png", frame)), 0, 0,
                     255 * !!frame, 255 * !!frame, 255 * !!frame, 0);
}

/* Frame n lights column n alone, and discards the rest. */
static const char column_shader[] =
    "uniform int u_frame; uniform sampler2D before;\n"
    "void main() { if (int(gl_FragCoord.x) != u_frame) discard;\n"
    "gl_FragColor = 1.0 + texture2D(before, vec2(0)); }";

TEST(a_discarded_pixel_shows_the_clear_colour_and_no_older_frame)
{
    test_write("a.frag", column_shader);
    const gf_image *image =
        draw_scene("passes:\n- {name: a, fragment: a.frag, clear: [0, 0, 1, 1],"
                   " uniforms: {before: a.previous}}",
                   4);
    for (int x = 0; x < 8; x++)
        ASSERT_PIXEL(image, x, 0, 255 * (x == 4), 255 * (x == 4), 255, 0);
}

TEST_LOOP(clear_previous_keeps_every_older_frame, 2)
{
    test_write("a.frag", column_shader);
    const gf_image *image =
        draw_scene(test_format("passes:\n- {fragment: a.frag, clear: previous, "
                               "samples: %d, uniforms: {before: black}}",
                               _i ? 4 : 1),
                   4);
    for (int x = 0; x < 8; x++)
        ASSERT_PIXEL(image, x, 0, 255 * (x <= 4), 255 * (x <= 4),
                     255 * (x <= 4), 0);
}

/* Each has one thing that changes, which must keep it from being drawn once. */
#define DRAW(keys) "passes: [{draws: [{mesh: cube, " keys "}]}]"
static const char *const changing[] = {
    DRAW("color: [t, 1, 1]"),
    DRAW("visible: t > 0"),
    DRAW("position: [t, 0, 0]"),
    "nodes: {n: {position: [t, 0, 0]}}\n" DRAW("parent: n"),
    "camera: {position: [0, 0, 3 + 3 * t]}\n" DRAW("fragment: flat.frag"),
    "passes: [{clear: [t, 0, 0, 1], draws: [{mesh: cube}]}]",
    "passes:\n- {name: a, clear: [t, 0, 0, 1], draws: [{mesh: cube}]}\n"
    "- {clear: a, draws: [{mesh: cube}]}",
    "passes:\n- {name: a, draws: [{mesh: cube, position: [0, 0, 2 * t]}]}\n"
    "- {depth_from: a, draws: [{mesh: cube, scale: 1.5}]}",
    "camera: {position: [t, 0, 3]}\n"
    "passes: [{fragment: v.frag, uniforms: {v: camera.position}}]",
    "nodes: {n: {position: [t, 0, 0]}}\n"
    "passes: [{fragment: v.frag, uniforms: {v: n.position}}]",
};

TEST_LOOP(a_pass_that_changes_is_drawn_again, GF_COUNT(changing))
{
    write_fragment("v.frag", "uniform vec3 v;", "vec4(v, 1)");
    write_scene(changing[_i]);
    test_expect(0, RENDER "--size 32x32 --frames 0,9 -o out");
    test_expect(1, "cmp out/00000.png out/00009.png");
    assert_same_pixels(test_picture("out/00009.png"),
                       test_render("scene.yaml --size 32x32 --frames 9"));
}

static void write_busy_scene(void)
{
    write_fragment("trail.frag", "uniform sampler2D world, before; in vec2 uv;",
                   "max(texture(world, uv), "
                   "0.9 * texture(before, uv * 0.97 + 0.01, 1.0))");
    write_scene(
        "textures: {grain: {noise: perlin, size: 32, filter: mipmap}}\n"
        "passes:\n"
        "- {name: backdrop, fragment: copy.frag, uniforms: {source: grain}}\n"
        "- name: world\n  clear: backdrop\n  samples: 4\n  draws:\n"
        "  - {mesh: torus, scale: 3, rotate: [90 * t, 50 * t, 0]}\n"
        "  - {mesh: cube, color: [1, 0, 0, 0.5], blend: alpha, "
        "position: [t, 0, 2]}\n"
        "- {name: trail, fragment: trail.frag, filter: mipmap, "
        "uniforms: {world: world, before: trail.previous}}");
}

static const char *const other_ways[] = {
    "--frames 0:8 --jobs 1", "--frames 0:8 --jobs 5", "--frames 2,7",
    "--frames 0:8 --shard 2/2", "--frames 7 --device osmesa"};

TEST_LOOP(a_frame_is_the_same_however_it_is_reached, GF_COUNT(other_ways))
{
    if (_i == GF_COUNT(other_ways) - 1 &&
        test_run("goldframe devices | cut -c 11- | uniq -d | grep llvmpipe")
            .status) {
        test_skip("there is no OSMesa of the same version as EGL's Mesa");
        return;
    }
    write_busy_scene();
    test_expect(0, RENDER "--size 150x90 -o out %s", other_ways[_i]);
    assert_same_pixels(test_picture("out/00007.png"),
                       test_render("scene.yaml --size 150x90 --frames 7"));
}

/* The rest use the renderer itself, to ask in orders that no command does. */
typedef struct {
    gf_diags diags;
    gf_inputs inputs;
    gf_gl *gl;
    gf_scene *scene;
    gf_renderer *renderer;
    gf_image images[2];
} bench;

static void open_bench(bench *b, const char *yaml, gf_renderer_desc desc)
{
    write_scene(yaml);
    *b = (bench){0};
    const char *name = getenv("GOLDFRAME_TEST_DEVICE");
    gf_device device;
    ck_assert(gf_device_parse(name ? name : "software", &device, &b->diags));
    b->gl = gf_gl_open(device, 1, &b->diags);
    b->scene =
        gf_load(&b->inputs, "scene.yaml", &(gf_load_options){0}, &b->diags);
    ck_assert(b->gl && b->scene);
    b->renderer = gf_renderer_create(b->gl, b->scene, &desc, &b->diags);
    ck_assert(b->renderer);
    for (size_t i = 0; i < GF_COUNT(b->images); i++)
        ck_assert(gf_image_create(&b->images[i], 8, 8, GF_PIXEL_RGBA8,
                                  GF_NOWHERE, &b->diags));
}

static void close_bench(bench *b)
{
    for (size_t i = 0; i < GF_COUNT(b->images); i++)
        gf_image_clear(&b->images[i]);
    gf_renderer_destroy(b->renderer);
    gf_scene_destroy(b->scene);
    gf_inputs_clear(&b->inputs);
    gf_gl_close(b->gl);
}

TEST(history_is_that_of_whole_frames_in_any_order)
{
    /* Each frame adds its own number, fraction included. */
    write_fragment("a.frag", "uniform sampler2D before; uniform float u_time;",
                   "texture(before, vec2(0)) + u_time * 40 / 255");
    static const struct {
        gf_moment moment;
        double sum;
    } visits[] = {{{3, 0}, 6},      {{3, 0.5}, 6.5}, {{4, -0.25}, 9.75},
                  {{5, 0}, 15},     {{5, 0}, 15},    {{1, 0}, 1},
                  {{2, 0.25}, 3.25}};
    bench b;
    open_bench(&b,
               "passes: [{name: a, fragment: a.frag, "
               "uniforms: {before: a.previous}}]",
               (gf_renderer_desc){0});
    for (size_t i = 0; i < GF_COUNT(visits); i++) {
        ck_assert(gf_renderer_draw(b.renderer, visits[i].moment, &b.diags));
        ck_assert(gf_renderer_read(b.renderer, 0, b.images, &b.diags));
        ck_assert_int_eq(test_pixel(b.images, 0, 0)[0], 4 * visits[i].sum);
    }
    close_bench(&b);
}

TEST_LOOP(two_reads_under_way_each_get_their_own_frame, 2)
{
    write_fragment("a.frag", "uniform int u_frame;",
                   "vec4(u_frame, int(gl_FragCoord.y), 0, 0) / 255");
    bench b;
    open_bench(&b, "passes: [{fragment: a.frag, format: rgba16f}]",
               (gf_renderer_desc){.buffered_reads = _i});
    for (int frame = 0; frame < 5; frame++) {
        ck_assert(
            gf_renderer_draw(b.renderer, (gf_moment){frame, 0}, &b.diags));
        ck_assert(gf_renderer_read_start(b.renderer, 0, &b.images[frame % 2],
                                         &b.diags));
        if (frame == 0)
            continue;
        ck_assert(gf_renderer_read_finish(b.renderer, &b.diags));
        ASSERT_PIXEL(&b.images[(frame - 1) % 2], 0, 0, frame - 1, 7, 0, 0);
    }
    close_bench(&b);
}

TEST(an_inner_pass_can_be_read_with_its_alpha)
{
    write_fragment("a.frag", "", "vec4(0.2)");
    bench b;
    open_bench(&b, "passes: [{fragment: a.frag}, {fragment: a.frag}]",
               (gf_renderer_desc){.raw_inner_passes = true});
    ck_assert(gf_renderer_draw(b.renderer, (gf_moment){0}, &b.diags));
    for (size_t pass = 0; pass < 2; pass++) {
        ck_assert(gf_renderer_read(b.renderer, pass, b.images, &b.diags));
        ck_assert_int_eq(b.images->opaque, pass);
        ck_assert_int_eq(test_pixel(b.images, 0, 0)[3], pass ? 255 : 51);
    }
    close_bench(&b);
}

TEST(the_first_bad_pixel_is_found_in_an_inner_pass)
{
    write_fragment("a.frag", "uniform int u_frame; uniform float big;",
                   "vec4(u_frame > 0 && gl_FragCoord.x > 2 && "
                   "gl_FragCoord.y < 5 ? big * big : 0.0)");
    bench b;
    open_bench(&b,
               "passes:\n- {fragment: flat.frag, format: rgba16f}\n"
               "- {fragment: a.frag, format: rgba32f, uniforms: {big: 1e30}}\n"
               "- {fragment: flat.frag}",
               (gf_renderer_desc){0});
    gf_bad_pixel pixel;
    for (int frame = 0; frame < 2; frame++) {
        ck_assert(
            gf_renderer_draw(b.renderer, (gf_moment){frame, 0}, &b.diags));
        ck_assert(gf_renderer_find_bad_pixel(b.renderer, &pixel, &b.diags));
        ck_assert_int_eq(pixel.found, frame);
    }
    ck_assert(pixel.infinite);
    ck_assert_int_eq(pixel.pass, 1);
    ck_assert_int_eq(pixel.x, 2);
    ck_assert_int_eq(pixel.y, 3);
    close_bench(&b);
}

TEST(a_pass_can_start_from_the_frame_before_the_last)
{
    /* Frame n adds n to what it starts from: 1 + 3 + 5 by frame 5. */
    write_fragment("add.frag", "uniform int u_frame;", "vec4(u_frame / 255.0)");
    ASSERT_PIXEL(draw_scene("passes: [{clear: before_previous, fragment: "
                            "add.frag, blend: sum}]",
                            5),
                 0, 0, 9, 9, 9, 0);
}
