#include "harness/results/store.h"

#include "base/path.h"
#include "base/text.h"
#include "harness/results/results_json.h"
#include "harness/walk.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MARK_WITHIN_BYTES = 80, JSON_MAX_BYTES = 256 << 20 };

/* Returns NULL with an error if the path to the file leads through a link. */
static const char *path_within(gf_arena *arena, const char *folder,
                               const char *name, gf_diags *diags)
{
    const char *path = gf_arena_format(arena, "%s/%s", folder, name);
    for (size_t end = strlen(folder); path[end];) {
        end += 1 + strcspn(path + end + 1, "/");
        const char *step = gf_arena_copy(arena, path, end);
        struct stat status;
        if (lstat(step, &status) != 0)
            break;
        if (S_ISLNK(status.st_mode)) {
            gf_error(diags, GF_DIAG_IO, GF_NOWHERE,
                     "'%s' is a link, which a results folder must not hold",
                     step);
            return NULL;
        }
    }
    return path;
}

const char *gf_store_place(gf_arena *arena, const char *folder,
                           const char *name, gf_diags *diags)
{
    const char *path = path_within(arena, folder, name, diags);
    if (path && gf_file_exists(path)) {
        gf_error(diags, GF_DIAG_IO, GF_NOWHERE,
                 "cannot write '%s': goldframe did not write the file that is "
                 "there",
                 path);
        gf_hint(diags, "move it, or choose another folder with --out");
        return NULL;
    }
    return path && gf_file_make_folders(gf_path_folder(arena, path), diags)
               ? path
               : NULL;
}

bool gf_store_write(const char *folder, const char *name, const void *bytes,
                    size_t size_bytes, gf_diags *diags)
{
    gf_arena arena = {0};
    const char *path = gf_store_place(&arena, folder, name, diags);
    const bool written =
        path && gf_file_write(path, bytes, size_bytes, GF_WRITE_FAST, diags);
    gf_arena_clear(&arena);
    return written;
}

static bool read_within(const char *folder, const char *name,
                        size_t limit_bytes, gf_blob *blob, gf_diags *diags)
{
    *blob = (gf_blob){0};
    gf_arena arena = {0};
    const char *path = path_within(&arena, folder, name, diags);
    const bool read =
        path && gf_file_read(path, limit_bytes, GF_NOWHERE, blob, diags);
    gf_arena_clear(&arena);
    return read;
}

bool gf_store_read(const char *folder, const char *name, gf_blob *blob,
                   gf_diags *diags)
{
    return read_within(folder, name, GF_FILE_MAX_BYTES, blob, diags);
}

bool gf_store_read_results(const char *folder, gf_results *results,
                           gf_diags *diags)
{
    gf_blob blob;
    if (!read_within(folder, GF_STORE_JSON, JSON_MAX_BYTES, &blob, diags)) {
        gf_hint(diags, "name a folder that 'goldframe test' has written; a run "
                       "that was killed leaves no " GF_STORE_JSON);
        return false;
    }
    const bool parsed = gf_results_parse(
        (const char *)blob.bytes, blob.size,
        gf_path_join(&results->arena, folder, GF_STORE_JSON), results, diags);
    gf_blob_clear(&blob);
    return parsed;
}

static bool has_mark(gf_arena *arena, const char *path, const char *name)
{
    if (gf_path_has_extension(name, ".png")) {
        const char *note = gf_png_read_note(arena, path, GF_STORE_MARK);
        return note && gf_text_equals(note, name);
    }
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    if (fd < 0)
        return false;
    char start[MARK_WITHIN_BYTES + 1] = {0};
    const bool marked = pread(fd, start, MARK_WITHIN_BYTES, 0) > 0 &&
                        strstr(start, "\"" GF_STORE_MARK "\"");
    close(fd);
    return marked;
}

/* Appends the names of the marked files in one part of the folder. */
static bool list_stale(gf_arena *arena, const char *folder, const char *part,
                       gf_strings *stale, gf_diags *diags)
{
    const char *path = path_within(arena, folder, part, diags);
    const char *extension =
        gf_text_equals(part, GF_STORE_SCRIPTS) ? ".js" : ".png";
    gf_strings names = {0};
    if (!path || (gf_file_is_folder(path) &&
                  !gf_walk_strictly(arena, path, &names, diags)))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        const char *name =
            gf_arena_format(arena, "%s/%s", part, names.items[i]);
        if (gf_path_has_extension(name, extension) &&
            has_mark(arena, gf_path_join(arena, folder, name), name))
            *GF_PUSH(arena, stale) = name;
    }
    return true;
}

static bool remove_stale_pictures(gf_arena *arena, const char *folder,
                                  gf_write_guard *guard, gf_diags *diags)
{
    gf_strings stale = {0};
    bool done = list_stale(arena, folder, GF_STORE_SCRIPTS, &stale, diags);
    for (const char *const *part = gf_artifact_names; done && *part; part++)
        done = gf_write_guard_check_folder(
                   guard, gf_path_join(arena, folder, *part), diags) &&
               list_stale(arena, folder, *part, &stale, diags);
    for (size_t i = 0; done && i < stale.count; i++)
        done = gf_write_guard_check(guard,
                                    gf_path_join(arena, folder, stale.items[i]),
                                    GF_REPLACE_PROVEN, diags);
    for (size_t i = 0; done && i < stale.count; i++)
        done = gf_remove_below(folder, stale.items[i], diags);
    return done;
}

/* The reports go first: if this run is killed, none may speak for it. No scene
 * can read them. */
static bool remove_stale(const char *folder, gf_write_guard *guard,
                         gf_diags *diags)
{
    static const char *const reports[] = {GF_STORE_JSON, GF_STORE_PAGE};
    gf_arena arena = {0};
    bool removed = true;
    for (size_t i = 0; removed && i < GF_COUNT(reports); i++) {
        const char *name = reports[i];
        removed =
            (!has_mark(&arena, gf_path_join(&arena, folder, name), name) ||
             gf_remove_below(folder, name, diags)) &&
            gf_store_place(&arena, folder, name, diags);
    }
    removed = removed && remove_stale_pictures(&arena, folder, guard, diags);
    gf_arena_clear(&arena);
    return removed;
}

static int open_writable(const char *folder, gf_diags *diags)
{
    if (!gf_file_make_folders(folder, diags))
        return -1;
    const int fd = access(folder, W_OK) == 0
                       ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
                       : -1;
    if (fd < 0)
        gf_error_errno(diags, GF_NOWHERE, "write in", folder);
    return fd;
}

int gf_store_claim(const char *folder, gf_write_guard *guard,
                   void (*waiting)(const char *folder), gf_diags *diags)
{
    if (!gf_write_guard_check_folder(guard, folder, diags))
        return -1;
    const int fd = open_writable(folder, diags);
    if (fd < 0) {
        gf_hint(diags, "results go there; choose another folder with --out");
        return -1;
    }
    /* Where a folder cannot be locked, as on NFS, two runs still cannot replace
     * each other's files: they fail in gf_store_place(). */
    if (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        waiting(folder);
        flock(fd, LOCK_EX);
    }
    if (remove_stale(folder, guard, diags))
        return fd;
    close(fd);
    return -1;
}
