/* Films: scenes that have shots in the place of passes. */
#include "render/scenes.h"
#include "support/bitmap.h"

#include <stdio.h>

#define RENDER "goldframe render --device software -q "

/* Red tells the shots apart, and green is 10 times the shot's own frame. */
static void write_clocks(void)
{
    write_fragment("clock.frag", "uniform float red, u_time;",
                   "vec4(red, 100 * u_time, 0, 255) / 255");
    test_write("clock.yaml",
               "size: 8x8\nfps: 10\nduration: 2\nparams: {red: 0}\n"
               "passes: [{fragment: clock.frag, uniforms: {red: red}}]\n");
    test_write("wipe.glsl",
               "uniform float blue; // = 0\n"
               "vec4 transition(vec2 uv) {\n"
               "  vec4 c = uv.y < 0.5 ? getFromColor(uv) : getToColor(uv);\n"
               "  return vec4(c.rg, uv.x < 0.5 ? progress * 200.0 / 255.0 : "
               "blue, 1); }\n");
}

static const char film[] =
    "params: {level: 70}\n"
    "shots:\n"
    "  - {scene: clock.yaml, duration: 1, with: {red: 50}}\n"
    "  - {scene: clock.yaml, duration: 1, with: {red: level + 30}, name: b,\n"
    "     transition: {effect: wipe.glsl, duration: 0.4, with: {blue: 1}}}\n"
    "  - {scene: clock.yaml, start: 1.5, with: {red: 150}}\n";

static const gf_image *frame_of(const char *folder, int frame)
{
    return test_picture(test_format("%s/%05d.png", folder, frame));
}

TEST(each_shot_has_its_own_time_and_a_transition_overlaps_the_one_before)
{
    write_clocks();
    test_write("film.yaml", film);
    ASSERT_CONTAINS(test_expect(0, "goldframe render film.yaml -o out").out,
                    "wrote 21 frames");
    for (int n = 0; n < 21; n++) {
        const gf_image *image = frame_of("out", n);
        const bool joint = n >= 6 && n < 10;
        ck_assert_int_eq(image->width, 8);
        if (n < 10)
            ASSERT_PIXEL(image, 0, 7, 50, 10 * n, joint ? 50 * (n - 6) : 0, 0);
        if (n >= 6 && n < 16)
            ASSERT_PIXEL(image, 7, 0, 100, 10 * (n - 6), joint ? 255 : 0, 0);
        if (n >= 16)
            ASSERT_PIXEL(image, 0, 0, 150, 10 * (n - 1), 0, 0);
    }
    ASSERT_PIXEL(test_render("film.yaml --frames 12 --set level=0"), 0, 0, 30,
                 60, 0, 0);
    ASSERT_PIXEL(test_render("film.yaml --frames 24"), 0, 0, 150, 230, 0, 0);
}

TEST(shards_draw_what_one_run_does)
{
    write_clocks();
    test_write("film.yaml", film);
    test_expect(0, RENDER
                "film.yaml -o all --motion-blur 2 && for i in 1 2; do " RENDER
                "film.yaml -o parts --motion-blur 2 --shard $i/2 || exit; done "
                "&& diff -r all parts");
    /* Nothing of the next shot leaks into the last frame before a cut. */
    ASSERT_PIXEL(frame_of("all", 15), 0, 0, 100, 91, 0, 1);
}

static const char *const scenes[] = {
    "passes: [{name: a, fragment: trail.frag, uniforms: {last: a.previous}}]",
    "seed: 7\nlight: {color: [1, 0.2, 0]}\n"
    "particles: {p: {rate: 60, life: 1, size: 0.3, speed: 1}}\n"
    "passes: [{samples: 4, draws: [{mesh: cube, rotate: [20, 90 * t, 0]}, "
    "{particles: p}]}]",
    "buffers: {sum: {size: 4}}\npasses: [{compute: sum.comp, uniforms: {Sum: "
    "sum}}]",
    "passes: [{fragment: copy.frag, uniforms: {source: film.mkv}}]",
    "alpha: true\npasses: [{draws: [{sprite: [t / 2, 0.2, 0.5, 0.5], color: "
    "[1, 0.5, 0, 0.3]}]}]",
};

TEST_LOOP(a_shot_equals_its_scene, GF_COUNT(scenes))
{
    write_fragment("trail.frag",
                   "uniform sampler2D last; uniform float u_time; in vec2 uv;",
                   "0.7 * texture(last, uv.yx) + vec4(uv * u_time, 0.1, 1)");
    write_compute(
        "sum.comp", 8,
        "buffer Sum { uint total; };\nlayout(rgba8) uniform writeonly image2D "
        "picture;",
        "if (at == ivec2(0)) total += 9u;\nmemoryBarrierBuffer(); barrier();\n"
        "imageStore(picture, at, vec4(total, at, 255) / 255);");
    if (_i == 3)
        test_expect(0, "ffmpeg -v error -f lavfi -i testsrc2=64x48:d=1:r=10 "
                       "-c:v ffv1 film.mkv");
    write_scene(scenes[_i]);
    test_write(
        "film.yaml",
        "shots:\n- {scene: scene.yaml, duration: 0.3, seed: 1}\n"
        "- {scene: scene.yaml, duration: 0.8, transition: {duration: 0.2}}\n");
    test_expect(0, RENDER "scene.yaml --frames 0:8 -o scene && " RENDER
                          "film.yaml -o film");
    for (int n = 2; n < 8; n++)
        assert_same_pixels(frame_of("film", n + 1), frame_of("scene", n));
    ck_assert(!test_bitmap_equal(frame_of("scene", 3), frame_of("scene", 7)));
    assert_same_pixels(test_render("film.yaml --frames 7"),
                       frame_of("scene", 6));
}

TEST(a_shot_may_replace_the_light_and_seed_of_its_scene)
{
    write_fragment("a.frag", "uniform vec3 sun; uniform float luck;",
                   "vec4(sun.rg, luck, 1)");
    write_scene("seed: 1\nlight: {color: [1, 0, 0]}\n"
                "passes: [{fragment: a.frag, uniforms: {sun: light.color, "
                "luck: {random: [0, 1]}}}]");
    test_expect(
        0,
        "sed 's/seed: 1/seed: 2/; s/1, 0, 0/0, 1, 0/' scene.yaml > other.yaml");
    test_write("film.yaml", "seed: 9\nshots: [{scene: scene.yaml, seed: 2, "
                            "light: {color: [0, 1, 0]}}, scene.yaml]");
    const gf_image *own = test_render("scene.yaml --frames 0"),
                   *other = test_render("other.yaml --frames 0");
    ck_assert_int_ne(test_pixel(own, 0, 0)[2], test_pixel(other, 0, 0)[2]);
    assert_same_pixels(test_render("film.yaml --frames 0"), other);
    assert_same_pixels(test_render("film.yaml --frames 40"), own);
}

TEST(a_shot_may_be_a_shader_a_still_a_video_or_a_film)
{
    write_clocks();
    const gf_image still = test_bitmap_clouds(8, 8, 2, 1),
                   tall = test_bitmap(4, 8, 0xFF0000FF);
    test_bitmap_save("still.png", &still);
    test_bitmap_save("tall.png", &tall);
    test_expect(0, RENDER "clock.yaml --duration 0.5 -o v && ffmpeg -v error "
                          "-r 10 -i v/%%05d.png -c:v ffv1 v.mkv");
    test_write("inner.yaml", film);
    test_write("film.yaml",
               "size: 8x8\nfps: 10\nparams: {outer: 11}\nshots:\n"
               "- {scene: clock.frag, duration: 0.2, with: {red: 9}}\n"
               "- {scene: still.png, duration: 0.1}\n"
               "- {scene: tall.png, duration: 0.1, with: {fit: contain}}\n"
               "- v.mkv\n"
               "- {scene: inner.yaml, start: 1, duration: 0.1, with: {level: "
               "outer}}\n");
    ASSERT_CONTAINS(test_expect(0, "goldframe render film.yaml -o out").out,
                    "wrote 10 frames");
    ASSERT_PIXEL(frame_of("out", 1), 0, 0, 9, 10, 0, 0);
    assert_same_pixels(frame_of("out", 2), &still);
    ASSERT_PIXEL(frame_of("out", 3), 1, 4, 0, 0, 0, 0);
    ASSERT_PIXEL(frame_of("out", 3), 2, 4, 255, 0, 0, 0);
    ASSERT_PIXEL(frame_of("out", 7), 0, 0, 0, 30, 0, 0);
    ASSERT_PIXEL(frame_of("out", 9), 0, 0, 41, 40, 0, 0);
}

TEST(a_transition_may_be_a_scene_and_may_be_eased)
{
    write_clocks();
    write_fragment("join.frag", "uniform sampler2D a, b; uniform float p;",
                   "vec4(texture(a, vec2(0)).g, texture(b, vec2(0)).r, p, 1)");
    /* Its first pass depends on nothing but the shot. */
    test_write(
        "join.yaml",
        "inputs: {from: required, to: required}\nparams: {progress: 0}\n"
        "passes:\n- {name: first, fragment: copy.frag, uniforms: {source: "
        "from}}\n"
        "- {fragment: join.frag, uniforms: {a: first, b: to, p: progress}}\n");
    write_scene("params: {speed: 100}\nshots:\n- clock.yaml\n- {scene: "
                "clock.yaml, with: {red: speed * t}, transition:\n"
                "    {effect: join.yaml, duration: 1, with: {progress: "
                "'smoothstep(0, duration, t)'}}}\n");
    test_expect(0, RENDER "scene.yaml --frames 10:13 -o out");
    ASSERT_PIXEL(frame_of("out", 12), 0, 0, 120, 20, 0.104 * 255, 0.6);
}

TEST(a_fade_to_nothing_keeps_its_colour)
{
    test_write("red.yaml", "passes: [{clear: [1, 0, 0, 1]}]");
    test_write("none.yaml", "passes: [{clear: [0, 0, 1, 0]}]");
    const gf_image *image =
        draw_scene("alpha: true\nshots: [{scene: red.yaml, duration: 1}, "
                   "{scene: none.yaml, transition: {duration: 1}}]",
                   4);
    ASSERT_PIXEL(image, 0, 0, 255, 0, 0, 0);
    ck_assert_int_eq(test_pixel(image, 0, 0)[3], 153);
}

/* Drawing or replaying the first shot would never end. */
TEST(only_what_is_visible_is_drawn)
{
    write_clocks();
    write_fragment("slow.frag", "uniform sampler2D last;",
                   "texture(last, vec2(0))");
    test_write("slow.yaml", "passes: [{name: a, size: 2048, fragment: "
                            "slow.frag, uniforms: {last: a.previous}}]");
    write_scene("shots: [{scene: slow.yaml, start: 500000, duration: 100000}, "
                "clock.yaml]");
    ASSERT_PIXEL(test_render("scene.yaml --frames 1000003"), 0, 0, 0, 30, 0, 0);
}

TEST(tests_and_inspections_see_into_shots)
{
    write_clocks();
    test_write("film.yaml",
               test_format("%stest: {frames: [7, 12], probes: [{frames: 12, "
                           "pixel: [0, 0], color: '#643c00'}]}\n",
                           film));
    test_expect(
        0, "goldframe check film.yaml && goldframe test film.yaml --update");
    test_expect(0, "goldframe test film.yaml --coverage c.info && grep -q "
                   "SF:wipe.glsl c.info");
    const char *out =
        test_expect(
            0, "goldframe inspect film.yaml --pixel 0,7 --frames 7 --trace")
            .out;
    ASSERT_CONTAINS(test_rest_of_line(out, "clock/pass1.color"), "50 70 0 255");
    ASSERT_CONTAINS(test_rest_of_line(out, "b/pass1.color"), "100 10 0 255");
    ASSERT_CONTAINS(test_rest_of_line(out, "b/transition/image.color"),
                    "50 70 50 255");
    ASSERT_PIXEL(test_render("film.yaml --frames 7 --pass b/pass1"), 0, 7, 100,
                 10, 0, 0);
    ASSERT_CONTAINS(
        test_expect(2, RENDER "film.yaml --time 0 --pass b/pass1 -o a.png").err,
        "visible in frames 6 to 15");
    test_expect(0, RENDER "film.yaml --time 0.7 --pass all -o a.png");

    write_fragment("clock.frag", "uniform float red, u_time;",
                   "vec4(sqrt(99 - red), u_time, 0, 1)");
    ASSERT_CONTAINS(test_expect(1, "goldframe test film.yaml").out,
                    "in pass 'b/pass1', frame 7");
}

static const char *const mistakes[][2] = {
    {"shots: [clock.yaml]\npasses: [{clear: '#000000'}]", "but not both"},
    {"shots: []", "at least one shot"},
    {"shots: [absent.yaml]", "absent.yaml"},
    {"shots: [clock.yaml, absent.png]", "absent.png"},
    {"shots: [scene.yaml, scene.yaml]", "may not show itself"},
    {"shots: [{scene: clock.yaml, with: {rad: 1}}]", "did you mean 'red'"},
    {"shots: [{scene: clock.yaml, duration: 0.01}]", "shorter than a frame"},
    {"shots: [{scene: clock.yaml, start: 2}]", "give this shot a 'duration'"},
    {"shots: [{scene: clock.yaml, transition: {duration: 1}}]",
     "no shot before it"},
    {"shots: [clock.yaml, {scene: clock.yaml, duration: 9, transition: "
     "{duration: 3}}]",
     "left of the shot before"},
    {"shots: [clock.yaml, {scene: clock.yaml, duration: 1, transition: "
     "{duration: 2}}]",
     "longer than its shot"},
    {"shots: [clock.yaml, {scene: clock.yaml, transition: &t {duration: 1.5}}, "
     "{scene: clock.yaml, transition: *t}]",
     "the 0.5 seconds that are left"},
    {"shots: [clock.yaml, {scene: clock.yaml, transition: {effect: clock.yaml, "
     "duration: 1}}]",
     "no parameter 'from'"},
    {"shots: [{scene: clock.yaml, name: a}, {scene: clock.yaml, name: a}]",
     "cannot name this shot"},
    {"passes: [{effect: film.yaml}]", "shots"},
};

TEST_LOOP(a_mistake_in_a_film_is_located, GF_COUNT(mistakes))
{
    write_clocks();
    test_write("film.yaml", film);
    const char *err = refuse_scene(mistakes[_i][0]);
    ASSERT_CONTAINS(err, "scene.yaml:");
    ASSERT_CONTAINS(err, mistakes[_i][1]);
}

/* The samples of a clip's first channel, 8,000 a second. */
static const float *sound_of(const char *clip)
{
    test_expect(0,
                "ffmpeg -v error -y -i %s -af 'pan=mono|c0=c0,apad' -t 3 -ar "
                "8000 -f f32le raw",
                clip);
    float *samples = GF_NEW_ARRAY(test_arena(), float, 24000);
    FILE *file = fopen("raw", "rb");
    ck_assert(file && fread(samples, sizeof *samples, 24000, file) == 24000);
    fclose(file);
    return samples;
}

TEST(a_shot_brings_its_sound_and_a_transition_fades_it)
{
    write_clocks();
    /* Its level is 0.2 in the first second and 0.8 in the next. */
    test_expect(0,
                "ffmpeg -v error -f lavfi -i color=s=8x8:r=10:d=2 -f lavfi -i "
                "'aevalsrc=0.2+0.6*floor(t)|0.2+0.6*floor(t):d=2' -c:v ffv1 "
                "-c:a pcm_s16le v.mkv");
    write_scene(
        "shots:\n- {scene: clock.yaml, duration: 0.5}\n- {scene: v.mkv, start: "
        "0.5}\n"
        "- {scene: clock.yaml, duration: 1, transition: {duration: 0.4}}\n");
    test_expect(0, RENDER "scene.yaml -o a.mov");
    static const double levels[][2] = {{0.45, 0},   {0.55, 0.2}, {0.95, 0.2},
                                       {1.05, 0.8}, {1.9, 0.4},  {2.05, 0}};
    const float *samples = sound_of("a.mov");
    for (size_t i = 0; i < GF_COUNT(levels); i++)
        ck_assert_double_eq_tol(samples[(int)(8000 * levels[i][0])],
                                levels[i][1], 0.01);
    /* The same pictures with other sound are another clip. */
    test_expect(0, RENDER "scene.yaml --sound v.mkv -o a.mov");
    ck_assert_double_eq_tol(sound_of("a.mov")[3600], 0.2, 0.01);
}
