/* one_file.h: writes a job's still, sheet or clip. It looks for an encoding
 * that is within the job's `max_bytes`, and leaves an earlier file alone if
 * that shows the same. */
#ifndef GF_OUTPUT_JOBS_ONE_FILE_H
#define GF_OUTPUT_JOBS_ONE_FILE_H

#include "output/jobs/job.h"

typedef struct {
    const gf_job *job;
    const gf_destination *destination;
    gf_rate fps;
    /* Makes the sink for every `step`th frame. */
    gf_sink *(*create_sink)(void *context, const gf_encoding *encoding,
                            gf_diags *diags);
    void *context;
} gf_one_file_desc;

/* What the options ask for. */
gf_encoding gf_one_file_encoding(const gf_job *job, gf_size size, gf_rate fps);

/* `line` may have a sink for that encoding, unless there is a `max_bytes`; it
 * stays the caller's. Sends GF_EVENT_WROTE. */
bool gf_one_file_write(const gf_one_file_desc *desc, gf_pipeline_desc line,
                       gf_pipeline_profile *profile, gf_diags *diags);

/* The same for a sheet, which is RGBA8. */
bool gf_one_file_write_sheet(const gf_job *job, const gf_image *sheet,
                             gf_diags *diags);

#endif
