#include "output/keep.h"

#include "image/png_chunks.h"
#include "image/png_write.h"
#include "image/row_reader.h"
#include "output/write_guard.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { SEAL_DIGITS = 16, WINDOW_BYTES = 1 << 20 };

static bool is_sealed(gf_out_kind kind)
{
    return kind == GF_OUT_MP4 || kind == GF_OUT_MOV || kind == GF_OUT_WEBM ||
           kind == GF_OUT_GIF;
}

/* It has no bytes if the file cannot be mapped. */
static gf_encoded map_file(int fd, const char *name, gf_diags *diags)
{
    struct stat status;
    gf_encoded file = {.name = name, .diags = diags};
    if (fd < 0 || fstat(fd, &status) != 0 || !S_ISREG(status.st_mode))
        return file;
    const void *bytes =
        mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_SHARED, fd, 0);
    if (bytes != MAP_FAILED) {
        file.bytes = bytes;
        file.size = (size_t)status.st_size;
    }
    return file;
}

static void unmap_file(const gf_encoded *file)
{
    if (file->bytes)
        munmap((void *)file->bytes, file->size);
}

/* Pages that have been read would count as the process's memory, which for a
 * long clip is gigabytes. They come back if they are read again. */
static void release_pages(const gf_encoded *file)
{
    madvise((void *)file->bytes, file->size, MADV_DONTNEED);
}

static uint64_t hash_range(const gf_encoded *file, size_t start, size_t end,
                           uint64_t seed)
{
    XXH3_state_t *state = gf_memory_require(XXH3_createState());
    XXH3_64bits_reset_withSeed(state, seed);
    for (size_t at = start; at < end; at += WINDOW_BYTES) {
        XXH3_64bits_update(state, file->bytes + at,
                           MIN(end - at, WINDOW_BYTES));
        release_pages(file);
    }
    const uint64_t hash = XXH3_64bits_digest(state);
    XXH3_freeState(state);
    return hash;
}

/* Returns the offset of the seal's digits, or 0 if there are none. */
static size_t find_seal(const gf_encoded *file)
{
    static const char mark[] = GF_CLIP_MARK "=";
    const size_t span = MIN(file->size, GF_CLIP_MARK_WITHIN_BYTES);
    const size_t starts[] = {file->size - span, 0};
    for (size_t i = 0;
         file->bytes && span > SEAL_DIGITS && i < GF_COUNT(starts); i++) {
        const uint8_t *found = memmem(file->bytes + starts[i],
                                      span - SEAL_DIGITS, mark, strlen(mark));
        if (found)
            return (size_t)(found - file->bytes) + strlen(mark);
    }
    return 0;
}

static void make_seal(const gf_encoded *file, size_t at, uint64_t digest,
                      char seal[SEAL_DIGITS + 1])
{
    snprintf(seal, SEAL_DIGITS + 1, "%016" PRIx64,
             hash_range(file, at + SEAL_DIGITS, file->size,
                        hash_range(file, 0, at, digest)));
}

static bool has_seal(const gf_encoded *file, uint64_t digest)
{
    char seal[SEAL_DIGITS + 1];
    const size_t at = find_seal(file);
    if (at)
        make_seal(file, at, digest, seal);
    return at && memcmp(file->bytes + at, seal, SEAL_DIGITS) == 0;
}

static bool write_seal(int fd, const gf_encoded *file, uint64_t digest)
{
    char seal[SEAL_DIGITS + 1];
    const size_t at = find_seal(file);
    if (at)
        make_seal(file, at, digest, seal);
    return !at || pwrite(fd, seal, SEAL_DIGITS, (off_t)at) == SEAL_DIGITS;
}

static bool same_bytes(const gf_encoded *a, const gf_encoded *b)
{
    bool same = a->size == b->size;
    for (size_t at = 0; same && at < a->size; at += WINDOW_BYTES) {
        same = memcmp(a->bytes + at, b->bytes + at,
                      MIN(a->size - at, WINDOW_BYTES)) == 0;
        release_pages(a);
        release_pages(b);
    }
    return same;
}

static bool next_of_picture(const gf_encoded *file, gf_png_chunk *chunk)
{
    while (gf_png_chunk_next(file, chunk)) {
        if (!gf_png_chunk_is(chunk, "tEXt") ||
            !gf_png_chunk_crc_is_right(chunk))
            return true;
    }
    return false;
}

static bool same_but_for_notes(const gf_encoded *a, const gf_encoded *b)
{
    gf_png_chunk x = {0}, y = {0};
    bool same = gf_encoded_has(a, 0, GF_PNG_SIGNATURE) &&
                gf_encoded_has(b, 0, GF_PNG_SIGNATURE);
    for (size_t held = 0; same && next_of_picture(b, &y);) {
        const size_t size = y.size + GF_PNG_CHUNK_FRAME_BYTES;
        same = next_of_picture(a, &x) && x.size == y.size &&
               memcmp(x.start, y.start, size) == 0;
        held += size;
        if (held >= WINDOW_BYTES) {
            release_pages(a);
            release_pages(b);
            held = 0;
        }
    }
    return same;
}

static bool same_rows(gf_row_reader *a, gf_row_reader *b, gf_diags *diags)
{
    return (a->shape.format != GF_PIXEL_RGBA32F ||
            a->shape.opaque == b->shape.opaque) &&
           gf_row_reader_equals(a, b, diags);
}

/* Another program's file may have a colour profile, or be of another format. */
static bool same_still(const gf_encoded *old, const gf_encoded *new)
{
    enum { MAGIC_BYTES = 2 };
    gf_arena arena = {0};
    gf_row_reader a = {.fd = -1}, b = {.fd = -1};
    const bool same = old->size > MAGIC_BYTES &&
                      memcmp(old->bytes, new->bytes, MAGIC_BYTES) == 0 &&
                      gf_png_read_note(&arena, old->name, GF_NOTE_STAMP) &&
                      gf_row_reader_open(&a, old->name, old->diags) &&
                      gf_row_reader_open(&b, new->name, old->diags) &&
                      same_rows(&a, &b, old->diags) &&
                      gf_image_is_intact(old->name);
    gf_row_reader_close(&a);
    gf_row_reader_close(&b);
    gf_arena_clear(&arena);
    return same;
}

static bool shows_the_same(const gf_encoded *old, const gf_encoded *new,
                           const gf_keep_desc *desc)
{
    if (!old->bytes || (desc->max_bytes && old->size > desc->max_bytes))
        return false;
    if (desc->digest)
        return has_seal(old, desc->digest);
    if (same_bytes(old, new))
        return true;
    if (!desc->still)
        return same_but_for_notes(old, new);
    return (same_but_for_notes(old, new)
                ? memmem(old->bytes, old->size, GF_NOTE_STAMP,
                         sizeof GF_NOTE_STAMP) != NULL
                : (!desc->compact || old->size <= new->size) &&
                      same_still(old, new));
}

bool gf_keep_commit(gf_atomic_file *file, const gf_keep_desc *desc,
                    bool *unchanged, gf_diags *diags)
{
    gf_diags ignored = {0};
    /* A link is replaced, as ever, and what it leads to is left alone. */
    const int fd =
        open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file->fd);
    const gf_encoded old = map_file(fd, file->path, &ignored),
                     new = map_file(file->fd,
                                    file->named ? file->hidden_path : link,
                                    &ignored);
    *unchanged =
        new.bytes &&shows_the_same(&old, &new, desc) && futimens(fd, NULL) == 0;
    const bool sealed =
        *unchanged || !desc->digest || write_seal(file->fd, &new, desc->digest);
    if (!sealed)
        gf_error_errno(diags, GF_NOWHERE, "write", file->path);
    unmap_file(&old);
    unmap_file(&new);
    if (fd >= 0)
        close(fd);
    gf_diags_clear(&ignored);
    if (sealed && !*unchanged)
        return gf_atomic_file_commit(file, GF_WRITE_FAST, diags);
    gf_atomic_file_discard(file);
    return sealed;
}

static bool commit_clip(void *context, gf_atomic_file *file, gf_diags *diags)
{
    const gf_keep_desc desc = {.digest = ((const gf_sink *)context)->digest};
    bool unchanged = false;
    return gf_keep_commit(file, &desc, &unchanged, diags);
}

void gf_keep_clip(gf_sink *sink, const gf_clip_desc *clip)
{
    const int settings[] = {clip->size.width,
                            clip->size.height,
                            clip->fps.numerator,
                            clip->fps.denominator,
                            clip->quality ? clip->quality : GF_DEFAULT_QUALITY,
                            (int)clip->effort,
                            (int)clip->frame_count,
                            (int)clip->destination->kind};
    sink->taker = (gf_file_taker){commit_clip, sink};
    if (is_sealed(clip->destination->kind))
        sink->digest =
            1 | XXH3_64bits_withSeed(
                    settings, sizeof settings,
                    clip->sound ? gf_soundtrack_hash(clip->sound) : 0);
}
