/* Geometry shaders, and files that hold several stages. */
#include "render/scenes.h"

#define GEOMETRY(version, input, declarations)                                 \
    "#version " version "\nlayout(" input ") in;\n"                            \
    "layout(triangle_strip, max_vertices = 24) out;\n" declarations "\n"

/* Each corner of a square, whose side is 2 * r. */
#define SQUARE(centre, r, statements)                                          \
    "for (int k = 0; k < 4; k++) { " statements " gl_Position = " centre       \
    " + vec4(k % 2 * 2 - 1, k / 2 * 2 - 1, 0, 0) * " r "; EmitVertex(); }"     \
    "EndPrimitive();"

#define POINT                                                                  \
    "vertices: 1, primitive: points, geometry: a.geom, fragment: a.frag, "

TEST(a_point_becomes_a_square_with_the_stages_own_uniform)
{
    test_write("a.vert", "#version 330 core\nout Data { vec3 tint; } data;\n"
                         "void main() { gl_Position = vec4(0.5, 0.5, 0, 1);\n"
                         "data.tint = vec3(1, 0.4, 0); }");
    test_write(
        "a.geom",
        GEOMETRY("330 core", "points",
                 "in Data { vec3 tint; } data[]; out vec3 shown; uniform float "
                 "r;") "void main() {" SQUARE("gl_in[0].gl_Position", "r",
                                              "shown = data[0].tint;") "}");
    write_fragment("a.frag", "in vec3 shown;", "vec4(shown, 1)");
    write_scene("passes: [{draws: [{" POINT
                "vertex: a.vert, uniforms: {r: 0.25 + 2.5 * t}}]}]");
    test_expect(0, "goldframe render scene.yaml --device software --frames 0:2 "
                   "-j 1 -o all");
    ASSERT_PIXEL(test_picture("all/00000.png"), 5, 2, 255, 102, 0, 0);
    ASSERT_PIXEL(test_picture("all/00000.png"), 4, 3, 0, 0, 0, 0);
    ASSERT_PIXEL(test_picture("all/00001.png"), 4, 3, 255, 102, 0, 0);
    ASSERT_PIXEL(test_picture("all/00001.png"), 3, 4, 0, 0, 0, 0);
}

TEST(the_standard_vertex_shader_feeds_a_geometry_shader)
{
    test_write(
        "a.geom",
        GEOMETRY("150", "triangles",
                 "in vec3 v_normal[]; out vec3 shown;") "void main() "
                                                        "{" SQUARE("vec4(0, "
                                                                   "0, 0, 1)",
                                                                   "1.0",
                                                                   "shown = "
                                                                   "v_normal["
                                                                   "2];") "}");
    write_fragment("a.frag", "in vec3 shown;", "vec4(shown, 1)");
    const gf_image *image = draw_scene("passes: [{draws: [{mesh: plane, "
                                       "geometry: a.geom, fragment: a.frag}]}]",
                                       0);
    ASSERT_PIXEL(image, 0, 0, 0, 255, 0, 0);
}

static void write_layered_shaders(void)
{
    test_write("a.vert", "void main() { gl_Position = vec4(0, 0, 0, 1); }");
    test_write(
        "a.geom",
        GEOMETRY("330", "points",
                 "out float face;") "void main() { for (int f = 0; f < 6; f++) "
                                    "{" SQUARE(
                                        "gl_in[0].gl_Position", "1.0",
                                        "gl_Layer = f; face = f;") "} }");
    write_fragment("a.frag", "in float face;", "vec4(face / 5.0, 0.2, 0, 1)");
}

TEST(a_draw_that_picks_layers_is_made_once_for_the_whole_cube)
{
    write_layered_shaders();
    write_fragment("faces.frag", "uniform samplerCube sky;",
                   "texture(sky, mat3(1)[int(gl_FragCoord.x) / 2 % 3] * "
                   "(1.0 - 2.0 * mod(floor(gl_FragCoord.x), 2.0)))");
    write_fragment("face.frag", "uniform int face;",
                   "vec4(0, 0, 1 - face / 5.0, 0)");
    const gf_image *image = draw_scene(
        "passes:\n- name: sky\n  cube: true\n  draws:\n"
        "  - {" POINT "vertex: a.vert, blend: sum}\n"
        "  - {fragment: face.frag, blend: sum, uniforms: {face: pass.face}}\n"
        "- {fragment: faces.frag, uniforms: {sky: sky}}",
        0);
    for (int face = 0; face < 6; face++)
        ASSERT_PIXEL(image, face, 0, 51 * face, 51, 255 - 51 * face, 0.5);
}

static const struct {
    const char *pass, *keys, *message;
} refused[] = {
    {"", POINT, "this shader picks a layer, and the pass 'a' has only one"},
    {"cube: true, samples: 4,", POINT, "has several samples"},
    {"cube: true,", "mesh: cube, geometry: a.geom, fragment: a.frag,",
     "a.geom:2:8: error: this geometry shader takes points, and the draw has "
     "triangles"},
    {"cube: true,",
     "vertices: 1, primitive: points, geometry: a.geom, fragment: flat.frag,",
     "the geometry shader has no output of that name"},
    {"", "mesh: cube, fragment: a.geom,",
     "this is a geometry shader, not a GLSL fragment shader"},
};

TEST_LOOP(stages_that_do_not_fit_are_located_errors, GF_COUNT(refused))
{
    write_layered_shaders();
    ASSERT_CONTAINS(
        refuse_scene(test_format("passes: [{name: a, %s draws: [{%s vertex: "
                                 "a.vert}]}, {clear: [0, 0, 0]}]",
                                 refused[_i].pass, refused[_i].keys)),
        refused[_i].message);
}

TEST(a_geometry_shader_is_held_to_its_version)
{
    write_layered_shaders();
    test_write(
        "a.geom",
        GEOMETRY("330 core", "points",
                 "out float face;") "void main() { face = "
                                    "gl_ModelViewMatrix[0].x; EmitVertex(); }");
    ASSERT_CONTAINS(
        refuse_scene("passes: [{draws: [{" POINT "vertex: a.vert}]}]"),
        "a.geom:5:");
}

TEST(one_file_is_told_which_stage_it_is)
{
    test_write(
        "both.glsl",
        "varying vec2 p;\n#if defined(VERTEX)\n"
        "attribute vec4 VertexCoord, TexCoord;\n"
        "void main() { gl_Position = VertexCoord; p = TexCoord.xy; }\n"
        "#elif defined(FRAGMENT)\n"
        "void main() { gl_FragColor = vec4(step(0.5, p), 0, 1); }\n#endif\n");
    ASSERT_PIXEL(
        draw_scene("passes: [{vertex: both.glsl, fragment: both.glsl}]", 0), 7,
        7, 255, 0, 0, 0);
}

TEST(a_mistake_in_one_stage_is_not_blamed_on_another_in_its_file)
{
    test_write("all.glsl", "#ifdef GEOMETRY\nvoid main() { EmitVertex(); }\n"
                           "#else\nvoid main() { mistake; }\n#endif\n");
    ASSERT_CONTAINS(
        refuse_scene("passes: [{vertex: all.glsl, fragment: all.glsl}]"),
        "all.glsl:4:15: error");
}

static const char *const left_out[][2] = {
    {"b.tese", "If b.tese writes it, this needs tessellation"},
    {"b.geom", "If b.geom writes it, name that under `geometry`"}};

TEST_LOOP(a_missing_input_points_to_the_stage_that_was_left_out,
          GF_COUNT(left_out))
{
    test_write(left_out[_i][0], "");
    test_write(
        "a.vert",
        "#version 330\nin vec4 pos;\nvoid main() { gl_Position = pos; }");
    write_fragment("a.frag", "in vec4 shade;", "shade");
    ASSERT_CONTAINS(
        refuse_scene("passes: [{vertex: a.vert, fragment: a.frag}]"),
        left_out[_i][1]);
}

TEST(a_second_viewport_is_an_error)
{
    test_write("a.geom", "#version 410\nlayout(triangles) in;\n"
                         "layout(points, max_vertices = 1) out;\n"
                         "void main() { gl_ViewportIndex = 1; EmitVertex(); }");
    write_fragment("a.frag", "", "vec4(1)");
    ASSERT_CONTAINS(
        refuse_scene("passes: [{geometry: a.geom, fragment: a.frag}]"),
        "a.geom:4:15: error: this shader picks a viewport");
}
