/* One sheet of many inputs. Cells of 100x20 lie 104 apart, and rows 38. */
#include "base/file.h"
#include "support/picture.h"

#define GALLERY "goldframe render --device software --sheet --size 100x20 "

static void write_shader(const char *path, const char *color)
{
    test_write(path, test_format("uniform int u_frame;\nvoid main() "
                                 "{ gl_FragColor = vec4(%s, 1); }",
                                 color));
}

static void write_folder(void)
{
    write_shader("toys/a.frag", "1, 0, float(u_frame) / 255.0");
    test_write("toys/b.glsl",
               "void\nmainImage(out vec4 c, vec2 p) { c = vec4(0, 1, 0, 1); }");
    test_write("toys/common.glsl",
               "float remainder(float x) { return x / 2.; }");
    test_write("toys/package.json", "{}");
    write_shader("toys/d/水.fs", "0, 0, 1");
}

TEST(a_folder_of_shaders_gives_a_labelled_cell_for_each)
{
    write_folder();
    test_expect(0, GALLERY "toys");
    const gf_image *sheet = test_picture("sheet.png");
    ck_assert(sheet->width == 4 + 3 * 104 && sheet->height == 4 + 38);
    /* The middle of 120 frames. */
    ASSERT_PIXEL(sheet, 10, 10, 255, 0, 60, 0);
    ASSERT_PIXEL(sheet, 114, 10, 0, 255, 0, 0);
    ASSERT_PIXEL(sheet, 218, 10, 0, 0, 255, 0);
    int ink[3] = {0};
    for (int i = 0; i < 18 * 312; i++)
        ink[i % 312 / 104] +=
            test_pixel(sheet, 4 + i % 312, 24 + i / 312)[0] > 128;
    ck_assert(ink[0] > 10 && ink[1] > 10 && ink[2] > ink[1] + 30);
}

TEST(several_frames_give_each_input_a_row)
{
    write_folder();
    test_expect(0, GALLERY "toys/b.glsl toys/a.frag --frames 5,9 -o g.png");
    const gf_image *sheet = test_picture("g.png");
    ASSERT_PIXEL(sheet, 114, 10, 0, 255, 0, 0);
    ASSERT_PIXEL(sheet, 10, 48, 255, 0, 5, 0);
    ASSERT_PIXEL(sheet, 114, 48, 255, 0, 9, 0);
}

TEST(an_input_may_be_narrower_than_its_cell)
{
    test_write("small.yaml", "size: 8x8\npasses: [clear: '#fff']\n");
    test_write("large.yaml", "size: 200x40\npasses: [clear: '#0f0']\n");
    test_expect(0, "goldframe render --device software --sheet --width 100 "
                   "small.yaml large.yaml");
    ASSERT_PIXEL(test_picture("sheet.png"), 114, 10, 0, 255, 0, 0);
}

TEST(a_broken_shader_is_reported_and_costs_only_its_cell)
{
    write_folder();
    write_shader("toys/a.frag", "oops");
    const char *errors = test_expect(2, GALLERY "toys").err;
    ASSERT_CONTAINS(errors, "toys/a.frag:2:");
    ASSERT_CONTAINS(errors, "1 of 3 inputs failed");
    const gf_image *sheet = test_picture("sheet.png");
    ASSERT_PIXEL(sheet, 5, 5, 72, 16, 16, 0);
    ASSERT_PIXEL(sheet, 114, 10, 0, 255, 0, 0);
    test_expect(2, GALLERY "toys --resume");
}

TEST(a_shader_that_hangs_costs_only_its_cell)
{
    write_folder();
    test_write("toys/a.frag", "void main() { float s = 0.0;\n"
                              "for (int i = 0; i < 60000; i++)"
                              " s = sin(s + length(gl_FragCoord));\n"
                              "gl_FragColor = vec4(s); }\n");
    const char *errors =
        test_expect(2, "goldframe render --device software --sheet toys "
                       "--size 2500x500 --width 100 --timeout 2 --jobs 1")
            .err;
    ASSERT_CONTAINS(errors, "toys/a.frag: error: timed out");
    ASSERT_CONTAINS(errors, "1 of 3 inputs failed");
    ASSERT_PIXEL(test_picture("sheet.png"), 114, 10, 0, 255, 0, 0);
}

TEST(a_gallery_of_nothing_but_failures_leaves_the_earlier_one)
{
    write_shader("a.frag", "oops");
    write_shader("b.frag", "oops");
    test_write("g.png", "earlier");
    test_expect(2, GALLERY "a.frag b.frag -o g.png");
    ck_assert_str_eq(test_read("g.png"), "earlier");
}

TEST(a_gallery_replaces_no_file_that_one_of_its_inputs_reads)
{
    write_shader("a.frag", "1, 1, 1");
    test_expect(0, "goldframe render a.frag --size 4x4 -o g.png && cp g.png k");
    test_write("b.yaml", "passes: [{ draws: [{ sprite: [0, 0, 1, 1], "
                         "uniforms: { image: g.png } }] }]");
    test_expect(2, GALLERY "a.frag b.yaml -o g.png");
    test_expect(0, "cmp g.png k");
}

TEST(a_name_in_the_output_gives_each_input_its_own_sheet)
{
    write_folder();
    test_expect(0,
                GALLERY "toys/a.frag toys/b.glsl --frames 0 -o '{name}.png'");
    ck_assert(gf_file_exists("toys/a.png") && gf_file_exists("toys/b.png"));
}
