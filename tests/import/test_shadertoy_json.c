#include "images.h"

#include "base/file.h"

static const char *pass(const char *type, const char *id, const char *inputs,
                        const char *body)
{
    return test_format(
        "{\"type\": \"%s\", \"outputs\": [{\"id\": %s}], "
        "\"inputs\": [%s], \"code\": \"void mainImage(out vec4 c, "
        "vec2 p) {\\n%s\\n}\"}",
        type, id, inputs, body);
}

static const char *input(int channel, const char *type, const char *id,
                         const char *path, const char *sampler)
{
    return test_format("{\"channel\": %d, \"ctype\": \"%s\", \"id\": %s, "
                       "\"src\": \"%s\", \"sampler\": {%s}}",
                       channel, type, id, path, sampler);
}

static void write_shader(const char *passes)
{
    test_write("a.json",
               test_format("{\"Shader\": {\"renderpass\": [%s]}}", passes));
}

static void write_reader(const char *type, const char *path,
                         const char *sampler, const char *body)
{
    write_shader(pass("image", "37", input(0, type, "5", path, sampler), body));
}

#define UPRIGHT "\"vflip\": \"true\""

/* A adds 1000 to B's last value, and B adds 1 to A's new one. */
TEST(buffers_run_in_order_and_keep_full_floats)
{
    const char *a = input(3, "buffer", "257", "", "");
    const char *b = input(1, "buffer", "258", "", "");
    write_shader(test_format(
        "%s, %s, {\"type\": \"common\", \"code\": \"#define AT(i) "
        "texelFetch(i, ivec2(0), 0)\"}, %s, {\"type\": \"sound\", \"code\": "
        "\"?\"}",
        pass("image", "37", test_format("%s, %s", a, b),
             "c.r = AT(iChannel3).a - 4000.; c.g = AT(iChannel1).a - 4000.;"
             "c /= 255.;"),
        pass("buffer", "257", b, "c = AT(iChannel1) + 1000.;"),
        pass("buffer", "258", a, "c = AT(iChannel3) + 1.;")));
    ASSERT_PIXEL(test_render("a.json --size 2 --frames 3"), 0, 0, 3, 4, 0, 0);
}

TEST(a_browser_export_has_other_keys_and_ids)
{
    const char *self =
        "{\"channel\": 0, \"type\": \"buffer\", \"id\": "
        "\"4dXGR8\", \"filepath\": \"/media/previz/buffer00.png\"}";
    test_write("a.json", test_format("[{\"renderpass\": [%s, %s]}]",
                                     pass("image", "\"4dfGRr\"", self,
                                          "c = texture(iChannel0, p);"),
                                     pass("buffer", "\"4dXGR8\"", self,
                                          "c = texture(iChannel0, p) + 0.2;")));
    ASSERT_PIXEL(test_render("a.json --size 2 --frames 1"), 0, 0, 102, 102, 102,
                 0);
    ASSERT_PIXEL(test_render("a.json --size 2 --frames 0 --pass buffer_a"), 0,
                 0, 51, 51, 51, 0);
}

TEST(one_of_several_shaders_is_chosen_by_id_or_name)
{
    test_write(
        "a.json",
        test_format("[{\"info\": {\"id\": \"aa\"}, \"renderpass\": [%s]},"
                    "{\"info\": {\"name\": \"Green one\"}, "
                    "\"renderpass\": [%s]}]",
                    pass("image", "37", "", "c.r = 1.;"),
                    pass("image", "37", "", "c.g = 1.;")));
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.json").err,
                    "--set shader=aa");
    ASSERT_PIXEL(
        test_render("a.json --size 2 --frames 0 --set 'shader=Green one'"), 0,
        0, 0, 255, 0, 0);
}

TEST(an_error_names_the_tab_and_its_own_line)
{
    write_shader(
        test_format("%s, %s",
                    pass("image", "37", input(0, "buffer", "258", "", ""),
                         "c = texture(iChannel0, p);"),
                    pass("buffer", "258", "", "c = oops;")));
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.json").err,
                    "a.json[Buffer B]:2:5");
}

static const struct {
    const char *sampler, *at;
    double rgb[3];
} readings[] = {
    {UPRIGHT, ".3, .3", {0, 0, 255}},
    {"\"vflip\": \"false\"", ".3, .3", {255, 0, 0}},
    {UPRIGHT ", \"wrap\": \"repeat\"", "1.3, .3", {0, 0, 255}},
    {UPRIGHT ", \"wrap\": \"clamp\"", "1.3, .3", {255, 255, 255}},
    {UPRIGHT ", \"filter\": \"linear\"", ".5, .75", {127.5, 127.5, 0}},
    {UPRIGHT ", \"filter\": \"mipmap\"", "p * 9.", {127.5, 127.5, 127.5}},
};

TEST_LOOP(a_texture_is_read_as_its_sampler_says, GF_COUNT(readings))
{
    write_quarters("files/abc.png");
    write_reader(
        "texture", "/media/a/abc.png", readings[_i].sampler,
        test_format("c = texture(iChannel0, vec2(%s));", readings[_i].at));
    test_pixel_at(__FILE__, __LINE__,
                  test_render("a.json --size 2 --frames 0 --media files"), 0, 0,
                  readings[_i].rgb, 1);
}

TEST(the_srgb_setting_is_ignored_as_on_the_site)
{
    write_plain_image("media/abc.png", 0x808080ff);
    write_reader("texture", "/media/a/abc.png", "\"srgb\": \"true\"",
                 "c = texture(iChannel0, p);");
    ASSERT_PIXEL(test_render("a.json --size 2 --frames 0"), 0, 0, 128, 128, 128,
                 0);
}

/* The site draws even frames into one texture and odd ones into another. */
TEST_LOOP(a_buffer_s_discarded_pixel_is_two_frames_old, 5)
{
    static const int expected[] = {0, 20, 30, 20, 30};
    write_shader(
        test_format("%s, %s",
                    pass("image", "37", input(0, "buffer", "257", "", ""),
                         "c = texture(iChannel0, p) / 255.;"),
                    pass("buffer", "257", "",
                         "if (iFrame < 1 || iFrame > 2) discard; c.r = "
                         "float(10 + 10 * iFrame);")));
    ASSERT_PIXEL(test_render("a.json --size 2 --frames %d", _i), 0, 0,
                 expected[_i], 0, 0, 0);
}

/* Past its right edge, the buffer is 0.5 if it repeats and 1.5 if it clamps. */
TEST_LOOP(a_buffer_has_the_wrap_mode_that_comes_last_in_the_file, 2)
{
    const char *image =
        pass("image", "37",
             test_format("%s, %s",
                         input(1, "buffer", "257", "", "\"wrap\": \"clamp\""),
                         input(0, "buffer", "257", "", "\"wrap\": \"repeat\"")),
             "c.rg = vec2(texture(iChannel0, vec2(1.25)).r, texture(iChannel1, "
             "vec2(1.25)).r) * .4;");
    const char *buffer = pass(
        "buffer", "257", input(0, "buffer", "257", "", "\"wrap\": \"clamp\""),
        "c.r = p.x;");
    write_shader(
        test_format("%s, %s", _i ? image : buffer, _i ? buffer : image));
    const double expected = _i ? 153 : 51;
    ASSERT_PIXEL(test_render("a.json --size 2 --frames 0"), 0, 0, expected,
                 expected, 0, 0);
}

TEST(a_given_image_replaces_a_texture_before_it_replaces_sound)
{
    write_plain_image("one.png", 0x330000ff);
    const char *image =
        pass("image", "37",
             test_format("%s, %s", input(0, "music", "5", "a.mp3", ""),
                         input(1, "buffer", "257", "", "")),
             "c.r = texture(iChannel0, vec2(.25)).r; c.g = texture(iChannel1, "
             "p).r;");
    for (int pictured = 0; pictured < 2; pictured++) {
        write_shader(test_format(
            "%s, %s", image,
            pass("buffer", "257",
                 input(0, pictured ? "texture" : "music", "6", "b.png", ""),
                 "c = texture(iChannel0, p);")));
        ASSERT_PIXEL(test_render("a.json --size 2 --frames 0 --set "
                                 "iChannel0=one.png --placeholders"),
                     0, 0, pictured ? 0 : 51, 51, 0, 0);
    }
}

TEST(an_image_for_a_buffer_s_channel_is_refused_with_the_reason)
{
    write_reader("buffer", "", "", "c = texture(iChannel0, p);");
    ASSERT_CONTAINS(
        test_expect(2, "goldframe check a.json --set iChannel0=a.png").err,
        "iChannel0 shows a buffer");
}

TEST(the_site_s_grey_textures_have_only_red)
{
    write_plain_image("media/85a6d68622b36995.png", 0x808080ff);
    write_reader("texture", "/media/a/85a6d68622b36995.png", "",
                 "c = texture(iChannel0, p);");
    ASSERT_PIXEL(test_render("a.json --size 2 --frames 0"), 0, 0, 128, 0, 0, 0);
}

TEST(a_missing_file_is_named_with_where_it_should_go)
{
    write_reader("texture", "/media/a/abc.jpg", "",
                 "c = texture(iChannel0, p);");
    const char *message =
        test_expect(2, "goldframe check a.json --media m").err;
    ASSERT_CONTAINS(message, "'abc.jpg' is missing");
    ASSERT_CONTAINS(message, "'m/abc.jpg'");
    test_render("a.json --size 2 --frames 0 --placeholders");

    write_plain_image("mine.png", 0x010203ff);
    ASSERT_PIXEL(
        test_render("a.json --size 2 --frames 0 --set iChannel0=mine.png"), 0,
        0, 1, 2, 3, 0);
}

TEST(a_shader_cannot_reach_outside_the_media_folder)
{
    write_quarters("private.png");
    write_quarters("media/other.png");
    write_reader("texture", "/../private.png", "",
                 "c = texture(iChannel0, p);");
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.json").err, "is missing");
}

TEST(a_scene_names_the_media_folder_from_where_it_is)
{
    write_plain_image("scenes/site/media/a/abc.png", 0x010203ff);
    write_reader("texture", "/media/a/abc.png", "",
                 "c = texture(iChannel0, p);");
    test_write("scenes/a.yaml",
               "passes: [{effect: ../a.json, with: {media: site}}]");
    ASSERT_PIXEL(test_render("scenes/a.yaml --size 2 --frames 0"), 0, 0, 1, 2,
                 3, 0);
}

TEST(noise_stands_in_for_the_site_s_noise)
{
    write_reader("volume", "/media/a/aea6b99da1d53055.bin", "",
                 "c.rgb = vec3(textureSize(iChannel0, 0)) / 255.;");
    ASSERT_PIXEL(test_render("a.json --size 2 --frames 0 --placeholders"), 0, 0,
                 32, 32, 32, 0);
}

TEST(an_empty_channel_is_opaque_black_and_has_no_size)
{
    write_shader(pass("image", "37", "",
                      "c = texture(iChannel1, p).argb; "
                      "c.b = iChannelResolution[1].x + float(iCh1.loaded);"));
    ASSERT_PIXEL(test_render("a.json --size 2 --frames 0"), 0, 0, 255, 0, 0, 0);
}

TEST_LOOP(a_cubemap_has_six_files, 2)
{
    write_quarters("media/sky.png");
    for (uint32_t face = 1; face < 6; face++) {
        const uint32_t red = face << 24 | 255;
        write_image(test_format("media/sky_%u.png", face), 2, 2,
                    (const uint32_t[]){red, red, red, red});
    }
    write_reader("cubemap", "/media/a/sky.png", _i ? UPRIGHT : "",
                 "c = texture(iChannel0, p.x < 1. ? vec3(1, .5, .5) "
                 ": p.y < 1. ? vec3(0, 1, 0) : vec3(0, 0, -1));");
    const gf_image *picture = test_render("a.json --size 2 --frames 0");
    ASSERT_PIXEL(picture, 0, 0, _i ? 0 : 255, 0, _i ? 255 : 0, 0);
    ASSERT_PIXEL(picture, 1, 1, _i ? 3 : 2, 0, 0, 0);
    ASSERT_PIXEL(picture, 1, 0, 5, 0, 0, 0);
}

TEST(a_volume_is_read_slice_by_slice)
{
    /* The signature, 1 by 1 by 2, one channel of bytes, and the two texels. */
    static const uint8_t file[] = {'B', 'I', 'N', '\n', 1, 0, 0, 0, 1, 0,  0,
                                   0,   2,   0,   0,    0, 1, 0, 0, 0, 10, 20};
    gf_diags diags = {0};
    ck_assert(gf_file_write("v.bin", file, sizeof file, GF_WRITE_FAST, &diags));
    write_reader("volume", "/media/a/v.bin", UPRIGHT,
                 "c = texture(iChannel0, vec3(0, 0, p.x / 2.));");
    const gf_image *picture =
        test_render("a.json --size 2 --frames 0 --media .");
    ASSERT_PIXEL(picture, 0, 0, 10, 0, 0, 0);
    ASSERT_PIXEL(picture, 1, 0, 20, 0, 0, 0);
}

TEST(cube_a_returns_the_direction_that_it_was_drawn_for)
{
    write_shader(test_format(
        "%s, {\"type\": \"cubemap\", \"outputs\": [{\"id\": 41}], \"code\": "
        "\"void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c.rgb = d; "
        "}\"}",
        pass(
            "image", "37", input(0, "cubemap", "41", "/cubemap00.png", ""),
            "int face = int(p.x); vec3 d = vec3(.2, -.3, .4);"
            "d[face / 2] = face % 2 == 0 ? 1. : -1.;"
            "c.rgb = .5 + 10. * (texture(iChannel0, d).rgb - normalize(d));")));
    const gf_image *picture = test_render("a.json --size 6x1 --frames 0");
    for (int face = 0; face < 6; face++)
        ASSERT_PIXEL(picture, face, 0, 127.5, 127.5, 127.5, 5);
}

TEST(a_video_takes_numbered_images_locked_to_the_frame)
{
    write_reader("video", "/media/a/clip.webm", UPRIGHT,
                 "c = texture(iChannel0, p); c.g = iChannelTime[0];");
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.json").err, "video");
    for (uint32_t i = 0; i < 4; i++)
        write_plain_image(test_format("shots/clip/%05u.png", i), i << 24 | 255);
    ASSERT_PIXEL(test_render("a.json --size 2 --fps 10 --frames 2 --set "
                             "video=shots/clip/%%05d.png"),
                 0, 0, 2, 51, 0, 0);
    ASSERT_PIXEL(
        test_render("a.json --size 2 --fps 5 --frames 3 --media shots"), 0, 0,
        3, 153, 0, 0);
}

TEST(a_webcam_takes_the_preceding_pass)
{
    write_reader("webcam", "/presets/webcam.png", UPRIGHT,
                 "c = texture(iChannel0, p).bgra;");
    test_write("red.frag", "void main() { gl_FragColor = vec4(1, 0, 0, 1); }");
    test_write("a.yaml", "passes: [{fragment: red.frag}, {effect: a.json}]");
    ASSERT_PIXEL(test_render("a.yaml --size 2 --frames 0"), 0, 0, 0, 0, 255, 0);
}

TEST(each_reader_of_a_buffer_has_its_own_filter)
{
    write_shader(test_format(
        "%s, %s",
        pass(
            "image", "37",
            test_format("%s, %s",
                        input(0, "buffer", "257", "", "\"filter\": \"mipmap\""),
                        input(1, "buffer", "257", "", "")),
            "c.r = textureLod(iChannel0, vec2(.1), 9.).r;"
            "c.g = textureLod(iChannel1, vec2(.1), 9.).r;"),
        pass("buffer", "257", "", "c.r = p.x < 1. ? .8 : 0.;")));
    ASSERT_PIXEL(test_render("a.json --size 4 --frames 0"), 0, 0, 51, 204, 0,
                 0);
}

TEST(two_uses_in_one_scene_keep_their_own_buffers)
{
    const char *self = input(0, "buffer", "257", "", "");
    write_shader(test_format(
        "%s, %s", pass("image", "37", self, "c = texture(iChannel0, p);"),
        pass("buffer", "257", self,
             "c = texture(iChannel0, p) + iMouse / 255.;")));
    test_write("sum.frag",
               "uniform sampler2D a, b; void main() { gl_FragColor = "
               "texture2D(a, vec2(0)) + texture2D(b, vec2(0)); }");
    test_write("a.yaml",
               "passes:\n"
               "- {name: one, effect: a.json, with: {iMouse: [1, 0, 0, 0]}}\n"
               "- {name: two, effect: a.json, with: {iMouse: [0, 2, 0, 0]}}\n"
               "- {fragment: sum.frag, uniforms: {a: one, b: two}}\n");
    ASSERT_PIXEL(test_render("a.yaml --size 2 --frames 4"), 0, 0, 5, 10, 0, 0);
}

TEST(a_tab_that_was_saved_twice_counts_once)
{
    const char *self = input(0, "buffer", "257", "", "");
    const char *tabs = test_format(
        "{\"type\": \"common\", \"code\": \"float step1 = 1. / 255.;\"}, %s",
        pass("buffer", "257", self,
             "c = texelFetch(iChannel0, ivec2(0), 0) + step1;"));
    write_shader(test_format(
        "%s, %s, %s",
        pass("image", "37", self, "c = texelFetch(iChannel0, ivec2(0), 0);"),
        tabs, tabs));
    ASSERT_PIXEL(test_render("a.json --size 2 --frames 2"), 0, 0, 3, 3, 3, 0);
}
