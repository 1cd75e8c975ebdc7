#include "images.h"

#define SHOW "--set Texture=in.png --size 4x4 --frames "

static void write_shader(const char *declarations, const char *color)
{
    write_quarters("in.png");
    test_write(
        "fx/a.glsl",
        test_format("#pragma parameter GAIN \"Gain (0 to 1), it's "
                    "linear\"\t0.4 0.0 1.0 0.1\n"
                    "varying vec2 uv;\n#if defined(VERTEX)\n"
                    "attribute vec4 VertexCoord, COLOR, TexCoord; uniform mat4 "
                    "MVPMatrix;\n"
                    "void main() { gl_Position = MVPMatrix * VertexCoord;\n"
                    "uv = TexCoord.xy * COLOR.a; }\n#elif defined(FRAGMENT)\n"
                    "#ifdef PARAMETER_UNIFORM\nuniform float GAIN;\n#endif\n"
                    "uniform sampler2D Texture; %s\n"
                    "void main() { gl_FragColor = vec4(%s, 0.0); }\n#endif\n",
                    declarations, color));
}

TEST(the_picture_is_upright_unfiltered_and_has_v_zero_at_its_top)
{
    write_shader("", "texture2D(Texture, uv).rg, uv.y");
    const gf_image *image = test_render("fx/a.glsl --alpha " SHOW "0");
    ASSERT_PIXEL(image, 1, 0, 255, 0, 255 / 8.0, 0.5);
    ASSERT_PIXEL(image, 2, 1, 0, 255, 3 * 255 / 8.0, 0.5);
    ck_assert_int_eq(test_pixel(image, 0, 0)[3], 255);
}

TEST(a_pass_is_upright_too)
{
    write_shader("", "texture2D(Texture, uv).rgb");
    test_write("a.yaml",
               "size: 4x4\npasses:\n"
               "- {size: 2, filter: nearest, draws: {sprite: [0, 0, 1, 1], "
               "uniforms: {image: in.png}}}\n- effect: fx/a.glsl");
    ASSERT_PIXEL(test_render("a.yaml --frames 0"), 0, 3, 0, 0, 255, 0);
}

TEST(sizes_and_the_frame_are_the_host_s)
{
    write_shader("uniform vec2 InputSize, TextureSize, OutputSize;"
                 "uniform int FrameCount, FrameDirection;",
                 "vec3(InputSize.x + TextureSize.y, OutputSize.x * 2., "
                 "FrameCount * FrameDirection) / 255.");
    ASSERT_PIXEL(test_render("fx/a.glsl " SHOW "7"), 0, 0, 4, 8, 7, 0);
}

TEST(a_parameter_comes_from_the_pragma_the_preset_or_the_command)
{
    write_shader("", "vec3(GAIN) + 0. * texture2D(Texture, uv).r");
    test_write("a.glslp",
               "# A preset\r\nshaders = \"1\"\r\nshader0=fx/a.glsl\r\n"
               "GAIN = \"0.6\"\r\n");
    ASSERT_PIXEL(test_render("fx/a.glsl " SHOW "0"), 0, 0, 102, 102, 102, 0);
    ASSERT_PIXEL(test_render("a.glslp " SHOW "0"), 0, 0, 153, 153, 153, 0);
    ASSERT_PIXEL(test_render("a.glslp --set GAIN=1 " SHOW "0"), 0, 0, 255, 255,
                 255, 0);
}

TEST(a_preset_sets_the_filter_and_lookup_textures)
{
    write_shader("uniform sampler2D MASK;",
                 "texture2D(Texture, vec2(0.5, 0.25)).r, "
                 "texture2D(MASK, vec2(1.75, 0.25)).gb");
    test_write("fx/a.glslp",
               "shaders = 1\nshader0 = a.glsl\nfilter_linear0 = true\n"
               "textures = MASK\nMASK = ../in.png\n"
               "MASK_wrap_mode = repeat # tiled\n");
    ASSERT_PIXEL(test_render("fx/a.glslp " SHOW "0"), 0, 0, 127.5, 255, 0, 0.5);
}

TEST(a_preset_that_cannot_be_followed_is_refused)
{
    write_shader("", "uv, 0");
    test_write("a.glslp", "shaders = 2\nshader0 = fx/a.glsl\n");
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.glslp").err,
                    "a.glslp:1:11: error: this preset has several passes");
    test_write("a.glslp",
               "shaders = 1\nshader0 = fx/a.glsl\nscale_type0 = source\n");
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.glslp").err,
                    "draws at a size of its own");
}
