#include "output/jobs/frames_job.h"

#include "output/clips/clip.h"
#include "output/clips/film_sound.h"
#include "output/jobs/one_file.h"
#include "output/keep.h"
#include "output/sequences/png_sink.h"
#include "output/sequences/sequence.h"

#include <math.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

/* Each lane has targets and textures of its own; this bounds their sum. */
#define LANES_BYTES 2e9

typedef struct {
    const gf_job *job;
    gf_destination destination;
    gf_arena arena;
    gf_scene_source scene_source;
    gf_frame_list all_frames, frames; /* of the job, and of this shard */
    bool whole_scene;
    int lanes, threads;
    gf_provenance provenance;
    gf_soundtrack sound;
    gf_sink *sink;
    gf_pipeline_profile profile;
    _Atomic uint64_t written_bytes; /* of a sequence */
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

/* With their depth. A film holds at most two shots and their transition. */
static double target_bytes(const gf_scene *scene)
{
    double bytes = 0;
    for (size_t i = 0; i < scene->shots.count; i++)
        bytes = fmax(bytes, 3 * target_bytes(scene->shots.items[i].scene));
    for (size_t i = 0; !scene->shots.count && i < scene->passes.count; i++) {
        const gf_pass *pass = &scene->passes.items[i];
        bytes += 8.0 * pass->size.width * pass->size.height * pass->samples *
                 (double)pass->target_count;
    }
    return bytes;
}

/* Every lane works this out for itself, and gets the same answer. */
static int count_lanes(const frames_job *self)
{
    if (gf_scene_source_has_history(&self->scene_source))
        return 1;
    /* A frame, its PNG and an accumulator; then the targets. */
    const double bytes =
        24.0 * self->scene_source.size.width * self->scene_source.size.height +
        target_bytes(self->scene_source.scene);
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
    if (self->all_frames.count == 1 && !job->options->load.deep)
        gf_destination_prefer_still(&self->destination);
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
    if (!gf_job_open_gl(job, self->scene_source.scene, self->threads, diags) ||
        !gf_job_start(job, &self->scene_source, self->threads, diags))
        return false;
    self->provenance = gf_provenance_here(
        gf_renderer_note(&self->arena, gf_gl_describe(*job->gl)));
    return true;
}

static gf_sink *create_clip(void *context, const gf_encoding *encoding,
                            gf_diags *diags)
{
    frames_job *self = context;
    const gf_job *job = self->job;
    gf_frame_list *kept = GF_NEW(&self->arena, gf_frame_list);
    for (size_t i = 0; i < self->frames.count; i += (size_t)encoding->step)
        *GF_PUSH(&self->arena, kept) = self->frames.items[i];
    self->sound.frames = kept;
    const gf_clip_desc desc = {
        .destination = &self->destination,
        .size = encoding->size,
        .fps = encoding->fps,
        .frame_count = kept->count,
        .alpha = self->scene_source.scene->alpha,
        .quality = encoding->quality,
        .effort = job->options->effort,
        .threads = self->threads,
        .timeout_seconds = job->options->timeout_seconds,
        .provenance = &self->provenance,
        .sound = &self->sound,
    };
    gf_sink *sink = gf_clip_create(&desc, diags);
    if (sink)
        gf_keep_clip(sink, &desc);
    return sink;
}

static gf_encoding asked_encoding(const frames_job *self)
{
    return gf_one_file_encoding(self->job, self->scene_source.size,
                                self->scene_source.scene->fps);
}

static uint64_t hash_driver(const gf_gl_info *info)
{
    return XXH3_64bits_withSeed(
        info->renderer, strlen(info->renderer),
        XXH3_64bits(info->version, strlen(info->version)));
}

static gf_png_sink_desc describe_stills(const frames_job *self, int quality)
{
    const gf_scene *scene = self->scene_source.scene;
    return (gf_png_sink_desc){
        .destination = &self->destination,
        .stamp = {.frame_count = scene->frame_count,
                  .fps = scene->fps,
                  .driver = hash_driver(gf_gl_describe(*self->job->gl))},
        .provenance = self->provenance,
        .quality = quality,
        .effort = self->job->options->effort,
        .threads = self->frames.count == 1 ? self->threads : 1,
    };
}

static uint64_t fingerprint_of(frames_job *self, int quality)
{
    return gf_scene_source_fingerprint(&self->scene_source) +
           (gf_still_has_quality(self->destination.format) ? (uint64_t)quality
                                                           : 0);
}

/* A fingerprint would change with a comment in a shader, so a still has one
 * only if it is named as a frame. */
static gf_sink *create_still(void *context, const gf_encoding *encoding,
                             gf_diags *diags)
{
    frames_job *self = context;
    gf_png_sink_desc desc = describe_stills(self, encoding->quality);
    if (gf_destination_names_frame(&self->destination, self->frames.items[0]))
        desc.stamp.fingerprint = fingerprint_of(self, encoding->quality);
    return gf_png_sink_create(&desc, diags);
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

/* With no sink yet, each frame is one step. */
static gf_pipeline_desc plan_pipeline(frames_job *self)
{
    const gf_job *job = self->job;
    const gf_sink *sink = self->sink ? self->sink : &(gf_sink){0};
    const size_t count = self->frames.count;
    if (job->lane == 0)
        gf_job_send(job,
                    &(gf_event){.kind = GF_EVENT_PLANNED,
                                .count = gf_pipeline_steps(sink, count),
                                .frames = gf_sink_taken(sink, count)},
                    NULL);
    return (gf_pipeline_desc){
        .source = gf_scene_source_frames(&self->scene_source),
        .sink = self->sink,
        .frames = &self->frames,
        .threads = count_encoders(self),
        .shared_position = self->lanes > 1 ? job->position : NULL,
        .worker = job->worker,
        .progress = report_step,
        .context = self,
    };
}

static bool write_one_file(frames_job *self, gf_diags *diags)
{
    const bool clip = gf_destination_is_clip(&self->destination);
    const gf_one_file_desc desc = {
        self->job, &self->destination, self->scene_source.scene->fps,
        .create_sink = clip ? create_clip : create_still, .context = self};
    const gf_scene *scene = self->scene_source.scene;
    self->sound.fps = scene->fps;
    if (gf_clip_has_sound(self->destination.kind) &&
        !gf_film_sound_add(&self->arena, &self->sound, scene,
                           (gf_sound_placement){0}, diags))
        return false;
    /* ffmpeg starts first, and loads its libraries while the driver does. */
    if (clip && !self->job->options->max_bytes) {
        const gf_encoding encoding = asked_encoding(self);
        self->sink = create_clip(self, &encoding, diags);
        if (!self->sink)
            return false;
    }
    return start_drawing(self, diags) &&
           gf_one_file_write(&desc, plan_pipeline(self), &self->profile, diags);
}

static bool count_and_commit(void *context, gf_atomic_file *file,
                             gf_diags *diags)
{
    const off_t size = lseek(file->fd, 0, SEEK_END);
    ((frames_job *)context)->written_bytes += size > 0 ? (uint64_t)size : 0;
    return gf_atomic_file_commit(file, GF_WRITE_FAST, diags);
}

static bool write_sequence(frames_job *self, gf_diags *diags)
{
    const gf_job *job = self->job;
    const gf_destination *destination = &self->destination;
    if (!start_drawing(self, diags) ||
        !gf_sequence_check(destination, &self->all_frames, job->options->resume,
                           job->guard, diags))
        return false;
    gf_png_sink_desc desc = describe_stills(self, asked_encoding(self).quality);
    desc.resume = job->options->resume;
    desc.stamp.fingerprint = fingerprint_of(self, desc.quality);
    self->sink = gf_png_sink_create(&desc, diags);
    if (!self->sink)
        return false;
    self->sink->taker = (gf_file_taker){count_and_commit, self};
    const gf_pipeline_desc line = plan_pipeline(self);
    if (!gf_pipeline_run(&line, &self->profile, diags))
        return false;
    gf_job_send(
        job, &(gf_event){GF_EVENT_WROTE, .written.bytes = self->written_bytes},
        NULL);
    const gf_sequence_job done = {&self->all_frames, desc.stamp.fingerprint,
                                  self->whole_scene, job->guard};
    return job->lane > 0 || gf_sequence_clean_up(destination, &done, diags);
}

/* A lane that has no context leaves the complaint to lane 0. */
static bool can_help(const frames_job *self)
{
    const gf_job *job = self->job;
    gf_diags ignored = {0};
    const bool can = job->lane < self->lanes &&
                     gf_job_open_gl(job, self->scene_source.scene,
                                    self->threads, &ignored) &&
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
    return self->destination.kind == GF_OUT_SEQUENCE
               ? write_sequence(self, diags)
               : write_one_file(self, diags);
}

void gf_frames_job_run(const gf_job *job, gf_diags *diags)
{
    frames_job self = {job, .destination = job->input->destination};
    write_frames(&self, diags);
    gf_sink_destroy(self.sink);
    gf_job_end(job, &self.scene_source);
    gf_job_send_time(job, "wait for encoders", self.profile.wait_seconds);
    gf_job_send_time(job, "encode", self.profile.encode_seconds);
    gf_job_send_time(job, "write the clip",
                     self.profile.append_seconds + self.profile.finish_seconds);
    gf_arena_clear(&self.arena);
}
