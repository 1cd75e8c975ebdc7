#include "harness/goldens/approve.h"
#include "base/path.h"
#include "cli/command.h"
#include "harness/reports/escape.h"
#include "harness/results/store.h"

#define AT(member) .offset = offsetof(gf_approval, member)

static const gf_option options[] = {
    {"all", .type = GF_OPTION_FLAG, AT(all), .help = "approve every candidate"},
    {"from", .type = GF_OPTION_TEXT, AT(results), .once = true, .value = "DIR",
     .help = "the results folder, such as a CI artifact "
             "(default: " GF_STORE_DEFAULT ")"},
    {"goldens", .type = GF_OPTION_TEXT, AT(goldens), .once = true,
     .value = "DIR",
     .help = "the folder of goldens (default: the project's "
             "reference_images)"},
    {"reviewed", .type = GF_OPTION_TEXT, AT(reviewed), .once = true,
     .value = "HASH",
     .help = "approve only if the candidates are those that a report showed; "
             "its commands give the hash"},
    {"own-goldens", .type = GF_OPTION_FLAG, AT(own_goldens),
     .help = "write goldens for the renderer that drew the candidates alone"},
    {"force", .type = GF_OPTION_FLAG, AT(force),
     .help = "also replace goldens that have changed since the test ran, or "
             "are another project's"},
    {0},
};

extern const gf_command gf_approve_command;

/* A first operand that holds results stands for --from, as it would in merge.
 */
static void read_operands(gf_invocation *call, gf_approval *approval)
{
    gf_strings *words = &approval->patterns;
    *words = call->operands;
    if (!approval->results && words->count &&
        gf_file_exists(
            gf_path_join(&call->arena, words->items[0], GF_STORE_JSON))) {
        approval->results = *words->items++;
        words->count--;
    }
    if (!approval->results)
        approval->results = GF_STORE_DEFAULT;
}

static gf_exit run(gf_invocation *call)
{
    gf_approval approval = {0};
    if (!gf_command_parse(&gf_approve_command, call, &approval))
        return GF_EXIT_ERROR;
    read_operands(call, &approval);
    if (approval.all == (approval.patterns.count > 0))
        return gf_command_misused(&gf_approve_command, call,
                                  "name the scenes to approve, or give --all");

    gf_strings written = {0};
    const bool done =
        gf_approve(&call->arena, &approval, &written, &call->diags);
    for (size_t i = 0; i < written.count; i++)
        printf("approved %s\n",
               gf_escape(&call->arena, GF_AS_LINE, written.items[i]));
    return done ? GF_EXIT_OK : GF_EXIT_ERROR;
}

const gf_command gf_approve_command = {
    .name = "approve",
    .operands = "[NAME...]",
    .summary = "turn the candidates of a test run into goldens",
    .details = "A NAME is a scene, or one picture as in fog/00060.png, and may "
               "hold * and ?. Nothing is rendered. A scene that had an error, "
               "or failed a probe, cannot be approved.",
    .groups = {{options, 0}},
    .run = run,
};
