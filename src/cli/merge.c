#include "harness/results/merge.h"
#include "base/file.h"
#include "cli/test_output.h"

extern const gf_command gf_merge_command;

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
        if (gf_file_is_same(shards->items[i], folder))
            return gf_command_misused(
                &gf_merge_command, call,
                "merging would overwrite the shard '%s': give another --out",
                folder);
    }

    gf_results results = {0};
    if (gf_test_output_begin(&output, &results))
        gf_merge(shards, folder, &results);
    for (size_t i = 0; i < results.scenes.count; i++)
        gf_test_output_scene(&output, &results.scenes.items[i]);
    const gf_exit status = gf_test_output_end(&output, &results);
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
