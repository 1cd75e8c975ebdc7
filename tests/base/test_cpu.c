#include "base/cpu.h"
#include "support/test.h"

#include <sched.h>

TEST(the_tightest_quota_above_a_group_counts_and_is_rounded_up)
{
    test_write("cg/cpu.max", "max 100000\n");
    test_write("cg/job/cpu.max", "250000 100000\n");
    test_write("cg/job/step/cpu.max", "800000 100000\n");
    ck_assert_int_eq(gf_cpu_quota("cg", "/job/step"), 3);
    ck_assert_int_eq(gf_cpu_quota("cg", "/"), 0);
}

TEST(a_container_s_quota_is_found_at_the_root_in_version_1)
{
    test_write("cg/cpu.cfs_quota_us", "50000\n");
    test_write("cg/cpu.cfs_period_us", "100000\n");
    ck_assert_int_eq(gf_cpu_quota("cg", "/docker/not-mounted"), 1);
}

TEST(the_affinity_mask_limits_the_count)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    ck_assert_int_eq(gf_cpu_count(), 1);
}
