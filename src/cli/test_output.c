#include "cli/test_output.h"

#include "base/path.h"
#include "harness/reports/report.h"
#include "harness/results/results_json.h"
#include "harness/results/store.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define AT(member) .offset = offsetof(gf_test_output, member)

const gf_option gf_test_output_table[] = {
    {"out", 'o', .type = GF_OPTION_TEXT, AT(folder), .value = "DIR",
     .help = "the folder for the report and the candidates "
             "(default: " GF_STORE_DEFAULT ")"},
    {"junit", .type = GF_OPTION_TEXT, AT(junit), .value = "FILE",
     .help = "also write the results as JUnit XML"},
    {"json", .type = GF_OPTION_FLAG, AT(json),
     .help = "print the results as JSON instead of text"},
    {0},
};

const char *gf_test_output_folder(const gf_test_output *output)
{
    return output->folder ? output->folder : GF_STORE_DEFAULT;
}

typedef void report_maker(const gf_report *report, gf_text *out);

static void print_report(FILE *to, report_maker *make, const gf_report *report)
{
    gf_text text = {0};
    make(report, &text);
    if (text.length)
        fputs(text.bytes, to);
    gf_text_clear(&text);
}

/* Mistaken for a flag, --junit takes the first scene as its value. */
static bool may_replace(const char *path, gf_diags *diags)
{
    if (!gf_file_exists(path) || gf_path_has_extension(path, ".xml"))
        return true;
    gf_blob blob;
    if (!gf_file_read(path, GF_FILE_MAX_BYTES, GF_NOWHERE, &blob, diags))
        return false;
    const bool is_report =
        !blob.size || gf_text_starts((const char *)blob.bytes, "<?xml");
    gf_blob_clear(&blob);
    if (!is_report) {
        gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
                 "--junit would overwrite '%s', which is not a report", path);
        gf_hint(diags, "it takes the file to write, as in --junit junit.xml");
    }
    return is_report;
}

static bool write_junit(const char *path, const gf_results *results,
                        gf_diags *diags)
{
    gf_arena arena = {0};
    gf_text xml = {0};
    gf_report_junit(&(gf_report){.results = results}, &xml);
    const bool written =
        may_replace(path, diags) &&
        gf_file_make_folders(gf_path_folder(&arena, path), diags) &&
        gf_file_write(path, xml.bytes, xml.length, GF_WRITE_FAST, diags);
    gf_text_clear(&xml);
    gf_arena_clear(&arena);
    return written;
}

static void say_waiting(const char *folder)
{
    gf_diags note = {0};
    gf_error(&note, GF_DIAG_WARNING, GF_NOWHERE,
             "waiting for another run that writes to '%s'", folder);
    gf_hint(&note, "runs can go at once if each has its own --out");
    gf_diags_print(stderr, &note);
    gf_diags_clear(&note);
}

bool gf_test_output_begin(gf_test_output *output, gf_results *results)
{
    gf_results unfinished = {0};
    gf_error(&unfinished.diags, GF_DIAG_CRASH, GF_NOWHERE,
             "the run did not finish");
    if (output->junit &&
        !write_junit(output->junit, &unfinished, &results->diags)) {
        output->junit = NULL; /* so that it is not said twice */
    } else {
        output->lock = gf_store_claim(gf_test_output_folder(output),
                                      say_waiting, &results->diags);
        output->claimed = output->lock >= 0;
    }
    gf_results_clear(&unfinished);
    return output->claimed;
}

static bool wants_color(void)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) && terminal &&
           !gf_text_equals(terminal, "dumb");
}

void gf_test_output_scene(const gf_test_output *output,
                          const gf_scene_result *scene)
{
    if (!output->json) {
        gf_text text = {0};
        gf_report_scene(&(gf_report){.color = wants_color()}, scene, &text);
        fputs(text.bytes, stdout);
        fflush(stdout);
        gf_text_clear(&text);
    }
    gf_diags_print(stderr, &scene->diags);
}

static void append_step_summary(const gf_report *report, gf_diags *diags)
{
    const char *path = getenv("GITHUB_STEP_SUMMARY");
    if (!path || !*path)
        return;
    FILE *file = fopen(path, "ae");
    if (file)
        print_report(file, gf_report_step_summary, report);
    /* A container often has the variable without the file. */
    if (!file || fclose(file) != 0)
        gf_error(diags, GF_DIAG_WARNING, GF_NOWHERE,
                 "cannot write the step summary '%s'", path);
}

static const char *as_json(gf_results *results)
{
    return gf_arena_format(&results->arena, "%s\n",
                           gf_results_dump(&results->arena,
                                           gf_results_to_json(results),
                                           JSON_INDENT(2)));
}

/* The JSON goes last: it is what says that the folder is complete. */
static bool write_folder(const gf_report *report, gf_results *results)
{
    const bool has_page = gf_report_write_page(report, &results->diags);
    const char *json = as_json(results);
    return gf_store_write(report->folder, GF_STORE_JSON, json, strlen(json),
                          &results->diags) &&
           has_page;
}

gf_exit gf_test_output_end(gf_test_output *output, gf_results *results)
{
    const bool began = output->claimed;
    gf_report report = {results, gf_test_output_folder(output), wants_color()};
    if (!began || !write_folder(&report, results))
        report.folder = NULL;
    if (began)
        close(output->lock);
    output->claimed = false;
    if (output->junit)
        write_junit(output->junit, results, &results->diags);
    append_step_summary(&report, &results->diags);

    const char *actions = getenv("GITHUB_ACTIONS");
    if (actions && gf_text_equals(actions, "true"))
        print_report(output->json ? stderr : stdout, gf_report_annotations,
                     &report);
    if (output->json)
        fputs(as_json(results), stdout);
    else if (began && (results->scenes.count || results->suite_count))
        print_report(stdout, gf_report_summary, &report);
    fflush(stdout);
    gf_diags_print(stderr, &results->diags);

    const gf_outcome worst = gf_results_totals(results).worst;
    if (worst == GF_OUTCOME_ERROR)
        return GF_EXIT_ERROR;
    return worst > GF_OUTCOME_UPDATED ? GF_EXIT_DIFFERENT : GF_EXIT_OK;
}
