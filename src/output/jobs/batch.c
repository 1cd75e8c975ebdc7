#include "output/jobs/batch.h"

#include "base/real_path.h"
#include "base/text.h"
#include "output/input_scan.h"
#include "output/jobs/frames_job.h"
#include "output/sheets/sheet.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

/* A position beyond every list, which makes the lanes that take it leave. */
#define STOPPED (SIZE_MAX / 2)

typedef struct {
    int running_lanes;
    size_t step_count; /* zero until it is planned */
    gf_diags diags;
} input_state;

/* The workers' jobs are lane 0 of every input, then lane 1, and so on: a CPU
 * helps with another's input only when none is waiting. */
typedef struct {
    const gf_batch_desc *desc;
    input_state *states;
    size_t accepted_end;      /* the job after the last that was wanted */
    atomic_size_t *positions; /* in memory that the workers share */
    gf_gl *gl;                /* each worker's own */
    gf_write_guard guard;
} batch;

static bool needs_help(const batch *self, size_t input)
{
    const input_state *state = &self->states[input];
    const size_t position = self->positions[input];
    return position < STOPPED &&
           (!state->step_count ||
            position + GF_LEAST_LANE_FRAMES <= state->step_count);
}

/* A job may be asked about more than once before it starts. */
static bool want_lane(void *context, size_t job)
{
    batch *self = context;
    const size_t input = job % self->desc->input_count;
    if (job < self->accepted_end)
        return true;
    if (job != input && !needs_help(self, input))
        return false;
    self->accepted_end = job + 1;
    self->states[input].running_lanes++;
    return true;
}

static void run_lane(void *context, size_t job, gf_worker *worker,
                     gf_diags *diags)
{
    batch *self = context;
    const size_t count = self->desc->input_count, input = job % count;
    const gf_job lane = {
        .options = self->desc->options,
        .input = &self->desc->inputs[input],
        .index = input,
        .input_count = count,
        .lane = (int)(job / count),
        .position = &self->positions[input],
        .guard = &self->guard,
        .worker = worker,
        .gl = &self->gl,
    };
    if (lane.input->current)
        return;
    if (lane.options->sheet.wanted)
        gf_sheet_write(&lane, diags);
    else
        gf_frames_job_run(&lane, diags);
}

static void receive_event(void *context, size_t job, const void *bytes,
                          size_t size)
{
    (void)size;
    const batch *self = context;
    const size_t input = job % self->desc->input_count;
    const gf_event *event = bytes;
    if (event->kind == GF_EVENT_PLANNED)
        self->states[input].step_count = event->count;
    self->desc->observe(self->desc->context, input, event);
}

/* Lanes meet the same faults, so one lane's errors are enough. */
static void merge_diags(gf_diags *merged, const gf_diags *more)
{
    if (gf_diags_failed(merged))
        return;
    for (size_t i = 0; i < more->count; i++)
        gf_diags_add_new(merged, &more->items[i]);
}

static void finish_lane(void *context, size_t job, const gf_diags *diags)
{
    const batch *self = context;
    const size_t input = job % self->desc->input_count;
    input_state *state = &self->states[input];
    merge_diags(&state->diags, diags);
    if (job == input || gf_diags_failed(diags))
        self->positions[input] = STOPPED;
    if (--state->running_lanes > 0)
        return;
    self->desc->finished(self->desc->context, input, &state->diags);
    gf_diags_clear(&state->diags);
}

static bool run_workers(batch *self, gf_diags *diags)
{
    const gf_render_options *options = self->desc->options;
    const size_t job_count = self->desc->input_count *
                             (size_t)gf_frames_job_most_lanes(
                                 options, &self->desc->inputs->destination);
    const gf_workers_desc workers = {
        .job_count = job_count,
        .worker_count =
            job_count < (size_t)options->cpus ? (int)job_count : options->cpus,
        .timeout_seconds = options->timeout_seconds,
        .context = self,
        .run = run_lane,
        .wanted = want_lane,
        .received = receive_event,
        .finished = finish_lane,
    };
    return gf_workers_run(&workers, diags);
}

/* A job learns its own inputs before it writes. Those of the other jobs matter
 * only if there is already something to replace, and only then are they listed.
 */
static bool prepare_guard(batch *self, gf_arena *arena, gf_diags *diags)
{
    const gf_batch_desc *desc = self->desc;
    gf_write_guard *guard = &self->guard;
    gf_input_scan scan = {.load = desc->options->load,
                          .cpus = desc->options->cpus,
                          .timeout_seconds = desc->options->timeout_seconds};
    for (size_t i = 0; i < desc->input_count; i++) {
        gf_write_guard_add_goldens(guard, desc->inputs[i].goldens);
        *GF_PUSH(arena, &scan.paths) = desc->inputs[i].path;
    }
    gf_write_guard_add_goldens(guard, desc->options->goldens);
    for (size_t i = 0; i < desc->input_count; i++) {
        const gf_destination *out = &desc->inputs[i].destination;
        if (!out->folder)
            continue;
        if (!gf_write_guard_check_folder(guard, out->folder, diags))
            return false;
        const char *place =
            out->kind == GF_OUT_SEQUENCE ? out->folder : out->path;
        if (desc->input_count > 1 &&
            gf_file_exists(gf_real_path(arena, place))) {
            guard->find_inputs = gf_input_scan_run;
            guard->context = &scan;
        }
    }
    return gf_write_guard_complete(guard, diags);
}

bool gf_batch_run(const gf_batch_desc *desc, gf_diags *diags)
{
    const size_t shared_bytes = desc->input_count * sizeof(atomic_size_t);
    atomic_size_t *positions = mmap(NULL, shared_bytes, PROT_READ | PROT_WRITE,
                                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (positions == MAP_FAILED)
        return GF_FAIL(diags, GF_DIAG_IO, GF_NOWHERE,
                       "cannot start workers: %s", strerror(errno));
    gf_arena arena = {0};
    batch self = {
        .desc = desc,
        .states = GF_NEW_ARRAY(&arena, input_state, desc->input_count),
        .positions = positions,
    };
    const bool ran =
        prepare_guard(&self, &arena, diags) && run_workers(&self, diags);
    gf_write_guard_clear(&self.guard);
    for (size_t i = 0; i < desc->input_count; i++)
        gf_diags_clear(&self.states[i].diags);
    gf_arena_clear(&arena);
    munmap(positions, shared_bytes);
    return ran;
}
