#include "output/input_scan.h"

#include "base/text.h"
#include "base/workers.h"
#include "world/textures/sequence.h"
#include "world/world.h"

#include <string.h>

typedef struct {
    const gf_input_scan *scan;
    gf_write_guard *guard;
} scanner;

static void note_file(const gf_scene *scene, gf_file_ref file)
{
    if (file.path)
        gf_inputs_exists(scene->inputs, file.path);
}

static void note_textures(const gf_scene *scene, gf_diags *ignored)
{
    for (size_t i = 0; i < scene->shots.count; i++)
        note_textures(scene->shots.items[i].scene, ignored);
    for (size_t i = 0; i < scene->textures.count; i++) {
        const gf_texture *texture = &scene->textures.items[i];
        note_file(scene, texture->file);
        note_file(scene, texture->volume);
        for (size_t face = 0; face < GF_COUNT(texture->cube); face++)
            note_file(scene, texture->cube[face]);
        gf_sequence sequence;
        if (texture->kind == GF_TEXTURE_SEQUENCE)
            gf_sequence_open(scene->inputs, texture->sequence, &sequence,
                             ignored);
    }
}

/* Only a model's own text says which materials and images it needs. */
static void note_models(const gf_scene *scene, gf_diags *ignored)
{
    for (size_t i = 0; i < scene->shots.count; i++)
        note_models(scene->shots.items[i].scene, ignored);
    bool any = false;
    for (size_t i = 0; i < scene->meshes.count; i++) {
        note_file(scene, scene->meshes.items[i].file);
        any = any || scene->meshes.items[i].file.path;
    }
    if (any)
        gf_world_destroy(gf_world_create(scene, ignored));
}

static void send_inputs(gf_worker *worker, const gf_inputs *inputs,
                        size_t first)
{
    gf_text paths = {0};
    for (size_t i = first; i < inputs->files.count; i++) {
        const char *path = inputs->files.items[i].path;
        gf_text_append(&paths, path, strlen(path) + 1);
    }
    if (paths.length)
        gf_worker_send(worker, paths.bytes, paths.length);
    gf_text_clear(&paths);
}

static void scan_scene(const char *path, gf_load_options load,
                       gf_worker *worker)
{
    gf_inputs inputs = {0};
    gf_diags ignored = {0};
    gf_worker_step(worker, "loading the scene");
    gf_scene *scene = gf_load(&inputs, path, &load, &ignored);
    if (scene)
        note_textures(scene, &ignored);
    send_inputs(worker, &inputs,
                0); /* now, since a model may crash its reader */
    if (scene) {
        const size_t sent = inputs.files.count;
        note_models(scene, &ignored);
        send_inputs(worker, &inputs, sent);
    }
    const bool variants = scene && load.for_test && !load.variant;
    for (size_t i = 0; variants && i < scene->test.variants.count; i++) {
        load.variant = scene->test.variants.items[i].label.name;
        scan_scene(path, load, worker);
    }
    gf_scene_destroy(scene);
    gf_diags_clear(&ignored);
    gf_inputs_clear(&inputs);
}

static void run_job(void *context, size_t job, gf_worker *worker,
                    gf_diags *diags)
{
    (void)diags;
    const gf_input_scan *scan = ((const scanner *)context)->scan;
    scan_scene(scan->paths.items[job], scan->load, worker);
}

static void receive(void *context, size_t job, const void *bytes, size_t size)
{
    (void)job;
    const char *paths = bytes;
    for (size_t at = 0; at < size; at += strlen(paths + at) + 1)
        gf_write_guard_add_input(((scanner *)context)->guard, paths + at);
}

/* The scene's own job will meet the same crash or time-out, and report it. */
static void finish_job(void *context, size_t job, const gf_diags *diags)
{
    (void)context, (void)job, (void)diags;
}

bool gf_input_scan_run(gf_write_guard *guard, void *scan)
{
    scanner self = {scan, guard};
    const size_t count = self.scan->paths.count;
    const gf_workers_desc desc = {
        .job_count = count,
        .worker_count =
            count < (size_t)self.scan->cpus ? (int)count : self.scan->cpus,
        .timeout_seconds = self.scan->timeout_seconds,
        .context = &self,
        .run = run_job,
        .received = receive,
        .finished = finish_job,
    };
    gf_diags ignored = {0};
    const bool whole = !count || gf_workers_run(&desc, &ignored);
    gf_diags_clear(&ignored);
    return whole;
}
