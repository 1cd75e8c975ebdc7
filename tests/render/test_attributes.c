/* Vertex data: attributes, instances, and draws with no mesh. */
#include "render/scenes.h"

#define SHOWN "vertex: a.vert, fragment: a.frag"
#define DRAW(keys) "passes: [{draws: [{" keys "}]}]"
#define FLAT "camera: {orthographic: 2}\n"

/* A pair of shaders that shows the expression `shown`. */
static void write_shaders(const char *inputs, const char *position,
                          const char *shown)
{
    test_write("a.vert",
               test_format("#version 330\n%s\nout vec3 shown;\nvoid main() { "
                           "gl_Position = %s; shown = vec3(%s); }",
                           inputs, position, shown));
    write_fragment("a.frag", "in vec3 shown;", "vec4(shown, 1)");
}

static const struct {
    const char *uvs;
    double x, y;
} mappings[] = {
    {"[0, 0], [1, 0], [0, 1]", 0.5, 1}, /* v increases along +Y */
    {"[1, 0], [0, 0], [1, 1]", 0.5, 1}, /* u is mirrored */
    {"[0, 1], [1, 1], [0, 0]", 0.5, 0}, /* v is */
    {"[0, 0], [0, 1], [1, 0]", 1, 0.5}, /* v increases along +X */
};

TEST_LOOP(the_bitangent_points_along_increasing_v, GF_COUNT(mappings))
{
    write_shaders("layout(location = 0) in vec4 aPos;\n"
                  "layout(location = 4) in vec3 aBitangent;",
                  "aPos", "aBitangent * 0.5 + 0.5");
    const gf_image *image = draw_scene(
        test_format("meshes: {m: {positions: [[-1, -1], [3, -1], [-1, 3]], "
                    "uvs: [%s]}}\n" DRAW("mesh: m, " SHOWN),
                    mappings[_i].uvs),
        0);
    ASSERT_PIXEL(image, 4, 4, 255 * mappings[_i].x, 255 * mappings[_i].y, 127.5,
                 0.5);
}

static const struct {
    const char *input, *shown, *keys;
    double rgb[3];
} fed[] = {
    {"in vec3 odd;", "odd", "attributes: {odd: normal}", {0, 0, 255}},
    {"in vec3 vertexNormal_modelspace;",
     "vertexNormal_modelspace",
     "",
     {0, 0, 255}},
    {"in vec3 in_var_NORMAL;", "in_var_NORMAL", "", {0, 0, 255}},
    /* The scene overrules the name. */
    {"in vec3 aNormal;",
     "aNormal",
     "color: [1, 0.2, 0], attributes: {aNormal: color}",
     {255, 51, 0}},
    {"in vec3 k;", "k", "attributes: {k: '#336699'}", {51, 102, 153}},
    {"in float k;", "k", "attributes: {k: 0.2 + 2 * t}", {153, 153, 153}},
    {"in vec4 k;", "k.yzw", "attributes: {k: [0, 0.4]}", {102, 0, 255}},
    /* No float holds either of these. */
    {"in int k; in uvec2 n;",
     "k == -16777217, n.y == 4294967295u, 0",
     "attributes: {k: -16777217, n: [0, 4294967295]}",
     {255, 255, 0}},
    {"in mat2x3 m;",
     "m[1]",
     "attributes: {m: [0, 0, 0, 0.2, 0.4, 0.6]}",
     {51, 102, 153}},
    {"in float a[2];",
     "a[1], a[0], 0",
     "attributes: {a: [0.2, 1]}",
     {255, 51, 0}},
    /* A mesh with no skin hangs from joint 0. */
    {"in ivec4 boneIds; in vec4 weights;",
     "boneIds == ivec4(0), weights.xy",
     "",
     {255, 255, 0}},
    {"layout(location = 2) in vec4 k;", "k.xzw", "lenient: true", {0, 0, 255}},
};

TEST_LOOP(an_input_gets_what_attributes_gives_it, GF_COUNT(fed))
{
    write_shaders(test_format("in vec4 a_position; %s", fed[_i].input),
                  "a_position", fed[_i].shown);
    const gf_image *image = draw_scene(
        test_format(DRAW("mesh: quad, " SHOWN ", %s"), fed[_i].keys), 2);
    ASSERT_PIXEL(image, 4, 4, fed[_i].rgb[0], fed[_i].rgb[1], fed[_i].rgb[2],
                 0);
}

TEST(a_shape_s_one_set_of_uvs_serves_as_the_second_when_asked)
{
    write_shaders("in vec4 aPos; in vec2 aUV, aLightmapUV;", "aPos",
                  "aLightmapUV - aUV + 0.2, 1");
    ASSERT_PIXEL(
        draw_scene(DRAW("mesh: quad, attributes: {aLightmapUV: uv1}, " SHOWN),
                   0),
        2, 5, 51, 51, 255, 0);
}

/* Three vertices, whose second UVs are all (0.2, 0.6) and whose joints are
 * (2, 1, 0, 0), with the weights (0.6, 0.4, 0, 0). */
static void write_skinned_triangle(void)
{
    const struct {
        float positions[9], uvs[6], second_uvs[6], weights[12];
        uint8_t joints[12];
    } data = {{-1, -1, 0, 3, -1, 0, -1, 3, 0},
              {0},
              {0.2F, 0.6F, 0.2F, 0.6F, 0.2F, 0.6F},
              {0.6F, 0.4F, 0, 0, 0.6F, 0.4F, 0, 0, 0.6F, 0.4F, 0, 0},
              {2, 1, 0, 0, 2, 1, 0, 0, 2, 1, 0, 0}};
    FILE *file = fopen("m.bin", "wb");
    ck_assert(file && fwrite(&data, sizeof data, 1, file) == 1);
    fclose(file);
#define ACCESSOR(offset, component, type, more)                                \
    "{\"bufferView\": 0, \"count\": 3, \"byteOffset\": " #offset               \
    ", \"componentType\": " #component ", \"type\": \"" type "\"" more "}"
    static const char *const accessors[] = {
        ACCESSOR(0, 5126, "VEC3", ", \"min\": [-1, -1, 0], \"max\": [3, 3, 0]"),
        ACCESSOR(36, 5126, "VEC2", ""), ACCESSOR(60, 5126, "VEC2", ""),
        ACCESSOR(84, 5126, "VEC4", ""), ACCESSOR(132, 5121, "VEC4", "")};
    test_write(
        "m.gltf",
        test_format(
            "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0, "
            "1]}],"
            "\"nodes\": [{\"mesh\": 0, \"skin\": 0}, {\"children\": [2, 3]}, "
            "{}, {}],"
            "\"skins\": [{\"joints\": [1, 2, 3]}],"
            "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0,"
            "\"TEXCOORD_0\": 1, \"TEXCOORD_1\": 2, \"WEIGHTS_0\": 3, "
            "\"JOINTS_0\": 4}}]}],"
            "\"buffers\": [{\"uri\": \"m.bin\", \"byteLength\": 144}],"
            "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 144}],"
            "\"accessors\": [%s, %s, %s, %s, %s]}",
            accessors[0], accessors[1], accessors[2], accessors[3],
            accessors[4]));
}

TEST_LOOP(a_models_second_uv_and_joints_reach_the_shader, 3)
{
    static const char *const types[] = {"ivec4", "uvec4", "vec4"};
    write_skinned_triangle();
    write_shaders(test_format("in vec4 aPos, aWeights; in %s aJoints;\n"
                              "layout(location = 2) in vec2 aLightmapUV;",
                              types[_i]),
                  "aPos", "aLightmapUV.x, float(aJoints.x) / 5.0, aWeights.x");
    ASSERT_PIXEL(
        draw_scene("meshes: {m: {file: m.gltf}}\n" DRAW(
                       "mesh: m, attributes: {aLightmapUV: uv1}, " SHOWN),
                   0),
        4, 4, 51, 102, 153, 0);
}

/* Each puts quarter-size quads at the bottom left and the top right. */
static const struct {
    const char *input, *position, *keys;
} instanced[] = {
    {"in vec2 at;", "p + vec4(at, 0, 0)",
     "instances: 2, attributes: {at: {per_instance: [[-0.5, -0.5], [0.5, "
     "0.5]]}}"},
    {"in vec2 at;", "p + vec4(at, 0, 0)",
     "attributes: {at: {per_instance: [[-0.5, -0.5], [0.5, 0.5]]}}"},
    {"in vec2 at;", "p + vec4(at, 0, 0)",
     "instances: 2, attributes: {at: {per_instance: [-0.5, -0.5, 0.5, 0.5]}}"},
    {"layout(location = 0) in vec2 at;", "p + vec4(at, 0, 0)",
     "instances: 2, attributes: {at: {per_instance: [i - half, i - half]}}"},
    {"in int n;", "p + vec4(n, n, 0, 0) / 2.0",
     "instances: 2, attributes: {n: {per_instance: 2 * i - 1}}"},
    {"", "p + vec4(vec2(gl_InstanceID) - 0.5, 0, 0)", "instances: 2"},
    {"layout(location = 3) in mat4 m;", "m * vec4(aPos.xy + 2.0, 0, 1)",
     "instances: 2, attributes: {m: {per_instance: "
     "{scale: 0.25, rotate: [0, 0, 180 - 180 * i]}}}"},
    {"in vec2 at;", "p + vec4(at, 0, 0)",
     "instances: 2, attributes: {at: {per_instance: b, offset: 4, stride: "
     "12}}"},
};

TEST_LOOP(each_instance_has_its_own_values, GF_COUNT(instanced))
{
    write_shaders(test_format("in vec3 aPos; %s\n#define p vec4(aPos / 4.0, 1)",
                              instanced[_i].input),
                  instanced[_i].position, "1, gl_InstanceID, 0");
    const gf_image *image = draw_scene(
        test_format(
            "params: {half: 0.5}\n"
            "buffers: {b: {floats: [9, -0.5, -0.5, 9, 0.5, 0.5]}}\n" DRAW(
                "mesh: quad, " SHOWN ", %s"),
            instanced[_i].keys),
        0);
    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 8; x++) {
            const bool first = (x == 1 || x == 2) && (y == 5 || y == 6);
            const bool second = (x == 5 || x == 6) && (y == 1 || y == 2);
            ASSERT_PIXEL(image, x, y, 255 * (first || second), 255 * second, 0,
                         0);
        }
    }
}

TEST(values_are_uploaded_past_the_first_chunk)
{
    write_shaders("in float n;",
                  "vec4(gl_InstanceID == 9999 ? 0.1 : 9, 0.1, 0, 1)",
                  "n == 3.0 * 9999.0");
    ASSERT_PIXEL(
        draw_scene(DRAW("vertices: 1, primitive: points, instances: 10000, "
                        "attributes: {n: {per_instance: 3 * i}}, " SHOWN),
                   0),
        4, 3, 255, 255, 255, 0);
}

TEST(the_standard_vertex_shader_places_and_colours_instances)
{
    write_fragment("a.frag",
                   "in vec4 v_color; in vec3 v_normal; in float glow;",
                   "vec4(v_color.r, v_normal.x, glow, 1)");
    /* Turned by this angle about Y, the normal's X is 0.6. */
    const gf_image *image = draw_scene(
        FLAT
        "passes:\n- draws:\n"
        "  - mesh: quad\n    fragment: a.frag\n    color: [0.5, 1, 1]\n"
        "    position: [-0.5, 0, 0]\n    attributes:\n"
        "      transform: {per_instance: {position: [i, 0, 0], scale: 0.4,\n"
        "                  rotate: [0, i * degrees(asin(0.6)), 0]}}\n"
        "      color: {per_instance: [[0.4, 0, 0], [0.8, 0, 0]]}\n"
        "      glow: {per_instance: [1, 0.2]}\n",
        0);
    ASSERT_PIXEL(image, 1, 4, 51, 0, 255, 0);
    ASSERT_PIXEL(image, 6, 4, 102, 153, 51, 0);
}

TEST_LOOP(moving_instances_leave_no_stale_pixels, 2)
{
    static const char *const values[] = {
        "transform: {per_instance: {position: [3 * t - 1, i - 0.5, 0], scale: "
        "0.2}}",
        "position: {per_vertex: [[t, 0], [1, 0], [0, 1], [1, 1 - 4 * t]]}"};
    write_scene(test_format(FLAT
                            "passes: [{samples: 4, draws: [{mesh: torus}, "
                            "{mesh: quad, position: [0, 0, 3], instances: 2, "
                            "color: [1, 0, 0], attributes: {%s}}]}]",
                            values[_i]));
    test_expect(0, "goldframe render scene.yaml --device software --size 32x32 "
                   "--frames 0:6 -j 1 -o all");
    assert_same_pixels(test_picture("all/00005.png"),
                       test_render("scene.yaml --size 32x32 --frames 5"));
    test_expect(1, "goldframe diff all/00000.png all/00005.png");
}

#define SIX                                                                    \
    "const vec2 c[6] = vec2[](vec2(-1), vec2(1, -1), vec2(1), vec2(-1), "      \
    "vec2(1), vec2(-1, 1));"
#define STRIP "vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, 0, 1)"

static const struct {
    const char *declarations, *position, *keys;
} covers[] = {
    {SIX, "vec4(c[gl_VertexID], 1, 1)", "vertices: 6,"},
    {SIX, "vec4(c[gl_VertexID], 0, 1)", ""},
    {SIX "int id = gl_VertexID;", "vec4(c[uint(id)], 0, 1)", ""},
    {"vec2 c[3] = vec2[](vec2(-1), vec2(3, -1), vec2(-1, 3));",
     "vec4(c[gl_VertexID], 0, 1)", ""},
    {"", "vec4(vec2(gl_VertexID << 1 & 2, gl_VertexID & 2) * 2.0 - 1.0, 0, 1)",
     ""},
    {"", STRIP, ""},
    {"", "vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1)",
     ""},
    {"uniform mat4 m = mat4(1);", "m * " STRIP, ""},
    {"void corner(int id, out vec4 p) { p = vec4(-1, -1, 0, 1);"
     "for (int i = 0; i < 2; i++) if ((id >> i & 1) != 0) p[i] += 2.0; }"
     "vec4 place() { vec4 p; corner(gl_VertexID, p); return p; }",
     "place()", ""},
    {"vec4 place() { vec4 p = vec4(-1); p.zw = vec2(0, 1); switch "
     "(gl_VertexID) {"
     "case 0: break; case 1: p.x = 3.0; break; default: p.y = 3.0; } return p; "
     "}",
     "place()", ""},
    {"vec2 c[4] = vec2[](vec2(-1), vec2(1, -1), vec2(-1, 1), vec2(1));",
     "vec4(c[gl_VertexID], 0, 1)", ""},
    {"", STRIP, "vertices: 4, primitive: triangle_strip,"},
    {"in vec4 p;", "p",
     "vertices: 4, primitive: triangle_fan, "
     "attributes: {p: {per_vertex: [[-1, -1], [1, -1], [1, 1], [-1, 1]]}},"},
};

TEST_LOOP(vertices_with_no_mesh_cover_each_pixel_once, GF_COUNT(covers))
{
    write_shaders(covers[_i].declarations, covers[_i].position, "0.2");
    const gf_image *image = draw_scene(
        test_format(DRAW("%s blend: sum, " SHOWN), covers[_i].keys), 0);
    for (int i = 0; i < 64; i++)
        ASSERT_PIXEL(image, i % 8, i / 8, 51, 51, 51, 0);
}

TEST(a_buffer_is_drawn_as_points_with_no_vertex_shader)
{
    const gf_image *image = draw_scene(
        FLAT "buffers: {b: {floats: [-0.875, 0.875, 0, 1, 0.125, -0.125, 0, "
             "1]}}\n" DRAW(
                 "vertices: 2, primitive: points, fragment: flat.frag, "
                 "color: [0, 1, 0], attributes: {position: {per_vertex: b}}"),
        0);
    ASSERT_PIXEL(image, 0, 0, 0, 255, 0, 0);
    ASSERT_PIXEL(image, 4, 4, 0, 255, 0, 0);
    ASSERT_PIXEL(image, 2, 2, 0, 0, 0, 0);
}

#define QUAD "mesh: quad, "

static const struct {
    const char *input, *shown, *keys, *message;
} refused[] = {
    {"layout(location = 2) in vec2 aLightmapUV;", "aLightmapUV, 0", QUAD,
     "hint: add `attributes: { aLightmapUV: uv1 }` to the draw"},
    {"layout(location = 1) in vec3 k;", "k", QUAD,
     "a.vert:2:30: error: nothing supplies the vertex input 'k'"},
    {"layout(location = 3) in vec4 k;", "k", QUAD, "{ k: color }"},
    {"layout(location = 1) in vec2 k; in vec2 aUV;", "k + aUV, 0", QUAD,
     "'aUV' has the uv"},
    {"in vec3 aPos, iPos;", "aPos + iPos", QUAD, "'aPos' has the position"},
    {"in vec2 aNormal;", "aNormal, 0", QUAD, "cannot fill the type vec2"},
    {"in ivec3 aColor;", "aColor", QUAD, "cannot fill the type ivec3"},
    {"in mat4 m;", "m[0]", QUAD, "{ m: { per_instance: [...] } }"},
    {"in vec2 uv1;", "uv1, 0", QUAD, "which this mesh does not have"},
    {"in vec3 tint;", "tint", QUAD "attributes: {tnit: color},",
     "did you mean 'tint'?"},
    {"in vec3 k;", "k", QUAD "attributes: {k: normall},",
     "did you mean 'normal'?"},
    {"in vec3 k;", "k", QUAD "attributes: {k: 1},",
     "each value has 3 numbers, not 1"},
    {"in vec2 k;", "k, 0", QUAD "attributes: {k: b},", "{ per_instance: b }"},
    {"in vec2 k;", "k, 0", QUAD "attributes: {k: {per_vertex: c}},",
     "no buffer named 'c'"},
    {"in int k;", "k", QUAD "attributes: {k: 0.5},", "it cannot hold 0.5"},
    {"in uint k;", "k",
     QUAD "instances: 2, attributes: {k: {per_instance: -i}},",
     "it cannot hold -1"},
    {"in float k;", "k",
     QUAD "instances: 3, attributes: {k: {per_instance: 1 / (2 - i)}},",
     "i is 2"},
    {"in vec2 k;", "k, 0",
     QUAD "instances: 3, attributes: {k: {per_instance: [[0, 0], [1, 0]]}},",
     "'k' has 2 values of type vec2, for 3 instances"},
    {"in vec2 k;", "k, 0",
     QUAD "attributes: {k: {per_instance: [[0, 0], [1]]}},",
     "this value has 1 numbers, and the first has 2"},
    {"in float k;", "k", QUAD "attributes: {k: {per_instance: i}},",
     "the draw needs 'instances'"},
    {"in vec3 k;", "k",
     QUAD "instances: 1, attributes: {k: {per_instance: {scale: 2}}},",
     "a transform is a mat4"},
    {"in vec2 k;", "k, 0",
     QUAD "instances: 2, attributes: {k: {per_instance: b, offset: 4}},",
     "'k' needs 20 bytes for 2 instances, and the buffer 'b' has 16"},
    {"in vec3 k;", "k",
     QUAD "instances: 1, attributes: {k: {per_instance: b}},",
     "it needs a 'stride'"},
    {"in float k;", "k",
     QUAD "instances: 1, attributes: {k: {per_instance: b, offset: 2}},",
     "a multiple of 4"},
    {"in mat4 m[5];", "m[0][0]", QUAD "lenient: true,", "locations"},
    {"in vec3 aPos;", "aPos", "vertices: 3,", "the draw has no mesh"},
    {"", "1", "vertices: 4,", "'triangles' takes 3, 6, 9"},
    {"", "1", QUAD "primitive: points,",
     "'primitive' is for a draw that has 'vertices'"},
    {"", "1", QUAD "instances: 2e7,", "'instances' must be at most 16000000"},
    {"", "(gl_VertexID + 2) / 3 % 2", "", "such as `vertices: 6`"},
    {"layout(location = 2) in vec2 tex;", "tex, 0", QUAD, "{ tex: uv }"},
    {"float x[12];", "x[2 * gl_VertexID]", "", "such as `vertices: 6`"},
};

TEST_LOOP(what_would_be_a_guess_is_an_error, GF_COUNT(refused))
{
    write_shaders(refused[_i].input, "vec4(1)", refused[_i].shown);
    ASSERT_CONTAINS(
        refuse_scene(test_format("buffers: {b: {size: 16}}\n" DRAW("%s " SHOWN),
                                 refused[_i].keys)),
        refused[_i].message);
}

/* Each is written for six vertices, but the first, which is a fan of four. */
static const char *const uncounted[][2] = {
    {"gl_VertexID == 1 || gl_VertexID == 2, gl_VertexID >= 2", "triangle_fan"},
    {"(1 << gl_VertexID & 0x32) != 0, (1 << gl_VertexID & 0x2C) == 0",
     "vertices: 6"},
    {"mod(float(gl_VertexID), 2.0), step(1.5, mod(float(gl_VertexID), 3.0))",
     "vertices: 6"},
};

TEST_LOOP(corners_that_make_no_strip_need_a_count, GF_COUNT(uncounted))
{
    write_shaders(
        "", test_format("vec4(2.0 * vec2(%s) - 1.0, 0, 1)", uncounted[_i][0]),
        "1");
    ASSERT_CONTAINS(refuse_scene(DRAW(SHOWN)), uncounted[_i][1]);
}
