/* cgroup.h: the limits of this process's control groups, of version 1 or 2, as
 * containers and batch schedulers set them. The tightest limit of a group and
 * its ancestors counts. `root` is put before /proc and /sys: "" but in tests.
 */
#ifndef GF_BASE_CGROUP_H
#define GF_BASE_CGROUP_H

#include <stdint.h>

/* The CPUs that the quotas allow, rounded up; 0 if there is no quota. */
int gf_cgroup_cpu_quota(const char *root);

/* The bytes that can still be allocated, not counting the page cache as used;
 * UINT64_MAX if there is no limit. */
uint64_t gf_cgroup_memory_available(const char *root);

#endif
