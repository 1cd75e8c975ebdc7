#include "base/file.h"
#include "base/path.h"
#include "base/spell.h"
#include "base/workers.h"
#include "cli/coverage_file.h"
#include "cli/scene_options.h"
#include "cli/test_output.h"
#include "cli/watch.h"
#include "compare/compare.h"
#include "harness/goldens/golden.h"
#include "harness/goldens/unused.h"
#include "harness/reports/escape.h"

typedef struct {
    gf_test_options test;
    gf_test_output output;
    gf_scene_options scene;
    const char *metric;
    bool watch, list;

    gf_watch *watching; /* during a round */
    gf_exit status;
} settings;

#define AT(member) .offset = offsetof(settings, member)

static const gf_option options[] = {
    {"update", .type = GF_OPTION_FLAG, AT(test.update),
     .help = "write the goldens that are missing or fail"},
    {"goldens", .type = GF_OPTION_TEXT, AT(test.goldens), .once = true,
     .value = "DIR",
     .help = "the folder of goldens (default: the project's "
             "reference_images)"},
    {"only", .type = GF_OPTION_TEXTS, AT(test.only), .value = "NAME",
     .help = "test only scenes of this name, which may hold * and ?"},
    {"list", .type = GF_OPTION_FLAG, AT(list),
     .help = "print the names of the scenes, one a line, and test nothing"},
    {"metric", .type = GF_OPTION_TEXT, AT(metric), .value = "NAME",
     .choices = gf_metric_names,
     .help = "drift, exact, pixelmatch, flip or ssim (default: each scene's)"},
    {"threshold", .type = GF_OPTION_REAL, AT(test.threshold), .value = "X",
     .max = 1e6, .help = "how strict the metric is (default: each scene's)"},
    {"audit", .type = GF_OPTION_FLAG, AT(test.audit),
     .help = "change each parameter, and list those that no golden notices"},
    {"coverage", .type = GF_OPTION_TEXT, AT(test.coverage), .once = true,
     .value = "FILE",
     .help = "write the lines and branches that the tests ran, as lcov"},
    {"prune", .type = GF_OPTION_FLAG, AT(test.prune),
     .help = "remove goldens that no test uses, if every scene passes"},
    {"own-goldens", .type = GF_OPTION_FLAG, AT(test.own_goldens),
     .help = "with --update, write goldens for this renderer alone"},
    {"renderer", .type = GF_OPTION_TEXT, AT(test.renderer_name),
     .value = "NAME",
     .help = "whose own goldens to use (default: llvmpipe, nvidia, amd, ...)"},
    {"watch", .type = GF_OPTION_FLAG, AT(watch),
     .help = "test again whenever a file that a scene reads changes"},
    {0},
};

extern const gf_command gf_test_command;

/* Returns what is wrong with a combination of options, or NULL. */
static const char *find_conflict(const settings *self)
{
    const gf_test_options *test = &self->test;
    if (self->list &&
        (test->update || test->prune || test->audit || test->coverage ||
         self->watch || self->output.json || self->output.junit))
        return "--list only prints names, so it takes no --update, --prune, "
               "--audit, --coverage, --watch, --json or --junit";
    if (test->own_goldens && !test->update)
        return "--own-goldens needs --update";
    if (test->renderer_name && !gf_golden_is_renderer_name(test->renderer_name))
        return "--renderer takes a name of letters, digits, '_' and '-'";
    if (test->audit && test->update)
        return "--audit checks the goldens as they are: run --update first";
    if (self->watch && (test->update || test->prune))
        return "--watch cannot change goldens: it would accept every mistake";
    if (test->prune && (test->only.count || test->shard.count > 1 ||
                        !gf_unused_is_knowable(test)))
        return "--prune needs a whole run, without --only, --shard, --set or "
               "--fps";
    return NULL;
}

static bool read_settings(gf_invocation *call, settings *self)
{
    gf_test_options *test = &self->test;
    gf_scene_options *scene = &self->scene;
    if (!gf_command_parse(&gf_test_command, call, self) ||
        !gf_scene_options_finish(scene, GF_DEVICE_SOFTWARE, &call->diags))
        return false;
    test->paths = call->operands;
    test->shard = scene->shard;
    test->load = scene->load;
    test->device = scene->device;
    test->jobs = scene->jobs;
    test->timeout_seconds = scene->timeout_seconds;
    test->results = gf_test_output_folder(&self->output);
    if (self->metric) {
        const int metric =
            gf_spell_choose(self->metric, gf_metric_names, "--metric",
                            GF_NOWHERE, &call->diags);
        if (metric < 0)
            return false;
        test->has_metric = true;
        test->metric = (gf_metric)metric;
        const gf_compare_desc desc = {.metric = test->metric,
                                      .threshold = test->threshold};
        if (!gf_compare_check(&desc, GF_NOWHERE, &call->diags))
            return false;
    }
    const char *conflict = find_conflict(self);
    if (conflict)
        gf_command_misused(&gf_test_command, call, "%s", conflict);
    return !conflict;
}

static void print_scene(void *context, const gf_scene_result *scene)
{
    gf_test_output_scene(&((const settings *)context)->output, scene);
}

static void note_input(void *context, const char *path)
{
    const settings *self = context;
    gf_watch_add(self->watching, path);
    gf_write_guard_add_input(self->output.guard, path);
}

static bool is_written_in(gf_arena *arena, const char *file, const char *folder)
{
    return file && gf_file_is_same(folder, gf_path_folder(arena, file));
}

/* A folder that a round writes in would start the next one for ever. */
static void watch_folder(const settings *self, gf_arena *arena,
                         const char *folder)
{
    if (!gf_file_is_same(folder, self->test.results) &&
        !is_written_in(arena, self->output.junit, folder) &&
        !is_written_in(arena, self->test.coverage, folder))
        gf_watch_add(self->watching, folder);
}

/* New scenes and approved goldens also call for another round. */
static void watch_suite(const settings *self, gf_suite *suite)
{
    gf_arena *arena = &suite->results.arena;
    for (size_t i = 0; i < suite->paths.count; i++)
        watch_folder(self, arena, suite->paths.items[i]);
    for (size_t i = 0; i < suite->results.scenes.count; i++) {
        const gf_scene_result *scene = &suite->results.scenes.items[i];
        gf_watch_add(self->watching, scene->path);
        watch_folder(self, arena, gf_path_folder(arena, scene->path));
        watch_folder(self, arena,
                     gf_golden_path(arena, scene->goldens, scene, ""));
        for (size_t c = 0; c < scene->checks.count; c++) {
            const char *file = scene->checks.items[c].file;
            if (file)
                gf_watch_add(
                    self->watching,
                    gf_golden_path(arena, scene->goldens, scene, file));
        }
    }
}

static bool run_round(void *context, gf_watch *watch)
{
    settings *self = context;
    self->watching = watch;
    gf_suite suite = {
        .options = &self->test,
        .context = self,
        .tested = print_scene,
    };
    self->output.guard = &suite.guard;
    /* With nothing to test, no folder is made, but earlier results must go. */
    const char *coverage = self->test.coverage;
    const bool selected =
        gf_suite_select(&suite) &&
        (!coverage ||
         gf_coverage_file_check(coverage, &suite.guard, &suite.results));
    if ((selected || gf_file_is_folder(self->test.results)) &&
        gf_test_output_begin(&self->output, &suite.results) && selected) {
        if (watch || coverage || self->output.junit_is_foreign)
            suite.has_read = note_input;
        gf_suite_run(&suite);
        gf_unused_find(&suite);
        if (coverage)
            gf_coverage_file_write(coverage, &suite.guard, &suite.results);
    }
    if (watch)
        watch_suite(self, &suite);
    self->status = gf_test_output_end(&self->output, &suite.results);
    self->output.guard = NULL;
    gf_suite_clear(&suite);
    return !gf_workers_interrupted();
}

static gf_exit list_scenes(const settings *self, gf_invocation *call)
{
    gf_suite suite = {.options = &self->test};
    const bool selected = gf_suite_select(&suite);
    for (size_t i = 0; selected && i < suite.results.scenes.count; i++)
        puts(gf_escape(&call->arena, GF_AS_LINE,
                       suite.results.scenes.items[i].name));
    gf_diags_add_all(&call->diags, &suite.results.diags);
    gf_suite_clear(&suite);
    return selected ? GF_EXIT_OK : GF_EXIT_ERROR;
}

static gf_exit run(gf_invocation *call)
{
    settings self = {.test.threshold = -1};
    if (!read_settings(call, &self))
        return GF_EXIT_ERROR;
    if (self.list)
        return list_scenes(&self, call);
    if (self.watch)
        gf_watch_run(run_round, &self);
    else
        run_round(&self, NULL);
    return self.status;
}

const gf_command gf_test_command = {
    .name = "test",
    .operands = "[PATH...]",
    .summary = "render scenes and compare them with their goldens",
    .details = "A PATH is a scene, a bare shader, a scene's name, or a folder "
               "of scenes; the default is scenes/. The status is 0 if all "
               "match, 1 if a picture differs or a golden is missing, and 2 "
               "after an error.",
    .groups = {{options, 0},
               {gf_test_output_table, offsetof(settings, output)},
               {gf_scene_option_table, offsetof(settings, scene)}},
    .run = run,
};
