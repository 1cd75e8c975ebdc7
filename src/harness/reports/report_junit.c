/* JUnit XML, as Jenkins's junit-10.xsd describes it: a test case for each
 * scene, and one more if the run itself had an error. */
#include "harness/reports/accept.h"
#include "harness/reports/escape.h"
#include "harness/reports/report.h"

static const char *attribute(gf_arena *arena, const char *text)
{
    return gf_escape(arena, GF_AS_XML, gf_escape(arena, GF_AS_LINE, text));
}

static void add_case(const gf_report *report, const gf_scene_result *scene,
                     gf_text *out)
{
    gf_arena arena = {0};
    gf_text_format(
        out, "    <testcase classname=\"goldframe\" name=\"%s\" time=\"%.3f\"",
        attribute(&arena, scene->name), scene->seconds);
    const char *cause = gf_report_cause(&arena, scene);
    if (cause) {
        const gf_outcome outcome = gf_scene_outcome(scene);
        const char *tag = outcome == GF_OUTCOME_ERROR ? "error" : "failure";
        gf_text details = {0};
        gf_report_scene(&(gf_report){.results = report->results}, scene,
                        &details);
        gf_text_add(&details, gf_diags_text(&arena, &scene->diags));
        const char *accept =
            gf_accept_command(&arena, report->results, report->folder, scene);
        if (accept)
            gf_text_format(&details, "to accept the new pictures, run: %s\n",
                           gf_escape(&arena, GF_AS_LINE, accept));
        gf_text_format(out,
                       ">\n      <%s type=\"%s\" message=\"%s\">%s</%s>\n"
                       "    </testcase>\n",
                       tag, gf_outcome_names[outcome], attribute(&arena, cause),
                       gf_escape(&arena, GF_AS_XML, details.bytes), tag);
        gf_text_clear(&details);
    } else {
        gf_text_add(out, "/>\n");
    }
    gf_arena_clear(&arena);
}

void gf_report_junit(const gf_report *report, gf_text *out)
{
    const gf_results *results = report->results;
    const gf_totals totals = gf_results_totals(results);
    const bool run_failed = gf_diags_failed(&results->diags);
    gf_text attributes = {0};
    gf_text_format(
        &attributes,
        "name=\"goldframe\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" "
        "time=\"%.3f\"",
        results->scenes.count + run_failed,
        totals.scenes[GF_OUTCOME_FAILED] + totals.scenes[GF_OUTCOME_MISSING],
        totals.scenes[GF_OUTCOME_ERROR] + run_failed, results->seconds);
    gf_text_format(out,
                   "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                   "<testsuites %s>\n  <testsuite %s skipped=\"0\">\n",
                   attributes.bytes, attributes.bytes);
    gf_text_clear(&attributes);
    for (size_t i = 0; i < results->scenes.count; i++)
        add_case(report, &results->scenes.items[i], out);
    if (run_failed)
        add_case(
            report,
            &(gf_scene_result){.name = "(the run)", .diags = results->diags},
            out);
    gf_text_add(out, "  </testsuite>\n</testsuites>\n");
}
