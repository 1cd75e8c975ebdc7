/* Image stores and the device's modes change no pixel. The plain way is the
 * oracle.
 */
#include "gl/environment.h"
#include "render/device_mode.h"
#include "support/loading.h"
#include "support/test.h"

#define HEAD "#version 330\nuniform float u_time; out vec4 color;\n"

/* Each bit of a pass becomes a visible part of the picture. */
#define SHOW_BITS                                                              \
    HEAD "uniform sampler2D source;\nvoid main() {\n"                          \
         "vec4 v = texelFetch(source, ivec2(gl_FragCoord.xy), 0);\n"           \
         "uvec4 b = floatBitsToUint(mix(v, vec4(7), isnan(v)));\n"             \
         "uint h = ((b.x * 31u + b.y) * 31u + b.z) * 31u + b.w;\n"             \
         "color = vec4(uvec3(h, h >> 8, h >> 16 ^ h >> 24) & 255u, 255) / "    \
         "255.0; }\n"

static void expect_the_same_pixels(void)
{
    static const char *const ways[] = {
        "-D GF_OPTIMISE_VECTORS=1",
        "-D GF_OPTIMISE_WIDTH=2 -D GF_OPTIMISE_AXIS=x -D GF_OPTIMISE_REPEATS=1",
        "-D GF_OPTIMISE_FLAT=1 -D GF_OPTIMISE_VECTORS=0",
        "-D GF_OPTIMISE_WIDTH=16 -D GF_OPTIMISE_AXIS=y -D "
        "GF_OPTIMISE_VECTORS=1"};
    test_write("bits.frag", SHOW_BITS);
    test_expect(
        0, "goldframe render a.yaml --frames 2 -D GF_OPTIMISE=0 -o plain.png");
    for (size_t i = 0; i < GF_COUNT(ways); i++)
        test_expect(0,
                    "goldframe render a.yaml --frames 2 %s -o other.png && "
                    "goldframe diff --metric exact plain.png other.png",
                    ways[i]);
}

static const char *const formats[] = {"rgba8", "rgba16", "rgba16f", "rgba32f"};

TEST_LOOP(values_are_rounded_and_clamped_alike, GF_COUNT(formats))
{
    test_write("a.frag",
               HEAD "void main() { vec2 p = gl_FragCoord.xy;\n"
                    "float i = floor(p.x) + 67.0 * floor(p.y);\n"
                    "color = vec4(i / 2040.0 - 0.25, sqrt(p.x - 30.0) * 0.2, "
                    "1.0 / (floor(p.y) - 9.0), exp2(i * 0.02 - 30.0)); }\n");
    test_write(
        "a.yaml",
        test_format(
            "size: 66x46\npasses:\n- {name: a, fragment: a.frag, format: %s}\n"
            "- {fragment: bits.frag, uniforms: {source: a}}\n",
            formats[_i]));
    expect_the_same_pixels();
}

static const char *const grains[] = {"128x32", "64x64, bits: 16", "109x75"};

TEST_LOOP(mipmaps_are_made_and_chosen_alike, GF_COUNT(grains))
{
    test_write(
        "a.frag",
        HEAD "uniform sampler2D map;\nvoid main() { vec2 p = gl_FragCoord.xy;\n"
             "color = texture(map, p * p.yx / vec2(1024, 256)); }\n");
    test_write("a.yaml",
               test_format("size: 66x46\n"
                           "textures: {grain: {noise: white, size: %s, filter: "
                           "mipmap, wrap: repeat}}\npasses:\n"
                           "- {name: a, fragment: a.frag, format: rgba32f, "
                           "uniforms: {map: grain}}\n"
                           "- {fragment: bits.frag, uniforms: {source: a}}\n",
                           grains[_i]));
    expect_the_same_pixels();
}

static const char *const clears[] = {"previous", "[0.2, 0.4, 0.6, 1]"};

TEST_LOOP(discarded_pixels_and_varyings_are_alike, GF_COUNT(clears))
{
    test_write("a.frag", HEAD "in vec2 uv;\nvoid main() {\n"
                              "if (fract(uv.x * 3.0 + u_time * 9.0) < 0.5) "
                              "discard;\ncolor = vec4(uv, u_time, 1); }\n");
    test_write("a.yaml",
               test_format(
                   "size: 66x46\npasses:\n"
                   "- {name: a, fragment: a.frag, format: rgba32f, clear: %s}\n"
                   "- {fragment: bits.frag, uniforms: {source: a}}\n",
                   clears[_i]));
    expect_the_same_pixels();
}

TEST(an_output_may_be_invariant)
{
    test_write("a.frag", HEAD "invariant color;\nvoid main() { color = "
                              "gl_FragCoord / 64.0 + u_time; }\n");
    test_write("a.yaml", "size: 66x46\npasses: [{fragment: a.frag}]\n");
    expect_the_same_pixels();
}

TEST_LOOP(code_of_other_modes_stays_out_of_the_usual_shader_cache, 2)
{
    test_write("a.frag", HEAD "void main() { color = vec4(u_time); }\n");
    test_expect(0,
                "mkdir cache && MESA_SHADER_CACHE_DIR=$PWD/cache goldframe "
                "render a.frag --size 8x8 --frames 0 -D GF_OPTIMISE_VECTORS=%d "
                "-o a.png",
                _i);
    ck_assert_str_eq(
        test_expect(0, "find cache -name '*screens' -prune -o -type f ! "
                       "-name index ! -name marker -print")
            .out,
        "");
}

/* Or --resume and `diff` would take the frames for those of two drivers. */
TEST_LOOP(frames_name_the_same_driver_in_each_mode, 2)
{
    test_write("a.frag", HEAD "void main() { color = vec4(u_time); }\n");
    test_expect(0, "goldframe render a.frag --size 8x8 --frames 0 "
                   "-D GF_OPTIMISE=0 -o a.png");
    test_expect(0,
                "goldframe render a.frag --size 8x8 --frames 0 "
                "-D GF_OPTIMISE_VECTORS=%d -o b.png && cmp a.png b.png",
                _i);
}

TEST(a_worker_goes_on_from_a_wide_scene_to_any_other)
{
    test_write("a.frag", HEAD "void main() { color = vec4(u_time); }\n");
    test_write("b.yaml", "size: 8x8\npasses: [{draws: [{mesh: cube}]}]\n");
    test_expect(0, "goldframe render a.frag b.yaml --size 8x8 --frames 0 -j 1 "
                   "-D GF_OPTIMISE=1 -o '{name}.png'");
}

#define GENERAL GF_DEVICE_GENERAL
#define SCREENS GF_DEVICE_SCREENS
#define WIDE GF_DEVICE_WIDE_SCREENS

static const struct {
    const char *passes;
    gf_device_mode mode;
} scenes[] = {
    {"{fragment: heavy.frag}", WIDE},
    {"{fragment: light.frag}", SCREENS},
    {"{fragment: extended.frag}", GENERAL},
    {"{fragment: heavy.frag, size: 16x16}", SCREENS},
    {"{fragment: heavy.frag, defines: {GF_OPTIMISE_VECTORS: 0}}", SCREENS},
    {"{fragment: heavy.frag, defines: {GF_OPTIMISE_VERTICES: 0}}", GENERAL},
    {"{fragment: heavy.frag, blend: add}", SCREENS},
    {"{fragment: heavy.frag, samples: 4}", SCREENS},
    {"{fragment: heavy.frag, format: srgb8}", SCREENS},
    {"{fragment: heavy.frag, format: rgba16f}", SCREENS},
    {"{fragment: heavy.frag, uniforms: {map: even}, defines: [MAP]}", WIDE},
    {"{fragment: heavy.frag, uniforms: {map: odd}, defines: [MAP]}", SCREENS},
    {"{name: a, fragment: heavy.frag, scale: 0.5}, {clear: a, fragment: "
     "heavy.frag}",
     SCREENS},
    {"{fragment: heavy.frag, vertex: own.vert}", GENERAL},
    {"{fragment: heavy.frag}, {draws: [{mesh: cube}]}", GENERAL},
};

TEST_LOOP(a_scene_gets_the_fastest_mode_that_can_draw_it, GF_COUNT(scenes))
{
    test_write("own.vert", "void main() { gl_Position = gl_Vertex; }\n");
    test_write("extended.frag",
               "#version 330\n#extension GL_ARB_ES3_compatibility : require\n"
               "out vec4 color; void main() { color = vec4(1); }\n");
    test_write("light.frag", HEAD "void main() { color = vec4(u_time); }\n");
    test_write(
        "heavy.frag",
        HEAD "#ifdef MAP\nuniform sampler2D map;\n#else\n#define texture(m, p) "
             "vec4(1)\n#endif\n"
             "void main() { color = texture(map, gl_FragCoord.xy);\n"
             "for (int i = 0; i < 100; i++) color = sin(color + u_time); }\n");
    const gf_scene *scene = test_load(
        test_format("size: 1280x720\ntextures:\n"
                    "  even: {noise: white, size: 8x4, filter: mipmap}\n  odd: "
                    "{noise: white, size: 8x6, filter: mipmap}\npasses: [%s]\n",
                    scenes[_i].passes),
        NULL);
    const bool narrow =
        scenes[_i].mode == WIDE && !gf_environment_has_wide_vectors();
    ck_assert_int_eq(gf_scene_device_mode(scene),
                     narrow ? SCREENS : scenes[_i].mode);
}
