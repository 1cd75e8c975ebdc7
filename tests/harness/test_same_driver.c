#include "project.h"

#include "image/provenance.h"
#include "support/picture.h"

#define GOLDEN "reference_images/a/00000.png"

/* An edge with `flips` pixels on the wrong side, as another driver may draw. */
static void write_edge(int flips, const char *settings)
{
    write_scene(
        "a",
        test_format("vec3(gl_FragCoord.y < 8.0 + float(gl_FragCoord.x < %d.0))",
                    flips),
        test_format("test: {frames: [0], %s}", settings));
}

static void rewrite_golden(gf_provenance provenance)
{
    gf_png_note notes[GF_PROVENANCE_NOTES];
    const gf_png_desc desc = {
        .notes = notes, .note_count = gf_provenance_notes(provenance, notes)};
    ck_assert(
        gf_png_write(GOLDEN, test_picture(GOLDEN), &desc, GF_WRITE_FAST, NULL));
}

TEST(a_golden_of_the_same_driver_excuses_no_flipped_pixel)
{
    write_edge(0, "");
    test_expect(0, "goldframe test --update");
    write_edge(1, "");
    ASSERT_CONTAINS(test_expect(1, "goldframe test").out,
                    "no drift is excused");
    write_edge(1, "allowed_pixels: 1");
    test_expect(0, "goldframe test");
    write_edge(1, "threshold: 128");
    test_expect(0, "goldframe test");

    write_edge(1, "");
    const gf_provenance here = gf_provenance_read(test_arena(), GOLDEN);
    ASSERT_CONTAINS(here.platform, "goldframe " GF_VERSION ", ");
    const gf_provenance others[] = {{here.renderer, NULL},
                                    {here.renderer, "goldframe 0.0.1"},
                                    {"another", here.platform}};
    for (size_t i = 0; i < GF_COUNT(others); i++) {
        rewrite_golden(others[i]);
        test_expect(0, "goldframe test");
    }
}

TEST(rendered_frames_say_which_driver_drew_them)
{
    for (int flips = 0; flips < 2; flips++) {
        write_edge(flips, "");
        test_expect(0,
                    "goldframe render scenes/a.yaml --frames 0 -o %d.png && "
                    "goldframe render scenes/a.yaml --frames 0,1 -o %d",
                    flips, flips);
    }
    ASSERT_CONTAINS(test_expect(1, "goldframe diff 0.png 1.png").out,
                    "same-driver");
    ASSERT_CONTAINS(test_expect(1, "goldframe diff 0 1").out, "same-driver");
}

TEST(animations_say_which_driver_drew_them)
{
    for (int flips = 0; flips < 2; flips++) {
        write_edge(flips, "");
        test_expect(0,
                    "n=%d; R='goldframe render scenes/a.yaml --frames 0,1'; "
                    "$R -o $n.apng && $R -o $n && "
                    "goldframe encode $n --frames 0,1 -o joined$n.apng",
                    flips);
    }
    ASSERT_CONTAINS(test_expect(1, "goldframe diff 0.apng 1.apng").out,
                    "same-driver");
    ASSERT_CONTAINS(test_expect(1, "goldframe diff 0.apng joined1.apng").out,
                    "same-driver");
}

static void write_clear(const char *color)
{
    test_write(
        "scenes/a.yaml",
        test_format(
            "size: 8x8\nalpha: true\ntest: {frames: [0]}\npasses:\n- "
            "fragment:\n"
            "    code: 'void main() { gl_FragColor = vec4(%s, 0.0); }'\n",
            color));
}

TEST(a_wholly_transparent_golden_does_not_pass_any_colour)
{
    write_clear("1.0, 0.0, 0.0");
    test_expect(0, "goldframe test --update && goldframe test");
    write_clear("0.0, 1.0, 0.0");
    ASSERT_CONTAINS(test_expect(1, "goldframe test").out, "wholly transparent");
}
