#include "output/sequences/sequence.h"

#include "base/real_path.h"
#include "image/png_format.h"
#include "output/sequences/stamp.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { STAMP_WITHIN_BYTES = 256 };
enum { STRETCH = 1 << 30, CLAIM_TRIES = 40, CLAIM_PAUSE_MICROSECONDS = 50000 };

bool gf_sequence_list(gf_arena *arena, const gf_destination *sequence,
                      gf_frame_list *frames, gf_diags *diags)
{
    DIR *folder = opendir(sequence->folder);
    if (!folder) {
        gf_error_errno(diags, GF_NOWHERE, "list", sequence->folder);
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const int frame =
            gf_frame_pattern_number(&sequence->pattern, entry->d_name);
        if (frame >= 0)
            *GF_PUSH(arena, frames) = frame;
    }
    closedir(folder);
    gf_frame_list_sort(frames);
    return true;
}

/* Tells whether a file is empty, or a PNG that ends before its first pixel. */
static bool ends_before_pixels(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size > STAMP_WITHIN_BYTES)
        return false;
    gf_diags ignored = {0};
    gf_blob blob;
    const bool cut_short =
        gf_file_read(path, STAMP_WITHIN_BYTES, GF_NOWHERE, &blob, &ignored) &&
        memcmp(blob.bytes, GF_PNG_SIGNATURE,
               MIN(blob.size, GF_PNG_SIGNATURE_BYTES)) == 0 &&
        !memmem(blob.bytes, blob.size, "IDAT", 4);
    gf_blob_clear(&blob);
    gf_diags_clear(&ignored);
    return cut_short;
}

bool gf_sequence_check(const gf_destination *sequence,
                       const gf_frame_list *frames, bool resume,
                       gf_write_guard *guard, gf_diags *diags)
{
    gf_arena arena = {0};
    gf_frame_list found = {0};
    gf_destination real = *sequence; /* "new/../old" can be listed only so */
    real.folder = gf_real_path(&arena, sequence->folder);
    bool allowed = !gf_file_is_folder(real.folder) ||
                   gf_sequence_list(&arena, &real, &found, diags);
    for (size_t i = 0; allowed && i < found.count; i++) {
        const char *path =
            gf_destination_path(&arena, sequence, found.items[i]);
        if (!gf_frame_list_has(frames, found.items[i]))
            allowed = gf_write_guard_check_not_input(guard, path, diags);
        else if (!resume || !ends_before_pixels(path))
            allowed = gf_write_guard_check_file(guard, path,
                                                GF_REPLACE_RENDERED, diags);
    }
    gf_arena_clear(&arena);
    return allowed;
}

static bool is_locked(int fd, off_t start, off_t end)
{
    struct flock probe = {
        .l_type = F_WRLCK, .l_start = start, .l_len = end - start};
    return start < end && fcntl(fd, F_OFD_GETLK, &probe) == 0 &&
           probe.l_type != F_UNLCK;
}

/* A claim is a shared lock on one "byte" of the folder: the names choose a
 * stretch of offsets, and the fingerprint a place in it. That needs no lock
 * file, and a kill releases it. Where the file system has no such locks, stamps
 * still keep `encode` from joining a mixture. */
static bool try_claim(int fd, off_t start, off_t own)
{
    struct flock claim = {.l_type = F_RDLCK, .l_start = own, .l_len = 1};
    if (fcntl(fd, F_OFD_SETLK, &claim) != 0 ||
        !(is_locked(fd, start, own) || is_locked(fd, own + 1, start + STRETCH)))
        return true;
    claim.l_type = F_UNLCK;
    fcntl(fd, F_OFD_SETLK, &claim);
    return false;
}

bool gf_sequence_claim(const gf_destination *sequence, uint64_t fingerprint,
                       int *fd, gf_diags *diags)
{
    const uint64_t names = XXH3_64bits_withSeed(
        sequence->pattern.prefix, strlen(sequence->pattern.prefix),
        XXH3_64bits(sequence->pattern.suffix,
                    strlen(sequence->pattern.suffix)));
    const off_t start = (off_t)(names % STRETCH) * STRETCH;
    *fd = open(sequence->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* A run that has just been killed takes a moment to let go, and two that
     * start together may each see the other at first. */
    for (int i = 0; i < CLAIM_TRIES; i++) {
        if (try_claim(*fd, start, start + (off_t)(fingerprint % STRETCH)))
            return true;
        usleep(CLAIM_PAUSE_MICROSECONDS);
    }
    close(*fd);
    *fd = -1;
    gf_error(diags, GF_DIAG_IO, GF_NOWHERE,
             "another run is writing different frames to '%s'", sequence->path);
    gf_hint(diags, "wait for it to end, or choose another folder");
    return false;
}

typedef enum { REMOVED, OUTDATED, MATCHING, FOREIGN, STATE_COUNT } frame_state;

static frame_state clean_up_frame(const char *path, int frame,
                                  const gf_sequence_job *job)
{
    gf_stamp stamp;
    if (!gf_stamp_read(path, frame, &stamp))
        return gf_file_exists(path) ? FOREIGN : REMOVED; /* by another shard */
    if (stamp.fingerprint == job->fingerprint)
        return MATCHING;
    gf_diags ignored = {0};
    const bool removable = job->whole_scene &&
                           gf_write_guard_check_file(
                               job->guard, path, GF_REPLACE_RENDERED, &ignored);
    gf_diags_clear(&ignored);
    return removable && (unlink(path) == 0 || errno == ENOENT) ? REMOVED
                                                               : OUTDATED;
}

static void warn(gf_arena *arena, const gf_destination *sequence,
                 frame_state which, const gf_frame_list *frames,
                 gf_diags *diags)
{
    static const char *const phrases[STATE_COUNT] = {
        [REMOVED] = "removed an older render's",
        [OUTDATED] = "left over from other inputs or options:",
        [MATCHING] = "also there, from another run with the same inputs:",
        [FOREIGN] = "also there, but not written by goldframe render:",
    };
    gf_error(diags, GF_DIAG_WARNING, GF_NOWHERE, "in '%s', %s frame%s %s",
             sequence->folder, phrases[which], frames->count == 1 ? "" : "s",
             gf_frame_list_describe(arena, frames));
}

bool gf_sequence_clean_up(const gf_destination *sequence,
                          const gf_sequence_job *job, gf_diags *diags)
{
    gf_arena arena = {0};
    gf_frame_list found = {0}, by_state[STATE_COUNT] = {0};
    const bool listed = gf_sequence_list(&arena, sequence, &found, diags);
    for (size_t i = 0; i < found.count; i++) {
        const int frame = found.items[i];
        if (gf_frame_list_has(job->frames, frame))
            continue;
        const char *path = gf_destination_path(&arena, sequence, frame);
        gf_frame_list *list = &by_state[clean_up_frame(path, frame, job)];
        *GF_PUSH(&arena, list) = frame;
    }
    for (frame_state which = 0; which < STATE_COUNT; which++) {
        if (by_state[which].count)
            warn(&arena, sequence, which, &by_state[which], diags);
    }
    gf_arena_clear(&arena);
    return listed;
}
