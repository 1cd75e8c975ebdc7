#include "base/cgroup.h"
#include "base/cpu.h"
#include "support/test.h"

#include <sched.h>

#define MOUNT "sys/fs/cgroup/"

TEST(the_tightest_quota_above_a_group_counts_and_is_rounded_up)
{
    test_write("proc/self/cgroup", "0::/job/step\n");
    test_write(MOUNT "cpu.max", "max 100000\n");
    test_write(MOUNT "job/cpu.max", "250000 100000\n");
    test_write(MOUNT "job/step/cpu.max", "800000 100000\n");
    ck_assert_int_eq(gf_cgroup_cpu_quota("."), 3);
    test_write("proc/self/cgroup", "0::/\n");
    ck_assert_int_eq(gf_cgroup_cpu_quota("."), 0);
}

TEST(a_container_s_quota_is_found_at_the_root_in_version_1)
{
    test_write("proc/self/cgroup", "3:cpu,cpuacct:/docker/not-mounted\n");
    test_write(MOUNT "cpu/cpu.cfs_quota_us", "50000\n");
    test_write(MOUNT "cpu/cpu.cfs_period_us", "100000\n");
    ck_assert_int_eq(gf_cgroup_cpu_quota("."), 1);
}

TEST(the_memory_limit_of_an_ancestor_counts_less_what_it_uses)
{
    test_write("proc/self/cgroup", "0::/job/step\n");
    ck_assert_uint_eq(gf_cgroup_memory_available("."), UINT64_MAX);
    test_write(MOUNT "job/memory.max", "1000\n");
    test_write(MOUNT "job/memory.stat", "anon_thp 1\nanon 300\nfile 600\n");
    test_write(MOUNT "job/step/memory.max", "max\n");
    ck_assert_uint_eq(gf_cgroup_memory_available("."), 700);
}

TEST(the_memory_limit_is_found_in_version_1)
{
    test_write("proc/self/cgroup", "5:cpuset:/other\n4:memory:/slurm/job\n");
    test_write(MOUNT "memory/memory.limit_in_bytes", "9223372036854771712\n");
    test_write(MOUNT "memory/other/memory.limit_in_bytes", "1\n");
    ck_assert_uint_eq(gf_cgroup_memory_available("."), UINT64_MAX);
    test_write(MOUNT "memory/slurm/job/memory.limit_in_bytes", "4096\n");
    test_write(MOUNT "memory/slurm/job/memory.stat", "rss 1\ntotal_rss 96\n");
    ck_assert_uint_eq(gf_cgroup_memory_available("."), 4000);
}

TEST(the_affinity_mask_limits_the_count)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    ck_assert_int_eq(gf_cpu_count(), 1);
}
