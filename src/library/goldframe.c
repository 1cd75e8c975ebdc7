#include "base/path.h"
#include "base/text.h"
#include "harness/goldens/record.h"
#include "harness/reports/escape.h"
#include "harness/reports/report.h"
#include "harness/results/entries.h"
#include "library/frame.h"
#include "library/scope.h"

#include <string.h>
#include <unistd.h>

_Static_assert(GOLDFRAME_DRIFT == (int)GF_METRIC_DRIFT &&
                   GOLDFRAME_EXACT == (int)GF_METRIC_EXACT &&
                   GOLDFRAME_PIXELMATCH == (int)GF_METRIC_PIXELMATCH &&
                   GOLDFRAME_FLIP == (int)GF_METRIC_FLIP &&
                   GOLDFRAME_SSIM == (int)GF_METRIC_SSIM,
               "one is cast to the other");

/* One call of the library. The scope releases what it holds. */
typedef struct {
    const char *name;
    const goldframe_frame *frame;
    goldframe_options options;
    gf_results results;
    gf_diags diags;
    goldframe_status status;
    goldframe_result result;
} call;

static void finish(call *self, goldframe_status status, const char *message)
{
    self->status = status;
    const char *line = gf_escape(&self->results.arena, GF_AS_LINE, message);
    size_t length = strnlen(line, sizeof self->result.message - 1);
    while ((line[length] & 0xC0) == 0x80) /* it was cut within a character */
        length--;
    memcpy(self->result.message, line, length);
}

/* Returns false if there is none. */
static bool finish_with_error(call *self, const gf_diags *diags)
{
    for (size_t i = 0; i < diags->count; i++) {
        if (diags->items[i].code != GF_DIAG_WARNING) {
            finish(self, GOLDFRAME_ERROR, diags->items[i].message);
            return true;
        }
    }
    return false;
}

static bool check_name(call *self)
{
    const char *name = self->name ? self->name : "";
    return (gf_name_is_safe(name) && !gf_name_is_hidden(name) &&
            !strstr(gf_escape(&self->results.arena, GF_AS_UTF8, name),
                    GF_REPLACEMENT_CHARACTER)) ||
           GF_FAIL(&self->diags, GF_DIAG_USAGE, GF_NOWHERE,
                   "'%s' cannot name a golden: use a relative path in UTF-8, "
                   "of which no step begins with a dot",
                   name);
}

static const char *find_bad_option(const goldframe_options *options)
{
    if ((unsigned)options->metric > GOLDFRAME_SSIM)
        return "the metric is unknown";
    if (!(options->threshold >= 0 && options->threshold <= 1e6))
        return "the threshold is out of range";
    if (!(options->allowed_percent >= 0 && options->allowed_percent <= 100))
        return "allowed_percent runs from 0 to 100";
    for (size_t i = 0; i < options->ignored_count; i++) {
        const goldframe_region *r =
            options->ignored ? &options->ignored[i] : NULL;
        if (!r || r->x < 0 || r->y < 0 || r->width < 1 || r->height < 1)
            return "an ignored region is empty, or starts outside the frame";
    }
    return NULL;
}

static bool read_tolerances(call *self, gf_compare_desc *desc, gf_diags *diags)
{
    const goldframe_options *options = &self->options;
    const char *fault = find_bad_option(options);
    if (fault)
        return GF_FAIL(diags, GF_DIAG_USAGE, GF_NOWHERE, "%s", fault);
    gf_region *ignored =
        GF_NEW_ARRAY(&self->results.arena, gf_region, options->ignored_count);
    for (size_t i = 0; i < options->ignored_count; i++) {
        const goldframe_region *r = &options->ignored[i];
        ignored[i] = (gf_region){r->x, r->y, r->width, r->height};
    }
    *desc = (gf_compare_desc){
        .metric = (gf_metric)options->metric,
        .threshold = options->threshold > 0 ? options->threshold : -1,
        .allowed_pixels = {options->allowed_pixels, options->allowed_percent},
        .ignore_alpha = options->ignore_alpha,
        .ignored = ignored,
        .ignored_count = options->ignored_count,
        .renderer = options->renderer,
    };
    return gf_compare_check(desc, GF_NOWHERE, diags);
}

/* Errors go to the scene, so that the report has them too. */
static void record_frame(call *self, gf_scene_result *scene)
{
    gf_recorder recorder = {.arena = &self->results.arena,
                            .results = self->options.results,
                            .scene = scene,
                            .check = scene->checks.items,
                            .diags = &scene->diags};
    gf_image image;
    if (!read_tolerances(self, &recorder.compare, &scene->diags) ||
        !gf_frame_to_image(self->frame, self->options.ignore_alpha, &image,
                           &scene->diags))
        return;
    const gf_picture actual = {.image = &image};
    const char *golden = gf_golden_path(recorder.arena, scene->goldens, scene,
                                        recorder.check->file);
    gf_verdict verdict = {0};
    if (gf_golden_is_present(golden))
        gf_record_comparison(&recorder, (gf_picture){.path = golden}, actual,
                             &verdict);
    else
        gf_record_missing(&recorder, golden, actual);
    self->result.score = verdict.score;
    self->result.differing_pixels = verdict.differing_pixels;
}

static void compare(void *context)
{
    call *self = context;
    gf_write_guard guard = {0};
    gf_entry_slot slot;
    gf_scene_result *scene = NULL;
    if (check_name(self)) {
        const char *name = gf_name_as_png(&self->results.arena, self->name);
        scene = gf_results_add_picture(&self->results, self->options.goldens,
                                       name, self->name);
        scene->renderer = self->options.renderer;
        gf_write_guard_add_goldens(&guard, self->options.goldens);
        if (gf_entry_open(&slot, self->options.results, &self->results, &guard,
                          &self->diags)) {
            record_frame(self, scene);
            gf_entry_close(&slot, &self->diags);
        }
    }
    if (finish_with_error(self, &self->diags) || !scene ||
        finish_with_error(self, &scene->diags))
        return;
    const gf_check *check = scene->checks.items;
    finish(self,
           check->outcome == GF_OUTCOME_PASSED    ? GOLDFRAME_OK
           : check->outcome == GF_OUTCOME_MISSING ? GOLDFRAME_MISSING
                                                  : GOLDFRAME_DIFFERENT,
           check->message ? check->message : "no pixel differs");
}

static bool is_reported(gf_arena *arena, const char *folder)
{
    return gf_file_exists(gf_path_join(arena, folder, GF_STORE_JSON)) &&
           gf_file_exists(gf_path_join(arena, folder, GF_STORE_PAGE));
}

static void write_report(void *context)
{
    call *self = context;
    gf_results *results = &self->results;
    const char *folder = self->options.results;
    if (!gf_store_has_entries(folder)) {
        finish(self, GOLDFRAME_ERROR,
               gf_arena_format(&results->arena,
                               "no comparison has been added to '%s'", folder));
        return;
    }
    const int lock =
        gf_store_lock(folder, GF_STORE_EXCLUSIVE, NULL, &results->diags);
    if (lock >= 0 && !is_reported(&results->arena, folder) &&
        gf_store_gather(folder, results, &results->diags) &&
        !gf_report_write_folder(
            &(gf_report){.results = results, .folder = folder}, results))
        gf_store_remove_reports(
            folder, &results->diags); /* so that the next call tries again */
    if (lock >= 0)
        close(lock);
    if (!finish_with_error(self, &results->diags))
        finish(self, GOLDFRAME_OK,
               gf_path_join(&results->arena, folder, GF_STORE_PAGE));
}

static goldframe_status run(void (*body)(void *context), call *self,
                            const goldframe_options *options,
                            goldframe_result *result)
{
    if (options)
        self->options = *options;
    if (!self->options.goldens || !self->options.goldens[0])
        self->options.goldens = GF_GOLDENS_FOLDER;
    if (!self->options.results || !self->options.results[0])
        self->options.results = GF_STORE_DEFAULT;
    if (!gf_scope_run(body, self)) {
        self->status = GOLDFRAME_OUT_OF_MEMORY;
        self->result = (goldframe_result){.message = "out of memory"};
    }
    if (result)
        *result = self->result;
    return self->status;
}

goldframe_status goldframe_compare(const char *name,
                                   const goldframe_frame *frame,
                                   const goldframe_options *options,
                                   goldframe_result *result)
{
    return run(compare, &(call){.name = name, .frame = frame}, options, result);
}

goldframe_status goldframe_write_report(const goldframe_options *options,
                                        goldframe_result *result)
{
    return run(write_report, &(call){0}, options, result);
}

const char *goldframe_version(void)
{
    return GF_VERSION;
}
