/* Annotations and the step summary of GitHub Actions. */
#include "harness/reports/accept.h"
#include "harness/reports/escape.h"
#include "harness/reports/report.h"

#include <stdlib.h>
#include <string.h>

/* GitHub drops a summary of over 1 MiB. */
enum { MOST_ROWS = 100, MOST_CELL_BYTES = 600 };

typedef struct {
    const char *level, *title, *message;
    const char *path; /* or NULL */
    size_t line, column;
} annotation;

/* GitHub wants a path from the root of the repository. */
static const char *repository_path(gf_arena *arena, const char *path)
{
    const char *root = getenv("GITHUB_WORKSPACE");
    char *real = root ? realpath(path, NULL) : NULL;
    if (real && gf_text_starts(real, root) && real[strlen(root)] == '/')
        path = gf_arena_format(arena, "%s", real + strlen(root) + 1);
    free(real);
    return path;
}

static void annotate(gf_text *out, annotation note)
{
    gf_arena arena = {0};
    gf_text_format(out, "::%s ", note.level);
    if (note.path)
        gf_text_format(out, "file=%s,",
                       gf_escape(&arena, GF_AS_PROPERTY,
                                 repository_path(&arena, note.path)));
    if (note.line)
        gf_text_format(out, "line=%zu,", note.line);
    if (note.column)
        gf_text_format(out, "col=%zu,", note.column);
    gf_text_format(out, "title=%s::%s\n",
                   gf_escape(&arena, GF_AS_PROPERTY, note.title),
                   gf_escape(&arena, GF_AS_COMMAND, note.message));
    gf_arena_clear(&arena);
}

static void annotate_diags(const gf_diags *diags, const char *title,
                           gf_text *out)
{
    for (size_t i = 0; i < diags->count; i++) {
        const gf_diag *diag = &diags->items[i];
        annotate(out, (annotation){diag->code == GF_DIAG_WARNING ? "warning"
                                                                 : "error",
                                   title, diag->message, diag->path, diag->line,
                                   diag->column});
    }
}

/* One for all of a scene's checks that blame no other file, since GitHub shows
 * only ten to a step. */
static void annotate_scene(const gf_scene_result *scene, gf_text *out)
{
    gf_arena arena = {0};
    annotation note = {"error",
                       gf_arena_format(&arena, "goldframe: %s", scene->name),
                       .path = scene->path};
    annotate_diags(&scene->diags, note.title, out);

    gf_text lines = {0};
    for (size_t i = 0; i < scene->checks.count; i++) {
        const gf_check *check = &scene->checks.items[i];
        if (check->outcome <= GF_OUTCOME_UPDATED)
            continue;
        if (check->path) {
            annotate(out,
                     (annotation){"error", note.title,
                                  gf_report_check(&arena, check), check->path,
                                  (size_t)check->line, (size_t)check->column});
            continue;
        }
        gf_text_format(&lines, "\n%s", gf_report_check(&arena, check));
        note.line = note.line ? note.line : (size_t)check->line;
    }
    for (size_t i = 0; lines.length && i < scene->notes.count; i++)
        gf_text_format(&lines, "\n%s", scene->notes.items[i]);
    if (lines.length) {
        note.message = lines.bytes + 1;
        annotate(out, note);
    }
    note.level = "warning";
    for (size_t i = 0; i < scene->unnoticed.count; i++) {
        note.message =
            gf_arena_format(&arena, "no golden notices a change to %s",
                            scene->unnoticed.items[i]);
        annotate(out, note);
    }
    gf_text_clear(&lines);
    gf_arena_clear(&arena);
}

void gf_report_annotations(const gf_report *report, gf_text *out)
{
    annotate_diags(&report->results->diags, "goldframe", out);
    for (size_t i = 0; i < report->results->scenes.count; i++)
        annotate_scene(&report->results->scenes.items[i], out);
}

static const char *cell(gf_arena *arena, const char *text)
{
    return gf_escape(arena, GF_AS_MARKDOWN,
                     gf_arena_format(arena, "%.*s", MOST_CELL_BYTES, text));
}

static void add_table(gf_arena *arena, const gf_results *results, gf_text *out)
{
    size_t rows = 0;
    for (size_t i = 0; i < results->scenes.count; i++) {
        const gf_scene_result *scene = &results->scenes.items[i];
        const char *cause = gf_report_cause(arena, scene);
        if (!cause || rows++ >= MOST_ROWS)
            continue;
        if (rows == 1)
            gf_text_add(out, "| Scene | Outcome | Why |\n|---|---|---|\n");
        gf_text_format(out, "| %s | %s | %s |\n", cell(arena, scene->name),
                       gf_outcome_names[gf_scene_outcome(scene)],
                       cell(arena, cause));
    }
    if (rows > MOST_ROWS)
        gf_text_format(out, "\nThe report has %zu more.\n", rows - MOST_ROWS);
    gf_text_add(out, "\n");
}

void gf_report_step_summary(const gf_report *report, gf_text *out)
{
    const gf_results *results = report->results;
    const gf_totals totals = gf_results_totals(results);
    gf_arena arena = {0};
    gf_text_format(out, "### goldframe: %s\n\n",
                   gf_report_counts(&arena, results));
    for (size_t i = 0; i < results->diags.count && i < MOST_ROWS; i++)
        gf_text_format(out, "The run: %s\n\n",
                       cell(&arena, results->diags.items[i].message));
    add_table(&arena, results, out);
    const gf_strings coverage = gf_report_coverage(&arena, results);
    for (size_t i = 0; i < coverage.count && i <= MOST_ROWS; i++)
        gf_text_format(out, "%s%s\n\n", i ? "- " : "",
                       i ? cell(&arena, coverage.items[i]) : coverage.items[i]);
    if (results->audited)
        gf_text_format(out, "Parameters that no golden notices: %zu\n\n",
                       totals.unnoticed);
    if (results->unused.count && !results->pruned)
        gf_text_format(out, "Goldens that no test uses: %zu\n\n",
                       results->unused.count);
    const char *accept =
        gf_accept_command(&arena, report->results, report->folder, NULL);
    if (accept)
        gf_text_format(out,
                       "To accept the new pictures, download the results "
                       "folder and run:\n\n```sh\n%s\n```\n\n",
                       accept);
    gf_arena_clear(&arena);
}
