#include "harness/goldens/unused.h"

#include "base/builtin.h"
#include "base/path.h"
#include "base/real_path.h"
#include "base/text.h"
#include "harness/goldens/golden.h"
#include "harness/goldens/project.h"
#include "harness/walk.h"
#include "image/png_write.h"

#include <dirent.h>
#include <string.h>

typedef struct {
    gf_suite *suite;
    gf_arena *arena;
    gf_strings found;    /* names of all scenes in the paths */
    gf_strings tested;   /* folders of the scenes that were tested to the end */
    gf_strings wanted;   /* paths of their common goldens */
    gf_strings targets;  /* where those of them that are links lead */
    gf_strings seen;     /* folders that have been searched */
    gf_strings unproven; /* paths of unused files that may not be ours */
    const char *untested; /* the source that was last warned of */
} search_state;

bool gf_unused_is_knowable(const gf_test_options *options)
{
    return !options->load.sets.count && !options->load.fps.numerator;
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
                gf_real_path(self->arena, self->wanted.items[i]);
        gf_strings_sort(&self->targets);
    }
    return gf_strings_have(&self->targets, gf_real_path(self->arena, path));
}

static const gf_scene_result *scene_named(const search_state *self,
                                          const char *name)
{
    const gf_scene_result *scene = self->suite->results.scenes.items;
    while (!gf_text_equals(scene->name, name))
        scene++;
    return scene;
}

/* The scene or shader that a golden names by its path, if that still exists. */
static const char *outside_source(gf_arena *arena, const char *goldens,
                                  const char *source)
{
    if (source && gf_builtin_is_path(source))
        return source;
    const char *path = source && gf_text_starts(source, "../")
                           ? gf_path_beside(arena, goldens, source)
                           : NULL;
    return path && gf_file_exists(path) ? path : NULL;
}

/* Returns the folder in which the run would have found a scene of this name, or
 * NULL, and how the names in it begin. One shard speaks for all. */
static const char *folder_in_scope(const search_state *self, const char *root,
                                   const char *name, const char **prefix)
{
    const gf_suite *suite = self->suite;
    if (suite->options->only.count || suite->options->shard.number > 1)
        return NULL;
    for (size_t i = 0; i < suite->paths.count; i++) {
        if (!gf_file_is_folder(suite->paths.items[i]))
            continue;
        const gf_scene_file folder =
            gf_discover_folder(self->arena, suite->paths.items[i]);
        *prefix = folder.name;
        if (gf_text_equals(folder.root, root) && folder.inside &&
            gf_text_starts(name, folder.name))
            return folder.path;
    }
    return NULL;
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

/* A file that is named like a golden. */
typedef struct {
    const char *root, *goldens;
    const char *name, *file, *path; /* `name` is its scene's */
    const char *source;             /* its note, or NULL */
} golden_file;

/* Goldframe 0.1.0 noted no project. Such a golden counts as this project's only
 * in the project's own reference_images/, under the name of its scene. */
static bool is_own_unnoted(gf_arena *arena, gf_project project,
                           const golden_file *golden)
{
    const char *source = golden->source;
    return source && !strchr(source, '/') &&
           gf_text_equals(
               gf_arena_copy(arena, source,
                             (size_t)(gf_path_extension(source) - source)),
               gf_path_name(golden->name)) &&
           gf_text_equals(
               gf_real_path(arena, golden->goldens),
               gf_path_join(arena, project.folder, GF_GOLDENS_FOLDER));
}

/* Tells whether this project wrote the file, under the name that it has now.
 * The goldens of a scene that exists may have followed it to a new name. */
static bool is_proven(search_state *self, gf_project project,
                      const golden_file *golden, bool scene_exists)
{
    gf_arena *arena = self->arena;
    const gf_owner owner =
        gf_project_owner(arena, project, golden->name, golden->path);
    if (owner == GF_OWNER_OTHER || owner == GF_OWNER_COPY)
        return false;
    const char *noted = gf_png_read_note(arena, golden->path, GF_NOTE_NAME);
    const bool named =
        noted && gf_text_equals(gf_path_name(noted), golden->file) &&
        (scene_exists ||
         gf_text_equals(gf_path_folder(arena, noted), golden->name));
    const bool proven = owner == GF_OWNER_UNNOTED
                            ? is_own_unnoted(arena, project, golden)
                            : owner == GF_OWNER_THIS && named;
    if (!proven)
        *GF_PUSH(arena, &self->unproven) = golden->path;
    return proven;
}

static bool is_no_longer_asked_for(search_state *self,
                                   const golden_file *golden)
{
    gf_arena *arena = self->arena;
    const gf_scene_result *scene = scene_named(self, golden->name);
    return !gf_golden_other_owner(arena, golden->path, scene) &&
           is_proven(self, gf_project_of(arena, golden->goldens, scene), golden,
                     true);
}

static bool is_empty_folder(const char *path)
{
    DIR *folder = opendir(path);
    size_t entries = 0;
    while (folder && entries <= 2 && readdir(folder))
        entries++;
    if (folder)
        closedir(folder);
    return entries == 2; /* "." and ".." */
}

/* That may be a submodule that was never fetched, or a disk not yet mounted. */
static bool lies_in_empty_folder(gf_arena *arena, const char *folder,
                                 const char *name)
{
    for (const char *slash = name; (slash = strchr(slash, '/')); slash++) {
        if (is_empty_folder(gf_path_join(
                arena, folder,
                gf_arena_copy(arena, name, (size_t)(slash - name)))))
            return true;
    }
    return false;
}

/* A scene outside the paths, or a bare shader, may be tested by another run. */
static bool has_lost_its_scene(search_state *self, const golden_file *golden)
{
    gf_arena *arena = self->arena;
    const char *prefix = NULL;
    const char *folder =
        gf_strings_have(&self->found, golden->name)
            ? NULL
            : folder_in_scope(self, golden->root, golden->name, &prefix);
    if (!folder)
        return false;
    const gf_scene_result neighbour = {
        .name = gf_arena_format(arena, "%sx", prefix),
        .path = gf_path_join(arena, folder, "x")};
    const gf_project project =
        gf_project_of(arena, golden->goldens, &neighbour);
    const char *source =
        gf_project_find_source(arena, golden->root, golden->name, golden->path);
    if (!source)
        source = gf_project_find_source(arena, project.folder, golden->name,
                                        golden->path);
    if (!source && gf_project_owner(arena, project, golden->name,
                                    golden->path) != GF_OWNER_OTHER)
        source = outside_source(arena, golden->goldens, golden->source);
    if (source)
        warn_untested(self, source);
    if (!source &&
        lies_in_empty_folder(arena, folder, golden->name + strlen(prefix))) {
        *GF_PUSH(arena, &self->unproven) = golden->path;
        return false;
    }
    return !source && is_proven(self, project, golden, false);
}

static bool is_unused(search_state *self, const char *root, const char *goldens,
                      const char *relative)
{
    gf_arena *arena = self->arena;
    golden_file golden = {root, goldens, gf_path_folder(arena, relative),
                          .file = gf_path_name(relative)};
    if (golden.file == relative || !gf_golden_is_file_name(golden.file))
        return false;
    const gf_scene_result named = {.name = golden.name};
    const char *common = gf_golden_for_renderer(arena, golden.file, NULL);
    golden.path = gf_golden_path(arena, goldens, &named, golden.file);
    if (gf_strings_have(&self->wanted,
                        gf_golden_path(arena, goldens, &named, common)) ||
        is_linked_to(self, golden.path))
        return false;
    golden.source = gf_png_read_note(arena, golden.path, GF_NOTE_SOURCE);
    if (!gf_strings_have(&self->tested,
                         gf_golden_path(arena, goldens, &named, "")))
        return has_lost_its_scene(self, &golden);
    const char *outside = outside_source(arena, goldens, golden.source);
    const char *own = scene_named(self, golden.name)->path;
    return (!outside || gf_text_equals(outside, own) ||
            gf_file_is_same(outside, own)) &&
           is_no_longer_asked_for(self, &golden);
}

/* A golden that a scene reads as an image is in use. */
static bool is_input(const search_state *self, const char *path)
{
    gf_diags ignored = {0};
    const bool input = !gf_write_guard_check_file(&self->suite->guard, path,
                                                  GF_REPLACE_GOLDEN, &ignored);
    gf_diags_clear(&ignored);
    return input;
}

static void warn_unproven(const search_state *self)
{
    gf_diags *diags = &self->suite->results.diags;
    const size_t more = self->unproven.count - 1;
    gf_error(diags, GF_DIAG_WARNING, GF_NOWHERE,
             "kept '%s'%s: no test uses %s, but nothing proves that this "
             "project wrote %s, or that the scene is gone",
             self->unproven.items[0],
             more ? gf_arena_format(self->arena, " and %zu more", more) : "",
             more ? "them" : "it", more ? "them" : "it");
    gf_hint(diags, "delete by hand what you do not need");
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
        const char *name = names.items[i];
        if (is_unused(self, root, goldens, name) &&
            !is_input(self, gf_path_join(self->arena, goldens, name)) &&
            (!prune || gf_remove_below(goldens, name, &results->diags)))
            *GF_PUSH(&results->arena, &results->unused) =
                gf_path_join(&results->arena, goldens, name);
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
    if (results->pruned && self.unproven.count)
        warn_unproven(&self);
    gf_arena_clear(&arena);
}
