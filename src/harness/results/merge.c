#include "harness/results/merge.h"

#include "base/path.h"
#include "base/string_map.h"
#include "base/text.h"
#include "harness/results/results_json.h"
#include "harness/results/store.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_LISTED = 20 };

typedef struct {
    int number;
    const char *folder;
} shard_seen;

typedef struct {
    const char *into;
    gf_results *merged;
    int shard_count;
    gf_string_map names; /* of scenes, to their place in `seen` */
    GF_LIST(shard_seen) seen;
} merger;

static const char *folder_of(const merger *self, int number)
{
    for (size_t i = 0; i < self->seen.count; i++) {
        if (self->seen.items[i].number == number)
            return self->seen.items[i].folder;
    }
    return NULL;
}

/* Whole runs can be joined if no scene is in two of them. */
static bool has_new_scenes(merger *self, const gf_results *run,
                           const char *folder)
{
    gf_arena *arena = &self->merged->arena;
    for (size_t i = 0; i < run->scenes.count; i++) {
        const char *name =
            gf_arena_format(arena, "%s", run->scenes.items[i].name);
        size_t earlier = 0;
        if (gf_string_map_get(&self->names, name, &earlier))
            return GF_FAIL(&self->merged->diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
                           "'%s' and '%s' both have a result for '%s'",
                           earlier < self->seen.count
                               ? self->seen.items[earlier].folder
                               : folder,
                           folder, name);
        gf_string_map_put(arena, &self->names, name, self->seen.count);
    }
    return true;
}

static bool belongs(merger *self, const gf_results *shard, const char *folder)
{
    gf_results *merged = self->merged;
    if (!self->seen.count) {
        merged->suite = gf_arena_format(&merged->arena, "%s", shard->suite);
        merged->suite_count = shard->suite_count;
        merged->audited = shard->audited;
        self->shard_count = shard->shard.count;
    } else if (shard->shard.count != self->shard_count ||
               (self->shard_count > 1 &&
                !gf_text_equals(shard->suite, merged->suite))) {
        return GF_FAIL(&merged->diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
                       "'%s' and '%s' are not shards of one run: they differ "
                       "in their scenes or in the number of shards",
                       self->seen.items[0].folder, folder);
    }
    if (self->shard_count == 1)
        return has_new_scenes(self, shard, folder);
    const char *earlier = folder_of(self, shard->shard.number);
    return !earlier || GF_FAIL(&merged->diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
                               "'%s' and '%s' are both shard %d/%d", earlier,
                               folder, shard->shard.number, self->shard_count);
}

static bool copy_file(const merger *self, const char *folder, const char *name,
                      gf_diags *diags)
{
    gf_blob blob;
    const bool copied =
        gf_store_read(folder, name, &blob, diags) &&
        gf_store_write(self->into, name, blob.bytes, blob.size, diags);
    gf_blob_clear(&blob);
    return copied;
}

static void copy_artifacts(const merger *self, const char *folder,
                           gf_scene_result *scene, gf_check *check)
{
    gf_arena *arena = &self->merged->arena;
    for (gf_artifact artifact = 0; artifact < GF_ARTIFACT_COUNT; artifact++) {
        if (check->artifacts[artifact])
            check->artifacts[artifact] =
                copy_file(self, folder,
                          gf_store_artifact_name(arena, scene, check, artifact),
                          &scene->diags);
    }
    const char *original = gf_store_original_name(arena, scene);
    if (gf_scene_is_picture(scene) &&
        gf_file_exists(gf_path_join(arena, folder, original)))
        copy_file(self, folder, original, &scene->diags);
}

static void add_scene(const merger *self, const char *folder,
                      const gf_scene_result *from)
{
    /* Going through JSON makes a copy that outlives the shard. */
    gf_arena *arena = &self->merged->arena;
    gf_scene_result *scene = GF_PUSH(arena, &self->merged->scenes);
    gf_scene_result_parse(
        arena, gf_results_dump(arena, gf_scene_result_to_json(from), 0), scene);
    for (size_t i = 0; i < scene->checks.count; i++)
        copy_artifacts(self, folder, scene, &scene->checks.items[i]);
}

static void add_shard(merger *self, const char *folder)
{
    gf_results *merged = self->merged, shard = {0};
    if (gf_store_read_results(folder, &shard, &merged->diags) &&
        belongs(self, &shard, folder)) {
        *GF_PUSH(&merged->arena, &self->seen) =
            (shard_seen){shard.shard.number, folder};
        merged->seconds = fmax(merged->seconds, shard.seconds);
        merged->audited = merged->audited && shard.audited;
        merged->pruned = shard.pruned;
        gf_diags_add_all(&merged->diags, &shard.diags);
        for (size_t i = 0; i < shard.unused.count; i++)
            *GF_PUSH(&merged->arena, &merged->unused) =
                gf_arena_format(&merged->arena, "%s", shard.unused.items[i]);
        for (size_t i = 0; i < shard.scenes.count; i++)
            add_scene(self, folder, &shard.scenes.items[i]);
    }
    gf_results_clear(&shard);
}

static bool has_every_shard(const merger *self)
{
    const size_t missing = (size_t)self->shard_count - self->seen.count;
    if (!missing)
        return true;
    gf_text list = {0};
    size_t listed = 0;
    for (int number = 1; listed < missing && listed < MOST_LISTED; number++) {
        if (!folder_of(self, number))
            gf_text_format(&list, "%s%d/%d", listed++ ? ", " : "", number,
                           self->shard_count);
    }
    gf_error(&self->merged->diags, GF_DIAG_MISSING_FILE, GF_NOWHERE,
             missing == 1 ? "shard %s%s is missing" : "shards %s%s are missing",
             list.bytes, listed < missing ? " and more" : "");
    gf_text_clear(&list);
    return false;
}

static int by_index(const void *a, const void *b)
{
    const size_t first = ((const gf_scene_result *)a)->index;
    const size_t second = ((const gf_scene_result *)b)->index;
    return (first > second) - (first < second);
}

static bool has_every_scene(const gf_results *merged)
{
    for (size_t i = 0; i < merged->scenes.count; i++) {
        if (merged->scenes.items[i].index != i)
            return false;
    }
    return merged->scenes.count && merged->scenes.count == merged->suite_count;
}

void gf_merge(const gf_strings *folders, const char *into, gf_results *merged)
{
    merger self = {.into = into, .merged = merged};
    merged->shard = (gf_shard){1, 1};
    for (size_t i = 0; i < folders->count; i++)
        add_shard(&self, folders->items[i]);
    if (self.shard_count == 1 && self.seen.count > 1) {
        gf_results_name_suite(merged);
        return;
    }
    if (merged->scenes.count)
        qsort(merged->scenes.items, merged->scenes.count,
              sizeof *merged->scenes.items, by_index);
    if (self.seen.count && has_every_shard(&self) && !has_every_scene(merged))
        gf_error(&merged->diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
                 "the shards do not hold each of the %zu scenes once",
                 merged->suite_count);
}
