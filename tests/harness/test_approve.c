#include "project.h"

/* Leaves in ci/ candidates for frames 0 and 5 of the scenes a and b. */
static void fail_in_ci(void)
{
    write_scene("a", "vec3(level)", "test: {frames: [0, 5]}");
    write_scene("b", "vec3(level)", "test: {frames: [0, 5]}");
    test_expect(0, "goldframe test --update --set level=0");
    test_expect(1, "goldframe test --out ci");
}

TEST(chosen_candidates_become_goldens_without_rendering)
{
    fail_in_ci();
    const test_result run =
        test_expect(0, "mv scenes away && goldframe approve --from ci a "
                       "b/00005.png && mv away scenes");
    ck_assert_str_eq(run.out, "approved reference_images/a/00000.png\n"
                              "approved reference_images/a/00005.png\n"
                              "approved reference_images/b/00005.png\n");
    test_expect(1, "goldframe test");
    ck_assert_str_eq(files_in("goldframe-results/actual"), "b/00000.png ");
    test_expect(0, "cd scenes && goldframe approve ../ci --all");
    test_expect(0, "goldframe test");
}

TEST(one_bad_choice_approves_nothing)
{
    fail_in_ci();
    const char *before = snapshot("reference_images");
    test_expect(2, "goldframe approve --from ci");
    test_expect(2, "goldframe approve --from nowhere --all");
    ASSERT_CONTAINS(test_expect(2, "goldframe approve --from ci a c").err,
                    "no candidate for 'c'");
    ASSERT_CONTAINS(test_expect(2, "cp ci/diff/b/00005.png ci/actual/b && "
                                   "goldframe approve --from ci --all")
                        .err,
                    "not the picture that the test saved");
    ck_assert_str_eq(snapshot("reference_images"), before);
}

TEST(old_results_do_not_replace_a_newer_golden_unless_forced)
{
    fail_in_ci();
    test_expect(0, "goldframe test --update --set level=1");
    ASSERT_CONTAINS(test_expect(2, "goldframe approve --from ci a").err,
                    "has changed since the test ran");
    test_expect(0, "goldframe test --set level=1");
    test_expect(0, "goldframe approve --from ci a --force && goldframe test a");
}

static const char *const tamperings[][2] = {
    {"sed -i 's|\"name\": \"a\"|\"name\": \"../a\"|' $R", "'name'"},
    {"sed -i \"s|\\\"name\\\": \\\"a\\\"|\\\"name\\\": \\\"$PWD/a\\\"|\" $R",
     "'name'"},
    {"sed -i 's|\"file\": \"00000|&/../../00000|' $R", "'file'"},
    {"sed -i 's|\"file\": \"00000.png|\"file\": \"Makefile|' $R", "'file'"},
    {"sed -i 's|_name\": \"|&../|' $R", "'renderer_name'"},
    {"sed -i 's|\"reference_images\"|\"scenes\"|' $R", "--goldens"},
    {"sed -i 's|\"reference_images\"|\"../reference_images\"|' $R",
     "--goldens"},
    {"sed -i 's|\"version\": 1|\"version\": 2|' $R", "version 2"},
    {"truncate -s 300 $R", "not valid JSON"},
    {"echo '[]' >$R", "'format'"},
    {"mv ci/actual/a ci/moved && ln -s ../moved ci/actual/a", "is a link"},
    {"rm ci/actual/a/00000.png && mkfifo ci/actual/a/00000.png", "pipe"},
};

TEST(a_results_folder_cannot_choose_what_is_read_or_written)
{
    fail_in_ci();
    test_expect(0, "mv ci saved");
    const char *before = snapshot(". -path ./ci -prune -o");
    for (size_t i = 0; i < GF_COUNT(tamperings); i++) {
        test_expect(0, "rm -rf ci && cp -r saved ci && R=ci/results.json && %s",
                    tamperings[i][0]);
        ASSERT_CONTAINS(
            test_expect(2, "goldframe approve --from ci --all --force").err,
            tamperings[i][1]);
        ck_assert_str_eq(snapshot(". -path ./ci -prune -o"), before);
    }
}

TEST(odd_names_choose_no_other_scene_and_hold_none_back)
{
    write_still("fx[1]", "vec3(1)");
    write_still("fx1", "vec3(1)");
    write_still("l\xE9", "vec3(1)");
    test_expect(1, "goldframe test");
    test_expect(0, "goldframe approve 'fx[1]' && goldframe approve 'fx\\[1]'");
    ck_assert_str_eq(files_in("reference_images"), "fx[1]/00000.png ");
    ASSERT_CONTAINS(test_expect(0, "goldframe approve --all").err, "not UTF-8");
    test_expect(0, "goldframe test fx1 && goldframe test --update");
}

TEST(the_printed_command_gives_each_project_its_own_goldens)
{
    write_still("a", "vec3(0)");
    write_still("b", "vec3(1)");
    test_expect(0, "for p in a b; do mkdir -p $p/scenes $p/reference_images && "
                   "mv scenes/$p.yaml $p/scenes; done");
    test_expect(0, "cd scenes && goldframe test ../a/scenes ../b/scenes | grep "
                   "-o 'goldframe approve.*' | sh");
    ck_assert_str_eq(files_in("a/reference_images"), "a/00000.png ");
    ck_assert_str_eq(files_in("b/reference_images"), "b/00000.png ");
}
