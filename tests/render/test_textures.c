#include "render/scenes.h"

/* Red and green above, blue and white below. */
static const uint8_t corners[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                  0,   0, 255, 255, 255, 255, 255, 255};

static const gf_image *sample(const char *texture, const char *sampler,
                              const char *color, int frame)
{
    write_picture("corners.png", 2, 2, GF_PIXEL_RGBA8, corners);
    write_fragment("a.frag", test_format("uniform %s s; in vec2 uv;", sampler),
                   color);
    return draw_scene(
        test_format("textures: {map: %s}\n"
                    "passes: [{fragment: a.frag, uniforms: {s: map}}]",
                    texture),
        frame);
}

/* At v = 0.25, which is the centre of the bottom row. */
static const struct {
    const char *options;
    double u, color[3];
} lookups[] = {
    {"filter: nearest", 0.4, {0, 0, 255}},
    {"filter: nearest, flip: true", 0.4, {255, 0, 0}},
    {"filter: linear", 0.35, {51, 51, 255}},
    {"wrap: clamp", 1.25, {255, 255, 255}},
    {"wrap: repeat", 1.25, {0, 0, 255}},
    {"wrap: mirror", 1.75, {0, 0, 255}},
};

TEST_LOOP(a_texture_is_filtered_and_wrapped_as_asked, GF_COUNT(lookups))
{
    const gf_image *image =
        sample(test_format("{file: corners.png, %s}", lookups[_i].options),
               "sampler2D",
               test_format("texture(s, vec2(%f, 0.25))", lookups[_i].u), 0);
    const double *color = lookups[_i].color;
    ASSERT_PIXEL(image, 0, 0, color[0], color[1], color[2], 0);
}

TEST(two_readers_can_filter_one_texture_differently)
{
    write_picture("corners.png", 2, 2, GF_PIXEL_RGBA8, corners);
    write_fragment("a.frag", "uniform sampler2D a, b;",
                   "vec4(texture(a, vec2(0.35, 0.25)).r, "
                   "texture(b, vec2(0.35, 0.25)).r, 0, 1)");
    ASSERT_PIXEL(draw_scene("textures: {map: {file: corners.png}}\npasses:\n"
                            "- fragment: a.frag\n  uniforms:\n"
                            "    a: {texture: map, filter: linear}\n"
                            "    b: {texture: map, filter: nearest}",
                            0),
                 0, 0, 51, 0, 0, 0);
}

TEST(the_last_mipmap_is_the_mean)
{
    ASSERT_PIXEL(sample("{file: corners.png, filter: mipmap}", "sampler2D",
                        "textureLod(s, uv, 1.0)", 0),
                 0, 0, 127.5, 127.5, 127.5, 0.5);
}

TEST(the_mipmaps_of_a_pass_follow_each_frame_and_have_no_bias)
{
    write_fragment("a.frag", "uniform int u_frame;",
                   "vec4((int(gl_FragCoord.x) % 4 * 40 + u_frame) / 255.0)");
    write_fragment("b.frag", "uniform sampler2D s;",
                   "textureLod(s, vec2(0.5), 6.0)");
    write_scene("passes:\n- {name: a, fragment: a.frag, size: 64}\n"
                "- {fragment: b.frag, "
                "uniforms: {s: {texture: a, filter: mipmap}}}");
    test_expect(0, "goldframe render scene.yaml --device software --frames 0,7 "
                   "-o out");
    ASSERT_PIXEL(test_picture("out/00000.png"), 0, 0, 60, 60, 60, 0);
    ASSERT_PIXEL(test_picture("out/00007.png"), 0, 0, 67, 67, 67, 0);
}

TEST(sixteen_bits_are_kept)
{
    write_picture("deep.png", 1, 1, GF_PIXEL_RGBA16,
                  (const uint16_t[]){10, 20, 30, 65535});
    ASSERT_PIXEL(
        sample("{file: deep.png}", "sampler2D", "texture(s, uv) * 257.0", 0), 0,
        0, 10, 20, 30, 0);
}

/* 188 of 255 is 0.5029 in linear light. */
TEST_LOOP(srgb_is_decoded_at_either_depth, 2)
{
    if (_i)
        write_picture("grey.png", 1, 1, GF_PIXEL_RGBA16,
                      (const uint16_t[]){188 * 257, 0, 65535, 188 * 257});
    else
        write_picture("grey.png", 1, 1, GF_PIXEL_RGBA8,
                      (const uint8_t[]){188, 0, 255, 188});
    ASSERT_PIXEL(sample("{file: grey.png, srgb: true}", "sampler2D",
                        "texture(s, uv).rbaa", 0),
                 0, 0, 128.2, 255, 188, 0.6);
}

static void write_numbered_pictures(int count)
{
    for (int i = 0; i < count; i++)
        write_picture(test_format("p%d.png", i), 1, 1, GF_PIXEL_RGBA8,
                      (const uint8_t[]){(uint8_t)(10 * i + 10), 0, 0, 255});
}

TEST(a_cube_map_has_its_faces_in_order)
{
    write_numbered_pictures(6);
    const gf_image *image =
        sample("{cube: [p0.png, p1.png, p2.png, p3.png, p4.png, p5.png]}",
               "samplerCube",
               "texture(s, vec3(equal(ivec3(uv.x * 4), ivec3(0, 1, 2))) * "
               "(uv.y > 0.5 ? 1 : -1))",
               0);
    for (int face = 0; face < 6; face++)
        ASSERT_PIXEL(image, face / 2 * 2, face % 2 * 7, 10 * face + 10, 0, 0,
                     0);
}

TEST(a_volume_has_its_slices_in_order)
{
    /* Shadertoy's layout: a mark, three sizes, the channels, then the bytes. */
    test_expect(0,
                "printf 'BIN\\0\\1\\0\\0\\0\\1\\0\\0\\0\\2\\0\\0\\0\\4\\0\\0\\0"
                "\\012\\0\\0\\377\\036\\0\\0\\377' >v.bin");
    const gf_image *image = sample("{volume: v.bin, wrap: clamp}", "sampler3D",
                                   "texture(s, vec3(0.5, 0.5, uv.x))", 0);
    ASSERT_PIXEL(image, 0, 0, 10, 0, 0, 0);
    ASSERT_PIXEL(image, 3, 0, 17.5, 0, 0, 0.5);
    ASSERT_PIXEL(image, 7, 0, 30, 0, 0, 0);
}

TEST(a_sequence_follows_the_time_and_repeats)
{
    write_numbered_pictures(3);
    ASSERT_PIXEL(
        sample("{sequence: p%d.png, fps: 5}", "sampler2D", "texture(s, uv)", 5),
        0, 0, 30, 0, 0, 0);
    test_expect(0, "goldframe render scene.yaml --device software --frames 0:8 "
                   "-o out");
    for (int frame = 0; frame < 8; frame++)
        ASSERT_PIXEL(test_picture(test_format("out/%05d.png", frame)), 0, 0,
                     frame / 2 % 3 * 10 + 10, 0, 0, 0);
}

TEST(a_mesh_without_a_texture_samples_white)
{
    ASSERT_PIXEL(draw_scene("passes: [{fragment: copy.frag, "
                            "uniforms: {source: mesh.texture}}]",
                            0),
                 0, 0, 255, 255, 255, 0);
}

TEST(each_part_of_a_model_has_its_own_texture)
{
    write_picture("corners.png", 2, 2, GF_PIXEL_RGBA8, corners);
    write_numbered_pictures(1);
    test_write("m.mtl",
               "newmtl a\nmap_Kd corners.png\nnewmtl b\nmap_Kd p0.png\n");
    test_write("m.obj", "mtllib m.mtl\nv -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\n"
                        "v 1 -1 0\nv 1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                        "usemtl a\nf 1/1 2/2 3/3 4/4\n"
                        "usemtl b\nf 2/1 5/2 6/3 3/4\n");
    const gf_image *image = draw_scene(
        "camera: {position: [0, 0, 1], target: [0, 0, 0], fov: 90}\n"
        "meshes: {m: {file: m.obj}}\npasses:\n- draws:\n"
        "  - {mesh: m, fragment: copy.frag, "
        "uniforms: {source: {texture: mesh.texture, filter: nearest}}}",
        0);
    ASSERT_PIXEL(image, 0, 0, 255, 0, 0, 0);
    ASSERT_PIXEL(image, 0, 7, 0, 0, 255, 0);
    ASSERT_PIXEL(image, 6, 4, 10, 0, 0, 0);
}

TEST(a_missing_file_is_an_error_even_if_no_shader_reads_it)
{
    ASSERT_CONTAINS(refuse_scene("textures: {map: {file: gone.png}}\n"
                                 "passes: [{fragment: flat.frag}]"),
                    "gone.png");
}
