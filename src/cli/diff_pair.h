/* diff_pair.h: what the two forms of `goldframe diff` share. */
#ifndef GF_CLI_DIFF_PAIR_H
#define GF_CLI_DIFF_PAIR_H

#include "cli/test_output.h"
#include "compare/compare.h"

typedef struct {
    const char *expected, *actual;
    gf_test_output
        output; /* for two files, `folder` is the picture of the differences */
    gf_compare_desc compare;
} gf_diff_job;

/* Warns if two files match, but would not look the same. */
void gf_diff_note_profiles(const char *expected, const char *actual,
                           const gf_verdict *verdict, gf_diags *diags);

/* Prints one line of JSON, and releases the object. */
void gf_diff_print_json(json_t *object);

#endif
