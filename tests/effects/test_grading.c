/* Tone mapping and look-up tables, against values worked out by hand. */
#include "support/picture.h"

static const gf_image *grade(const char *header, const char *color,
                             const char *effect)
{
    test_write("s.yaml", test_format("size: 2x2\n%spasses:\n- { format: "
                                     "rgba32f, clear: %s }\n- { effect: %s }\n",
                                     header, color, effect));
    return test_render("s.yaml --frames 0");
}

static const struct {
    const char *settings, *color;
    double levels[3];
} curves[] = {
    /* 0.2669, 0.8038 and 0.9734 before sRGB. */
    {"", "[0.18, 1, 4]", {141.1, 231.6, 252.0}},
    /* 0.2, 0.5 and 0.75. */
    {"curve: reinhard", "[0.25, 1, 3]", {123.6, 187.5, 224.6}},
    {"curve: reinhard, exposure: -2", "[1, 4, 12]", {123.6, 187.5, 224.6}},
    {"curve: clip", "[-1, 0.5, 9]", {0, 187.5, 255}},
    /* Below its knee, it only takes 0.04 away. */
    {"curve: neutral", "[0.24, 0.54, 0.79]", {123.6, 187.5, 224.6}},
    /* The peak of 4 becomes 0.9834, and black 0.3115 of that. */
    {"curve: neutral", "[4, 0, 0]", {253.1, 150.3, 150.3}},
};

TEST_LOOP(each_curve_gives_its_published_values, GF_COUNT(curves))
{
    const double *levels = curves[_i].levels;
    ASSERT_PIXEL(
        grade("", curves[_i].color,
              test_format("tone_map, with: { %s }", curves[_i].settings)),
        1, 1, levels[0], levels[1], levels[2], 0.7);
}

TEST_LOOP(alpha_does_not_change_the_tone, 2)
{
    const gf_image *image =
        grade(_i ? "alpha: true\n" : "", "[0.25, 1, 3, 0.4]",
              "tone_map, with: { curve: reinhard }");
    ASSERT_PIXEL(image, 0, 0, 123.6, 187.5, 224.6, 0.7);
    ck_assert_int_eq(test_pixel(image, 0, 0)[3], _i ? 102 : 255);
}

/* Only yellow has red, only white has green, and blue is the input's red. So
 * red is the weight of yellow in the tetrahedron, which is green less blue. */
TEST(a_table_is_interpolated_in_tetrahedra)
{
    test_write("a.cube", "LUT_3D_SIZE 2\n0 0 0\n0 0 1\n0 0 0\n1 0 1\n0 0 0\n0 "
                         "0 1\n0 0 0\n0 1 1\n");
    const char *lut = "lut, with: { table: a.cube }";
    ASSERT_PIXEL(grade("", "[0.8, 0.6, 0.2]", lut), 0, 0, 102, 51, 204, 0);
    ASSERT_PIXEL(grade("", "[0.4, 0.4, 0.4]", lut), 0, 0, 0, 102, 102, 0);
    ASSERT_PIXEL(grade("alpha: true\n", "[7, 1, -1, 0.4]", lut), 0, 0, 255, 0,
                 255, 0);
    ASSERT_PIXEL(grade("", "[0.8, 0.6, 0.2]",
                       "lut, with: { table: a.cube, strength: 0.25 }"),
                 0, 0, 178.5, 127.5, 89.25, 0.6);
}

TEST(a_table_that_the_effect_cannot_take_is_located_in_the_scene)
{
    test_write("a.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    test_write(
        "s.yaml",
        "passes:\n- {effect: lut, with: {source: white, table: a.cube}}");
    ASSERT_CONTAINS(test_expect(2, "goldframe check s.yaml").err,
                    "s.yaml:2:46: error: 'table' is a sampler3D");
}
