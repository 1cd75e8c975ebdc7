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

typedef enum {
    PART_SCRIPTS,
    PART_ENTRIES,
    PART_ORIGINALS,
    PART_EXPECTED,
    PART_ACTUAL,
    PART_DIFF
} part_id;

/* The subfolders, in the order in which they are emptied. */
static const struct {
    const char *name, *extension;
} parts[] = {
    [PART_SCRIPTS] = {GF_STORE_SCRIPTS, ".js"},
    [PART_ENTRIES] = {GF_STORE_ENTRIES, ".json"},
    [PART_ORIGINALS] = {GF_STORE_ORIGINALS, ".bin"},
    [PART_EXPECTED] = {"expected", ".png"},
    [PART_ACTUAL] = {"actual", ".png"},
    [PART_DIFF] = {"diff", ".png"},
};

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

/* Appends the file's scenes to the results. */
static bool read_json(const char *folder, const char *name, gf_results *results,
                      gf_diags *diags)
{
    gf_blob blob;
    if (!read_within(folder, name, JSON_MAX_BYTES, &blob, diags)) {
        gf_hint(diags, "name a folder that 'goldframe test' has written; a run "
                       "that was killed leaves no " GF_STORE_JSON);
        return false;
    }
    const bool parsed = gf_results_parse(
        (const char *)blob.bytes, blob.size,
        gf_path_join(&results->arena, folder, name), results, diags);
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

/* Appends the names of the files in a subfolder that have its extension. */
static bool list_part(gf_arena *arena, const char *folder, part_id part,
                      gf_strings *found, gf_diags *diags)
{
    const char *path = path_within(arena, folder, parts[part].name, diags);
    gf_strings names = {0};
    if (!path || (gf_file_is_folder(path) &&
                  !gf_walk_strictly(arena, path, &names, diags)))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        if (gf_path_has_extension(names.items[i], parts[part].extension))
            *GF_PUSH(arena, found) =
                gf_path_join(arena, parts[part].name, names.items[i]);
    }
    return true;
}

/* Removes the marked files of the parts up to `last`. */
static bool remove_parts(const char *folder, part_id last,
                         gf_write_guard *guard, gf_diags *diags)
{
    gf_arena arena = {0};
    gf_strings names = {0}, stale = {0};
    bool done = true;
    for (part_id part = 0; done && part <= last; part++)
        done =
            gf_write_guard_check_folder(
                guard, gf_path_join(&arena, folder, parts[part].name), diags) &&
            list_part(&arena, folder, part, &names, diags);
    for (size_t i = 0; done && i < names.count; i++) {
        const char *path = gf_path_join(&arena, folder, names.items[i]);
        if (has_mark(&arena, path, names.items[i])) {
            *GF_PUSH(&arena, &stale) = names.items[i];
            done = gf_write_guard_check(guard, path, GF_REPLACE_PROVEN, diags);
        }
    }
    for (size_t i = 0; done && i < stale.count; i++)
        done = gf_remove_below(folder, stale.items[i], diags);
    gf_arena_clear(&arena);
    return done;
}

bool gf_store_remove(const char *folder, const char *name, gf_diags *diags)
{
    gf_arena arena = {0};
    const char *path = path_within(&arena, folder, name, diags);
    const bool removed = path && (!has_mark(&arena, path, name) ||
                                  unlink(path) == 0 || errno == ENOENT);
    if (path && !removed)
        gf_error_errno(diags, GF_NOWHERE, "remove", path);
    gf_arena_clear(&arena);
    return removed;
}

bool gf_store_remove_reports(const char *folder, gf_diags *diags)
{
    static const char *const reports[] = {GF_STORE_JSON, GF_STORE_PAGE};
    gf_arena arena = {0};
    bool removed = true;
    for (size_t i = 0; removed && i < GF_COUNT(reports); i++)
        removed = gf_store_remove(folder, reports[i], diags) &&
                  gf_store_place(&arena, folder, reports[i], diags);
    gf_arena_clear(&arena);
    return removed;
}

static bool exists_within(const char *folder, const char *name)
{
    gf_arena arena = {0};
    const bool exists = gf_file_exists(gf_path_join(&arena, folder, name));
    gf_arena_clear(&arena);
    return exists;
}

bool gf_store_has_entries(const char *folder)
{
    return exists_within(folder, GF_STORE_ENTRIES "/.");
}

bool gf_store_is_reserved(const char *name)
{
    for (size_t i = 0; i < GF_COUNT(parts); i++) {
        if (gf_text_starts(name, parts[i].name) &&
            name[strlen(parts[i].name)] == '/')
            return true;
    }
    return false;
}

static bool read_entries(const char *folder, gf_results *results,
                         gf_diags *diags)
{
    gf_strings names = {0};
    bool read = list_part(&results->arena, folder, PART_ENTRIES, &names, diags);
    for (size_t i = 0; read && i < names.count; i++)
        read = read_json(folder, names.items[i], results, diags);
    gf_results_name_suite(results);
    return read && (names.count ||
                    GF_FAIL(diags, GF_DIAG_MISSING_FILE, GF_NOWHERE,
                            "no comparison has been added to '%s'", folder));
}

bool gf_store_read_results(const char *folder, gf_results *results,
                           gf_diags *diags)
{
    return !exists_within(folder, GF_STORE_JSON) && gf_store_has_entries(folder)
               ? read_entries(folder, results, diags)
               : read_json(folder, GF_STORE_JSON, results, diags);
}

bool gf_store_gather(const char *folder, gf_results *results, gf_diags *diags)
{
    gf_write_guard guard = {0};
    const bool gathered = read_entries(folder, results, diags) &&
                          gf_store_remove_reports(folder, diags) &&
                          remove_parts(folder, PART_SCRIPTS, &guard, diags);
    gf_write_guard_clear(&guard);
    return gathered;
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

int gf_store_lock(const char *folder, gf_store_access access,
                  void (*waiting)(const char *folder), gf_diags *diags)
{
    const int fd = open_writable(folder, diags);
    const int kind = access == GF_STORE_SHARED ? LOCK_SH : LOCK_EX;
    /* Where a folder cannot be locked, as on NFS, two runs still cannot replace
     * each other's files: they fail in gf_store_place(). */
    if (fd >= 0 && flock(fd, kind | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (waiting)
            waiting(folder);
        while (flock(fd, kind) != 0 && errno == EINTR) {
        }
    }
    return fd;
}

int gf_store_claim(const char *folder, gf_write_guard *guard,
                   void (*waiting)(const char *folder), gf_diags *diags)
{
    if (!gf_write_guard_check_folder(guard, folder, diags))
        return -1;
    const int fd = gf_store_lock(folder, GF_STORE_EXCLUSIVE, waiting, diags);
    if (fd < 0) {
        gf_hint(diags, "results go there; choose another folder with --out");
        return -1;
    }
    /* The reports go first: if this run is killed, none may speak for it. No
     * scene can read them. */
    if (gf_store_remove_reports(folder, diags) &&
        remove_parts(folder, PART_DIFF, guard, diags))
        return fd;
    close(fd);
    return -1;
}
