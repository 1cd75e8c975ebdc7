/* Deciding whether a long clip has changed takes little memory. */
#include "output/keep.h"
#include "output/write_guard.h"
#include "support/test.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { CLIP_BYTES = (48 << 20) + 5 };

static long peak_bytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss * 1024;
}

/* Returns whether the clip that was there has been kept. */
static bool commit_clip(char last, uint64_t digest)
{
    static const char start[] = " " GF_CLIP_BLANK_SEAL;
    gf_diags diags = {0};
    gf_atomic_file file;
    bool unchanged = false;
    ck_assert(gf_atomic_file_open(&file, "clip", &diags));
    ck_assert(pwrite(file.fd, start, strlen(start), 0) > 0);
    ck_assert(pwrite(file.fd, &last, 1, CLIP_BYTES - 1) == 1);
    ck_assert(gf_keep_commit(&file, &(gf_keep_desc){.digest = digest},
                             &unchanged, &diags));
    return unchanged;
}

/* Without a digest, the bytes are compared. */
TEST_LOOP(a_long_clip_is_compared_to_its_end_in_flat_memory, 2)
{
    const long before = peak_bytes();
    ck_assert(!commit_clip('a', _i));
    ck_assert(commit_clip('a', _i));
    test_expect(0, "printf b | dd of=clip bs=1 seek=%d", CLIP_BYTES - 1);
    ck_assert(!commit_clip('a', _i));
    ck_assert_int_lt(peak_bytes() - before, CLIP_BYTES / 3);
}
