#include "harness/goldens/record.h"

#include "base/path.h"
#include "base/text.h"
#include "compare/floats.h"
#include "harness/results/results_json.h"
#include "harness/results/store.h"
#include "image/animation.h"
#include "image/file_info.h"
#include "image/png_digest.h"
#include "image/provenance.h"

#include <errno.h>
#include <unistd.h>
#include <xxhash.h>

const char *gf_blob_hash(gf_arena *arena, const gf_blob *blob)
{
    return gf_arena_format(
        arena, "%016llx",
        (unsigned long long)XXH3_64bits(blob->bytes, blob->size));
}

const char *gf_golden_hash(gf_arena *arena, const char *path)
{
    gf_diags ignored = {0};
    gf_blob blob;
    const char *hash =
        gf_file_read(path, GF_FILE_MAX_BYTES, GF_NOWHERE, &blob, &ignored)
            ? gf_blob_hash(arena, &blob)
            : NULL;
    gf_blob_clear(&blob);
    gf_diags_clear(&ignored);
    return hash;
}

gf_scene_result *gf_results_add_picture(gf_results *results,
                                        const char *goldens, const char *name,
                                        const char *path)
{
    gf_scene_result *scene = GF_PUSH(&results->arena, &results->scenes);
    *scene = (gf_scene_result){.name = name, .path = path, .goldens = goldens};
    *GF_PUSH(&results->arena, &scene->checks) =
        (gf_check){.kind = GF_CHECK_GOLDEN,
                   .frame = GF_NO_FRAME,
                   .file = gf_path_name(name)};
    return scene;
}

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

static bool keep_original(const gf_recorder *self, const gf_blob *file)
{
    gf_text marked = {0};
    gf_text_add(&marked, GF_STORE_ORIGINAL_HEADER);
    gf_text_append(&marked, (const char *)file->bytes, file->size);
    const bool kept = gf_store_write(
        self->results, gf_store_original_name(self->arena, self->scene),
        marked.bytes, marked.length, self->diags);
    self->check->candidate_hash = gf_blob_hash(
        self->arena, &(gf_blob){(uint8_t *)marked.bytes, marked.length});
    gf_text_clear(&marked);
    return kept;
}

static bool save_still(const gf_recorder *self, gf_artifact artifact,
                       const gf_encoded *file)
{
    gf_image image = {0}, preview = {0};
    bool saved = gf_image_decode(file->bytes, file->size, file->name,
                                 GF_NOWHERE, &image, self->diags);
    if (saved && image.format == GF_PIXEL_RGBA32F) {
        gf_image_unpremultiply(&image);
        saved = gf_floats_preview(&image, &preview, self->diags) &&
                save_image(self, artifact, preview);
        if (artifact == GF_ARTIFACT_ACTUAL) /* a preview cannot be approved */
            self->check->candidate_hash = NULL;
    } else if (saved) {
        saved = save_image(self, artifact, image);
    }
    gf_image_clear(&preview);
    gf_image_clear(&image);
    return saved;
}

static bool save_frame(const gf_recorder *self, gf_artifact artifact,
                       const gf_encoded *file, int frame)
{
    if (frame == GF_DEFAULT_IMAGE)
        return save_still(self, artifact, file);
    gf_animation *animation = gf_animation_open(file);
    const gf_image *image =
        animation ? gf_animation_frame(animation, (size_t)frame, self->diags)
                  : NULL;
    const bool saved = image && save_image(self, artifact, *image);
    gf_animation_close(animation);
    return saved;
}

/* Of an animation, it shows `frame`. */
static bool save_picture(const gf_recorder *self, gf_artifact artifact,
                         gf_picture picture, int frame)
{
    if (picture.image)
        return save_image(self, artifact, *picture.image);
    gf_blob blob;
    if (!gf_file_read(picture.path, GF_FILE_MAX_BYTES, GF_NOWHERE, &blob,
                      self->diags))
        return false;
    const gf_encoded file = {.bytes = blob.bytes,
                             .size = blob.size,
                             .name = picture.path,
                             .diags = self->diags};
    const bool animated = gf_image_is_animated(blob.bytes, blob.size);
    bool saved =
        save_frame(self, artifact, &file, animated ? frame : GF_DEFAULT_IMAGE);
    if (saved && artifact == GF_ARTIFACT_ACTUAL) {
        if (!self->compare.flip)
            saved = keep_original(self, &blob);
        else if (animated) /* one flipped frame must not replace it */
            self->check->candidate_hash = NULL;
    }
    gf_blob_clear(&blob);
    return saved;
}

bool gf_record_picture(const gf_recorder *recorder, gf_artifact artifact,
                       gf_picture picture)
{
    return !recorder->results ||
           save_picture(recorder, artifact, picture, GF_DEFAULT_IMAGE);
}

static bool save_differences(const gf_recorder *self, gf_picture expected,
                             gf_picture actual)
{
    gf_png_note notes[] = {{0}, {GF_NOTE_DIFF, "differences"}};
    const char *path = place(self, GF_ARTIFACT_DIFF, notes);
    gf_compare_desc desc = self->compare;
    desc.diff_notes = notes;
    desc.diff_note_count = GF_COUNT(notes);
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

/* Ignored regions need the full comparison, which checks that they leave
 * something. */
static bool is_known_equal(const gf_compare_desc *desc, gf_picture expected,
                           gf_picture actual)
{
    if (!expected.path || !actual.image || desc->ignored_count)
        return false;
    gf_image image = *actual.image;
    if (desc->flip)
        gf_image_flip(&image);
    return gf_png_digest_matches(expected.path, &image);
}

bool gf_record_comparison(const gf_recorder *recorder, gf_picture expected,
                          gf_picture actual, gf_verdict *verdict)
{
    gf_check *check = recorder->check;
    if (is_known_equal(&recorder->compare, expected, actual)) {
        const gf_metric metric = recorder->compare.metric;
        *verdict = (gf_verdict){
            .match = true, .metric = metric, .score = metric == GF_METRIC_SSIM};
        return true;
    }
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
    return save_picture(recorder, GF_ARTIFACT_ACTUAL, actual, verdict->frame) &&
           save_picture(recorder, GF_ARTIFACT_EXPECTED, expected,
                        verdict->frame) &&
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
