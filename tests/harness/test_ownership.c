/* Which goldens a project may replace or remove. */
#include "project.h"

#define SHARED " --goldens ../goldens"

/* A and B both have the scene `both`, and one scene of their own. A wrote the
 * golden of `both`. */
static void share_goldens(void)
{
    write_still("both", "vec3(level)");
    write_still("a", "vec3(1)");
    test_expect(0,
                "mkdir A B && cp -r scenes A && mv scenes/a.yaml scenes/b.yaml "
                "&& mv scenes B && cd A && goldframe test --update" SHARED
                " && cd ../B && goldframe test --update" SHARED);
}

TEST(a_project_prunes_only_its_own_goldens_from_a_shared_folder)
{
    share_goldens();
    test_expect(0,
                "cd B && rm scenes/both.yaml && goldframe test --prune" SHARED);
    test_expect(0, "cd A && goldframe test --prune" SHARED);
    ck_assert_str_eq(files_in("goldens"),
                     "a/00000.png b/00000.png both/00000.png ");
    test_expect(
        0, "rm -r B && mkdir far && mv A far/moved && cd far/moved && rm "
           "scenes/a.yaml && goldframe test --prune --goldens ../../goldens");
    ck_assert_str_eq(files_in("goldens"), "b/00000.png both/00000.png ");
}

TEST(a_copy_of_a_project_keeps_what_the_original_uses)
{
    share_goldens();
    test_expect(0, "cp -r A C && cd C && rm scenes/a.yaml && goldframe test "
                   "--prune" SHARED);
    ck_assert(gf_file_exists("goldens/a/00000.png"));
    test_expect(0, "cd C && goldframe test --update --set level=1" SHARED);
    test_expect(0, "rm -r A && cd C && goldframe test --prune --update" SHARED);
    ck_assert(!gf_file_exists("goldens/a"));
}

TEST(a_scene_of_the_same_name_does_not_take_another_project_s_golden)
{
    share_goldens();
    const char *before = snapshot("goldens");
    ASSERT_CONTAINS(
        test_expect(2, "cd B && goldframe test --update --set level=1" SHARED)
            .err,
        "another project");
    test_expect(1, "cd B && goldframe test --set level=1" SHARED);
    test_expect(2, "cd B && goldframe approve --all" SHARED);
    ck_assert_str_eq(snapshot("goldens"), before);
    test_expect(0, "cd B && goldframe approve --all --force" SHARED);
    test_expect(
        0, "cd B/scenes && goldframe test . --update --goldens ../../goldens");
}

TEST(projects_that_share_goldens_through_a_link_keep_each_other_s)
{
    write_still("a", "vec3(1)");
    test_expect(0,
                "mkdir A B && cp -r scenes A && mv scenes/a.yaml scenes/b.yaml "
                "&& mv scenes B && cd A && goldframe test --update && cd ../B "
                "&& ln -s ../A/reference_images . && goldframe test --update "
                "--prune && cd ../A && goldframe test --prune");
    ck_assert_str_eq(files_in("A/reference_images"),
                     "a/00000.png b/00000.png ");
    ck_assert(!gf_file_exists("A/.goldframe-project"));

    /* They stay their writers' even when the scenes have changed places. */
    const char *before = snapshot("A/reference_images");
    test_expect(0, "mv A/scenes s && mv B/scenes A && mv s B/scenes");
    test_expect(2, "cd A && goldframe test --update --size 8");
    test_expect(2, "cd B && goldframe test --update --size 8");
    ck_assert_str_eq(snapshot("A/reference_images"), before);
}

TEST(goldens_that_were_copied_elsewhere_can_be_updated)
{
    write_still("a", "vec3(level)");
    test_expect(
        0, "goldframe test --update && mkdir -p x/y && cp -r reference_images "
           "x/y/g && goldframe test --update --set level=1 --goldens x/y/g");
}

TEST(pruning_keeps_what_the_user_put_among_the_goldens)
{
    write_still("a", "vec3(1)");
    test_expect(
        0, "goldframe test --update && goldframe render scenes/a.yaml -o "
           "photo.png && cd reference_images && mkdir photos && cp "
           "../photo.png photos/20240612.png && cp ../photo.png a/00007.png && "
           "cp a/00000.png a/00000.old.png && cp -r a saved");
    const char *before = snapshot("reference_images");
    ASSERT_CONTAINS(test_expect(0, "goldframe test --prune").err,
                    "nothing proves");
    ck_assert_str_eq(snapshot("reference_images"), before);
}

TEST(a_broken_link_among_the_scenes_is_an_error)
{
    write_still("a", "vec3(1)");
    test_expect(0, "cp -r scenes lib && ln -s ../lib scenes/lib && ln -s "
                   "../lib scenes/_own && goldframe test --update scenes "
                   "scenes/_own && rm -r lib");
    const char *before = snapshot("reference_images");
    ASSERT_CONTAINS(test_expect(2, "goldframe test").err,
                    "'scenes/lib' is a link that leads nowhere");
    test_expect(2, "goldframe test --prune");
    ck_assert_str_eq(snapshot("reference_images"), before);
    test_expect(0, "rm scenes/lib && goldframe test --prune");
    ck_assert_str_eq(files_in("reference_images"),
                     "_own/a/00000.png a/00000.png ");
}

TEST(a_golden_that_a_variant_reads_is_neither_replaced_nor_pruned)
{
    write_still("a", "vec3(level)");
    test_expect(
        0,
        "goldframe test --update && cp reference_images/a/00000.png copy.png");
    test_write("scenes/z.yaml",
               "size: 4x4\nparams: {level: 0, image: ../copy.png}\n"
               "passes: [{draws: [{sprite: [0, 0, 1, 1], uniforms: {image: "
               "image}}]}]\n"
               "test: {frames: [0], variants: {v: {params: {image: "
               "../reference_images/a/00000.png}}}}\n");
    test_expect(0, "goldframe test --update");
    const char *before = snapshot("reference_images");
    ASSERT_CONTAINS(test_expect(2, "goldframe test --update --set level=1").err,
                    "which this run reads");
    test_expect(1, "goldframe test --set level=1");
    test_expect(2, "goldframe approve --all");
    test_expect(0, "rm scenes/a.yaml && goldframe test --prune");
    ck_assert_str_eq(snapshot("reference_images"), before);
}

/* Each prints an accept command of the run in ci/. */
static const char *const accept_commands[] = {
    "grep -o 'goldframe approve.*' ci/log",
    "grep -o 'goldframe approve.*' ci/summary",
    "grep -o 'goldframe approve.*' ci/junit.xml",
};

TEST_LOOP(an_accept_command_takes_only_the_picture_that_was_reviewed,
          GF_COUNT(accept_commands))
{
    write_still("a", "vec3(level)");
    test_expect(1, "goldframe test --update && GITHUB_STEP_SUMMARY=summary "
                   "goldframe test --set level=1 --junit junit.xml >log");
    test_expect(0, "mv goldframe-results ci && mv log summary junit.xml ci");
    const char *command =
        test_expect(0, "%s | tr -d '\\n'", accept_commands[_i]).out;
    test_expect(1, "goldframe test --set level=0");
    ASSERT_CONTAINS(test_expect(2, "%s", command).err,
                    "not the pictures that the report showed");
    test_expect(
        0, "goldframe test && %s --from ci && goldframe test --set level=1",
        command);
}

TEST(the_summary_names_a_new_golden_of_one_flat_colour)
{
    write_still("flat", "vec3(1, 0, 0)");
    write_still("dot", "vec3(gl_FragCoord.x > 31.0 && gl_FragCoord.y < 1.0)");
    const char *out = test_expect(0, "goldframe test --update").out;
    ASSERT_CONTAINS(out, "'flat' at frame 0 is one flat colour, #ff0000");
    ck_assert_ptr_null(strstr(out, "'dot' at"));
}

TEST(a_failed_probe_shows_the_digits_that_differ)
{
    test_write("scenes/a.yaml",
               "size: 4x4\npasses: [{format: rgba32f, fragment: {code: 'void "
               "main() { gl_FragColor = vec4(21.2578125, 0, 0, 1); }'}}]\n"
               "test: {frames: [], probes: [{pixel: [0, 0], color: [21.26, 0, "
               "0], tolerance: 0.001}]}\n");
    ASSERT_CONTAINS(test_expect(1, "goldframe test").out,
                    "is [21.258, 0, 0], not [21.26, 0, 0]");
}
