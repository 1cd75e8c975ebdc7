/* On llvmpipe we average a texture's mipmaps, and it draws those of a pass. */
#include "render/scenes.h"

static const struct {
    const char *size, *format, *file, *options;
} textures[] = {
    {"64x64", "rgba8", "a.png", ""},
    {"4x64", "rgba8", "a.png", ""},
    {"64x64", "rgba16", "a.png", "--depth 16"},
    {"64x2", "rgba16", "a.png", "--depth 16"},
    {"32x32", "rgba32f", "a.exr", ""},
};

static void write_noise(size_t index)
{
    write_fragment("noise.frag", "",
                   "vec4(fract(sin(gl_FragCoord.xyx * gl_FragCoord.y + "
                   "gl_FragCoord.yxx) * 4375.85), 1)");
    write_scene("passes: [{fragment: noise.frag, format: rgba32f}]");
    test_expect(0, "goldframe render scene.yaml --size %s --frames 0 %s -o %s",
                textures[index].size, textures[index].options,
                textures[index].file);
}

TEST_LOOP(a_texture_gets_the_mipmaps_that_its_copy_does, GF_COUNT(textures))
{
    write_noise((size_t)_i);
    write_fragment("fetch.frag", "uniform sampler2D map;",
                   "texelFetch(map, ivec2(gl_FragCoord.xy), 0)");
    write_fragment(
        "same.frag",
        "uniform sampler2D map, copy;\nbool same() {\n"
        "for (int level = 1; level < 7; level++) {\n"
        "ivec2 size = textureSize(map, level);\n"
        "ivec2 at = ivec2(gl_FragCoord.xy) % size;\n"
        "vec4 v = texelFetch(map, at, level);\n"
        "if (v.a == 0 || v != texelFetch(copy, at, level)) return false;\n"
        "if (size == ivec2(1)) return true; } return false; }",
        "vec4(vec3(same()), 1)");
    write_scene(test_format(
        "textures: {noise: {file: %s, filter: mipmap}}\npasses:\n"
        "- {name: a, size: %s, format: %s, filter: mipmap, fragment: "
        "fetch.frag, uniforms: {map: noise}}\n"
        "- {fragment: same.frag, uniforms: {map: noise, copy: a}}\n",
        textures[_i].file, textures[_i].size, textures[_i].format));
    const gf_image *image = test_render("scene.yaml --size 32x32 --frames 0");
    for (int i = 0; i < 32 * 32; i++)
        ASSERT_PIXEL(image, i % 32, i / 32, 255, 255, 255, 0);
}

TEST(mipmaps_do_not_depend_on_what_a_worker_read_back_before)
{
    write_noise(0);
    test_write("first.yaml", "size: 6x6\npasses: [{fragment: noise.frag}]\n");
    write_scene("passes: [{draws: [{sprite: [0, 0, 1, 1], uniforms: {image: "
                "a.png}}]}]");
    test_expect(0, "goldframe render scene.yaml --frames 0 -o alone.png && "
                   "goldframe render first.yaml scene.yaml --frames 0 -j 1 "
                   "-o '{name}.png' && "
                   "goldframe diff --metric exact alone.png scene.png");
}
