#include "harness/run/discover.h"

#include "base/builtin.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "harness/walk.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SCENES "scenes/"

/* A folder of scenes, as seen from its project. */
typedef struct {
    const char *folder, *root;
    const char *prefix; /* of the names of its scenes: "" or "a/b/" */
    bool inside;
} place;

static bool is_step(const char *start, size_t length, const char *step)
{
    return length == strlen(step) && strncmp(start, step, length) == 0;
}

/* Returns an absolute path with no "." or "..", and a slash at its end. Links
 * are kept where they can be, so that scenes/ may be one. */
static const char *absolute_folder(gf_arena *arena, const char *working,
                                   const char *folder)
{
    gf_text path = {0};
    gf_text_add(&path, "/");
    for (const char *at = gf_path_join(arena, working, folder); *at;) {
        const size_t length = strcspn(at, "/");
        if (length && !is_step(at, length, "."))
            gf_text_format(&path, "%.*s/", (int)length, at);
        char real[PATH_MAX];
        if (is_step(at, length, "..") && realpath(path.bytes, real)) {
            gf_text_clear(&path);
            gf_text_format(&path, "%s%s", real, real[1] ? "/" : "");
        }
        at += length + (at[length] == '/');
    }
    return gf_text_finish(&path, arena);
}

static const char *short_form(gf_arena *arena, const char *working,
                              const char *folder)
{
    if (gf_file_is_same(folder, "."))
        return ".";
    const char *inside = gf_arena_format(arena, "%s/", working);
    if (gf_text_starts(folder, inside))
        folder += strlen(inside);
    return gf_path_folder(arena, folder);
}

static const char *without_scenes(const char *path)
{
    return gf_text_starts(path, SCENES) ? path + strlen(SCENES) : path;
}

static place locate(gf_arena *arena, const char *working, const char *folder)
{
    const char *path = absolute_folder(arena, working, folder);
    const char *from_working = NULL, *from_scenes = NULL;
    for (size_t end = strlen(path); end > 0; end--) {
        if (path[end - 1] != '/')
            continue;
        const char *above = gf_arena_copy(arena, path, end);
        const char *rest = without_scenes(path + end);
        if (gf_file_is_folder(gf_path_join(arena, above, GF_GOLDENS_FOLDER)))
            return (place){folder, short_form(arena, working, above), rest,
                           true};
        if (!from_working && gf_file_is_same(above, "."))
            from_working = rest;
        if (!from_scenes && rest != path + end)
            from_scenes = rest;
    }
    const char *prefix = from_working ? from_working : from_scenes;
    return (place){folder, ".", prefix ? prefix : "", from_working != NULL};
}

gf_scene_file gf_discover_folder(gf_arena *arena, const char *folder)
{
    char working[PATH_MAX];
    const place found =
        locate(arena, getcwd(working, sizeof working) ? working : "/", folder);
    return (gf_scene_file){folder, found.root, found.prefix, found.inside};
}

const char *gf_discover_goldens(gf_arena *arena)
{
    return gf_path_join(arena, gf_discover_folder(arena, ".").root,
                        GF_GOLDENS_FOLDER);
}

void gf_discover_guard_project(gf_write_guard *guard)
{
    gf_write_guard_add_goldens(guard, gf_discover_goldens(&guard->arena));
}

/* `last` spares the search for each scene of a folder. */
static gf_scene_file describe(gf_arena *arena, const char *working,
                              const char *path, place *last)
{
    const char *root = ".", *prefix = "", *file = gf_path_name(path);
    if (gf_builtin_is_path(path)) {
        file = without_scenes(path + strlen(GF_BUILTIN));
    } else {
        const char *folder = gf_path_folder(arena, path);
        if (!last->folder || !gf_text_equals(folder, last->folder))
            *last = locate(arena, working, folder);
        root = last->root;
        prefix = last->prefix;
    }
    const int stem = (int)(gf_path_extension(file) - file);
    return (gf_scene_file){path, root,
                           gf_arena_format(arena, "%s%.*s", prefix, stem, file),
                           !gf_builtin_is_path(path) && last->inside};
}

/* It may have led to a folder of scenes, which would be skipped in silence. */
static bool refuse_broken_link(const char *path, gf_diags *diags)
{
    gf_error(diags, GF_DIAG_MISSING_FILE, GF_NOWHERE,
             "'%s' is a link that leads nowhere", path);
    gf_hint(diags, "restore what it led to, or remove the link");
    return false;
}

static bool has_word_start(const char *text, const char *start)
{
    const char *at = strstr(text, start);
    while (at && at > text && (isalnum((unsigned char)at[-1]) || at[-1] == '_'))
        at = strstr(at + 1, start);
    return at != NULL;
}

/* Tells whether a file has a word that starts in one of two ways. One that
 * cannot be read counts, so that loading it says why. */
static bool mentions(const char *path, const char *word, const char *other)
{
    gf_diags ignored = {0};
    gf_blob file = {0};
    const bool found =
        !gf_file_read(path, GF_FILE_MAX_BYTES, GF_NOWHERE, &file, &ignored) ||
        has_word_start((const char *)file.bytes, word) ||
        has_word_start((const char *)file.bytes, other);
    gf_blob_clear(&file);
    gf_diags_clear(&ignored);
    return found;
}

/* An include has no entry point, and not all JSON is Shadertoy's. */
static bool is_bare_shader(const char *path)
{
    static const char *const extensions[] = {".frag", ".fs", ".fsh"};
    for (size_t i = 0; i < GF_COUNT(extensions); i++) {
        if (gf_path_has_extension(path, extensions[i]))
            return true;
    }
    if (gf_path_has_extension(path, ".glsl"))
        return mentions(path, "main", "transition");
    return gf_path_has_extension(path, ".json") &&
           mentions(path, "\"renderpass\"", "\"Shader\"");
}

static void add_matching(gf_arena *arena, const gf_strings *all,
                         bool (*matches)(const char *path), gf_strings *files)
{
    for (size_t i = 0; i < all->count; i++) {
        const char *path = all->items[i];
        if (matches(path))
            *GF_PUSH(arena, files) =
                gf_text_starts(path, "./") ? path + 2 : path;
    }
}

static void add_folder(gf_arena *arena, const char *folder, bool shaders,
                       gf_strings *files, gf_diags *diags)
{
    gf_strings all = {0};
    bool whole = gf_walk(arena, folder, "._", &all, diags);
    for (size_t i = 0; i < all.count; i++) {
        if (!gf_path_is_scene(all.items[i]) && !gf_file_exists(all.items[i]))
            whole = refuse_broken_link(all.items[i], diags);
    }
    const size_t before = files->count;
    add_matching(arena, &all, gf_path_is_scene, files);
    if (shaders && files->count == before)
        add_matching(arena, &all, is_bare_shader, files);
    if (whole && files->count == before) {
        gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
                 "there are no scenes%s in '%s'", shaders ? " or shaders" : "",
                 folder);
        gf_hint(diags, "a folder stands for its *.yaml and *.yml files that do "
                       "not begin with '_'; name a bare shader explicitly");
    }
}

static int by_name_then_order(const void *a, const void *b)
{
    const gf_scene_file *first = *(const gf_scene_file *const *)a;
    const gf_scene_file *second = *(const gf_scene_file *const *)b;
    const int order = strcmp(first->name, second->name);
    return order ? order : (first > second) - (first < second);
}

/* Takes the path from each repeat. */
static bool names_are_unique(gf_arena *arena, gf_scene_files *files,
                             gf_diags *diags)
{
    gf_scene_file **sorted = GF_NEW_ARRAY(arena, gf_scene_file *, files->count);
    for (size_t i = 0; i < files->count; i++)
        sorted[i] = &files->items[i];
    qsort(sorted, files->count, sizeof *sorted, by_name_then_order);

    bool unique = true;
    const gf_scene_file *first = NULL;
    for (size_t i = 0; i < files->count; i++) {
        gf_scene_file *file = sorted[i];
        if (!first || !gf_text_equals(first->name, file->name)) {
            first = file;
        } else if (gf_text_equals(first->path, file->path) ||
                   gf_file_is_same(first->path, file->path)) {
            file->path = NULL;
        } else {
            unique = GF_FAIL(diags, GF_DIAG_USAGE, GF_NOWHERE,
                             "'%s' and '%s' have the same name, '%s'",
                             first->path, file->path, file->name);
            gf_hint(diags, "their pictures would share a folder; rename one");
        }
    }
    return unique;
}

static bool discover(gf_arena *arena, const gf_strings *paths, bool shaders,
                     gf_scene_files *found, gf_diags *diags)
{
    *found = (gf_scene_files){0};
    char working[PATH_MAX];
    if (!getcwd(working, sizeof working)) {
        gf_error_errno(diags, GF_NOWHERE, "find", ".");
        return false;
    }
    if (!paths->count)
        return GF_FAIL(diags, GF_DIAG_USAGE, GF_NOWHERE, "no input was given");
    gf_strings files = {0};
    for (size_t i = 0; i < paths->count; i++) {
        if (gf_file_is_folder(paths->items[i]))
            add_folder(arena, paths->items[i], shaders, &files, diags);
        else
            *GF_PUSH(arena, &files) = paths->items[i];
    }

    gf_scene_files all = {0};
    place last = {0};
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        const gf_scene_file file = describe(arena, working, path, &last);
        if (gf_name_is_safe(file.name))
            *GF_PUSH(arena, &all) = file;
        else
            gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
                     "'%s' is not the name of a scene or of a folder that "
                     "exists",
                     path);
    }
    if (!names_are_unique(arena, &all, diags))
        return false;
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].path)
            *GF_PUSH(arena, found) = all.items[i];
    }
    return found->count > 0;
}

bool gf_discover(gf_arena *arena, const gf_strings *paths,
                 gf_scene_files *found, gf_diags *diags)
{
    return discover(arena, paths, false, found, diags);
}

bool gf_discover_with_shaders(gf_arena *arena, const gf_strings *paths,
                              gf_scene_files *found, gf_diags *diags)
{
    return discover(arena, paths, true, found, diags);
}
