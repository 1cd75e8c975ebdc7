#include "harness/walk.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

bool gf_walk(gf_arena *arena, const char *folder, const char *skipped,
             gf_strings *paths, gf_diags *diags)
{
    char *const roots[] = {gf_arena_format(arena, "%s", folder), NULL};
    FTS *tree = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!tree) {
        gf_error_errno(diags, GF_NOWHERE, "read the folder", folder);
        return false;
    }
    bool whole = true;
    for (FTSENT *entry; (entry = fts_read(tree));) {
        const int kind = entry->fts_info;
        if (entry->fts_level > 0 && strchr(skipped, entry->fts_name[0])) {
            fts_set(tree, entry, FTS_SKIP);
        } else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS) {
            errno = entry->fts_errno;
            gf_error_errno(diags, GF_NOWHERE, "read", entry->fts_path);
            whole = false;
        } else if (kind != FTS_D && kind != FTS_DP && kind != FTS_DC) {
            *GF_PUSH(arena, paths) =
                gf_arena_format(arena, "%s", entry->fts_path);
        }
    }
    fts_close(tree);
    return whole;
}

bool gf_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static int by_bytes(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void gf_strings_sort(gf_strings *strings)
{
    if (strings->count)
        qsort(strings->items, strings->count, sizeof *strings->items, by_bytes);
}

bool gf_strings_have(const gf_strings *strings, const char *string)
{
    return strings->count && bsearch(&string, strings->items, strings->count,
                                     sizeof *strings->items, by_bytes);
}
