/* test_output.h: where the results of `test`, `merge` and `diff` go. */
#ifndef GF_CLI_TEST_OUTPUT_H
#define GF_CLI_TEST_OUTPUT_H

#include "cli/command.h"
#include "harness/results/results.h"
#include "output/write_guard.h"

/* Start from zero, and parse with gf_test_output_table. */
typedef struct {
    const char *folder; /* NULL for the default */
    const char *junit;  /* a file, or NULL */
    bool json;
    bool quiet; /* the command prints its own results, as text or JSON */
    gf_write_guard *guard; /* set it before `begin` and `end` */

    bool
        junit_is_foreign; /* so the guard must hear of all that the run reads */
    bool claimed;
    int lock;
} gf_test_output;

extern const gf_option gf_test_output_table[];

const char *gf_test_output_folder(const gf_test_output *output);

/* Claims the folder, and replaces the reports of any earlier run, so that none
 * can pass for this one's if it is killed. Errors go to the results. */
bool gf_test_output_begin(gf_test_output *output, gf_results *results);

void gf_test_output_scene(const gf_test_output *output,
                          const gf_scene_result *scene);

/* Writes and prints the reports, the run's own errors included, and releases
 * the folder. Call it also if `begin` failed or was never reached. */
gf_exit gf_test_output_end(gf_test_output *output, gf_results *results);

#endif
