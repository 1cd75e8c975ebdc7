#include "base/file.h"

#include "base/builtin.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

void gf_blob_clear(gf_blob *blob)
{
    free(blob->bytes);
    *blob = (gf_blob){0};
}

int gf_file_open(const char *path, gf_span origin, size_t *size_bytes,
                 gf_diags *diags)
{
    /* Without O_NONBLOCK, opening a pipe waits for a writer. */
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) != 0) {
        gf_error_errno(diags, origin, "read", path);
    } else if (!S_ISREG(status.st_mode)) {
        gf_error(diags, GF_DIAG_IO, origin, "cannot read '%s': it is %s", path,
                 S_ISDIR(status.st_mode) ? "a folder, not a file"
                                         : "a pipe or a device, not a file");
    } else {
        *size_bytes = (size_t)status.st_size;
        return fd;
    }
    if (fd >= 0)
        close(fd);
    return -1;
}

/* Fills `blob`, which shrinks if the file has. Sets errno on failure. */
static bool read_all(int fd, size_t size_bytes, gf_blob *blob)
{
    blob->bytes = malloc(size_bytes + 1);
    if (!blob->bytes)
        return false;
    while (blob->size < size_bytes) {
        const ssize_t got =
            read(fd, blob->bytes + blob->size, size_bytes - blob->size);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return false;
        blob->size += got < 0 ? 0 : (size_t)got;
    }
    blob->bytes[blob->size] = 0;
    return true;
}

static bool read_builtin(const char *path, gf_span origin, gf_blob *blob,
                         gf_diags *diags)
{
    const gf_builtin *file = gf_builtin_find(path);
    if (!file)
        return GF_FAIL(diags, GF_DIAG_MISSING_FILE, origin,
                       "cannot read '%s': no such file is built in", path);
    blob->size = (size_t)(file->end - file->start);
    blob->bytes = gf_memory_require(malloc(blob->size + 1));
    memcpy(blob->bytes, file->start, blob->size + 1);
    return true;
}

bool gf_file_read(const char *path, size_t limit_bytes, gf_span origin,
                  gf_blob *blob, gf_diags *diags)
{
    *blob = (gf_blob){0};
    if (gf_builtin_is_path(path))
        return read_builtin(path, origin, blob, diags);

    size_t size = 0;
    const int fd = gf_file_open(path, origin, &size, diags);
    if (fd < 0)
        return false;
    if (size > limit_bytes) {
        gf_error(diags, GF_DIAG_LIMIT, origin,
                 "'%s' has %zu bytes; the limit for such a file is %zu MiB",
                 path, size, limit_bytes >> 20);
    } else if (!read_all(fd, size, blob)) {
        gf_error_errno(diags, origin, "read", path);
        gf_blob_clear(blob);
    }
    close(fd);
    return blob->bytes != NULL;
}

bool gf_file_exists(const char *path)
{
    return gf_builtin_is_path(path) ? gf_builtin_find(path) != NULL
                                    : access(path, F_OK) == 0;
}

bool gf_file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

uint64_t gf_file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

bool gf_file_is_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool gf_file_make_folders(const char *path, gf_diags *diags)
{
    if (gf_file_is_folder(path))
        return true;
    char *partial = gf_memory_require(strdup(path));
    bool made = true;
    size_t end = 0;
    do {
        end += strspn(path + end, "/");
        end += strcspn(path + end, "/");
        partial[end] = '\0';
        if (mkdir(partial, 0777) != 0) {
            const int reason = errno;
            made = gf_file_is_folder(partial);
            errno = reason == EEXIST ? ENOTDIR : reason;
        }
        if (!made)
            gf_error_errno(diags, GF_NOWHERE, "create the folder", partial);
        partial[end] = path[end];
    } while (made && path[end]);
    free(partial);
    return made;
}

bool gf_file_write_all(int fd, const void *bytes, size_t size_bytes)
{
    const char *next = bytes;
    while (size_bytes) {
        const ssize_t put = write(fd, next, size_bytes);
        if (put < 0 && errno != EINTR)
            return false;
        if (put > 0) {
            next += put;
            size_bytes -= (size_t)put;
        }
    }
    return true;
}

/* Renaming over /dev/null or a pipe would replace it for every program. */
static bool can_replace(const char *path, gf_diags *diags)
{
    struct stat status;
    if (stat(path, &status) != 0 || S_ISREG(status.st_mode))
        return true;
    return GF_FAIL(diags, GF_DIAG_IO, GF_NOWHERE,
                   "cannot write '%s': it is %s, not a file", path,
                   S_ISDIR(status.st_mode) ? "a folder" : "a pipe or a device");
}

bool gf_atomic_file_open(gf_atomic_file *file, const char *path,
                         gf_diags *diags)
{
    *file = (gf_atomic_file){.fd = -1};
    if (!can_replace(path, diags))
        return false;

    /* Process ids repeat between the machines that share a folder. */
    unsigned long long unique = (unsigned long long)getpid();
    (void)!getrandom(&unique, sizeof unique, 0);
    gf_arena arena = {0};
    const char *folder = gf_path_folder(&arena, path);
    gf_text hidden = {0};
    gf_text_format(&hidden, "%s/.%016llx" GF_ATOMIC_FILE_SUFFIX, folder,
                   unique);
    file->hidden_path = hidden.bytes;
    file->path = gf_memory_require(strdup(path));

    /* A nameless file gets its name through /proc. */
    if (access("/proc/self/fd", X_OK) == 0)
        file->fd = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    gf_arena_clear(&arena);
    if (file->fd < 0) {
        file->fd =
            open(hidden.bytes, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
        file->named = file->fd >= 0;
    }
    if (file->fd >= 0)
        return true;
    gf_error_errno(diags, GF_NOWHERE, "write", path);
    gf_atomic_file_discard(file);
    return false;
}

/* Sets errno on failure. */
static bool publish(gf_atomic_file *file)
{
    if (!file->named) {
        char self[32];
        snprintf(self, sizeof self, "/proc/self/fd/%d", file->fd);
        if (!linkat(AT_FDCWD, self, AT_FDCWD, file->path, AT_SYMLINK_FOLLOW))
            return true;
        if (linkat(AT_FDCWD, self, AT_FDCWD, file->hidden_path,
                   AT_SYMLINK_FOLLOW) != 0)
            return false;
        file->named = true;
    }
    /* A network file system may report a failed write only now. */
    const int closed = close(file->fd);
    file->fd = -1;
    if (closed != 0 || rename(file->hidden_path, file->path) != 0)
        return false;
    file->named = false;
    return true;
}

bool gf_atomic_file_commit(gf_atomic_file *file, gf_write_mode mode,
                           gf_diags *diags)
{
    const bool done =
        (mode == GF_WRITE_FAST || fsync(file->fd) == 0) && publish(file);
    if (!done)
        gf_error_errno(diags, GF_NOWHERE, "write", file->path);
    gf_atomic_file_discard(file);
    return done;
}

void gf_atomic_file_discard(gf_atomic_file *file)
{
    if (file->path && file->fd >= 0)
        close(file->fd);
    if (file->named)
        unlink(file->hidden_path);
    free(file->path);
    free(file->hidden_path);
    *file = (gf_atomic_file){.fd = -1};
}

bool gf_file_write(const char *path, const void *bytes, size_t size_bytes,
                   gf_write_mode mode, gf_diags *diags)
{
    gf_atomic_file file;
    if (!gf_atomic_file_open(&file, path, diags))
        return false;
    if (gf_file_write_all(file.fd, bytes, size_bytes))
        return gf_atomic_file_commit(&file, mode, diags);
    gf_error_errno(diags, GF_NOWHERE, "write", path);
    gf_atomic_file_discard(&file);
    return false;
}
