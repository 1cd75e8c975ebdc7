#include "harness/run/scene_runner.h"

#include "base/text.h"
#include "harness/goldens/golden.h"
#include "harness/run/audit.h"
#include "harness/run/check_defined.h"
#include "harness/run/checks.h"
#include "harness/run/collect_coverage.h"
#include "output/sequences/frame_list.h"
#include "output/sequences/stamp.h"

#include <string.h>

/* What to check in one variant. Lists of frames are sorted. */
typedef struct {
    gf_frame_list compared; /* frames with goldens */
    gf_frame_list drawn;    /* those, and frames with probes */
    gf_attachments shown;   /* those with goldens, in the order of drawing */
    const gf_probes *probes;
    gf_frame_list *probed; /* for each probe */
} check_plan;

static void add_frames(gf_arena *arena, gf_frame_list *to,
                       const gf_frame_list *from)
{
    for (size_t i = 0; i < from->count; i++)
        *GF_PUSH(arena, to) = from->items[i];
}

/* Returns the `frames` of an object if it has any written, else `otherwise`. */
static gf_frame_list frames_of(gf_arena *arena, const gf_label *label,
                               const gf_table *table, gf_frame_list otherwise)
{
    if (!gf_label_has(label, "frames"))
        return otherwise;
    gf_frame_list frames = {0};
    for (size_t i = 0; i < table->rows; i++)
        *GF_PUSH(arena, &frames) = (int)table->values[i];
    gf_frame_list_sort(&frames);
    return frames;
}

static void plan_frames(gf_variant_run *run, const gf_variant *variant,
                        check_plan *todo)
{
    gf_arena *arena = &run->inputs.arena;
    const gf_test_plan *plan = &run->scene->test;
    gf_frame_list usual = {0};
    *GF_PUSH(arena, &usual) = 0;
    *GF_PUSH(arena, &usual) = run->scene->frame_count / 2;
    *GF_PUSH(arena, &usual) = run->scene->frame_count - 1;
    gf_frame_list_sort(&usual);
    todo->compared = frames_of(arena, &plan->label, &plan->frames, usual);
    if (variant)
        todo->compared =
            frames_of(arena, &variant->label, &variant->frames, todo->compared);

    todo->probes = variant ? &variant->probes : &plan->probes;
    todo->probed = GF_NEW_ARRAY(arena, gf_frame_list, todo->probes->count);
    add_frames(arena, &todo->drawn, &todo->compared);
    for (size_t i = 0; i < todo->probes->count; i++) {
        const gf_probe *probe = &todo->probes->items[i];
        todo->probed[i] =
            frames_of(arena, &probe->label, &probe->frames, (gf_frame_list){0});
        if (!todo->probed[i].count)
            todo->probed[i] = todo->compared.count ? todo->compared : usual;
        add_frames(arena, &todo->drawn, &todo->probed[i]);
    }
    gf_frame_list_sort(&todo->drawn);
}

/* By pass, and within one the parts before the picture. */
static size_t rank_of(gf_attachment shown)
{
    const size_t part =
        shown.kind == GF_ATTACHMENT_TARGET
            ? shown.target
            : GF_MAX_TARGETS + (shown.kind == GF_ATTACHMENT_PICTURE);
    return shown.pass * (GF_MAX_TARGETS + 2) + part;
}

static void add_shown(gf_arena *arena, gf_attachments *list,
                      gf_attachment shown)
{
    size_t at = 0;
    while (at < list->count && rank_of(list->items[at]) < rank_of(shown))
        at++;
    if (at < list->count && rank_of(list->items[at]) == rank_of(shown))
        return;
    (void)GF_PUSH(arena, list);
    memmove(list->items + at + 1, list->items + at,
            (list->count - 1 - at) * sizeof shown);
    list->items[at] = shown;
}

static bool plan_passes(gf_variant_run *run, check_plan *todo)
{
    const gf_test_plan *plan = &run->scene->test;
    const gf_span span = gf_label_span(&plan->label, "passes");
    for (size_t i = 0; i <= plan->passes.count; i++) {
        const char *name = i ? plan->passes.items[i - 1] : NULL;
        gf_attachment shown;
        if (!gf_variant_run_find(run, name, span, &shown) ||
            !gf_check_settings(run, shown))
            return false;
        add_shown(&run->inputs.arena, &todo->shown, shown);
    }
    return true;
}

static bool check_frame(gf_variant_run *run, const check_plan *todo)
{
    const bool compared = gf_frame_list_has(&todo->compared, run->frame);
    for (size_t i = 0; compared && i < todo->shown.count; i++) {
        if (!gf_check_golden(run, todo->shown.items[i]))
            return false;
    }
    for (size_t i = 0; i < todo->probes->count; i++) {
        if (gf_frame_list_has(&todo->probed[i], run->frame) &&
            !gf_check_probe(run, &todo->probes->items[i]))
            return false;
    }
    return true;
}

/* Checks come by frame and then by pass, so the first to fail is the cause. */
static void note_divergence(const gf_variant_run *run, size_t first_check)
{
    gf_arena *arena = run->test->arena;
    gf_scene_result *result = run->test->result;
    const gf_scene *scene = run->scene;
    for (size_t i = first_check; i < result->checks.count; i++) {
        gf_check check = result->checks.items[i];
        if (check.kind != GF_CHECK_GOLDEN || check.outcome != GF_OUTCOME_FAILED)
            continue;
        const char *pass =
            check.pass
                ? check.pass
                : scene->passes.items[scene->passes.count - 1].label.name;
        check.pass = NULL;
        *GF_PUSH(arena, &result->notes) =
            gf_arena_format(arena, "the first pass to diverge is '%s', at %s",
                            pass, gf_check_label(arena, &check));
        return;
    }
}

static bool check_frames(gf_variant_run *run, const gf_variant *variant)
{
    const gf_test_plan *plan = &run->scene->test;
    const size_t first_check = run->test->result->checks.count;
    check_plan todo = {0};
    plan_frames(run, variant, &todo);
    if (variant && !todo.drawn.count)
        return GF_FAIL(run->diags, GF_DIAG_BAD_VALUE, variant->label.span,
                       "nothing to test: there are no frames and no probes");
    if (!plan_passes(run, &todo))
        return false;

    bool nan_settled = plan->allow_nan, faulted = false;
    for (size_t i = 0; i < todo.drawn.count; i++) {
        if (!gf_variant_run_draw(run, todo.drawn.items[i]))
            return false;
        faulted = faulted || gf_check_defined(run);
        if ((!nan_settled && !faulted && !gf_check_finite(run, &nan_settled)) ||
            !check_frame(run, &todo))
            return false;
    }
    gf_collect_coverage(run->test, run->renderer);
    if (todo.shown.count > 1)
        note_divergence(run, first_check);
    /* A variant may well change a speed, and so the period. */
    return variant || !run->scene->loop || gf_check_loop(run);
}

/* Whatever else it asked for would go unchecked. */
static bool require_only_calls(const gf_variant_run *run)
{
    const gf_node *plan = run->scene->test.label.node;
    for (size_t i = 0; i < plan->entries.count; i++) {
        const gf_entry *entry = &plan->entries.items[i];
        if (gf_text_equals(entry->key, "probes") ||
            gf_text_equals(entry->key, "variants") ||
            gf_text_equals(entry->key, "passes"))
            return GF_FAIL(
                run->diags, GF_DIAG_BAD_VALUE, entry->key_span,
                "'%s' needs a picture, and the scene has no 'passes'",
                entry->key);
    }
    return true;
}

static bool check_variant(const gf_scene_test *test, const char *name,
                          size_t index)
{
    gf_diags diags = {0};
    gf_variant_run run = {.test = test, .variant = name, .diags = &diags};
    const bool done =
        gf_variant_run_open(&run) &&
        check_frames(&run, &run.scene->test.variants.items[index]);
    gf_variant_run_close(&run);
    for (size_t i = 0; i < diags.count; i++) {
        gf_diag *diag = &diags.items[i];
        if (diag->code != GF_DIAG_WARNING)
            diag->message = gf_arena_format(
                &diags.arena, "%s (in variant '%s')", diag->message, name);
        gf_diags_add_new(&test->result->diags, diag);
    }
    gf_diags_clear(&diags);
    return done;
}

static void check_scene(const gf_scene_test *test, gf_audit_params *audited)
{
    gf_scene_result *result = test->result;
    gf_variant_run run = {.test = test, .diags = &result->diags};
    bool done = gf_variant_run_open(&run) &&
                (run.scene->only_calls ? require_only_calls(&run)
                                       : check_frames(&run, NULL)) &&
                gf_check_calls(&run);
    gf_strings variants = {0};
    for (size_t i = 0; done && i < run.scene->test.variants.count; i++)
        *GF_PUSH(test->arena, &variants) = gf_arena_format(
            test->arena, "%s", run.scene->test.variants.items[i].label.name);
    if (done && !variants.count && !result->checks.count)
        gf_error(run.diags, GF_DIAG_BAD_VALUE, run.scene->test.label.span,
                 "nothing to test: there are no frames and no probes");
    if (done && test->options->audit && !run.scene->only_calls)
        gf_audit_prepare(test->arena, run.scene, audited);
    gf_variant_run_close(&run);

    for (size_t i = 0; done && i < variants.count; i++)
        done = check_variant(test, variants.items[i], i);
}

static void update_goldens(const gf_scene_test *test)
{
    gf_scene_result *result = test->result;
    gf_worker_step(test->worker, "writing goldens");
    gf_worker_rest(test->worker);
    for (size_t i = 0; i < result->checks.count; i++) {
        gf_check *check = &result->checks.items[i];
        if (!gf_check_has_candidate(check))
            continue;
        const gf_promotion promotion = {
            .results = test->options->results,
            .goldens = result->goldens,
            .scene = result,
            .check = check,
            .own = test->options->own_goldens,
            .guard = test->guard,
        };
        gf_flat_color flat;
        if (!gf_promotion_apply(&promotion, &flat, &result->diags))
            return;
        check->message =
            gf_arena_format(test->arena, "wrote '%s'",
                            gf_promotion_path(test->arena, &promotion));
        check->outcome = GF_OUTCOME_UPDATED;
        if (flat.text[0])
            check->flat_color = gf_arena_format(test->arena, "%s", flat.text);
    }
}

void gf_scene_test_run(const gf_scene_test *test)
{
    const gf_test_options *options = test->options;
    gf_scene_result *result = test->result;
    const gf_gl_info *info = gf_gl_describe(test->gl);
    result->renderer = gf_renderer_note(test->arena, info);
    result->renderer_name =
        options->renderer_name ? options->renderer_name : info->family;

    result->covered = options->coverage != NULL;

    gf_audit_params audited = {0};
    check_scene(test, &audited);
    if (options->update && gf_scene_is_acceptable(result))
        update_goldens(test);
    else if (options->update && !gf_scene_is_updatable(result) &&
             result->checks.count)
        *GF_PUSH(test->arena, &result->notes) =
            "no golden was written, since --update cannot fix this";
    /* Against goldens that fail, every change would seem to be noticed. */
    if (options->audit && gf_scene_outcome(result) == GF_OUTCOME_PASSED)
        gf_audit_run(test, &audited);
}
