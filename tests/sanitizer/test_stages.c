/* Undefined behaviour in compute and geometry shaders, and in what any shader
 * stores. Each case is a whole scene, and its fault is on a line of its own. */
#include "support/test.h"

#include <string.h>

#define COMPUTE                                                                \
    "#version 430\nlayout(local_size_x = 4, local_size_y = 2) in;\n"           \
    "layout(std430) buffer Cells { float cells[]; };\n"                        \
    "layout(rgba8) writeonly uniform image2D picture;\n"                       \
    "const uint last = 15u; shared float tile[8]; shared uint count;\n"        \
    "void main() { uvec2 id = gl_GlobalInvocationID.xy;\n"                     \
    "uint i = id.x + 8u * id.y, own = gl_LocalInvocationIndex;\n"              \
    "vec4 color = vec4(id.x / 8.0, 0, 0, 1);\n%s\n"                            \
    "imageStore(picture, ivec2(id), color); cells[0] += 0.0; }\n"
enum { COMPUTE_LINE = 9 };

static test_result test_compute(const char *line)
{
    test_write("a.comp", test_format(COMPUTE, line));
    test_write("a.yaml", "size: 8x2\nbuffers: {cells: {size: 64}}\n"
                         "passes: [{compute: a.comp, workgroups: [2, 1, 1], "
                         "uniforms: {Cells: cells}}]\ntest: {frames: [0]}\n");
    return test_run("goldframe test a.yaml --update 2>&1");
}

static const struct {
    const char *line, *message, *place;
} compute_faults[] = {
    {"cells[i + 3u] = 1.0;",
     "is out of range: i + 3u is 16, and its length is 16", "(5, 1, 0)"},
    {"color.g = cells[i + 1u];", "cells[i + 1u] is out of range", "(7, 1, 0)"},
    {"float v; if (i < 6u) v = 1.0; cells[i] = v;",
     "'v' is used before it is set", "(6, 0, 0)"},
    {"cells[i] = sqrt(2.0 - float(i));", "has a negative argument",
     "(3, 0, 0)"},
    {"color.b = 1.0 / float(7 / int(last - i));", "divides by zero",
     "(7, 1, 0)"},
    {"float big = exp(80.0 + 2.0 * i); cells[i] = big - exp(80.0 + 3.0 * i);",
     "is NaN", "(5, 0, 0)"},
    {"if (own < 7u) tile[own] = 0.5; barrier(); color.g = tile[7u - own];",
     "'tile[7u - own]' is used before it is set", "(0, 0, 0)"},
    {"uint v; atomicExchange(count, v); barrier(); color.g = count;",
     "'v' is used before it is set", "(0, 0, 0)"},
    {"if (own == 0u) color.g = atomicExchange(count, 1u);",
     "'count' is used before it is set", "(0, 0, 0)"},
    {"tile[own + 1u] = 0.5;", "is out of range for float[8]", "(3, 1, 0)"},
};

TEST_LOOP(a_fault_of_a_compute_shader_names_its_invocation,
          GF_COUNT(compute_faults))
{
    const test_result result = test_compute(compute_faults[_i].line);
    ck_assert_msg(result.status == 1, "%s", result.out);
    const char *report =
        test_rest_of_line(result.out, test_format("a.comp:%d:", COMPUTE_LINE));
    ck_assert_msg(strstr(report, compute_faults[_i].message), "%s", result.out);
    ASSERT_CONTAINS(report,
                    test_format("at invocation %s", compute_faults[_i].place));
}

static const char *const compute_near_misses[] = {
    "if (i + 3u < cells.length()) cells[i + 3u] = 1.0;",
    "float next = cells[i + 1u]; color.g = i < last ? next : 0.0;",
    "tile[own] = 0.5; barrier(); color.g = tile[7u - own];",
    "tile[own] = sqrt(3.0 - own); barrier(); color.g = tile[own & 3u];",
    "imageStore(picture, ivec2(id) + 100, color);",
    "if (own == 0u) atomicExchange(count, 1u); barrier(); color.g = count;",
};

TEST_LOOP(a_sound_compute_shader_passes, GF_COUNT(compute_near_misses))
{
    const test_result result = test_compute(compute_near_misses[_i]);
    ck_assert_msg(result.status == 0, "%s", result.out);
}

TEST(channels_that_an_image_lacks_may_be_undefined)
{
    test_write("a.yaml",
               "size: 1x1\npasses: [{compute: a.comp}]\ntest: {frames: [0]}\n");
    test_write("a.comp", "#version 430\nlayout(local_size_x = 1) in;\n"
                         "layout(r32f) uniform image2D picture;\n"
                         "void main() { vec4 v; v.r = 0.5; imageStore(picture, "
                         "ivec2(0), v); }\n");
    test_expect(0, "goldframe test a.yaml --update");
    ASSERT_CONTAINS(test_expect(1, "sed -i s/r32f/rg32f/ a.comp && goldframe "
                                   "test a.yaml --update 2>&1")
                        .out,
                    "'v' is used before it is set");
}

static const struct {
    const char *format, *type;
} integer_targets[] = {{"r32ui", "uint"}, {"rg8i", "ivec2"}};

TEST_LOOP(an_integer_output_is_checked, GF_COUNT(integer_targets))
{
    const char *type = integer_targets[_i].type;
    test_write("a.yaml", test_format("size: 4x1\npasses: [{fragment: a.frag, "
                                     "format: %s}]\ntest: {frames: [0]}\n",
                                     integer_targets[_i].format));
    test_write(
        "a.frag",
        test_format("#version 330\nout %s id;\n"
                    "void main() { if (gl_FragCoord.x < END) id = %s(7); }\n",
                    type, type));
    const char *report = test_rest_of_line(
        test_expect(1, "goldframe test a.yaml -D END=2.0 --update 2>&1").out,
        "a.frag:2:");
    ASSERT_CONTAINS(report, "the output 'id' is left unset");
    ASSERT_CONTAINS(report, "at pixel (2, 0)");
    test_expect(0, "goldframe test a.yaml -D END=4.0 --update");
}

TEST(what_a_fragment_shader_stores_is_checked)
{
    test_write("a.yaml",
               "size: 4x1\nbuffers: {counts: {size: 12}}\n"
               "passes: [{fragment: a.frag, uniforms: {Counts: counts}}]\n"
               "test: {frames: [0]}\n");
    test_write(
        "a.frag",
        "#version 430\nlayout(std430) buffer Counts { uint counts[]; };\n"
        "out vec4 color;\nvoid main() { color = vec4(1);\n"
        "atomicAdd(counts[int(gl_FragCoord.x)], 1u); }\n");
    const char *report = test_rest_of_line(
        test_expect(1, "goldframe test a.yaml --update 2>&1").out, "a.frag:5:");
    ASSERT_CONTAINS(report, "is 3, and its length is 3");
    ASSERT_CONTAINS(report, "at pixel (3, 0)");
    test_expect(0, "sed -i s/12/16/ a.yaml && goldframe test a.yaml --update");
}

/* Three points, of which the geometry shader makes triangles. */
static test_result test_geometry(const char *vertex, const char *geometry,
                                 const char *options)
{
    test_write(
        "a.vert",
        test_format(
            "#version 330\nout float size, spare;\nvoid main() {\n%s\n"
            "gl_Position = vec4(gl_VertexID * 0.6 - 0.9, -0.9, 0, 1); }\n",
            vertex));
    test_write(
        "a.geom",
        test_format(
            "#version 330\nlayout(points) in;\n"
            "layout(triangle_strip, max_vertices = 3) out;\n"
            "in float size[]; out float shade, unread;\n"
            "void main() { for (int i = 0; i < 3; i++) {\n"
            "vec2 corner = vec2(i & 1, i / 2) * size[0]; shade = 1.0;\n%s\n"
            "gl_Position = gl_in[0].gl_Position + vec4(corner, 0, 0);\n"
            "EmitVertex(); } }\n",
            geometry));
    test_write("a.frag", "#version 330\nin float shade; out vec4 color;\n"
                         "void main() { color = vec4(shade, 0, 0, 1); }\n");
    test_write(
        "a.yaml",
        "size: 32x32\npasses: [{draws: [{vertices: 3, primitive: points, "
        "vertex: a.vert, geometry: a.geom, fragment: a.frag}]}]\n"
        "test: {frames: [0]}\n");
    return test_run("goldframe test a.yaml --update %s 2>&1", options);
}

static const struct {
    const char *vertex, *geometry, *line, *message, *place;
} geometry_faults[] = {
    {"size = 0.5;", "corner *= sqrt(1.5 - gl_PrimitiveIDIn);",
     "a.geom:7:", "has a negative argument", "at primitive 2"},
    {"size = 0.5;", "shade = log(float(1 - gl_PrimitiveIDIn));",
     "a.geom:7:", "is not positive", "at pixel"},
    {"size = 0.5;", "corner *= size[i];",
     "a.geom:7:", "is 1, and its length is 1", "at primitive 0"},
    {"size = 0.5;", "corner += gl_in[i / 2].gl_Position.xy;",
     "a.geom:7:", "is 1, and its length is 1", "at primitive 0"},
    {"size = 0.5;", "gl_ClipDistance[0] = sqrt(0.5 - gl_PrimitiveIDIn);",
     "a.geom:7:", "has a negative argument", "at primitive 1"},
    {"if (gl_VertexID != 1) size = 0.5;", "", "a.vert:", "'size'",
     "at vertex 1"},
};

TEST_LOOP(a_fault_is_followed_through_a_geometry_shader,
          GF_COUNT(geometry_faults))
{
    const test_result result = test_geometry(geometry_faults[_i].vertex,
                                             geometry_faults[_i].geometry, "");
    const char *report =
        test_rest_of_line(result.out, geometry_faults[_i].line);
    ck_assert_msg(result.status == 1 &&
                      strstr(report, geometry_faults[_i].message),
                  "%s", result.out);
    ASSERT_CONTAINS(report, geometry_faults[_i].place);
}

TEST(outputs_that_no_stage_reads_may_be_undefined)
{
    const test_result result = test_geometry("size = 0.5; spare = sqrt(-size);",
                                             "unread = log(-size[0]);", "");
    ck_assert_msg(result.status == 0, "%s", result.out);
}

TEST(coverage_counts_the_lines_of_a_geometry_shader)
{
    const test_result result = test_geometry(
        "size = 0.5;", "if (size[0] > 1.0)\nshade = 0.5;", "--coverage c.info");
    ck_assert_msg(result.status == 0, "%s", result.out);
    const char *lines = strstr(test_read("c.info"), "SF:a.geom");
    ck_assert_ptr_nonnull(lines);
    ASSERT_CONTAINS(lines, "DA:7,1\nDA:8,0\n");
}
