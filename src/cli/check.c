/* goldframe check: loads scenes and compiles their shaders, and draws nothing.
 */
#include "cli/scene_options.h"
#include "harness/run/call_batch.h"
#include "harness/run/discover.h"
#include "render/renderer.h"
#include "render/versions.h"

typedef struct {
    gf_scene_options options;
    bool dump_glsl;
    gf_scene_files files;
    size_t passed, failed;
    gf_gl *gl; /* in a worker; opened for its first scene */
} checking;

static bool is_in_shard(void *context, size_t job)
{
    return gf_shard_owns(((checking *)context)->options.shard, job);
}

static void print_source(const char *pass, gf_stage stage, const char *text)
{
    printf("// The %s shader of pass '", gf_stage_names[stage]);
    gf_print_plain(stdout, pass);
    printf("'\n%s\n", text);
    fflush(stdout);
}

static void check_calls(const gf_scene *scene, const gf_call_batch_desc *desc,
                        gf_diags *diags)
{
    const gf_call_batches batches = gf_call_batches_make(scene);
    for (size_t i = 0; i < batches.count; i++) {
        gf_call_batch_open(&batches.items[i], desc, diags);
        gf_call_batch_close(&batches.items[i]);
    }
}

static void check_scene(void *context, size_t job, gf_worker *worker,
                        gf_diags *diags)
{
    checking *state = context;
    if (!state->gl) {
        gf_worker_step(worker, "opening the device");
        state->gl = gf_gl_open(state->options.device, 1, diags);
        if (!state->gl)
            return;
    }
    gf_worker_step(worker, "loading the scene");
    gf_inputs inputs = {0};
    gf_scene *scene = gf_load(&inputs, state->files.items[job].path,
                              &state->options.load, diags);
    const gf_renderer_desc desc = {.worker = worker,
                                   .show_source =
                                       state->dump_glsl ? print_source : NULL};
    gf_renderer *renderer =
        scene ? gf_renderer_create(state->gl, scene, &desc, diags) : NULL;
    if (scene)
        gf_versions_check(&(gf_versions_desc){state->gl, worker, false}, scene,
                          diags);
    if (renderer)
        gf_renderer_dry_run(renderer, diags);
    gf_renderer_destroy(renderer);
    if (scene)
        check_calls(scene,
                    &(gf_call_batch_desc){state->gl,
                                          state->files.items[job].path,
                                          state->options.load, desc},
                    diags);
    gf_scene_destroy(scene);
    gf_inputs_clear(&inputs);
}

static void print_verdict(void *context, size_t job, const gf_diags *diags)
{
    checking *state = context;
    const bool failed = gf_diags_failed(diags);
    ++*(failed ? &state->failed : &state->passed);
    gf_diags_print(stderr, diags);
    /* Among the shaders' text, the verdict is a comment. */
    printf("%s%-6s", state->dump_glsl ? "// " : "", failed ? "ERROR" : "ok");
    gf_print_plain(stdout, state->files.items[job].path);
    putchar('\n');
    fflush(stdout);
}

extern const gf_command gf_check_command;

static gf_exit run(gf_invocation *call)
{
    checking state = {0};
    gf_scene_options *options = &state.options;
    if (!gf_command_parse(&gf_check_command, call, &state) ||
        !gf_scene_options_finish(options, GF_DEVICE_SOFTWARE, &call->diags))
        return GF_EXIT_ERROR;
    if (!call->operands.count)
        return gf_command_misused(&gf_check_command, call,
                                  "name a scene, a shader or a folder");
    if (!gf_discover(&call->arena, &call->operands, &state.files, &call->diags))
        return GF_EXIT_ERROR;

    const gf_workers_desc workers = {
        .job_count = state.files.count,
        .worker_count = state.dump_glsl ? 1 : options->jobs,
        .timeout_seconds = options->timeout_seconds,
        .context = &state,
        .run = check_scene,
        .wanted = is_in_shard,
        .finished = print_verdict,
    };
    if (!gf_workers_run(&workers, &call->diags))
        return GF_EXIT_ERROR;
    if (state.files.count > 1)
        printf("%zu ok, %zu with errors\n", state.passed, state.failed);
    return state.failed ? GF_EXIT_ERROR : GF_EXIT_OK;
}

static const gf_option own_options[] = {
    {"dump-glsl", .type = GF_OPTION_FLAG,
     .offset = offsetof(checking, dump_glsl),
     .help = "print each shader as the driver gets it"},
    {0},
};

const gf_command gf_check_command = {
    .name = "check",
    .operands = "PATH...",
    .summary = "load scenes and compile their shaders, without drawing",
    .details =
        "A folder stands for the *.yaml and *.yml below it that do not "
        "begin with '_'. Images and models are read, uniforms and shader "
        "inputs are checked, and the values of frame 0 are worked out.",
    .groups = {{own_options, 0},
               {gf_scene_option_table, offsetof(checking, options)}},
    .run = run,
};
