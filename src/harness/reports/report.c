/* The parts that reports share, and the report for a terminal. */
#include "harness/reports/report.h"

#include "base/path.h"
#include "harness/reports/escape.h"
#include "harness/results/store.h"
#include "harness/run/discover.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CHECKS_SHOWN = 12 };

static const struct {
    const char *tag, *counted, *color;
} outcomes[GF_OUTCOME_COUNT] = {
    [GF_OUTCOME_PASSED] = {"ok", "passed", "32"},
    [GF_OUTCOME_UPDATED] = {"UPDATED", "updated", "36"},
    [GF_OUTCOME_MISSING] = {"MISSING", "missing a golden", "1;33"},
    [GF_OUTCOME_FAILED] = {"FAILED", "failed", "1;31"},
    [GF_OUTCOME_ERROR] = {"ERROR", "with an error", "1;35"},
};

const char *gf_report_counts(gf_arena *arena, const gf_results *results)
{
    const gf_totals totals = gf_results_totals(results);
    gf_text text = {0};
    if (results->shard.count > 1)
        gf_text_format(&text, "shard %d/%d, ", results->shard.number,
                       results->shard.count);
    gf_text_format(&text, "%zu scene%s", results->scenes.count,
                   results->scenes.count == 1 ? "" : "s");
    const char *separator = ": ";
    for (gf_outcome outcome = 0; outcome < GF_OUTCOME_COUNT; outcome++) {
        if (!totals.scenes[outcome])
            continue;
        gf_text_format(&text, "%s%zu %s", separator, totals.scenes[outcome],
                       outcomes[outcome].counted);
        separator = ", ";
    }
    if (gf_diags_failed(&results->diags))
        gf_text_add(&text, "; the run itself had an error");
    return gf_text_finish(&text, arena);
}

const char *gf_report_check(gf_arena *arena, const gf_check *check)
{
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

const char *gf_report_diags(gf_arena *arena, const gf_diags *diags)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = gf_memory_require(open_memstream(&bytes, &size));
    gf_diags_print(stream, diags);
    fclose(stream);
    const char *text = gf_arena_copy(arena, gf_memory_require(bytes), size);
    free(bytes);
    return text;
}

/* Returns the folder of goldens that `approve` would not find by itself. */
static const char *unusual_goldens(const gf_results *results,
                                   const gf_scene_result *only)
{
    for (size_t i = 0; i < (only ? 1 : results->scenes.count); i++) {
        const gf_scene_result *scene = only ? only : &results->scenes.items[i];
        const bool usual =
            gf_name_is_safe(scene->goldens) &&
            gf_text_equals(gf_path_name(scene->goldens), GF_GOLDENS_FOLDER);
        if (!usual && (only || gf_scene_is_acceptable(scene)))
            return scene->goldens;
    }
    return NULL;
}

/* Of the candidates that `approve` will choose. It passes over a scene whose
 * name JSON cannot hold. */
static const char *review_of(gf_arena *arena, const gf_results *results,
                             const gf_scene_result *only,
                             const gf_check *only_check)
{
    gf_review review = {0};
    for (size_t i = 0; i < (only ? 1 : results->scenes.count); i++) {
        const gf_scene_result *scene = only ? only : &results->scenes.items[i];
        if (!gf_scene_is_acceptable(scene) ||
            strstr(gf_escape(arena, GF_AS_UTF8, scene->name),
                   GF_REPLACEMENT_CHARACTER))
            continue;
        for (size_t c = 0; c < scene->checks.count; c++) {
            const gf_check *check = &scene->checks.items[c];
            if (gf_check_has_candidate(check) &&
                (!only_check || check == only_check))
                gf_review_add(&review, check);
        }
    }
    return gf_review_text(arena, review);
}

const char *gf_report_accept(gf_arena *arena, const gf_report *report,
                             const gf_scene_result *scene,
                             const gf_check *check)
{
    gf_text command = {0};
    gf_text_add(&command, "goldframe approve");
    if (!gf_text_equals(report->folder, GF_STORE_DEFAULT))
        gf_text_format(&command, " --from %s",
                       gf_escape(arena, GF_AS_WORD, report->folder));
    const char *goldens = unusual_goldens(report->results, scene);
    if (goldens)
        gf_text_format(&command, " --goldens %s",
                       gf_escape(arena, GF_AS_WORD, goldens));
    const char *reviewed =
        gf_arena_format(arena, "--reviewed %s",
                        review_of(arena, report->results, scene, check));
    const char *name =
        check   ? gf_arena_format(arena, "%s/%s", scene->name, check->file)
        : scene ? scene->name
                : NULL;
    const char *chosen = name ? gf_escape(arena, GF_AS_WORD,
                                          gf_escape(arena, GF_AS_PATTERN, name))
                              : "--all";
    if (name && name[0] == '-')
        gf_text_format(&command, " %s -- %s", reviewed, chosen);
    else
        gf_text_format(&command, " %s %s", chosen, reviewed);
    return gf_text_finish(&command, arena);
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

void gf_report_summary(const gf_report *report, gf_text *out)
{
    const gf_results *results = report->results;
    const gf_totals totals = gf_results_totals(results);
    gf_arena arena = {0};
    for (size_t i = 0; i < results->unused.count; i++)
        add_line(out, results->pruned ? "removed " : "unused  ",
                 results->unused.items[i]);
    gf_text_format(out, "\n%s\n", gf_report_counts(&arena, results));
    add_flat_goldens(&arena, results, out);
    if (results->audited)
        add_audit(results, &totals, out);
    if (results->unused.count && !results->pruned)
        gf_text_add(out, "to remove unused goldens, test with --prune\n");
    if (report->folder && totals.worst != GF_OUTCOME_PASSED)
        add_line(out, "report: ",
                 gf_path_join(&arena, report->folder, GF_STORE_PAGE));
    if (report->folder && totals.acceptable)
        add_line(out,
                 "to accept the new pictures, test with --update, or run: ",
                 gf_report_accept(&arena, report, NULL, NULL));
    gf_arena_clear(&arena);
}
