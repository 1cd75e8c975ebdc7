#include "base/file.h"
#include "output/fixtures.h"

#include <linux/capability.h>
#include <sys/prctl.h>

#define NOISE RENDER "noise.frag --size 64 "

static const char *const outs[] = {"a.mp4",  "a.webm", "a.gif", "a.webp",
                                   "a.apng", "a.y4m",  "a.png"};

/* Shell text that lists live processes whose working folder is ours, and whose
 * name matches. They can only be the test's own. */
static const char *processes(const char *names)
{
    return test_format("$(for p in $(pgrep -x '%s'); do [ /proc/$p/cwd -ef . ] "
                       "&& echo $p; done)",
                       names);
}

/* Starts a render, waits for `condition`, does `action` to it, and waits until
 * nothing of it is left. `env` undoes the shell's ignoring of Ctrl-C. */
static test_result disturb(const char *arguments, const char *condition,
                           const char *action)
{
    return test_run(
        "env --default-signal=INT " NOISE "%s & main=$!\n"
        "trap 'kill -9 $main 2>/dev/null' EXIT\n"
        "%s; %s; wait $main; status=$?; %s; exit $status",
        arguments, await(condition), action,
        await(test_format("[ -z \"%s\" ]", processes("goldframe|ffmpeg"))));
}

static const struct {
    const char *action, *message;
    int status;
} interruptions[] = {
    {"kill -INT $main", "interrupted", 2},
    {"kill -TERM $main", "interrupted", 2},
    {"kill -KILL $main", "", 128 + 9},
    {"kill -KILL $(pgrep -n -P $main)", "crashed", 2},
};

TEST_LOOP(a_render_that_is_stopped_and_resumed_equals_an_unbroken_one,
          GF_COUNT(interruptions))
{
    write_noise();
    const test_result result =
        disturb("--frames 0:999999 -j2 -o out", "[ -e out/00005.png ]",
                interruptions[_i].action);
    ck_assert_int_eq(result.status, interruptions[_i].status);
    ASSERT_CONTAINS(result.err, interruptions[_i].message);

    const char *frames =
        "--frames 0:$(($(ls out | tail -1 | sed 's/^0*//; s/.png//') + 9))";
    test_expect(0, NOISE "%s -o whole", frames);
    test_expect(0, "! diff -rq out whole | grep -v '^Only in whole'");
    ASSERT_CONTAINS(test_expect(0, NOISE "%s -o out --resume", frames).out,
                    "and kept");
    assert_same_files("whole", "out");
}

TEST_LOOP(a_clip_that_is_stopped_leaves_the_earlier_file,
          GF_COUNT(interruptions) + 1)
{
    write_noise();
    test_write("out/a.mp4", "earlier");
    const bool on_ffmpeg = _i == GF_COUNT(interruptions);
    const char *ffmpeg = processes("ffmpeg");
    const test_result result = disturb(
        "--frames 0:999999 -o out/a.mp4", test_format("[ -n \"%s\" ]", ffmpeg),
        on_ffmpeg ? test_format("kill -KILL %s", ffmpeg)
                  : interruptions[_i].action);
    ck_assert_int_eq(result.status, on_ffmpeg ? 2 : interruptions[_i].status);
    ASSERT_CONTAINS(result.err,
                    on_ffmpeg ? "ffmpeg died" : interruptions[_i].message);
    ck_assert_str_eq(test_read("out/a.mp4"), "earlier");
    ck_assert_str_eq(names_in("out"), "a.mp4 ");
}

TEST(a_second_run_may_not_mix_other_frames_into_a_folder)
{
    write_noise();
    const test_result result = disturb(
        "--frames 0:999999 -o out", "[ -e out/00000.png ]",
        "kill -TSTP $main; " NOISE
        "-D X --frames 0 -o out; echo other $?; " NOISE
        "--frames 0 -q -o out; echo same $?; " NOISE
        "-D X --frames 0 -q -o out/x%d.png; echo beside $?; kill -KILL $main");
    ck_assert_str_eq(result.out, "other 2\nsame 0\nbeside 0\n");
    ASSERT_CONTAINS(result.err, "another run is writing different frames");
    test_expect(0, NOISE "-D X --frames 0 -o out");
}

/* A limit on file size fails writes as a full disk does. The driver's cache
 * would meet it too. */
#define NO_ROOM "export MESA_SHADER_CACHE_DISABLE=true; ulimit -f 2; "

TEST_LOOP(a_full_disk_fails_and_leaves_the_earlier_file, GF_COUNT(outs))
{
    write_noise();
    const char *path = test_format("out/%s", outs[_i]);
    test_write(path, "earlier");
    ASSERT_CONTAINS(test_expect(2, NO_ROOM NOISE "--frames 0 -o %s", path).err,
                    "File too large");
    ck_assert_str_eq(test_read(path), "earlier");
    ck_assert_str_eq(names_in("out"), test_format("%s ", outs[_i]));
}

TEST(a_full_disk_leaves_no_part_of_a_frame)
{
    write_noise();
    ASSERT_CONTAINS(test_expect(2, NO_ROOM NOISE "-o out").err,
                    "cannot write 'out/000");
    ck_assert_str_eq(names_in("out"), "");
}

TEST(a_read_only_folder_or_a_file_in_the_way_is_named)
{
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); /* or root would get through */
    write_noise();
    test_expect(0, "mkdir -m 555 out && mkfifo pipe.mp4");
    const char *const cases[][2] = {{"out", "Permission denied"},
                                    {"out/a.mp4", "Permission denied"},
                                    {"out/more", "Permission denied"},
                                    {"noise.frag/x", "Not a directory"},
                                    {"pipe.mp4", "a pipe or a device"}};
    for (size_t i = 0; i < GF_COUNT(cases); i++)
        ASSERT_CONTAINS(test_expect(2, NOISE "-o %s", cases[i][0]).err,
                        cases[i][1]);
}

TEST(a_closed_or_full_standard_output_is_a_failure)
{
    write_noise();
    const test_result result =
        test_run("(" NOISE "-o -; echo status $? >&2) | head -c 9");
    ck_assert_str_eq(result.out, "YUV4MPEG2");
    ASSERT_CONTAINS(result.err, "Broken pipe\nstatus 2");
    ASSERT_CONTAINS(test_expect(2, NOISE "-o - >/dev/full").err, "No space");
    test_expect(2, NOISE "-o - >&-");
}

TEST(a_slow_reader_does_not_count_against_the_time_out)
{
    write_noise();
    test_expect(0, NOISE "--frames 0:99 -o a.y4m");
    test_expect(0, NOISE "--frames 0:99 --timeout 2 -o - | "
                         "(sleep 2.5; cmp - a.y4m)");
}

static const char *const stand_ins[][2] = {
    {NULL, "install the package ffmpeg"},
    {"echo Unknown encoder >&2; exit 1", "status 1: Unknown encoder"},
    {"/bin/cat >/dev/null", "ffmpeg wrote nothing"},
    {"/bin/cat >&3; echo Error writing trailer >&2", "Error writing trailer"},
    {"exit 0", "ended before its input did"},
};

TEST_LOOP(an_absent_or_failing_ffmpeg_leaves_the_earlier_file,
          GF_COUNT(stand_ins))
{
    write_noise();
    test_write("a.webm", "earlier");
    test_expect(0, "mkdir bin && ln -s \"$(command -v goldframe)\" bin");
    if (stand_ins[_i][0]) {
        test_write("bin/ffmpeg",
                   test_format("#!/bin/sh\n%s\n", stand_ins[_i][0]));
        test_expect(0, "chmod +x bin/ffmpeg");
    }
    ASSERT_CONTAINS(
        test_expect(2, "PATH=$PWD/bin " NOISE "--frames 0:400 -o a.webm").err,
        stand_ins[_i][1]);
    ck_assert_str_eq(test_read("a.webm"), "earlier");
    test_expect(0, "PATH=$PWD/bin " NOISE "--frames 0 -o a.apng");
}

TEST_LOOP(an_ffmpeg_that_hangs_is_given_up, 2)
{
    write_noise();
    test_write("bin/ffmpeg", "#!/bin/sh\nexec sleep 1000\n");
    ASSERT_CONTAINS(
        test_expect(2,
                    "chmod +x bin/ffmpeg; PATH=$PWD/bin:$PATH " NOISE
                    "--frames 0:%d --timeout 2 -o a.mp4",
                    _i ? 400 : 1)
            .err,
        "ffmpeg hung");
    ck_assert_str_eq(names_in("."), "bin noise.frag ");
}

static const char *const awkward_names[] = {
    "-y.mp4", "100%d.gif", "pipe:1.webm", "it's \"é\" $(touch x); [a]*.webp"};

TEST_LOOP(an_awkward_file_name_is_just_a_name, GF_COUNT(awkward_names))
{
    write_noise();
    test_write("name", awkward_names[_i]);
    test_expect(0, NOISE "--frames 0:2 -o \"$(cat name)\"");
    test_expect(0, "[ -s \"./$(cat name)\" ] && [ $(ls -A | wc -l) = 3 ]");
}
