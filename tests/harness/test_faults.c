#include "project.h"

#include <linux/capability.h>
#include <sys/prctl.h>

#define NOISE                                                                  \
    "fract(sin(gl_FragCoord.xyx * gl_FragCoord.yxx + u_time) * 999.0 * level)"

/* Starts `goldframe ARGUMENTS` as $P, and waits for its first worker, $W. */
#define START(arguments)                                                       \
    "goldframe " arguments " & P=$!; until W=$(pgrep -n -P $P); do "           \
    "kill -0 $P || exit 99; sleep 0.02; done; "

TEST(a_crash_a_hang_and_a_wrong_picture_are_all_reported_and_spare_the_rest)
{
    write_still("c_wrong", "vec3(0)");
    write_still("d_fine", "vec3(1)");
    test_expect(0, "goldframe test --update");
    write_endless("a_crashes");
    write_endless("b_hangs");
    write_still("c_wrong", "vec3(level)");
    const test_result run = test_expect(
        2, START("test --jobs 1 --timeout 4") "kill -KILL $W; wait $P");
    ASSERT_CONTAINS(run.err,
                    "scenes/a_crashes.yaml: error: the worker crashed");
    ASSERT_CONTAINS(run.err, "scenes/b_hangs.yaml: error: timed out after 4 s "
                             "while drawing frame 0");
    ASSERT_CONTAINS(run.out, "ERROR   a_crashes\nERROR   b_hangs\n"
                             "FAILED  c_wrong\n");
    ASSERT_CONTAINS(run.out, "ok      d_fine\n");
    ASSERT_CONTAINS(run.out, "4 scenes: 1 passed, 1 failed, 2 with an error");
}

TEST(output_is_in_the_order_of_the_scenes_whichever_ends_first)
{
    write_scene("a", NOISE, "test: {size: 400x400}");
    write_still("b", "vec3(1)");
    write_still("c", "broken");
    ck_assert_str_eq(test_expect(2, "goldframe test --jobs 3").out,
                     test_expect(2, "goldframe test --jobs 1").out);
}

TEST(a_run_that_is_stopped_leaves_no_report_of_success)
{
    write_still("a", "vec3(1)");
    test_expect(0, "goldframe test --update --junit j.xml");
    write_endless("a");
    test_expect(137, START("test --junit j.xml") "kill -KILL $P; wait $P");
    ck_assert_str_eq(files_in("goldframe-results"), "");
    ASSERT_CONTAINS(test_read("j.xml"), "the run did not finish");

    test_expect(2, START("test --junit j.xml") "kill -TERM $P; wait $P");
    ck_assert_str_eq(json_at(RESULTS, "outcome"), "error");
    ASSERT_CONTAINS(test_read("j.xml"), "interrupted");
}

TEST(after_a_kill_during_update_each_golden_is_the_old_or_the_new)
{
    write_scene("a", NOISE,
                "test: {size: 200x200, frames: [0, 1, 2, 3, 4, 5, 6, 7]}");
    test_expect(0, "goldframe test --update --set level=1 --goldens new && "
                   "goldframe test --update && cp -r reference_images old");
    test_run("G=a/00000.png; " START(
        "test --update --set level=1") "while kill -0 $P && cmp old/$G "
                                       "reference_images/$G; do :; done; "
                                       "kill -KILL $P; wait $P");
    test_expect(0, "for G in $(cd old; echo a/*); do cmp reference_images/$G "
                   "old/$G || cmp reference_images/$G new/$G || exit; done");
    test_expect(0, "goldframe test --update --set level=1 && "
                   "diff -r -x '.*' new reference_images");
}

TEST(a_full_disk_is_an_error_that_loses_no_golden)
{
    write_scene("a", NOISE, "test: {size: 200x200, frames: [0]}");
    test_expect(0, "goldframe test --update");
    const char *before = snapshot("reference_images");
    /* The limit must not reach the driver's cache. */
    const char *full = "export MESA_SHADER_CACHE_DISABLE=true; ulimit -f 16";
    ASSERT_CONTAINS(
        test_expect(2, "%s; goldframe test --update --set level=1", full).err,
        "cannot write");
    test_expect(1, "goldframe test --set level=1");
    test_expect(2, "%s; goldframe approve a", full);
    ASSERT_CONTAINS(test_expect(2, "%s; goldframe test", full).err,
                    "index.html");
    test_expect(2, "goldframe test >/dev/full");
    ck_assert_str_eq(snapshot("reference_images"), before);
}

TEST(a_read_only_folder_is_an_error)
{
    /* Without this, programs that root starts could write anywhere. */
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
    write_still("a", "vec3(level)");
    test_expect(0, "goldframe test --update && mkdir locked && "
                   "chmod a-w locked reference_images/a");
    ASSERT_CONTAINS(test_expect(2, "goldframe test --out locked").err, "--out");
    test_expect(2, "goldframe test --junit locked/j.xml");
    ASSERT_CONTAINS(test_expect(2, "goldframe test --update --set level=1").err,
                    "cannot write 'reference_images/a/00000.png'");
    test_expect(0, "goldframe test && chmod u+w reference_images/a");
}

TEST(two_runs_on_one_folder_take_turns)
{
    write_scene("a", NOISE, "");
    write_scene("b", NOISE, "");
    test_expect(0, "goldframe test --update & goldframe test --update && "
                   "wait $! && goldframe test");
    write_endless("slow");
    const test_result second = test_expect(
        0, START("test slow") "goldframe test a 2>err & "
                              "until grep waiting err; do kill -0 $! || exit 9;"
                              " sleep 0.02; done; kill $P; wait $!");
    ASSERT_CONTAINS(second.out, "waiting for another run");
    ck_assert_str_eq(json_at(RESULTS, "outcome"), "passed");
}

TEST(files_of_the_user_in_the_results_folder_are_never_touched)
{
    write_still("a", "vec3(level)");
    test_expect(0, "goldframe test --update --set level=0 --out out");
    test_expect(1, "goldframe test --out out");
    test_expect(0, "cd out && cp actual/a/00000.png actual/a/00001.png && "
                   "touch notes.txt diff/a/00002.png");
    test_expect(0, "goldframe test --set level=0 --out out");
    ck_assert_str_eq(files_in("out"), "actual/a/00001.png diff/a/00002.png "
                                      "index.html notes.txt results.json ");

    test_write("out/actual/a/00000.png", "mine");
    test_expect(2, "goldframe test --out out");
    ck_assert_str_eq(test_read("out/actual/a/00000.png"), "mine");
    test_write("site/index.html", "mine");
    ASSERT_CONTAINS(test_expect(2, "goldframe test --out site").err,
                    "did not write");
    ck_assert_str_eq(test_read("site/index.html"), "mine");
}

TEST(a_link_cannot_lead_a_candidate_among_the_goldens)
{
    write_still("a", "vec3(level)");
    test_expect(2, "mkdir -p out/actual reference_images/a && "
                   "ln -s ../../reference_images/a out/actual/a && "
                   "goldframe test --out out");
    ck_assert_str_eq(files_in("reference_images"), "");
}

TEST(watch_tests_again_after_each_change_and_survives_an_error)
{
    test_write("scenes/a.yaml", "size: 8x8\npasses: [{fragment: ../a.frag}]\n");
    test_write("a.frag", "void main() { gl_FragColor = vec4(1); }");
    const test_result run =
        test_run("goldframe test --update >/dev/null; : >err; "
                 "goldframe test --watch 2>err >out & P=$!; "
                 "after() { until tail -4 out | grep -q \"$1\"; do "
                 "kill -0 $P || exit; sleep 0.02; done; }; "
                 "after '1 passed'; sed -i 's/(1)/(x)/' a.frag; "
                 "after '1 with an error'; sed -i 's/(x)/(0)/' a.frag; "
                 "after '1 failed'; until goldframe approve a; do :; done; "
                 "after '^1 scene: 1 passed'; kill $P; wait $P; echo survived");
    ASSERT_CONTAINS(run.out, "survived");
    test_expect(2, "goldframe test --watch --update");
}

TEST(junit_never_replaces_a_scene_or_a_golden)
{
    write_still("a", "vec3(1)");
    write_still("b", "vec3(1)");
    test_expect(0, "goldframe test --update --junit report && "
                   "goldframe test --junit report");
    const char *before = snapshot("scenes reference_images");
    ASSERT_CONTAINS(test_expect(2, "goldframe test --junit scenes/*.yaml").err,
                    "would overwrite 'scenes/a.yaml'");
    test_expect(2, "goldframe test --only none --junit scenes/a.yaml");
    test_expect(2, "goldframe test --junit reference_images/a/00000.png");
    test_expect(2, "goldframe test --goldens scenes/a.yaml");
    ck_assert_str_eq(snapshot("scenes reference_images"), before);
}
