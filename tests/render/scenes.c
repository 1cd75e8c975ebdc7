#include "render/scenes.h"

#include "image/png_write.h"

#include <string.h>

void write_fragment(const char *path, const char *declarations,
                    const char *color)
{
    test_write(path, test_format("#version 330\n%s\nout vec4 result;\n"
                                 "void main() { result = %s; }\n",
                                 declarations, color));
}

void write_compute(const char *path, int side, const char *declarations,
                   const char *body)
{
    test_write(path, test_format("#version 430\nlayout(local_size_x = %d, "
                                 "local_size_y = %d) in;\n%s\n"
                                 "void main() { ivec2 at = "
                                 "ivec2(gl_GlobalInvocationID.xy);\n%s\n}\n",
                                 side, side, declarations, body));
}

void write_common_shaders(void)
{
    write_fragment("flat.frag", "in vec4 v_color;", "v_color");
    write_fragment("copy.frag", "uniform sampler2D source; in vec2 uv;",
                   "texture(source, uv)");
}

void write_picture(const char *path, int width, int height,
                   gf_pixel_format format, const void *pixels)
{
    const gf_image image = {width, height, format, .top_row = (uint8_t *)pixels,
                            .stride_bytes =
                                width * (ptrdiff_t)gf_pixel_bytes(format)};
    gf_diags diags = {0};
    ck_assert(
        gf_png_write(path, &image, &(gf_png_desc){0}, GF_WRITE_FAST, &diags));
}

void write_scene(const char *yaml)
{
    write_common_shaders();
    test_write("scene.yaml", test_format("size: 8x8\nfps: 10\n%s", yaml));
}

const gf_image *draw_scene(const char *yaml, int frame)
{
    write_scene(yaml);
    return test_render("scene.yaml --frames %d", frame);
}

const char *refuse_scene(const char *yaml)
{
    write_scene(yaml);
    return test_expect(2, "goldframe check scene.yaml").err;
}

void assert_same_pixels(const gf_image *a, const gf_image *b)
{
    ck_assert(a->width == b->width && a->height == b->height);
    for (int y = 0; y < a->height; y++)
        ck_assert_msg(memcmp(gf_image_row(a, y), gf_image_row(b, y),
                             (size_t)a->width * 4) == 0,
                      "the pictures differ in row %d", y);
}
