#include "harness/walk.h"

#include "base/path.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool walk(gf_arena *arena, const char *folder, const char *skipped,
                 bool strict, gf_strings *found, gf_diags *diags)
{
    char *const roots[] = {gf_arena_format(arena, "%s", folder), NULL};
    const int links = strict ? FTS_PHYSICAL | FTS_COMFOLLOW : FTS_LOGICAL;
    FTS *tree = fts_open(roots, links | FTS_NOCHDIR, by_name);
    if (!tree) {
        gf_error_errno(diags, GF_NOWHERE, "read the folder", folder);
        return false;
    }
    bool whole = true;
    for (FTSENT *entry; (entry = fts_read(tree));) {
        const int kind = entry->fts_info;
        const char *path = entry->fts_path;
        if (entry->fts_level > 0 && strchr(skipped, entry->fts_name[0])) {
            fts_set(tree, entry, FTS_SKIP);
        } else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS) {
            errno = entry->fts_errno;
            gf_error_errno(diags, GF_NOWHERE, "read", path);
            whole = false;
        } else if (strict && kind == FTS_F) {
            path += strlen(folder);
            *GF_PUSH(arena, found) =
                gf_arena_format(arena, "%s", path + strspn(path, "/"));
        } else if (!strict && kind != FTS_D && kind != FTS_DP &&
                   kind != FTS_DC) {
            *GF_PUSH(arena, found) = gf_arena_format(arena, "%s", path);
        }
    }
    fts_close(tree);
    return whole;
}

bool gf_walk(gf_arena *arena, const char *folder, const char *skipped,
             gf_strings *paths, gf_diags *diags)
{
    return walk(arena, folder, skipped, false, paths, diags);
}

bool gf_walk_strictly(gf_arena *arena, const char *folder, gf_strings *names,
                      gf_diags *diags)
{
    return walk(arena, folder, "", true, names, diags);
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
