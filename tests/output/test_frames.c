#include "output/fixtures.h"

#define COUNT RENDER "count.frag --size 8x4 "

static const char *const choices[][2] = {
    {"--frames 7", "00007.png "},
    {"--frames 30,0,59,30", "00000.png 00030.png 00059.png "},
    {"--frames 2:4", "00002.png 00003.png "},
    {"--frames 0:5:2", "00000.png 00002.png 00004.png "},
    {"--frames 123456", "123456.png "},
    {"--time 0", "00000.png "},
    {"--time 0.52", "00016.png "},
    {"--duration 0.1", "00000.png 00001.png 00002.png "},
    {"--frames 0:5 --shard 2/3", "00001.png 00004.png "},
};

TEST_LOOP(files_are_named_by_frame_number, GF_COUNT(choices))
{
    write_counter();
    const test_result result =
        test_expect(0, COUNT "-o out %s", choices[_i][0]);
    ck_assert_str_eq(names_in("out"), choices[_i][1]);
    ASSERT_CONTAINS(result.out, " to out/ (");
    ck_assert_str_eq(result.err, "");
}

TEST(two_seconds_at_60_fps_are_120_frames_each_at_its_own_time)
{
    write_counter();
    test_expect(0, COUNT "--fps 60 --duration 2 -o a/b/f_%%04d.png");
    ck_assert_str_eq(test_run("ls -A a/b | wc -l").out, "120\n");
    for (int frame = 0; frame < 120; frame++)
        ASSERT_PIXEL(test_picture(test_format("a/b/f_%04d.png", frame)), 0, 0,
                     frame, frame * 100 / 60.0, 0, 0.51);
}

TEST(one_png_holds_the_chosen_frame_or_else_the_first)
{
    write_counter();
    test_expect(0, COUNT "-o a.png && " COUNT "--time 1 -o new/b.png");
    ASSERT_PIXEL(test_picture("a.png"), 0, 0, 0, 0, 0, 0);
    ASSERT_PIXEL(test_picture("new/b.png"), 0, 0, 30, 100, 0, 0);
}

TEST(frames_are_the_same_alone_and_with_any_number_of_jobs)
{
    write_noise();
    const char *noise = RENDER "noise.frag --size 67x45";
    test_expect(0, "%s -j1 --frames 0:40 -o one", noise);
    test_expect(0, "%s -j4 --frames 0:40 -o lanes", noise);
    test_expect(0, "%s -j9 --frames 0:40 -o threads", noise);
    test_expect(0, "%s --frames 33 -o alone", noise);
    assert_same_files("one", "lanes");
    assert_same_files("one", "threads");
    test_expect(0, "cmp alone/00033.png one/00033.png");
}

TEST(an_inner_pass_is_saved_at_its_own_size)
{
    write_counter();
    test_write("a.yaml", "size: 16x8\n"
                         "passes:\n"
                         "  - {name: small, size: 4x2, fragment: count.frag}\n"
                         "  - {clear: [1, 1, 1, 1], draws: []}\n");
    const gf_image *image =
        test_render("a.yaml --frames 3 --pass small --supersample 2");
    ck_assert_int_eq(image->width, 4);
    ASSERT_PIXEL(image, 0, 0, 3, 10, 0, 0);
    ASSERT_CONTAINS(test_expect(2, RENDER "a.yaml --pass smal -o out").err,
                    "did you mean 'small'");
}

TEST(one_bad_input_of_several_fails_the_call_but_not_the_others)
{
    write_counter();
    write_shader("fx/broken.frag", "color = nonsense;");
    write_shader("fx/good.frag", "color = vec4(1);");
    const test_result result =
        test_expect(2, COUNT "fx/broken.frag absent.yaml fx/good.frag "
                             "--frames 0:20 -j4 -o out");
    ASSERT_CONTAINS(result.err, "fx/broken.frag:8");
    ASSERT_CONTAINS(result.err, "2 of 4 inputs failed");
    ck_assert_str_eq(names_in("out"), "count fx ");
    ck_assert_str_eq(names_in("out/fx"), "good ");
    ck_assert_str_eq(test_run("ls out/*/*.png out/fx/*/* | wc -l").out, "40\n");
}

TEST(an_error_that_every_lane_meets_is_reported_once)
{
    write_shader("a.frag", "color = nonsense;");
    ck_assert_str_eq(test_expect(2, RENDER "a.frag -j4 -o out").err,
                     test_expect(2, RENDER "a.frag -j1 -o out").err);
    ck_assert_str_eq(names_in("."), "a.frag ");
}

static const char *const misuses[][2] = {
    {"--frames 0:2 -o a.png", "holds one frame"},
    {"--duration 1 -o a.png", "holds one frame"},
    {"--frames 0 --time 1", "only one of"},
    {"--time -1", "--time takes"},
    {"--time 1e8", "limit"},
    {"--duration 0", "--duration takes"},
    {"--shard 1/2 -o a.mp4", "cannot be sharded"},
    {"--resume -o -", "need a file"},
    {"--depth 16 -o a.mp4", "--depth 16 is for"},
    {"--width 9", "only scales down"},
    {"--crossfade 5", "longer than"},
    {"--sheet -o out", "one .png"},
    {"--sweep a=1,,2", "not a sweep"},
    {"--watch -o -", "standard output"},
};

TEST_LOOP(options_that_cannot_be_met_write_nothing, GF_COUNT(misuses))
{
    write_counter();
    ASSERT_CONTAINS(test_expect(2, COUNT "%s", misuses[_i][0]).err,
                    misuses[_i][1]);
    ck_assert_str_eq(names_in("."), "count.frag ");
}

TEST(a_profile_names_each_pass_and_stage)
{
    write_counter();
    test_write("a.yaml", "passes:\n"
                         "  - {name: sky, fragment: count.frag}\n"
                         "  - {name: sea, fragment: count.frag}\n");
    const test_result result =
        test_expect(0, RENDER "a.yaml --frames 0:2 --profile -q");
    const char *const rows[] = {"compile", "pass sky", "pass sea", "encode"};
    for (size_t i = 0; i < GF_COUNT(rows); i++)
        ASSERT_CONTAINS(result.err, rows[i]);
    ck_assert_str_eq(result.out, "");
}

TEST(watching_survives_an_error_and_follows_includes)
{
    test_write("a.frag", "#include \"c.glsl\"\n"
                         "void main() { gl_FragColor = C; }\n");
    test_write("c.glsl", "#define C vec4(1, 0, 0, 1)\n");
    const char *rounds = "[ $(grep -c watching log) -ge %d ]";
    test_expect(2,
                ": >log; " RENDER "a.frag --size 4 --watch -o a.png 2>log &\n"
                "trap 'kill $! 2>/dev/null' EXIT\n"
                "%s; cp a.png first.png; rm c.glsl\n"
                "%s; echo '#define C vec4(0, 1, 0, 1)' >new; mv new c.glsl\n"
                "%s; kill $!; wait $!; [ $? != 0 ] && exit 2",
                await(test_format(rounds, 1)), await(test_format(rounds, 2)),
                await(test_format(rounds, 3)));
    ASSERT_CONTAINS(test_read("log"), "error");
    ASSERT_PIXEL(test_picture("first.png"), 0, 0, 255, 0, 0, 0);
    ASSERT_PIXEL(test_picture("a.png"), 0, 0, 0, 255, 0, 0);
}

TEST(two_sweeps_make_a_grid_with_a_row_for_each_value_of_the_first)
{
    test_write(
        "a.frag",
        "uniform float a, b; void main() { gl_FragColor = vec4(a, b, 0, 1); }");
    test_expect(0, RENDER
                "a.frag --size 100 --sweep a=0,1 --sweep b=0,0.2,1 -o s.png");
    const gf_image *sheet = test_picture("s.png");
    static const double greens[] = {0, 51, 255};
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 3; column++)
            ASSERT_PIXEL(sheet, sheet->width * (2 * column + 1) / 6,
                         sheet->height * (2 * row + 1) / 4, 255 * row,
                         greens[column], 0, 0);
    }
    ASSERT_CONTAINS(
        test_expect(2, RENDER "a.frag --sweep a=0,1 --sweep a=2").err,
        "swept twice");
}

TEST(an_option_that_is_given_twice_is_never_dropped_in_silence)
{
    write_counter();
    ASSERT_CONTAINS(test_expect(2, RENDER "count.frag -o a.png -o b.png").err,
                    "--output is given twice");
    test_expect(2, RENDER "count.frag --frames 1 --frames 2");
    ASSERT_CONTAINS(
        test_expect(0, RENDER "count.frag --size 4 --size 6 -o a.png").err,
        "the last is used");
    ck_assert_int_eq(test_picture("a.png")->width, 6);
}
