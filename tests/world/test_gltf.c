/* The geometry of glTF 2 files, against what its specification says. */
#include "gltf_file.h"

#include "world/models/material.h"

#include <string.h>
#include <unistd.h>

static const gf_geometry *part_of(const char *members)
{
    return gltf_load(members, "")->drawable.parts;
}

static const struct {
    const char *accessor;
    double u, v;
} quantised[] = {
    {"Bn 51 255", 0.2, 1},  {"Hn 13107 0", 0.2, 0},
    {"bn -128 127", -1, 1}, {"hn -32768 -32767", -1, -1},
    {"h -300 2", -300, 2},  {"B 200 3", 200, 3},
};

TEST_LOOP(a_whole_number_is_scaled_only_if_normalised, GF_COUNT(quantised))
{
    const gf_geometry *part = part_of(test_format(
        ONE_PRIMITIVE("'mode': 0, 'attributes': {'POSITION': <VEC3 h -7 0 9>,"
                      "'TEXCOORD_0': <VEC2 %s>}"),
        quantised[_i].accessor));
    ASSERT_VEC3(part->vertices[0].position, -7, 0, 9, 1e-9);
    ASSERT_NEAR(part->vertices[0].uv[0], quantised[_i].u, 1e-6);
    ASSERT_NEAR(part->vertices[0].uv[1], 1 - quantised[_i].v, 1e-6);
}

TEST_LOOP(sparse_values_replace_stored_ones_or_zeros, 2)
{
    const gf_geometry *part = part_of(
        test_format(ONE_PRIMITIVE("'mode': 0, 'attributes': {'POSITION': "
                                  "0}") ","
                                        "'accessors': [{%s "
                                        "'componentType': 5126, 'count': "
                                        "2, 'type': 'VEC3',"
                                        "'sparse': {'count': 1, 'values': "
                                        "{'bufferView': <VEC3 f 7 8 9>},"
                                        "'indices': {'componentType': "
                                        "5121, 'bufferView': <SCALAR B "
                                        "1>}}}]",
                    _i ? "'bufferView': <VEC3 f 1 1 1 2 2 2>," : ""));
    ASSERT_VEC3(part->vertices[0].position, _i, _i, _i, 1e-9);
    ASSERT_VEC3(part->vertices[1].position, 7, 8, 9, 1e-9);
}

static const struct {
    gf_primitive primitive;
    const char *corners;
} modes[] = {
    {GF_PRIMITIVE_POINTS, "012345"},
    {GF_PRIMITIVE_LINES, "012345"},
    {GF_PRIMITIVE_LINES, "011223344550"},
    {GF_PRIMITIVE_LINES, "0112233445"},
    {GF_PRIMITIVE_TRIANGLES, "012345"},
    {GF_PRIMITIVE_TRIANGLES, "012132234354"},
    {GF_PRIMITIVE_TRIANGLES, "120230340450"},
};

TEST_LOOP(each_mode_joins_its_vertices_in_the_specified_order, GF_COUNT(modes))
{
    const gf_geometry *part = part_of(test_format(
        ONE_PRIMITIVE("'mode': %d, 'indices': <SCALAR I 5 4 3 2 1 0>,"
                      "'attributes': {'POSITION': <VEC3 B 5 0 0 4 0 0 3 0 0 "
                      "2 0 0 1 0 0 0 0 0>}"),
        _i));
    ck_assert_int_eq(part->primitive, modes[_i].primitive);
    ck_assert_uint_eq(part->index_count, strlen(modes[_i].corners));
    for (size_t i = 0; i < part->index_count; i++)
        ASSERT_NEAR(part->vertices[part->indices[i]].position[0],
                    modes[_i].corners[i] - '0', 1e-9);
}

TEST(faces_without_normals_are_flat)
{
    const gf_geometry *part = part_of(
        ONE_PRIMITIVE("'indices': <SCALAR B 0 1 2 0 2 3>, 'attributes': "
                      "{'POSITION': <VEC3 f 0 0 0 1 0 0 0 1 0 0 0 1>}"));
    for (size_t i = 0; i < 6; i++)
        ASSERT_VEC3(part->vertices[part->indices[i]].normal, i >= 3, 0, i < 3,
                    1e-6);
}

TEST(a_colour_of_three_numbers_is_opaque)
{
    const gf_geometry *part = part_of(ONE_PRIMITIVE(
        "'material': 0, 'attributes': "
        "{" TRIANGLE_POSITIONS ", 'COLOR_0': <VEC3 f 1 .428082 0 1 0 0 1 0 "
        "0>}") ","
               "'materials': [{'alphaMode': 'BLEND', "
               "'pbrMetallicRoughness': "
               "{'baseColorFactor': [1, 0.5, 1, "
               "0.25]}}]");
    ASSERT_VEC3(part->vertices[0].color, 1, 0.5, 0, 1e-4);
    ASSERT_NEAR(part->vertices[0].color[3], 0.25, 1e-9);
}

TEST(instances_are_placed_within_their_node)
{
    const gf_geometry *part = part_of(
        "'extensionsRequired': ['EXT_mesh_gpu_instancing'],"
        "'nodes': [{'mesh': 0, 'scale': [2, 2, 2], 'extensions': "
        "{'EXT_mesh_gpu_instancing': {'attributes': {"
        "'TRANSLATION': <VEC3 f 0 0 0 5 0 0>, 'SCALE': <VEC3 f 1 1 1 3 3 3>,"
        "'ROTATION': <VEC4 bn 0 0 0 127 0 0 90 90>}}}}],"
        "'meshes': [{'primitives': [{'attributes': {" TRIANGLE_POSITIONS
        "}}]}]");
    ck_assert_uint_eq(part->vertex_count, 6);
    ASSERT_VEC3(part->vertices[1].position, 2, 0, 0, 1e-5);
    ASSERT_VEC3(part->vertices[4].position, 10, 6, 0, 1e-5);
}

TEST(a_mirroring_node_keeps_its_triangles_facing_out)
{
    geometry_expect_valid(part_of(
        "'nodes': [{'mesh': 0, 'scale': [-1, 1, 1]}], 'meshes': "
        "[{'primitives': [{'attributes': {" TRIANGLE_POSITIONS "}}]}]"));
}

TEST_LOOP(a_nodes_morph_weights_replace_those_of_its_mesh, 2)
{
    const gf_geometry *part = part_of(test_format(
        "'nodes': [{'mesh': 0 %s}], 'meshes': [{'weights': [0.5, 0],"
        "'primitives': [{'attributes': {" TRIANGLE_POSITIONS "}, 'targets': ["
        "{'POSITION': <VEC3 f 0 0 0 4 0 0 0 0 0>},"
        "{'POSITION': <VEC3 f 0 0 0 0 0 1 0 0 0>}]}]}]",
        _i ? ", 'weights': [0, 1]" : ""));
    ASSERT_VEC3(part->vertices[1].position, _i ? 1 : 3, 0, _i, 1e-6);
    geometry_expect_valid(part);
}

/* One white pixel. */
#define PIXEL                                                                  \
    "'images': [{'uri': 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAA" \
    "ABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg=='}],"       \
    "'textures': [{'source': 0}]"

TEST(each_texture_reaches_its_own_coordinates_from_the_vertex)
{
    const gf_geometry *part = part_of(ONE_PRIMITIVE(
        "'mode': 0, 'material': 0, 'attributes': {'POSITION': "
        "<VEC3 f 0 0 0>, 'TEXCOORD_0': <VEC2 f .5 .25>,"
        "'TEXCOORD_1': <VEC2 f .125 .75>}") "," PIXEL ","
                                            "'materials': "
                                            "[{'occlusionTexture': {'index': "
                                            "0, 'texCoord': 1},"
                                            "'pbrMetallicRoughness': "
                                            "{'baseColorTexture': {'index': 0, "
                                            "'extensions': "
                                            "{'KHR_texture_transform': "
                                            "{'scale': [2, 4], "
                                            "'offset': [1, 0]}}}}, "
                                            "'normalTexture': {'index': 0, "
                                            "'extensions': "
                                            "{'KHR_texture_transform': "
                                            "{'rotation': 1.5707963}}}}]");
    const float *uv = part->vertices[0].uv;
    ASSERT_NEAR(uv[0], 2, 1e-6);
    ASSERT_NEAR(uv[1], 1 - 1, 1e-6);
    ASSERT_NEAR(part->extras[0].uv1[0], 0.125, 1e-6);
    ASSERT_NEAR(part->extras[0].uv1[1], 1 - 0.75, 1e-6);
    /* A quarter turn takes (u, v) to (v, -u). */
    const gf_material_map map = gf_material_map_of(part, GF_MAP_NORMAL);
    for (size_t i = 0; i < 2; i++)
        ASSERT_NEAR(map.uv_transform[0][i] * uv[0] +
                        map.uv_transform[1][i] * uv[1] + map.uv_transform[2][i],
                    i ? 1 + 0.5 : 0.25, 1e-6);
}

#define PLAIN ONE_PRIMITIVE("'attributes': {" TRIANGLE_POSITIONS "}")
#define WITH(attributes)                                                       \
    ONE_PRIMITIVE("'attributes': {" TRIANGLE_POSITIONS "," attributes "}")
#define SKINNED(joints, weights, skin)                                         \
    "'nodes': [{'mesh': 0, 'skin': 0}, {}], 'skins': [{" skin "}], 'meshes': " \
    "[{'primitives': [{'mode': 0, 'attributes': {'POSITION': <VEC3 f 0 0 0>,"  \
    "'JOINTS_0': <VEC4 B " joints ">, 'WEIGHTS_0': <VEC4 f " weights ">}}]}]"
#define MOVED(sampler)                                                         \
    PLAIN ", 'animations': [{'channels': [{'sampler': 0, 'target': {'node': "  \
          "0, 'path': 'scale'}}], 'samplers': [{" sampler "}]}]"

static const struct {
    const char *members, *message;
} broken[] = {
    {PLAIN ", 'extensionsRequired': ['EXT_meshopt_compression']",
     "requires the extension EXT_meshopt_compression"},
    {PLAIN ", 'scene': 1", "scene is 1, but 'scenes' has 1 entries"},
    {PLAIN ", oops", "line 1, column"},
    {WITH("'NORMAL': <VEC3 f 0 0 1>"),
     "primitives[0].attributes.NORMAL has 1 elements for 3 positions"},
    {WITH("'NORMAL': <VEC2 f 0 0 0 0 0 0>"), "cannot have the type VEC2"},
    {WITH("'NORMAL': <VEC3 f 0 0 1 0 nan 1 0 0 1>"),
     "accessors[1] has a value that is not a finite number, in element 1"},
    {PLAIN ", 'accessors': [{'bufferView': 0, 'byteOffset': 4, "
           "'componentType': 5126, 'count': 3, 'type': 'VEC3'}]",
     "accessors[0] ends at byte 40 of a buffer view of 36"},
    {PLAIN ", 'accessors': [{'componentType': 5126, 'count': 4000000000, "
           "'type': 'VEC3'}]",
     "hold more than"},
    {ONE_PRIMITIVE("'indices': <SCALAR B 0 1 3>, 'attributes': "
                   "{" TRIANGLE_POSITIONS "}"),
     "has the index 3, but there are 3 vertices"},
    {ONE_PRIMITIVE("'mode': 1, 'attributes': {" TRIANGLE_POSITIONS "}"),
     "3 vertices, which do not make whole lines"},
    {ONE_PRIMITIVE("'material': 0, 'attributes': {" TRIANGLE_POSITIONS
                   "}") ", 'materials': [{'alphaMode': 'blend'}]",
     "materials[0].alphaMode cannot be 'blend'"},
    {SKINNED("1 0 0 0", "1 0 0 0", "'joints': [1]"),
     "uses the joint 1, but its skin has 1"},
    {SKINNED("0 0 0 0", "0 0 0 0", "'joints': [1]"), "no weight at all"},
    {SKINNED("0 0 0 0", "2 -1 0 0", "'joints': [1]"), "the weight -1"},
    {SKINNED("0 0 0 0", "1 0 0 0", "'joints': [2]"), "skins[0].joints[0] is 2"},
    {SKINNED("0 0 0 0", "1 0 0 0",
             "'joints': [0, 1], 'inverseBindMatrices': <MAT4 B 1 0 0 0 0 1 0 0 "
             "0 0 1 0 0 0 0 1>"),
     "has 1 matrices for 2 joints"},
    {MOVED("'input': <SCALAR f 1 0>, 'output': <VEC3 f 1 1 1 2 2 2>"),
     "goes back in time at key 1"},
    {MOVED("'input': <SCALAR f 0>, 'output': <VEC3 f 1 1 1>, "
           "'interpolation': 'CUBICSPLINE'"),
     "has 1 elements, and its 1 keys need 3"},
};

TEST_LOOP(a_fault_is_named_with_its_place_in_the_file, GF_COUNT(broken))
{
    gltf_write(broken[_i].members);
    world_expect_error("meshes: {it: {file: a.gltf}}", "a.gltf",
                       broken[_i].message);
}

TEST(a_buffer_that_is_cut_short_is_refused)
{
    gltf_write(PLAIN);
    ck_assert_int_eq(truncate("a.bin", 30), 0);
    world_expect_error("meshes: {it: {file: a.gltf}}", "a.gltf",
                       "buffers[0] is cut short: it has 30 of its 36 bytes");
}
