#include "harness/results/causes.h"

#include "base/string_map.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Returns the cause that `map` has for `key`, which is added if need be. */
static gf_cause *cause_for(gf_arena *arena, gf_causes *causes,
                           gf_string_map *map, const char *key)
{
    size_t index = causes->count;
    if (!gf_string_map_get(map, key, &index)) {
        gf_string_map_put(arena, map, key, index);
        *GF_PUSH(arena, causes) = (gf_cause){0};
    }
    return &causes->items[index];
}

static gf_string_map files_of_passing_scenes(gf_arena *arena,
                                             const gf_results *results)
{
    gf_string_map files = {0};
    for (size_t i = 0; i < results->scenes.count; i++) {
        const gf_scene_result *scene = &results->scenes.items[i];
        if (gf_scene_outcome(scene) != GF_OUTCOME_PASSED)
            continue;
        for (size_t f = 0; f < scene->inputs.count; f++)
            gf_string_map_put(arena, &files, scene->inputs.items[f], 0);
    }
    return files;
}

static gf_causes one_for_each_file(gf_arena *arena, const gf_results *results)
{
    const gf_string_map cleared = files_of_passing_scenes(arena, results);
    gf_causes causes = {0};
    gf_string_map by_file = {0};
    for (size_t i = 0; i < results->scenes.count; i++) {
        const gf_scene_result *scene = &results->scenes.items[i];
        if (gf_scene_outcome(scene) < GF_OUTCOME_FAILED)
            continue;
        for (size_t f = 0, unused = 0; f < scene->inputs.count; f++) {
            const char *file = scene->inputs.items[f];
            if (gf_string_map_get(&cleared, file, &unused))
                continue;
            gf_cause *cause = cause_for(arena, &causes, &by_file, file);
            if (!cause->files.count)
                *GF_PUSH(arena, &cause->files) = file;
            *GF_PUSH(arena, &cause->scenes) = scene->name;
        }
    }
    return causes;
}

static gf_causes join_by_scenes(gf_arena *arena, const gf_causes *files)
{
    gf_causes causes = {0};
    gf_string_map by_scenes = {0};
    for (size_t i = 0; i < files->count; i++) {
        const gf_cause *file = &files->items[i];
        gf_text key = {0}; /* no name has two slashes in a row */
        for (size_t s = 0; s < file->scenes.count; s++)
            gf_text_format(&key, "%s//", file->scenes.items[s]);
        gf_cause *cause =
            cause_for(arena, &causes, &by_scenes, gf_text_finish(&key, arena));
        cause->scenes = file->scenes;
        *GF_PUSH(arena, &cause->files) = file->files.items[0];
    }
    return causes;
}

static int most_scenes_first(const void *a, const void *b)
{
    const gf_cause *first = a, *second = b;
    if (first->scenes.count != second->scenes.count)
        return first->scenes.count > second->scenes.count ? -1 : 1;
    return strcmp(first->files.items[0], second->files.items[0]);
}

/* Adds its scenes to `explained`, and tells whether any was new. */
static bool explains_more(gf_arena *arena, const gf_cause *cause,
                          gf_string_map *explained)
{
    const size_t before = explained->count;
    for (size_t i = 0; i < cause->scenes.count; i++)
        gf_string_map_put(arena, explained, cause->scenes.items[i], 0);
    return explained->count > before;
}

gf_causes gf_causes_find(gf_arena *arena, const gf_results *results)
{
    const gf_causes files = one_for_each_file(arena, results);
    gf_causes all = join_by_scenes(arena, &files), first = {0}, rest = {0};
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, most_scenes_first);
    gf_string_map explained = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (explains_more(arena, &all.items[i], &explained))
            *GF_PUSH(arena, &first) = all.items[i];
        else if (all.items[i].scenes.count > 1)
            *GF_PUSH(arena, &rest) = all.items[i];
    }
    for (size_t i = 0; i < rest.count; i++)
        *GF_PUSH(arena, &first) = rest.items[i];
    return first;
}
