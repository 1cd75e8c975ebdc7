/* Work that is reused or skipped leaves the picture as it would have been. */
#include "render/scenes.h"

#define RENDER "goldframe render scene.yaml --device software --size 96x64 "

#define STILL "{mesh: cube, rotate: [20, 30, 0], color: [1, 0, 0]}, "
#define MOVING "{mesh: sphere, scale: 0.4, position: [6 * t - 2, 0, 0.9]}"
#define COPY(image) "\n- {fragment: copy.frag, uniforms: {source: " image "}}"

static const char *const scenes[] = {
    "passes: [{draws: [" STILL MOVING "]}]",
    "passes: [{samples: 4, draws: [" STILL MOVING "]}]",
    "passes: [{samples: 4, draws: [" MOVING "]}]",
    /* A still draw after a moving one. */
    "passes: [{samples: 4, format: rgba16f, draws: [" STILL MOVING
    ", {mesh: torus, color: [0, 1, 0, 0.5], blend: alpha}]}]",
    "camera: {near: 2, far: 9}\npasses:\n"
    "- {name: a, samples: 4, draws: [" STILL MOVING "]}" COPY("a.depth"),
    /* From behind the camera, through it. */
    "camera: {position: [0, 0, 4]}\npasses: [{samples: 4, draws: [" STILL
    "{mesh: cube, scale: [0.2, 0.2, 2], position: [0.5, 0, 6 - 9 * t]}]}]",
    /* It vanishes, so the last frame has nothing to damage. */
    "passes: [{samples: 4, draws: [" STILL "{mesh: sphere, scale: 1.6, "
    "visible: 'step(t, 0.25)'}]}]",
    "passes: [{samples: 4, draws: [" STILL "{sprite: [t, 0.2, 0.2, 0.3], "
    "rotate: [0, 0, 90 * t], material: unlit}]}]",
    "passes:\n- {name: a, draws: [" STILL "]}\n"
    "- {samples: 4, clear: a, depth_from: a, draws: [" MOVING "]}",
    "passes: [{samples: 4, draws: [" STILL
    "{mesh: cube, vertex: slide.vert, fragment: white.frag}]}]",
    /* A tint that changes, on colours that differ between vertices. */
    "meshes: {two: {parts: [cube, {mesh: torus, scale: 2, color: [0, 1, "
    "0]}]}}\n"
    "passes: [{draws: [{mesh: two, color: [1, 0.2 + t, 1]}]}]",
};

/* A frame that is drawn alone has nothing to reuse. */
TEST_LOOP(a_frame_is_the_same_after_other_frames_as_alone, GF_COUNT(scenes))
{
    write_fragment("white.frag", "", "vec4(1)");
    test_write("slide.vert",
               "#version 330\nin vec3 a_position; uniform float u_time;\n"
               "void main() { gl_Position = vec4(a_position * 0.1, 1);\n"
               "gl_Position.x += 0.9 - u_time; }");
    write_scene(scenes[_i]);
    test_expect(0, RENDER "--frames 0:6 -j 1 -o all");
    const gf_image *alone = test_render("scene.yaml --size 96x64 --frames 5");
    assert_same_pixels(test_picture("all/00005.png"), alone);

    const gf_image *first = test_picture("all/00000.png");
    int changed = 0;
    for (int i = 0; i < 96 * 64; i++)
        changed += test_pixel(first, i % 96, i / 96)[1] !=
                   test_pixel(alone, i % 96, i / 96)[1];
    ck_assert_int_gt(changed, 10);
}

/* The shader breaks its promise, which shows which filter it was given: between
 * a black and a white texel, a quarter of the way along. */
TEST_LOOP(aligned_images_are_filtered_unless_their_sizes_agree, 2)
{
    write_fragment("step.frag", "in vec2 uv;",
                   "vec4(vec3(step(0.5, uv.x)), 1)");
    write_fragment(
        "a.frag",
        "uniform sampler2D image;\n"
        "const bool gf_aligned_pass = true, gf_aligned_image = true;",
        "texture(image, vec2(0.5 - 0.25 / 8, 0.5))");
#define TWO_PASSES(size)                                                       \
    "passes:\n- {name: a, fragment: step.frag, size: " size "}\n"              \
    "- {fragment: a.frag, uniforms: {image: a}}"
    const double grey = _i ? 255 / 4.0 : 0;
    ASSERT_PIXEL(
        draw_scene(_i ? TWO_PASSES("[8, 4]") : TWO_PASSES("[8, 8]"), 0), 0, 0,
        grey, grey, grey, 1);
}
