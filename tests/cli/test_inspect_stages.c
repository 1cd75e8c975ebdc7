/* inspect, for buffers and for shaders other than fragment shaders. */
#include "support/test.h"

static void write_simulation(const char *packing)
{
    test_write(
        "a.comp",
        test_format(
            "#version 430\nlayout(local_size_x = 2) in;\n"
            "struct Body { vec3 place; int hits; vec2 spin[2]; };\n"
            "layout(%s) buffer Bodies { uint steps; layout(row_major) mat2x3 "
            "frame; Body bodies[]; };\n"
            "void main() { uint i = gl_GlobalInvocationID.x;\n"
            "bodies[i].place += vec3(i, 0.5, -1);\n"
            "bodies[i].hits = -int(i); bodies[i].spin[1] = vec2(7, i);\n"
            "if (i == 0u) { steps++; frame = mat2x3(1, 2, 3, 4, 5, 6); } }\n",
            packing));
    test_write("b.comp",
               "#version 430\nlayout(local_size_x = 1) in;\n"
               "layout(rgba8) writeonly uniform image2D picture;\n"
               "void main() { ivec2 at = ivec2(gl_GlobalInvocationID);\n"
               "imageStore(picture, at, vec4(at, 0, 1)); }\n");
    test_write("a.yaml", "size: 4x3\nbuffers: {state: {size: 256}}\npasses:\n"
                         "- {name: move, compute: a.comp, workgroups: [2, 1, "
                         "1], uniforms: {Bodies: state}}\n"
                         "- {name: show, compute: b.comp}\n");
}

static const char *const packings[] = {"std430", "std140"};

TEST_LOOP(a_buffer_is_shown_as_its_block, GF_COUNT(packings))
{
    write_simulation(packings[_i]);
    ck_assert_str_eq(
        test_expect(
            0,
            "goldframe inspect a.yaml --frames 2 --buffer state --elements 3,9")
            .out,
        "frame 2, buffer state, 256 bytes as Bodies\n"
        "  steps = 3\n"
        "  frame[0] = (1, 2, 3)\n"
        "  frame[1] = (4, 5, 6)\n"
        "  bodies[3].place = (9, 1.5, -3)\n"
        "  bodies[3].hits = -3\n"
        "  bodies[3].spin[0] = (0, 0)\n"
        "  bodies[3].spin[1] = (7, 3)\n");
}

TEST(an_unknown_buffer_gets_a_hint)
{
    write_simulation("std430");
    ASSERT_CONTAINS(
        test_expect(2, "goldframe inspect a.yaml --buffer stat").err,
        "did you mean 'state'");
}

TEST(a_trace_sees_the_buffer_as_the_frame_did)
{
    write_simulation("std430");
    const char *out =
        test_expect(
            0,
            "goldframe inspect a.yaml --frames 1:3 --pass move --invocation 3")
            .out;
    ASSERT_CONTAINS(
        out,
        "frame 1, pass move, invocation (3, 0, 0)\n  draw 1, compute shader\n");
    ASSERT_CONTAINS(out, "a.comp:6: bodies[i].place = (6, 1, -2)\n");
    ASSERT_CONTAINS(out, "a.comp:6: bodies[i].place = (9, 1.5, -3)\n");
}

TEST(a_pixel_of_a_compute_pass_is_traced_in_its_invocation)
{
    write_simulation("std430");
    const char *out =
        test_expect(0, "goldframe inspect a.yaml --pixel 1,0 --trace").out;
    ASSERT_CONTAINS(out, "b.comp:4: at = (1, 2)\n");
}

TEST(a_vertex_and_its_primitive_are_traced)
{
    test_write("a.vert", "#version 330\nvoid main() { float x = gl_VertexID * "
                         "0.25;\ngl_Position = vec4(x, 0, 0, 1); }\n");
    test_write("a.geom", "#version 330\nlayout(points) in; layout(points, "
                         "max_vertices = 1) out;\n"
                         "void main() { gl_Position = "
                         "gl_in[0].gl_Position.yxzw;\nEmitVertex(); }\n");
    test_write(
        "a.frag",
        "#version 330\nout vec4 color; void main() { color = vec4(1); }\n");
    test_write("a.yaml",
               "size: 8x8\npasses: [{draws: [{vertices: 3, primitive: points, "
               "vertex: a.vert, geometry: a.geom, fragment: a.frag}]}]\n");
    const char *out =
        test_expect(0, "goldframe inspect a.yaml --invocation 2").out;
    ASSERT_CONTAINS(out, "draw 1, vertex shader\n    a.vert:2: x = 0.5\n");
    ASSERT_CONTAINS(out, "draw 1, geometry shader\n    a.geom:3: gl_Position = "
                         "(0, 0.5, 0, 1)\n");
}

static const char *const write_only_blocks[] = {
    "writeonly buffer Cells { float cells[]; };\n#define CELLS cells",
    "buffer Cells { writeonly float cells[]; } all;\n#define CELLS all.cells",
    "writeonly buffer Cells { float cells[]; } all;\n#define CELLS all.cells"};

TEST_LOOP(a_store_to_a_write_only_buffer_is_traced, GF_COUNT(write_only_blocks))
{
    test_write("a.comp",
               test_format("#version 430\nlayout(local_size_x = 1) in;\n%s\n"
                           "void main() { CELLS[0] = 2.5; }\n",
                           write_only_blocks[_i]));
    test_write("a.yaml", "size: 8x8\nbuffers: {cells: {size: 16}}\n"
                         "passes: [{name: fill, compute: a.comp, workgroups: "
                         "1, uniforms: {Cells: cells}}, {clear: [0, 0, 0]}]\n");
    ASSERT_CONTAINS(
        test_expect(0, "goldframe inspect a.yaml --pass fill --invocation 0")
            .out,
        "[0] = 2.5\n");
}
