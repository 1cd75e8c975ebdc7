#include "base/cpu.h"

#include "base/path.h"
#include "base/text.h"

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

static int tighter(int limit, int other)
{
    return other > 0 && (limit <= 0 || other < limit) ? other : limit;
}

/* Returns the number at `index` on the file's first line; 0 if there is none.
 */
static double read_number(gf_arena *arena, const char *folder, const char *name,
                          int index)
{
    FILE *file = fopen(gf_path_join(arena, folder, name), "re");
    if (!file)
        return 0;
    char line[64] = "";
    char *next = fgets(line, sizeof line, file);
    fclose(file);
    double number = 0;
    for (int i = 0; next && i <= index; i++)
        number = strtod(next, &next);
    return number;
}

static int folder_quota(gf_arena *arena, const char *folder)
{
    double quota = read_number(arena, folder, "cpu.max", 0);
    double period = read_number(arena, folder, "cpu.max", 1);
    if (quota <= 0) { /* version 1 of control groups */
        quota = read_number(arena, folder, "cpu.cfs_quota_us", 0);
        period = read_number(arena, folder, "cpu.cfs_period_us", 0);
    }
    return quota > 0 && period > 0 ? (int)fmin(ceil(quota / period), 1e6) : 0;
}

int gf_cpu_quota(const char *mount, const char *group)
{
    gf_arena arena = {0};
    int limit = folder_quota(&arena, mount);
    for (; strlen(group) > 1; group = gf_path_folder(&arena, group)) {
        const char *folder = gf_arena_format(&arena, "%s%s", mount, group);
        limit = tighter(limit, folder_quota(&arena, folder));
    }
    gf_arena_clear(&arena);
    return limit;
}

static int own_quota(void)
{
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file)
        return 0;
    int limit = 0;
    char line[4096];
    while (fgets(line, sizeof line, file)) { /* id:controllers:/group */
        line[strcspn(line, "\n")] = '\0';
        const char *group = strchr(line, '/');
        if (group && gf_text_starts(line, "0::"))
            limit = tighter(limit, gf_cpu_quota("/sys/fs/cgroup", group));
        else if (group && (strstr(line, ":cpu,") || strstr(line, "cpu:")))
            limit = tighter(limit, gf_cpu_quota("/sys/fs/cgroup/cpu", group));
    }
    fclose(file);
    return limit;
}

int gf_cpu_count(void)
{
    cpu_set_t allowed;
    const int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                          ? CPU_COUNT(&allowed)
                          : (int)sysconf(_SC_NPROCESSORS_ONLN);
    return tighter(count < 1 ? 1 : count, own_quota());
}

double gf_clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
