#include "harness/goldens/unused.h"

#include "base/builtin.h"
#include "base/path.h"
#include "base/text.h"
#include "harness/goldens/golden.h"
#include "harness/walk.h"
#include "image/png_write.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    gf_suite *suite;
    gf_arena *arena;
    gf_strings found;   /* names of all scenes in the paths */
    gf_strings tested;  /* folders of the scenes that were tested to the end */
    gf_strings wanted;  /* paths of their common goldens */
    gf_strings targets; /* where those of them that are links lead */
    gf_strings seen;    /* folders that have been searched */
    const char *untested; /* the source that was last warned of */
} search_state;

bool gf_unused_is_knowable(const gf_test_options *options)
{
    return !options->load.sets.count && !options->load.fps.numerator;
}

static const char *real_path(gf_arena *arena, const char *path)
{
    char real[PATH_MAX];
    return gf_arena_format(arena, "%s", realpath(path, real) ? real : path);
}

static void add_scene(search_state *self, const gf_scene_result *scene)
{
    if (gf_scene_outcome(scene) == GF_OUTCOME_ERROR)
        return;
    gf_arena *arena = self->arena;
    *GF_PUSH(arena, &self->tested) =
        gf_golden_path(arena, scene->goldens, scene, "");
    for (size_t i = 0; i < scene->checks.count; i++) {
        const gf_check *check = &scene->checks.items[i];
        if (check->kind == GF_CHECK_GOLDEN)
            *GF_PUSH(arena, &self->wanted) = gf_golden_path(
                arena, scene->goldens, scene,
                gf_golden_for_renderer(arena, check->file, NULL));
    }
}

/* Goldens may be shared through links. This is slow, and seldom needed. */
static bool is_linked_to(search_state *self, const char *path)
{
    if (!self->targets.count) {
        for (size_t i = 0; i < self->wanted.count; i++)
            *GF_PUSH(self->arena, &self->targets) =
                real_path(self->arena, self->wanted.items[i]);
        gf_strings_sort(&self->targets);
    }
    return gf_strings_have(&self->targets, real_path(self->arena, path));
}

static bool has_other_source(const search_state *self, const char *name,
                             const char *path)
{
    const gf_results *results = &self->suite->results;
    for (size_t i = 0; i < results->scenes.count; i++) {
        const gf_scene_result *scene = &results->scenes.items[i];
        if (gf_text_equals(scene->name, name))
            return gf_golden_other_owner(self->arena, path, scene) != NULL;
    }
    return false;
}

/* A pattern that matches these very bytes, whether they are UTF-8 or not. */
static const char *literal(gf_arena *arena, const char *text)
{
    gf_text pattern = {0};
    for (; *text; text++)
        gf_text_format(&pattern, "%s%c", strchr("\\*?[", *text) ? "\\" : "",
                       *text);
    return gf_text_finish(&pattern, arena);
}

static const char *first_match(gf_arena *arena, const char *pattern)
{
    glob_t matches = {0};
    const char *path = glob(pattern, 0, NULL, &matches) == 0
                           ? gf_arena_format(arena, "%s", matches.gl_pathv[0])
                           : NULL;
    globfree(&matches);
    return path;
}

/* A scene outside the paths, or a bare shader, may be tested by another run.
 * A golden says which kind it shows, since a.frag often outlives a.yaml. */
static const char *find_source(gf_arena *arena, const char *root,
                               const char *goldens, const char *name,
                               const char *golden)
{
    const char *source = gf_png_read_note(arena, golden, GF_NOTE_SOURCE);
    if (source && gf_builtin_is_path(source))
        return source;
    const char *outside = source && gf_text_starts(source, "../")
                              ? gf_path_beside(arena, goldens, source)
                              : NULL;
    if (outside && gf_file_exists(outside))
        return outside;
    const char *endings[] = {".yaml", ".yml", ".*"};
    if (source)
        endings[2] = literal(arena, gf_path_extension(source));
    const char *stems[] = {gf_arena_format(arena, "scenes/%s", name), name};
    const char *found = NULL;
    for (size_t s = 0; s < GF_COUNT(stems); s++) {
        const char *stem = literal(arena, gf_path_join(arena, root, stems[s]));
        for (size_t e = 0; e < GF_COUNT(endings) && !found; e++)
            found = first_match(
                arena, gf_arena_format(arena, "%s%s", stem, endings[e]));
    }
    return found;
}

/* Tells whether the run would have found a scene of this name. One shard speaks
 * for all. */
static bool is_in_scope(const search_state *self, const char *root,
                        const char *name)
{
    const gf_suite *suite = self->suite;
    if (suite->options->only.count || suite->options->shard.number > 1)
        return false;
    for (size_t i = 0; i < suite->paths.count; i++) {
        if (!gf_file_is_folder(suite->paths.items[i]))
            continue;
        const gf_scene_file folder =
            gf_discover_folder(self->arena, suite->paths.items[i]);
        if (gf_text_equals(folder.root, root) && folder.inside &&
            gf_text_starts(name, folder.name))
            return true;
    }
    return false;
}

/* Whoever made its goldens may think that this run protects it. */
static void warn_untested(search_state *self, const char *source)
{
    if (self->untested && gf_text_equals(self->untested, source))
        return;
    self->untested = source;
    gf_diags *diags = &self->suite->results.diags;
    gf_error(diags, GF_DIAG_WARNING, GF_NOWHERE,
             "'%s' has goldens, but was not tested", source);
    if (gf_path_is_scene(source) || gf_builtin_is_path(source))
        gf_hint(diags, "name it on the command line");
    else
        gf_hint(diags,
                "name it on the command line, or write a scene beside "
                "it with 'passes: [{effect: %s}]'",
                gf_path_name(source));
}

static bool is_unused(search_state *self, const char *root, const char *goldens,
                      const char *relative)
{
    gf_arena *arena = self->arena;
    const char *file = gf_path_name(relative);
    if (file == relative || !gf_golden_is_file_name(file))
        return false;
    const gf_scene_result owner = {.name = gf_path_folder(arena, relative)};
    const char *path = gf_golden_path(arena, goldens, &owner, file);
    if (gf_strings_have(&self->tested,
                        gf_golden_path(arena, goldens, &owner, ""))) {
        const char *common = gf_golden_path(
            arena, goldens, &owner, gf_golden_for_renderer(arena, file, NULL));
        return !gf_strings_have(&self->wanted, common) &&
               !is_linked_to(self, path) &&
               !has_other_source(self, owner.name, path);
    }
    if (gf_strings_have(&self->found, owner.name) ||
        !is_in_scope(self, root, owner.name))
        return false;
    const char *source = find_source(arena, root, goldens, owner.name, path);
    if (source)
        warn_untested(self, source);
    return !source && !is_linked_to(self, path);
}

static void search(search_state *self, const char *root, bool prune)
{
    gf_results *results = &self->suite->results;
    const char *goldens = gf_suite_goldens(self->suite, root);
    if (gf_strings_have(&self->seen, goldens) || !gf_file_is_folder(goldens))
        return;
    *GF_PUSH(self->arena, &self->seen) = goldens;
    gf_strings_sort(&self->seen);

    gf_strings names = {0};
    gf_diags unreadable = {0}; /* such a folder has nothing to list */
    gf_walk_strictly(self->arena, goldens, &names, &unreadable);
    gf_diags_clear(&unreadable);
    for (size_t i = 0; i < names.count; i++) {
        if (is_unused(self, root, goldens, names.items[i]) &&
            (!prune ||
             gf_remove_below(goldens, names.items[i], &results->diags)))
            *GF_PUSH(&results->arena, &results->unused) =
                gf_path_join(&results->arena, goldens, names.items[i]);
    }
}

void gf_unused_find(gf_suite *suite)
{
    gf_results *results = &suite->results;
    if (!gf_unused_is_knowable(suite->options) ||
        gf_diags_failed(&results->diags))
        return;
    gf_arena arena = {0};
    search_state self = {.suite = suite, .arena = &arena};
    for (size_t i = 0; i < results->scenes.count; i++)
        add_scene(&self, &results->scenes.items[i]);
    for (size_t i = 0; i < suite->found.count; i++)
        *GF_PUSH(&arena, &self.found) = suite->found.items[i].name;
    gf_strings_sort(&self.found);
    gf_strings_sort(&self.tested);
    gf_strings_sort(&self.wanted);

    /* After a rename, the unused goldens are the only good ones there are. */
    results->pruned = suite->options->prune &&
                      gf_results_totals(results).worst <= GF_OUTCOME_UPDATED;
    for (size_t i = 0; i < suite->found.count; i++) {
        const char *root = suite->found.items[i].root;
        if (!i || root != suite->found.items[i - 1].root)
            search(&self, root, results->pruned);
    }
    if (suite->options->prune && !results->pruned && results->unused.count)
        gf_error(&results->diags, GF_DIAG_WARNING, GF_NOWHERE,
                 "no golden was removed, since not every scene passed");
    gf_arena_clear(&arena);
}
