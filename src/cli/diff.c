#include "cli/diff_folders.h"

#include "base/file.h"
#include "base/path.h"
#include "harness/run/discover.h"

#include <stdlib.h>

typedef struct {
    gf_diff_job job;
    const char *allowed_pixels;
    gf_strings ignored;
} settings;

#define AT(member) .offset = offsetof(settings, member)

static const gf_option options[] = {
    {"out", 'o', GF_OPTION_TEXT, AT(job.output.folder), .value = "PATH",
     .help = "write a PNG of the differences; for folders, a results folder "
             "with a report"},
    {"junit", .type = GF_OPTION_TEXT, AT(job.output.junit), .once = true,
     .value = "FILE",
     .help = "for folders, also write the results as JUnit XML"},
    {"metric", .type = GF_OPTION_CHOICE, AT(job.compare.metric),
     .value = "NAME", .choices = gf_metric_names,
     .help = "the metric (default: drift)"},
    {"threshold", .type = GF_OPTION_REAL, AT(job.compare.threshold),
     .value = "X", .max = 1e6,
     .help = "the metric's tolerance (default: drift 1, exact 0, pixelmatch "
             "0.1, flip 0.05, ssim 0.99)"},
    {"allowed-pixels", .type = GF_OPTION_TEXT, AT(allowed_pixels), .value = "N",
     .help = "how many pixels may be wrong, or a share such as 0.5%, for "
             "drift, exact and pixelmatch (default: 0)"},
    {"flip", .type = GF_OPTION_FLAG, AT(job.compare.flip),
     .help = "turn ACTUAL upside down first, as for a dump of a framebuffer"},
    {"ignore-alpha", .type = GF_OPTION_FLAG, AT(job.compare.ignore_alpha),
     .help = "compare colours alone, also where alpha is zero"},
    {"ignore", .type = GF_OPTION_TEXTS, AT(ignored), .value = "X,Y,W,H",
     .help = "leave out a region, in pixels from the top left"},
    {"json", .type = GF_OPTION_FLAG, AT(job.output.json),
     .help = "print the verdict as one JSON object"},
    {"jobs", 'j', GF_OPTION_INT, AT(job.compare.threads), .value = "N",
     .min = 1, .max = 1024,
     .help = "CPUs to use (default: all that are allowed)"},
    {0},
};

extern const gf_command gf_diff_command;

static bool parse_region(const char *text, gf_region *region)
{
    int *const fields[] = {&region->x, &region->y, &region->width,
                           &region->height};
    for (int i = 0; i < 4; i++) {
        char *end = NULL;
        const long value = strtol(text, &end, 10);
        if (end == text || *end != (i < 3 ? ',' : '\0') ||
            value < (i < 2 ? 0 : 1) || value > GF_IMAGE_MAX_SIDE)
            return false;
        *fields[i] = (int)value;
        text = end + 1;
    }
    return true;
}

static bool complete_job(settings *given, gf_invocation *call)
{
    gf_compare_desc *compare = &given->job.compare;
    gf_region *regions =
        GF_NEW_ARRAY(&call->arena, gf_region, given->ignored.count);
    for (size_t i = 0; i < given->ignored.count; i++) {
        if (!parse_region(given->ignored.items[i], &regions[i])) {
            gf_command_misused(&gf_diff_command, call,
                               "--ignore takes X,Y,W,H in pixels, such as "
                               "0,0,120,20, not '%s'",
                               given->ignored.items[i]);
            return false;
        }
    }
    compare->ignored = regions;
    compare->ignored_count = given->ignored.count;
    if (given->allowed_pixels &&
        !gf_pixel_limit_parse(given->allowed_pixels, "--allowed-pixels",
                              GF_NOWHERE, &compare->allowed_pixels,
                              &call->diags))
        return false;
    if (!compare->threads)
        compare->threads = gf_cpu_count();
    given->job.expected = call->operands.items[0];
    given->job.actual = call->operands.items[1];
    return gf_compare_check(compare, GF_NOWHERE, &call->diags);
}

static bool may_write(const gf_diff_job *job, gf_diags *diags)
{
    gf_write_guard guard = {0};
    gf_discover_guard_project(&guard);
    gf_write_guard_add_input(&guard, job->expected);
    gf_write_guard_add_input(&guard, job->actual);
    const bool allowed = gf_write_guard_check(&guard, job->output.folder,
                                              GF_REPLACE_NAMED, diags);
    gf_write_guard_clear(&guard);
    return allowed;
}

static gf_exit diff_two_files(const gf_diff_job *job, gf_invocation *call)
{
    const char *out = job->output.folder;
    if (job->output.junit)
        return gf_command_misused(&gf_diff_command, call,
                                  "--junit needs two folders");
    if (out && !gf_path_has_extension(out, ".png"))
        return gf_command_misused(
            &gf_diff_command, call,
            "the differences are written as PNG, so '%s' should end in .png",
            out);
    if (out && !(may_write(job, &call->diags) &&
                 gf_file_make_folders(gf_path_folder(&call->arena, out),
                                      &call->diags)))
        return GF_EXIT_ERROR;
    gf_compare_desc desc = job->compare;
    desc.diff_notes = &(gf_png_note){GF_NOTE_DIFF, "differences"};
    desc.diff_note_count = 1;
    gf_verdict verdict;
    if (!gf_compare((gf_picture){.path = job->expected},
                    (gf_picture){.path = job->actual}, &desc, out, &verdict,
                    &call->diags))
        return GF_EXIT_ERROR;
    gf_diff_note_profiles(job->expected, job->actual, &verdict, &call->diags);
    if (job->output.json)
        gf_diff_print_json(gf_verdict_to_json(&verdict));
    else
        printf("%s: %s\n", verdict.match ? "match" : "DIFFERENT",
               gf_verdict_describe(&call->arena, &verdict));
    return verdict.match ? GF_EXIT_OK : GF_EXIT_DIFFERENT;
}

static gf_exit run(gf_invocation *call)
{
    settings given = {.job.compare.threshold = -1};
    if (!gf_command_parse(&gf_diff_command, call, &given))
        return GF_EXIT_ERROR;
    if (call->operands.count != 2)
        return gf_command_misused(&gf_diff_command, call,
                                  "diff takes two images, or two folders");
    if (!complete_job(&given, call))
        return GF_EXIT_ERROR;
    if (gf_file_is_folder(given.job.expected) ||
        gf_file_is_folder(given.job.actual))
        return gf_diff_folders(&given.job, call);
    return diff_two_files(&given.job, call);
}

const gf_command gf_diff_command = {
    .name = "diff",
    .operands = "EXPECTED ACTUAL",
    .summary = "compare two images, or two folders of them",
    .details = "The images are PNG, APNG, JPEG, WebP, BMP, TGA, OpenEXR or "
               "Radiance, from any renderer. In "
               "folders they are paired by name, and one without a partner is "
               "a failure; with --out, 'approve' can accept the changes. The "
               "default metric passes what another driver does "
               "to a picture, and fails real changes.",
    .groups = {{.options = options}},
    .run = run,
};
