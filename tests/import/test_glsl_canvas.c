#include "images.h"

static const struct {
    const char *header, *attribute, *varying, *color;
} versions[] = {
    {"#ifdef GL_ES\nprecision mediump float;\n#endif\n#if defined(VERTEX)",
     "attribute", "varying", "#define color gl_FragColor"},
    {"#version 300 es\nprecision mediump float;\n#ifdef VERTEX", "in", "out",
     "out vec4 color;"},
};

/* The quad is shrunk to the middle four of sixteen pixels. */
TEST_LOOP(one_file_holds_both_stages, GF_COUNT(versions))
{
    const char *attribute = versions[_i].attribute;
    test_write(
        "a.glsl",
        test_format(
            "%s\n%s vec4 a_position, a_normal, a_color;\n%s vec2 a_texcoord;\n"
            "uniform mat4 u_projectionMatrix, u_modelViewMatrix, "
            "u_normalMatrix;\n"
            "%s vec4 shade;\nvoid main() {\n"
            "  shade = a_color * vec4(a_texcoord, (u_normalMatrix * "
            "a_normal).z, 1.);\n"
            "  gl_Position = u_projectionMatrix * u_modelViewMatrix * "
            "a_position;\n"
            "  gl_Position.xy *= 0.5;\n}\n"
            "#else\n%s vec4 shade;\n%s\nvoid main() { color = shade; "
            "}\n#endif\n",
            versions[_i].header, attribute, attribute, versions[_i].varying,
            _i ? "in" : "varying", versions[_i].color));
    const gf_image *picture = test_render("a.glsl --size 4 --frames 0");
    ASSERT_PIXEL(picture, 1, 1, 63.75, 191.25, 255, 0.5);
    ASSERT_PIXEL(picture, 3, 2, 0, 0, 0, 0);
    ASSERT_PIXEL(picture, 1, 0, 0, 0, 0, 0);
}

TEST(a_varying_has_the_type_that_it_is_read_as)
{
    test_write(
        "a.frag",
        "precision mediump float;\n"
        "varying vec4 v_normal; varying vec3 v_position, v_color;\n"
        "void main() { gl_FragColor = vec4(0.2 * (v_normal.z + v_normal.w),"
        " v_position.y, v_color.b, 1.); }");
    ASSERT_PIXEL(test_render("a.frag --size 2 --frames 0"), 0, 0, 102, 127.5,
                 255, 0.5);
}

static void write_reader(const char *comment, const char *at)
{
    write_quarters("q.png");
    test_write("a.frag", test_format("precision mediump float;\n"
                                     "uniform sampler2D u_texture; // %s\n"
                                     "void main() { gl_FragColor = "
                                     "texture2D(u_texture, vec2(%s)); }",
                                     comment, at));
}

static const struct {
    const char *comment, *at;
    double rgb[3];
} queries[] = {
    {"q.png?repeat=true", "1.25, .75", {255, 0, 0}},
    {"q.png?repeat=false", "1.25, .75", {0, 255, 0}},
    {"q.png?v=2", "1.25, .75", {0, 255, 0}},
    {"q.png?repeat=true", ".45, .75", {153, 102, 0}},
    {"q.png?filtering=nearest&repeat=true", "1.45, .75", {255, 0, 0}},
    {"q.png?TEXTURE_WRAP_S=33648&TEXTURE_WRAP_T=33648",
     "1.75, 1.25",
     {255, 0, 0}},
};

TEST_LOOP(a_query_says_how_a_texture_is_read, GF_COUNT(queries))
{
    write_reader(queries[_i].comment, queries[_i].at);
    test_pixel_at(__FILE__, __LINE__, test_render("a.frag --size 2 --frames 0"),
                  0, 0, queries[_i].rgb, 1);
}

TEST(a_query_that_cannot_be_met_is_an_error)
{
    write_reader("q.png?TEXTURE_WRAP_S=10497", "0.");
    ASSERT_CONTAINS(test_expect(2, "goldframe check a.frag").err,
                    "two wrap modes");
}
