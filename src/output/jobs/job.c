#include "output/jobs/job.h"

#include "base/cpu.h"
#include "output/sequences/stamp.h"
#include "render/device_mode.h"

#include <stdlib.h>
#include <string.h>

const char *gf_written_describe(gf_arena *arena, const gf_written *written)
{
    const gf_encoding *encoding = &written->encoding;
    return gf_arena_format(
        arena, "%dx%d%s%s", encoding->size.width, encoding->size.height,
        written->has_rate
            ? gf_arena_format(arena, " at %.4g fps",
                              1 / gf_rate_seconds(encoding->fps, 1))
            : "",
        written->has_quality
            ? gf_arena_format(arena, ", quality %d", encoding->quality)
            : "");
}

void gf_job_send(const gf_job *job, const gf_event *event, const char *text)
{
    const size_t text_bytes = text ? strlen(text) + 1 : 0;
    gf_event *message = gf_memory_require(malloc(sizeof *event + text_bytes));
    memcpy(message, event, sizeof *event);
    if (text)
        memcpy(message->text, text, text_bytes);
    gf_worker_send(job->worker, message, sizeof *event + text_bytes);
    free(message);
}

void gf_job_send_time(const gf_job *job, const char *stage, double seconds)
{
    if (job->options->profile)
        gf_job_send(job, &(gf_event){GF_EVENT_TIMED, .seconds = seconds},
                    stage);
}

/* Sent after each step that reads files, since the next may crash. */
static void send_files(const gf_job *job, gf_scene_source *scene_source)
{
    const size_t first = scene_source->reported_files;
    scene_source->reported_files = scene_source->inputs.files.count;
    for (size_t i = first;
         job->lane == 0 && i < scene_source->inputs.files.count; i++)
        gf_job_send(job, &(gf_event){.kind = GF_EVENT_READ},
                    scene_source->inputs.files.items[i].path);
}

bool gf_job_load(const gf_job *job, const gf_load_options *load,
                 gf_scene_source *scene_source, gf_diags *diags)
{
    gf_worker_step(job->worker, "loading the scene");
    const double start = gf_clock_seconds();
    const bool loaded =
        gf_scene_source_load(scene_source, job->input->path, load,
                             &job->options->scene_source, diags);
    gf_job_send_time(job, "read the scene", gf_clock_seconds() - start);
    send_files(job, scene_source);
    return loaded;
}

bool gf_job_chosen_frames(const gf_job *job, const gf_scene *scene,
                          gf_arena *arena, gf_frame_list *frames,
                          gf_diags *diags)
{
    const gf_render_options *options = job->options;
    *frames = options->frames;
    if (options->time_seconds < 0)
        return true;
    const int frame = gf_rate_frame(scene->fps, options->time_seconds);
    *GF_PUSH(arena, frames) = frame;
    return frame < GF_MAX_FRAMES ||
           GF_FAIL(diags, GF_DIAG_LIMIT, GF_NOWHERE,
                   "--time %g is past the limit of %d frames",
                   options->time_seconds, GF_MAX_FRAMES);
}

int gf_job_threads(const gf_job *job, int lanes)
{
    const size_t shards = job->input->destination.kind == GF_OUT_SEQUENCE
                              ? 1
                              : (size_t)job->options->shard.count;
    const size_t side_by_side =
        (job->input_count + shards - 1) / shards * (size_t)lanes;
    return (int)(((size_t)job->options->cpus + side_by_side - 1) /
                 side_by_side);
}

bool gf_job_open_gl(const gf_job *job, const gf_scene *only_scene, int threads,
                    gf_diags *diags)
{
    if (*job->gl)
        return true;
    gf_worker_step(job->worker, "opening the device");
    const double start = gf_clock_seconds();
    gf_device device = job->options->device;
    if (only_scene && device.kind != GF_DEVICE_GPU)
        device.mode = gf_scene_device_mode(only_scene);
    /* A new worker for the next input would cost more than this mode saves. */
    if (device.mode == GF_DEVICE_SCREENS && job->input_count > 1)
        device.mode = GF_DEVICE_GENERAL;
    *job->gl = gf_gl_open(device, threads, diags);
    if (device.mode != GF_DEVICE_GENERAL &&
        (!*job->gl || gf_gl_describe(*job->gl)->software))
        gf_worker_retire(job->worker);
    gf_job_send_time(job, "open the device", gf_clock_seconds() - start);
    return *job->gl != NULL;
}

static bool guard_inputs(const gf_job *job, const gf_inputs *inputs,
                         gf_diags *diags)
{
    for (size_t i = 0; i < inputs->files.count; i++)
        gf_write_guard_add_input(job->guard, inputs->files.items[i].path);
    const gf_destination *out = &job->input->destination;
    return out->kind == GF_OUT_SEQUENCE || !out->folder ||
           gf_write_guard_check_file(
               job->guard, out->path,
               out->named ? GF_REPLACE_NAMED : GF_REPLACE_RENDERED, diags);
}

bool gf_job_start(const gf_job *job, gf_scene_source *scene_source, int threads,
                  gf_diags *diags)
{
    const gf_renderer_desc desc = {.worker = job->worker,
                                   .profile = job->options->profile};
    const bool started =
        gf_job_open_gl(job, NULL, threads, diags) &&
        gf_scene_source_start(scene_source, *job->gl, &desc, threads, diags);
    send_files(job, scene_source);
    if (started)
        gf_job_send(job, &(gf_event){.kind = GF_EVENT_DEVICE},
                    gf_renderer_note(&scene_source->inputs.arena,
                                     gf_gl_describe(*job->gl)));
    gf_worker_rest(job->worker);
    return started && guard_inputs(job, &scene_source->inputs, diags);
}

static void send_drawing_times(const gf_job *job,
                               const gf_scene_source *scene_source,
                               const gf_renderer *renderer)
{
    const gf_render_profile profile = gf_renderer_profile(renderer);
    gf_job_send_time(job, "read images and models", profile.load_seconds);
    gf_job_send_time(job, "compile", profile.compile_seconds);
    gf_job_send_time(job, "simulate", profile.simulate_seconds);
    gf_arena arena = {0};
    for (size_t i = 0; i < scene_source->scene->passes.count; i++)
        gf_job_send_time(
            job,
            gf_arena_format(&arena, "pass %s",
                            scene_source->scene->passes.items[i].label.name),
            profile.pass_seconds[i]);
    gf_arena_clear(&arena);
    gf_job_send_time(job, "read back", profile.read_seconds);
}

void gf_job_end(const gf_job *job, gf_scene_source *scene_source)
{
    send_files(job, scene_source);
    if (scene_source->renderer)
        send_drawing_times(job, scene_source, scene_source->renderer);
    if (scene_source->tail_renderer)
        send_drawing_times(job, scene_source, scene_source->tail_renderer);
    if (scene_source->accumulator)
        gf_job_send_time(job, "average",
                         gf_accumulator_seconds(scene_source->accumulator));
    gf_scene_source_clear(scene_source);
}
