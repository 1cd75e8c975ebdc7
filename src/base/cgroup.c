#include "base/cgroup.h"

#include "base/path.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns what one group's folder allows; infinity if it has no limit. */
typedef double limit_reader(gf_arena *arena, const char *folder);

/* Returns the number at `index` after `key`, on the first line that starts with
 * that; -1 if there is none, as for "max". */
static double read_number(gf_arena *arena, const char *folder, const char *name,
                          const char *key, int index)
{
    FILE *file = fopen(gf_path_join(arena, folder, name), "re");
    if (!file)
        return -1;
    char line[256], *next = NULL;
    while (!next && fgets(line, sizeof line, file))
        next = gf_text_starts(line, key) ? line + strlen(key) : NULL;
    fclose(file);
    double number = -1;
    for (int i = 0; next && i <= index; i++) {
        const char *start = next;
        number = strtod(start, &next);
        if (next == start)
            return -1;
    }
    return number;
}

static double read_cpus(gf_arena *arena, const char *folder)
{
    double quota = read_number(arena, folder, "cpu.max", "", 0);
    double period = read_number(arena, folder, "cpu.max", "", 1);
    if (quota <= 0) { /* version 1 */
        quota = read_number(arena, folder, "cpu.cfs_quota_us", "", 0);
        period = read_number(arena, folder, "cpu.cfs_period_us", "", 0);
    }
    return quota > 0 && period > 0 ? ceil(quota / period) : INFINITY;
}

static double read_free_bytes(gf_arena *arena, const char *folder)
{
    const char *used_key = "anon ";
    double limit = read_number(arena, folder, "memory.max", "", 0);
    if (limit < 0) { /* version 1 */
        used_key = "total_rss ";
        limit = read_number(arena, folder, "memory.limit_in_bytes", "", 0);
    }
    if (limit < 0)
        return INFINITY;
    const double used = read_number(arena, folder, "memory.stat", used_key, 0);
    return fmax(0, limit - fmax(0, used));
}

/* A container may see its own group at the mount, whatever its name is. */
static double tightest_above(gf_arena *arena, const char *mount,
                             const char *group, limit_reader *read_limit)
{
    double limit = read_limit(arena, mount);
    for (; strlen(group) > 1; group = gf_path_folder(arena, group)) {
        const char *folder = gf_arena_format(arena, "%s%s", mount, group);
        limit = fmin(limit, read_limit(arena, folder));
    }
    return limit;
}

static double tightest(const char *root, const char *controller,
                       limit_reader *read_limit)
{
    gf_arena arena = {0};
    FILE *file =
        fopen(gf_arena_format(&arena, "%s/proc/self/cgroup", root), "re");
    const char *wanted = gf_arena_format(&arena, ",%s,", controller);
    double limit = INFINITY;
    char line[4096];
    while (file && fgets(line, sizeof line, file)) {
        char *group = line; /* id:controllers:/group */
        strsep(&group, ":");
        const char *listed = strsep(&group, ":");
        if (!group ||
            (*listed &&
             !strstr(gf_arena_format(&arena, ",%s,", listed), wanted)))
            continue;
        group[strcspn(group, "\n")] = '\0';
        const char *mount = gf_arena_format(&arena, "%s/sys/fs/cgroup/%s", root,
                                            *listed ? controller : "");
        limit = fmin(limit, tightest_above(&arena, mount, group, read_limit));
    }
    if (file)
        fclose(file);
    gf_arena_clear(&arena);
    return limit;
}

int gf_cgroup_cpu_quota(const char *root)
{
    const double cpus = tightest(root, "cpu", read_cpus);
    return cpus < 1e6 ? (int)cpus : 0;
}

uint64_t gf_cgroup_memory_available(const char *root)
{
    /* Version 1 writes "no limit" as almost 2 to the 63rd. */
    const double bytes = tightest(root, "memory", read_free_bytes);
    return bytes < 0x1p62 ? (uint64_t)bytes : UINT64_MAX;
}
