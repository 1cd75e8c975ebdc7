/* An image that is larger than the frame is filtered down, in every dialect. */
#include "images.h"

enum { SIDE = 64 };

/* One white column in four, so that the mean is a quarter. */
static void write_stripes(void)
{
    static uint32_t colors[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        colors[i] = i % 4 ? 0x000000ff : 0xffffffff;
    write_image("stripes.png", SIDE, SIDE, colors);
}

#define READ(sampler)                                                          \
    "uniform sampler2D " sampler ";\nvoid main() { gl_FragColor = "            \
    "texture2D(" sampler ", gl_FragCoord.xy / 7.); }"
#define FILTER(color)                                                          \
    "/*{\"INPUTS\": [{\"NAME\": \"inputImage\", \"TYPE\": \"image\"}]}*/\n"    \
    "void main() { gl_FragColor = " color "; }"

static const struct {
    const char *code, *options;
} readers[] = {
    {FILTER("IMG_THIS_PIXEL(inputImage)"), "--set inputImage"},
    {FILTER("IMG_PIXEL(inputImage, isf_FragNormCoord * IMG_SIZE(inputImage))"),
     "--set inputImage"},
    {"vec4 transition(vec2 uv) { return getToColor(uv); }",
     "--placeholders --set to"},
    {READ("u_tex0"), "--set u_tex0"},
    {READ("photo"), "--dialect sandbox --set photo"},
    {READ("photo"), "--set photo"},
};

TEST_LOOP(fine_stripes_become_their_mean, GF_COUNT(readers))
{
    write_stripes();
    test_write("a.glsl", readers[_i].code);
    const gf_image *picture = test_render(
        "a.glsl --size 7 --frames 0 %s=stripes.png", readers[_i].options);
    for (int x = 0; x < 7; x++)
        ASSERT_PIXEL(picture, x, 3, 63.75, 63.75, 63.75, 1.5);
}

TEST(pixels_that_are_read_one_by_one_stay_sharp)
{
    write_stripes();
    test_write("a.fs", FILTER("IMG_PIXEL(inputImage, gl_FragCoord.xy)"));
    const gf_image *picture =
        test_render("a.fs --size 7 --frames 0 --set inputImage=stripes.png");
    ASSERT_PIXEL(picture, 4, 3, 255, 255, 255, 0);
    ASSERT_PIXEL(picture, 5, 3, 0, 0, 0, 0);
}

TEST(an_image_of_the_frame_s_size_is_never_blurred)
{
    write_stripes();
    test_write(
        "a.fs",
        FILTER("IMG_PIXEL(inputImage, 4. * floor(gl_FragCoord.xy) + .5)"));
    ASSERT_PIXEL(
        test_render("a.fs --size 64 --frames 0 --set inputImage=stripes.png"),
        5, 60, 255, 255, 255, 0);
}
