/* The checks of checks.h that compare whole pictures. */
#include "base/text.h"
#include "harness/goldens/golden.h"
#include "harness/results/results_json.h"
#include "harness/results/store.h"
#include "harness/run/checks.h"
#include "image/provenance.h"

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

bool gf_check_settings(gf_variant_run *run, size_t pass)
{
    const gf_compare_desc desc = gf_variant_run_compare_desc(run, pass);
    const gf_pass *target = &run->scene->passes.items[pass];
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

/* Returns the path that it wrote, or NULL. */
static const char *save_artifact(const gf_variant_run *run, gf_check *check,
                                 gf_artifact artifact, const gf_image *image)
{
    const gf_scene_test *test = run->test;
    const char *name =
        gf_store_artifact_name(test->arena, test->result, check, artifact);
    const char *path =
        gf_store_place(test->arena, test->options->results, name, run->diags);
    gf_png_note notes[1 + GF_PROVENANCE_NOTES] = {{GF_STORE_MARK, name}};
    gf_png_desc desc = {
        .threads = test->threads, .notes = notes, .note_count = 1};
    /* A candidate may be approved on another machine. */
    if (artifact == GF_ARTIFACT_ACTUAL)
        desc.note_count += gf_provenance_notes(
            gf_provenance_here(test->result->renderer), notes + 1);
    check->artifacts[artifact] =
        path && gf_png_write(path, image, &desc, GF_WRITE_FAST, run->diags);
    return check->artifacts[artifact] ? path : NULL;
}

static bool save_candidate(const gf_variant_run *run, gf_check *check,
                           const gf_image *image)
{
    const char *path = save_artifact(run, check, GF_ARTIFACT_ACTUAL, image);
    if (path)
        check->candidate_hash = gf_golden_hash(run->test->arena, path);
    return path != NULL;
}

static bool save_artifacts(const gf_variant_run *run, gf_check *check,
                           const gf_image *expected, const gf_image *actual,
                           gf_compare_desc desc)
{
    if (!save_candidate(run, check, actual) ||
        !save_artifact(run, check, GF_ARTIFACT_EXPECTED, expected))
        return false;
    const gf_scene_test *test = run->test;
    const gf_png_note mark = {GF_STORE_MARK,
                              gf_store_artifact_name(test->arena, test->result,
                                                     check, GF_ARTIFACT_DIFF)};
    desc.diff_note = &mark;
    const char *path = gf_store_place(test->arena, test->options->results,
                                      mark.text, run->diags);
    gf_verdict verdict;
    check->artifacts[GF_ARTIFACT_DIFF] =
        path && gf_compare((gf_picture){.image = expected},
                           (gf_picture){.image = actual}, &desc, path, &verdict,
                           run->diags);
    return check->artifacts[GF_ARTIFACT_DIFF];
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
static void mark_unreadable(const gf_variant_run *run, gf_check *check)
{
    check->outcome = GF_OUTCOME_ERROR;
    check->message = "the golden could not be compared";
    const gf_diag *cause = &run->diags->items[run->diags->count - 1];
    if (!cause->hint && cause->code == GF_DIAG_SYNTAX)
        gf_hint(run->diags, "restore the golden, or delete it and run "
                            "'goldframe test --update'");
}

static bool compare_with_golden(gf_variant_run *run, gf_check *check,
                                size_t pass, const char *path,
                                const gf_image *actual)
{
    gf_compare_desc desc = gf_variant_run_compare_desc(run, pass);
    gf_verdict verdict;
    if (!gf_compare((gf_picture){.path = path}, (gf_picture){.image = actual},
                    &desc, NULL, &verdict, run->diags)) {
        mark_unreadable(run, check);
        return true;
    }
    record_verdict(run->test->arena, check, &verdict, &desc);
    if (verdict.match)
        return true;

    check->golden_hash = gf_golden_hash(run->test->arena, path);
    note_other_renderer(run->test, path);
    gf_image expected = {0};
    desc.same_driver = verdict.same_driver;
    const bool kept = gf_image_read(path, &expected, run->diags) &&
                      save_artifacts(run, check, &expected, actual, desc);
    gf_image_clear(&expected);
    return kept;
}

static bool check_against_golden(gf_variant_run *run, size_t pass,
                                 const gf_image *actual)
{
    gf_arena *arena = run->test->arena;
    const gf_scene_result *result = run->test->result;
    gf_check *check = gf_variant_run_add_check(run, GF_CHECK_GOLDEN, pass);
    const char *common = gf_golden_file_name(arena, check);
    const char *files[] = {
        gf_golden_for_renderer(arena, common, result->renderer_name), common};
    const char *path = NULL;
    for (size_t i = 0; i < GF_COUNT(files); i++) {
        check->file = files[i];
        path = gf_golden_path(arena, result->goldens, result, files[i]);
        /* A folder that cannot be searched is an error, not a missing file. */
        if (access(path, F_OK) == 0 || errno != ENOENT)
            return compare_with_golden(run, check, pass, path, actual);
    }
    check->outcome = GF_OUTCOME_MISSING;
    check->message = gf_arena_format(arena, "the golden '%s' is missing", path);
    return save_candidate(run, check, actual);
}

/* The time-out is for what the scene does. */
static void start_comparing(const gf_variant_run *run)
{
    gf_worker_step(run->test->worker, "comparing frame %d", run->frame);
    gf_worker_rest(run->test->worker);
}

bool gf_check_golden(gf_variant_run *run, size_t pass)
{
    gf_image actual;
    bool done = gf_variant_run_picture(run, pass, &actual);
    start_comparing(run);
    done = done && check_against_golden(run, pass, &actual);
    gf_image_clear(&actual);
    return done;
}

static bool evaluate_loop(gf_variant_run *run, size_t pass,
                          const gf_image *first, const gf_image *next)
{
    gf_compare_desc desc = gf_variant_run_compare_desc(run, pass);
    /* Times a period apart round differently, however exact the goldens are. */
    if (desc.metric == GF_METRIC_EXACT) {
        desc.metric = GF_METRIC_DRIFT;
        desc.threshold = -1;
    }
    start_comparing(run);
    gf_verdict verdict;
    if (!gf_compare((gf_picture){.image = first}, (gf_picture){.image = next},
                    &desc, NULL, &verdict, run->diags))
        return false;

    gf_arena *arena = run->test->arena;
    gf_check *check = gf_variant_run_add_check(run, GF_CHECK_LOOP, pass);
    check->frame = run->scene->frame_count;
    if (verdict.match)
        return true;
    record_verdict(arena, check, &verdict, &desc);
    check->message = gf_arena_format(
        arena, "the scene has 'loop: true', but this is unlike frame 0: %s",
        check->message);
    check->file = gf_arena_format(arena, "%05d..loop.png", check->frame);
    return save_artifacts(run, check, first, next, desc);
}

bool gf_check_loop(gf_variant_run *run)
{
    const size_t pass = run->scene->passes.count - 1;
    gf_image first = {0}, next = {0};
    /* In this order, a scene with history is not replayed again. */
    const bool done = gf_variant_run_draw(run, run->scene->frame_count) &&
                      gf_variant_run_picture(run, pass, &next) &&
                      gf_variant_run_draw(run, 0) &&
                      gf_variant_run_picture(run, pass, &first) &&
                      evaluate_loop(run, pass, &first, &next);
    gf_image_clear(&first);
    gf_image_clear(&next);
    return done;
}
