#include "project.h"

/* Afterwards, a/00005.png and gone/ are unused, and everything else is not. */
static void outgrow_goldens(void)
{
    write_scene("a", "vec3(level)", "test: {frames: [0, 5]}");
    write_still("gone", "vec3(1)");
    write_still("sub/b", "vec3(1)");
    test_expect(0,
                "cp scenes/gone.yaml scenes/_private.yaml && "
                "echo 'void main() { gl_FragColor = vec4(1); }' | "
                "tee bare.frag >scenes/gone.frag && "
                "goldframe test --update --size 32x16 scenes bare.frag "
                "scenes/_private.yaml && rm scenes/gone.yaml && "
                "touch reference_images/README.md reference_images/a/logo.png");
    write_still("a", "vec3(level)");
}

#define UNUSED                                                                 \
    "[\"reference_images/a/00005.png\",\"reference_images/gone/00000.png\"]"

TEST(unused_goldens_are_listed_and_removed_only_on_request)
{
    outgrow_goldens();
    const char *before = snapshot("reference_images");
    ASSERT_CONTAINS(test_expect(0, "goldframe test --update").out,
                    "unused  reference_images/gone/00000.png");
    ck_assert_str_eq(json_at(RESULTS, "unused"), UNUSED);
    ck_assert_str_eq(snapshot("reference_images"), before);

    ASSERT_CONTAINS(test_expect(0, "goldframe test --prune").err,
                    "'bare.frag' has goldens, but was not tested");
    ck_assert_str_eq(files_in("reference_images"),
                     "README.md _private/00000.png a/00000.png a/logo.png "
                     "bare/00000.png bare/00060.png bare/00119.png "
                     "sub/b/00000.png ");
    ck_assert(!gf_file_exists("reference_images/gone"));
}

TEST(a_partial_or_failed_run_removes_nothing)
{
    outgrow_goldens();
    const char *before = snapshot("reference_images");
    test_expect(2, "goldframe test --prune --only a");
    test_expect(2, "goldframe test --prune --shard 1/2");
    test_expect(2, "goldframe test --prune --fps 60");
    test_expect(2, "goldframe test --prune scenes nowhere/");
    test_expect(0, "goldframe test --prune scenes/sub");
    test_expect(0, "goldframe test --prune scenes/sub/b.yaml");
    test_expect(0, "mkdir ../$$ && cp scenes/sub/b.yaml ../$$/new.yaml && "
                   "goldframe test --update --prune ../$$ && "
                   "rm -r reference_images/new");
    write_still("sub/b", "vec3(0)");
    ASSERT_CONTAINS(test_expect(1, "goldframe test --prune").err,
                    "no golden was removed");
    write_still("sub/b", "broken");
    test_expect(2, "goldframe test --prune --update");
    ck_assert_str_eq(json_at(RESULTS, "unused"), UNUSED);
    ck_assert_str_eq(snapshot("reference_images"), before);
}

TEST(an_empty_folder_does_not_prove_that_its_scenes_are_gone)
{
    write_still("own", "vec3(1)");
    test_expect(0, "cp -r scenes lib && mv lib scenes/ && goldframe test "
                   "--update && rm scenes/lib/*");
    ASSERT_CONTAINS(test_expect(0, "goldframe test --prune").err, "kept");
    test_expect(0, "test -d reference_images/lib/own && rmdir scenes/lib && "
                   "goldframe test --prune && test ! -e reference_images/lib");
}

TEST(a_golden_that_a_link_leads_to_is_in_use)
{
    write_still("old", "vec3(1)");
    test_expect(0,
                "goldframe test --update && mv scenes/old.yaml scenes/new.yaml"
                "&& ln -s old reference_images/new && "
                "goldframe test --prune && goldframe test");
}

TEST(a_shader_cannot_take_the_goldens_of_the_scene_that_shares_its_name)
{
    write_scene("fog", "vec3(1)", "test: {frames: [0, 5]}");
    test_write("scenes/fog.frag", "void main() { gl_FragColor = vec4(1); }");
    test_expect(0, "goldframe test --update");
    const char *before = snapshot("reference_images");
    ASSERT_CONTAINS(
        test_expect(2, "goldframe test scenes/fog.frag --update").err,
        "is a golden of 'scenes/fog.yaml'");
    ck_assert_str_eq(snapshot("reference_images"), before);
    test_expect(0,
                "goldframe test scenes/fog.frag --size 32x16 --update --prune"
                " && goldframe test");
}

TEST(a_shader_keeps_its_goldens_whatever_bytes_its_name_has)
{
    write_still("a", "vec3(1)");
    test_write("caf\xE9[1].frag", "void main() { gl_FragColor = vec4(1); }");
    test_expect(0, "goldframe test --update --size 32x16 scenes caf*.frag");
    const char *before = snapshot("reference_images");
    test_expect(0, "goldframe test --prune");
    ck_assert_str_eq(snapshot("reference_images"), before);
}

TEST(a_scene_outside_the_project_keeps_its_goldens_while_it_exists)
{
    write_still("a", "vec3(1)");
    test_expect(
        0,
        "mkdir -p project/reference_images && cp -r scenes project && "
        "mkdir other && cp scenes/* other && mv other/a.yaml other/b.yaml && "
        "cd project && goldframe test --update scenes ../other/b.yaml");
    ASSERT_CONTAINS(test_expect(0, "cd project && goldframe test --prune").err,
                    "'../other/b.yaml' has goldens, but was not tested");
    ck_assert(gf_file_exists("project/reference_images/b/00000.png"));
    test_expect(0, "rm other/b.yaml && cd project && goldframe test --prune");
    ck_assert(!gf_file_exists("project/reference_images/b"));
}
