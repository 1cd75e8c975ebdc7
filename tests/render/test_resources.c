#include "render/scenes.h"

static const char *scene_with(const char *declarations, const char *color,
                              const char *keys)
{
    test_write("a.frag", test_format("#version 450\n%s\nout vec4 result;\n"
                                     "void main() { result = %s; }\n",
                                     declarations, color));
    test_write("ids.frag", "#version 330\nout uvec4 id;\n"
                           "void main() { id = uvec4(51, 102, 153, 1); }");
    write_picture("a.png", 1, 1, GF_PIXEL_RGBA8, (uint8_t[]){9, 9, 9, 255});
    write_picture("b.png", 1, 1, GF_PIXEL_RGBA8,
                  (uint8_t[]){51, 102, 153, 255});
    write_picture("ramp.png", 2, 1, GF_PIXEL_RGBA8,
                  (uint8_t[]){0, 0, 0, 255, 51, 102, 0, 255});
    return test_format("textures: {layers: {array: [a.png, b.png]}}\n"
                       "buffers:\n  three: {floats: [0.2, 0.4, 0.6]}\n"
                       "  one: {floats: [0.6]}\n"
                       "passes:\n"
                       "- {name: ids, format: rgba8ui, fragment: ids.frag}\n"
                       "- {fragment: a.frag, %s}\n",
                       keys);
}

/* Each case shows 51, 102, 153. */
static const struct {
    const char *declarations, *color, *keys;
} cases[] = {
    {"layout(std430, binding = 1) buffer Data { float v[]; };",
     "vec4(v[0], v[1], v.length() / 5.0, 1)", "uniforms: {Data: three}"},
    {"layout(std430) buffer A { vec2 v; } a; buffer B { float v; } b;",
     "vec4(a.v, b.v, 1)", "uniforms: {A: three, b: one}"},
    {"buffer Data { float v; } data[2];",
     "vec4(vec2(1, 2) * data[1].v, "
     "data[0].v, 1)",
     "uniforms: {data: [one, three]}"},
    {"buffer Data { vec4 v[4]; }; layout(rgba8) uniform image2D i;",
     "vec4(0.2, 0.4, 0.6, 1) + v[3] + imageLoad(i, ivec2(0))", "lenient: true"},
    {"uniform sampler2DArray s;", "texture(s, vec3(0, 0, 1))",
     "uniforms: {s: layers}"},
    {"uniform sampler1D s;",
     "vec4(texture(s, 0.75).r, texelFetch(s, 1, 0).g, textureSize(s, 0) * 0.3, "
     "1)",
     "uniforms: {s: ramp.png}"},
    {"uniform sampler2DRect s; vec4 f(sampler2DRect r) { return "
     "texture2DRect(r, vec2(1.5, 0.5)); }",
     "vec4(f(s).r, texelFetch(s, ivec2(1, 0)).g, textureSize(s).x * 0.3, 1)",
     "uniforms: {s: ramp.png}"},
    {"uniform usampler2D s;", "texture(s, vec2(0.3)) / 255.0",
     "uniforms: {s: ids}"},
    {"layout(rgba8ui) uniform uimage2D i; layout(rgba8) uniform image2DArray "
     "j;",
     "vec4(imageLoad(i, ivec2(1)).rg / 255.0, imageLoad(j, ivec3(0, 0, 1)).ba)",
     "uniforms: {i: ids, j: layers}"},
    {"uniform Light { vec3 color; } light;", "vec4(light.color, 1)",
     "uniforms: {Light: {color: [0.2, 0.4, 0.6]}}"},
    {"struct S { float wrap; }; uniform S s;", "vec4(1, 2, 3, 5) * s.wrap",
     "uniforms: {s: {wrap: 0.2}}"},
};

TEST_LOOP(each_kind_of_resource_reaches_its_uniform, GF_COUNT(cases))
{
    ASSERT_PIXEL(draw_scene(scene_with(cases[_i].declarations, cases[_i].color,
                                       cases[_i].keys),
                            0),
                 3, 3, 51, 102, 153, 0);
}

static const struct {
    const char *declarations, *color, *uniforms, *message;
} misfits[] = {
    {"buffer Data { vec4 v; };", "v", "{Data: three}",
     "scene.yaml:9:39: error: the block 'Data' needs 16 bytes, but the buffer "
     "'three' has 12"},
    {"buffer Data { vec4 v; };", "v", "{}", "uniforms: { Data: data }"},
    {"buffer Data { vec4 v; };", "v", "{Data: ids}", "is a storage block"},
    {"uniform float x;", "vec4(x)", "{x: one}", "not a buffer"},
    {"uniform sampler2D s;", "texture(s, vec2(0))", "{s: ids}",
     "this image holds unsigned integers\n"},
    {"uniform isampler2D s;", "texture(s, vec2(0))", "{s: ids}",
     "it needs a usampler2D"},
    {"uniform sampler2D s;", "texture(s, vec2(0))", "{s: layers}",
     "it needs a sampler2DArray"},
    {"uniform sampler2DMS s;", "texelFetch(s, ivec2(0), 0)", "{s: a.png}",
     "'s', which is of type sampler2DMS"},
    {"uniform sampler2DShadow s;", "vec4(texture(s, vec3(0)))", "{s: a.png}",
     "this image holds colours"},
    {"layout(rgba32f) uniform image2D i;", "imageLoad(i, ivec2(0))",
     "{i: a.png}", "'i' has layout(rgba32f), but this image is rgba8"},
    {"layout(rgba8) uniform image2D i; vec4 f() {"
     " imageStore(i, ivec2(0), vec4(1)); return vec4(1); }",
     "f()", "{i: a.png}", "may only be read"},
    {"uniform float r;", "vec4(r)", "{r: mesh.roughnes}",
     "did you mean 'mesh.roughness'?"},
};

TEST_LOOP(a_resource_that_does_not_fit_is_an_error, GF_COUNT(misfits))
{
    ASSERT_CONTAINS(refuse_scene(scene_with(
                        misfits[_i].declarations, misfits[_i].color,
                        test_format("uniforms: %s", misfits[_i].uniforms))),
                    misfits[_i].message);
}

#define TWO_IMAGES                                                             \
    "#version 430\nlayout(local_size_x = 8, local_size_y = 8) in;\n"           \
    "layout(rgba8) uniform image2D from, to;\n"                                \
    "void main() { imageStore(to, ivec2(gl_GlobalInvocationID),"               \
    " imageLoad(from, ivec2(0)).bgra); }"

TEST(the_image_with_no_value_is_the_picture_of_a_compute_pass)
{
    test_write("a.comp", TWO_IMAGES);
    write_picture("a.png", 1, 1, GF_PIXEL_RGBA8, (uint8_t[]){1, 2, 3, 255});
    ASSERT_PIXEL(draw_scene("passes: [{compute: a.comp, workgroups: [1, 1, 1],"
                            " uniforms: {from: a.png}}]",
                            0),
                 7, 7, 3, 2, 1, 0);
    ASSERT_CONTAINS(
        refuse_scene("passes: [{compute: a.comp, workgroups: [1, 1, 1]}]"),
        "the uniform 'from' has no value");
    test_write("a.comp", "#version 430\nlayout(local_size_x = 1) "
                         "in;\nlayout(rgba8) uniform image2D a, b;\n"
                         "void main() { imageStore(a, ivec2(0), vec4(1)); "
                         "imageStore(b, ivec2(0), vec4(1)); }");
    ASSERT_CONTAINS(
        refuse_scene("passes: [{compute: a.comp, workgroups: [1, 1, 1]}]"),
        "neither 'a' nor 'b' has a value");
}

/* Two halves of the view. Only the left has a specular map. */
TEST(each_part_of_a_model_has_its_own_material)
{
    write_picture("spec.png", 1, 1, GF_PIXEL_RGBA8, (uint8_t[]){0, 77, 0, 255});
    test_write("m.mtl", "newmtl left\nNs 20\nmap_Ks spec.png\n"
                        "newmtl right\nNs 40\n");
    test_write("m.obj", "mtllib m.mtl\nv -9 0 0\nv 0 -9 0\nv 0 9 0\nv 9 0 0\n"
                        "vt 0 0\nusemtl left\nf 1/1 2/1 3/1\n"
                        "usemtl right\nf 4/1 3/1 2/1\n");
    write_fragment("a.frag",
                   "uniform float n; uniform sampler2D s; uniform bool has;",
                   "vec4(n / 255, texture(s, vec2(0)).g, has, 1)");
    const gf_image *image = draw_scene(
        "meshes: {m: {file: m.obj}}\ncamera: {position: [0, 0, 2]}\n"
        "passes:\n- draws:\n  - {mesh: m, fragment: a.frag, uniforms: {n: "
        "mesh.shininess, s: mesh.specular_texture, has: "
        "mesh.has_specular_texture}}\n",
        0);
    ASSERT_PIXEL(image, 1, 4, 20, 77, 255, 0);
    ASSERT_PIXEL(image, 6, 4, 40, 255, 0, 0);
}
