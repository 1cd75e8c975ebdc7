#include "harness/results/merge.h"
#include "base/file.h"
#include "base/path.h"
#include "base/real_path.h"
#include "cli/coverage_file.h"
#include "cli/test_output.h"
#include "harness/results/store.h"
#include "harness/run/discover.h"
#include "harness/walk.h"

#include <unistd.h>

typedef struct {
    gf_test_output output;
    const char *coverage;
} settings;

static const gf_option options[] = {
    {"coverage", .type = GF_OPTION_TEXT, .offset = offsetof(settings, coverage),
     .once = true, .value = "FILE",
     .help = "write the coverage of all the shards, as lcov"},
    {0},
};

extern const gf_command gf_merge_command;

/* A shard's JUnit file is not read, and the merged one may take its place. */
static bool find_inputs(gf_write_guard *guard, void *context)
{
    gf_invocation *call = context;
    gf_strings paths = {0};
    gf_diags ignored = {0}; /* merging reports what it cannot read */
    for (size_t i = 0; i < call->operands.count; i++)
        gf_walk(&call->arena, call->operands.items[i], "", &paths, &ignored);
    for (size_t i = 0; i < paths.count; i++) {
        if (!gf_path_has_extension(paths.items[i], ".xml"))
            gf_write_guard_add_input(guard, paths.items[i]);
    }
    gf_diags_clear(&ignored);
    return true;
}

/* What the library has added gets its reports where it is. */
static void gather_entries(gf_test_output *output, gf_results *results)
{
    const char *folder = gf_test_output_folder(output);
    output->lock =
        gf_store_lock(folder, GF_STORE_EXCLUSIVE, NULL, &results->diags);
    output->claimed =
        output->lock >= 0 && gf_store_gather(folder, results, &results->diags);
    if (!output->claimed && output->lock >= 0)
        close(output->lock);
}

static gf_exit run(gf_invocation *call)
{
    settings given = {0};
    if (!gf_command_parse(&gf_merge_command, call, &given))
        return GF_EXIT_ERROR;
    gf_test_output output = given.output;
    const gf_strings *shards = &call->operands;
    if (!shards->count)
        return gf_command_misused(&gf_merge_command, call,
                                  "name the results folder of each shard");
    const char *folder = gf_test_output_folder(&output);
    const char *real = gf_real_path(&call->arena, folder);
    const bool in_place = shards->count == 1 &&
                          gf_file_is_same(shards->items[0], real) &&
                          gf_store_has_entries(folder);
    for (size_t i = 0; !in_place && i < shards->count; i++) {
        if (gf_file_is_same(shards->items[i], real))
            return gf_command_misused(
                &gf_merge_command, call,
                "merging would overwrite the shard '%s': give another --out",
                folder);
    }

    gf_write_guard guard = {.find_inputs = find_inputs, .context = call};
    gf_discover_guard_project(&guard);
    output.guard = &guard;
    gf_results results = {0};
    if (in_place)
        gather_entries(&output, &results);
    else if (gf_test_output_begin(&output, &results))
        gf_merge(shards, folder, &results);
    for (size_t i = 0; i < results.scenes.count; i++)
        gf_test_output_scene(&output, &results.scenes.items[i]);
    if (given.coverage && !gf_diags_failed(&results.diags))
        gf_coverage_file_write(given.coverage, &guard, &results);
    const gf_exit status = gf_test_output_end(&output, &results);
    gf_write_guard_clear(&guard);
    gf_results_clear(&results);
    return status;
}

const gf_command gf_merge_command = {
    .name = "merge",
    .operands = "RESULTS...",
    .summary = "join results folders into one report",
    .details = "The folders are the shards of one run, or whole runs of "
               "different scenes, or those of the C library. The status is "
               "that of the whole run, and 2 if a shard is "
               "missing, repeated or from another run.",
    .groups = {{gf_test_output_table, offsetof(settings, output)},
               {options, 0}},
    .run = run,
};
