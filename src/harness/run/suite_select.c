#include "base/file.h"
#include "base/path.h"
#include "base/spell.h"
#include "base/text.h"
#include "harness/run/suite.h"
#include "harness/walk.h"

#include <xxhash.h>

#define SCENES "scenes"

/* A word that is no path may be the name of a scene, as reports show it. */
static const char *resolve(gf_arena *arena, const char *word)
{
    static const char *const endings[] = {".yaml", ".yml", ""};
    if (gf_file_exists(word) || !gf_name_is_safe(word))
        return word;
    for (size_t i = 0; i < GF_COUNT(endings); i++) {
        const char *path =
            gf_arena_format(arena, SCENES "/%s%s", word, endings[i]);
        if (gf_file_exists(path))
            return path;
    }
    return word;
}

/* Refuses a word that is no file, if it looks like the name of one in scenes/.
 * Any other fails later, as a scene that cannot be read. */
static bool is_not_misspelt(gf_arena *arena, const char *word, gf_diags *diags)
{
    if (gf_file_exists(word) || !gf_file_is_folder(SCENES))
        return true;
    gf_strings paths = {0};
    gf_walk(arena, SCENES, "._", &paths, diags);
    gf_spell spell = {.word = word};
    const char *meant = NULL;
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i], *name = path + sizeof SCENES;
        const char *stem = gf_arena_copy(
            arena, name, (size_t)(gf_path_extension(name) - name));
        gf_spell_offer(&spell, stem);
        if (spell.best && gf_text_equals(spell.best, stem) &&
            (spell.best == stem || gf_path_is_scene(path)))
            meant = path;
    }
    if (meant) {
        gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
                 "there is no file or scene named '%s'", word);
        gf_hint(diags, "did you mean '%s'?", meant);
    }
    return !meant;
}

static bool find_scenes(gf_suite *suite)
{
    gf_arena *arena = &suite->results.arena;
    gf_diags *diags = &suite->results.diags;
    const gf_strings *words = &suite->options->paths;
    for (size_t i = 0; i < words->count; i++) {
        const char *path = resolve(arena, words->items[i]);
        *GF_PUSH(arena, &suite->paths) = path;
        if (!is_not_misspelt(arena, path, diags))
            return false;
    }
    if (!words->count) {
        *GF_PUSH(arena, &suite->paths) = SCENES;
        if (!gf_file_is_folder(SCENES)) {
            gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
                     "nothing to test: there is no folder '" SCENES "' here");
            gf_hint(diags, "name scenes, shaders or folders, or start a "
                           "project with 'goldframe init'");
            return false;
        }
    }
    return gf_discover(arena, &suite->paths, &suite->found, diags);
}

/* A misspelt pattern would leave its scenes untested, with status 0. */
static bool pattern_is_used(const gf_scene_files *found, const char *pattern,
                            gf_diags *diags)
{
    for (size_t i = 0; i < found->count; i++) {
        if (gf_name_matches(pattern, found->items[i].name))
            return true;
    }
    gf_spell spell = {.word = pattern};
    for (size_t i = 0; i < found->count; i++)
        gf_spell_offer(&spell, found->items[i].name);
    gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE, "no scene is named '%s'",
             pattern);
    if (!gf_spell_hint(&spell, diags))
        gf_hint(diags, "--only takes a whole name, or a pattern such as '*%s*'",
                pattern);
    return false;
}

static bool is_selected(const gf_strings *only, const char *name)
{
    for (size_t i = 0; i < only->count; i++) {
        if (gf_name_matches(only->items[i], name))
            return true;
    }
    return !only->count;
}

const char *gf_suite_goldens(gf_suite *suite, const char *root)
{
    return suite->options->goldens
               ? suite->options->goldens
               : gf_path_join(&suite->results.arena, root, GF_GOLDENS_FOLDER);
}

static void prepare_guard(gf_suite *suite)
{
    const gf_test_options *options = suite->options;
    gf_arena *arena = &suite->results.arena;
    gf_write_guard *guard = &suite->guard;
    suite->scan = (gf_input_scan){.load = options->load,
                                  .cpus = options->jobs,
                                  .timeout_seconds = options->timeout_seconds};
    suite->scan.load.for_test = true;
    guard->find_inputs = gf_input_scan_run;
    guard->context = &suite->scan;
    gf_discover_guard_project(guard);
    if (options->goldens)
        gf_write_guard_add_goldens(guard, options->goldens);
    for (size_t i = 0; i < suite->found.count; i++) {
        const gf_scene_file *file = &suite->found.items[i];
        *GF_PUSH(arena, &suite->scan.paths) = file->path;
        if (!i || file->root != file[-1].root)
            gf_write_guard_add_goldens(
                guard, gf_path_join(arena, file->root, GF_GOLDENS_FOLDER));
    }
}

void gf_suite_clear(gf_suite *suite)
{
    gf_write_guard_clear(&suite->guard);
    gf_results_clear(&suite->results);
}

bool gf_suite_select(gf_suite *suite)
{
    const gf_test_options *options = suite->options;
    gf_results *results = &suite->results;
    results->shard = options->shard;
    results->audited = options->audit;
    const bool found = find_scenes(suite);
    prepare_guard(suite);
    if (!found)
        return false;
    for (size_t i = 0; i < options->only.count; i++) {
        if (!pattern_is_used(&suite->found, options->only.items[i],
                             &results->diags))
            return false;
    }

    gf_text names = {0};
    for (size_t i = 0; i < suite->found.count; i++) {
        const gf_scene_file *file = &suite->found.items[i];
        if (!is_selected(&options->only, file->name))
            continue;
        gf_text_format(&names, "%s//", file->name);
        const size_t index = results->suite_count++;
        if (gf_shard_owns(options->shard, index))
            *GF_PUSH(&results->arena, &results->scenes) = (gf_scene_result){
                .index = index,
                .name = file->name,
                .path = file->path,
                .goldens = gf_suite_goldens(suite, file->root),
            };
    }
    results->suite = gf_arena_format(
        &results->arena, "%016llx",
        (unsigned long long)XXH3_64bits(names.bytes, names.length));
    gf_text_clear(&names);
    return true;
}
