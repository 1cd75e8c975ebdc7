/* A sampler loses its filter only where that can make no difference. */
#include "glsl/centres.h"
#include "support/test.h"

static const struct {
    const char *code;
    bool centred;
} shaders[] = {
    {"void main() { color = texture(map, v_uv); }", true},
    {"void main() { vec2 p = gl_FragCoord.xy / size.xy; color = texture(map, "
     "p) / textureSize(map, 0).x; }",
     true},
    {"vec4 f(vec2 p) { return texture(map, p / vec2(size)); } void main() { "
     "color = f(gl_FragCoord.st); }",
     true},
    {"vec4 f(vec2 p) { return texture(map, p); } void main() { color = f(v_uv) "
     "+ f(v_uv * 0.5); }",
     false},
    {"void main() { vec2 p = v_uv; p.x += 0.1; color = texture(map, p); }",
     false},
    {"void main() { color = texture(map, v_uv) + texture(map, v_uv + 0.01); }",
     false},
    {"void main() { color = texture(map, v_uv.yx); }", false},
    {"void main() { color = texture(map, gl_FragCoord.xy / size.yy); }", false},
    {"void main() { color = texture(map, vec2(gl_FragCoord.x) / size.xy); }",
     false},
    {"void main() { color = texture(map, v_uv, 3.0); }", false},
    {"uniform sampler3D s; void main() { color = texture(s, vec3(v_uv, 0.3)); "
     "}",
     false},
    {"uniform samplerCube s; void main() { color = texture(s, vec3(v_uv, 1)); "
     "}",
     false},
    {"vec4 f(sampler2D s) { return texture(s, vec2(0.3)); } void main() { "
     "color = texture(map, v_uv) + f(map); }",
     false},
};

TEST_LOOP(only_reads_under_the_pixel_are_centred, GF_COUNT(shaders))
{
    gf_inputs inputs = {0};
    gf_diags diags = {0};
    test_write("a.frag",
               test_format("#version 330\nuniform sampler2D map; uniform vec3 "
                           "size;\nin vec2 v_uv; out vec4 color;\n%s\n",
                           shaders[_i].code));
    const gf_source *source =
        gf_inputs_text(&inputs, "a.frag", GF_NOWHERE, &diags);
    const gf_glsl *shader = gf_glsl_load(
        &inputs, &(gf_glsl_desc){GF_STAGE_FRAGMENT, .parts = {&source, 1, 1}},
        &diags);
    const gf_screen_names names = {{(const char *[]){"size"}, 1, 1},
                                   {(const char *[]){"v_uv"}, 1, 1}};
    ck_assert_uint_eq(
        gf_glsl_centred_samplers(test_arena(), shader, &names).count,
        shaders[_i].centred);
    gf_inputs_clear(&inputs);
}

static const char *const sizes[] = {"640x360", "320x180", "640x361"};

TEST_LOOP(an_image_of_any_size_is_filtered_as_before, GF_COUNT(sizes))
{
    test_write("a.frag",
               "#version 330\nuniform sampler2D map; in vec2 v_uv; out vec4 "
               "color;\nvoid main() { color = texture(map, v_uv); }\n");
    test_write(
        "a.yaml",
        test_format(
            "size: 640x360\ntextures: {grain: {noise: white, size: %s}}\n"
            "passes: [{fragment: a.frag, uniforms: {map: grain}}]\n",
            sizes[_i]));
    test_expect(
        0, "goldframe render a.yaml --frames 0 -o a.png && "
           "goldframe render a.yaml --frames 0 -D GF_OPTIMISE=0 -o b.png && "
           "goldframe diff --metric exact a.png b.png");
}

/* What the filter lets in of such bright neighbours shows. */
TEST(a_pass_keeps_its_filter)
{
    test_write("a.frag", "#version 330\nout vec4 color;\nvoid main() { color = "
                         "vec4(int(gl_FragCoord.x) % 2 * 1e4); }\n");
    test_write("b.frag",
               "#version 330\nuniform sampler2D map; in vec2 v_uv; out vec4 "
               "color;\nvoid main() { color = texture(map, v_uv); }\n");
    test_write("a.yaml", "size: 640x360\npasses:\n"
                         "- {name: a, fragment: a.frag, format: rgba32f}\n"
                         "- {fragment: b.frag, uniforms: {map: a}}\n");
    test_expect(
        0, "goldframe render a.yaml --frames 0 -o a.png && "
           "goldframe render a.yaml --frames 0 -D GF_OPTIMISE=0 -o b.png && "
           "goldframe diff --metric exact a.png b.png");
}
