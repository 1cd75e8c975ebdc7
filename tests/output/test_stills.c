/* JPEG, WebP and EXR from `render`, read back by ffmpeg where it can. */
#include "support/floats.h"
#include "support/picture.h"

static const char *const extensions[] = {"jpg", "webp", "exr"};

static void write_scene(const char *header, const char *color)
{
    test_write("s.yaml", test_format("size: 48x40\nfps: 3\nduration: "
                                     "1\n%spasses: [{ fragment: s.frag }]\n",
                                     header));
    test_write("s.frag", test_format("uniform float u_time;\nvarying vec2 uv;\n"
                                     "void main() { gl_FragColor = %s; }\n",
                                     color));
}

static const gf_image *through_ffmpeg(const char *path)
{
    test_expect(0, "ffmpeg -v error -y -i %s -pix_fmt rgba seen.png", path);
    return test_picture("seen.png");
}

TEST_LOOP(another_program_reads_a_still, GF_COUNT(extensions))
{
    write_scene("", "vec4(0.2, 0.6, step(0.5, uv.y), 1.0)");
    test_expect(0, "goldframe render s.yaml --frames 0 -o a.%s",
                extensions[_i]);
    const gf_image *image = through_ffmpeg(test_format("a.%s", extensions[_i]));
    ASSERT_PIXEL(image, 5, 2, 51, 153, 255, 4);
    ASSERT_PIXEL(image, 5, 38, 51, 153, 0, 4);
}

TEST_LOOP(higher_quality_costs_bytes, 2)
{
    write_scene("", "vec4(fract(uv * 7.3), uv.x, 1.0)");
    test_expect(0,
                "for q in 20 95; do goldframe render s.yaml --frames 0 "
                "--quality $q -o $q.%s; done; "
                "test $(($(cat 20.* | wc -c) * 3 / 2)) -lt $(cat 95.* | wc -c)",
                extensions[_i]);
}

TEST(webp_at_100_loses_nothing)
{
    write_scene("alpha: true\n", "vec4(fract(uv * 7.3), 0.5, uv.x)");
    test_expect(0,
                "goldframe render s.yaml --frames 0 --quality 100 -o a.webp && "
                "goldframe render s.yaml --frames 0 -o a.png");
    through_ffmpeg("a.webp");
    test_expect(0, "goldframe diff --metric exact a.png seen.png");
}

TEST(jpeg_lays_alpha_over_black_and_says_so)
{
    write_scene("alpha: true\n", "vec4(1.0, 0.5, 0.0, 0.4)");
    ASSERT_CONTAINS(
        test_expect(0, "goldframe render s.yaml --frames 0 -o a.jpg").err,
        "laid over black");
    ASSERT_PIXEL(test_picture("a.jpg"), 9, 9, 102, 51, 0, 2);
}

TEST_LOOP(exr_holds_the_floats_of_the_pass, 2)
{
    const char *options = _i ? "--supersample 2" : "";
    write_scene("", "vec4(1234.5678, -0.001, 1e-7, 0.25)");
    test_expect(0, "goldframe render s.yaml --frames 0 %s -o a.exr", options);
    ASSERT_FLOATS(test_floats_read("a.exr"), 3, 3, 1234.5678F, -0.001F, 1e-7F,
                  1, _i * 1e-3);
    write_scene("alpha: true\n", "vec4(8.0, -2.0, 0.5, 0.25)");
    test_expect(0, "goldframe render s.yaml --frames 0 %s -o a.exr", options);
    ASSERT_FLOATS(test_floats_read("a.exr"), 3, 3, 2, -0.5, 0.125, 0.25, 0);
}

TEST(exr_keeps_light_that_covers_nothing)
{
    write_scene("", "vec4(3.0, 0.0, 0.0, 0.0)");
    test_write("s.yaml", "size: 4x4\nalpha: true\npasses: [{ fragment: s.frag, "
                         "premultiplied: true }]\n");
    test_expect(0, "goldframe render s.yaml --frames 0 -o a.exr");
    ASSERT_FLOATS(test_floats_read("a.exr"), 1, 1, 3, 0, 0, 0, 0);
}

TEST_LOOP(a_sequence_repeats_its_bytes_and_resumes, GF_COUNT(extensions))
{
    const char *type = extensions[_i];
    const char *render =
        test_format("goldframe render s.yaml -o f/%%02d.%s", type);
    write_scene("", "vec4(uv, u_time, 1.0)");
    test_expect(0, "%s -j 1 && cp -r f first && %s -j 2 && diff -r f first",
                render, render);
    const test_result resumed = test_expect(
        0, ": >f/01.%s && rm f/02.* && %s --resume 2>&1 && diff -r f first",
        type, render);
    ASSERT_CONTAINS(resumed.out, "kept 1");
    test_expect(0, "truncate -s -40 f/01.* && %s --resume && diff -r f first",
                render);
    test_expect(0, "goldframe encode f/%%02d.%s -o a.apng", type);
    ASSERT_PIXEL(test_picture("a.apng"), 24, 20, 130, 124, 0, 6);
}

TEST_LOOP(another_programs_frame_is_not_replaced, GF_COUNT(extensions))
{
    const char *type = extensions[_i];
    write_scene("", "vec4(uv, u_time, 1.0)");
    test_expect(0,
                "mkdir f && ffmpeg -v error -f lavfi -i color=s=8x8 -frames 1 "
                "f/01.%s && cp f/01.* kept",
                type);
    ASSERT_CONTAINS(
        test_expect(2, "goldframe render s.yaml --resume -o f/%%02d.%s", type)
            .err,
        "not one that this command wrote");
    test_expect(0, "cmp kept f/01.%s", type);
}

TEST(resume_redraws_for_another_quality)
{
    write_scene("", "vec4(uv, u_time, 1.0)");
    test_expect(0, "goldframe render s.yaml -o f/%%d.jpg && cp f/1.jpg old && "
                   "goldframe render s.yaml --resume --quality 30 -o f/%%d.jpg "
                   "&& ! cmp old f/1.jpg");
}

/* Linear 0.5 is level 188. */
TEST(encode_takes_another_programs_floats_for_linear)
{
    for (int i = 0; i < 2; i++)
        test_write_exr(test_format("%d.exr", i),
                       test_floats(4, 4, (const float[]){0.25F, 9, 0, 0.5F}));
    test_expect(0, "goldframe encode %%d.exr -o a.apng");
    ASSERT_PIXEL(test_picture("a.apng"), 1, 1, 188, 255, 0, 0);
}

TEST_LOOP(a_changed_picture_replaces_the_still, GF_COUNT(extensions))
{
    const char *render = test_format(
        "goldframe render s.yaml --frames 0 -o a.%s", extensions[_i]);
    write_scene("", "vec4(0.2)");
    test_expect(0, "%s && cp a.* old", render);
    write_scene("", "vec4(0.6)");
    test_expect(0, "%s && ! cmp a.* old", render);
}

TEST(exr_holds_a_depth_as_it_is_stored)
{
    test_write("s.yaml", "size: 4x4\npasses:\n- { name: g, clear_depth: 0.875, "
                         "draws: { mesh: cube, position: [99, 0, 0] } }\n");
    test_expect(0,
                "goldframe render s.yaml --frames 0 --pass g.depth -o a.exr");
    ASSERT_FLOATS(test_floats_read("a.exr"), 1, 1, 0.875, 0.875, 0.875, 1, 0);
}

/* WebP counts in milliseconds, so the frames last 333, 334 and 333. */
TEST(a_webp_clip_is_compared_and_played_frame_by_frame)
{
    const char *render = "goldframe render s.yaml --quality 100 -o";
    write_scene("", "vec4(0.6 * u_time, 0.0, 0.0, 1.0)");
    test_expect(
        0, "%s a.webp && %s b.webp --compact && goldframe diff a.webp b.webp",
        render, render);
    write_scene("", "vec4(min(0.6 * u_time, 0.3), 0.0, 0.0, 1.0)");
    ASSERT_CONTAINS(
        test_expect(1, "%s b.webp && goldframe diff a.webp b.webp", render).out,
        "1 of 3 frames fails; in frame 2");
    test_write("play.yaml", "size: 4x4\nfps: 10\npasses: [{ draws: { sprite: "
                            "[0, 0, 1, 1], uniforms: { image: a.webp } } }]\n");
    test_expect(0, "goldframe render play.yaml --frames 4,9,11 -o f/");
    ASSERT_PIXEL(test_picture("f/00004.png"), 1, 1, 51, 0, 0, 0);
    ASSERT_PIXEL(test_picture("f/00009.png"), 1, 1, 102, 0, 0, 0);
    ASSERT_PIXEL(test_picture("f/00011.png"), 1, 1, 0, 0, 0, 0);
}
