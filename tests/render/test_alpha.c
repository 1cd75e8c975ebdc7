/* Transparency: of sprites, and of images that are filtered. */
#include "render/scenes.h"
#include "support/bitmap.h"

/* White in the middle of transparent black, as editors save a logo. */
static void write_logo(void)
{
    const gf_image logo = test_bitmap(13, 13, 0);
    test_bitmap_fill(&logo, 4, 4, 5, 5, 0xFFFFFFFF);
    test_bitmap_save("logo.png", &logo);
    write_fragment("logo.frag", "in vec2 uv;",
                   "vec4(all(lessThan(abs(uv - 0.5), vec2(0.2))))");
    test_write("m.mtl", "newmtl a\nmap_Kd logo.png\n");
    test_write("m.obj", "mtllib m.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                        "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                        "usemtl a\nf 1/1 2/2 3/3 4/4\n");
}

static const char *const logo_draws[] = {
    "sprite: [0, 0, 1, 1], uniforms: {image: logo.png}",
    "sprite: [-1, -1, 3, 3], uniforms: {image: logo.png}",
    "sprite: [0.25, 0.25, 0.4, 0.4], uniforms: {image: logo.png}",
    "sprite: [0, 0, 1, 1], uniforms: {image: linear_logo}",
    "sprite: [0, 0, 1, 1], uniforms: {image: drawn}",
    "sprite: [0, 0, 1, 1], uniforms: {image: drawn.previous}",
    "sprite: [0, 0, 1, 1], uniforms: {image: {texture: drawn, filter: mipmap}}",
    "mesh: model, material: unlit, blend: alpha",
    "mesh: model, uniforms: {cutout: 0.1, glow: 1}",
    "fragment: copy.frag, blend: premultiplied, uniforms: {source: product}",
};

TEST_LOOP(a_scaled_white_logo_has_no_outline, 2 * GF_COUNT(logo_draws))
{
    write_logo();
    const int background = _i % 2;
    const gf_image *image = draw_scene(
        test_format(
            "camera: {position: [0, 0, 1], target: [0, 0, 0], fov: 90}\n"
            "params: {product: {texture: logo.png, premultiply: true}}\n"
            "meshes: {model: {file: m.obj}}\n"
            "textures: {linear_logo: {file: logo.png, srgb: true}}\n"
            "passes:\n- {name: drawn, size: 13, fragment: logo.frag}\n"
            "- {clear: [%d, 1, 1], draws: [{%s}]}",
            background, logo_draws[_i / 2]),
        1);
    /* On cyan, red shows that the logo is there. */
    ck_assert_int_gt(test_pixel(image, 3, 4)[0], 60);
    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 8; x++)
            ck_assert_int_eq(test_pixel(image, x, y)[background ? 0 : 1], 255);
    }
}

static const char *const logo_passes[] = {
    "{draws: [{sprite: [0, 0, 1, 1], blend: none, uniforms: {image: "
    "logo.png}}]}",
    "{samples: 4, draws: [{sprite: [0, 0, 1, 1], blend: none, "
    "uniforms: {image: logo.png}}]}",
    "{effect: bloom, with: {source: logo.png, strength: 0}}",
};

TEST_LOOP(a_logo_keeps_its_colour_where_it_is_translucent,
          GF_COUNT(logo_passes))
{
    write_logo();
    const gf_image *image = draw_scene(
        test_format("alpha: true\npasses: [%s]", logo_passes[_i]), 0);
    const uint8_t *edge = test_pixel(image, 2, 4);
    ck_assert(edge[3] > 20 && edge[3] < 235);
    ASSERT_PIXEL(image, 2, 4, 255, 255, 255, 0);
}

TEST(a_shader_of_ones_own_reads_the_colour_under_transparent_pixels)
{
    write_picture("data.png", 1, 1, GF_PIXEL_RGBA8,
                  (const uint8_t[]){10, 20, 30, 0});
    ASSERT_PIXEL(
        draw_scene("textures: {map: data.png}\npasses:\n"
                   "- draws: [{sprite: [0, 0, 1, 1], uniforms: {image: map}}]\n"
                   "- {fragment: copy.frag, uniforms: {source: map}}",
                   0),
        0, 0, 10, 20, 30, 0);
}

/* Each is drawn over white. */
static const struct {
    const char *keys;
    double color[3];
} sprites[] = {
    {"color: '#00000080'", {127, 127, 127}},
    {"color: [0, 0, 1, 2.5 * t]", {191.25, 191.25, 255}},
    {"uniforms: {image: straight}", {255, 178.5, 178.5}},
    {"uniforms: {image: blended}", {255, 178.5, 178.5}},
    {"uniforms: {image: straight}, blend: none", {255, 0, 0}},
};

TEST_LOOP(a_sprite_shows_its_transparency, GF_COUNT(sprites))
{
    const gf_image *image = draw_scene(
        test_format("passes:\n- {name: straight, clear: [1, 0, 0, 0.3]}\n"
                    "- name: blended\n"
                    "  draws: [{sprite: [0, 0, 1, 1], color: [1, 0, 0, 0.3]}]\n"
                    "- {clear: [1, 1, 1], draws: [{sprite: [0, 0, 1, 1], %s}]}",
                    sprites[_i].keys),
        1);
    const double *color = sprites[_i].color;
    ASSERT_PIXEL(image, 4, 4, color[0], color[1], color[2], 0.8);
}

TEST(clear_fills_every_target)
{
    ASSERT_PIXEL(draw_scene("passes:\n- {name: a, clear: [1, 0, 0, 1], "
                            "targets: {x: rgba8, y: rgba16f}}\n"
                            "- {fragment: copy.frag, uniforms: {source: a.y}}",
                            0),
                 0, 0, 255, 0, 0, 0);
}
