/* Files as textures: their names, colour profiles, sizes and timing. */
#include "render/scenes.h"
#include "support/apng.h"
#include "support/bitmap.h"

static void write_flat(const char *path, uint32_t color)
{
    const gf_image image = test_bitmap(2, 2, color);
    test_bitmap_save(path, &image);
}

static const char *showing(const char *texture)
{
    return test_format(
        "passes: [{fragment: copy.frag, uniforms: {source: %s}}]", texture);
}

TEST(a_percent_sign_does_not_make_a_name_a_pattern)
{
    write_flat("my%20dog.png", 0x102030FF);
    ASSERT_PIXEL(draw_scene(showing("my%20dog.png"), 0), 0, 0, 16, 32, 48, 0);
}

TEST(a_file_of_another_format_is_called_that)
{
    ASSERT_CONTAINS(refuse_scene(showing("rock.tga")),
                    "cannot read 'rock.tga'");
    test_write("rock.tga", "not an image that can be read");
    const char *error = refuse_scene(showing("rock.tga"));
    ASSERT_CONTAINS(error, "'rock.tga'");
    ASSERT_CONTAINS(error, "PNG");
}

TEST(a_target_may_be_named_like_a_format)
{
    ASSERT_PIXEL(
        draw_scene(
            "passes:\n- {name: a, clear: [0, 1, 0], targets: {hdr: rgba16f}}\n"
            "- {fragment: copy.frag, uniforms: {source: a.hdr}}",
            0),
        0, 0, 0, 255, 0, 0);
}

/* In Display P3, sRGB's red is (234, 51, 35). */
static const struct {
    const char *keys;
    double color[3];
} profiled[] = {
    {"file: p3.png", {255, 0, 0}},
    {"file: p3.png, data: true", {234, 51, 35}},
    {"file: p3.png, srgb: false", {234, 51, 35}},
    {"file: p3.png, srgb: false, data: false", {255, 0, 0}},
    {"file: p3.png, red_only: true", {234, 0, 0}},
};

TEST_LOOP(colours_follow_their_profile_and_data_does_not, GF_COUNT(profiled))
{
    write_flat("p3.png", 0xEA3323FF);
    test_png_add_chunk("p3.png", "cICP", "\x0C\x0D\0\1", 4);
    const gf_image *image = draw_scene(
        showing(test_format("{texture: {%s}}", profiled[_i].keys)), 0);
    const double *color = profiled[_i].color;
    ASSERT_PIXEL(image, 0, 0, color[0], color[1], color[2], 1);
}

TEST(a_profile_that_cannot_be_used_names_the_way_out)
{
    write_flat("hdr.png", 0x804020FF);
    test_png_add_chunk("hdr.png", "cICP", "\x09\x10\0\1", 4);
    ASSERT_CONTAINS(refuse_scene(showing("hdr.png")), "data: true");
}

static const char *const shrinkers[] = {
    "{fragment: copy.frag, uniforms: {source: {texture: big.png, filter: "
    "downscale}}}",
    "{draws: [{sprite: [0, 0, 1, 1], uniforms: {image: big.png}}]}",
    "{effect: bloom, with: {source: big.png, strength: 0}}",
};

/* One column in four is white, and plain sampling would meet none of them. */
TEST_LOOP(a_large_picture_is_filtered_down, GF_COUNT(shrinkers))
{
    const gf_image big = test_bitmap(32, 32, 0x000000FF);
    for (int x = 0; x < 32; x += 4)
        test_bitmap_fill(&big, x, 0, 1, 32, 0xFFFFFFFF);
    test_bitmap_save("big.png", &big);
    ASSERT_PIXEL(draw_scene(test_format("passes: [%s]", shrinkers[_i]), 0), 3,
                 3, 63.75, 63.75, 63.75, 1);
}

static void expect_reds(int first_frame, const int *reds, int count)
{
    test_expect(
        0,
        "goldframe render scene.yaml --device software --frames %d:%d -o out",
        first_frame, first_frame + count);
    for (int i = 0; i < count; i++)
        ASSERT_PIXEL(test_picture(test_format("out/%05d.png", first_frame + i)),
                     0, 0, reds[i], 0, 0, 0);
}

TEST_LOOP(an_ntsc_sequence_keeps_in_step_with_its_scene, 4)
{
    static const char *const rates[] = {"23.976", "fps"};
    for (uint32_t i = 0; i < 4; i++)
        write_flat(test_format("p%u.png", i), i << 24 | 0xFF);
    write_common_shaders();
    test_write("scene.yaml",
               test_format("size: 2\nfps: 24000/1001\nduration: 5000\n%s",
                           showing(test_format(
                               "{texture: {sequence: p%%d.png, fps: %s}}",
                               rates[_i / 2]))));
    expect_reds(_i % 2 * 90000, (const int[]){0, 1, 2, 3, 0}, 5);
}

static void write_animation(uint32_t plays)
{
    const test_apng_frame frames[] = {
        {0, 0, 2, 2, 0x0A0000FF, .delay = {1, 10}},
        {0, 0, 2, 2, 0x140000FF, .delay = {2, 10}},
        {0, 0, 2, 2, 0x1E0000FF, .delay = {100, 1000}},
    };
    test_apng("a.png",
              (test_apng_desc){frames, GF_COUNT(frames), .plays = plays});
}

TEST_LOOP(an_animated_png_plays_by_its_delays, 2)
{
    static const int reds[][6] = {{10, 20, 20, 30, 10, 20},
                                  {10, 20, 20, 30, 30, 30}};
    write_animation((uint32_t)_i);
    write_scene(showing("a.png"));
    expect_reds(0, reds[_i], 6);
}

TEST(an_animated_png_is_refused_where_it_cannot_play)
{
    write_animation(0);
    ASSERT_CONTAINS(refuse_scene("textures: {sky: {cube: [a.png, a.png, a.png, "
                                 "a.png, a.png, a.png]}}\n"
                                 "passes: [{fragment: flat.frag}]"),
                    "'a.png' is animated");
}

/* The texture is black, then red, and u runs from 0 to 1 over 8 pixels. */
static const struct {
    const char *options;
    const char *pixels;
} map_options[] = {
    {"", "....RRRR"},
    {"-s 2 2 1", "..RR..RR"},
    {"-s 2 2", "..RR..RR"},
    {"-bm 1 -s 2", "..RR..RR"},
    {"-o 0.25 0 0", "..RRRR.."},
    {"-o -0.5 0 -s 2 1 1", "RR..RR.."},
    {"-clamp on -s 2 2 2", "..RRRRRR"},
    {"-s 2 2 2 -clamp off", "..RR..RR"},
};

TEST_LOOP(an_objs_texture_options_apply, GF_COUNT(map_options))
{
    const gf_image halves = test_bitmap(2, 1, 0x000000FF);
    test_bitmap_fill(&halves, 1, 0, 1, 1, 0xFF0000FF);
    test_bitmap_save("two halves.png", &halves);
    test_write("m.mtl",
               test_format("newmtl my wall\r\n\tmap_Kd %s two halves.png\r\n",
                           map_options[_i].options));
    test_write("m.obj", "mtllib m.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                        "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                        "usemtl my wall\nf 1/1 2/2 3/3 4/4");
    const gf_image *image = draw_scene(
        "camera: {position: [0, 0, 1], target: [0, 0, 0], fov: 90}\n"
        "meshes: {m: {file: m.obj}}\npasses:\n- draws:\n"
        "  - {mesh: m, fragment: copy.frag, "
        "uniforms: {source: {texture: mesh.texture, filter: nearest}}}",
        0);
    char pixels[9] = "";
    for (int x = 0; x < 8; x++)
        pixels[x] = test_pixel(image, x, 4)[0] ? 'R' : '.';
    ck_assert_str_eq(pixels, map_options[_i].pixels);
}
