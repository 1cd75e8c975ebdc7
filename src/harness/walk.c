/* fts(3) would do, but glibc's crashes when it runs out of memory. */
#include "harness/walk.h"

#include "base/path.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    gf_arena *arena;
    const char *top, *skipped;
    bool strict;
    gf_strings *found;
    gf_diags *diags;
} walker;

/* The folders that lead to a place, by which a link back to one is known. */
typedef struct ancestor {
    struct stat status;
    const struct ancestor *parent;
} ancestor;

/* Sets errno on failure. */
static bool list_folder(const walker *self, const char *folder,
                        gf_strings *paths)
{
    DIR *stream = opendir(folder);
    if (!stream)
        return false;
    const char *slash = gf_text_ends(folder, "/") ? "" : "/";
    for (const struct dirent *entry; errno = 0, entry = readdir(stream);) {
        const char *name = entry->d_name;
        if (!gf_text_equals(name, ".") && !gf_text_equals(name, "..") &&
            !strchr(self->skipped, name[0]))
            *GF_PUSH(self->arena, paths) =
                gf_arena_format(self->arena, "%s%s%s", folder, slash, name);
    }
    const int reason = errno;
    closedir(stream);
    gf_strings_sort(paths);
    errno = reason;
    return !reason;
}

static bool refuse(const walker *self, const char *path)
{
    const int reason = errno;
    struct stat status;
    /* It may have led to a folder, whose files would be skipped in silence. */
    if (reason == ENOENT && lstat(path, &status) == 0) {
        gf_error(self->diags, GF_DIAG_MISSING_FILE, GF_NOWHERE,
                 "'%s' is a link that leads nowhere", path);
        gf_hint(self->diags, "restore what it led to, or remove the link");
        return false;
    }
    errno = reason;
    gf_error_errno(self->diags, GF_NOWHERE, "read", path);
    return false;
}

static bool visit(const walker *self, const char *path, const ancestor *parent)
{
    ancestor here = {.parent = parent};
    const bool follows = !self->strict || !parent;
    if ((follows ? stat : lstat)(path, &here.status) != 0)
        return refuse(self, path);
    if (!S_ISDIR(here.status.st_mode)) {
        const char *name = path + strlen(self->top);
        if (!self->strict || S_ISREG(here.status.st_mode))
            *GF_PUSH(self->arena, self->found) =
                self->strict ? name + strspn(name, "/") : path;
        return true;
    }
    for (; parent; parent = parent->parent) {
        if (parent->status.st_dev == here.status.st_dev &&
            parent->status.st_ino == here.status.st_ino)
            return true;
    }
    gf_strings paths = {0};
    bool whole = list_folder(self, path, &paths) || refuse(self, path);
    for (size_t i = 0; i < paths.count; i++)
        whole &= visit(self, paths.items[i], &here);
    return whole;
}

bool gf_walk(gf_arena *arena, const char *folder, const char *skipped,
             gf_strings *paths, gf_diags *diags)
{
    return visit(&(walker){arena, folder, skipped, false, paths, diags},
                 gf_arena_format(arena, "%s", folder), NULL);
}

bool gf_walk_strictly(gf_arena *arena, const char *folder, gf_strings *names,
                      gf_diags *diags)
{
    return visit(&(walker){arena, folder, "", true, names, diags},
                 gf_arena_format(arena, "%s", folder), NULL);
}

bool gf_remove_below(const char *top, const char *name, gf_diags *diags)
{
    gf_arena arena = {0};
    const char *path = gf_path_join(&arena, top, name);
    const bool removed = unlink(path) == 0 || errno == ENOENT;
    if (!removed)
        gf_error_errno(diags, GF_NOWHERE, "remove", path);
    while (strchr(name, '/')) {
        name = gf_path_folder(&arena, name);
        if (rmdir(gf_path_join(&arena, top, name)) != 0)
            break;
    }
    gf_arena_clear(&arena);
    return removed;
}
