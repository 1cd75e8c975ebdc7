/* The checks of checks.h that compare whole pictures. */
#include "base/text.h"
#include "harness/goldens/golden.h"
#include "harness/results/results_json.h"
#include "harness/results/store.h"
#include "harness/run/checks.h"

#include <errno.h>
#include <unistd.h>

static bool is_ignored(const gf_compare_desc *desc, int x, int y)
{
    for (size_t i = 0; i < desc->ignored_count; i++) {
        const gf_region *r = &desc->ignored[i];
        if (x >= r->x && x < r->x + r->width && y >= r->y &&
            y < r->y + r->height)
            return true;
    }
    return false;
}

/* If any pixel is left, one lies at an edge of the picture or of a region. */
static bool leaves_a_pixel(const gf_compare_desc *desc, gf_size size)
{
    const gf_region *r = desc->ignored;
    for (size_t i = 0; i <= desc->ignored_count; i++) {
        const int x = i ? r[i - 1].x + r[i - 1].width : 0;
        for (size_t j = 0; j <= desc->ignored_count && x < size.width; j++) {
            const int y = j ? r[j - 1].y + r[j - 1].height : 0;
            if (y < size.height && !is_ignored(desc, x, y))
                return true;
        }
    }
    return false;
}

bool gf_check_settings(gf_take *take, size_t pass)
{
    const gf_compare_desc desc = gf_take_compare_desc(take, pass);
    const gf_pass *target = &take->scene->passes.items[pass];
    const gf_label *plan = &take->scene->test.label;
    const bool overridden = take->trial->options->threshold >= 0;
    if (!gf_compare_check(
            &desc, overridden ? GF_NOWHERE : gf_label_span(plan, "threshold"),
            take->diags))
        return false;
    const gf_span span = gf_label_span(plan, "ignore");
    for (size_t i = 0; i < desc.ignored_count; i++) {
        if (desc.ignored[i].width <= 0 || desc.ignored[i].height <= 0) {
            gf_error(take->diags, GF_DIAG_BAD_VALUE, span,
                     "ignored region %zu lies outside the picture", i + 1);
            gf_hint(take->diags, "regions are in pixels at the test's size");
            return false;
        }
    }
    return leaves_a_pixel(&desc, target->size) ||
           GF_FAIL(take->diags, GF_DIAG_BAD_VALUE, span,
                   "the ignored regions leave nothing of pass '%s' to compare",
                   target->label.name);
}

/* Returns the path that it wrote, or NULL. */
static const char *keep_shot(const gf_take *take, gf_check *check, gf_shot shot,
                             const gf_image *image)
{
    const gf_trial *trial = take->trial;
    const char *name =
        gf_store_shot_name(trial->arena, trial->result, check, shot);
    const char *path = gf_store_place(trial->arena, trial->options->results,
                                      name, take->diags);
    const gf_png_note mark = {GF_STORE_MARK, name};
    const gf_png_desc desc = {
        .threads = trial->threads, .notes = &mark, .note_count = 1};
    check->shots[shot] =
        path && gf_png_write(path, image, &desc, GF_WRITE_FAST, take->diags);
    return check->shots[shot] ? path : NULL;
}

static bool keep_candidate(const gf_take *take, gf_check *check,
                           const gf_image *image)
{
    const char *path = keep_shot(take, check, GF_SHOT_ACTUAL, image);
    if (path)
        check->candidate_hash = gf_golden_hash(take->trial->arena, path);
    return path != NULL;
}

static bool keep_all(const gf_take *take, gf_check *check,
                     const gf_image *expected, const gf_image *actual,
                     gf_compare_desc desc)
{
    if (!keep_candidate(take, check, actual) ||
        !keep_shot(take, check, GF_SHOT_EXPECTED, expected))
        return false;
    const gf_trial *trial = take->trial;
    const gf_png_note mark = {
        GF_STORE_MARK,
        gf_store_shot_name(trial->arena, trial->result, check, GF_SHOT_DIFF)};
    desc.diff_note = &mark;
    const char *path = gf_store_place(trial->arena, trial->options->results,
                                      mark.text, take->diags);
    gf_verdict verdict;
    check->shots[GF_SHOT_DIFF] =
        path && gf_compare((gf_picture){.image = expected},
                           (gf_picture){.image = actual}, &desc, path, &verdict,
                           take->diags);
    return check->shots[GF_SHOT_DIFF];
}

static void record_verdict(gf_arena *arena, gf_check *check,
                           const gf_verdict *verdict,
                           const gf_compare_desc *desc)
{
    if (verdict->match && !verdict->differing_pixels)
        return;
    json_t *json = gf_verdict_to_json(verdict), *ignored = json_array();
    for (size_t i = 0; i < desc->ignored_count; i++) {
        const gf_region *r = &desc->ignored[i];
        json_array_append_new(
            ignored, json_pack("[iiii]", r->x, r->y, r->width, r->height));
    }
    json_object_set_new(json, "ignored", ignored);
    check->verdict = gf_results_dump(arena, json, JSON_COMPACT);
    check->message = gf_verdict_describe(arena, verdict);
    check->outcome = verdict->match ? GF_OUTCOME_PASSED : GF_OUTCOME_FAILED;
}

static void note_other_renderer(const gf_trial *trial, const char *golden)
{
    gf_scene_result *result = trial->result;
    const char *other =
        gf_png_read_note(trial->arena, golden, GF_NOTE_RENDERER);
    if (!other || gf_text_equals(other, result->renderer))
        return;
    const char *note = gf_arena_format(
        trial->arena, "the renderer differs: the golden is from %s; this is %s",
        other, result->renderer);
    for (size_t i = 0; i < result->notes.count; i++) {
        if (gf_text_equals(result->notes.items[i], note))
            return;
    }
    *GF_PUSH(trial->arena, &result->notes) = note;
}

/* --update leaves such a file alone: it may be a pointer to a good golden. */
static void mark_unreadable(const gf_take *take, gf_check *check)
{
    check->outcome = GF_OUTCOME_ERROR;
    check->message = "the golden could not be compared";
    const gf_diag *cause = &take->diags->items[take->diags->count - 1];
    if (!cause->hint && cause->code == GF_DIAG_SYNTAX)
        gf_hint(take->diags, "restore the golden, or delete it and run "
                             "'goldframe test --update'");
}

static bool compare_with_golden(gf_take *take, gf_check *check, size_t pass,
                                const char *path, const gf_image *actual)
{
    const gf_compare_desc desc = gf_take_compare_desc(take, pass);
    gf_verdict verdict;
    if (!gf_compare((gf_picture){.path = path}, (gf_picture){.image = actual},
                    &desc, NULL, &verdict, take->diags)) {
        mark_unreadable(take, check);
        return true;
    }
    record_verdict(take->trial->arena, check, &verdict, &desc);
    if (verdict.match)
        return true;

    check->golden_hash = gf_golden_hash(take->trial->arena, path);
    note_other_renderer(take->trial, path);
    gf_image expected = {0};
    const bool kept = gf_image_read(path, &expected, take->diags) &&
                      keep_all(take, check, &expected, actual, desc);
    gf_image_clear(&expected);
    return kept;
}

static bool judge(gf_take *take, size_t pass, const gf_image *actual)
{
    gf_arena *arena = take->trial->arena;
    const gf_scene_result *result = take->trial->result;
    gf_check *check = gf_take_add_check(take, GF_CHECK_GOLDEN, pass);
    const char *common = gf_golden_file_name(arena, check);
    const char *files[] = {
        gf_golden_for_renderer(arena, common, result->renderer_name), common};
    const char *path = NULL;
    for (size_t i = 0; i < GF_COUNT(files); i++) {
        check->file = files[i];
        path = gf_golden_path(arena, result->goldens, result, files[i]);
        /* A folder that cannot be searched is an error, not a missing file. */
        if (access(path, F_OK) == 0 || errno != ENOENT)
            return compare_with_golden(take, check, pass, path, actual);
    }
    check->outcome = GF_OUTCOME_MISSING;
    check->message = gf_arena_format(arena, "the golden '%s' is missing", path);
    return keep_candidate(take, check, actual);
}

/* The time-out is for what the scene does. */
static void start_comparing(const gf_take *take)
{
    gf_worker_step(take->trial->worker, "comparing frame %d", take->frame);
    gf_worker_rest(take->trial->worker);
}

bool gf_check_golden(gf_take *take, size_t pass)
{
    gf_image actual;
    bool done = gf_take_picture(take, pass, &actual);
    start_comparing(take);
    done = done && judge(take, pass, &actual);
    gf_image_clear(&actual);
    return done;
}

static bool judge_loop(gf_take *take, size_t pass, const gf_image *first,
                       const gf_image *next)
{
    gf_compare_desc desc = gf_take_compare_desc(take, pass);
    /* Times a period apart round differently, however exact the goldens are. */
    if (desc.metric == GF_METRIC_EXACT) {
        desc.metric = GF_METRIC_DRIFT;
        desc.threshold = -1;
    }
    start_comparing(take);
    gf_verdict verdict;
    if (!gf_compare((gf_picture){.image = first}, (gf_picture){.image = next},
                    &desc, NULL, &verdict, take->diags))
        return false;

    gf_arena *arena = take->trial->arena;
    gf_check *check = gf_take_add_check(take, GF_CHECK_LOOP, pass);
    check->frame = take->scene->frame_count;
    if (verdict.match)
        return true;
    record_verdict(arena, check, &verdict, &desc);
    check->message = gf_arena_format(
        arena, "the scene has 'loop: true', but this is unlike frame 0: %s",
        check->message);
    check->file = gf_arena_format(arena, "%05d..loop.png", check->frame);
    return keep_all(take, check, first, next, desc);
}

bool gf_check_loop(gf_take *take)
{
    const size_t pass = take->scene->passes.count - 1;
    gf_image first = {0}, next = {0};
    /* In this order, a scene with history is not replayed again. */
    const bool done = gf_take_draw(take, take->scene->frame_count) &&
                      gf_take_picture(take, pass, &next) &&
                      gf_take_draw(take, 0) &&
                      gf_take_picture(take, pass, &first) &&
                      judge_loop(take, pass, &first, &next);
    gf_image_clear(&first);
    gf_image_clear(&next);
    return done;
}
