#include "cli/render_report.h"

#include "base/text.h"
#include "cli/progress.h"
#include "output/jobs/batch.h"

typedef struct {
    const char *name;
    double seconds;
} stage;

typedef struct {
    size_t frames, kept;
    GF_LIST(stage) stages;
} input_report;

typedef struct {
    const gf_render_input *inputs;
    size_t input_count;
    gf_watch *watch;
    gf_arena arena;
    input_report *reports;
    gf_progress progress;
    size_t planned_inputs, planned_steps, unplanned_inputs, failures;
} batch_report;

static void add_time(gf_arena *arena, input_report *report,
                     const gf_event *event)
{
    for (size_t i = 0; i < report->stages.count; i++) {
        if (gf_text_equals(report->stages.items[i].name, event->text)) {
            report->stages.items[i].seconds += event->seconds;
            return;
        }
    }
    *GF_PUSH(arena, &report->stages) =
        (stage){gf_arena_format(arena, "%s", event->text), event->seconds};
}

/* Inputs that have not started are taken to be like those that have. */
static size_t estimate_steps(const batch_report *self)
{
    return self->planned_inputs
               ? self->planned_steps *
                     (self->planned_inputs + self->unplanned_inputs) /
                     self->planned_inputs
               : 0;
}

static void observe(void *context, size_t input, const gf_event *event)
{
    batch_report *self = context;
    input_report *report = &self->reports[input];
    switch (event->kind) {
    case GF_EVENT_PLANNED:
        report->frames = event->frames;
        self->planned_steps += event->count;
        self->planned_inputs++;
        self->unplanned_inputs--;
        break;
    case GF_EVENT_MADE:
    case GF_EVENT_KEPT:
        report->kept += event->kind == GF_EVENT_KEPT;
        gf_progress_step(&self->progress, estimate_steps(self),
                         event->kind == GF_EVENT_KEPT);
        break;
    case GF_EVENT_READ:
        gf_watch_add(self->watch, event->text);
        break;
    case GF_EVENT_TIMED:
        add_time(&self->arena, report, event);
        break;
    }
}

static void print_profile(const char *path, const input_report *report)
{
    double total = 0;
    for (size_t i = 0; i < report->stages.count; i++)
        total += report->stages.items[i].seconds;
    fputs("profile of ", stderr);
    gf_print_plain(stderr, path);
    fprintf(stderr, ", summed over threads\n%10s %10s %6s  stage\n", "ms",
            "ms/frame", "share");
    for (size_t i = 0; i < report->stages.count; i++) {
        const stage *row = &report->stages.items[i];
        if (row->seconds < 5e-5 && !gf_text_starts(row->name, "pass "))
            continue;
        fprintf(stderr, "%10.1f %10.2f %5.0f%%  ", 1e3 * row->seconds,
                1e3 * row->seconds / (double)report->frames,
                100 * row->seconds / total);
        gf_print_plain(stderr, row->name);
        fputc('\n', stderr);
    }
}

/* A crash or a failed write does not say which input it befell. */
static void print_diags(const char *path, const gf_diags *diags)
{
    for (size_t i = 0; i < diags->count; i++) {
        gf_diag diag = diags->items[i];
        diag.path = diag.path ? diag.path : path;
        gf_diag_print(stderr, &diag);
    }
}

static const char *shown_path(gf_arena *arena,
                              const gf_destination *destination)
{
    return destination->kind == GF_OUT_SEQUENCE &&
                   !destination->pattern.prefix[0]
               ? gf_arena_format(arena, "%s/", destination->folder)
               : destination->path;
}

static void finished(void *context, size_t index, const gf_diags *diags)
{
    batch_report *self = context;
    const gf_render_input *input = &self->inputs[index];
    const input_report *report = &self->reports[index];
    self->unplanned_inputs -= !report->frames;
    gf_progress_erase(&self->progress);
    print_diags(self->input_count > 1 ? input->path : NULL, diags);
    if (gf_diags_failed(diags)) {
        self->failures++;
        return;
    }
    gf_progress_conclude(&self->progress,
                         shown_path(&self->arena, &input->destination),
                         report->frames - report->kept, report->kept);
    if (report->stages.count && report->frames)
        print_profile(input->path, report);
}

size_t gf_render_and_report(const gf_render_options *options,
                            const gf_render_input *inputs, size_t input_count,
                            bool quiet, gf_watch *watch, gf_diags *diags)
{
    batch_report self = {.inputs = inputs,
                         .input_count = input_count,
                         .watch = watch,
                         .progress = gf_progress_start(quiet),
                         .unplanned_inputs = input_count};
    self.reports = GF_NEW_ARRAY(&self.arena, input_report, input_count);
    for (size_t i = 0; i < input_count; i++)
        gf_watch_add(watch, inputs[i].path);
    gf_batch_run(&(gf_batch_desc){options, inputs, input_count, &self, observe,
                                  finished},
                 diags);
    gf_progress_erase(&self.progress);
    gf_arena_clear(&self.arena);
    return self.failures;
}
