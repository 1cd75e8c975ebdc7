#include "output/jobs/frames_job.h"

#include "output/clips/clip.h"
#include "output/sequences/png_sink.h"
#include "output/sequences/sequence.h"

#include <string.h>
#include <xxhash.h>

/* Each lane has targets and textures of its own; this bounds their sum. */
#define LANES_BYTES 2e9

typedef struct {
    const gf_job *job;
    gf_arena arena;
    gf_scene_source scene_source;
    gf_frame_list all_frames, frames; /* of the job, and of this shard */
    bool whole_scene;
    int lanes, threads;
    gf_provenance provenance;
    gf_sink *sink;
    gf_pipeline_profile profile;
} frames_job;

static int at_most(int value, double limit)
{
    return limit >= value ? value : limit < 1 ? 1 : (int)limit;
}

int gf_frames_job_most_lanes(const gf_render_options *options,
                             const gf_destination *destination)
{
    if (destination->kind != GF_OUT_SEQUENCE || options->time_seconds >= 0 ||
        options->device.kind == GF_DEVICE_GPU)
        return 1;
    const int lanes = at_most(options->cpus, GF_MAX_LANES);
    return options->frames.count
               ? at_most(lanes,
                         (double)options->frames.count / GF_LEAST_LANE_FRAMES)
               : lanes;
}

/* Every lane works this out for itself, and gets the same answer. */
static int count_lanes(const frames_job *self)
{
    if (gf_scene_source_has_history(&self->scene_source))
        return 1;
    const gf_scene *scene = self->scene_source.scene;
    /* A frame, its PNG and an accumulator; then targets with depth. */
    double bytes =
        24.0 * self->scene_source.size.width * self->scene_source.size.height;
    for (size_t i = 0; i < scene->passes.count; i++) {
        const gf_pass *pass = &scene->passes.items[i];
        bytes += 8.0 * pass->size.width * pass->size.height * pass->samples *
                 (double)pass->target_count;
    }
    const int lanes = gf_frames_job_most_lanes(self->job->options,
                                               &self->job->input->destination);
    return at_most(at_most(lanes, LANES_BYTES / bytes),
                   (double)self->frames.count / GF_LEAST_LANE_FRAMES);
}

static bool plan(frames_job *self, gf_diags *diags)
{
    const gf_job *job = self->job;
    const gf_out_kind kind = job->input->destination.kind;
    if (!gf_job_chosen_frames(job, self->scene_source.scene, &self->arena,
                              &self->all_frames, diags))
        return false;
    self->whole_scene = !self->all_frames.count;
    if (self->whole_scene) {
        const int count =
            kind == GF_OUT_PICTURE ? 1 : self->scene_source.scene->frame_count;
        self->all_frames = gf_frame_list_spread(&self->arena, count, count);
    }
    /* A clip is not shared out: a shard has all of it or none. */
    if (kind == GF_OUT_SEQUENCE)
        self->frames = gf_frame_list_shard(&self->arena, &self->all_frames,
                                           job->options->shard, job->index);
    else if (gf_shard_owns(job->options->shard, job->index))
        self->frames = self->all_frames;
    self->lanes = count_lanes(self);
    self->threads = gf_job_threads(job, self->lanes);
    return true;
}

static bool start_drawing(frames_job *self, gf_diags *diags)
{
    const gf_job *job = self->job;
    if (!gf_job_start(job, &self->scene_source, self->threads, diags))
        return false;
    self->provenance = gf_provenance_here(
        gf_renderer_note(&self->arena, gf_gl_describe(*job->gl)));
    return true;
}

/* ffmpeg starts first, and loads its libraries while the driver does. */
static bool prepare_clip(frames_job *self, gf_diags *diags)
{
    const gf_job *job = self->job;
    const gf_clip_desc desc = {
        .destination = &job->input->destination,
        .size = self->scene_source.size,
        .fps = self->scene_source.scene->fps,
        .frame_count = self->frames.count,
        .alpha = self->scene_source.scene->alpha,
        .quality = job->options->quality,
        .effort = job->options->effort,
        .threads = self->threads,
        .timeout_seconds = job->options->timeout_seconds,
        .provenance = &self->provenance,
    };
    self->sink = gf_clip_create(&desc, diags);
    return self->sink && start_drawing(self, diags);
}

static uint64_t hash_driver(const gf_gl_info *info)
{
    return XXH3_64bits_withSeed(
        info->renderer, strlen(info->renderer),
        XXH3_64bits(info->version, strlen(info->version)));
}

static bool prepare_files(frames_job *self, gf_stamp *stamp, gf_diags *diags)
{
    const gf_job *job = self->job;
    if (!start_drawing(self, diags))
        return false;
    const gf_destination *destination = &job->input->destination;
    if (destination->kind == GF_OUT_SEQUENCE &&
        !gf_sequence_check(destination, &self->all_frames, job->options->resume,
                           job->guard, diags))
        return false;
    *stamp = (gf_stamp){
        .frame_count = self->scene_source.scene->frame_count,
        .fps = self->scene_source.scene->fps,
        .fingerprint = gf_scene_source_fingerprint(&self->scene_source),
        .driver = hash_driver(gf_gl_describe(*job->gl)),
    };
    const gf_png_sink_desc desc = {
        .provenance = self->provenance,
        .destination = destination,
        .stamp = *stamp,
        .resume = job->options->resume,
        .effort = job->options->effort,
        .threads = self->frames.count == 1 ? self->threads : 1,
    };
    self->sink = gf_png_sink_create(&desc, diags);
    return self->sink != NULL;
}

static void report_step(void *context, bool kept)
{
    gf_job_send(((const frames_job *)context)->job,
                &(gf_event){.kind = kept ? GF_EVENT_KEPT : GF_EVENT_MADE},
                NULL);
}

/* On a single CPU, a software frame is best encoded by the thread that has just
 * drawn it. A GPU leaves the CPUs of all lanes to this one. */
static int count_encoders(const frames_job *self)
{
    if (!gf_gl_describe(*self->job->gl)->software)
        return gf_job_threads(self->job, 1);
    return self->threads > 1 ? self->threads : 0;
}

static bool pass_frames(frames_job *self, gf_diags *diags)
{
    const gf_job *job = self->job;
    const size_t count = self->frames.count;
    if (job->lane == 0)
        gf_job_send(job,
                    &(gf_event){.kind = GF_EVENT_PLANNED,
                                .count = gf_pipeline_steps(self->sink, count),
                                .frames = gf_sink_taken(self->sink, count)},
                    NULL);
    const gf_pipeline_desc desc = {
        .source = gf_scene_source_frames(&self->scene_source),
        .sink = self->sink,
        .frames = &self->frames,
        .threads = count_encoders(self),
        .shared_position = self->lanes > 1 ? job->position : NULL,
        .worker = job->worker,
        .progress = report_step,
        .context = self,
    };
    return gf_pipeline_run(&desc, &self->profile, diags);
}

static bool write_files(frames_job *self, gf_diags *diags)
{
    const gf_destination *destination = &self->job->input->destination;
    gf_stamp stamp;
    if (!prepare_files(self, &stamp, diags) || !pass_frames(self, diags))
        return false;
    const gf_sequence_job done = {&self->all_frames, stamp.fingerprint,
                                  self->whole_scene, self->job->guard};
    return destination->kind != GF_OUT_SEQUENCE || self->job->lane > 0 ||
           gf_sequence_clean_up(destination, &done, diags);
}

/* A lane that has no context leaves the complaint to lane 0. */
static bool can_help(const frames_job *self)
{
    const gf_job *job = self->job;
    gf_diags ignored = {0};
    const bool can = job->lane < self->lanes &&
                     gf_job_open_gl(job, self->threads, &ignored) &&
                     gf_gl_describe(*job->gl)->software;
    gf_diags_clear(&ignored);
    return can;
}

static bool write_frames(frames_job *self, gf_diags *diags)
{
    const gf_job *job = self->job;
    if (!gf_job_load(job, &job->options->load, &self->scene_source, diags) ||
        !plan(self, diags))
        return false;
    if (!self->frames.count || (job->lane > 0 && !can_help(self)))
        return true;
    if (gf_destination_is_clip(&job->input->destination))
        return prepare_clip(self, diags) && pass_frames(self, diags);
    return write_files(self, diags);
}

void gf_frames_job_run(const gf_job *job, gf_diags *diags)
{
    frames_job self = {.job = job};
    write_frames(&self, diags);
    gf_sink_destroy(self.sink);
    gf_job_end(job, &self.scene_source);
    gf_job_send_time(job, "wait for encoders", self.profile.wait_seconds);
    gf_job_send_time(job, "encode", self.profile.encode_seconds);
    gf_job_send_time(job, "write the clip",
                     self.profile.append_seconds + self.profile.finish_seconds);
    gf_arena_clear(&self.arena);
}
