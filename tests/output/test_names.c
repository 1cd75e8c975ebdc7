#include "output/fixtures.h"
#include "output/sequences/destination.h"
#include "output/sequences/frame_list.h"

#include <stdlib.h>

static const char *const lists[][2] = {
    {"7", "7"},
    {"0,30,59", "0, 30, 59"},
    {"0:60", "0 to 59"},
    {"0:7:2", "0, 2, 4, 6"},
    {"0:20:2", "0, 2, 4, 6, 8, ..."},
    {"9, 1:4 ,2,007", "1 to 3, 7, 9"},
    {"9999999", "9999999"},
};

TEST_LOOP(a_list_gives_its_frames, GF_COUNT(lists))
{
    gf_frame_list list = {0};
    ck_assert(gf_frame_list_parse(test_arena(), lists[_i][0], &list, NULL));
    gf_frame_list_sort(&list);
    ck_assert_str_eq(gf_frame_list_describe(test_arena(), &list), lists[_i][1]);
}

static const char *const bad_lists[] = {"",
                                        "-1",
                                        "1,",
                                        ",1",
                                        "1:",
                                        ":5",
                                        "5:5",
                                        "9:3",
                                        "1.5",
                                        "0:9:0",
                                        "1:2:3:4",
                                        "10000000",
                                        "0:99999999",
                                        "1-5",
                                        "1 2",
                                        "all",
                                        "99999999999999999999999"};

TEST_LOOP(a_malformed_empty_or_huge_list_is_refused, GF_COUNT(bad_lists))
{
    gf_frame_list list = {0};
    gf_diags diags = {0};
    ck_assert(!gf_frame_list_parse(test_arena(), bad_lists[_i], &list, &diags));
    ck_assert_uint_eq(diags.count, 1);
    gf_diags_clear(&diags);
}

static const struct {
    const char *out;
    bool several;
    gf_out_kind kind;
    const char *frame_7;
} outs[] = {
    {"out", false, GF_OUT_SEQUENCE, "out/00007.png"},
    {"out/", false, GF_OUT_SEQUENCE, "out/00007.png"},
    {".", false, GF_OUT_SEQUENCE, "./00007.png"},
    {"v1.2", false, GF_OUT_SEQUENCE, "v1.2/00007.png"},
    {"a.png/", false, GF_OUT_SEQUENCE, "a.png/00007.png"},
    {"50%d/x", false, GF_OUT_SEQUENCE, "50%d/x/00007.png"},
    {"out", true, GF_OUT_SEQUENCE, "out/fx/%d/00007.png"},
    {"f_%04d.png", false, GF_OUT_SEQUENCE, "./f_0007.png"},
    {"o/%d%%s.PNG", false, GF_OUT_SEQUENCE, "o/7%s.PNG"},
    {"o/f%02d.png", true, GF_OUT_SEQUENCE, "o/fx/%d/f07.png"},
    {"o/{name}_%d.png", true, GF_OUT_SEQUENCE, "o/fx/%d_7.png"},
    {"%s%n100%.png", false, GF_OUT_PICTURE, "%s%n100%.png"},
    {"my%20dog.png", false, GF_OUT_PICTURE, "my%20dog.png"},
    {"100%done.png", false, GF_OUT_PICTURE, "100%done.png"},
    {"my%20dog%03dx.png", false, GF_OUT_SEQUENCE, "./my%20dog007x.png"},
    {"a%d.MP4", false, GF_OUT_MP4, "a%d.MP4"},
    {"{name}.gif", true, GF_OUT_GIF, "fx/%d.gif"},
    {"-", false, GF_OUT_Y4M, "-"},
};

TEST_LOOP(out_decides_the_kind_and_the_path, GF_COUNT(outs))
{
    gf_destination out;
    ck_assert(gf_destination_parse(test_arena(), outs[_i].out, "fx/%d",
                                   outs[_i].several, &out, NULL));
    ck_assert_int_eq(out.kind, outs[_i].kind);
    ck_assert_str_eq(gf_destination_path(test_arena(), &out, 7),
                     outs[_i].frame_7);
}

static const char *const bad_outs[] = {"a.jpg",     "a.mov", "%d_%d.png", "f%d",
                                       "%999d.png", "a.png", "a.mp4",     "-"};

TEST_LOOP(an_out_that_cannot_serve_two_inputs_is_refused, GF_COUNT(bad_outs))
{
    gf_destination out;
    gf_diags diags = {0};
    ck_assert(!gf_destination_parse(test_arena(), bad_outs[_i], "x", true, &out,
                                    &diags));
    ck_assert_ptr_nonnull(diags.items[0].hint);
    gf_diags_clear(&diags);
}

TEST(only_a_name_that_would_be_written_counts_as_a_frame)
{
    gf_destination out;
    ck_assert(
        gf_destination_parse(test_arena(), "f%03d.png", "", false, &out, NULL));
    ck_assert_int_eq(gf_frame_pattern_number(&out.pattern, "f007.png"), 7);
    ck_assert_int_eq(gf_frame_pattern_number(&out.pattern, "f1234.png"), 1234);
    const char *const others[] = {
        "f07.png",  "f0007.png", "g007.png",         "f007.jpg", "f.png",
        "f-07.png", "f007x.png", "f99999999999.png", "f"};
    for (size_t i = 0; i < GF_COUNT(others); i++)
        ck_assert_int_eq(gf_frame_pattern_number(&out.pattern, others[i]), -1);
}

/* Each row is a shard's text, its variables, and the K of 4 that it means. */
static const struct {
    const char *text, *variables[5];
    int number;
} shards[] = {
    {"2/4", {0}, 2},
    {"0/4", {0}, 0},
    {"5/4", {0}, 0},
    {"2", {0}, 0},
    {"2/4x", {0}, 0},
    {"auto", {0}, 0},
    {"auto", {"CI_NODE_INDEX=1", "CI_NODE_TOTAL=4"}, 1},
    {"auto", {"CI_NODE_INDEX=1"}, 0},
    {"auto", {"CIRCLE_NODE_INDEX=1", "CIRCLE_NODE_TOTAL=4"}, 2},
    {"auto", {"BUILDKITE_PARALLEL_JOB=3", "BUILDKITE_PARALLEL_JOB_COUNT=4"}, 4},
    {"auto", {"SYSTEM_JOBPOSITIONINPHASE=3", "SYSTEM_TOTALJOBSINPHASE=4"}, 3},
    {"auto",
     {"SLURM_ARRAY_TASK_ID=14", "SLURM_ARRAY_TASK_COUNT=4",
      "SLURM_ARRAY_TASK_MIN=10", "SLURM_ARRAY_TASK_MAX=16",
      "SLURM_ARRAY_TASK_STEP=2"},
     3},
    {"auto", /* --array=0,1,2,9 */
     {"SLURM_ARRAY_TASK_ID=2", "SLURM_ARRAY_TASK_COUNT=4",
      "SLURM_ARRAY_TASK_MIN=0", "SLURM_ARRAY_TASK_MAX=9"},
     0},
};

TEST_LOOP(a_shard_is_read_from_its_text_or_its_scheduler, GF_COUNT(shards))
{
    clearenv();
    for (size_t i = 0; i < 5 && shards[_i].variables[i]; i++)
        putenv((char *)shards[_i].variables[i]);
    gf_shard shard = {0};
    gf_diags diags = {0};
    const bool valid = shards[_i].number > 0;
    ck_assert(gf_shard_parse(shards[_i].text, &shard, &diags) == valid);
    ck_assert_int_eq(shard.number, shards[_i].number);
    ck_assert_int_eq(shard.count, valid ? 4 : 0);
    gf_diags_clear(&diags);
}
