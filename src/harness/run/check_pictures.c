/* The checks of checks.h that compare whole pictures. */
#include "base/text.h"
#include "harness/goldens/golden.h"
#include "harness/goldens/record.h"
#include "harness/run/checks.h"

/* If any pixel is left, one lies at an edge of the picture or of a region. */
static bool leaves_a_pixel(const gf_compare_desc *desc, gf_size size)
{
    const gf_region *r = desc->ignored;
    for (size_t i = 0; i <= desc->ignored_count; i++) {
        const int x = i ? r[i - 1].x + r[i - 1].width : 0;
        for (size_t j = 0; j <= desc->ignored_count && x < size.width; j++) {
            const int y = j ? r[j - 1].y + r[j - 1].height : 0;
            if (y < size.height && !gf_compare_ignores(desc, x, y))
                return true;
        }
    }
    return false;
}

bool gf_check_settings(gf_variant_run *run, gf_attachment shown)
{
    const gf_compare_desc desc = gf_variant_run_compare_desc(run, shown);
    const gf_pass *target = &run->scene->passes.items[shown.pass];
    const gf_label *plan = &run->scene->test.label;
    const bool overridden = run->test->options->threshold >= 0;
    if (!gf_compare_check(
            &desc, overridden ? GF_NOWHERE : gf_label_span(plan, "threshold"),
            run->diags))
        return false;
    const gf_span span = gf_label_span(plan, "ignore");
    for (size_t i = 0; i < desc.ignored_count; i++) {
        if (desc.ignored[i].width <= 0 || desc.ignored[i].height <= 0) {
            gf_error(run->diags, GF_DIAG_BAD_VALUE, span,
                     "ignored region %zu lies outside the picture", i + 1);
            gf_hint(run->diags, "regions are in pixels at the test's size");
            return false;
        }
    }
    return leaves_a_pixel(&desc, target->size) ||
           GF_FAIL(run->diags, GF_DIAG_BAD_VALUE, span,
                   "the ignored regions leave nothing of pass '%s' to compare",
                   target->label.name);
}

static gf_recorder recorder_for(gf_variant_run *run, gf_check *check,
                                gf_attachment shown)
{
    const gf_scene_test *test = run->test;
    return (gf_recorder){.arena = test->arena,
                         .results = test->options->results,
                         .scene = test->result,
                         .check = check,
                         .compare = gf_variant_run_compare_desc(run, shown),
                         .diags = run->diags};
}

static void note_other_renderer(const gf_scene_test *test, const char *golden)
{
    gf_scene_result *result = test->result;
    const char *other = gf_png_read_note(test->arena, golden, GF_NOTE_RENDERER);
    if (!other || gf_text_equals(other, result->renderer))
        return;
    const char *note = gf_arena_format(
        test->arena, "the renderer differs: the golden is from %s; this is %s",
        other, result->renderer);
    for (size_t i = 0; i < result->notes.count; i++) {
        if (gf_text_equals(result->notes.items[i], note))
            return;
    }
    *GF_PUSH(test->arena, &result->notes) = note;
}

/* --update leaves such a file alone: it may be a pointer to a good golden. */
static void advise_on_unreadable(const gf_variant_run *run)
{
    const gf_diag *cause = &run->diags->items[run->diags->count - 1];
    if (!cause->hint && cause->code == GF_DIAG_SYNTAX)
        gf_hint(run->diags, "restore the golden, or delete it and run "
                            "'goldframe test --update'");
}

static bool compare_with_golden(gf_variant_run *run,
                                const gf_recorder *recorder, const char *path,
                                gf_picture actual)
{
    gf_verdict verdict;
    const bool saved = gf_record_comparison(
        recorder, (gf_picture){.path = path}, actual, &verdict);
    if (recorder->check->outcome == GF_OUTCOME_ERROR)
        advise_on_unreadable(run);
    else if (!verdict.match)
        note_other_renderer(run->test, path);
    return saved;
}

static bool check_against_golden(gf_variant_run *run, gf_attachment shown,
                                 const gf_image *actual)
{
    gf_arena *arena = run->test->arena;
    const gf_scene_result *result = run->test->result;
    gf_check *check = gf_variant_run_add_check(run, GF_CHECK_GOLDEN, shown);
    const gf_recorder recorder = recorder_for(run, check, shown);
    const gf_picture picture = {.image = actual};
    const char *common = gf_golden_file_name(arena, check);
    const char *files[] = {
        gf_golden_for_renderer(arena, common, result->renderer_name), common};
    const char *path = NULL;
    for (size_t i = 0; i < GF_COUNT(files); i++) {
        check->file = files[i];
        path = gf_golden_path(arena, result->goldens, result, files[i]);
        if (gf_golden_is_present(path))
            return compare_with_golden(run, &recorder, path, picture);
    }
    return gf_record_missing(&recorder, path, picture);
}

/* The time-out is for what the scene does. */
static void start_comparing(const gf_variant_run *run)
{
    gf_worker_step(run->test->worker, "comparing frame %d", run->frame);
    gf_worker_rest(run->test->worker);
}

bool gf_check_golden(gf_variant_run *run, gf_attachment shown)
{
    gf_image actual;
    bool done = gf_variant_run_picture(run, shown, &actual);
    start_comparing(run);
    done = done && check_against_golden(run, shown, &actual);
    gf_image_clear(&actual);
    return done;
}

static bool evaluate_loop(gf_variant_run *run, gf_attachment shown,
                          gf_image *first, const gf_image *next)
{
    gf_arena *arena = run->test->arena;
    gf_check *check = gf_variant_run_add_check(run, GF_CHECK_LOOP, shown);
    check->frame = run->scene->frame_count;
    gf_check failure = *check;
    failure.file = gf_arena_format(arena, "%05d..loop.png", check->frame);
    gf_recorder recorder = recorder_for(run, &failure, shown);
    /* Times a period apart round differently, however exact the goldens are. */
    if (recorder.compare.metric == GF_METRIC_EXACT) {
        recorder.compare.metric = GF_METRIC_DRIFT;
        recorder.compare.threshold = -1;
    }
    if (recorder.compare.flip) /* it stands in for a golden */
        gf_image_flip(first);
    start_comparing(run);
    gf_verdict verdict;
    const bool saved =
        gf_record_comparison(&recorder, (gf_picture){.image = first},
                             (gf_picture){.image = next}, &verdict);
    if (failure.outcome == GF_OUTCOME_FAILED)
        failure.message = gf_arena_format(
            arena, "the scene has 'loop: true', but this is unlike frame 0: %s",
            failure.message);
    if (!verdict.match)
        *check = failure;
    return saved;
}

bool gf_check_loop(gf_variant_run *run)
{
    const gf_attachment shown = {.pass = run->scene->passes.count - 1};
    gf_image first = {0}, next = {0};
    /* In this order, a scene with history is not replayed again. */
    const bool done = gf_variant_run_draw(run, run->scene->frame_count) &&
                      gf_variant_run_picture(run, shown, &next) &&
                      gf_variant_run_draw(run, 0) &&
                      gf_variant_run_picture(run, shown, &first) &&
                      evaluate_loop(run, shown, &first, &next);
    gf_image_clear(&first);
    gf_image_clear(&next);
    return done;
}
