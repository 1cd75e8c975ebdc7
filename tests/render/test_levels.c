/* A pass with `levels` draws each of its mip levels. */
#include "render/scenes.h"

static void write_shaders(void)
{
    write_fragment("value.frag", "uniform float v; uniform vec2 size;",
                   "vec4(v, size, 255) / 255");
    write_fragment("lod.frag", "uniform sampler2D s;",
                   "textureLod(s, vec2(0.5), floor(gl_FragCoord.x) / 2)");
}

#define CHAIN(value)                                                           \
    "passes:\n- {name: a, size: 20x4, levels: 4, fragment: value.frag, "       \
    "uniforms: {v: " value ", size: pass.size}}\n"

TEST(each_level_has_its_own_number_and_size)
{
    write_shaders();
    const gf_image *image = draw_scene(
        CHAIN("10 + 20 * mip_level") "- {fragment: lod.frag, uniforms: {s: a}}",
        0);
    ASSERT_PIXEL(image, 0, 0, 10, 20, 4, 0);
    ASSERT_PIXEL(image, 1, 0, 20, 15, 3, 0);
    ASSERT_PIXEL(image, 2, 0, 30, 10, 2, 0);
    ASSERT_PIXEL(image, 4, 0, 50, 5, 1, 0);
    ASSERT_PIXEL(image, 7, 0, 70, 2, 1, 0);
}

TEST(a_level_that_alone_changes_is_gathered_again)
{
    write_shaders();
    write_scene("passes:\n- name: a\n  levels: 2\n  draws:\n"
                "  - {fragment: value.frag, visible: mip_level == 1, "
                "uniforms: {v: 100 * t, size: [0, 0]}}\n"
                "- {fragment: lod.frag, uniforms: {s: a}}");
    test_expect(0, "goldframe render scene.yaml --frames 0:3 -o out");
    ASSERT_PIXEL(test_picture("out/00002.png"), 2, 0, 20, 0, 0, 0);
}

TEST(the_last_frame_has_every_level)
{
    write_shaders();
    const char *scene =
        CHAIN("100 * t + mip_level") "- {fragment: lod.frag, "
                                     "uniforms: {s: a.previous}}";
    ASSERT_PIXEL(draw_scene(scene, 0), 4, 0, 0, 0, 0, 0);
    ASSERT_PIXEL(draw_scene(scene, 3), 4, 0, 22, 5, 1, 0);
}

TEST(a_level_can_be_made_from_the_one_before)
{
    write_fragment("ramp.frag", "",
                   "vec4(floor(gl_FragCoord.x) + 8 * floor(gl_FragCoord.y))");
    write_fragment(
        "sum.frag",
        "uniform sampler2D s;\n#define AT(x, y) "
        "texelFetch(s, 2 * ivec2(gl_FragCoord.xy) + ivec2(x, y), 0)\n",
        "AT(0, 0) + AT(1, 0) + AT(0, 1) + AT(1, 1)");
    write_fragment("top.frag", "uniform sampler2D s;",
                   "texelFetch(s, ivec2(0), 3).rrrr / 16 / 255");
    /* The numbers below 64 add up to 2016. */
    ASSERT_PIXEL(
        draw_scene("passes:\n- name: a\n  levels: 4\n  format: r32f\n"
                   "  filter: nearest\n  draws:\n"
                   "  - {fragment: ramp.frag, visible: mip_level == 0}\n"
                   "  - {fragment: sum.frag, visible: mip_level > 0, "
                   "uniforms: {s: previous_level}}\n"
                   "- {fragment: top.frag, uniforms: {s: a}}",
                   0),
        0, 0, 126, 126, 126, 0);
}

TEST(a_cube_has_levels_on_each_face)
{
    write_fragment("face.frag", "uniform float v; uniform int face;",
                   "vec4(v, face, 0, 255) / 255");
    write_fragment("cube.frag", "uniform samplerCube s;",
                   "textureLod(s, vec3(0, -1, 0), 2.0)");
    ASSERT_PIXEL(
        draw_scene("passes:\n- {name: a, cube: true, size: 16x16, levels: 3, "
                   "fragment: face.frag, uniforms: {v: 7 * mip_level, "
                   "face: pass.face}}\n"
                   "- {fragment: cube.frag, uniforms: {s: a}}",
                   0),
        0, 0, 14, 3, 0, 0);
}

TEST(more_levels_than_the_size_has_are_refused)
{
    ASSERT_CONTAINS(refuse_scene("passes:\n- {levels: 5, fragment: flat.frag}"),
                    "a pass of 8x8 has at most 4 levels");
}

TEST(a_premultiplied_copy_has_every_level)
{
    write_shaders();
    ASSERT_PIXEL(draw_scene("passes:\n- {name: a, levels: 3, clear: [0.8, 0, "
                            "0.4, 1 / 2 ^ mip_level]}\n"
                            "- {fragment: lod.frag, uniforms: {s: {texture: a, "
                            "premultiply: true}}}",
                            0),
                 4, 0, 51, 0, 25.5, 0.5);
}
