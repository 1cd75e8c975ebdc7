#include "base/cpu.h"

#include "base/cgroup.h"

#include <sched.h>
#include <time.h>
#include <unistd.h>

gf_cpu gf_cpu_detect(void)
{
#ifdef __x86_64__
    /* Every processor with these three also has F16C. */
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi2"))
        return GF_CPU_AVX2;
#endif
    return GF_CPU_SCALAR;
}

int gf_cpu_count(void)
{
    cpu_set_t allowed;
    const int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                          ? CPU_COUNT(&allowed)
                          : (int)sysconf(_SC_NPROCESSORS_ONLN);
    const int quota = gf_cgroup_cpu_quota("");
    if (quota && quota < count)
        return quota;
    return count < 1 ? 1 : count;
}

double gf_clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
