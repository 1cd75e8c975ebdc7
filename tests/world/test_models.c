#include "base/text.h"
#include "fixture.h"

#include <sys/stat.h>

#define SAMPLES "/usr/share/assimp/models/"
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
#define PLY_HEAD                                                               \
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty "     \
    "float y\nproperty float z\n"

static const char *scene_with(const char *path)
{
    return test_format("meshes: {it: {file: '%s'}}", path);
}

static test_world *load_model(const char *path)
{
    test_world *fixture = world_load(scene_with(path), "mesh: it");
    world_geometry(fixture, 0);
    return fixture;
}

static bool has_samples(void)
{
    bool present = gf_file_exists(SAMPLES "OBJ/box.obj");
    if (!present)
        test_skip("assimp-testmodels is not installed");
    return present;
}

static bool was_read(const test_world *fixture, const char *ending)
{
    for (size_t i = 0; i < fixture->inputs.files.count; i++) {
        const gf_input *input = &fixture->inputs.files.items[i];
        if (input->hash && gf_text_ends(input->path, ending))
            return true;
    }
    return false;
}

static const struct {
    const char *path;
    bool textured;
} cubes[] = {
    {"OBJ/box.obj", false},
    {"PLY/cube_binary.ply", false},
    {"glTF2/BoxTextured-glTF/BoxTextured.gltf", true},
    {"glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf", true},
    {"glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", true},
};

TEST_LOOP(a_real_cube_has_volume_1_and_its_texture, GF_COUNT(cubes))
{
    if (!has_samples())
        return;
    const gf_geometry *cube =
        load_model(test_format(SAMPLES "%s", cubes[_i].path))->drawable.parts;
    ck_assert_uint_eq(cube->index_count, 36);
    ASSERT_NEAR(fabs(geometry_volume(cube)), 1, 1e-5);
    ck_assert_int_eq(cube->texture && cube->texture->image.width > 1,
                     cubes[_i].textured);
}

TEST(a_model_has_a_part_for_each_texture_and_notes_its_side_files)
{
    if (!has_samples())
        return;
    test_world *spider = load_model(SAMPLES "OBJ/spider.obj");
    ck_assert_uint_eq(spider->drawable.part_count, 4);
    ck_assert(was_read(spider, "spider.obj") &&
              was_read(spider, "spider.mtl") &&
              was_read(spider, "SpiderTex.jpg"));
    ck_assert(
        was_read(load_model(SAMPLES "glTF2/BoxTextured-glTF/BoxTextured.gltf"),
                 "BoxTextured0.bin"));
}

/* The sample's last square has offset (-0.2, -0.1), rotation 0.3 and scale 1.5.
 */
TEST(a_gltf_texture_transform_follows_the_specification)
{
    if (!has_samples())
        return;
    const gf_drawable *model =
        &load_model(SAMPLES "glTF2/textureTransform/TextureTransformTest.gltf")
             ->drawable;
    double u = -0.2 + 1.5 * (cos(0.3) + sin(0.3)),
           v = -0.1 + 1.5 * (cos(0.3) - sin(0.3));
    size_t found = 0;
    for (const gf_geometry *part = model->parts;
         part < model->parts + model->part_count; part++) {
        for (size_t i = 0; i < part->vertex_count; i++)
            found += fabs(part->vertices[i].uv[0] - u) +
                         fabs(part->vertices[i].uv[1] - (1 - v)) <
                     1e-5;
    }
    ck_assert_uint_eq(found, 2); /* flat faces do not share the corner */
}

TEST(an_obj_takes_its_colours_from_the_material_file_beside_it)
{
    test_write("paint.mtl", "newmtl red\nKd 0 0 1\n");
    test_write("my props/paint.mtl", "newmtl red\r\nKd 1 0.5 0\r\nd 0.25\r\n");
    test_write("my props/100% é.OBJ",
               "mtllib paint.mtl\n" TRIANGLE "usemtl red\nf 1 2 3\n");
    const gf_geometry *part = load_model("my props/100% é.OBJ")->drawable.parts;
    geometry_expect_valid(part);
    ASSERT_VEC3(part->vertices[0].color, 1, 0.5, 0, 1e-6);
    ASSERT_NEAR(part->vertices[0].color[3], 0.25, 1e-6);
}

TEST(a_renamed_obj_finds_the_material_file_of_its_own_name)
{
    test_write("new.mtl", "newmtl red\nKd 1 0 0\n");
    test_write("new.obj", "mtllib old.mtl\n" TRIANGLE "usemtl red\nf 1 2 3\n");
    const gf_geometry *part = load_model("new.obj")->drawable.parts;
    ASSERT_VEC3(part->vertices[0].color, 1, 0, 0, 1e-6);
}

TEST(a_ply_keeps_its_vertex_colours)
{
    test_write("a.ply", PLY_HEAD
               "property uchar red\nproperty uchar green\nproperty uchar "
               "blue\nelement face 1\nproperty list uchar int "
               "vertex_indices\nend_header\n"
               "0 0 0 255 0 0\n1 0 0 0 51 0\n0 1 0 0 0 255\n3 0 1 2\n");
    const gf_geometry *part = load_model("a.ply")->drawable.parts;
    ASSERT_VEC3(part->vertices[1].color, 0, 0.2, 0, 1e-6);
    ASSERT_NEAR(part->vertices[1].color[3], 1, 1e-6);
}

TEST(a_ply_with_no_faces_is_a_cloud_of_points)
{
    test_write("a.ply", PLY_HEAD "end_header\n0 0 0\n1 0 0\n0 1 0\n");
    const gf_geometry *part = load_model("a.ply")->drawable.parts;
    ck_assert_int_eq(part->primitive, GF_PRIMITIVE_POINTS);
    ck_assert_uint_eq(part->index_count, 3);
    ASSERT_VEC3(part->vertices[part->indices[2]].position, 0, 1, 0, 1e-9);
}

TEST(a_binary_ply_may_begin_with_the_byte_of_a_line_feed)
{
    static const char ply[] =
        "ply\nformat binary_little_endian 1.0\nelement vertex 1\nproperty "
        "uchar x\nproperty uchar y\nproperty uchar z\nend_header\n\n\2\3";
    test_write("a.ply", ply);
    const gf_geometry *part = load_model("a.ply")->drawable.parts;
    ASSERT_VEC3(part->vertices[0].position, 10, 2, 3, 1e-9);
}

TEST_LOOP(a_byte_order_mark_and_no_last_line_end_change_nothing, 2)
{
    const char *name = _i ? "a.ply" : "a.obj";
    test_write(name,
               _i ? "\xEF\xBB\xBF" PLY_HEAD
                    "element face 1\nproperty list uchar int "
                    "vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2"
                  : "\xEF\xBB\xBF" TRIANGLE "f 1 2 3");
    const gf_geometry *part = load_model(name)->drawable.parts;
    ck_assert_uint_eq(part->index_count, 3);
    ASSERT_VEC3(part->vertices[part->indices[2]].position, 0, 1, 0, 1e-9);
}

TEST(an_stl_with_no_normals_gets_them_and_is_white)
{
    test_write("a.stl",
               "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex "
               "1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid a\n");
    const gf_geometry *part = load_model("a.stl")->drawable.parts;
    geometry_expect_valid(part);
    ASSERT_VEC3(part->vertices[0].color, 1, 1, 1, 1e-6);
}

/* The buffer holds (0, 0, 0), (1, 0, 0) and (0, 1, 0). */
static const char *gltf_with(const char *uri)
{
    return test_format(
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": "
        "[{\"nodes\": [0]}],"
        "\"nodes\": [{\"translation\": [5, 0, 0], \"children\": [1]}, "
        "{\"scale\": [2, 2, 2], \"mesh\": 0}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, "
        "\"material\": 0}]}],"
        "\"materials\": [{\"pbrMetallicRoughness\": {\"baseColorFactor\": "
        "[0.214041, 1, 0, 1]}}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, "
        "\"count\": 3, \"type\": \"VEC3\"}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}], \"buffers\": "
        "[{\"byteLength\": 36, \"uri\": \"%s\"}]}",
        uri);
}

TEST(a_gltf_is_placed_by_its_nodes_and_its_colours_are_encoded)
{
    test_write("a.gltf",
               gltf_with("data:application/"
                         "octet-stream;base64,"
                         "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"));
    const gf_geometry *part = load_model("a.gltf")->drawable.parts;
    ASSERT_VEC3(part->vertices[1].position, 7, 0, 0, 1e-6);
    ASSERT_VEC3(part->vertices[1].color, 0.5, 1, 0, 1e-4);
}

TEST(a_url_in_a_model_is_only_a_missing_file)
{
    test_write("a.gltf", gltf_with("https://example.invalid/a.bin"));
    world_expect_error(scene_with("a.gltf"), "'a.gltf", "a.bin");
}

static const struct {
    const char *name, *text, *message;
} broken[] = {
    {"a.obj", "", "cannot read model"},
    {"a.obj", TRIANGLE "f 1 2 9\n", "cannot read model"},
    {"a.obj", "v 0 0 nan\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "not a finite number"},
    {"a.obj", "mtllib gone.mtl\n" TRIANGLE "f 1 2 3\n", "gone.mtl"},
    {"a.obj", "mtllib pipe.mtl\n" TRIANGLE "f 1 2 3\n", "pipe.mtl"},
    {"a.obj", "mtllib bare.mtl\n" TRIANGLE "usemtl m\nf 1/1 2/2 3/3\n",
     "gone.png"},
    {"a.gltf", "{\"asset\": ", "cannot read model"},
    {"a.glb", "glTF and then nothing of use", "cannot read model"},
    {"a.stl", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
    {"a.ply",
     PLY_HEAD "element face 1\nproperty list uchar int "
              "vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 7\n",
     "cannot read model"},
    {"a.ply", PLY_HEAD, "no whole PLY header"},
    {"a.ply", PLY_HEAD "end_header\n0 0 0\n1 0 0\n", "cut short"},
    {"a.ply",
     "ply\nformat binary_big_endian 1.0\nelement vertex 4000000000\nproperty "
     "float x\nend_header\nabcd",
     "cut short"},
    {"a.stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n",
     "cut short"},
    {"a.obj", TRIANGLE "f 1 2 3\nf 3 2", "cut short"},
    {"a.obj", TRIANGLE "f 1 2 3\nf", "cut short"},
    {"a.obj", TRIANGLE "f 1/1 2/2 3/", "cut short"},
    {"a.obj", TRIANGLE "f 1/1 2/2 3\r\n", "cut short"},
    {"a.obj", TRIANGLE "f 1 2 3\nv 1 2", "cut short"},
    {"a.blend", "BLENDER", "not a kind of model"},
};

TEST_LOOP(a_broken_model_gets_a_located_error, GF_COUNT(broken))
{
    ck_assert_int_eq(mkfifo("pipe.mtl", 0600), 0);
    test_write("bare.mtl", "newmtl m\nmap_Kd C:\\art\\gone.png\n");
    test_write(broken[_i].name, broken[_i].text);
    world_expect_error(scene_with(broken[_i].name), "'a.", broken[_i].message);
}

TEST(a_pipe_named_as_a_model_does_not_hang)
{
    ck_assert_int_eq(mkfifo("a.obj", 0600), 0);
    world_expect_error(scene_with("a.obj"), "'a.obj", "a.obj");
}
