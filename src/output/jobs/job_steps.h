/* job_steps.h: the steps that a job for frames and a job for a sheet share. */
#ifndef GF_OUTPUT_JOBS_JOB_STEPS_H
#define GF_OUTPUT_JOBS_JOB_STEPS_H

#include "output/jobs/job.h"

/* Sends an event; `text` may be NULL. */
void gf_job_tell(const gf_job *job, const gf_event *event, const char *text);

/* Loads the input with these options in place of the job's own. */
bool gf_job_load(const gf_job *job, const gf_load_options *load,
                 gf_scene_source *scene_source, gf_diags *diags);

/* The frames that the options ask for; empty if they do not say. */
bool gf_job_chosen_frames(const gf_job *job, const gf_scene *scene,
                          gf_arena *arena, gf_frame_list *frames,
                          gf_diags *diags);

/* This worker's share of the CPUs, if the job runs in so many lanes. */
int gf_job_threads(const gf_job *job, int lanes);

/* Opens the worker's context, unless it is open. */
bool gf_job_open_gl(const gf_job *job, int threads, gf_diags *diags);

/* Starts the shot, and fails if the output would replace a file that it reads.
 */
bool gf_job_start(const gf_job *job, gf_scene_source *scene_source, int threads,
                  gf_diags *diags);

/* Sends the time of a stage, if a profile is wanted. */
void gf_job_tell_time(const gf_job *job, const char *stage, double seconds);

/* Tells what the shot read and how long it drew, and clears it. */
void gf_job_end(const gf_job *job, gf_scene_source *scene_source);

#endif
