/* The parts that reports share, and the report for a terminal. */
#include "harness/reports/report.h"

#include "base/path.h"
#include "harness/reports/accept.h"
#include "harness/reports/escape.h"
#include "harness/reports/page_pictures.h"
#include "harness/results/causes.h"
#include "harness/results/names.h"

#include <string.h>

enum {
    MOST_CHECKS_SHOWN = 12,
    MOST_CAUSES_SHOWN = 5,
    MOST_NAMES_SHOWN = 4,
    MOST_CHANGES_SHOWN = 3
};

static const struct {
    const char *tag, *counted, *color;
} outcomes[GF_OUTCOME_COUNT] = {
    [GF_OUTCOME_PASSED] = {"ok", "passed", "32"},
    [GF_OUTCOME_UPDATED] = {"UPDATED", "updated", "36"},
    [GF_OUTCOME_MISSING] = {"MISSING", "missing a golden", "1;33"},
    [GF_OUTCOME_FAILED] = {"FAILED", "failed", "1;31"},
    [GF_OUTCOME_ERROR] = {"ERROR", "with an error", "1;35"},
};

/* Tells whether the results are of pictures that no scene drew. */
static bool has_pictures(const gf_results *results)
{
    for (size_t i = 0; i < results->scenes.count; i++) {
        if (gf_scene_is_picture(&results->scenes.items[i]))
            return true;
    }
    return false;
}

const char *gf_report_counts(gf_arena *arena, const gf_results *results)
{
    const gf_totals totals = gf_results_totals(results);
    gf_text text = {0};
    if (results->shard.count > 1)
        gf_text_format(&text, "shard %d/%d, ", results->shard.number,
                       results->shard.count);
    gf_text_format(&text, "%zu %s%s", results->scenes.count,
                   has_pictures(results) ? "picture" : "scene",
                   results->scenes.count == 1 ? "" : "s");
    const char *separator = ": ";
    for (gf_outcome outcome = 0; outcome < GF_OUTCOME_COUNT; outcome++) {
        if (!totals.scenes[outcome])
            continue;
        gf_text_format(&text, "%s%zu %s", separator, totals.scenes[outcome],
                       outcomes[outcome].counted);
        separator = ", ";
    }
    if (totals.also_missing)
        gf_text_format(&text, " (%zu also missing a golden)",
                       totals.also_missing);
    if (gf_diags_failed(&results->diags))
        gf_text_add(&text, "; the run itself had an error");
    return gf_text_finish(&text, arena);
}

const char *gf_report_check(gf_arena *arena, const gf_check *check)
{
    if (check->frame == GF_NO_FRAME)
        return check->message;
    const char *diagnostic = gf_report_diagnostic(arena, check);
    if (diagnostic)
        return gf_arena_format(arena, "%s: %.*s", gf_check_label(arena, check),
                               (int)strcspn(diagnostic, "\n"), diagnostic);
    return gf_arena_format(arena, "%s: %s", gf_check_label(arena, check),
                           check->message);
}

const char *gf_report_cause(gf_arena *arena, const gf_scene_result *scene)
{
    for (size_t i = 0; i < scene->diags.count; i++) {
        if (scene->diags.items[i].code != GF_DIAG_WARNING)
            return scene->diags.items[i].message;
    }
    const gf_outcome outcome = gf_scene_outcome(scene);
    for (size_t i = 0; i < scene->checks.count; i++) {
        const gf_check *check = &scene->checks.items[i];
        if (outcome > GF_OUTCOME_UPDATED && check->outcome == outcome)
            return gf_report_check(arena, check);
    }
    return NULL;
}

const char *gf_report_diagnostic(gf_arena *arena, const gf_check *check)
{
    if (!check->path || !check->message)
        return NULL;
    gf_diag diag = {
        .code = GF_DIAG_SHADER,
        .message = check->message,
        .hint = check->hint,
        .path = check->path,
        .line = (size_t)check->line,
        .column = (size_t)check->column,
        .excerpt = check->excerpt,
        .caret_bytes = (size_t)check->caret,
    };
    return gf_diags_text(arena, &(gf_diags){.items = &diag, .count = 1});
}

gf_strings gf_report_coverage(gf_arena *arena, const gf_results *results)
{
    gf_strings lines = {0};
    gf_coverage total;
    if (gf_results_coverage(arena, results, &total))
        *GF_PUSH(arena, &lines) = gf_coverage_describe(arena, &total);
    for (size_t i = 0; i < total.count; i++) {
        const char *gaps = gf_coverage_gaps(arena, &total.items[i]);
        if (gaps)
            *GF_PUSH(arena, &lines) =
                gf_arena_format(arena, "%s: %s", total.items[i].path, gaps);
    }
    return lines;
}

/* Users' text never starts a line, where a CI runner would obey it. */
static void add_line(gf_text *out, const char *lead, const char *text)
{
    gf_arena arena = {0};
    gf_text_format(out, "%s%s\n", lead, gf_escape(&arena, GF_AS_LINE, text));
    gf_arena_clear(&arena);
}

/* A verdict has several clauses, which together are wider than a terminal. */
static void add_check(gf_arena *arena, const gf_check *check, gf_text *out)
{
    const char *lead = "        - ", *rest = gf_report_check(arena, check);
    for (const char *end; check->verdict && (end = strstr(rest, "; "));) {
        add_line(out, lead, gf_arena_copy(arena, rest, (size_t)(end - rest)));
        lead = "          - ";
        rest = end + 2;
    }
    add_line(out, lead, rest);
    /* The excerpt and the hint, which are plain text and start with our own. */
    const char *diagnostic = gf_report_diagnostic(arena, check);
    for (const char *at = diagnostic; at && (at = strchr(at, '\n')) && *++at;)
        gf_text_format(out, "          %.*s\n", (int)strcspn(at, "\n"), at);
}

static void add_checks(const gf_scene_result *scene, gf_text *out)
{
    gf_arena arena = {0};
    size_t count = 0;
    for (size_t i = 0; i < scene->checks.count; i++) {
        const gf_check *check = &scene->checks.items[i];
        if (check->outcome != GF_OUTCOME_PASSED &&
            (count++ < MOST_CHECKS_SHOWN || check->kind != GF_CHECK_GOLDEN))
            add_check(&arena, check, out);
    }
    if (count > MOST_CHECKS_SHOWN)
        gf_text_format(out, "        - the report has all %zu\n", count);
    gf_arena_clear(&arena);
}

void gf_report_scene(const gf_report *report, const gf_scene_result *scene,
                     gf_text *out)
{
    const gf_outcome outcome = gf_scene_outcome(scene);
    if (report->color)
        gf_text_format(out, "\033[%sm", outcomes[outcome].color);
    gf_text_format(out, "%-8s", outcomes[outcome].tag);
    add_line(out, report->color ? "\033[m" : "", scene->name);
    add_checks(scene, out);
    for (size_t i = 0; i < scene->notes.count; i++)
        add_line(out, "        note: ", scene->notes.items[i]);
    for (size_t i = 0; i < scene->unnoticed.count; i++)
        add_line(out, "        audit: no golden notices a change to ",
                 scene->unnoticed.items[i]);
}

static void add_audit(const gf_results *results, const gf_totals *totals,
                      gf_text *out)
{
    const size_t left =
        results->scenes.count - totals->scenes[GF_OUTCOME_PASSED];
    gf_text_format(out, "audit: %zu parameter%s unnoticed", totals->unnoticed,
                   totals->unnoticed == 1 ? "" : "s");
    if (left)
        gf_text_format(out, "; %zu scene%s not audited, not having passed",
                       left, left == 1 ? "" : "s");
    gf_text_add(out, "\n");
}

/* A shader that is broken, or that lacks a value, often draws one colour. */
static void add_flat_goldens(gf_arena *arena, const gf_results *results,
                             gf_text *out)
{
    for (size_t i = 0; i < results->scenes.count; i++) {
        const gf_scene_result *scene = &results->scenes.items[i];
        const gf_check *first = NULL;
        size_t count = 0;
        for (size_t c = scene->checks.count; c-- > 0;) {
            if (scene->checks.items[c].flat_color) {
                first = &scene->checks.items[c];
                count++;
            }
        }
        if (first)
            add_line(
                out, "check this: ",
                gf_arena_format(
                    arena,
                    "the new golden of '%s' at %s is one flat colour, %s%s",
                    scene->name, gf_check_label(arena, first),
                    first->flat_color,
                    count > 1 ? gf_arena_format(arena,
                                                "; %zu of its goldens are flat",
                                                count)
                              : ""));
    }
}

/* As in "a, b, c, d and 7 more". */
static const char *abridged(gf_arena *arena, const gf_strings *names)
{
    gf_text text = {0};
    for (size_t i = 0; i < names->count && i < MOST_NAMES_SHOWN; i++)
        gf_text_format(&text, "%s%s", i ? ", " : "", names->items[i]);
    if (names->count > MOST_NAMES_SHOWN)
        gf_text_format(&text, " and %zu more", names->count - MOST_NAMES_SHOWN);
    return gf_text_finish(&text, arena);
}

static void add_causes(gf_arena *arena, const gf_results *results, gf_text *out)
{
    const gf_causes causes = gf_causes_find(arena, results);
    if (!causes.count || results->scenes.count == 1)
        return;
    gf_text_add(out, "\nfiles that failing scenes read, and no passing one:\n");
    for (size_t i = 0; i < causes.count && i < MOST_CAUSES_SHOWN; i++) {
        const gf_cause *cause = &causes.items[i];
        add_line(out, "  - read by ", abridged(arena, &cause->scenes));
        for (size_t f = 0; f < cause->files.count; f++)
            add_line(out, "    - ", cause->files.items[f]);
    }
    if (causes.count > MOST_CAUSES_SHOWN)
        gf_text_format(out, "  - the report has all %zu groups\n",
                       causes.count);
}

/* Each scene is named once, for its largest. */
static void add_largest_changes(gf_arena *arena, const gf_results *results,
                                gf_text *out)
{
    const gf_changes changes = gf_changes_rank(arena, results);
    bool *named = GF_NEW_ARRAY(arena, bool, results->scenes.count);
    gf_strings lines = {0};
    for (size_t i = 0; i < changes.count && lines.count < MOST_CHANGES_SHOWN;
         i++) {
        const gf_change *change = &changes.items[i];
        const ptrdiff_t scene = change->scene - results->scenes.items;
        if (!change->check->verdict || named[scene])
            continue;
        named[scene] = true;
        *GF_PUSH(arena, &lines) = gf_arena_format(
            arena, "%s: %s", gf_check_name(arena, change->scene, change->check),
            gf_change_describe(arena, change));
    }
    if (lines.count < 2)
        return;
    gf_text_add(out, "\nlargest changes:\n");
    for (size_t i = 0; i < lines.count; i++)
        add_line(out, "  - ", lines.items[i]);
}

void gf_report_summary(const gf_report *report, gf_text *out)
{
    const gf_results *results = report->results;
    const gf_totals totals = gf_results_totals(results);
    gf_arena arena = {0};
    for (size_t i = 0; i < results->unused.count; i++)
        add_line(out, results->pruned ? "removed " : "unused  ",
                 results->unused.items[i]);
    add_causes(&arena, results, out);
    add_largest_changes(&arena, results, out);
    gf_text_format(out, "\n%s\n", gf_report_counts(&arena, results));
    add_flat_goldens(&arena, results, out);
    const gf_strings coverage = gf_report_coverage(&arena, results);
    for (size_t i = 0; i < coverage.count; i++)
        add_line(out, i ? "  - " : "", coverage.items[i]);
    if (results->audited)
        add_audit(results, &totals, out);
    if (results->unused.count && !results->pruned)
        gf_text_add(out, "to remove unused goldens, test with --prune\n");
    gf_report_next_steps(report, out);
    gf_arena_clear(&arena);
}

void gf_report_next_steps(const gf_report *report, gf_text *out)
{
    const gf_results *results = report->results;
    gf_arena arena = {0};
    if (report->folder && gf_results_totals(results).worst != GF_OUTCOME_PASSED)
        add_line(out, "report: ",
                 gf_path_join(&arena, report->folder, GF_STORE_PAGE));
    if (report->folder && report->pictures_outside)
        gf_text_format(out,
                       "the report is over %d MB and cannot be sent alone: "
                       "keep " GF_STORE_SCRIPTS "/ beside it, which has %zu of "
                       "its pictures\n",
                       GF_PAGE_INLINE_MB, report->pictures_outside);
    const char *accept =
        gf_accept_command(&arena, report->results, report->folder, NULL);
    if (accept)
        add_line(
            out,
            has_pictures(results)
                ? "to accept the new pictures, run: "
                : "to accept the new pictures, test with --update, or run: ",
            accept);
    gf_arena_clear(&arena);
}
