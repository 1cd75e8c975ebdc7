#include "output/write_guard.h"

#include "base/path.h"
#include "base/real_path.h"
#include "base/text.h"
#include "image/png_write.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { IDENTITY_BYTES = 40 };

static bool identify(const char *path, char identity[IDENTITY_BYTES])
{
    struct stat status;
    if (stat(path, &status) != 0 || S_ISDIR(status.st_mode))
        return false;
    snprintf(identity, IDENTITY_BYTES, "%llx:%llx",
             (unsigned long long)status.st_dev,
             (unsigned long long)status.st_ino);
    return true;
}

void gf_write_guard_add_input(gf_write_guard *guard, const char *path)
{
    char identity[IDENTITY_BYTES];
    size_t index = 0;
    if (!identify(path, identity) ||
        gf_string_map_get(&guard->identities, identity, &index))
        return;
    gf_arena *arena = &guard->arena;
    gf_string_map_put(arena, &guard->identities,
                      gf_arena_format(arena, "%s", identity),
                      guard->inputs.count);
    *GF_PUSH(arena, &guard->inputs) = gf_arena_format(arena, "%s", path);
}

/* With "--goldens .", the results and everything else lie among the goldens,
 * which then have only their notes to protect them. */
void gf_write_guard_add_goldens(gf_write_guard *guard, const char *folder)
{
    const char *real = gf_real_path(&guard->arena, folder);
    if (gf_strings_have(&guard->goldens, real) ||
        (!gf_text_equals(gf_path_name(real), GF_GOLDENS_FOLDER) &&
         gf_real_path_holds(real, gf_real_path(&guard->arena, "."))))
        return;
    *GF_PUSH(&guard->arena, &guard->goldens) = real;
    gf_strings_sort(&guard->goldens);
}

bool gf_write_guard_complete(gf_write_guard *guard, gf_diags *diags)
{
    if (guard->find_inputs) {
        guard->inputs_unknown = !guard->find_inputs(guard, guard->context);
        guard->find_inputs = NULL;
    }
    return !guard->inputs_unknown ||
           GF_FAIL(diags, GF_DIAG_CRASH, GF_NOWHERE,
                   "stopped before the inputs of the run were known");
}

/* A scene's folder of goldens may be a link to somewhere else, so each folder
 * on the way counts, unless a later ".." leaves it again. */
static bool is_among_goldens(const gf_write_guard *guard, gf_arena *arena,
                             const char *folder)
{
    for (;; folder = gf_path_folder(arena, folder)) {
        const char *real = gf_real_path(arena, folder);
        for (size_t i = 0; i < guard->goldens.count; i++) {
            if (gf_real_path_holds(guard->goldens.items[i], real))
                return true;
        }
        if (!strchr(folder + 1, '/') ||
            gf_text_equals(gf_path_name(folder), ".."))
            return false;
    }
}

static bool refuse(gf_diags *diags, const char *path, const char *reason)
{
    gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE, "will not write '%s': %s", path,
             reason);
    return false;
}

static bool refuse_golden(gf_diags *diags, const char *path, const char *reason)
{
    refuse(diags, path, reason);
    gf_hint(diags, "choose another place; only 'test --update' and 'approve' "
                   "write goldens");
    return false;
}

bool gf_write_guard_check_folder(const gf_write_guard *guard,
                                 const char *folder, gf_diags *diags)
{
    gf_arena arena = {0};
    const bool among =
        guard->goldens.count && is_among_goldens(guard, &arena, folder);
    gf_arena_clear(&arena);
    return !among || refuse_golden(diags, folder, "that folder is for goldens");
}

static bool has_clip_mark(const char *path, off_t size)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return false;
    char bytes[GF_CLIP_MARK_WITHIN_BYTES];
    const off_t starts[] = {0, size > GF_CLIP_MARK_WITHIN_BYTES
                                   ? size - GF_CLIP_MARK_WITHIN_BYTES
                                   : 0};
    bool found = false;
    for (size_t i = 0; i < GF_COUNT(starts) && !found; i++) {
        const ssize_t got = pread(fd, bytes, sizeof bytes, starts[i]);
        found = got > 0 &&
                memmem(bytes, (size_t)got, GF_CLIP_MARK, strlen(GF_CLIP_MARK));
    }
    close(fd);
    return found;
}

/* goldframe makes no links, so none is its own, wherever it leads. */
static bool may_replace(gf_arena *arena, const char *path,
                        const struct stat *status, gf_replace_rule rule)
{
    if (rule == GF_REPLACE_NAMED)
        return true;
    if (!S_ISREG(status->st_mode))
        return false;
    if (rule == GF_REPLACE_DIFF)
        return gf_png_read_note(arena, path, GF_NOTE_DIFF) != NULL;
    return rule != GF_REPLACE_RENDERED ||
           gf_png_read_note(arena, path, GF_NOTE_STAMP) ||
           has_clip_mark(path, status->st_size);
}

/* Another project's goldens may have lost their notes to a PNG optimiser. */
static bool is_golden(gf_arena *arena, const char *path, gf_replace_rule rule)
{
    return gf_png_read_note(arena, path, GF_NOTE_SOURCE) ||
           (rule == GF_REPLACE_NAMED && gf_path_has_extension(path, ".png") &&
            strstr(gf_real_path(arena, path), "/" GF_GOLDENS_FOLDER "/"));
}

bool gf_write_guard_check_not_input(gf_write_guard *guard, const char *path,
                                    gf_diags *diags)
{
    char identity[IDENTITY_BYTES];
    size_t input = 0;
    if (!gf_write_guard_complete(guard, diags))
        return false;
    if (identify(path, identity) &&
        gf_string_map_get(&guard->identities, identity, &input)) {
        gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
                 "the output would replace '%s', which this run reads",
                 guard->inputs.items[input]);
        gf_hint(diags, "choose another place for the output, or let the input "
                       "be a copy");
        return false;
    }
    return true;
}

static bool check_existing(gf_write_guard *guard, gf_arena *arena,
                           const char *path, const struct stat *status,
                           gf_replace_rule rule, gf_diags *diags)
{
    if (!gf_write_guard_check_not_input(guard, path, diags))
        return false;
    if (rule != GF_REPLACE_GOLDEN && is_golden(arena, path, rule))
        return refuse_golden(diags, path, "it is a golden");
    if (may_replace(arena, path, status, rule))
        return true;
    refuse(diags, path,
           S_ISLNK(status->st_mode)
               ? "a link is there, which goldframe did not make"
               : "the file that is there is not one that this command wrote");
    gf_hint(diags, "move or delete it, or choose another place");
    return false;
}

bool gf_write_guard_check_file(gf_write_guard *guard, const char *path,
                               gf_replace_rule rule, gf_diags *diags)
{
    gf_arena arena = {0};
    struct stat status;
    bool exists = lstat(path, &status) == 0;
    /* "new/../a.png" leads to a file once its folders have been made. */
    if (!exists && strstr(path, "/..")) {
        path = gf_path_join(&arena,
                            gf_real_path(&arena, gf_path_folder(&arena, path)),
                            gf_path_name(path));
        exists = lstat(path, &status) == 0;
    }
    const bool allowed =
        !exists || check_existing(guard, &arena, path, &status, rule, diags);
    gf_arena_clear(&arena);
    return allowed;
}

bool gf_write_guard_check(gf_write_guard *guard, const char *path,
                          gf_replace_rule rule, gf_diags *diags)
{
    gf_arena arena = {0};
    const bool allowed = (rule == GF_REPLACE_GOLDEN ||
                          gf_write_guard_check_folder(
                              guard, gf_path_folder(&arena, path), diags)) &&
                         gf_write_guard_check_file(guard, path, rule, diags);
    gf_arena_clear(&arena);
    return allowed;
}

void gf_write_guard_clear(gf_write_guard *guard)
{
    gf_arena_clear(&guard->arena);
    *guard = (gf_write_guard){0};
}
