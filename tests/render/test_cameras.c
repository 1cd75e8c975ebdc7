#include "render/scenes.h"

/* It is 16 by 8 pixels, and sees 4 units by 2 from above, between 1 and 6. */
#define SUN                                                                    \
    "- name: sun\n  size: 16x8\n"                                              \
    "  camera: {position: [t, 5, 0], target: [t, 0, 0], up: [0, 0, -1],"       \
    " orthographic: 2, near: 1, far: 6}\n"                                     \
    "  draws: [{mesh: plane, position: [0, 2, 0], scale: 9,"                   \
    " fragment: flat.frag}]\n"
#define PROBE                                                                  \
    "- {name: probe, cube: true, size: 4x4, camera: {position: [1, 2, 3]},"    \
    " fragment: flat.frag}\n"

static const char *reader_of(const char *uniforms)
{
    return test_format(
        "passes:\n" SUN PROBE "- {fragment: a.frag, uniforms: %s}\n", uniforms);
}

/* Each case shows 51, 102, 153. */
static const struct {
    const char *declarations, *color, *uniforms;
} cases[] = {
    {"uniform mat4 m;", "m * vec4(0.4, 0, -0.4, 1)",
     "{m: sun.matrix.view_projection}"},
    {"uniform mat4 m;", "m * vec4(0.1, -0.6, 0.44, 1)",
     "{m: sun.matrix.view_projection.inverse}"},
    {"uniform float near, far; uniform vec4 p;",
     "vec4(near / 5, p.y * p.w * 0.08, far / 10, 1)",
     "{near: sun.camera.near, far: sun.camera.far, p: sun.camera.position}"},
    /* By the table of a cube map's faces in OpenGL: for +X, s is -z and t is
     * -y; for -Y, s is x and t is -z. */
    {"uniform mat4 m[6]; vec2 f(mat4 m, vec3 d) {"
     " vec4 p = m * vec4(vec3(1, 2, 3) + d, 1); return p.xy / p.w; }",
     "vec4(f(m[0], vec3(2, -0.8, -0.4)), f(m[3], vec3(0, -5, -3)).y, 1)",
     "{m: probe.matrix.view_projection}"},
};

TEST_LOOP(any_pass_lends_its_camera, GF_COUNT(cases))
{
    write_fragment("a.frag", cases[_i].declarations, cases[_i].color);
    ASSERT_PIXEL(draw_scene(reader_of(cases[_i].uniforms), 0), 3, 3, 51, 102,
                 153, 0);
}

TEST(a_pass_is_drawn_again_when_a_camera_that_it_borrows_moves)
{
    write_fragment("a.frag", "uniform vec3 p;", "vec4(p.x, 0, 0, 1)");
    write_scene(reader_of("{p: sun.camera.position}"));
    test_expect(0, "goldframe render scene.yaml --frames 0:5 --jobs 1 -o out/");
    ASSERT_PIXEL(test_picture("out/00004.png"), 3, 3, 102, 0, 0, 0);
}

TEST(a_cube_has_six_views_and_a_flat_pass_one)
{
    write_fragment("a.frag", "uniform mat4 one, six[6];", "one[0] + six[5][0]");
    const char *errors = refuse_scene(
        reader_of("{one: probe.matrix.view, six: sun.matrix.view}"));
    ASSERT_CONTAINS(errors, "so 'one' must be an array of six");
    ASSERT_CONTAINS(errors, "the pass 'sun' is not a cube");
}

/* The plane is 3 from the sun, so its depth is 0.4. */
TEST(a_shadow_sampler_compares_with_the_depth_and_with_the_border)
{
    write_fragment("a.frag", "uniform sampler2DShadow s; uniform sampler2D d;",
                   "vec4(texture(s, vec3(0.5, 0.5, 0.39)) * "
                   "texture(d, vec2(0.5)).r, texture(s, vec3(0.5, 0.5, 0.41)), "
                   "texture(s, vec3(2, 0.5, 0.9)), 1)");
    ASSERT_PIXEL(
        draw_scene(reader_of("{d: sun.depth, s: {texture: sun.depth, wrap: "
                             "border, border: [1, 1, 1, 1]}}"),
                   0),
        3, 3, 102, 0, 255, 0);
}
