#include "harness/results/merge.h"
#include "base/file.h"
#include "base/path.h"
#include "base/real_path.h"
#include "cli/test_output.h"
#include "harness/run/discover.h"
#include "harness/walk.h"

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

static gf_exit run(gf_invocation *call)
{
    gf_test_output output = {0};
    if (!gf_command_parse(&gf_merge_command, call, &output))
        return GF_EXIT_ERROR;
    const gf_strings *shards = &call->operands;
    if (!shards->count)
        return gf_command_misused(&gf_merge_command, call,
                                  "name the results folder of each shard");
    const char *folder = gf_test_output_folder(&output);
    for (size_t i = 0; i < shards->count; i++) {
        if (gf_file_is_same(shards->items[i],
                            gf_real_path(&call->arena, folder)))
            return gf_command_misused(
                &gf_merge_command, call,
                "merging would overwrite the shard '%s': give another --out",
                folder);
    }

    gf_write_guard guard = {.find_inputs = find_inputs, .context = call};
    gf_discover_guard_project(&guard);
    output.guard = &guard;
    gf_results results = {0};
    if (gf_test_output_begin(&output, &results))
        gf_merge(shards, folder, &results);
    for (size_t i = 0; i < results.scenes.count; i++)
        gf_test_output_scene(&output, &results.scenes.items[i]);
    const gf_exit status = gf_test_output_end(&output, &results);
    gf_write_guard_clear(&guard);
    gf_results_clear(&results);
    return status;
}

const gf_command gf_merge_command = {
    .name = "merge",
    .operands = "RESULTS...",
    .summary = "join the results folders of test shards into one report",
    .details = "The status is that of the whole run, and 2 if a shard is "
               "missing, repeated or from another run.",
    .groups = {{gf_test_output_table, 0}},
    .run = run,
};
