#include "cli/diff_folders.h"

#include "base/file.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"
#include "harness/reports/escape.h"
#include "harness/run/discover.h"
#include "harness/walk.h"
#include "image/file_info.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum {
    MATCHED,
    DIFFERENT,
    MISSING,
    UNEXPECTED,
    UNREADABLE,
    OUTCOMES
} outcome;

static const char *const outcome_names[] = {"match", "different", "missing",
                                            "unexpected", "error"};

typedef struct {
    const char *name; /* within either folder */
    gf_diff_job job;
    outcome result;
    bool identical; /* as bytes, and so there is no verdict */
    gf_verdict verdict;
    gf_diags diags;
} image_pair;

typedef struct {
    GF_LIST(image_pair) pairs;
    gf_strings files; /* all that are in either folder */
    size_t counts[OUTCOMES], other_files;
} folder_diff;

static bool list_images(const char *folder, gf_strings *names,
                        folder_diff *diff, gf_invocation *call)
{
    if (!gf_file_is_folder(folder))
        return GF_FAIL(&call->diags, GF_DIAG_USAGE, GF_NOWHERE,
                       "cannot compare a folder with '%s', which %s", folder,
                       gf_file_exists(folder) ? "is a file" : "does not exist");
    gf_strings paths = {0};
    const bool whole = gf_walk(&call->arena, folder, ".", &paths, &call->diags);
    for (size_t i = 0; i < paths.count; i++) {
        const char *name = paths.items[i] + strlen(folder);
        *GF_PUSH(&call->arena, &diff->files) = paths.items[i];
        if (gf_picture_kind_of(paths.items[i]) != GF_PICTURE_NONE)
            *GF_PUSH(&call->arena, names) = name + strspn(name, "/");
        else
            diff->other_files++;
    }
    gf_strings_sort(names);
    return whole;
}

static void add_pair(folder_diff *diff, const gf_diff_job *folders,
                     const char *name, outcome result, gf_arena *arena)
{
    gf_diff_job job = *folders;
    job.expected = gf_path_join(arena, folders->expected, name);
    job.actual = gf_path_join(arena, folders->actual, name);
    if (folders->out)
        job.out =
            gf_arena_format(arena, "%s/%s%s", folders->out, name,
                            gf_path_has_extension(name, ".png") ? "" : ".png");
    *GF_PUSH(arena, &diff->pairs) =
        (image_pair){.name = name, .job = job, .result = result};
}

static bool pair_up(folder_diff *diff, const gf_diff_job *job,
                    gf_invocation *call)
{
    gf_strings expected = {0}, actual = {0};
    if (!list_images(job->expected, &expected, diff, call) ||
        !list_images(job->actual, &actual, diff, call))
        return false;
    for (size_t e = 0, a = 0; e < expected.count || a < actual.count;) {
        const int order = e == expected.count ? 1
                          : a == actual.count
                              ? -1
                              : strcmp(expected.items[e], actual.items[a]);
        add_pair(diff, job, order <= 0 ? expected.items[e] : actual.items[a],
                 order < 0   ? MISSING
                 : order > 0 ? UNEXPECTED
                             : MATCHED,
                 &call->arena);
        e += order <= 0;
        a += order >= 0;
    }
    return diff->pairs.count > 0 ||
           GF_FAIL(&call->diags, GF_DIAG_USAGE, GF_NOWHERE,
                   "nothing to compare: neither '%s' nor '%s' holds a picture",
                   job->expected, job->actual);
}

/* Pictures written there could replace images, or be taken for them next time.
 */
static bool writes_into_inputs(const gf_diff_job *job, gf_arena *arena)
{
    const char *folder = job->out;
    while (!gf_file_is_folder(folder) && strlen(folder) > 1)
        folder = gf_path_folder(arena, folder);
    char *real = realpath(folder, NULL);
    bool inside = false;
    for (folder = real; folder && !inside && strlen(folder) > 1;
         folder = gf_path_folder(arena, folder))
        inside = gf_file_is_same(folder, job->expected) ||
                 gf_file_is_same(folder, job->actual);
    free(real);
    return inside;
}

static bool have_distinct_outputs(const folder_diff *diff, gf_invocation *call)
{
    gf_strings outputs = {0};
    for (size_t i = 0; i < diff->pairs.count; i++)
        *GF_PUSH(&call->arena, &outputs) = diff->pairs.items[i].job.out;
    gf_strings_sort(&outputs);
    for (size_t i = 1; i < outputs.count; i++) {
        if (gf_text_equals(outputs.items[i - 1], outputs.items[i]))
            return GF_FAIL(&call->diags, GF_DIAG_USAGE, GF_NOWHERE,
                           "the differences of two pairs would both go to '%s'",
                           outputs.items[i]);
    }
    return true;
}

static bool may_write(const folder_diff *diff, const gf_diff_job *job,
                      gf_invocation *call)
{
    if (writes_into_inputs(job, &call->arena))
        return GF_FAIL(
            &call->diags, GF_DIAG_USAGE, GF_NOWHERE,
            "the differences cannot go to '%s', within a folder that is "
            "being compared",
            job->out);
    gf_write_guard guard = {0};
    gf_discover_guard_project(&guard);
    for (size_t i = 0; i < diff->files.count; i++)
        gf_write_guard_add_input(&guard, diff->files.items[i]);
    bool allowed = have_distinct_outputs(diff, call);
    for (size_t i = 0; allowed && i < diff->pairs.count; i++)
        allowed = gf_write_guard_check(&guard, diff->pairs.items[i].job.out,
                                       GF_REPLACE_DIFF, &call->diags);
    gf_write_guard_clear(&guard);
    return allowed;
}

/* Equal bytes are the same picture in any format. Of others nothing is known.
 */
static outcome compare_bytes(image_pair *pair)
{
    const gf_diff_job *job = &pair->job;
    gf_blob a = {0}, b = {0};
    const bool read = gf_file_read(job->expected, GF_FILE_MAX_BYTES, GF_NOWHERE,
                                   &a, &pair->diags) &&
                      gf_file_read(job->actual, GF_FILE_MAX_BYTES, GF_NOWHERE,
                                   &b, &pair->diags);
    pair->identical = read && a.size > 0 && a.size == b.size &&
                      memcmp(a.bytes, b.bytes, a.size) == 0;
    if (read && !pair->identical) {
        gf_error(&pair->diags, GF_DIAG_SYNTAX, GF_NOWHERE,
                 "cannot compare '%s' with '%s': only PNG, APNG and JPEG are "
                 "read, and the two are not copies of one file",
                 job->expected, job->actual);
        gf_hint(&pair->diags,
                "convert them to PNG, or move them out of the folders");
    }
    gf_blob_clear(&a);
    gf_blob_clear(&b);
    return pair->identical ? MATCHED : UNREADABLE;
}

/* Only a failure gets a picture, which takes a second comparison. */
static outcome compare_images(image_pair *pair)
{
    gf_diff_job first = pair->job;
    first.out = NULL;
    if (!gf_diff_files(&first, &pair->verdict, &pair->diags))
        return UNREADABLE;
    if (pair->verdict.match)
        return MATCHED;
    return !pair->job.out ||
                   gf_diff_files(&pair->job, &pair->verdict, &pair->diags)
               ? DIFFERENT
               : UNREADABLE;
}

static void compare_pair(void *context, size_t index)
{
    image_pair *pair = &((folder_diff *)context)->pairs.items[index];
    const gf_diff_job *job = &pair->job;
    if (pair->result == MATCHED)
        pair->result =
            gf_picture_kind_of(job->expected) == GF_PICTURE_READABLE &&
                    gf_picture_kind_of(job->actual) == GF_PICTURE_READABLE
                ? compare_images(pair)
                : compare_bytes(pair);
    /* The guard has shown that what is there is an earlier run's picture. */
    if (job->out && pair->result != DIFFERENT)
        unlink(job->out);
}

static void compare_pairs(folder_diff *diff, int threads, gf_diags *diags)
{
    const int each = threads / (int)diff->pairs.count;
    for (size_t i = 0; i < diff->pairs.count; i++)
        diff->pairs.items[i].job.compare.threads = each;
    gf_parallel_for(diff->pairs.count, threads, compare_pair, diff);
    for (size_t i = 0; i < diff->pairs.count; i++) {
        image_pair *pair = &diff->pairs.items[i];
        diff->counts[pair->result]++;
        gf_diags_add_all(diags, &pair->diags);
        gf_diags_clear(&pair->diags);
    }
}

static void print_text(const folder_diff *diff, gf_arena *arena)
{
    for (size_t i = 0; i < diff->pairs.count; i++) {
        const image_pair *pair = &diff->pairs.items[i];
        const char *name = gf_escape(arena, GF_AS_LINE, pair->name);
        if (pair->result == DIFFERENT)
            printf("DIFFERENT %s: %s\n", name,
                   gf_verdict_describe(arena, &pair->verdict));
        else if (pair->result == MISSING)
            printf("MISSING %s: only the expected folder has it\n", name);
        else if (pair->result == UNEXPECTED)
            printf("UNEXPECTED %s: only the actual folder has it\n", name);
        else if (pair->result == UNREADABLE)
            printf("ERROR %s\n", name);
    }
    printf("%zu of %zu match", diff->counts[MATCHED], diff->pairs.count);
    for (outcome result = DIFFERENT; result < OUTCOMES; result++) {
        if (diff->counts[result])
            printf(", %zu %s", diff->counts[result], outcome_names[result]);
    }
    if (diff->other_files)
        printf("; files left out, as they are not pictures: %zu",
               diff->other_files);
    putchar('\n');
}

/* The score is the worst pair's. */
static void print_json(const folder_diff *diff, gf_metric metric,
                       gf_arena *arena)
{
    json_t *files = json_array();
    const bool higher_is_better = metric == GF_METRIC_SSIM;
    double worst = higher_is_better;
    for (size_t i = 0; i < diff->pairs.count; i++) {
        const image_pair *pair = &diff->pairs.items[i];
        json_t *file = json_pack("{sssssb}", "name",
                                 gf_escape(arena, GF_AS_UTF8, pair->name),
                                 "status", outcome_names[pair->result], "match",
                                 pair->result == MATCHED);
        if (pair->result <= DIFFERENT && !pair->identical) {
            json_object_update_new(file, gf_verdict_to_json(&pair->verdict));
            if ((pair->verdict.score < worst) == higher_is_better)
                worst = pair->verdict.score;
        }
        json_array_append_new(files, file);
    }
    gf_diff_print_json(json_pack(
        "{sbsssoso}", "match", diff->counts[MATCHED] == diff->pairs.count,
        "metric", gf_metric_names[metric], "score",
        gf_metric_counts_pixels(metric) ? json_integer((json_int_t)worst)
                                        : json_real(worst),
        "files", files));
}

gf_exit gf_diff_folders(const gf_diff_job *job, gf_invocation *call)
{
    folder_diff diff = {0};
    if (!pair_up(&diff, job, call) ||
        (job->out && !may_write(&diff, job, call)))
        return GF_EXIT_ERROR;
    compare_pairs(&diff, job->compare.threads, &call->diags);
    if (job->json)
        print_json(&diff, job->compare.metric, &call->arena);
    else
        print_text(&diff, &call->arena);
    return diff.counts[UNREADABLE]                   ? GF_EXIT_ERROR
           : diff.counts[MATCHED] < diff.pairs.count ? GF_EXIT_DIFFERENT
                                                     : GF_EXIT_OK;
}
