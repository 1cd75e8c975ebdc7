#include "cli/render_report.h"

#include "base/text.h"
#include "cli/progress.h"
#include "cli/render_builds.h"
#include "output/sheets/gallery.h"

#include <string.h>
#include <sys/param.h>

typedef struct {
    const char *name;
    double seconds;
} stage;

typedef struct {
    size_t frames, kept;
    gf_written written;
    gf_string_map read; /* the inputs of its record */
    GF_LIST(stage) stages;
} input_report;

typedef struct {
    const gf_render_options *options;
    gf_render_input *inputs;
    size_t input_count; /* 1 for a gallery */
    gf_record *records;
    struct timespec started;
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

static void add_input(batch_report *self, size_t input, const char *path)
{
    gf_string_map *read = &self->reports[input].read;
    size_t known = 0;
    gf_watch_add(self->watch, path);
    if (gf_string_map_get(read, path, &known))
        return;
    path = gf_arena_format(&self->arena, "%s", path);
    gf_string_map_put(&self->arena, read, path, 0);
    *GF_PUSH(&self->arena, &self->records[input].inputs) = path;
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
        add_input(self, input, event->text);
        break;
    case GF_EVENT_DEVICE:
        self->records[input].device =
            gf_arena_format(&self->arena, "%s", event->text);
        break;
    case GF_EVENT_WROTE: {
        const uint64_t earlier = report->written.bytes;
        report->written = event->written;
        report->written.bytes += earlier;
        if (event->written.frames && !self->options->sheet.wanted)
            report->frames = event->written.frames;
        break;
    }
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

/* As in "1.9 MB, 480x270 at 15 fps, quality 60, llvmpipe". */
static const char *describe_result(batch_report *self, size_t index)
{
    const gf_written *written = &self->reports[index].written;
    const gf_destination *out = &self->inputs[index].destination;
    const char *device = self->records[index].device;
    gf_text text = {0};
    gf_text_add(&text, gf_bytes_describe(&self->arena,
                                         out->kind == GF_OUT_SEQUENCE || !device
                                             ? written->bytes
                                             : gf_file_size(out->path)));
    if (written->fitted)
        gf_text_format(&text, ", %s",
                       gf_written_describe(&self->arena, written));
    if (written->unchanged)
        gf_text_add(&text, ", unchanged");
    /* Drivers follow the device's name with their versions and its bus. */
    const char *end = device ? strstr(device, " (") : NULL;
    if (device)
        gf_text_format(&text, ", %.*s",
                       (int)MIN(strcspn(device, "/,"),
                                end ? (size_t)(end - device) : SIZE_MAX),
                       device);
    return gf_text_finish(&text, &self->arena);
}

static void finished(void *context, size_t index, const gf_diags *diags)
{
    batch_report *self = context;
    const gf_render_input *input = &self->inputs[index];
    input_report *report = &self->reports[index];
    gf_record *record = &self->records[index];
    self->unplanned_inputs -= !report->frames;
    gf_progress_erase(&self->progress);
    if (input->current) {
        report->frames = report->kept = record->frames;
        for (size_t i = 0; i < record->inputs.count; i++)
            gf_watch_add(self->watch, record->inputs.items[i]);
    }
    record->frames = report->frames;
    gf_diags all = {0};
    gf_diags_add_all(&all, diags);
    if (!gf_diags_failed(&all))
        gf_builds_note(self->options, input, record, self->started, &all);
    print_diags(self->input_count > 1 ? input->path : NULL, &all);
    const bool failed = gf_diags_failed(&all);
    gf_diags_clear(&all);
    self->failures += failed;
    if (failed)
        return;
    gf_progress_sum_up(&self->progress,
                       shown_path(&self->arena, &input->destination),
                       report->frames - report->kept, report->kept,
                       describe_result(self, index));
    if (report->stages.count && report->frames)
        print_profile(input->path, report);
}

static bool run_jobs(batch_report *self, size_t input_count, gf_diags *diags)
{
    const gf_batch_desc desc = {self->options, self->inputs, input_count,
                                self,          observe,      finished};
    if (!self->options->sheet.gallery)
        return gf_batch_run(&desc, diags);
    if (!self->inputs->current)
        return gf_gallery_run(&desc, diags);
    finished(self, 0, &(gf_diags){0});
    return true;
}

size_t gf_render_and_report(const gf_render_options *options,
                            gf_render_input *inputs, size_t input_count,
                            bool quiet, gf_watch *watch, gf_diags *diags)
{
    const size_t count = options->sheet.gallery ? 1 : input_count;
    batch_report self = {.options = options,
                         .inputs = inputs,
                         .input_count = count,
                         .watch = watch,
                         .progress = gf_progress_start(quiet),
                         .unplanned_inputs = count};
    clock_gettime(CLOCK_REALTIME, &self.started);
    self.reports = GF_NEW_ARRAY(&self.arena, input_report, count);
    self.records = GF_NEW_ARRAY(&self.arena, gf_record, count);
    for (size_t i = 0; i < input_count; i++)
        gf_watch_add(watch, inputs[i].path);
    gf_builds_find_current(&self.arena, options, inputs, self.records, count);
    const bool ran = run_jobs(&self, input_count, diags);
    gf_progress_erase(&self.progress);
    if (ran && !self.failures && options->depfile)
        gf_builds_write_depfile(options, inputs, self.records, count, diags);
    gf_arena_clear(&self.arena);
    return self.failures;
}
