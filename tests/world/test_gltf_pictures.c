/* What glTF materials and skins put on the screen, worked out by hand. */
#include "gltf_file.h"
#include "support/bitmap.h"
#include "support/picture.h"

#include <math.h>

/* Looks along -Z at 4 by 4 units, at 8 pixels a unit. */
#define SCENE                                                                  \
    "size: 32x32\ncamera: {position: [0, 0, 9], orthographic: 4}\n"            \
    "meshes: {it: {file: a.gltf}}\n"

/* A square at a depth, over the whole picture, with u from 0 to 2. */
#define SQUARE(z, material)                                                    \
    "{'mode': 5, 'material': " material ", 'attributes': {'POSITION': <VEC3 "  \
    "f -2 -2 " z " 2 -2 " z " -2 2 " z " 2 2 " z ">, 'TEXCOORD_0': <VEC2 f 0 " \
    "2 2 2 0 0 2 0>}}"
#define SQUARES(squares)                                                       \
    "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [" squares "]}],"
#define CARD                                                                   \
    "'images': [{'uri': 'card.png'}], 'textures': [{'source': 0, 'sampler': "  \
    "0}],"
#define BASE_TEXTURE                                                           \
    "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}"

/* 2 by 2 pixels: red on the right, green on top, and alpha 0.2 on the left. */
static void write_card(void)
{
    static const uint32_t colors[] = {0x00FF0033, 0xFFFF00FF, 0x00000033,
                                      0xFF0000FF};
    const gf_image card = test_bitmap(2, 2, 0);
    for (int i = 0; i < 4; i++)
        test_bitmap_fill(&card, i % 2, i / 2, 1, 1, colors[i]);
    test_bitmap_save("card.png", &card);
}

static const gf_image *picture_of(const char *more, const char *draw)
{
    test_write("s.yaml", test_format(SCENE "%s\npasses: [{clear: [0, 0, 1, 0], "
                                           "draws: {mesh: it, %s}}]",
                                     more, draw));
    return test_render("s.yaml --frames 0");
}

static const struct {
    const char *mode;
    double green, blue, alpha;
} alpha_modes[] = {
    {"'OPAQUE'", 255, 0, 255},
    {"'BLEND'", 51, 204, 51},
    {"'MASK'", 0, 255, 0},
    {"'MASK', 'alphaCutoff': 0.1", 255, 0, 255},
};

TEST_LOOP(the_alpha_mode_decides_what_alpha_does, GF_COUNT(alpha_modes))
{
    write_card();
    gltf_write(test_format(SQUARES(SQUARE("0", "0")) CARD
                           "'samplers': [{'magFilter': 9728}], 'materials': "
                           "[{" BASE_TEXTURE ", 'alphaMode': %s}]",
                           alpha_modes[_i].mode));
    ASSERT_PIXEL(picture_of("", "uniforms: {glow: 1}"), 4, 4, 0,
                 alpha_modes[_i].green, alpha_modes[_i].blue, 1);
    const uint8_t *kept =
        test_pixel(picture_of("alpha: true", "material: unlit"), 4, 4);
    ASSERT_NEAR(kept[3], alpha_modes[_i].alpha, 1);
    if (kept[3])
        ASSERT_VEC3(kept, 0, 255, 0, 1);
}

TEST(a_sampler_filters_and_wraps_each_axis_as_it_says)
{
    write_card();
    gltf_write(SQUARES(SQUARE("0", "0")) CARD
               "'samplers': [{'magFilter': 9728, 'wrapS': 33648, 'wrapT': "
               "33071}], 'materials': [{" BASE_TEXTURE "}]");
    const gf_image *image = picture_of("", "material: unlit");
    for (int i = 0; i < 32; i++)
        ASSERT_PIXEL(image, i, i, i >= 8 && i < 24 ? 255 : 0, i < 8 ? 255 : 0,
                     0, 0);
}

TEST_LOOP(a_back_is_drawn_only_if_the_material_or_the_draw_says_so, 4)
{
    static const char *const draws[] = {
        "rotate: [0, 180, 0]", "rotate: [0, 180, 0]",
        "rotate: [0, 180, 0], cull: none", "scale: [-1, 1, 1]"};
    gltf_write(test_format(SQUARES(SQUARE("0", "0")) "'materials': "
                                                     "[{'doubleSided': %s}]",
                           _i == 1 ? "true" : "false"));
    const double level = _i ? 255 : 0;
    ASSERT_PIXEL(picture_of("", test_format("material: unlit, %s", draws[_i])),
                 9, 9, level, level, 255, 0);
}

#define GLASS(color)                                                           \
    "{'alphaMode': 'BLEND', 'pbrMetallicRoughness': {'baseColorFactor': "      \
    "[" color ", 0.5]}}"

TEST(blended_parts_are_drawn_after_solid_ones_and_from_far_to_near)
{
    gltf_write(SQUARES(SQUARE("2", "0") "," SQUARE("1", "1") "," SQUARE(
        "0",
        "2")) "'materials': [" GLASS("1, 0, 0") "," GLASS("0, 1, 0") ", {}]");
    ASSERT_PIXEL(picture_of("", "material: unlit"), 9, 9, 191.25, 127.5, 63.75,
                 1.5);
}

TEST(lit_shows_the_normal_occlusion_and_emissive_maps)
{
    const gf_image map = test_bitmap(1, 1, 0x33CCFFFF);
    test_bitmap_save("card.png", &map);
    gltf_write(
        SQUARES(SQUARE("0", "0")) CARD
        "'samplers': [{}], 'materials': [{'normalTexture': {'index': "
        "0}, 'occlusionTexture': {'index': 0, 'strength': 0.5}, "
        "'emissiveTexture': {'index': 0}, 'emissiveFactor': [1, 0, 0]}]");
    /* The map leans the normal to (-0.6, 0.6, 1), and lets in 0.6 of the sky.
     */
    const double sun = 1.6 / sqrt(2 * 1.72);
    ASSERT_PIXEL(picture_of("light: {direction: [0, 1, 1], color: [0, 1, 0], "
                            "sky: [0, 0, 1], ground: [0, 0, 1]}",
                            ""),
                 9, 9, 51, 255 * sun, 153, 1);
}

TEST(a_masked_pixel_casts_no_shadow)
{
    write_card();
    gltf_write(SQUARES(SQUARE("0", "0")) CARD
               "'samplers': [{'magFilter': 9728}], 'materials': "
               "[{" BASE_TEXTURE ", 'alphaMode': 'MASK'}]");
    const gf_image *depth =
        picture_of("light: {direction: [0, 0, 1]}",
                   "material: shadow, uniforms: {shadow_area: [0, 0, 0, 2]}");
    ASSERT_PIXEL(depth, 4, 4, 0, 0, 255, 0);
    ASSERT_PIXEL(depth, 12, 4, 127.5, 127.5, 127.5, 1);
}

TEST_LOOP(a_material_asks_no_more_of_a_vertex_shader_for_gltf, 2)
{
    gltf_write(SQUARES(SQUARE("0", "0")) "'materials': [{}]");
    test_write("a.vert",
               test_format("#version 330\nin vec4 position;\n%s gl_Position = "
                           "position; }",
                           _i ? "void main() {"
                              : "out vec2 v_uv; out vec4 v_color; out vec3 "
                                "v_normal, v_position;\nvoid main() { v_uv = "
                                "vec2(0); v_color = vec4(0.5); v_normal = "
                                "vec3(0); v_position = position.xyz;"));
    ASSERT_PIXEL(picture_of("", _i ? "vertex: a.vert, material: shadow"
                                   : "vertex: a.vert"),
                 9, 9, 127.5, 127.5, 127.5, 1);
}

TEST(a_shader_that_takes_the_base_colour_gets_it_only_once)
{
    gltf_write(SQUARES(SQUARE(
        "0",
        "0")) "'materials': [{"
              "'pbrMetallicRoughness': {'baseColorFactor': [0.2, 1, 1, 1], "
              "'roughnessFactor': 0.4}, 'extensions': {'KHR_materials_ior': "
              "{'ior': 1.6}}}]");
    test_write("a.frag",
               "#version 330\nuniform vec4 base; uniform float rough, ior;\n"
               "in vec4 v_color; out vec4 c;\nvoid main() { c = v_color * base "
               "* vec4(1, rough, ior - 1.0, 1); }");
    ASSERT_PIXEL(picture_of("", "fragment: a.frag, uniforms: {base: "
                                "mesh.base_color, rough: mesh.roughness, ior: "
                                "mesh.ior}"),
                 9, 9, 51, 102, 153, 1);
}

#define SKINNING                                                               \
    "vertex: skin.vert, uniforms: {bones: mesh.joints, mvp: "                  \
    "matrix.model_view_projection}, fragment: {code: 'void main() { "          \
    "gl_FragColor = vec4(1); }'}"

/* Fitted, the forearm starts at (0, 0), and turns from up to left. */
TEST_LOOP(a_skin_is_applied_once_by_a_material_or_by_a_shader, 2)
{
    gltf_write(ELBOW);
    test_write("skin.vert",
               "#version 330\nuniform mat4 bones[4], mvp;\nin vec4 position, "
               "weights; in ivec4 joints;\nvoid main() { vec4 p = vec4(0);\n"
               "for (int i = 0; i < 4; i++) p += weights[i] * (bones[joints[i]]"
               " * position);\ngl_Position = mvp * p; }");
    test_write("s.yaml",
               test_format("size: 32x32\nfps: 1\nduration: 2\ncamera: "
                           "{position: [0, 0, 9], orthographic: 4}\nmeshes: "
                           "{it: {file: a.gltf, fit: true}}\npasses: [{draws: "
                           "{mesh: it, %s}}]",
                           _i ? SKINNING : "material: unlit"));
    test_expect(0, "goldframe render s.yaml --device software -o f%%d.png");
    const gf_image *before = test_picture("f0.png"),
                   *after = test_picture("f1.png");
    ASSERT_PIXEL(before, 16, 9, 255, 255, 255, 0);
    ASSERT_PIXEL(before, 9, 16, 0, 0, 0, 0);
    ASSERT_PIXEL(after, 16, 9, 0, 0, 0, 0);
    ASSERT_PIXEL(after, 9, 16, 255, 255, 255, 0);
    ASSERT_PIXEL(after, 7, 16, 0, 0, 0, 0);
    ASSERT_PIXEL(after, 16, 22, 255, 255, 255, 0);
}

TEST(an_objs_other_maps_are_read_only_for_a_shader_that_binds_them)
{
    test_write("a.mtl", "newmtl m\nKs 0.2 0.4 0.6\nmap_Ks card.png\n");
    test_write("a.obj", "mtllib a.mtl\nv -9 -9 0\nv 9 -9 0\nv 0 9 0\nvt 0.75 "
                        "0.75\nusemtl m\nf 1/1 2/1 3/1\n");
    test_write("a.frag", "#version 330\nuniform sampler2D map; uniform vec3 "
                         "ks;\nin vec2 v_uv; out vec3 c;\nvoid main() { c = "
                         "ks * texture(map, v_uv).rgb; }");
    const char *scene = "size: 8x8\nmeshes: {it: {file: a.obj}}\npasses: "
                        "[{draws: {mesh: it";
    test_write("s.yaml", test_format("%s}}]", scene));
    test_expect(0, "goldframe check s.yaml");
    write_card();
    test_write(
        "s.yaml",
        test_format("%s, fragment: a.frag, uniforms: {ks: "
                    "mesh.specular_color, map: mesh.specular_texture}}}]",
                    scene));
    ASSERT_PIXEL(test_render("s.yaml --frames 0"), 4, 4, 51, 102, 0, 1);
}
