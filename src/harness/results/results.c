#include "harness/results/results.h"

#include "base/text.h"
#include "harness/reports/escape.h"

#include <string.h>
#include <xxhash.h>

const char *const gf_outcome_names[] = {"passed", "updated", "missing",
                                        "failed", "error",   NULL};
const char *const gf_check_kind_names[] = {
    "golden", "probe", "finite", "loop", "undefined", "call", NULL};
const char *const gf_artifact_names[] = {"expected", "actual", "diff", NULL};

static gf_outcome worse(gf_outcome a, gf_outcome b)
{
    return a > b ? a : b;
}

gf_outcome gf_scene_outcome(const gf_scene_result *scene)
{
    /* A scene of which nothing was checked has not passed. */
    if (gf_diags_failed(&scene->diags) || !scene->checks.count)
        return GF_OUTCOME_ERROR;
    gf_outcome outcome = GF_OUTCOME_PASSED;
    for (size_t i = 0; i < scene->checks.count; i++)
        outcome = worse(outcome, scene->checks.items[i].outcome);
    return outcome;
}

bool gf_check_has_candidate(const gf_check *check)
{
    return check->kind == GF_CHECK_GOLDEN &&
           check->artifacts[GF_ARTIFACT_ACTUAL] &&
           (check->outcome == GF_OUTCOME_MISSING ||
            check->outcome == GF_OUTCOME_FAILED);
}

static const gf_check *failure_no_golden_fixes(const gf_scene_result *scene)
{
    for (size_t i = 0; i < scene->checks.count; i++) {
        const gf_check *check = &scene->checks.items[i];
        if (check->kind != GF_CHECK_GOLDEN &&
            check->outcome != GF_OUTCOME_PASSED)
            return check;
    }
    return NULL;
}

bool gf_scene_is_updatable(const gf_scene_result *scene)
{
    return !failure_no_golden_fixes(scene) &&
           gf_scene_outcome(scene) != GF_OUTCOME_ERROR;
}

const char *gf_scene_refusal(gf_arena *arena, const gf_scene_result *scene)
{
    if (gf_scene_outcome(scene) == GF_OUTCOME_ERROR)
        return "it had an error";
    const gf_check *check = failure_no_golden_fixes(scene);
    if (check)
        return gf_arena_format(arena,
                               "it failed a check that no golden can fix (%s)",
                               gf_check_label(arena, check));
    /* JSON cannot hold the name, so the golden's path is lost. */
    if (strstr(gf_escape(arena, GF_AS_UTF8, scene->name),
               GF_REPLACEMENT_CHARACTER))
        return gf_scene_is_picture(scene)
                   ? "its name is not UTF-8"
                   : "its name is not UTF-8, so use 'test --update'";
    return NULL;
}

bool gf_scene_is_picture(const gf_scene_result *scene)
{
    return scene->checks.count && scene->checks.items[0].frame == GF_NO_FRAME;
}

bool gf_scene_is_acceptable(const gf_scene_result *scene)
{
    for (size_t i = 0; i < scene->checks.count; i++) {
        if (gf_check_has_candidate(&scene->checks.items[i]))
            return gf_scene_is_updatable(scene);
    }
    return false;
}

static bool lacks_a_golden(const gf_scene_result *scene)
{
    for (size_t i = 0; i < scene->checks.count; i++) {
        if (scene->checks.items[i].outcome == GF_OUTCOME_MISSING)
            return true;
    }
    return false;
}

gf_totals gf_results_totals(const gf_results *results)
{
    gf_totals totals = {0};
    if (gf_diags_failed(&results->diags))
        totals.worst = GF_OUTCOME_ERROR;
    for (size_t i = 0; i < results->scenes.count; i++) {
        const gf_scene_result *scene = &results->scenes.items[i];
        const gf_outcome outcome = gf_scene_outcome(scene);
        totals.scenes[outcome]++;
        totals.worst = worse(totals.worst, outcome);
        totals.also_missing +=
            outcome > GF_OUTCOME_MISSING && lacks_a_golden(scene);
        totals.unnoticed += scene->unnoticed.count;
    }
    return totals;
}

bool gf_results_coverage(gf_arena *arena, const gf_results *results,
                         gf_coverage *total)
{
    bool covered = false;
    *total = (gf_coverage){0};
    for (size_t i = 0; i < results->scenes.count; i++) {
        covered |= results->scenes.items[i].covered;
        gf_coverage_add_all(arena, total, &results->scenes.items[i].coverage);
    }
    return covered;
}

const char *gf_check_name(gf_arena *arena, const gf_scene_result *scene,
                          const gf_check *check)
{
    return check->frame == GF_NO_FRAME
               ? scene->name
               : gf_arena_format(arena, "%s/%s", scene->name, check->file);
}

const char *gf_check_label(gf_arena *arena, const gf_check *check)
{
    if (check->frame == GF_NO_FRAME)
        return "picture";
    if (check->kind == GF_CHECK_CALL)
        return "call";
    gf_text label = {0};
    if (check->kind == GF_CHECK_PROBE || check->kind == GF_CHECK_LOOP)
        gf_text_format(&label, "%s at ", gf_check_kind_names[check->kind]);
    gf_text_format(&label, "frame %d", check->frame);
    if (check->variant)
        gf_text_format(&label, ", variant %s", check->variant);
    if (check->pass)
        gf_text_format(&label, ", pass %s", check->pass);
    return gf_text_finish(&label, arena);
}

void gf_review_add(gf_review *review, const gf_scene_result *scene,
                   const gf_check *check)
{
    gf_arena arena = {0};
    const char *text =
        gf_arena_format(&arena, "%s %s", gf_check_name(&arena, scene, check),
                        check->candidate_hash ? check->candidate_hash : "");
    review->hash ^= XXH3_64bits(text, strlen(text));
    gf_arena_clear(&arena);
}

const char *gf_review_text(gf_arena *arena, gf_review review)
{
    return gf_arena_format(arena, "%012llx",
                           (unsigned long long)(review.hash >> 16));
}

void gf_results_clear(gf_results *results)
{
    for (size_t i = 0; i < results->scenes.count; i++)
        gf_diags_clear(&results->scenes.items[i].diags);
    gf_diags_clear(&results->diags);
    gf_arena_clear(&results->arena);
    *results = (gf_results){0};
}
