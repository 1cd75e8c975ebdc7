/* Occlusion culling leaves every frame as it would have been. */
#include "render/scenes.h"

#include <stdlib.h>
#include <string.h>

/* The height is no multiple of a band's. */
#define RENDER "goldframe render scene.yaml --device software --size 200x150 "

/* It hides everything in frames 0 and 1, then sinks, and is back in frame 6. */
#define WALL                                                                   \
    "{mesh: cube, fragment: flat.frag, color: [0, 0, 1], scale: [9, 2, 0.1], " \
    "position: [0, {keys: [[0.1, 0], [0.5, -3.2], [0.6, 0]]}, 2]}"
#define BEHIND_WALL(draw) "passes: [{samples: 4, draws: [" WALL ", " draw "]}]"
#define BALL(more) "{mesh: ball, rotate: [40 * t, 0, 0]" more "}"

static const struct {
    const char *passes;
    bool probed;
} cases[] = {
    {BEHIND_WALL(BALL("")), true},
    {BEHIND_WALL(BALL(", blend: alpha, color: [1, 1, 1, 0.5]")), true},
    {BEHIND_WALL(BALL(", fragment: holes.frag")), true},
    {BEHIND_WALL(BALL(", vertex: old.vert, fragment: holes.frag")), true},
    /* The two stages read different images from the same unit. */
    {BEHIND_WALL(BALL(", vertex: bumps.vert, fragment: paint.frag, uniforms: "
                      "{height: bumps, paint: paint}")),
     true},
    {BEHIND_WALL("{mesh: lantern, scale: 0.3}"), true},
    {BEHIND_WALL("{vertex: sky.vert, fragment: sky.frag, "
                 "depth_test: less_equal}"),
     true},
    {BEHIND_WALL(BALL(", depth_test: greater")), true},
    /* With screens alone, the vertex stage is interpreted. */
    {"passes: [{samples: 4, draws: [{fragment: curtain.frag, depth_test: less, "
     "depth_write: true}, {fragment: sky.frag, depth_test: less}]}]",
     true},
    /* A probe would be wrong about these. */
    {BEHIND_WALL(BALL(", fragment: leaps.frag")), false},
    {BEHIND_WALL(BALL(", fragment: numbered.frag")), false},
    {BEHIND_WALL(BALL(", blend: alpha, color: [1, 1, 1, 0.5], instances: 2")),
     false},
};

static void write_shaders(void)
{
    test_write("holes.frag",
               "#version 330\nout vec4 color;\nvoid main() {\n"
               "if (mod(gl_FragCoord.x, 8.0) < 3.0) discard;\n"
               "color = vec4(1, gl_FragCoord.z, gl_FrontFacing, 1); }");
    test_write("old.vert", "#version 120\ninvariant gl_Position;\n"
                           "void main() { gl_Position = ftransform(); }");
    test_write("bumps.vert",
               "#version 330 compatibility\nuniform sampler2D height;\n"
               "out vec2 at;\nvoid main() { at = gl_MultiTexCoord0.xy;\n"
               "gl_Position = gl_ModelViewProjectionMatrix * vec4(\n"
               "gl_Vertex.xyz * (0.5 + textureLod(height, at, 0.0).r), 1); }");
    write_fragment("paint.frag", "uniform sampler2D paint; in vec2 at;",
                   "vec4(texture(paint, at).rgb, 1)");
    test_write("sky.vert",
               "#version 330\nin vec3 a_position; out vec2 at;\nvoid main() {\n"
               "at = a_position.xy; gl_Position = vec4(at, 1, 1); }");
    write_fragment("sky.frag", "in vec2 at;", "vec4(fract(3.0 * at), 0, 1)");
    test_write("curtain.frag",
               "#version 330\nuniform float u_time; out vec4 color;\n"
               "void main() { color = vec4(1);\n"
               "if (gl_FragCoord.y < 250.0 * u_time - 40.0) discard; }");
    test_write("leaps.frag",
               "#version 330\nuniform float u_time; out vec4 color;\n"
               "void main() { color = vec4(1);\n"
               "gl_FragDepth = u_time < 0.05 ? 1.0 : 0.0; }");
    write_fragment("numbered.frag", "",
                   "vec4(gl_PrimitiveID % 7 > 3, 1, 0, 1)");
}

/* Returns how many files the driver has cached, which a probe adds to. */
static long render_counting(int culling, const char *more)
{
    const test_result result = test_expect(
        0,
        "export MESA_SHADER_CACHE_DIR=$PWD/cache%d && " RENDER
        "--frames 0:8 -D GF_OPTIMISE_OCCLUSION=%d -o frames%d %s >/dev/null && "
        "find cache%d -type f | wc -l",
        culling, culling, culling, more, culling);
    return strtol(result.out, NULL, 10);
}

TEST_LOOP(what_comes_into_sight_is_drawn_at_once, GF_COUNT(cases))
{
    write_shaders();
    write_scene(test_format(
        "camera: {position: [0, 0, 4]}\n"
        "textures: {bumps: {noise: perlin, size: 32, cells: 4}, "
        "paint: {noise: perlin, size: 16, cells: 8}}\n"
        "meshes: {ball: {shape: sphere, segments: 64}, lantern: {file: "
        "%s}}\n%s",
        test_source_path("scenes/models/lantern.gltf"), cases[_i].passes));
    const long plain = render_counting(0, "-j 1");
    const long culled = render_counting(1, _i % 2 ? "-j 1" : "-j 2");
    ck_assert_int_eq(culled > plain, cases[_i].probed);
    for (int frame = 0; frame < 8; frame++)
        assert_same_pixels(
            test_picture(test_format("frames0/%05d.png", frame)),
            test_picture(test_format("frames1/%05d.png", frame)));
    test_expect(1, "goldframe diff frames1/00000.png frames1/00005.png");
}

/* The standard vertex shader has none of the scene's defines. */
TEST_LOOP(the_position_is_invariant_just_where_a_probe_may_be_used, 2)
{
    write_scene("passes: [{samples: 4, draws: [{mesh: cube}]}]");
    const test_result result =
        test_expect(0,
                    "goldframe check scene.yaml --device software --dump-glsl "
                    "--size %s -D GF_OPTIMISE_OCCLUSION=%d",
                    _i ? "8x8" : "640x360", _i);
    ck_assert_int_eq(strstr(result.out, "invariant gl_Position;") != NULL, _i);
}
