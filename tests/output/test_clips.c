#include "base/file.h"
#include "base/text.h"
#include "output/fixtures.h"
#include "support/apng.h"
#include "support/bitmap.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    int tolerance; /* in levels, at the centre of a patch */
} format;

/* Those from WebM on keep alpha, and those from GIF on are animated images. */
static const format formats[] = {{"a.mp4", 3}, {"a.y4m", 2},  {"a.webm", 3},
                                 {"a.gif", 0}, {"a.webp", 4}, {"a.apng", 0}};
enum { FIRST_WITH_ALPHA = 2, FIRST_IMAGE = 3 };

static const int patches[8][3] = {
    {255, 0, 0},     {0, 255, 0},  {0, 0, 255},    {255, 255, 255},
    {128, 128, 128}, {12, 10, 14}, {200, 150, 90}, {40, 170, 210}};

/* Four by two still patches of 32 pixels, over a bar that moves 16 pixels a
 * frame. Beside the bar it is clear, except in frame 0. */
static void write_chart(void)
{
    gf_text colors = {0};
    for (int i = 0; i < 8; i++)
        gf_text_format(&colors, "%svec3(%d, %d, %d)", i ? ", " : "",
                       patches[i][0], patches[i][1], patches[i][2]);
    write_shader("chart.frag",
                 test_format("int y = int(u_resolution.y) - 1 - p.y;"
                             "vec3 c[8] = vec3[8](%s);"
                             "color = y < 64 ? vec4(c[p.x / 32 %% 4 + y / 32 * "
                             "4] / 255.0, 1) : p.x / 16 == u_frame %% 8 ? "
                             "vec4(1) : vec4(0, 0, 0, u_frame == 0 ? 1 : 0);",
                             colors.bytes));
    gf_text_clear(&colors);
}

#define CHART RENDER "chart.frag --size 128x96 "

/* Returns the frames as one tall image. ffmpeg follows a file's colour tags;
 * Y4M has none, and animated WebP needs libwebp's own decoder. */
static gf_image decode(const char *name, int width)
{
    const char *input = test_format("-i %s", name);
    if (gf_text_ends(name, ".webp")) {
        /* Only a frame that replaces the last can be decoded by itself. */
        test_expect(0,
                    "for n in $(webpmux -info %s | awk '$9 == \"no\" "
                    "{ print $1 + 0 }'); do webpmux -get frame $n %s -o one && "
                    "dwebp one -o $n.png; done",
                    name, name);
        input = "-i %d.png";
    } else if (gf_text_ends(name, ".webm")) {
        input = test_format("-c:v libvpx-vp9 %s", input); /* it reads alpha */
    }
    test_expect(
        0,
        "ffmpeg -v error -y %s -r 25 -vf settb=1/25,setpts=N,scale=%sflags="
        "accurate_rnd+full_chroma_int+bicubic -pix_fmt rgba -f rawvideo "
        "raw",
        input, gf_text_ends(name, ".y4m") ? "in_color_matrix=bt709:" : "");
    gf_blob raw;
    ck_assert(gf_file_read("raw", GF_FILE_MAX_BYTES, GF_NOWHERE, &raw, NULL));
    const gf_image frames =
        noise_image(width, (int)(raw.size / 4 / (size_t)width), 0);
    memcpy(frames.top_row, raw.bytes, raw.size);
    gf_blob_clear(&raw);
    return frames;
}

/* Checks each frame's delay, and returns their sum. */
static double seconds_of(const char *name, double delay, double slack)
{
    const char *lines =
        gf_text_ends(name, ".webp")
            ? test_expect(0,
                          "webpmux -info %s | awk '$1 ~ /^[0-9]+:$/ "
                          "{ print $7 \"e-3\" }'",
                          name)
                  .out
            : test_expect(0,
                          "ffprobe -v error -show_entries packet=duration_time "
                          "-of default=nw=1:nk=1 %s",
                          name)
                  .out;
    double total = 0;
    for (char *end = NULL; *lines; lines = end + 1) {
        const double seconds = strtod(lines, &end);
        ck_assert_double_eq_tol(seconds, delay, slack);
        total += seconds;
    }
    return total;
}

TEST_LOOP(a_clip_has_every_frame_in_order_at_its_time_in_its_colours,
          GF_COUNT(formats))
{
    const format *clip = &formats[_i];
    write_chart();
    ck_assert_str_eq(
        test_expect(0, CHART "--duration 0.5 -o %s", clip->name).err, "");
    ck_assert_double_eq_tol(seconds_of(clip->name, 1 / 30.0, 0.007), 0.5,
                            0.006);
    const gf_image frames = decode(clip->name, 128);
    ck_assert_int_eq(frames.height, (intmax_t)15 * 96);
    for (int frame = 0; frame < 15; frame++) {
        for (int i = 0; i < 8; i++) {
            ASSERT_PIXEL(&frames, i % 4 * 32 + 16, frame * 96 + i / 4 * 32 + 16,
                         patches[i][0], patches[i][1], patches[i][2],
                         clip->tolerance);
            const bool lit =
                test_pixel(&frames, i * 16 + 8, frame * 96 + 80)[1] > 128;
            ck_assert(lit == (i == frame % 8));
        }
    }
}

TEST_LOOP(alpha_survives_without_trails, GF_COUNT(formats) - FIRST_WITH_ALPHA)
{
    const char *name = formats[FIRST_WITH_ALPHA + _i].name;
    write_chart();
    test_expect(0, CHART "--alpha --frames 0:4 -o %s", name);
    const gf_image frames = decode(name, 128);
    for (int frame = 0; frame < 4; frame++) {
        for (int i = 0; i < 8; i++)
            ck_assert_double_eq_tol(
                test_pixel(&frames, i * 16 + 8, frame * 96 + 80)[3],
                i == frame || frame == 0 ? 255 : 0, 2.5);
    }
}

TEST(encode_keeps_alpha_that_the_first_file_lacks)
{
    write_shader("a.frag", "color = vec4(1, 1, 1, 0.4);");
    test_expect(0, RENDER "a.frag --size 16 --frames 0 -o f1.png");
    test_expect(0, RENDER "a.frag --size 16 --frames 0 --alpha -o f2.png");
    test_expect(0, "goldframe encode f%%d.png -o a.apng");
    const gf_image frames = decode("a.apng", 16);
    ck_assert_double_eq_tol(test_pixel(&frames, 8, 8)[3], 255, 0.5);
    ck_assert_double_eq_tol(test_pixel(&frames, 8, 24)[3], 102, 0.5);
}

TEST(a_compact_apng_may_mix_opaque_and_translucent_frames)
{
    write_shader("a.frag", "color = vec4(1, 0.2, 0, u_frame == 0 ? 1 : 0.4);");
    test_expect(0, RENDER
                "a.frag --size 16 --alpha --compact --frames 0:2 -o a.apng");
    const gf_image frames = decode("a.apng", 16);
    ASSERT_PIXEL(&frames, 8, 24, 255, 51, 0, 0);
    ck_assert_double_eq_tol(test_pixel(&frames, 8, 24)[3], 102, 0.5);
}

TEST(a_format_without_alpha_is_laid_over_black_with_a_warning)
{
    write_shader("a.frag", "color = vec4(1, 1, 1, 0.4);");
    ASSERT_CONTAINS(
        test_expect(0, RENDER "a.frag --size 16 --alpha --time 0 -o a.mp4").err,
        "cannot hold alpha");
    const gf_image frames = decode("a.mp4", 16);
    ASSERT_PIXEL(&frames, 8, 8, 102, 102, 102, 2);
}

TEST_LOOP(an_odd_size_keeps_its_last_row_and_column, GF_COUNT(formats))
{
    write_shader("a.frag", "color = vec4(p.x == 32 || p.y == 0 ? 1 : 0);");
    test_expect(0, RENDER "a.frag --size 33x17 --frames 0:2 -o %s",
                formats[_i].name);
    const int padding = _i == 0;
    const gf_image frames = decode(formats[_i].name, 33 + padding);
    ck_assert_int_eq(frames.height, (intmax_t)2 * (17 + padding));
    ASSERT_PIXEL(&frames, 32, 4, 255, 255, 255, 20);
    ASSERT_PIXEL(&frames, 4, 16, 255, 255, 255, 20);
    ASSERT_PIXEL(&frames, 31, 4, 0, 0, 0, 20);
}

TEST_LOOP(an_image_too_fast_for_browsers_drops_frames_and_keeps_its_length,
          GF_COUNT(formats) - FIRST_IMAGE)
{
    const char *name = formats[FIRST_IMAGE + _i].name;
    const int fps = _i == 0 ? 60 : 120;
    write_chart();
    ASSERT_CONTAINS(
        test_expect(0, CHART "--fps %d --duration 0.5 -o %s", fps, name).err,
        "keeps 1 in 2");
    ck_assert_double_eq_tol(seconds_of(name, 2.0 / fps, _i ? 0.001 : 0.007),
                            0.5, 0.001);
}

TEST(a_gif_keeps_colours_that_show_for_only_one_frame)
{
    write_shader("a.frag", "color = vec4(p.x / 63.0, p.y / 63.0, 0, 1);"
                           "if (u_frame == 7 && p.x < 2 && p.y < 2)"
                           "  color = vec4(0, 0, 1, 1);"
                           "if (u_frame == 13) color.b = 12.0 / 255.0;");
    test_expect(0, RENDER "a.frag --size 64 --frames 0:60 -o a.gif");
    const gf_image frames = decode("a.gif", 64);
    for (int frame = 0; frame < 60; frame++) {
        const int blue = frame == 7 ? 255 : frame == 13 ? 12 : 0;
        ck_assert_int_eq(test_pixel(&frames, 0, frame * 64 + 63)[2], blue);
        ASSERT_PIXEL(&frames, 63, frame * 64, 255, 255, blue % 255, 16);
    }
}

TEST(animated_images_repeat_for_ever)
{
    write_counter();
    for (size_t i = FIRST_IMAGE; i < GF_COUNT(formats); i++)
        test_expect(0, RENDER "count.frag --size 8 --frames 0,99 -o %s",
                    formats[i].name);
    /* "NETSCAPE2.0" with a count of 0, and "acTL" with 2 frames and 0 plays. */
    const char *hex = "od -An -v -tx1 %s | tr -d ' \\n'";
    ASSERT_CONTAINS(test_run("%s", test_format(hex, "a.gif")).out,
                    "4e45545343415045322e3003010000");
    ASSERT_CONTAINS(test_run("%s", test_format(hex, "a.apng")).out,
                    "6163544c0000000200000000");
    ASSERT_CONTAINS(test_run("webpmux -info a.webp").out, "Loop Count : 0");
}

TEST_LOOP(video_is_tagged_and_has_a_rational_rate, 2)
{
    const char *name = _i ? "a.webm" : "a.mp4";
    write_counter();
    test_expect(0,
                RENDER "count.frag --size 16 --fps 30000/1001 --frames 0:30 "
                       "-o %s",
                name);
    ck_assert_str_eq(
        test_expect(0,
                    "ffprobe -v error -of csv=p=0 -show_entries stream=pix_fmt,"
                    "color_range,color_space,color_transfer,color_primaries,"
                    "r_frame_rate %s",
                    name)
            .out,
        "yuv420p,tv,bt709,bt709,bt709,30000/1001\n");
}

TEST(standard_output_carries_nothing_but_the_stream)
{
    write_chart();
    test_expect(0, CHART "--frames 0:3 -o - | cat >piped");
    test_expect(0, CHART "--frames 0:3 -o a.y4m && cmp piped a.y4m");
}

static const char *const lossy[] = {"mp4", "webm", "gif", "webp"};

TEST_LOOP(lower_quality_makes_a_smaller_file, GF_COUNT(lossy))
{
    write_noise();
    test_expect(
        0,
        "for q in 20 90; do " RENDER "noise.frag --size 64 --frames 0:2 "
        "--quality $q -o $q.%s; done; "
        "[ $(($(cat 20.* | wc -c) * 4)) -lt $(($(cat 90.* | wc -c) * 3)) ]",
        lossy[_i]);
}

static const char *const compactable[] = {"mp4", "webm", "webp", "apng", "png"};

TEST_LOOP(compact_makes_a_smaller_file, GF_COUNT(compactable))
{
    write_shader("a.frag", "color = vec4(sin(0.1 * vec3(p, length(p)) + "
                           "3.0 * u_time) / 2.0 + 0.5, 1);");
    const char *name = compactable[_i];
    const char *render = test_format(RENDER "a.frag --size 96 --frames 0:%d",
                                     gf_text_equals(name, "png") ? 1 : 20);
    test_expect(0, "%s -o a.%s && %s --compact -o b.%s", render, name, render,
                name);
    test_expect(0, "[ $(cat b.%s | wc -c) -lt $(cat a.%s | wc -c) ]", name,
                name);
}

TEST_LOOP(encoding_frames_gives_the_clip_that_rendering_does, GF_COUNT(formats))
{
    write_chart();
    const char *chart = CHART "--alpha --fps 24 --duration 0.25";
    test_expect(0, "%s -j2 -o direct/%s", chart, formats[_i].name);
    test_expect(0, "%s -o frames", chart);
    test_expect(0, "goldframe encode frames -j2 -o joined/%s",
                formats[_i].name);
    assert_same_files("direct", "joined");
}

static const char *const spoilers[][2] = {
    {"rm f/00002.png f/00003.png", "missing from 'f': 2 to 3"},
    {"rm f/00005.png", "missing from 'f': 5"},
    {"rm f/00000.png", "missing from 'f': 0"},
    {"rm f/*", "no file is named like"},
    {"truncate -s -20 f/00004.png", "00004.png"},
    {"cp f/00001.png f/00002.png", "not from the same inputs"},
    {RENDER "count.frag --size 8 --frames 3 -D X -o f", "frames 0 and 3"},
};

TEST_LOOP(encode_refuses_gaps_and_mixtures, GF_COUNT(spoilers))
{
    write_counter();
    test_expect(0, RENDER "count.frag --size 8 --duration 0.2 -o f; %s",
                spoilers[_i][0]);
    ASSERT_CONTAINS(test_expect(2, "goldframe encode f -o a.apng").err,
                    spoilers[_i][1]);
    ck_assert_str_eq(names_in("."), "count.frag f ");
}

TEST(encode_takes_the_frames_of_other_programs_if_they_have_one_size)
{
    test_expect(0, "ffmpeg -v error -f lavfi -i color=0x4080c0:16x16,format="
                   "rgb24 -frames 3 -pix_fmt rgb48be s_%%03d.png");
    test_expect(0, "goldframe encode s_%%03d.png --fps 5 -o a.apng");
    ck_assert_double_eq_tol(seconds_of("a.apng", 0.2, 1e-6), 0.6, 1e-6);
    const gf_image frames = decode("a.apng", 16);
    ASSERT_PIXEL(&frames, 15, 47, 0x40, 0x80, 0xC0, 1);

    write_counter();
    test_expect(0, RENDER "count.frag --size 8 -o s_004.png");
    ASSERT_CONTAINS(test_expect(2, "goldframe encode s_%%03d.png -o b.y4m").err,
                    "is 8x8, but the first is 16x16");
}

static const char *const marked_formats[] = {"mp4", "webm", "gif", "apng",
                                             "y4m"};

TEST_LOOP(the_mark_in_a_clip_draws_no_warning_from_a_decoder,
          GF_COUNT(marked_formats))
{
    write_counter();
    const char *format = marked_formats[_i];
    test_expect(0, RENDER "count.frag --size 16 --frames 0:3 -o '{name}.%s'",
                format);
    ck_assert_str_eq(
        test_expect(0, "ffmpeg -v warning -i count.%s -f null -", format).err,
        "");
}

/* The filter is the one that docs/video.md gives. */
TEST(the_y4m_pipe_of_the_manual_keeps_its_colours)
{
    write_shader("green.frag", "color = vec4(0, 0.8, 0, 1);");
    test_expect(0,
                RENDER
                "green.frag --size 16 --frames 0:2 -o - | ffmpeg -v error -i - "
                "$(grep -o -- '-vf setparams[^ ]*' '%s') a.mkv && "
                "ffmpeg -v error -i a.mkv -frames:v 1 a.png",
                test_source_path("docs/video.md"));
    ASSERT_PIXEL(test_picture("a.png"), 8, 8, 0, 204, 0, 3);
}

TEST(encode_converts_frames_with_a_colour_profile)
{
    const gf_image red_in_display_p3 = test_bitmap(8, 8, 0xEA3323FF);
    test_bitmap_save("f/00000.png", &red_in_display_p3);
    test_png_add_chunk("f/00000.png", "cICP", "\x0C\x0D\0\1", 4);
    test_expect(0, "goldframe encode f -o a.apng");
    ASSERT_PIXEL(test_picture("a.apng"), 4, 4, 255, 0, 0, 1);
}

TEST(encode_does_not_take_an_animation_for_its_first_frame)
{
    const test_apng_frame frames[] = {
        {0, 0, 8, 8, 0xFF0000FF, .delay = {1, 30}},
        {0, 0, 8, 8, 0x00FF00FF, .delay = {1, 30}}};
    test_expect(0, "mkdir f");
    test_apng("f/00000.png", (test_apng_desc){frames, 2, 0, false});
    ASSERT_CONTAINS(test_expect(2, "goldframe encode f -o a.apng").err,
                    "'f/00000.png' is animated");
}
