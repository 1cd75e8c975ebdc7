#include "cli/test_output.h"

#include "base/path.h"
#include "base/real_path.h"
#include "harness/reports/report.h"
#include "harness/results/results_json.h"
#include "harness/results/store.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define AT(member) .offset = offsetof(gf_test_output, member)

const gf_option gf_test_output_table[] = {
    {"out", 'o', .type = GF_OPTION_TEXT, AT(folder), .once = true,
     .value = "DIR",
     .help = "the folder for the report and the candidates "
             "(default: " GF_STORE_DEFAULT ")"},
    {"junit", .type = GF_OPTION_TEXT, AT(junit), .once = true, .value = "FILE",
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

typedef enum { JUNIT_REFUSED, JUNIT_OURS, JUNIT_FOREIGN } junit_place;

/* Mistaken for a flag, --junit takes the first scene as its value, so even a
 * file that is no input has to look like a report. */
static junit_place check_junit(const gf_test_output *output, gf_diags *diags)
{
    const char *path = output->junit;
    gf_arena arena = {0};
    gf_blob blob = {0};
    const bool exists = gf_file_exists(gf_real_path(&arena, path));
    bool allowed =
        gf_write_guard_check_folder(output->guard, gf_path_folder(&arena, path),
                                    diags) &&
        (!exists || gf_file_read(gf_real_path(&arena, path), GF_FILE_MAX_BYTES,
                                 GF_NOWHERE, &blob, diags));
    const bool is_xml =
        blob.size && gf_text_starts((const char *)blob.bytes, "<?xml");
    const bool ours =
        !exists || (is_xml && strstr((const char *)blob.bytes,
                                     "<testsuites name=\"goldframe\""));
    if (allowed && blob.size && !is_xml &&
        !gf_path_has_extension(path, ".xml")) {
        allowed = GF_FAIL(diags, GF_DIAG_USAGE, GF_NOWHERE,
                          "--junit would overwrite '%s', which is not a report",
                          path);
        gf_hint(diags, "it takes the file to write, as in --junit junit.xml");
    }
    gf_blob_clear(&blob);
    gf_arena_clear(&arena);
    if (!allowed ||
        (!ours && !gf_write_guard_check_file(output->guard, path,
                                             GF_REPLACE_NAMED, diags)))
        return JUNIT_REFUSED;
    return ours ? JUNIT_OURS : JUNIT_FOREIGN;
}

static bool write_junit(const char *path, const gf_report *report,
                        gf_diags *diags)
{
    gf_arena arena = {0};
    gf_text xml = {0};
    gf_report_junit(report, &xml);
    const bool written =
        gf_file_make_folders(gf_path_folder(&arena, path), diags) &&
        gf_file_write(path, xml.bytes, xml.length, GF_WRITE_FAST, diags);
    gf_text_clear(&xml);
    gf_arena_clear(&arena);
    return written;
}

/* Another program's file is replaced only at the end, when every include has
 * been read. */
static bool begin_junit(gf_test_output *output, gf_diags *diags)
{
    const junit_place place = check_junit(output, diags);
    output->junit_is_foreign = place == JUNIT_FOREIGN;
    if (place != JUNIT_OURS)
        return place == JUNIT_FOREIGN;
    gf_results unfinished = {0};
    gf_error(&unfinished.diags, GF_DIAG_CRASH, GF_NOWHERE,
             "the run did not finish");
    const bool written =
        write_junit(output->junit, &(gf_report){.results = &unfinished}, diags);
    gf_results_clear(&unfinished);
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
    if (output->junit && !begin_junit(output, &results->diags)) {
        output->junit = NULL; /* so that it is not said twice */
        return false;
    }
    output->lock = gf_store_claim(gf_test_output_folder(output), output->guard,
                                  say_waiting, &results->diags);
    output->claimed = output->lock >= 0;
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

gf_exit gf_test_output_end(gf_test_output *output, gf_results *results)
{
    const bool began = output->claimed;
    gf_report report = {.results = results,
                        .folder = gf_test_output_folder(output),
                        .color = wants_color()};
    if (!began || !gf_report_write_folder(&report, results))
        report.folder = NULL;
    if (began)
        close(output->lock);
    output->claimed = false;
    if (output->junit && check_junit(output, &results->diags) != JUNIT_REFUSED)
        write_junit(output->junit, &report, &results->diags);
    append_step_summary(&report, &results->diags);

    const char *actions = getenv("GITHUB_ACTIONS");
    if (actions && gf_text_equals(actions, "true"))
        print_report(output->json ? stderr : stdout, gf_report_annotations,
                     &report);
    if (output->json && !output->quiet)
        fputs(gf_results_file_text(results), stdout);
    if (!output->json && began &&
        (results->scenes.count || results->suite_count))
        print_report(stdout,
                     output->quiet ? gf_report_next_steps : gf_report_summary,
                     &report);
    fflush(stdout);
    gf_diags_print(stderr, &results->diags);

    const gf_outcome worst = gf_results_totals(results).worst;
    if (worst == GF_OUTCOME_ERROR)
        return GF_EXIT_ERROR;
    return worst > GF_OUTCOME_UPDATED ? GF_EXIT_DIFFERENT : GF_EXIT_OK;
}
