#include "harness/goldens/record.h"

#include "harness/goldens/golden.h"
#include "harness/results/results_json.h"
#include "harness/results/store.h"

#include <errno.h>
#include <unistd.h>

bool gf_golden_is_present(const char *path)
{
    return access(path, F_OK) == 0 || errno != ENOENT;
}

/* Returns the path for an artifact, or NULL, and the note that marks it. */
static const char *place(const gf_recorder *self, gf_artifact artifact,
                         gf_png_note *mark)
{
    *mark = (gf_png_note){GF_STORE_MARK,
                          gf_store_artifact_name(self->arena, self->scene,
                                                 self->check, artifact)};
    return gf_store_place(self->arena, self->results, mark->text, self->diags);
}

static bool save_image(const gf_recorder *self, gf_artifact artifact,
                       gf_image image)
{
    const bool is_candidate = artifact == GF_ARTIFACT_ACTUAL;
    gf_png_note notes[1 + GF_PROVENANCE_NOTES];
    const char *path = place(self, artifact, notes);
    gf_png_desc desc = {
        .threads = self->compare.threads, .notes = notes, .note_count = 1};
    /* A candidate may be approved on another machine. */
    if (is_candidate && self->compare.renderer)
        desc.note_count += gf_provenance_notes(
            gf_provenance_here(self->compare.renderer), notes + 1);
    if (is_candidate && self->compare.flip)
        gf_image_flip(&image);
    image.opaque |= self->compare.ignore_alpha;
    if (!path || !gf_png_write(path, &image, &desc, GF_WRITE_FAST, self->diags))
        return false;
    self->check->artifacts[artifact] = true;
    if (is_candidate)
        self->check->candidate_hash = gf_golden_hash(self->arena, path);
    return true;
}

bool gf_record_picture(const gf_recorder *recorder, gf_artifact artifact,
                       gf_picture picture)
{
    if (!recorder->results)
        return true;
    if (picture.image)
        return save_image(recorder, artifact, *picture.image);
    gf_image image = {0};
    const bool saved = gf_image_read(picture.path, &image, recorder->diags) &&
                       save_image(recorder, artifact, image);
    gf_image_clear(&image);
    return saved;
}

static bool save_differences(const gf_recorder *self, gf_picture expected,
                             gf_picture actual)
{
    gf_png_note mark;
    const char *path = place(self, GF_ARTIFACT_DIFF, &mark);
    gf_compare_desc desc = self->compare;
    desc.diff_notes = &mark;
    desc.diff_note_count = 1;
    gf_verdict verdict;
    self->check->artifacts[GF_ARTIFACT_DIFF] =
        path &&
        gf_compare(expected, actual, &desc, path, &verdict, self->diags);
    return self->check->artifacts[GF_ARTIFACT_DIFF];
}

static void record_verdict(const gf_recorder *self, const gf_verdict *verdict)
{
    if (verdict->match && !verdict->differing_pixels)
        return;
    json_t *json = gf_verdict_to_json(verdict), *ignored = json_array();
    for (size_t i = 0; i < self->compare.ignored_count; i++) {
        const gf_region *r = &self->compare.ignored[i];
        json_array_append_new(
            ignored, json_pack("[iiii]", r->x, r->y, r->width, r->height));
    }
    json_object_set_new(json, "ignored", ignored);
    gf_check *check = self->check;
    check->verdict = gf_results_dump(self->arena, json, JSON_COMPACT);
    check->message = gf_verdict_describe(self->arena, verdict);
    check->outcome = verdict->match ? GF_OUTCOME_PASSED : GF_OUTCOME_FAILED;
}

bool gf_record_comparison(const gf_recorder *recorder, gf_picture expected,
                          gf_picture actual, gf_verdict *verdict)
{
    gf_check *check = recorder->check;
    if (!gf_compare(expected, actual, &recorder->compare, NULL, verdict,
                    recorder->diags)) {
        check->outcome = GF_OUTCOME_ERROR;
        check->message = "the golden could not be compared";
        return true;
    }
    record_verdict(recorder, verdict);
    if (verdict->match || !recorder->results)
        return true;
    if (expected.path)
        check->golden_hash = gf_golden_hash(recorder->arena, expected.path);
    return gf_record_picture(recorder, GF_ARTIFACT_ACTUAL, actual) &&
           gf_record_picture(recorder, GF_ARTIFACT_EXPECTED, expected) &&
           save_differences(recorder, expected, actual);
}

bool gf_record_missing(const gf_recorder *recorder, const char *golden,
                       gf_picture actual)
{
    recorder->check->outcome = GF_OUTCOME_MISSING;
    recorder->check->message =
        gf_arena_format(recorder->arena, "the golden '%s' is missing", golden);
    return gf_record_picture(recorder, GF_ARTIFACT_ACTUAL, actual);
}
