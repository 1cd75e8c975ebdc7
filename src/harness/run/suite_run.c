#include "base/builtin.h"
#include "base/cpu.h"
#include "base/real_path.h"
#include "base/text.h"
#include "harness/results/results_json.h"
#include "harness/run/scene_runner.h"
#include "harness/run/suite.h"

/* The first byte of what a worker sends. */
enum { SENT_RESULT = 'R', SENT_INPUT = 'I', SENT_NO_DEVICE = 'D' };

typedef struct {
    double start_seconds;
    gf_string_map inputs; /* those in its result */
    bool finished, lacks_device;
} job_state;

typedef struct {
    gf_suite *suite;
    int threads;
    gf_gl *gl; /* in a worker */

    job_state *jobs;
    const char *working_folder; /* a real path */
    size_t announced;
    bool lacks_device;
} run;

static void send_text(gf_worker *worker, char kind, const char *text)
{
    gf_text message = {0};
    gf_text_format(&message, "%c%s", kind, text);
    gf_worker_send(worker, message.bytes, message.length);
    gf_text_clear(&message);
}

static void send_inputs(gf_worker *worker, const gf_inputs *inputs)
{
    for (size_t i = 0; i < inputs->files.count; i++)
        send_text(worker, SENT_INPUT, inputs->files.items[i].path);
}

static void test_scene(void *context, size_t job, gf_worker *worker,
                       gf_diags *diags)
{
    run *self = context;
    const gf_suite *suite = self->suite;
    if (!self->gl) {
        gf_worker_step(worker, "opening the device");
        self->gl = gf_gl_open(suite->options->device, self->threads, diags);
    }
    if (!self->gl) {
        send_text(worker, SENT_NO_DEVICE, "");
        return;
    }

    gf_arena arena = {0};
    gf_scene_result result = suite->results.scenes.items[job];
    gf_scene_test_run(&(gf_scene_test){
        .options = suite->options,
        .gl = self->gl,
        .worker = worker,
        .threads = self->threads,
        .guard = &self->suite->guard,
        .has_read = send_inputs,
        .arena = &arena,
        .result = &result,
    });
    send_text(worker, SENT_RESULT,
              gf_results_dump(&arena, gf_scene_result_to_json(&result),
                              JSON_COMPACT));
    /* The supervisor needs their codes, which JSON does not keep. */
    gf_diags_add_all(diags, &result.diags);
    gf_diags_clear(&result.diags);
    gf_arena_clear(&arena);
}

static bool start_job(void *context, size_t job)
{
    run *self = context;
    self->jobs[job].start_seconds = gf_clock_seconds();
    return !self->lacks_device;
}

static void read_result(gf_arena *arena, const char *text,
                        gf_scene_result *scene)
{
    gf_scene_result sent = {0};
    if (gf_scene_result_parse(arena, text, &sent)) {
        scene->renderer = sent.renderer;
        scene->renderer_name = sent.renderer_name;
        scene->checks = sent.checks;
        scene->notes = sent.notes;
        scene->unnoticed = sent.unnoticed;
        scene->covered = sent.covered;
        scene->coverage = sent.coverage;
    } else {
        gf_error(&scene->diags, GF_DIAG_CRASH, GF_NOWHERE,
                 "the worker's result cannot be read");
    }
    gf_diags_clear(&sent.diags);
}

/* A file has one name, however scenes reach it, so that they can be grouped. */
static void record_input(run *self, size_t job, const char *path)
{
    gf_suite *suite = self->suite;
    if (suite->has_read)
        suite->has_read(suite->context, path);
    if (gf_builtin_is_path(path) || !gf_file_exists(path))
        return;
    gf_arena *arena = &suite->results.arena;
    path = gf_real_path_relative(arena, self->working_folder,
                                 gf_real_path(arena, path));
    gf_strings *inputs = &suite->results.scenes.items[job].inputs;
    size_t index = 0;
    if (gf_string_map_get(&self->jobs[job].inputs, path, &index))
        return;
    gf_string_map_put(arena, &self->jobs[job].inputs, path, inputs->count);
    *GF_PUSH(arena, inputs) = path;
}

static void receive(void *context, size_t job, const void *bytes, size_t size)
{
    (void)size;
    run *self = context;
    gf_suite *suite = self->suite;
    const char *text = bytes;
    if (text[0] == SENT_INPUT)
        record_input(self, job, text + 1);
    else if (text[0] == SENT_NO_DEVICE)
        self->jobs[job].lacks_device = true;
    else
        read_result(&suite->results.arena, text + 1,
                    &suite->results.scenes.items[job]);
}

static void announce(run *self, bool past_gaps)
{
    const gf_suite *suite = self->suite;
    for (; self->announced < suite->results.scenes.count; self->announced++) {
        if (self->jobs[self->announced].finished)
            suite->tested(suite->context,
                          &suite->results.scenes.items[self->announced]);
        else if (!past_gaps)
            return;
    }
}

static void finish_job(void *context, size_t job, const gf_diags *diags)
{
    run *self = context;
    gf_results *results = &self->suite->results;
    if (self->jobs[job].lacks_device) {
        /* It is no scene's fault, so it is said once. */
        if (!self->lacks_device)
            gf_diags_add_all(&results->diags, diags);
        self->lacks_device = true;
        return;
    }
    gf_scene_result *scene = &results->scenes.items[job];
    gf_diags_add_all(&scene->diags, diags);
    for (size_t i = 0; i < scene->diags.count; i++) {
        if (!scene->diags.items[i].path)
            scene->diags.items[i].path = scene->path;
    }
    scene->seconds = gf_clock_seconds() - self->jobs[job].start_seconds;
    self->jobs[job].finished = true;
    announce(self, false);
}

void gf_suite_run(gf_suite *suite)
{
    gf_results *results = &suite->results;
    const size_t count = results->scenes.count;
    if (!count)
        return;
    const int jobs = suite->options->jobs;
    const int workers = count < (size_t)jobs ? (int)count : jobs;
    run self = {
        .suite = suite,
        .threads = (jobs + workers - 1) / workers,
        .jobs = GF_NEW_ARRAY(&results->arena, job_state, count),
        .working_folder = gf_real_path(&results->arena, "."),
    };
    const double start_seconds = gf_clock_seconds();
    if (!suite->options->update ||
        gf_write_guard_complete(&suite->guard, &results->diags))
        gf_workers_run(
            &(gf_workers_desc){
                .job_count = count,
                .worker_count = workers,
                .timeout_seconds = suite->options->timeout_seconds,
                .context = &self,
                .run = test_scene,
                .wanted = start_job,
                .received = receive,
                .finished = finish_job,
            },
            &results->diags);
    results->seconds = gf_clock_seconds() - start_seconds;

    announce(&self, true);
    for (size_t i = 0; i < count; i++) {
        if (!self.jobs[i].finished)
            gf_error(&results->scenes.items[i].diags, GF_DIAG_CRASH, GF_NOWHERE,
                     "not tested, because the run ended early");
    }
}
