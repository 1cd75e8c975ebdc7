/* frames_job.h: a job that writes PNG frames, one picture or a clip. */
#ifndef GF_OUTPUT_JOBS_FRAMES_JOB_H
#define GF_OUTPUT_JOBS_FRAMES_JOB_H

#include "output/jobs/job.h"

/* The most lanes that can help, estimated without loading the scene. */
int gf_frames_job_most_lanes(const gf_render_options *options,
                             const gf_destination *destination);

void gf_frames_job_run(const gf_job *job, gf_diags *diags);

#endif
