/* goldframe devices: each device is opened in a worker of its own, since a
 * driver may crash, and two drivers may not share a process. */
#include "base/text.h"
#include "base/workers.h"
#include "cli/command.h"
#include "gl/device.h"

enum { TIMEOUT_SECONDS = 30 };

typedef struct {
    const char *name;
    int gpu_count, usable_count;
} device_query;

static void count_gpus(void *context, size_t job, gf_worker *worker,
                       gf_diags *diags)
{
    (void)context, (void)job, (void)diags;
    gf_worker_step(worker, "looking for GPUs");
    const int count = gf_device_count_gpus();
    gf_worker_send(worker, &count, sizeof count);
}

static void note_count(void *context, size_t job, const void *bytes,
                       size_t size)
{
    (void)job, (void)size;
    ((device_query *)context)->gpu_count = *(const int *)bytes;
}

static void describe_device(void *context, size_t job, gf_worker *worker,
                            gf_diags *diags)
{
    (void)job;
    const device_query *state = context;
    gf_worker_step(worker, "opening %s", state->name);
    gf_device device;
    gf_gl *gl = gf_device_parse(state->name, &device, diags)
                    ? gf_gl_open(device, 1, diags)
                    : NULL;
    if (!gl)
        return;
    const gf_gl_info *info = gf_gl_describe(gl);
    gf_text line = {0};
    gf_text_format(&line, "%s, OpenGL %s", info->renderer, info->version);
    gf_worker_send(worker, line.bytes, line.length);
    gf_text_clear(&line);
    gf_gl_close(gl);
}

static void print_device(void *context, size_t job, const void *bytes,
                         size_t size)
{
    (void)job, (void)size;
    device_query *state = context;
    printf("%-9s %s\n", state->name, (const char *)bytes);
    fflush(stdout);
    state->usable_count++;
}

static void print_problem(void *context, size_t job, const gf_diags *diags)
{
    (void)job;
    if (!diags->count)
        return;
    const gf_diag *problem = diags->items;
    fprintf(stderr, "%-9s not available: %s\n", ((device_query *)context)->name,
            problem->message);
    if (problem->hint)
        fprintf(stderr, "%-9s %s\n", "", problem->hint);
}

static bool ask(device_query *state, const char *name, gf_workers_desc desc,
                gf_diags *diags)
{
    state->name = name;
    desc.job_count = 1;
    desc.worker_count = 1;
    desc.timeout_seconds = TIMEOUT_SECONDS;
    desc.context = state;
    desc.finished = print_problem;
    return gf_workers_run(&desc, diags);
}

extern const gf_command gf_devices_command;

static gf_exit run(gf_invocation *call)
{
    static const gf_workers_desc counting = {.run = count_gpus,
                                             .received = note_count};
    static const gf_workers_desc describing = {.run = describe_device,
                                               .received = print_device};
    device_query state = {0};
    if (!gf_command_parse(&gf_devices_command, call, &state))
        return GF_EXIT_ERROR;
    if (call->operands.count)
        return gf_command_misused(&gf_devices_command, call,
                                  "'devices' takes no arguments");
    gf_diags *diags = &call->diags;
    bool asked = ask(&state, "software", describing, diags) &&
                 ask(&state, "osmesa", describing, diags) &&
                 ask(&state, "gpu", counting, diags);
    for (int i = 0; asked && i < state.gpu_count; i++)
        asked = ask(&state, gf_arena_format(&call->arena, "gpu:%d", i),
                    describing, diags);
    if (asked && !state.usable_count)
        gf_error(diags, GF_DIAG_DEVICE, GF_NOWHERE, "there is no device");
    return asked && state.usable_count ? GF_EXIT_OK : GF_EXIT_ERROR;
}

const gf_command gf_devices_command = {
    .name = "devices",
    .operands = "",
    .summary = "list the devices, with their GL renderers and versions",
    .details = "Each line starts with a name that --device takes. A device "
               "that cannot be opened is explained on standard error.",
    .run = run,
};
