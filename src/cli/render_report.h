/* render_report.h: runs a batch, and prints its progress, results, errors and
 * profiles. */
#ifndef GF_CLI_RENDER_REPORT_H
#define GF_CLI_RENDER_REPORT_H

#include "cli/watch.h"
#include "output/jobs/job.h"

/* Returns how many inputs failed, or adds an error if the run itself did.
 * `watch`, which may be NULL, is told of the files that were read. */
size_t gf_render_and_report(const gf_render_options *options,
                            gf_render_input *inputs, size_t input_count,
                            bool quiet, gf_watch *watch, gf_diags *diags);

#endif
