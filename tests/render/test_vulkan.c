#include "render/scenes.h"

/* One triangle over the whole pass. */
static void write_vertex(const char *declarations, const char *statements)
{
    test_write("a.vert",
               test_format("#version 450\n%s\n"
                           "layout(location = 0) out vec2 from_vertex;\n"
                           "void main() {\n"
                           "    from_vertex = 2 * vec2(gl_VertexIndex == 1,"
                           " gl_VertexIndex == 2);\n"
                           "    gl_Position = vec4(from_vertex * 2 - 1, 0, 1);"
                           "\n%s\n}\n",
                           declarations, statements));
}

static void write_vulkan(const char *declarations, const char *color)
{
    test_write("a.frag", test_format("#version 450 core\n%s\n"
                                     "layout(location = 0) in vec2 uv;\n"
                                     "layout(location = 0) out vec4 result;\n"
                                     "void main() { result = %s; }\n",
                                     declarations, color));
}

/* ramp.png is black and then (102, 204, 255). */
static const char *scene_with(const char *uniforms)
{
    write_picture("ramp.png", 2, 1, GF_PIXEL_RGBA8,
                  (uint8_t[]){0, 0, 0, 255, 102, 204, 255, 255});
    return test_format(
        "textures: {a: {color: [0.2, 0, 0, 1]}, b: {color: [0, 0.4, 0.6, 1]}}\n"
        "buffers: {numbers: {floats: [0.2, 0.4, 0.6]}}\n"
        "passes:\n- draws:\n  - {vertices: 3, vertex: a.vert, fragment: a.frag,"
        "\n     uniforms: %s}\n",
        uniforms);
}

#define SEPARATE                                                               \
    "layout(set = 0, binding = 0) uniform texture2D t;\n"                      \
    "layout(set = 1, binding = 0) uniform sampler s[2];\n"
#define NEAREST_AND_REPEATED                                                   \
    "t: ramp.png, s: [{filter: nearest}, {filter: nearest, wrap: repeat}]"

/* Each case shows 51, 102, 153. */
static const struct {
    const char *declarations, *color, *uniforms;
} cases[] = {
    {"layout(set = 3, binding = 900) uniform Material { vec4 tint; } m;",
     "m.tint", "{m: {tint: [0.2, 0.4, 0.6, 1]}}"},
    {"layout(push_constant) uniform Push { float r;"
     " layout(offset = 4) float gb[2]; } push;",
     "vec4(push.r, push.gb[0], push.gb[1], 1)",
     "{Push: {r: 0.2}, push: {gb: [0.4, 0.6]}}"},
    {"layout(push_constant, std430) uniform Push { float r; vec2 gb; };",
     "vec4(r, gb, 1)", "{Push: {r: 0.2}, gb: [0.4, 0.6]}"},
    {"layout(set = 0, binding = 0) readonly buffer Data { float v[]; };",
     "vec4(v[0], v[1], v[2], 1)", "{Data: numbers}"},
    {"layout(constant_id = 0) const float R = 0.2;\n"
     "layout(constant_id = 7) const int N = 1;\n"
     "layout(constant_id = 2) const bool BLUE = false;\n"
     "const int TWICE = 2 * N; uniform Block { float k[TWICE]; };",
     "vec4(R, k[3], BLUE ? 0.6 : 0, 1)",
     "{N: 2, BLUE: true, k: [0, 0, 0, 0.4]}"},
    {"#extension GL_EXT_control_flow_attributes : require\nvec4 f() { vec4 c; "
     "[[unroll]] for (int i = 0; i < 4; i++) c[i] = 0.2 * (i + 1); return c; }",
     "f()", "{}"},
    {"#ifdef VULKAN\n#define C vec4(0.2, 0.4, 0.6, 1)\n#endif\n"
     "layout(constant_id = 0) const int unused = 0;",
     "C", "{}"},
    /* At u = 1.25, the clamped ramp is bright and the repeated one black. */
    {SEPARATE,
     "vec4(0, 0, 0.1, 0) + texture(sampler2D(t, s[1]), vec2(1.25)) +"
     " texture(sampler2D(t, s[0]), vec2(1.25)) / 2",
     "{" NEAREST_AND_REPEATED "}"},
    {SEPARATE "layout(push_constant) uniform P { int i; };",
     "vec4(0, 0, 0.1, 0) + texture(sampler2D(t, s[i]), vec2(1.25)) +"
     " texture(sampler2D(t, s[1 - i]), vec2(1.25)) / 2",
     "{i: 1, " NEAREST_AND_REPEATED "}"},
    {SEPARATE "vec4 inner(sampler with, texture2D from, float u);\n"
              "void outer(texture2D from, out vec4 c, sampler with) {"
              " c = inner(with, from, 1.25); }\n"
              "vec4 inner(sampler with, texture2D from, float u) {"
              " return texture(sampler2D(from, with), vec2(u)); }\n"
              "vec4 f() { vec4 sum = vec4(0, 0, 0.1, 0), c;"
              " for (int i = 0; i < 2; i++) { outer(t, c, s[i]);"
              " sum += i == 0 ? c / 2 : c; } return sum; }",
     "f()", "{" NEAREST_AND_REPEATED "}"},
    {"#extension GL_EXT_samplerless_texture_functions : require\n" SEPARATE,
     "texelFetch(t, ivec2(textureSize(t, 0).x - 1, 0), 0) * vec4(.5, .5, .6, "
     "1)",
     "{t: ramp.png}"},
    /* Neighbouring pixels take the two in opposite orders. */
    {"#extension GL_EXT_nonuniform_qualifier : require\n"
     "layout(binding = 0) uniform sampler2D every[];\n"
     "vec4 pick(int i) { return texture(every[nonuniformEXT(i % 2)], vec2(0));"
     " }\nvec4 f(int x) { return x % 2 == 0 ? vec4(pick(x).r, pick(x + 1).gba)"
     " : vec4(pick(x + 1).r, pick(x).gba); }",
     "f(int(gl_FragCoord.x))", "{every: [a, b]}"},
};

TEST_LOOP(vulkan_resources_are_set_by_name, GF_COUNT(cases))
{
    write_vertex("", "");
    write_vulkan(cases[_i].declarations, cases[_i].color);
    const gf_image *image = draw_scene(scene_with(cases[_i].uniforms), 0);
    ASSERT_PIXEL(image, 2, 3, 51, 102, 153, 0.5);
    ASSERT_PIXEL(image, 3, 3, 51, 102, 153, 0.5);
}

static const struct {
    const char *declarations, *color, *uniforms, *message;
} misfits[] = {
    {"layout(constant_id = 0) const int N = 1;", "vec4(N)", "{N: t}",
     "scene.yaml:8:20: error: 'N' is a specialisation constant"},
    {"layout(constant_id = 0) const int N = 1;", "vec4(N)", "{N: 0.5}",
     "cannot hold 0.5"},
    {"layout(constant_id = 0) const vec2 V = vec2(1);", "V.xyxy", "{}",
     "a.frag:2:36: error: the specialisation constant 'V' must be"},
    {"layout(push_constant) uniform P { vec4 c; } p;", "p.c", "{}",
     "the uniform 'p.c' has no value"},
    {SEPARATE, "texture(sampler2D(t, s[0]), uv)", "{t: a, s: [b]}",
     "takes a map such as { filter: nearest"},
    {SEPARATE, "texture(samplerCube(t, s[0]), uv.xyy)", "{t: a}",
     "do not fit the constructor of samplerCube"},
    {SEPARATE, "texture(t, uv)", "{t: a}",
     "as in texture(sampler2D(t, s), uv)"},
    {"#extension GL_EXT_ray_query : require", "vec4(1)", "{}",
     "a.frag:2:12: error: GL_EXT_ray_query needs Vulkan"},
    {"#extension GL_EXT_scalar_block_layout : require\n"
     "layout(scalar) buffer B { vec3 v[]; };",
     "v[0].xyzz", "{B: numbers}", "no scalar layout"},
};

TEST_LOOP(what_vulkan_glsl_cannot_have_is_an_error, GF_COUNT(misfits))
{
    write_vertex("", "");
    write_vulkan(misfits[_i].declarations, misfits[_i].color);
    ASSERT_CONTAINS(refuse_scene(scene_with(misfits[_i].uniforms)),
                    misfits[_i].message);
}

TEST(two_stages_may_give_one_name_to_different_blocks)
{
    write_vertex("layout(binding = 0) uniform UBO { float red; } ubo;",
                 "from_vertex.x = ubo.red;");
    write_vulkan("layout(binding = 1) uniform UBO { vec2 gb; float red; } ubo;",
                 "vec4(uv.x + ubo.red, ubo.gb, 1)");
    ASSERT_PIXEL(draw_scene(scene_with("{ubo: {red: 0.1, gb: [0.4, 0.6]}}"), 0),
                 3, 3, 51, 102, 153, 0);
}

TEST(each_draw_has_its_own_specialisation_and_instances_count_from_0)
{
    write_vertex("layout(constant_id = 1) const float RED = 0.0;",
                 "from_vertex = vec2(RED, gl_InstanceIndex);");
    write_vulkan("", "vec4(uv.x, uv.y / 10, 0, 1)");
    const char *draw = "vertices: 3, vertex: a.vert, fragment: a.frag, "
                       "blend: sum";
    ASSERT_PIXEL(draw_scene(test_format("passes:\n- format: rgba32f\n  draws:\n"
                                        "  - {%s, uniforms: {RED: 0.2}}\n"
                                        "  - {%s, instances: 4}\n"
                                        "  - {%s, uniforms: {RED: 0.6}}\n",
                                        draw, draw, draw),
                            0),
                 3, 3, 204, 153, 0, 0);
}

TEST(vulkan_depths_run_from_0_to_1_and_y_is_up)
{
    write_vertex("", "gl_Position.z = 0.4 * gl_Position.x;");
    write_vulkan("", "vec4(gl_FragCoord.z, uv.y, 1, 1)");
    const gf_image *image = draw_scene(scene_with("{}"), 0);
    ASSERT_PIXEL(image, 7, 0, 0.4 * 7 / 8 * 255, 15.0 / 16 * 255, 255, 0.6);
    ASSERT_PIXEL(image, 3, 0, 0, 0, 0, 0); /* z is negative, so it is clipped */
}

/* The quad is 2 from the camera, which sees from 1 to 6. */
TEST(a_vulkan_shader_gets_a_projection_with_depths_from_0)
{
    write_vulkan("layout(push_constant) uniform P { mat4 projection; };",
                 "vec4((projection * vec4(0, 0, -2, 1)).z / 2, gl_FragCoord.z,"
                 " 0 * uv.x, 1)");
    ASSERT_PIXEL(
        draw_scene("camera: {position: [0, 0, 2], near: 1, far: 6}\n"
                   "passes:\n- draws:\n  - {mesh: quad, fragment: a.frag,"
                   " uniforms: {projection: matrix.projection}}\n",
                   0),
        4, 4, 153, 153, 0, 0);
}

TEST(a_subpass_input_reads_the_same_pixel_of_an_earlier_pass)
{
    write_fragment("first.frag", "",
                   "vec4(floor(gl_FragCoord.xy) / 255, 0, 1)");
    test_write("a.frag", "#version 450\nlayout(input_attachment_index = 0, "
                         "binding = 0) uniform subpassInput earlier;\n"
                         "layout(location = 0) out vec4 result;\n"
                         "void main() { result = subpassLoad(earlier); }\n");
    ASSERT_PIXEL(draw_scene("passes:\n- {name: first, fragment: first.frag}\n"
                            "- {fragment: a.frag, uniforms: {earlier: first}}",
                            0),
                 5, 1, 5, 6, 0, 0);
}

TEST(a_work_groups_size_is_a_constant_that_can_be_specialised)
{
    test_write("a.comp",
               "#version 450\n"
               "layout(local_size_x_id = 0, local_size_y = 8) in;\n"
               "layout(set = 0, binding = 0, rgba8) uniform image2D picture;\n"
               "shared float row[gl_WorkGroupSize.x];\n"
               "void main() { imageStore(picture, ivec2(gl_GlobalInvocationID),"
               " vec4(row.length(), gl_LocalInvocationID.x, 0, 255) / 255); }");
    ASSERT_PIXEL(draw_scene("passes:\n- {compute: a.comp, workgroups: [2, 1, "
                            "1], uniforms: {local_size_x: 4}}",
                            0),
                 7, 0, 4, 3, 0, 0);
}

TEST(built_in_shadows_fall_alike_with_vulkans_depths)
{
    write_scene(
        "params: {area: [0, 0, 0, 6]}\ncamera: {position: [0, 4.5, 8]}\n"
        "groups: {all: [{mesh: plane, scale: 5}, {mesh: sphere, position: [0, "
        "1.2, 0]}]}\n"
        "passes:\n- {name: sun, size: 64, draws: {group: all, material: "
        "shadow, "
        "uniforms: {shadow_area: area}}}\n"
        "- draws: {group: all, uniforms: {shadow_map: sun.depth, shadow_area: "
        "area}}");
    assert_same_pixels(
        test_render("scene.yaml --size 32x32 --frames 0"),
        test_render("scene.yaml --size 32x32 --frames 0 -D VULKAN"));
}
