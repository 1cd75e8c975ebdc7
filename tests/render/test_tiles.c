/* Frames that are larger than the driver allows. */
#include "load/load.h"
#include "render/renderer.h"
#include "render/scenes.h"

#include <stdlib.h>

/* With `max_side` at 512, these are 5 by 7 tiles; the odd sizes move the last.
 */
#define SIZE "size: 601x421\n"

static gf_image draw(gf_gl *gl, int max_side)
{
    gf_diags diags = {0};
    gf_inputs inputs = {0};
    gf_image image = {0};
    gf_scene *scene =
        gf_load(&inputs, "scene.yaml", &(gf_load_options){0}, &diags);
    gf_renderer *renderer =
        scene ? gf_renderer_create(gl, scene,
                                   &(gf_renderer_desc){.max_side = max_side},
                                   &diags)
              : NULL;
    ck_assert_msg(renderer != NULL, "%s", diags.items->message);
    ck_assert(gf_image_create(&image, scene->size.width, scene->size.height,
                              GF_PIXEL_RGBA8, GF_NOWHERE, &diags));
    /* Nothing of an earlier frame may be left in the second. */
    for (int frame = 0; frame < 20; frame += 15)
        ck_assert(gf_renderer_draw(renderer, (gf_moment){frame, 0}, &diags));
    ck_assert(
        gf_renderer_read(renderer, scene->passes.count - 1, &image, &diags));
    gf_renderer_destroy(renderer);
    gf_scene_destroy(scene);
    gf_inputs_clear(&inputs);
    gf_diags_clear(&diags);
    return image;
}

static const struct {
    const char *passes;
    /* A tile clips a triangle elsewhere, which rounds it in another way. */
    int levels, outliers;
} scenes[] = {
    {"[{fragment: coordinates.frag}]", 0, 0},
    {"[{fragment: upper_left.frag}]", 0, 0},
    {"[{effect: toy.glsl}]", 0, 0},
    {"[{fragment: uv.frag}]", 1, 0},
    {"[{name: small, size: 32x32, fragment: coordinates.frag},"
     " {fragment: copy.frag, uniforms: {source: small}}]",
     1, 0},
    {"[{clear: '#203040', draws: [{mesh: cube, rotate: [20, t * 50, 0]}]},"
     " {clear: pass1, draws: [{mesh: sphere, position: [0.6, 0, 0]},"
     "   {sprite: [0.1, 0.1, 0.5, 0.3], color: [1, 0.5, 0, 0.5]}]}]",
     2, 40},
    {"[{samples: 4, clear: '#203040', draws: [{mesh: cube, rotate: [20, 30, "
     "0]}]}]",
     2, 100},
    {"[{clear: '#203040', draws: [{text: 'Tiles {t:.1f}', at: [0.1, 0.4], "
     "height: 0.3}]}]",
     2, 0},
    {"[{clear: '#203040', draws: [{vertices: 9, primitive: points, vertex: "
     "points.vert, fragment: coordinates.frag}]}]",
     0, 0},
    {"[{clear: '#203040', draws: [{vertices: 9, primitive: points, vertex: "
     "points.vert, geometry: wedge.geom, fragment: coordinates.frag}]}]",
     0, 40},
};

static void write_shaders(void)
{
    write_common_shaders();
    write_fragment(
        "coordinates.frag",
        "uniform vec2 u_resolution;\n"
        "float wave() { vec2 p = gl_FragCoord.xy; return mod(p.x * p.x + p.y * "
        "p.y, 97.0); }",
        "vec4(gl_FragCoord.xy / u_resolution, fwidth(wave()) / 256.0, 1)");
    write_fragment("upper_left.frag",
                   "layout(origin_upper_left) in vec4 gl_FragCoord;",
                   "vec4(mod(gl_FragCoord.xy, 251.0) / 256.0, 0, 1)");
    write_fragment("uv.frag", "in vec2 uv;", "vec4(uv, dFdx(uv.x) * 300, 1)");
    test_write(
        "toy.glsl",
        "void mainImage(out vec4 c, vec2 p) { vec2 z = p / iResolution.xy;\n"
        "for (int i = 0; i < 40; i++) z = abs(z) / dot(z, z) - 0.7;\n"
        "c = vec4(z, iTime, 1); }\n");
    test_write("points.vert",
               "#version 330\nvoid main() { gl_PointSize = 90.0;\n"
               "gl_Position = vec4(vec2(gl_VertexID % 3, gl_VertexID / 3) * "
               "0.617 - 0.913, 0, 1); }\n");
    test_write("wedge.geom", "#version 330\nlayout(points) in;\n"
                             "layout(triangle_strip, max_vertices = 3) out;\n"
                             "void main() { for (int i = 0; i < 3; i++) {\n"
                             "gl_Position = gl_in[0].gl_Position + vec4(i % 2, "
                             "i / 2, 0, 0) * 0.53;\n"
                             "EmitVertex(); } }\n");
}

TEST_LOOP(tiles_equal_the_whole, GF_COUNT(scenes))
{
    write_shaders();
    test_write("scene.yaml",
               test_format(SIZE "passes: %s\n", scenes[_i].passes));
    gf_diags diags = {0};
    gf_gl *gl = gf_gl_open((gf_device){.kind = GF_DEVICE_SOFTWARE}, 1, &diags);
    gf_image whole = draw(gl, 0), tiled = draw(gl, 512);
    int outliers = 0, drawn = 0;
    for (int y = 0; y < whole.height; y++) {
        const uint8_t *a = gf_image_row(&whole, y),
                      *b = gf_image_row(&tiled, y);
        for (int x = 0; x < whole.width; x++, a += 4, b += 4) {
            bool differs = false;
            for (int c = 0; c < 4; c++)
                differs |= abs(a[c] - b[c]) > scenes[_i].levels;
            outliers += differs;
            drawn += a[0] != 0x20;
        }
    }
    ck_assert_int_gt(drawn, 5000);
    ck_assert_int_le(outliers, scenes[_i].outliers);
    gf_image_clear(&whole);
    gf_image_clear(&tiled);
    gf_gl_close(gl);
}

static void write_ruler(void)
{
    write_fragment(
        "ruler.frag", "uniform vec2 u_resolution;",
        "vec4(ivec4(gl_FragCoord.xyxy) % ivec4(251, 241, 1, 1) + "
        "vec4(0, 0, max(u_resolution.x, u_resolution.y) / 200, 255)) / 255");
}

TEST_LOOP(every_pixel_of_a_frame_past_the_limit_knows_its_place, 2)
{
    write_ruler();
    const gf_image *image = test_render("ruler.frag --frames 0 --size %s",
                                        _i ? "3x40000" : "40000x3");
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const uint8_t *pixel = test_pixel(image, x, y);
            if (pixel[0] != x % 251 || pixel[2] != 200 ||
                pixel[1] != (image->height - 1 - y) % 241)
                ck_abort_msg("pixel (%d, %d) is wrong", x, y);
        }
    }
}

/* Rows of 7 do not divide a band of tiles. */
TEST(supersampling_may_take_a_frame_past_the_limit)
{
    write_fragment("rows.frag", "",
                   "vec4(int(gl_FragCoord.y) / 7 % 250, 255 * "
                   "(int(gl_FragCoord.y) % 7 < 3 ? 1 : 0), 0, 255) / 255");
    const gf_image *image =
        test_render("rows.frag --frames 0 --size 2x3000 --supersample 7");
    ck_assert_int_eq(image->height, 3000);
    for (int y = 0; y < image->height; y++) /* 3/7 is 175 in sRGB */
        ASSERT_PIXEL(image, 1, y, (2999 - y) % 250, 175, 0, 0);
}

TEST(tests_and_inspections_reach_every_tile)
{
    write_fragment(
        "far.frag", "",
        "vec4(sqrt(30000.0 - gl_FragCoord.x), gl_FragCoord.x, 0, 1)");
    test_write(
        "far.yaml",
        "size: 30001x2\npasses: [{fragment: far.frag, format: rgba32f}]\n");
    ASSERT_CONTAINS(test_run("goldframe test far.yaml").out,
                    "pixel (30000, 0)");
    test_write("near.frag",
               "#version 330\nout vec4 c;\nvoid main() {\n"
               "float x = gl_FragCoord.x;\nc = vec4(x > 25000.0); }\n");
    const char *out =
        test_expect(0, "goldframe inspect near.frag --size 30000x2 "
                       "--pixel 25000,1 --trace")
            .out;
    ASSERT_CONTAINS(out, "x = 25000.5");
    ASSERT_CONTAINS(out, "255 255 255");
}

static const char *const refusals[][2] = {
    {"passes: [{name: a, fragment: flat.frag}, {fragment: copy.frag, uniforms: "
     "{source: a}}]",
     "may read any pixel of the pass 'a'"},
    {"passes: [{name: a, clear: previous, draws: [{mesh: cube}]}]",
     "'a' is kept from one frame to the next"},
    {"passes: [{name: a, size: 8x8, fragment: flat.frag}]",
     "starts from one of another size"},
    {"passes: [{name: a, compute: a.comp}]", "'a' is a compute pass"},
    {"shots: [flat.frag, {scene: flat.frag, transition: {duration: 1}}]",
     "a transition reads"},
};

TEST_LOOP(a_scene_that_cannot_be_tiled_says_why, GF_COUNT(refusals))
{
    write_common_shaders();
    write_compute("a.comp", 8,
                  "layout(rgba8) uniform writeonly image2D picture;",
                  "imageStore(picture, at, vec4(1));");
    test_write("scene.yaml",
               test_format("size: 40000x2\n%s\n", refusals[_i][0]));
    const char *err = test_expect(2, "goldframe check scene.yaml").err;
    ASSERT_CONTAINS(err, "scene.yaml:2:");
    ASSERT_CONTAINS(err, "cannot be drawn in tiles");
    ASSERT_CONTAINS(err, refusals[_i][1]);
}
