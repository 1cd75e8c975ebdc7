/* What reaches a shader's inputs: UVs, mesh data, and old GLSL's built-ins. */
#include "render/attributes.h"
#include "render/scenes.h"

/* With a field of view of 90 degrees from 1 away, it fills the frame. */
#define WALL                                                                   \
    "camera: {position: [0, 0, 1], target: [0, 0, 0], fov: 90}\n"              \
    "meshes:\n  wall:\n"                                                       \
    "    positions: [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]\n"        \
    "    uvs: [[0, 0], [1, 0], [1, 1], [0, 1]]\n"                              \
    "    colors: [[0, 0, 1], [0, 0, 1], [0, 0, 0], [0, 0, 0]]\n"               \
    "    indices: [0, 1, 2, 0, 2, 3]\n"

/* The centre of column or row `index` of 8, in levels. */
#define CENTRE(index) (((index) + 0.5) / 8 * 255)

TEST(common_spellings_are_recognised)
{
    static const struct {
        const char *name;
        gf_attribute attribute;
    } names[] = {
        {"a_position", GF_ATTRIBUTE_POSITION},
        {"aPos", GF_ATTRIBUTE_POSITION},
        {"aVertexPosition", GF_ATTRIBUTE_POSITION},
        {"FragPos", GF_ATTRIBUTE_POSITION},
        {"vUv", GF_ATTRIBUTE_UV},
        {"in_TexCoord0", GF_ATTRIBUTE_UV},
        {"TexCoords", GF_ATTRIBUTE_UV},
        {"vertexNormal", GF_ATTRIBUTE_NORMAL},
        {"v_colour", GF_ATTRIBUTE_COLOR},
        {"a_tangent", GF_ATTRIBUTE_TANGENT},
        {"v_data", GF_ATTRIBUTE_DATA},
        {"posVarying", GF_ATTRIBUTE_POSITION},
        {"uvVarying0", GF_ATTRIBUTE_UV},
        {"uv0Varying", GF_ATTRIBUTE_UV},
        {"normalVarying", GF_ATTRIBUTE_NORMAL},
        {"aBitangent", GF_ATTRIBUTE_BITANGENT},
        {"IN_BINORMAL", GF_ATTRIBUTE_BITANGENT},
        {"TEXCOORD_1", GF_ATTRIBUTE_UV1},
        {"boneIds", GF_ATTRIBUTE_JOINTS},
        {"inJointIndices", GF_ATTRIBUTE_JOINTS},
        {"WEIGHTS_0", GF_ATTRIBUTE_WEIGHTS},
        {"VertexCoord", GF_ATTRIBUTE_POSITION},
    };
    gf_attribute attribute;
    for (size_t i = 0; i < GF_COUNT(names); i++) {
        ck_assert_msg(gf_attribute_from_name(names[i].name, &attribute), "%s",
                      names[i].name);
        ck_assert_int_eq(attribute, names[i].attribute);
    }
    ck_assert(!gf_attribute_from_name("a_uv2", &attribute));
    ck_assert(!gf_attribute_from_name("a_uv10", &attribute));
    ck_assert(!gf_attribute_from_name("fragCoord", &attribute));
}

static const char *const screen_shaders[] = {
    "varying vec2 anything; void main() { gl_FragColor = vec4(anything, 0, 1); "
    "}",
    "void main() { gl_FragColor = gl_TexCoord[0] * gl_Color; }",
    "#version 300 es\nprecision mediump float; in vec2 p; out vec4 c;\n"
    "void main() { c = vec4(p, 0, 1); }",
    "#version 450\nlayout(location = 3) noperspective in vec2 p;\n"
    "layout(location = 0) out vec4 c; void main() { c = vec4(p, 0, 1); }",
    "void main() { gl_FragColor = vec4(gl_FragCoord.xy / 8.0, 0, 1); }",
};

TEST_LOOP(a_screen_has_v_zero_in_its_bottom_row, GF_COUNT(screen_shaders))
{
    test_write("a.frag", screen_shaders[_i]);
    const gf_image *image = draw_scene("passes: [{fragment: a.frag}]", 0);
    ASSERT_PIXEL(image, 0, 0, CENTRE(0), CENTRE(7), 0, 0.51);
    ASSERT_PIXEL(image, 5, 7, CENTRE(5), CENTRE(0), 0, 0.51);
}

/* Each passes on `shown`: the UV, and the blue of the colour. */
static const char *const vertex_shaders[] = {
    "varying vec3 shown; void main() { gl_Position = ftransform();\n"
    "shown = vec3(gl_MultiTexCoord0.xy, gl_Color.b * gl_Normal.z); }",
    "attribute vec2 a_uv; attribute vec4 a_color; varying vec3 shown;\n"
    "void main() { shown = vec3(a_uv, a_color.b);\n"
    "gl_Position = gl_ProjectionMatrix * gl_ModelViewMatrix * gl_Vertex; }",
    "#version 330\nlayout(location = 0) in vec3 p; layout(location = 1) in "
    "vec2 "
    "q;\nlayout(location = 3) in vec3 color; out vec3 shown;\n"
    "void main() { gl_Position = vec4(p, 1); shown = vec3(q, color.b); }",
    "#version 330\nlayout(location = 0) in vec3 aColor;\n"
    "layout(location = 1) in vec4 aPos; layout(location = 2) in vec2 "
    "aTexCoord;\n"
    "out vec3 shown;\n"
    "void main() { gl_Position = aPos; shown = vec3(aTexCoord, aColor.b); "
    "}",
};

TEST_LOOP(mesh_data_and_the_tint_reach_a_vertex_shader,
          GF_COUNT(vertex_shaders))
{
    test_write("a.vert", vertex_shaders[_i]);
    write_fragment("a.frag", "in vec3 shown;", "vec4(shown, 1)");
    const gf_image *image =
        draw_scene(WALL "passes:\n- draws:\n"
                        "  - {mesh: wall, vertex: a.vert, fragment: a.frag, "
                        "color: [1, 1, 0.5]}",
                   0);
    ASSERT_PIXEL(image, 1, 5, CENTRE(1), CENTRE(2), CENTRE(5) / 2, 0.51);
}

TEST(a_mesh_without_colours_is_white_at_any_location)
{
    test_write("a.vert", "#version 330\nlayout(location = 0) in vec4 a_color;\n"
                         "in vec3 a_position; out vec4 v_color;\n"
                         "void main() { gl_Position = vec4(a_position * 4, 1);"
                         "v_color = a_color; }");
    ASSERT_PIXEL(draw_scene("passes:\n- draws:\n"
                            "  - {mesh: quad, vertex: a.vert, fragment: "
                            "flat.frag, color: [0.2, 0.4, 1]}",
                            0),
                 4, 4, 51, 102, 255, 0);
}

TEST(a_screen_with_its_own_vertex_shader_has_identity_matrices)
{
    test_write("a.vert", "uniform mat4 mvp; varying vec2 p;\n"
                         "void main() { gl_Position = mvp * ftransform();\n"
                         "p = gl_Vertex.xy * 0.5 + 0.5; }");
    write_fragment("a.frag", "in vec2 p;", "vec4(p, 0, 1)");
    const gf_image *image =
        draw_scene("passes:\n- {vertex: a.vert, fragment: a.frag, "
                   "uniforms: {mvp: matrix.model_view_projection}}",
                   0);
    ASSERT_PIXEL(image, 7, 0, CENTRE(7), CENTRE(7), 0, 0.51);
}

TEST(positions_and_normals_are_in_world_space)
{
    /* Stretched along X, the normal (1, 0, 1) turns to (0.75, 0, 1) / 1.25. */
    write_fragment("a.frag", "in vec3 v_position, v_normal;",
                   "vec4(v_position.x, v_normal.xz, 1)");
    const gf_image *image = draw_scene(
        "camera: {position: [0, 0, 1], target: [0, 0, 0], fov: 90}\n"
        "meshes:\n  m:\n    positions: [[-9, -9, 0], [9, -9, 0], [0, 9, 0]]\n"
        "    normals: [[1, 0, 1], [1, 0, 1], [1, 0, 1]]\n"
        "passes:\n- draws:\n"
        "  - {mesh: m, fragment: a.frag, scale: [4 / 3, 1, 1], "
        "position: [1, 0, 0]}",
        0);
    ASSERT_PIXEL(image, 6, 4, 0.625 * 255, 153, 204, 0.51);
}

TEST(a_mirrored_mesh_has_its_tangents_turned_over)
{
    write_fragment("a.frag", "in vec4 v_tangent;",
                   "v_tangent.xyww * 0.5 + 0.5");
    ASSERT_PIXEL(draw_scene(WALL
                            "passes: [{draws: [{mesh: wall, fragment: a.frag, "
                            "scale: [-2, 1, 1]}]}]",
                            0),
                 4, 4, 0, 127.5, 0, 0.5);
}

TEST(a_sprite_covers_its_rectangle)
{
    write_fragment("a.frag", "in vec2 p;", "vec4(p, 1, 1)");
    const gf_image *image = draw_scene(
        "passes: [{draws: [{sprite: [0.5, 0, 0.25, 0.5], fragment: a.frag}]}]",
        0);
    ASSERT_PIXEL(image, 4, 7, 0.25 * 255, 0.125 * 255, 255, 0.6);
    ASSERT_PIXEL(image, 5, 4, 0.75 * 255, 0.875 * 255, 255, 0.6);
    ASSERT_PIXEL(image, 3, 7, 0, 0, 0, 0);
    ASSERT_PIXEL(image, 6, 7, 0, 0, 0, 0);
    ASSERT_PIXEL(image, 4, 3, 0, 0, 0, 0);
}

static const struct {
    const char *vertex, *fragment, *message;
} missing[] = {
    {NULL, "varying float glow;\nvoid main() { gl_FragColor = vec4(glow); }",
     "a.frag:1:15: error: nothing supplies the fragment input 'glow'"},
    {NULL, "varying vec2 a, b; void main() { gl_FragColor = vec4(a, b); }",
     "nothing supplies the fragment input 'a'"},
    {NULL, "void main() { gl_FragColor = gl_Fog.color; }",
     "a.frag:1:30: error: this shader reads gl_Fog,"},
    {NULL, "void main() { gl_FragColor = gl_TexCoord[0] + gl_TexCoord[2]; }",
     "reads gl_TexCoord[2], which nothing supplies"},
    {NULL, "void main() { }", "writes to none of the pass's targets"},
    {"attribute vec4 wobbles;\nvoid main() { gl_Position = wobbles; }",
     "void main() { gl_FragColor = vec4(1); }",
     "a.vert:1:16: error: nothing supplies the vertex input 'wobbles'"},
    {"varying vec4 tint; void main() { gl_Position = tint = gl_Vertex; }",
     "varying vec4 tnit; void main() { gl_FragColor = tnit; }",
     "did you mean 'tint'?"},
    {"varying vec4 tint; void main() { gl_Position = gl_Vertex; }",
     "varying vec4 tint; void main() { gl_FragColor = tint; }",
     "the vertex shader never writes it"},
    {"void main() { gl_Position = gl_Vertex; }",
     "void main() { gl_FragColor = gl_Color; }", "write gl_FrontColor"},
};

TEST_LOOP(an_input_that_nothing_supplies_is_an_error, GF_COUNT(missing))
{
    test_write("a.frag", missing[_i].fragment);
    if (missing[_i].vertex)
        test_write("a.vert", missing[_i].vertex);
    ASSERT_CONTAINS(
        refuse_scene(test_format("passes: [{fragment: a.frag%s}]",
                                 missing[_i].vertex ? ", vertex: a.vert" : "")),
        missing[_i].message);
}

TEST(a_vertex_shader_can_size_its_points_and_read_a_texture)
{
    test_write("a.vert",
               "uniform sampler2D s; void main() { gl_Position = gl_Vertex;\n"
               "gl_PointSize = 4.0 * texture2DLod(s, vec2(0), 0.0).r; }");
    write_fragment("a.frag", "", "vec4(gl_PointCoord.x, 1, 0, 1)");
    const gf_image *image = draw_scene(
        "meshes: {dot: {positions: [[0, 0, 0]], primitive: points}}\n"
        "passes:\n- draws:\n"
        "  - {mesh: dot, vertex: a.vert, fragment: a.frag, uniforms: {s: "
        "white}}",
        0);
    ASSERT_PIXEL(image, 2, 2, 0.125 * 255, 255, 0, 0.51);
    ASSERT_PIXEL(image, 5, 5, 0.875 * 255, 255, 0, 0.51);
    ASSERT_PIXEL(image, 6, 5, 0, 0, 0, 0);
}
