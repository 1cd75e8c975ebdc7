/* Every glTF file of assimp-testmodels draws, or is refused for its fault. */
#include "base/text.h"
#include "fixture.h"
#include "support/picture.h"

#include <math.h>
#include <string.h>

#define SAMPLES "/usr/share/assimp/models/"

static const struct {
    const char *path, *reason;
} refused[] = {
    {"glTF/BoxTextured-glTF-Binary/", "binary glTF 1.0"},
    {"techniqueWebGL/", "requires the extension KHR_technique_webgl"},
    {"BoxWithInfinites", "not a finite number"},
    {"glTF2/IncorrectVertexArrays/", "35 vertices"},
    {"/AllIndicesOutOfRange.gltf", "the index 65535"},
    {"/IndexOutOfRange.gltf", "the index 255"},
    {"MissingBin/", "No such file"},
    {"RecursiveNodes/", "its own ancestor"},
    {"sceneWrongType", "scene must be an index"},
    {"NoScene", "'scenes' has 0 entries"},
    {"SceneWithoutNodes", "no geometry"},
    {"texcoord_crash", "TEXCOORD_0 is missing"},
    {"badArray", "primitives must be an array"},
    {"badExtension", "KHR_texture_transform must be an object"},
    {"badNumber", "scale must be a number"},
    {"badObject", "pbrMetallicRoughness must be an object"},
    {"badUint", "index must be an index"},
};

static const char *reason_for(const char *path)
{
    for (size_t i = 0; i < GF_COUNT(refused); i++) {
        if (strstr(path, refused[i].path))
            return refused[i].reason;
    }
    return NULL;
}

static bool has_samples(void)
{
    const bool present = gf_file_exists(SAMPLES "glTF2");
    if (!present)
        test_skip("assimp-testmodels is not installed");
    return present;
}

static int count_drawn(const gf_image *image, int left, int width)
{
    int count = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = left; x < left + width; x++)
            count += test_pixel(image, x, y)[3] > 0;
    }
    return count;
}

/* Those that draw stand side by side, 32 pixels apart. */
TEST(each_sample_draws_or_is_refused_for_its_fault)
{
    if (!has_samples())
        return;
    char *paths = (char *)test_format(
        "%s", test_expect(0, "find " SAMPLES "glTF " SAMPLES
                             "glTF2 -name '*.gltf' -o -name '*.glb'")
                  .out);
    const char *meshes = "", *draws = "", *drawn[128];
    int count = 0;
    for (const char *path; (path = strsep(&paths, "\n")) && *path;) {
        if (reason_for(path)) {
            test_write("bad.yaml",
                       test_format("{meshes: {it: {file: %s}}, passes: "
                                   "[{draws: {mesh: it}}]}",
                                   path));
            ASSERT_CONTAINS(test_expect(2, "goldframe check bad.yaml").err,
                            reason_for(path));
            continue;
        }
        meshes =
            test_format("%s m%d: {file: %s, fit: true},", meshes, count, path);
        draws = test_format("%s {mesh: m%d, position: [%d, 0, 0], rotate: [20, "
                            "20, 0]},",
                            draws, count, 4 * count + 2);
        ck_assert_int_lt(count, GF_COUNT(drawn));
        drawn[count++] = path;
    }
    ck_assert_int_ge(count, 30);
    test_write("s.yaml",
               test_format("size: %dx32\nalpha: true\ncamera: {position: [%d, "
                           "0, 9], target: [%d, 0, 0], orthographic: 4}\n"
                           "meshes: {%s}\npasses: [{draws: [%s]}]",
                           32 * count, 2 * count, 2 * count, meshes, draws));
    const gf_image *image = test_render("s.yaml --frames 0");
    for (int i = 0; i < count; i++) {
        const int pixels = count_drawn(image, 32 * i, 32);
        ck_assert_msg(pixels >= 20 && pixels < 32 * 32, "%s has %d pixels",
                      drawn[i], pixels);
    }
}

static double volume_of(const char *path)
{
    test_world *model = world_load(
        test_format("meshes: {it: {file: " SAMPLES "glTF2/%s}}", path),
        "mesh: it");
    const gf_geometry *parts = world_geometry(model, 0);
    double volume = 0;
    for (size_t i = 0; i < model->drawable.part_count; i++)
        volume += geometry_volume(&parts[i]);
    return volume;
}

TEST(a_model_compressed_with_draco_encloses_what_its_original_does)
{
    if (has_samples())
        ASSERT_NEAR(
            volume_of("draco/2CylinderEngine.gltf") /
                volume_of("2CylinderEngine-glTF-Binary/2CylinderEngine.glb"),
            1, 0.005);
}

TEST(the_limit_of_draco_is_named)
{
    if (!has_samples())
        return;
    test_write(
        "s.yaml",
        "{meshes: {it: {file: big.gltf}}, passes: [{draws: {mesh: it}}]}");
    test_expect(
        0, "cp " SAMPLES
           "glTF2/draco/* . && sed -E 's/(\"count\" *: *)[0-9]+/\\170002/' "
           "2CylinderEngine.gltf >big.gltf");
    ASSERT_CONTAINS(test_expect(2, "goldframe check s.yaml").err,
                    "has 70002 vertices, and Assimp 5.2 decodes at most 65536");
}
