/* report.h: results in words, for people and for CI systems.
 * Each function appends to `out`. Users' text stays text in all of them. */
#ifndef GF_HARNESS_REPORTS_REPORT_H
#define GF_HARNESS_REPORTS_REPORT_H

#include "base/text.h"
#include "harness/results/results.h"

/* What a report says besides the results. */
typedef struct {
    const gf_results *results;
    const char *folder;      /* of results; NULL if it could not be written */
    bool color;              /* for a terminal */
    size_t pictures_outside; /* that the page does not hold itself */
} gf_report;

/* For a terminal: a scene without its diagnostics, and the end of a run. */
void gf_report_scene(const gf_report *report, const gf_scene_result *scene,
                     gf_text *out);
void gf_report_summary(const gf_report *report, gf_text *out);

/* The summary's last lines: where the report is, and how to accept. */
void gf_report_next_steps(const gf_report *report, gf_text *out);

void gf_report_junit(const gf_report *report, gf_text *out);

/* For GitHub Actions: workflow commands, and Markdown for the job's page. */
void gf_report_annotations(const gf_report *report, gf_text *out);
void gf_report_step_summary(const gf_report *report, gf_text *out);

/* Writes the HTML report and results.json, and sets `pictures_outside`.
 * `results` are the report's own, and errors go to them. */
bool gf_report_write_folder(gf_report *report, gf_results *results);

/* The parts that reports share, as plain text. */

/* As in "12 scenes: 11 passed, 1 failed". */
const char *gf_report_counts(gf_arena *arena, const gf_results *results);

/* As in "frame 30: 12 pixels differ ...". */
const char *gf_report_check(gf_arena *arena, const gf_check *check);

/* The first error of a scene, or else its first failure; NULL if it has none.
 */
const char *gf_report_cause(gf_arena *arena, const gf_scene_result *scene);

/* A check that blames a file, as a compiler would put it; else NULL. */
const char *gf_report_diagnostic(gf_arena *arena, const gf_check *check);

/* The total, then a line for each file with gaps. Empty if none was measured.
 */
gf_strings gf_report_coverage(gf_arena *arena, const gf_results *results);

#endif
