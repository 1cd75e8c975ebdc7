#include "cli/diff_folders.h"

#include "base/file.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/real_path.h"
#include "base/text.h"
#include "harness/goldens/record.h"
#include "harness/reports/escape.h"
#include "harness/results/store.h"
#include "harness/run/discover.h"
#include "harness/walk.h"
#include "image/file_info.h"
#include "image/formats.h"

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
    const char *expected, *actual;
    const char *diff_path; /* for a copy of its differences; may be NULL */
    outcome result;
    bool identical; /* as bytes, and so there is no verdict */
    gf_verdict verdict;
} image_pair;

typedef struct {
    const gf_diff_job *job;
    const char *out; /* the results folder, or NULL */
    GF_LIST(image_pair) pairs;
    gf_results results; /* with a scene for each pair */
    gf_strings files;   /* all that are in either folder */
    size_t counts[OUTCOMES], other_files;
} folder_diff;

static bool list_images(const char *folder, gf_strings *names,
                        folder_diff *diff, gf_invocation *call)
{
    if (!gf_file_is_folder(folder))
        return GF_FAIL(&diff->results.diags, GF_DIAG_USAGE, GF_NOWHERE,
                       "cannot compare a folder with '%s', which %s", folder,
                       gf_file_exists(folder) ? "is a file" : "does not exist");
    gf_strings paths = {0};
    const bool whole =
        gf_walk(&call->arena, folder, ".", &paths, &diff->results.diags);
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

static void add_pair(folder_diff *diff, const char *name, outcome result,
                     gf_arena *arena)
{
    image_pair *pair = GF_PUSH(arena, &diff->pairs);
    *pair =
        (image_pair){.name = name,
                     .expected = gf_path_join(arena, diff->job->expected, name),
                     .actual = gf_path_join(arena, diff->job->actual, name),
                     .result = result};
    if (diff->out && !gf_store_is_reserved(name))
        pair->diff_path =
            gf_path_join(arena, diff->out, gf_name_as_png(arena, name));
    gf_results_add_picture(&diff->results, diff->job->expected, name,
                           pair->actual);
}

static bool pair_up(folder_diff *diff, gf_invocation *call)
{
    const gf_diff_job *job = diff->job;
    gf_strings expected = {0}, actual = {0};
    /* Both, so that the guard knows every input. */
    const bool listed = list_images(job->expected, &expected, diff, call);
    if (!list_images(job->actual, &actual, diff, call) || !listed)
        return false;
    for (size_t e = 0, a = 0; e < expected.count || a < actual.count;) {
        const int order = e == expected.count ? 1
                          : a == actual.count
                              ? -1
                              : strcmp(expected.items[e], actual.items[a]);
        add_pair(diff, order <= 0 ? expected.items[e] : actual.items[a],
                 order < 0   ? MISSING
                 : order > 0 ? UNEXPECTED
                             : MATCHED,
                 &call->arena);
        e += order <= 0;
        a += order >= 0;
    }
    gf_results_name_suite(&diff->results);
    return diff->pairs.count > 0 ||
           GF_FAIL(&diff->results.diags, GF_DIAG_USAGE, GF_NOWHERE,
                   "nothing to compare: neither '%s' nor '%s' holds a picture",
                   job->expected, job->actual);
}

/* What is written there could replace a picture, or be taken for one in the
 * next run. */
static bool writes_into_inputs(const folder_diff *diff, gf_arena *arena)
{
    const char *out = gf_real_path(arena, diff->out);
    const char *const inputs[] = {diff->job->expected, diff->job->actual};
    for (size_t i = 0; i < GF_COUNT(inputs); i++) {
        const char *input = gf_real_path(arena, inputs[i]);
        if (gf_real_path_holds(input, out) ||
            gf_store_is_reserved(gf_arena_format(
                arena, "%s/",
                gf_real_path_holds(out, input) ? input + strlen(out) + 1 : "")))
            return true;
        for (size_t p = 0; p < diff->pairs.count; p++) {
            const char *path = diff->pairs.items[p].diff_path;
            if (path &&
                gf_real_path_holds(
                    input, gf_real_path(arena, gf_path_folder(arena, path))))
                return true;
        }
    }
    return false;
}

static bool have_distinct_outputs(folder_diff *diff, gf_invocation *call)
{
    gf_strings outputs = {0};
    for (size_t i = 0; i < diff->pairs.count; i++)
        *GF_PUSH(&call->arena, &outputs) =
            gf_name_as_png(&call->arena, diff->pairs.items[i].name);
    gf_strings_sort(&outputs);
    for (size_t i = 1; i < outputs.count; i++) {
        if (gf_text_equals(outputs.items[i - 1], outputs.items[i]))
            return GF_FAIL(&diff->results.diags, GF_DIAG_USAGE, GF_NOWHERE,
                           "the differences of two pairs would both go to '%s'",
                           outputs.items[i]);
    }
    return true;
}

static bool may_write(folder_diff *diff, gf_write_guard *guard,
                      gf_invocation *call)
{
    if (writes_into_inputs(diff, &call->arena))
        return GF_FAIL(&diff->results.diags, GF_DIAG_USAGE, GF_NOWHERE,
                       "the results cannot go to '%s': some would lie within a "
                       "folder that is being compared",
                       diff->out);
    bool allowed = have_distinct_outputs(diff, call);
    for (size_t i = 0; allowed && i < diff->pairs.count; i++) {
        const char *path = diff->pairs.items[i].diff_path;
        allowed = !path || gf_write_guard_check(guard, path, GF_REPLACE_DIFF,
                                                &diff->results.diags);
    }
    return allowed;
}

static bool read_identical(image_pair *pair, gf_diags *diags)
{
    gf_blob a = {0}, b = {0};
    const bool read =
        gf_file_read(pair->expected, GF_FILE_MAX_BYTES, GF_NOWHERE, &a,
                     diags) &&
        gf_file_read(pair->actual, GF_FILE_MAX_BYTES, GF_NOWHERE, &b, diags);
    pair->identical = read && a.size > 0 && a.size == b.size &&
                      memcmp(a.bytes, b.bytes, a.size) == 0;
    gf_blob_clear(&a);
    gf_blob_clear(&b);
    return read;
}

/* Equal bytes are one picture in any format. Of others nothing is known. */
static outcome compare_bytes(image_pair *pair, const gf_recorder *recorder)
{
    gf_diags *diags = recorder->diags;
    if (read_identical(pair, diags) && !pair->identical) {
        gf_error(diags, GF_DIAG_SYNTAX, GF_NOWHERE,
                 "cannot compare '%s' with '%s': the format is not one that is "
                 "read, and the two are not copies of one file",
                 pair->expected, pair->actual);
        gf_hint(diags, "move them out of the folders, or convert them to one "
                       "of " GF_IMAGE_FORMATS);
    }
    return pair->identical ? MATCHED : UNREADABLE;
}

static bool copy_differences(const image_pair *pair,
                             const gf_recorder *recorder)
{
    gf_arena *arena = recorder->arena;
    gf_blob png;
    const bool copied =
        gf_store_read(recorder->results,
                      gf_store_artifact_name(arena, recorder->scene,
                                             recorder->check, GF_ARTIFACT_DIFF),
                      &png, recorder->diags) &&
        gf_file_make_folders(gf_path_folder(arena, pair->diff_path),
                             recorder->diags) &&
        gf_file_write(pair->diff_path, png.bytes, png.size, GF_WRITE_FAST,
                      recorder->diags);
    gf_blob_clear(&png);
    return copied;
}

static outcome compare_images(image_pair *pair, const gf_recorder *recorder)
{
    if (gf_image_is_unsupported(pair->expected) &&
        read_identical(pair, recorder->diags) && pair->identical)
        return MATCHED;
    if (!gf_record_comparison(recorder, (gf_picture){.path = pair->expected},
                              (gf_picture){.path = pair->actual},
                              &pair->verdict) ||
        gf_diags_failed(recorder->diags))
        return UNREADABLE;
    gf_diff_note_profiles(pair->expected, pair->actual, &pair->verdict,
                          recorder->diags);
    if (pair->verdict.match)
        return MATCHED;
    return !pair->diff_path || copy_differences(pair, recorder) ? DIFFERENT
                                                                : UNREADABLE;
}

/* The picture is shown, and can be approved, if it can be read. */
static outcome record_unpaired(const image_pair *pair,
                               const gf_recorder *recorder)
{
    const bool is_new = pair->result == UNEXPECTED;
    const gf_picture picture = {.path = is_new ? pair->actual : pair->expected};
    gf_recorder showing = *recorder;
    if (gf_picture_kind_of(picture.path) != GF_PICTURE_READABLE ||
        gf_image_is_unsupported(picture.path))
        showing.results = NULL;
    if (is_new)
        return gf_record_missing(&showing, pair->expected, picture)
                   ? UNEXPECTED
                   : UNREADABLE;
    recorder->check->outcome = GF_OUTCOME_FAILED;
    recorder->check->message = gf_arena_format(
        recorder->arena, "'%s' is missing; delete '%s' if that is meant",
        pair->actual, pair->expected);
    return gf_record_picture(&showing, GF_ARTIFACT_EXPECTED, picture)
               ? MISSING
               : UNREADABLE;
}

static void compare_pair(void *context, size_t index)
{
    const folder_diff *diff = context;
    image_pair *pair = &diff->pairs.items[index];
    gf_scene_result *scene = &diff->results.scenes.items[index];
    gf_arena scratch = {0};
    gf_recorder recorder = {.arena = diff->out ? &scene->diags.arena : &scratch,
                            .results = diff->out,
                            .scene = scene,
                            .check = scene->checks.items,
                            .compare = diff->job->compare,
                            .diags = &scene->diags};
    recorder.compare.threads /= (int)diff->pairs.count;
    if (pair->result != MATCHED)
        pair->result = record_unpaired(pair, &recorder);
    else if (gf_picture_kind_of(pair->expected) == GF_PICTURE_READABLE &&
             gf_picture_kind_of(pair->actual) == GF_PICTURE_READABLE)
        pair->result = compare_images(pair, &recorder);
    else
        pair->result = compare_bytes(pair, &recorder);
    /* The guard has shown that what is there is an earlier run's picture. */
    if (pair->diff_path && pair->result != DIFFERENT)
        unlink(pair->diff_path);
    gf_arena_clear(&scratch);
}

static void compare_pairs(folder_diff *diff, gf_diags *diags)
{
    const double start_seconds = gf_clock_seconds();
    gf_parallel_for(diff->pairs.count, diff->job->compare.threads, compare_pair,
                    diff);
    diff->results.seconds = gf_clock_seconds() - start_seconds;
    for (size_t i = 0; i < diff->pairs.count; i++) {
        diff->counts[diff->pairs.items[i].result]++;
        gf_diags_add_all(diags, &diff->results.scenes.items[i].diags);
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

static gf_exit compare_and_print(folder_diff *diff, gf_invocation *call)
{
    compare_pairs(diff, &call->diags);
    if (diff->job->output.json)
        print_json(diff, diff->job->compare.metric, &call->arena);
    else
        print_text(diff, &call->arena);
    return diff->counts[UNREADABLE]                    ? GF_EXIT_ERROR
           : diff->counts[MATCHED] < diff->pairs.count ? GF_EXIT_DIFFERENT
                                                       : GF_EXIT_OK;
}

/* A run that cannot pair the files still replaces the reports of the last one,
 * which may have passed. */
static gf_exit compare_and_report(folder_diff *diff, gf_invocation *call)
{
    gf_write_guard guard = {0};
    gf_discover_guard_project(&guard);
    gf_write_guard_add_input(&guard, diff->job->expected);
    gf_write_guard_add_input(&guard, diff->job->actual);
    gf_test_output output = diff->job->output;
    output.guard = &guard;
    output.quiet = true;
    const bool paired = pair_up(diff, call);
    for (size_t i = 0; i < diff->files.count; i++)
        gf_write_guard_add_input(&guard, diff->files.items[i]);
    if ((paired || gf_file_is_folder(diff->out)) &&
        may_write(diff, &guard, call) &&
        gf_test_output_begin(&output, &diff->results) && paired)
        compare_and_print(diff, call);
    else
        diff->results.scenes.count = 0; /* none has passed */
    const gf_exit status = gf_test_output_end(&output, &diff->results);
    gf_write_guard_clear(&guard);
    return status;
}

gf_exit gf_diff_folders(const gf_diff_job *job, gf_invocation *call)
{
    folder_diff diff = {.job = job};
    gf_exit status = GF_EXIT_ERROR;
    if (job->output.folder || job->output.junit) {
        diff.out = gf_test_output_folder(&job->output);
        status = compare_and_report(&diff, call);
    } else if (pair_up(&diff, call)) {
        status = compare_and_print(&diff, call);
    } else {
        gf_diags_add_all(&call->diags, &diff.results.diags);
    }
    gf_results_clear(&diff.results);
    return status;
}
