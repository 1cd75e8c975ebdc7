/* batch.h: renders many inputs in supervised workers. One that fails does not
 * stop the others. */
#ifndef GF_OUTPUT_JOBS_BATCH_H
#define GF_OUTPUT_JOBS_BATCH_H

#include "output/jobs/job.h"

typedef struct {
    const gf_render_options *options; /* frames sorted, if for a sequence */
    const gf_render_input *inputs;    /* all of one kind of destination */
    size_t input_count;

    /* Both run in the caller's process. `finished` comes once for each input,
     * after its last event, unless the run is interrupted. */
    void *context;
    void (*observe)(void *context, size_t input, const gf_event *event);
    void (*finished)(void *context, size_t input, const gf_diags *diags);
} gf_batch_desc;

/* Returns false with an error if an output lies among goldens, workers cannot
 * start or a signal came. */
bool gf_batch_run(const gf_batch_desc *desc, gf_diags *diags);

#endif
