/* A buffer is state: each frame advances it exactly once, however the frames
 * are reached and however often a pass is drawn. */
#include "render/scenes.h"

#include "load/load.h"
#include "render/renderer.h"

#define RENDER "goldframe render scene.yaml --device software "
#define BLOCK "layout(std430) buffer Cells { int cells[]; };"

/* Writes show.frag, whose colour is the first three cells. */
static void write_viewer(void)
{
    test_write("show.frag",
               "#version 430\nreadonly " BLOCK "\nout vec4 o;\nvoid main() {\n"
               "o = vec4(cells[0], cells[1], cells[2], 255) / 255;\n}\n");
}

/* After frame n, the cells are n + 1, the sum of 0 to n, and 100 + 2(n + 1). */
static void write_counter(const char *more)
{
    write_viewer();
    write_compute(
        "count.comp", 1, BLOCK "uniform float now;",
        "cells[0]++; cells[1] += int(sqrt(now * now) + 0.01); cells[2] += 2;");
    write_scene(test_format(
        "buffers: {cells: {size: 64, ints: [0, 0, 100]}}\npasses:\n"
        "- {name: before, fragment: show.frag, uniforms: {Cells: cells}}\n"
        "- {name: count, compute: count.comp, workgroups: [1, 1, 1], "
        "uniforms: {Cells: cells, now: frame}}\n"
        "- {name: after, fragment: show.frag, uniforms: {Cells: cells}}\n%s",
        more));
}

static void assert_after(const gf_image *image, int n)
{
    const int sum = n * (n + 1) / 2;
    ASSERT_PIXEL(image, 0, 0, n + 1, sum, 102 + 2 * n, 0);
}

TEST(a_late_frame_alone_is_replayed)
{
    write_counter("");
    assert_after(test_render("scene.yaml --frames 9"), 9);
    assert_after(test_render("scene.yaml --frames 9 --pass before"), 8);
}

TEST(sequences_shards_and_resumed_jobs_agree)
{
    write_counter("");
    test_expect(0, RENDER "--frames 0:6 -o all && cp -r all resumed && "
                          "rm resumed/00002.png resumed/00005.png && " RENDER
                          "--frames 0:6 -o resumed --resume && " RENDER
                          "--frames 0:6 -o shards --shard 2/2 && " RENDER
                          "--frames 0:6 -o shards --shard 1/2");
    static const char *const folders[] = {"all", "resumed", "shards"};
    for (size_t i = 0; i < GF_COUNT(folders); i++) {
        for (int n = 0; n < 6; n++)
            assert_after(
                test_picture(test_format("%s/%05d.png", folders[i], n)), n);
    }
}

TEST(frames_and_their_parts_may_come_in_any_order)
{
    static const gf_moment moments[] = {{3, 0},   {3, 0}, {3, 0.5}, {4, 0.25},
                                        {4, 0.5}, {5, 0}, {1, 0},   {7, 0}};
    write_counter("");
    gf_diags diags = {0};
    gf_inputs inputs = {0};
    gf_scene *scene =
        gf_load(&inputs, "scene.yaml", &(gf_load_options){0}, &diags);
    gf_gl *gl = gf_gl_open((gf_device){.kind = GF_DEVICE_SOFTWARE}, 1, &diags);
    gf_renderer *renderer =
        gf_renderer_create(gl, scene, &(gf_renderer_desc){0}, &diags);
    gf_image image;
    ck_assert(renderer && gf_image_create(&image, 8, 8, GF_PIXEL_RGBA8,
                                          GF_NOWHERE, &diags));
    for (size_t i = 0; i < GF_COUNT(moments); i++) {
        int32_t cells[2];
        ck_assert(gf_renderer_draw(renderer, moments[i], &diags) &&
                  gf_renderer_read(renderer, 2, &image, &diags) &&
                  gf_renderer_read_buffer(renderer, 0, 8, sizeof cells, cells,
                                          &diags));
        assert_after(&image, moments[i].frame);
        ck_assert_int_eq(cells[0], 102 + 2 * moments[i].frame);
        ck_assert_int_eq(cells[1], 0);
    }
    gf_image_clear(&image);
    gf_renderer_destroy(renderer);
    gf_gl_close(gl);
    gf_scene_destroy(scene);
    gf_inputs_clear(&inputs);
}

TEST(motion_blur_advances_a_buffer_once_a_frame)
{
    write_counter("");
    test_expect(0, RENDER "--frames 0:5 --motion-blur 4 -o out");
    assert_after(test_picture("out/00004.png"), 4);
}

TEST(the_checks_of_test_do_not_advance_a_buffer)
{
    write_counter("test: {frames: [2, 5]}");
    test_expect(0, "goldframe test scene.yaml --update --coverage lcov.info");
    assert_after(test_picture("reference_images/scene/00005.png"), 5);
}

TEST(a_trace_sees_the_buffer_as_its_pass_did)
{
    write_counter("");
    const char *out = test_expect(0, "goldframe inspect scene.yaml --pixel 0,0 "
                                     "--frames 3:5 --pass before --trace")
                          .out;
    /* 4, 6 and 108 of 255. */
    ASSERT_CONTAINS(out, "o = (0.015686275, 0.023529412, 0.42352942, 1)");
}

TEST(a_fragment_shader_that_writes_a_buffer_is_never_still)
{
    write_viewer();
    test_write(
        "add.frag",
        "#version 430\n" BLOCK "\nout vec4 o;\nvoid main() {\n"
        "atomicAdd(cells[0], 1); o = vec4(sqrt(gl_FragCoord.x - 0.5));\n}\n");
    write_scene(
        "buffers: {b: {size: 12}}\npasses:\n"
        "- {size: 3x2, fragment: add.frag, uniforms: {Cells: b}}\n"
        "- {fragment: show.frag, uniforms: {Cells: b}}\ntest: {frames: [4]}");
    ASSERT_PIXEL(test_render("scene.yaml --frames 4"), 0, 0, 30, 0, 0, 0);
    test_expect(0, "goldframe test scene.yaml --update --coverage lcov.info");
    ASSERT_PIXEL(test_picture("reference_images/scene/00004.png"), 0, 0, 30, 0,
                 0, 0);
}

TEST(what_a_buffer_is_made_from_is_replayed_too)
{
    write_viewer();
    write_compute("sum.comp", 1, BLOCK "uniform sampler2D s;",
                  "cells[0] += int(texelFetch(s, at, 0).r + 0.5);");
    ASSERT_PIXEL(
        draw_scene(
            "buffers: {b: {size: 12}}\npasses:\n"
            "- {name: a, format: r32f, clear: frame}\n"
            "- {compute: sum.comp, workgroups: 1, uniforms: {Cells: b, s: a}}\n"
            "- {fragment: show.frag, uniforms: {Cells: b}}",
            5),
        0, 0, 15, 0, 0, 0);
}

TEST(a_draw_follows_the_buffer_that_it_has_its_vertices_from)
{
    write_compute("walk.comp", 1, "layout(std430) buffer B { vec2 p; };",
                  "p.x += 0.25;");
    test_write("dot.vert", "#version 330\nin vec2 p;\nvoid main() { "
                           "gl_Position = vec4(p, 0, 1); }\n");
    write_fragment("white.frag", "", "vec4(1)");
    write_scene("buffers: {b: {floats: [-1.125, 0.875]}}\npasses:\n"
                "- {compute: walk.comp, workgroups: 1, uniforms: {B: b}}\n"
                "- {vertices: 1, primitive: points, vertex: dot.vert, "
                "fragment: white.frag, "
                "attributes: {p: {per_vertex: b}}}");
    test_expect(0, RENDER "--frames 0:4 -o out");
    ASSERT_PIXEL(test_picture("out/00003.png"), 3, 0, 255, 255, 255, 0);
    ASSERT_PIXEL(test_picture("out/00003.png"), 0, 0, 0, 0, 0, 0);
}

TEST(each_use_of_an_effect_has_its_own_buffers)
{
    write_counter("");
    test_write("twice.yaml", "size: 8x8\nfps: 10\npasses: [{effect: "
                             "scene.yaml}, {effect: scene.yaml}]");
    assert_after(test_render("twice.yaml --frames 3"), 3);
}

TEST(a_buffer_starts_with_floats_or_a_file)
{
    write_viewer();
    const char *scene = "buffers: {b: {size: 12, %s}}\npasses:\n"
                        "- {fragment: show.frag, uniforms: {Cells: b}}";
    /* The smallest float has the bits of the integer 1. */
    ASSERT_PIXEL(draw_scene(test_format(scene, "floats: [0, 9 * 2 ^ -149]"), 0),
                 0, 0, 0, 9, 0, 0);
    test_expect(0, "printf '\\7\\0\\0\\0\\10\\0\\0\\0' > cells.bin");
    ASSERT_PIXEL(draw_scene(test_format(scene, "file: cells.bin"), 0), 0, 0, 7,
                 8, 0, 0);
}

static const struct {
    const char *buffer, *message;
} refusals[] = {
    {"{}", "needs a 'size'"},
    {"{size: 0}", "'size'"},
    {"{size: 14}", "a multiple of 4"},
    {"{size: 1e12}", "'size'"},
    {"{size: 2000000000}", "past this device's limit"},
    {"{size: 4, ints: [1, 2]}", "has 4 bytes, but starts with 8"},
    {"{ints: [1], floats: [2]}", "only one of"},
    {"{uints: [-1]}", "-1 does not fit a uint"},
    {"{ints: [0.5]}", "0.5 does not fit an int"},
    {"{file: absent.bin}", "absent.bin"},
};

TEST_LOOP(a_bad_buffer_gets_a_located_error, GF_COUNT(refusals))
{
    write_viewer();
    const char *error =
        refuse_scene(test_format("buffers: {b: %s}\npasses:\n- {fragment: "
                                 "show.frag, uniforms: {Cells: b}}",
                                 refusals[_i].buffer));
    ASSERT_CONTAINS(error, "scene.yaml:3:");
    ASSERT_CONTAINS(error, refusals[_i].message);
}
