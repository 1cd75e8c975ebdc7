/* A compute pass writes its picture, and is held to the device's limits. */
#include "render/scenes.h"

#define PICTURE "layout(rgba8) uniform image2D picture;"
#define STORE(color) "imageStore(picture, at, " color ");"

TEST(the_image_with_no_value_is_the_picture)
{
    write_compute("a.comp", 4, PICTURE, STORE("vec4(at * 10, 7, 255) / 255"));
    const gf_image *image =
        draw_scene("passes:\n- {compute: a.comp, workgroups: [1, 2, 1]}", 0);
    ASSERT_PIXEL(image, 3, 0, 30, 70, 7, 0);
    ASSERT_PIXEL(image, 0, 7, 0, 0, 7, 0);
    ASSERT_PIXEL(image, 4, 0, 0, 0, 0, 0);
}

TEST(without_workgroups_the_picture_is_covered)
{
    write_compute("a.comp", 3, PICTURE,
                  STORE("vec4(gl_NumWorkGroups, 0) / 255"));
    ASSERT_PIXEL(draw_scene("passes:\n- {compute: a.comp}", 0), 7, 0, 3, 3, 1,
                 0);
}

static const struct {
    const char *options;
    int last; /* pixel, along each axis */
} enlargements[] = {{"--size 21x21", 20},
                    {"--supersample 3", 7},
                    {"--size 12x12 --supersample 2", 11}};

TEST_LOOP(workgroups_that_cover_the_picture_grow_with_it,
          GF_COUNT(enlargements))
{
    write_compute("a.comp", 4, PICTURE, STORE("vec4(1)"));
    write_scene("passes:\n- {compute: a.comp, workgroups: [2, 2]}");
    test_expect(0, "goldframe render scene.yaml --frames 0 -o a.png %s",
                enlargements[_i].options);
    ASSERT_PIXEL(test_picture("a.png"), enlargements[_i].last, 0, 255, 255, 255,
                 0);
}

TEST(workgroups_that_cannot_grow_are_an_error_in_a_larger_picture)
{
    write_compute(
        "a.comp", 4, PICTURE,
        "for (int i = 0; i < 4; i++) "
        "imageStore(picture, 2 * at + ivec2(i % 2, i / 2), vec4(1));");
    write_scene("passes:\n- {compute: a.comp, workgroups: [1, 1]}\n"
                "test: {size: 16x16}");
    test_expect(0,
                "goldframe render scene.yaml --frames 0 --size 6x6 -o a.png");
    const char *error = test_run("goldframe test scene.yaml --update").err;
    ASSERT_CONTAINS(error, "grown from 8x8 to 16x16");

    write_scene("params: {across: width / 8}\n"
                "passes:\n- {compute: a.comp, workgroups: [across, across]}");
    test_expect(0,
                "goldframe render scene.yaml --frames 0 --size 16x16 -o a.png");
    ASSERT_PIXEL(test_picture("a.png"), 15, 0, 255, 255, 255, 0);
}

TEST(the_picture_has_the_format_of_its_layout)
{
    write_compute("a.comp", 8, "layout(rg32i) uniform iimage2D picture;",
                  STORE("ivec4(-70000, at.y, 0, 0)"));
    write_scene("passes:\n- {name: a, compute: a.comp}\n- {clear: [0, 0, 0]}");
    ASSERT_CONTAINS(
        test_expect(0, "goldframe inspect scene.yaml --pixel 0,2").out,
        "a.color = (-70000, 5)  rg32i");
}

TEST(the_picture_starts_from_its_clear)
{
    write_compute("a.comp", 8, "layout(rgba16f) uniform image2D picture;",
                  STORE("imageLoad(picture, at) + 1 / 256.0"));
    ASSERT_PIXEL(draw_scene("passes:\n- {compute: a.comp, clear: previous}", 9),
                 2, 2, 10, 10, 10, 0);
    ASSERT_PIXEL(draw_scene("passes:\n- {name: a, clear: [0.2, 0.4, 0]}\n"
                            "- {compute: a.comp, clear: a}",
                            9),
                 2, 2, 52, 103, 1, 0);
}

TEST(each_frame_of_a_picture_starts_afresh)
{
    write_compute("a.comp", 8, PICTURE "uniform int u_frame;",
                  "if (at.x == u_frame) " STORE("vec4(1)"));
    write_scene("passes:\n- {compute: a.comp}");
    test_expect(0, "goldframe render scene.yaml --frames 0:3 -o out");
    ASSERT_PIXEL(test_picture("out/00002.png"), 1, 0, 0, 0, 0, 0);
    ASSERT_PIXEL(test_picture("out/00002.png"), 2, 0, 255, 255, 255, 0);
}

TEST(earlier_passes_are_read_as_images_and_samplers)
{
    write_compute(
        "a.comp", 8,
        PICTURE "layout(r32f) readonly uniform image2D a;"
                "uniform sampler2D b;",
        STORE("vec4(imageLoad(a, at).r / 255, texelFetch(b, at, 0).gba)"));
    write_scene("passes:\n- {name: a, format: r32f, clear: 100 * t}\n"
                "- {name: b, clear: [0, 0.2, 0.4]}\n"
                "- {compute: a.comp, uniforms: {a: a, b: b}}");
    test_expect(0, "goldframe render scene.yaml --frames 0:4 -o out");
    ASSERT_PIXEL(test_picture("out/00003.png"), 5, 5, 30, 51, 102, 0);
}

TEST(a_cube_is_dispatched_once_with_all_its_faces)
{
    write_compute("a.comp", 8, "layout(r32f) uniform imageCube picture;",
                  "ivec3 p = ivec3(gl_GlobalInvocationID);"
                  "imageStore(picture, p, imageLoad(picture, p) + p.z + 1);");
    write_fragment("a.frag", "uniform samplerCube s;",
                   "texture(s, vec3(0, 0, 1)) / 255");
    ASSERT_PIXEL(
        draw_scene("passes:\n- {name: a, cube: true, compute: a.comp}\n"
                   "- {fragment: a.frag, uniforms: {s: a}}",
                   0),
        0, 0, 5, 0, 0, 0);
}

/* Each frame adds z + 1 to what the last left. The last layer is only cleared.
 */
TEST_LOOP(layers_are_written_sampled_and_replayed, 2)
{
    const char *shape = _i ? "2DArray" : "3D";
    write_compute("a.comp", 8,
                  test_format("layout(r32f) uniform image%s picture;"
                              "uniform sampler%s last;",
                              shape, shape),
                  "ivec3 p = ivec3(gl_GlobalInvocationID); if (p.z < 8)"
                  "imageStore(picture, p, texelFetch(last, p, 0) + p.z + 1);");
    write_fragment("a.frag", test_format("uniform sampler%s s;", shape),
                   "vec4(texelFetch(s, ivec3(1, 1, 0), 0).r, texelFetch(s, "
                   "ivec3(1, 1, 7), 0).r,"
                   "texelFetch(s, ivec3(1, 1, 8), 0).r, 255) / 255");
    ASSERT_PIXEL(draw_scene("passes:\n- {name: a, compute: a.comp, layers: 9, "
                            "clear: [99, 0, 0], "
                            "uniforms: {last: a.previous}}\n"
                            "- {fragment: a.frag, uniforms: {s: a}}\n"
                            "test: {frames: [2], passes: [a]}",
                            4),
                 0, 0, 5, 40, 99, 0);
    test_expect(0, "goldframe test scene.yaml --update");
}

TEST(a_long_loop_is_right_or_refused)
{
    write_compute(
        "a.comp", 1, PICTURE "layout(std430) buffer B { int n; };",
        "int sum = 0; for (int i = 0; i < 100000 + n; i++) sum += i & 1;"
        "n = 0;" STORE("vec4(sum == 50000)"));
    write_scene(
        "buffers: {b: {size: 4}}\n"
        "passes:\n- {compute: a.comp, workgroups: 1, uniforms: {B: b}}");
    const test_result result =
        test_run("goldframe render scene.yaml --frames 0 -o a.png");
    if (result.status)
        ASSERT_CONTAINS(result.err, "65,535 loop iterations");
    else
        ASSERT_PIXEL(test_picture("a.png"), 0, 7, 255, 255, 255, 0);
}

static const struct {
    int local_size;
    const char *declarations, *body, *passes, *place, *message;
} refusals[] = {
    {1, PICTURE, STORE("vec4(1)"),
     "- {compute: a.comp, workgroups: [1, 70000, 1]}",
     "scene.yaml:5:", "70000 workgroups along y"},
    {64, PICTURE, STORE("vec4(1)"), "- {compute: a.comp}", "a.comp:", "1024"},
    {1, PICTURE, STORE("vec4(1)"), "- {compute: a.comp, samples: 4}",
     "scene.yaml:5:", "several samples"},
    {1, PICTURE, STORE("vec4(1)"), "- {compute: a.comp, format: r32f}", ":",
     "r32f"},
    {1, "layout(r8_snorm) uniform image2D picture;", STORE("vec4(1)"),
     "- {compute: a.comp}", "a.comp:3:", "r8_snorm"},
    {1, "layout(r8) uniform image3D v;", "imageStore(v, at.xyy, vec4(1));",
     "- {compute: a.comp}", "a.comp:3:", "needs 'layers'"},
    {1, PICTURE, STORE("vec4(1)"),
     "- {compute: a.comp, layers: 2}\n- {clear: [0, 0, 0]}",
     "scene.yaml:5:", "an image3D or an image2DArray"},
    {1, "layout(r8) uniform image3D v;", "imageStore(v, at.xyy, vec4(1));",
     "- {name: a, compute: a.comp, layers: 5000}\n- {clear: [0, 0, 0]}",
     "scene.yaml:5:", "past this device's limit"},
    {1, PICTURE "layout(binding = 0) uniform atomic_uint n;",
     STORE("vec4(atomicCounterIncrement(n))"),
     "- {compute: a.comp, uniforms: {n: b}}",
     "a.comp:3:", "count with atomicAdd"},
    {1, PICTURE "uniform samplerCubeArray s;",
     STORE("textureLod(s, vec4(1), 0)"),
     "- {name: c, cube: true, clear: [0, 0, 0]}\n- {compute: a.comp, uniforms: "
     "{s: c}}",
     "a.comp:3:", "nothing can supply 's'"},
    {1, PICTURE "uniform U { vec4 u; };", STORE("u"),
     "- {compute: a.comp, uniforms: {U: b}}",
     "scene.yaml:5:", "only a storage block takes a buffer"},
    {1, "buffer B { int n; };", "n++;", "- {compute: a.comp, uniforms: {B: b}}",
     "scene.yaml:5:", "has no picture"},
    {1, "buffer B { int n; };", "n++;",
     "- {name: a, compute: a.comp, uniforms: {B: b}}\n"
     "- {fragment: copy.frag, uniforms: {source: a}}",
     "scene.yaml:6:", "the pass 'a' has no picture"},
};

TEST_LOOP(what_cannot_be_dispatched_gets_a_located_error, GF_COUNT(refusals))
{
    write_compute("a.comp", refusals[_i].local_size, refusals[_i].declarations,
                  refusals[_i].body);
    const char *error = refuse_scene(test_format(
        "buffers: {b: {size: 4}}\npasses:\n%s", refusals[_i].passes));
    ASSERT_CONTAINS(error, refusals[_i].place);
    ASSERT_CONTAINS(error, refusals[_i].message);
}
