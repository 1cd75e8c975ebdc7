/* diff_pair.h: what the two forms of `goldframe diff` share. */
#ifndef GF_CLI_DIFF_PAIR_H
#define GF_CLI_DIFF_PAIR_H

#include "compare/compare.h"

typedef struct {
    const char *expected, *actual;
    const char *out; /* or NULL */
    gf_compare_desc compare;
    bool json;
} gf_diff_job;

/* Compares the job's two files, creating the folder of `out` if need be.
 * `out` must have passed the write guard. Any thread may call. */
bool gf_diff_files(const gf_diff_job *job, gf_verdict *verdict,
                   gf_diags *diags);

/* Prints one line of JSON, and releases the object. */
void gf_diff_print_json(json_t *object);

#endif
