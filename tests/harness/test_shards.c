#include "project.h"

/* Of three scenes, b fails; the fourth shard is empty. */
static void run_shards(void)
{
    write_still("a", "vec3(1)");
    write_still("b", "vec3(level)");
    write_still("c", "vec3(1)");
    test_expect(0, "goldframe test --update --set level=0");
    for (int k = 1; k <= 4; k++)
        test_expect(k == 2, "goldframe test --shard %d/4 --out s%d", k, k);
}

TEST(merged_shards_equal_the_single_run)
{
    run_shards();
    const test_result single = test_expect(1, "goldframe test");
    const char *files = files_in("goldframe-results");
    const test_result merged =
        test_expect(1, "goldframe merge s4 s3 s2 s1 --junit j.xml");
    ck_assert_str_eq(merged.out, single.out);
    ck_assert_str_eq(files_in("goldframe-results"), files);
    ASSERT_CONTAINS(test_read("j.xml"), "tests=\"3\" failures=\"1\"");
    test_expect(0, "rm -r s? && goldframe approve b && goldframe test");
}

static const char *const gaps[][2] = {
    {"goldframe merge s1 s3 s4", "shard 2/4 is missing"},
    {"goldframe merge s1 s2 s3", "shard 4/4 is missing"},
    {"goldframe merge s1 s1 s3 s4", "both shard 1/4"},
    {"goldframe merge s1 s2 s3 s4 --out s2", "would overwrite"},
    {"goldframe merge s1 s2 s3 gone", "gone/results.json"},
    {"goldframe test --shard 2/4 --only a --only c -o t; goldframe merge s1 t "
     "s3 "
     "s4",
     "not shards of one run"},
    {"cp -r s4 u; sed -i 's/\"number\": 4/\"number\": 2/' u/results.json; "
     "goldframe merge s1 u s3 s4",
     "each of the 3 scenes once"},
    {"rm s2/actual/b/*; goldframe merge s?", "s2/actual/b/00000.png"},
};

TEST(merge_fails_unless_it_has_each_shard_once)
{
    run_shards();
    for (size_t i = 0; i < GF_COUNT(gaps); i++)
        ASSERT_CONTAINS(test_expect(2, "%s", gaps[i][0]).err, gaps[i][1]);
    test_expect(2, "goldframe merge s1 s3 -o part; goldframe merge part");
}
