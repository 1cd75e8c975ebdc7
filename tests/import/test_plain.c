#include "images.h"

static const char tinted[] =
    "#version 330\n"
    "uniform vec3 tint;\n"
    "uniform float gain = 0.5;\n"
    "out vec4 color;\n"
    "void main() { color = vec4(tint * gain, 1.0); }\n";

TEST(a_bare_shader_gets_time_resolution_and_frame)
{
    test_write("a.frag", "uniform float u_time; uniform vec2 u_resolution;\n"
                         "uniform int u_frame;\n"
                         "void main() { gl_FragColor = vec4(u_time,\n"
                         "    u_resolution.x / 255., u_frame / 255., 1); }");
    ASSERT_PIXEL(test_render("a.frag --size 8x4 --frames 6"), 0, 0, 51, 8, 6,
                 0);
}

TEST(set_gives_uniforms_numbers_colours_and_expressions)
{
    test_write("a.frag", tinted);
    ASSERT_PIXEL(
        test_render("a.frag --size 2 --frames 0 --set 'tint=[0,.4,2]'"), 0, 0,
        0, 51, 255, 0);
    ASSERT_PIXEL(test_render("a.frag --size 2 --frames 30 --set 'tint=#ff6400' "
                             "--set gain=t/5"),
                 0, 0, 51, 20, 0, 0);
}

TEST(set_reaches_structs_arrays_and_samplers)
{
    write_plain_image("blue.png", 0x000033ff);
    test_write("a.frag",
               "#version 330\n"
               "struct Lamp { float power; }; uniform Lamp lamp;\n"
               "uniform float levels[2]; uniform sampler2D photo;\n"
               "out vec4 color;\n"
               "void main() { color = vec4(lamp.power, levels[1], 0, 0)\n"
               "                    + texture(photo, vec2(0)); }");
    ASSERT_PIXEL(test_render("a.frag --size 2 --frames 0 --set lamp.power=0.2 "
                             "--set 'levels=[0,0.4]' --set photo=blue.png"),
                 0, 0, 51, 102, 51, 0);
}

TEST(a_uniform_without_a_value_is_an_error)
{
    test_write("a.frag", tinted);
    const char *message = test_expect(2, "goldframe check a.frag").err;
    ASSERT_CONTAINS(message, "a.frag:2:");
    ASSERT_CONTAINS(message, "tint");
}

TEST(a_misspelt_name_gets_a_hint)
{
    test_write("a.frag", tinted);
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.frag --set tnit=1").err,
                    "did you mean 'tint'?");
}

TEST(a_sampler_needs_an_image_or_placeholders)
{
    test_write("a.frag", "uniform sampler2D image;\n"
                         "void main() { gl_FragColor = "
                         "texture2D(image, gl_TexCoord[0].xy); }");
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.frag").err, "image");
    test_expect(0, "goldframe check a.frag --placeholders");
}

TEST(the_dialect_option_overrides_recognition)
{
    test_write("a.frag", "uniform float time;\n"
                         "void main() { gl_FragColor = vec4(time); }");
    test_expect(0, "goldframe check a.frag");
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.frag --dialect glsl").err,
                    "time");
}

TEST(imported_shaders_follow_each_other_in_a_scene)
{
    test_write("toy.glsl", "void mainImage(out vec4 c, vec2 p)"
                           "{ c = vec4(0.2, 0.4, iTime, 1); }");
    test_write(
        "invert.fs",
        "/*{\"INPUTS\": [{\"NAME\": \"inputImage\", \"TYPE\": \"image\"},"
        "{\"NAME\": \"top\", \"TYPE\": \"float\"}]}*/\n"
        "void main() { gl_FragColor = "
        "vec4(top - IMG_THIS_PIXEL(inputImage).rgb, 1); }");
    test_write("swap.frag", "uniform sampler2D u_tex0; varying vec2 v_texcoord;"
                            "void main() { gl_FragColor = "
                            "texture2D(u_tex0, v_texcoord).bgra; }");
    test_write("mix.glsl", "vec4 transition(vec2 p) { return "
                           "mix(getFromColor(p), getToColor(p), progress); }");
    test_write("a.yaml",
               "params: {level: 0.8}\n"
               "passes:\n"
               "- {effect: toy.glsl}\n"
               "- {effect: invert.fs, with: {top: level}}\n"
               "- {effect: swap.frag}\n"
               "- {effect: mix.glsl, with: {to: white, progress: t/3}}\n");
    /* (0.2, 0.4, 0.6), then (0.6, 0.4, 0.2), swapped, and a fifth white. */
    ASSERT_PIXEL(test_render("a.yaml --size 4 --frames 18"), 1, 1, 91.8, 132.6,
                 173.4, 1);
}

TEST(sandbox_and_plain_shaders_are_effects_too)
{
    test_write("trail.frag",
               "precision mediump float; uniform vec2 resolution;"
               "uniform sampler2D backbuffer; void main() { gl_FragColor ="
               "texture2D(backbuffer, gl_FragCoord.xy / resolution) + vec4(.2, "
               "0, 0, 1); }");
    test_write("swap.frag",
               "#version 330\nuniform sampler2D source; uniform float gain;"
               "in vec2 uv; out vec4 c; void main() { c = texture(source, "
               "uv).grba * gain; }");
    test_write("a.yaml", "passes: [{effect: trail.frag}, {effect: swap.frag, "
                         "with: {gain: 0.5}}]");
    ASSERT_PIXEL(test_render("a.yaml --size 4 --frames 2"), 1, 1, 0, 76.5, 0,
                 1);
}
