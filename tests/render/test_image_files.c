/* Each kind of image file, as a shader sees it. */
#include "support/floats.h"

/* Returns the one pixel that `value` gives, as floats. */
static const gf_image *sample(const char *type, const char *texture,
                              const char *value)
{
    test_expect(0, "ln -sfn '%s' f", test_source_path("tests/image/files"));
    test_write("s.frag",
               test_format("#version 330\nuniform %s image;\nout vec4 color;\n"
                           "void main() { color = %s; }\n",
                           type, value));
    test_write(
        "s.yaml",
        test_format(
            "size: 1x1\ntextures: { image: %s }\npasses:\n"
            "- { name: a, fragment: s.frag, uniforms: { image: image } }\n"
            "- { clear: [0, 0, 0] }\n",
            texture));
    test_expect(0, "goldframe render s.yaml --frames 0 --pass a -o out.exr");
    return test_floats_read("out.exr");
}

static const struct {
    const char *texture;
    double rgba[4];
} texels[] = {
    /* The second texel of the bottom row. */
    {"f/half_piz.exr", {8, 6.5, 1000, 1}},
    {"{ file: f/tiled.exr, flip: true }", {8, -2, 1000, 1}},
    {"{ file: f/tiled.exr, red_only: true }", {8, 0, 0, 1}},
    {"f/runs.hdr", {8, 64, 128, 1}},
    {"f/runs4.bmp", {0, 0.8, 0, 1}},
    {"f/palette.tga", {0, 0.8, 0, 1}},
    {"f/rgb.webp", {0, 0.8, 0, 1}},
    {"f/alpha.exr", {16, 13, 2000, 0.5}},
    {"{ file: f/alpha.exr, data: true }", {8, 6.5, 1000, 0.5}},
};

TEST_LOOP(a_texture_has_the_values_of_its_file, GF_COUNT(texels))
{
    const double *rgba = texels[_i].rgba;
    ASSERT_FLOATS(sample("sampler2D", texels[_i].texture,
                         "texelFetch(image, ivec2(1, 0), 0)"),
                  0, 0, rgba[0], rgba[1], rgba[2], rgba[3], 1e-6);
}

static void write_numbered(int count)
{
    for (int i = 0; i < count; i++) {
        gf_image *image =
            test_floats(2, 2, (const float[]){(float)(10 * i), 0, 0, 1});
        test_float_pixel(image, 0, 1)[1] = 5;
        test_write_exr(test_format("%d.exr", i), image);
    }
}

TEST_LOOP(an_array_has_a_layer_for_each_file, 2)
{
    write_numbered(3);
    ASSERT_FLOATS(
        sample("sampler2DArray",
               _i ? "{ array: '%d.exr' }" : "{ array: [0.exr, 1.exr, 2.exr] }",
               "vec4(texture(image, vec3(0.25, 0.25, 2.0)).rg, "
               "textureSize(image, 0).z, 1.0)"),
        0, 0, 20, 5, 3, 1, 0);
}

TEST(a_cube_keeps_floats)
{
    write_numbered(6);
    ASSERT_FLOATS(sample("samplerCube",
                         "{ cube: [0.exr, 1.exr, 2.exr, 3.exr, 4.exr, 5.exr] }",
                         "texture(image, vec3(0.0, -1.0, 0.0)).rrra"),
                  0, 0, 30, 30, 30, 1, 1e-4);
}

TEST(a_lut_is_a_volume_or_a_row)
{
    test_write("a.cube", "LUT_3D_SIZE 2\n0 0 0\n1 0 0\n2 0 0\n3 0 0\n4 0 0\n5 "
                         "-1 9\n6 0 0\n7 0 0\n");
    ASSERT_FLOATS(
        sample("sampler3D", "a.cube", "texelFetch(image, ivec3(1, 0, 1), 0)"),
        0, 0, 5, -1, 9, 1, 0);
    test_write("b.cube", "LUT_1D_SIZE 3\n0 0 0\n1 2 3\n4 4 4\n");
    ASSERT_FLOATS(sample("sampler2D", "b.cube", "texture(image, vec2(0.5))"), 0,
                  0, 1, 2, 3, 1, 1e-6);
}

TEST(a_border_has_its_colour)
{
    ASSERT_FLOATS(
        sample(
            "sampler2D",
            "{ file: f/runs.hdr, wrap: border, border: [0.25, 0.5, 1, 0.75] }",
            "texture(image, vec2(2.0))"),
        0, 0, 0.25, 0.5, 1, 0.75, 0);
}

static const char *const mistakes[][2] = {
    {"{ array: [0.exr, big.exr] }",
     "s.yaml:1:35: error: 'big.exr' is 3x2 with 32 bits a channel"},
    {"{ array: [] }", "needs at least one image"},
    {"cut.exr", "s.yaml:1:18: error: 'cut.exr' is "},
    {"{ file: 0.exr, border: [1, 1, 1] }", "needs 'wrap: border'"},
};

TEST_LOOP(a_bad_texture_is_located, GF_COUNT(mistakes))
{
    write_numbered(1);
    test_write_exr("big.exr", test_floats(3, 2, (float[4]){0}));
    test_write(
        "s.yaml",
        test_format("textures: { bad: %s }\npasses: [{ clear: [0, 0, 0] }]\n",
                    mistakes[_i][0]));
    ASSERT_CONTAINS(test_expect(2, "head -c -3 0.exr >cut.exr; goldframe "
                                   "render s.yaml --frames 0 -o a.png")
                        .err,
                    mistakes[_i][1]);
}
