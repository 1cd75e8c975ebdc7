/* Text draws. Lengths come from DejaVu Sans's own tables: a line is 2384 units
 * high with its baseline 483 above the bottom, and a capital I spans 201 to 403
 * across and 1493 upwards. Every glyph of the mono font advances 1233. */
#include "support/picture.h"

#include <math.h>
#include <string.h>

#define FONTS "/usr/share/fonts/truetype/"
#define EMOJI FONTS "noto/NotoColorEmoji.ttf"

static void write_scene(const char *head, const char *draw)
{
    test_write("s.yaml", test_format("size: 200x100\n%s\npasses:\n"
                                     "  - clear: [0, 0, 0, 0]\n"
                                     "    draws: [{ %s }]\n",
                                     head, draw));
}

static const gf_image *draw_with(const char *draw, const char *options)
{
    write_scene("params: { speed: 4, name: Ann, place: [1, 2.5] }", draw);
    return test_render("s.yaml %s", options);
}

static const gf_image *draw(const char *keys)
{
    return draw_with(keys, "--frames 0");
}

static const gf_image *words(const char *text)
{
    return draw(
        test_format("text: \"%s\", at: [0.05, 0.3], height: 0.2", text));
}

/* Of the pixels whose red is over half, in rows `top` to `bottom`. */
typedef struct {
    int left, top, right, bottom;
    double area;
} ink;

static ink ink_in(const gf_image *image, int top, int bottom)
{
    ink found = {image->width, image->height, 0, 0, 0};
    for (int y = top; y < bottom; y++) {
        for (int x = 0; x < image->width; x++) {
            const int red = test_pixel(image, x, y)[0];
            found.area += red / 255.0;
            if (red > 127)
                found = (ink){(int)fmin(found.left, x), (int)fmin(found.top, y),
                              (int)fmax(found.right, x + 1), y + 1, found.area};
        }
    }
    return found;
}

static ink ink_of(const gf_image *image)
{
    return ink_in(image, 0, image->height);
}

static bool same(const gf_image *a, const gf_image *b)
{
    ck_assert_double_gt(ink_of(a).area, 5);
    for (int y = 0; y < a->height; y++) {
        if (memcmp(gf_image_row(a, y), gf_image_row(b, y),
                   4 * (size_t)a->width) != 0)
            return false;
    }
    return true;
}

static const char *refusal(const char *keys)
{
    write_scene("", keys);
    return test_expect(2, "goldframe check s.yaml 2>&1").out;
}

TEST(a_letter_has_the_place_and_area_that_its_font_gives)
{
    const ink i = ink_of(draw("text: I, at: [0.1, 0.2], height: 0.6"));
    const double unit = 60.0 / 2384;
    ck_assert_double_eq_tol(i.left, 20 + 201 * unit, 0.7);
    ck_assert_double_eq_tol(i.right, 20 + 403 * unit, 0.7);
    ck_assert_double_eq_tol(i.bottom, 80 - 483 * unit, 0.7);
    ck_assert_double_eq_tol(i.top, 80 - (483 + 1493) * unit, 1);
    ck_assert_double_eq_tol(i.area, 202 * 1493 * unit * unit, 2);
}

TEST(alignment_chooses_the_point_that_is_at_at)
{
    const char *keys = "text: \"MMMM\\nMM\", font: mono, at: [0.5, 0.5], "
                       "height: 0.2, box: { color: '#ff0000', padding: 0 }";
    const double width = 4 * 1233 * 20.0 / 2384;
    const ink centred =
        ink_of(draw(test_format("%s, align: center, valign: middle", keys)));
    ck_assert_double_eq_tol(centred.left, 100 - width / 2, 1);
    ck_assert(centred.top == 30 && centred.bottom == 70);
    const ink corner =
        ink_of(draw(test_format("%s, align: right, valign: top", keys)));
    ck_assert(corner.right == 100 && corner.top == 50);
    const gf_image *lines = draw("text: \"IIII\\nI\", at: [0.5, 0.5], "
                                 "height: 0.3, align: right, valign: baseline");
    ck_assert_int_eq(ink_in(lines, 0, 55).bottom, 50);
    ck_assert_int_eq(ink_in(lines, 0, 55).right, ink_in(lines, 55, 100).right);
}

TEST_LOOP(lines_wrap_between_words_or_else_within_one, 3)
{
    static const char *const cases[][2] = {
        {"aa bb cc  dd", "aa bb\\ncc\\ndd"},
        {"aaaaaaa b", "aaaaa\\naa b"},
        {"a-bbbb\\u00a0", "a-\\nbbbb\\u00a0"}};
    /* That is room for five letters. */
    const char *keys = "font: mono, height: 0.2, align: center, at: [0.5, 0]";
    ck_assert(same(
        draw(test_format("text: \"%s\", wrap: 0.28, %s", cases[_i][0], keys)),
        draw(test_format("text: \"%s\", %s", cases[_i][1], keys))));
}

/* The second of each pair is the same glyphs, spelt out from the left, with an
 * override (U+202D) where the letters would run the other way. */
TEST_LOOP(text_is_shaped_and_put_in_reading_order, 4)
{
    static const char *const cases[][2] = {
        {"fie\\u0301", "\\uFB01\\u00E9"},
        {"a \\u05D0\\u05D1 12 b", "\\u202Da 12 \\u05D1\\u05D0 b"},
        {"\\u05D0 (ab)!", "\\u202D!(ab) \\u05D0"},
        {"\\u0633\\u0644\\u0627\\u0645", "\\u202D\\uFEE1\\uFEFC\\uFEB3"}};
    ck_assert(same(words(cases[_i][0]), words(cases[_i][1])));
}

TEST_LOOP(values_are_written_as_their_formats_say, 4)
{
    static const char *const cases[][2] = {
        {"{speed * t:.1f} {frame:03d}", "6.0 045"},
        {"{name} {place} {{{t}}}", "Ann 1, 2.5 {{1.5}}"},
        {"{-t / 99:.1f} {t:+.0%} {t * 1e3:,d}", "0.0 +150% 1,500"},
        {"{t > 1 ? 2 : 3} {t > 1 ? -2 : 3:.1e}", "2 -2.0e+00"}};
    const char *keys = "text: \"%s\", height: 0.15";
    const gf_image *live =
        draw_with(test_format(keys, cases[_i][0]), "--time 1.5");
    ck_assert(same(live, draw(test_format(keys, cases[_i][1]))));
}

TEST(a_parameter_that_looks_like_arithmetic_is_shown_as_written)
{
    const gf_image *shown =
        draw_with("text: '{name} {speed} {speed:.3f}', height: 0.15",
                  "--frames 0 --set name=2027-01-04 --set speed=1.10");
    ck_assert(same(shown, draw("text: 2027-01-04 1.10 1.100, height: 0.15")));
    shown = draw_with("text: name, height: 0.15", "--frames 0 --set name=pi");
    ck_assert(same(shown, draw("text: pi, height: 0.15")));
}

TEST(a_place_in_pixels_and_braces_in_code_are_explained)
{
    write_scene("", "text: a, at: [20, 30]");
    ASSERT_CONTAINS(test_expect(0, "goldframe check s.yaml").err,
                    "not in pixels");
    write_scene("", "text: 'if (a) { b; }'");
    ASSERT_CONTAINS(test_expect(2, "goldframe check s.yaml").err,
                    "write {{ and }}");
}

TEST_LOOP(a_frame_is_the_same_alone_and_in_a_sequence, 3)
{
    static const char *const draws[] = {
        "text: '{1000 - 300 * frame}', height: 0.3, box: '#00008080'",
        "text: Slide, at: [0.9 - 5 * t, 0.2], height: 0.3 + t, outline: {}",
        "text: Tint, height: 0.4, color: [1, 9 * t, 0], rotate: [0, 0, 99 * "
        "t]"};
    const gf_image *alone = draw_with(draws[_i], "--frames 3");
    test_expect(0, "goldframe render s.yaml --device software --jobs 1 "
                   "--frames 0:4 -o f");
    ck_assert(same(alone, test_picture("f/00003.png")));
    ck_assert(!same(alone, test_picture("f/00002.png")));
}

TEST(the_outline_and_the_box_keep_their_colours_and_fade_with_the_text)
{
    const gf_image *image = draw_with(
        "text: I, at: [0.2, 0.1], height: 0.8, color: [1, 0, 0, 0.5], "
        "outline: { color: '#00ff00', width: 0.05 }, box: '#0000ff80'",
        "--frames 0 --alpha");
    /* The stem spans 46.7 to 53.5, and its outline 4 more. */
    const int places[][2] = {{50, 128}, {55, 128}, {60, 64}};
    for (int i = 0; i < 3; i++) {
        ASSERT_PIXEL(image, places[i][0], 50, 255 * (i == 0), 255 * (i == 1),
                     255 * (i == 2), 2);
        ck_assert_double_eq_tol(test_pixel(image, places[i][0], 50)[3],
                                places[i][1], 1.5);
    }
    ck_assert_int_eq(test_pixel(image, 150, 50)[3], 0);
}

TEST(a_thick_outline_fills_a_letter_s_counter)
{
    const gf_image *image =
        draw("text: o, at: [0.3, 0], height: 0.8, color: [1, 0, 0], "
             "outline: { color: [1, 0, 0], width: 0.25 }");
    for (int y = 40; y < 85; y++)
        ASSERT_PIXEL(image, 81, y, 255, 0, 0, 0);
}

TEST(edges_on_a_clear_picture_have_no_dark_fringe)
{
    const gf_image *image = draw_with("text: So, height: 0.8, color: '#ff8000'",
                                      "--frames 0 --alpha");
    int edges = 0;
    for (int i = 0; i < 200 * 100; i++) {
        const int alpha = test_pixel(image, i % 200, i / 200)[3];
        edges += alpha > 64 && alpha < 192;
        if (alpha > 64)
            ASSERT_PIXEL(image, i % 200, i / 200, 255, 128, 0, 3);
    }
    ck_assert_int_gt(edges, 50);
}

TEST_LOOP(an_edge_is_one_pixel_wide_at_any_size, 3)
{
    static const char *const cases[][2] = {{"height: 0.8", ""},
                                           {"height: 0.8", "--supersample 4"},
                                           {"height: 0.1, scale: 8", ""}};
    const gf_image *image =
        draw_with(test_format("text: I, at: [0.2, 0.1], %s", cases[_i][0]),
                  test_format("--frames 0 %s", cases[_i][1]));
    for (int x = 40; x < 60; x++) {
        if (x != 46 && x != 53)
            ck_assert_int_eq(test_pixel(image, x, 50)[0],
                             x > 46 && x < 53 ? 255 : 0);
    }
}

TEST(text_turns_about_its_anchor)
{
    const ink i = ink_of(draw("text: I, at: [0.5, 0.2], height: 0.6, "
                              "valign: baseline, rotate: [0, 0, 90]"));
    const double unit = 60.0 / 2384;
    ck_assert_double_eq_tol(i.right, 100, 0.7);
    ck_assert_double_eq_tol(i.left, 100 - 1493 * unit, 0.7);
    ck_assert_double_eq_tol(i.bottom, 80 - 201 * unit, 0.7);
}

TEST(a_line_may_be_wider_than_any_texture)
{
    /* Each pair of bar and space is 2466 units wide: here, 20 pixels. */
    const gf_image *image = draw_with(
        test_format("text: '%s', font: mono, height: 2384 / 2466",
                    test_expect(0, "printf '| %%.0s' $(seq 850)").out),
        "--frames 0 --size 17000x20");
    for (int x = 15900; x < 16900; x++)
        ck_assert_double_eq_tol(test_pixel(image, x, 10)[0],
                                test_pixel(image, 20 + x % 20, 10)[0], 2);
    ck_assert_int_gt(test_pixel(image, 16005, 10)[0], 128);
}

TEST(a_colour_above_one_reaches_a_float_pass)
{
    test_write("s.yaml",
               "size: 20x20\npasses:\n"
               "  - { name: a, draws: [{ text: \"\\u2588\", height: 1, "
               "color: [4, 2, 0] }] }\n"
               "  - draws: [{ sprite: [0, 0, 1, 1], color: [0.2, 0.2, 0.2], "
               "uniforms: { image: a } }]");
    ASSERT_PIXEL(test_render("s.yaml --frames 0"), 5, 10, 204, 102, 0, 1);
}

TEST(a_later_font_supplies_what_the_first_lacks_in_its_own_colours)
{
    /* A green circle. */
    const gf_image *image = draw("text: \"\\U0001F7E2\", height: 1, "
                                 "font: [mono, " EMOJI "]");
    const uint8_t *middle = test_pixel(image, 52, 50);
    ck_assert(middle[1] > middle[0] + 30 && middle[1] > middle[2] + 60);
}

TEST(a_font_file_is_an_input_of_the_scene)
{
    write_scene("", "text: Wide, height: 0.5, font: f.ttf");
    const char *render = "goldframe render s.yaml --frames 0 --resume -o f";
    test_expect(0, "cp " FONTS "dejavu/DejaVuSans.ttf f.ttf && %s", render);
    test_expect(0, "cp " FONTS "dejavu/DejaVuSerif.ttf f.ttf && %s", render);
    ck_assert(same(test_picture("f/00000.png"),
                   draw("text: Wide, height: 0.5, font: serif")));
}

TEST_LOOP(a_mistake_is_an_error_at_its_place, 11)
{
    static const char *const cases[][2] = {
        {"text: ab水, visible: t > 1", "5:23: error: the font DejaVuSans.ttf "
                                       "has no glyph for '水' (U+6C34)"},
        {"text: a, font: no.ttf", "5:30: error: cannot"},
        {"text: a, font: s.yaml", "5:30: error: 's.yaml' is not a font"},
        {"text: a, font: Arial", "5:30: error:"},
        {"text: a, font: '" FONTS "dejavu/DejaVuSans.ttf#3'", "has no face 3"},
        {"text: 'a {sped}'", "5:25: error: unknown name 'sped'"},
        {"text: 'a {t'", "5:24: error: this brace has no partner"},
        {"text: '{t:.1q}'", "5:24: error: this is not the format"},
        {"text: {t: .1f}", "put quotes around"},
        {"text: a, height: 100, valign: baseline", "over the limit of 8192"},
        {"mesh: cube, at: [0, 0]", "'at' is for a draw that has 'text'"}};
    ASSERT_CONTAINS(refusal(cases[_i][0]), cases[_i][1]);
}
