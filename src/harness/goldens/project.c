#include "harness/goldens/project.h"

#include "base/builtin.h"
#include "base/path.h"
#include "base/real_path.h"
#include "base/text.h"
#include "harness/run/discover.h"
#include "image/png_write.h"

#include <glob.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#define NO_ID "-"

enum { ID_DIGITS = 32, ID_FILE_MAX_BYTES = 1 << 20 };

/* Links are kept where they can be, so that scenes/ may be one. */
static const char *with_last_name(gf_arena *arena, const char *folder)
{
    const char *name = gf_path_name(folder);
    return strlen(name) <= 2 && !name[strspn(name, ".")]
               ? gf_real_path(arena, folder)
               : folder;
}

/* The root is the working folder if no reference_images/ marks it, so where the
 * goldens lie outside it, the scene's own place is the better guide. */
gf_project gf_project_of(gf_arena *arena, const char *goldens,
                         const gf_scene_result *scene)
{
    const char *folder = gf_path_folder(arena, scene->path);
    const bool present =
        !gf_builtin_is_path(scene->path) && gf_file_is_folder(folder);
    const char *root = gf_real_path(
        arena,
        !present && gf_text_equals(gf_path_name(goldens), GF_GOLDENS_FOLDER)
            ? gf_path_folder(arena, goldens)
            : gf_discover_folder(arena, present ? folder : ".").root);
    if (!present || gf_real_path_holds(root, gf_real_path(arena, goldens)))
        return (gf_project){.folder = root};

    for (const char *at = scene->name; (at = strchr(at, '/')); at++)
        folder = gf_path_folder(arena, with_last_name(arena, folder));
    folder = with_last_name(arena, folder);
    const bool in_scenes = gf_text_equals(gf_path_name(folder), "scenes");
    folder =
        gf_real_path(arena, in_scenes ? gf_path_folder(arena, folder) : folder);
    return (gf_project){folder, !in_scenes && !gf_text_equals(folder, root)};
}

static const char *read_id(gf_arena *arena, const char *folder)
{
    gf_diags ignored = {0};
    gf_blob blob;
    const bool valid =
        gf_file_read(gf_path_join(arena, folder, GF_PROJECT_ID_FILE),
                     ID_FILE_MAX_BYTES, GF_NOWHERE, &blob, &ignored) &&
        strspn((const char *)blob.bytes, "0123456789abcdef") == ID_DIGITS;
    const char *id =
        valid ? gf_arena_copy(arena, (const char *)blob.bytes, ID_DIGITS)
              : NULL;
    gf_blob_clear(&blob);
    gf_diags_clear(&ignored);
    return id;
}

/* Workers may race; the first to give its file the name wins. */
static void create_id(gf_arena *arena, const char *folder)
{
    const char *path = gf_path_join(arena, folder, GF_PROJECT_ID_FILE);
    unsigned long long random[2];
    if (gf_file_exists(path) ||
        getrandom(random, sizeof random, 0) != sizeof random)
        return;
    const char *text =
        gf_arena_format(arena,
                        "%016llx%016llx\nThis marks the project's goldens in a "
                        "shared folder. Commit it.\n",
                        random[0], random[1]);
    const char *own_path = gf_arena_format(
        arena, "%s.%llx" GF_ATOMIC_FILE_SUFFIX, path, random[0]);
    gf_diags ignored = {0};
    if (gf_file_write(own_path, text, strlen(text), GF_WRITE_DURABLE,
                      &ignored)) {
        (void)!link(own_path, path);
        unlink(own_path);
    }
    gf_diags_clear(&ignored);
}

const char *gf_project_note(gf_arena *arena, gf_project project,
                            const char *path)
{
    const char *from = gf_real_path(arena, gf_path_folder(arena, path));
    const char *id = NULL;
    if (!gf_real_path_holds(project.folder, from)) {
        if (!project.loose)
            create_id(arena, project.folder);
        id = read_id(arena, project.folder);
    }
    return gf_arena_format(arena, "%s %s", id ? id : NO_ID,
                           gf_real_path_relative(arena, from, project.folder));
}

/* Tells whether `folder` holds the project that wrote the goldens in `goldens`.
 */
static bool is_still_there(gf_arena *arena, const char *folder, const char *id,
                           const char *goldens)
{
    const char *its_id = read_id(arena, folder);
    if (!gf_text_equals(id, NO_ID))
        return its_id && gf_text_equals(its_id, id);
    return gf_file_is_folder(gf_path_join(arena, folder, "scenes")) &&
           gf_real_path_holds(gf_path_join(arena, folder, GF_GOLDENS_FOLDER),
                              goldens);
}

gf_owner gf_project_owner(gf_arena *arena, gf_project project, const char *name,
                          const char *path)
{
    const char *note = gf_png_read_note(arena, path, GF_NOTE_PROJECT);
    const char *space = note ? strchr(note, ' ') : NULL;
    if (!space)
        return GF_OWNER_UNNOTED;
    const char *from = gf_real_path(arena, gf_path_folder(arena, path));
    const char *noted =
        gf_real_path(arena, gf_path_join(arena, from, space + 1));
    const bool here = gf_text_equals(noted, project.folder);
    const bool in_use_there =
        !here && gf_project_find_source(arena, noted, name, path);

    const char *id = gf_arena_copy(arena, note, (size_t)(space - note));
    const char *own_id = read_id(arena, project.folder);
    if (own_id && gf_text_equals(id, own_id))
        return in_use_there ? GF_OWNER_COPY : GF_OWNER_THIS;
    const bool has_id = !gf_text_equals(id, NO_ID);
    if (here && !has_id)
        return GF_OWNER_THIS;
    if (in_use_there || (has_id && !gf_real_path_holds(project.folder, from)))
        return GF_OWNER_OTHER;
    /* A golden that has been copied elsewhere is free to be adopted. */
    return !here && is_still_there(arena, noted, id, from) ? GF_OWNER_OTHER
                                                           : GF_OWNER_UNKNOWN;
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

static const char *broken_link_above(gf_arena *arena, const char *path)
{
    struct stat status;
    do
        path = gf_path_folder(arena, path);
    while (lstat(path, &status) != 0 && strchr(path + 1, '/'));
    return lstat(path, &status) == 0 && stat(path, &status) != 0 ? path : NULL;
}

/* A golden says which kind of file it shows, since a.frag often outlives
 * a.yaml. */
const char *gf_project_find_source(gf_arena *arena, const char *root,
                                   const char *name, const char *golden)
{
    const char *source = gf_png_read_note(arena, golden, GF_NOTE_SOURCE);
    const char *endings[] = {".yaml", ".yml", ".*"};
    if (source)
        endings[2] = literal(arena, gf_path_extension(source));
    const char *stems[] = {gf_arena_format(arena, "scenes/%s", name), name};
    const char *found = NULL;
    for (size_t s = 0; s < GF_COUNT(stems) && !found; s++) {
        const char *stem = gf_path_join(arena, root, stems[s]);
        for (size_t e = 0; e < GF_COUNT(endings) && !found; e++)
            found = first_match(arena, gf_arena_format(arena, "%s%s",
                                                       literal(arena, stem),
                                                       endings[e]));
        found = found ? found : broken_link_above(arena, stem);
    }
    return found;
}
