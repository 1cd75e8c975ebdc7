#include "harness/goldens/golden.h"

#include "base/builtin.h"
#include "base/path.h"
#include "base/real_path.h"
#include "base/text.h"
#include "compare/compare.h"
#include "harness/goldens/project.h"
#include "harness/results/store.h"
#include "harness/run/discover.h"
#include "image/file_info.h"
#include "image/png_digest.h"

#include <string.h>

const char *gf_golden_other_owner(gf_arena *arena, const char *path,
                                  const gf_scene_result *scene)
{
    const char *source = gf_png_read_note(arena, path, GF_NOTE_SOURCE);
    const char *own = gf_path_name(scene->path);
    if (!source || !gf_path_is_scene(source) || gf_path_is_scene(own))
        return NULL;
    const char *owner = gf_path_beside(
        arena, scene->path,
        gf_arena_format(arena, "%.*s%s", (int)(gf_path_extension(own) - own),
                        own, gf_path_extension(source)));
    return gf_file_exists(owner) ? owner : NULL;
}

const char *gf_promotion_path(gf_arena *arena, const gf_promotion *promotion)
{
    const gf_scene_result *scene = promotion->scene;
    const char *file = promotion->check->file;
    if (promotion->own && !gf_scene_is_picture(scene))
        file = gf_golden_for_renderer(arena, file, scene->renderer_name);
    return gf_golden_path(arena, promotion->goldens, scene, file);
}

const char *gf_promotion_candidate(gf_arena *arena,
                                   const gf_promotion *promotion)
{
    return gf_path_join(arena, promotion->results,
                        gf_store_artifact_name(arena, promotion->scene,
                                               promotion->check,
                                               GF_ARTIFACT_ACTUAL));
}

static bool same_hash(const char *a, const char *b)
{
    return a && b && gf_text_equals(a, b);
}

typedef struct {
    gf_image image;
    gf_blob stored;
    gf_blob original; /* within `stored`, if the golden is to be a copy of it */
} candidate;

static bool read_candidate(gf_arena *arena, const gf_promotion *promotion,
                           candidate *out, gf_diags *diags)
{
    const gf_scene_result *scene = promotion->scene;
    const char *name = gf_store_original_name(arena, scene);
    const bool is_original =
        gf_scene_is_picture(scene) &&
        gf_file_exists(gf_path_join(arena, promotion->results, name));
    if (!is_original)
        name = gf_store_artifact_name(arena, scene, promotion->check,
                                      GF_ARTIFACT_ACTUAL);
    if (gf_scene_is_picture(scene) && !is_original &&
        (!promotion->check->candidate_hash ||
         !gf_path_has_extension(scene->name, ".png")))
        return GF_FAIL(diags, GF_DIAG_USAGE, GF_NOWHERE,
                       "'%s' cannot be approved: after --flip, only a still "
                       "PNG can be written",
                       scene->name);
    const char *path = gf_path_join(arena, promotion->results, name);
    if (!gf_store_read(promotion->results, name, &out->stored, diags))
        return false;
    const size_t skipped = is_original ? strlen(GF_STORE_ORIGINAL_HEADER) : 0;
    if (out->stored.size < skipped ||
        !same_hash(gf_blob_hash(arena, &out->stored),
                   promotion->check->candidate_hash))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
                       "'%s' is not the picture that the test saved", path);
    const gf_blob file = {out->stored.bytes + skipped,
                          out->stored.size - skipped};
    if (is_original)
        out->original = file;
    return gf_image_decode(file.bytes, file.size, path, GF_NOWHERE, &out->image,
                           diags);
}

/* The results name the file, and may have come from anywhere. */
static bool check_picture_name(const char *path, const gf_scene_result *scene,
                               gf_diags *diags)
{
    return (!gf_name_is_hidden(scene->name) &&
            (gf_path_has_extension(path, ".apng") ||
             gf_picture_kind_of(path) == GF_PICTURE_READABLE)) ||
           GF_FAIL(
               diags, GF_DIAG_USAGE, GF_NOWHERE,
               "will not write '%s': it is hidden, or not named as an image",
               path);
}

static bool holds_candidate(gf_arena *arena, const char *path,
                            const candidate *wanted)
{
    if (wanted->original.bytes)
        return same_hash(gf_golden_hash(arena, path),
                         gf_blob_hash(arena, &wanted->original));
    const gf_image *image = &wanted->image;
    const gf_compare_desc exact = {.metric = GF_METRIC_EXACT, .threshold = -1};
    gf_diags ignored = {0};
    gf_verdict verdict;
    const bool same =
        gf_compare((gf_picture){.path = path}, (gf_picture){.image = image},
                   &exact, NULL, &verdict, &ignored) &&
        verdict.match;
    gf_diags_clear(&ignored);
    return same;
}

/* A scene is found again by its name, unless it lies outside the folder that
 * holds the goldens. Then the path from there is noted, or --prune would take
 * the scene for gone. */
static const char *source_note(gf_arena *arena, const gf_scene_result *scene)
{
    if (gf_builtin_is_path(scene->path))
        return scene->path;
    const char *way = gf_real_path_relative(
        arena, gf_real_path(arena, gf_path_folder(arena, scene->goldens)),
        gf_real_path(arena, scene->path));
    return gf_text_starts(way, "../") && gf_file_exists(scene->path)
               ? way
               : gf_path_name(scene->path);
}

/* A results folder must not choose where a project's id is created. */
static gf_project project_of(gf_arena *arena, const gf_promotion *promotion)
{
    gf_project project =
        gf_project_of(arena, promotion->goldens, promotion->scene);
    const char *working = gf_real_path(arena, ".");
    if (promotion->untrusted && !gf_real_path_holds(working, project.folder) &&
        !gf_text_equals(
            project.folder,
            gf_real_path(arena, gf_discover_folder(arena, ".").root)))
        project.loose = true;
    return project;
}

static bool write_golden(gf_arena *arena, const char *path,
                         const gf_promotion *promotion, const candidate *chosen,
                         gf_diags *diags)
{
    if (!gf_file_make_folders(gf_path_folder(arena, path), diags))
        return false;
    if (chosen->original.bytes)
        return gf_file_write(path, chosen->original.bytes,
                             chosen->original.size, GF_WRITE_DURABLE, diags);
    const gf_scene_result *scene = promotion->scene;
    enum { OWNER_NOTES = 3 };
    gf_png_note notes[OWNER_NOTES + GF_PROVENANCE_NOTES];
    size_t count = 0;
    /* A picture has no scene, and without these notes it is never pruned. */
    if (!gf_scene_is_picture(scene)) {
        notes[count++] =
            (gf_png_note){GF_NOTE_SOURCE, source_note(arena, scene)};
        notes[count++] = (gf_png_note){
            GF_NOTE_PROJECT,
            gf_project_note(arena, project_of(arena, promotion), path)};
        notes[count++] = (gf_png_note){
            GF_NOTE_NAME,
            gf_arena_format(arena, "%s/%s", scene->name, gf_path_name(path))};
    }
    /* Of the machine that drew it, which need not be this one. */
    gf_provenance drawn =
        gf_provenance_read(arena, gf_promotion_candidate(arena, promotion));
    drawn.renderer = scene->renderer;
    const gf_png_desc desc = {
        .effort = GF_PNG_COMPACT,
        .notes = notes,
        .note_count = count + gf_provenance_notes(drawn, notes + count)};
    return gf_png_write_with_digest(path, &chosen->image, &desc,
                                    GF_WRITE_DURABLE, diags);
}

static bool check_same_source(gf_arena *arena, const char *path,
                              const gf_scene_result *scene, gf_diags *diags)
{
    const char *owner = gf_golden_other_owner(arena, path, scene);
    if (!owner)
        return true;
    gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
             "'%s' is a golden of '%s', which has the same name as '%s'", path,
             owner, scene->path);
    gf_hint(diags, "rename one of them, or give the shader its own --goldens");
    return false;
}

static bool check_same_project(gf_arena *arena, const char *path,
                               const gf_promotion *promotion, gf_diags *diags)
{
    if (promotion->force || !gf_file_exists(path) ||
        gf_project_owner(arena, project_of(arena, promotion),
                         promotion->scene->name, path) != GF_OWNER_OTHER)
        return true;
    gf_error(
        diags, GF_DIAG_USAGE, GF_NOWHERE,
        "'%s' is a golden of another project, whose scene has the same name",
        path);
    gf_hint(diags, "rename the scene, or give this project its own --goldens; "
                   "in a clone, restore " GF_PROJECT_ID_FILE
                   "; 'approve --force' takes the golden over");
    return false;
}

static gf_flat_color find_flat_color(const gf_image *image)
{
    gf_flat_color flat = {0};
    const uint8_t *first = gf_image_row(image, 0);
    const size_t pixel_bytes = gf_pixel_bytes(image->format);
    const size_t row_bytes = pixel_bytes * (size_t)image->width;
    bool same =
        image->format != GF_PIXEL_RGBA32F &&
        memcmp(first, first + pixel_bytes, row_bytes - pixel_bytes) == 0;
    for (int y = 1; same && y < image->height; y++)
        same = memcmp(first, gf_image_row(image, y), row_bytes) == 0;
    uint8_t color[4];
    for (int c = 0; c < 4; c++)
        color[c] = image->format == GF_PIXEL_RGBA16
                       ? gf_sample_narrow(((const uint16_t *)first)[c])
                       : first[c];
    if (same)
        snprintf(flat.text, sizeof flat.text,
                 color[3] == UINT8_MAX ? "#%02x%02x%02x" : "#%02x%02x%02x%02x",
                 color[0], color[1], color[2], color[3]);
    return flat;
}

/* Writes only if `flat` is given. */
static bool promote(const gf_promotion *promotion, gf_flat_color *flat,
                    gf_diags *diags)
{
    gf_arena arena = {0};
    candidate chosen = {0};
    const gf_scene_result *scene = promotion->scene;
    const bool is_picture = gf_scene_is_picture(scene);
    const char *path = gf_promotion_path(&arena, promotion);
    const bool as_tested =
        !gf_file_exists(path) ||
        same_hash(gf_golden_hash(&arena, path), promotion->check->golden_hash);

    bool done = (is_picture ? check_picture_name(path, scene, diags)
                            : check_same_source(&arena, path, scene, diags)) &&
                read_candidate(&arena, promotion, &chosen, diags);
    if (done && (as_tested || promotion->force)) {
        done = gf_write_guard_check(promotion->guard, path, GF_REPLACE_GOLDEN,
                                    diags) &&
               (is_picture ||
                check_same_project(&arena, path, promotion, diags)) &&
               (!flat || write_golden(&arena, path, promotion, &chosen, diags));
    } else if (done && !holds_candidate(&arena, path, &chosen)) {
        done = GF_FAIL(diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
                       "'%s' has changed since the test ran", path);
        gf_hint(diags, "test again, or replace it with 'approve --force'");
    }
    if (done && flat)
        *flat = find_flat_color(&chosen.image);
    gf_image_clear(&chosen.image);
    gf_blob_clear(&chosen.stored);
    gf_arena_clear(&arena);
    return done;
}

bool gf_promotion_verify(const gf_promotion *promotion, gf_diags *diags)
{
    return promote(promotion, NULL, diags);
}

bool gf_promotion_apply(const gf_promotion *promotion, gf_flat_color *flat,
                        gf_diags *diags)
{
    return promote(promotion, flat, diags);
}
