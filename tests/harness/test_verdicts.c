/* `goldframe test` under the contract: statuses, goldens and --update. */
#include "project.h"
#include "support/picture.h"

#include <string.h>

TEST(a_missing_golden_fails_and_leaves_a_candidate_until_it_is_updated)
{
    write_scene("fx/a", "vec3(u_time, level, 0)", "");
    ASSERT_CONTAINS(test_expect(1, "goldframe test").out,
                    "'reference_images/fx/a/00005.png' is missing");
    ck_assert(!gf_file_exists("reference_images"));
    ASSERT_PIXEL(test_picture("goldframe-results/actual/fx/a/00009.png"), 3, 3,
                 229.5, 127.5, 0, 0.6);

    test_expect(0, "goldframe test --update");
    ck_assert_str_eq(files_in("reference_images"),
                     "fx/a/00000.png fx/a/00005.png fx/a/00009.png ");
    ASSERT_CONTAINS(test_expect(0, "goldframe test").out, "1 scene: 1 passed");
    ck_assert_str_eq(files_in("goldframe-results"), "index.html results.json ");
    test_expect(0, "goldframe render scenes/fx/a.yaml --frames 5 -o f.png && "
                   "goldframe diff --metric exact f.png "
                   "reference_images/fx/a/00005.png");
}

TEST(update_rewrites_only_what_fails)
{
    write_scene("a", "vec3(level)", "");
    test_expect(0, "goldframe test --update");
    const char *first = snapshot("reference_images/a/00000.png");
    const char *all = snapshot("reference_images");

    write_scene("a", "vec3(level + u_time)", "");
    ASSERT_CONTAINS(test_expect(1, "goldframe test").out,
                    "frame 5: 512 pixels");
    ck_assert_str_eq(snapshot("reference_images"), all);
    ck_assert(gf_file_exists("goldframe-results/diff/a/00005.png"));
    test_expect(0, "goldframe test --update && goldframe test");
    ck_assert_str_eq(snapshot("reference_images/a/00000.png"), first);
}

TEST(a_scene_with_an_error_changes_none_of_its_goldens)
{
    write_still("good", "vec3(1)");
    write_scene("late", "vec3(SHADE)",
                "defines: {SHADE: 0.5}\n"
                "test: {variants: {v: {defines: {SHADE: nonsense}}}}");
    const test_result run = test_expect(2, "goldframe test --update");
    ASSERT_CONTAINS(run.err, "(in variant 'v')");
    ck_assert_str_eq(files_in("reference_images"), "good/00000.png ");
    ASSERT_CONTAINS(test_expect(2, "goldframe approve late").err,
                    "cannot be approved");
}

static const char *const damages[][2] = {
    {"printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:0\\n' "
     ">$G",
     "LFS"},
    {"truncate -s -20 $G", "truncated"},
    {"printf X | dd of=$G bs=1 seek=$(($(stat -c %s $G) - 14)) conv=notrunc",
     "checksum"},
    {"rm $G; mkfifo $G", "pipe"},
};

TEST_LOOP(a_damaged_golden_is_named_and_left_alone, GF_COUNT(damages))
{
    write_still("a", "vec3(level)");
    test_expect(0,
                "goldframe test --update; G=reference_images/a/00000.png; %s",
                damages[_i][0]);
    const char *before = snapshot("reference_images");
    ASSERT_CONTAINS(test_expect(2, "goldframe test --update").err,
                    damages[_i][1]);
    ck_assert_str_eq(snapshot("reference_images"), before);
}

TEST(nothing_to_test_is_an_error)
{
    ASSERT_CONTAINS(test_expect(2, "goldframe test --junit j.xml").err,
                    "no folder 'scenes'");
    ASSERT_CONTAINS(test_read("j.xml"), "errors=\"1\"");
    write_still("_part", "vec3(1)");
    ASSERT_CONTAINS(test_expect(2, "goldframe test").err, "no scenes in");
    ASSERT_CONTAINS(test_expect(2, "goldframe test gone.yaml").err,
                    "gone.yaml");
    write_scene("a", "vec3(1)", "test: {frames: []}");
    ASSERT_CONTAINS(test_expect(2, "goldframe test").err, "nothing to test");

    write_still("a", "vec3(1)");
    test_expect(2, "goldframe test --update && goldframe test --only b");
    ck_assert_str_eq(json_at(RESULTS, "outcome"), "error");
}

TEST(an_absent_device_is_reported_once)
{
    write_still("a", "vec3(1)");
    write_still("b", "vec3(1)");
    const test_result run = test_expect(2, "goldframe test --device gpu:99");
    const char *first = strstr(run.err, "error:");
    ck_assert_ptr_nonnull(first);
    ck_assert_ptr_null(strstr(first + 1, "error:"));
    ck_assert_str_eq(json_at(RESULTS, "counts/error"), "2");
}

TEST(scenes_are_selected_by_name)
{
    write_still("fog", "vec3(1)");
    write_still("fx/haze", "vec3(1)");
    write_still("fx/rain", "vec3(1)");
    test_expect(0, "goldframe test --update --only 'fx/h*' && "
                   "goldframe test --update fog");
    ck_assert_str_eq(files_in("reference_images"),
                     "fog/00000.png fx/haze/00000.png ");
    ASSERT_CONTAINS(
        test_expect(2, "goldframe test --only fog --only fx/hase").err,
        "did you mean 'fx/haze'");
    test_write("scenes/fog.frag", "");
    ASSERT_CONTAINS(test_expect(2, "goldframe test fgo").err,
                    "did you mean 'scenes/fog.yaml'");
}

TEST(a_bare_shader_is_tested_by_its_path_and_goldens_can_lie_elsewhere)
{
    test_write("fx/a.frag", "uniform float level;\n"
                            "void main() { gl_FragColor = vec4(level); }\n");
    const char *test = "goldframe test fx/a.frag --size 8x8 --goldens g";
    test_expect(0, "%s --set level=1 --update && %s --set level=1", test, test);
    ck_assert_str_eq(files_in("g"),
                     "fx/a/00000.png fx/a/00060.png fx/a/00119.png ");
    ASSERT_CONTAINS(test_expect(1, "%s --set level=0", test).out,
                    "goldframe approve --goldens g --all");
    test_expect(1, "%s --set level=1 --size 8x9", test);
}

TEST(a_renderer_has_its_own_golden_or_else_the_common_one)
{
    write_scene("a", "vec3(level, 0, u_time)", "test: {frames: [0, 5]}");
    test_expect(0, "goldframe test --update");
    const char *common = snapshot("reference_images/a/00005.png");
    write_scene("a", "vec3(level, u_time, 0)", "test: {frames: [0, 5]}");
    test_expect(0, "goldframe test --update --own-goldens && goldframe test");
    ck_assert_str_eq(files_in("reference_images/a"),
                     "00000.png 00005.png 00005@llvmpipe.png ");
    ck_assert_str_eq(snapshot("reference_images/a/00005.png"), common);
    test_expect(1, "goldframe test --renderer other");
    test_expect(0, "goldframe approve a --own-goldens && "
                   "goldframe test --renderer other --prune");
    ck_assert(gf_file_exists("reference_images/a/00005@llvmpipe.png"));
    ck_assert(gf_file_exists("reference_images/a/00005@other.png"));
}

TEST(a_failure_says_when_another_renderer_made_the_golden)
{
    write_still("a", "vec3(level)");
    test_expect(1, "goldframe test");
    test_expect(
        0,
        "sed -i 's/\"renderer\": \".*\"/\"renderer\": \"Voodoo 2\"/' " RESULTS
        " && goldframe approve a");
    ck_assert_ptr_null(strstr(test_expect(0, "goldframe test").out, "Voodoo"));
    ASSERT_CONTAINS(test_expect(1, "goldframe test --set level=1").out,
                    "the golden is from Voodoo 2; this is llvmpipe");
    ck_assert_ptr_null(strstr(test_expect(1, "goldframe test --set level=1 "
                                             "--update >log && goldframe test")
                                  .out,
                              "renderer differs"));
}
