/* Finds a note by stepping over the other parts of a file. */
#include "image/codecs/codecs.h"
#include "image/decode_jpeg.h"
#include "image/png_format.h"

#include <libdeflate.h>
#include <string.h>
#include <unistd.h>

enum { MAX_NOTE_BYTES = 1 << 20, MAX_CHUNKS = 1000 };

static bool read_at(int fd, size_t offset, void *bytes, size_t size)
{
    return pread(fd, bytes, size, (off_t)offset) == (ssize_t)size;
}

/* Returns the keyword, which the text follows; NULL if the chunk is damaged. */
static const char *read_text_chunk(gf_arena *arena, int fd, size_t offset,
                                   size_t size)
{
    uint8_t *chunk = gf_arena_alloc(arena, size + GF_PNG_CHUNK_FRAME_BYTES, 1);
    uint8_t *data = chunk + GF_PNG_CHUNK_HEAD_BYTES;
    if (!read_at(fd, offset, chunk, size + GF_PNG_CHUNK_FRAME_BYTES) ||
        gf_png_get32(data + size) != libdeflate_crc32(0, chunk + 4, size + 4))
        return NULL;
    return (char *)memset(data + size, 0, 2) - size;
}

static const char *find_in_png(gf_arena *arena, int fd, const char *keyword)
{
    uint8_t head[GF_PNG_CHUNK_HEAD_BYTES];
    size_t offset = GF_PNG_SIGNATURE_BYTES;
    for (int i = 0; i < MAX_CHUNKS && read_at(fd, offset, head, sizeof head) &&
                    memcmp(head + 4, "IDAT", 4) != 0;
         i++) {
        const size_t size = gf_png_get32(head);
        if (memcmp(head + 4, "tEXt", 4) == 0 && size <= MAX_NOTE_BYTES) {
            const char *found = read_text_chunk(arena, fd, offset, size);
            if (!found || strcmp(found, keyword) == 0)
                return found ? found + strlen(keyword) + 1 : NULL;
        }
        offset += size + GF_PNG_CHUNK_FRAME_BYTES;
    }
    return NULL;
}

static const char *read_text(gf_arena *arena, int fd, size_t offset,
                             size_t size)
{
    char *text =
        size <= MAX_NOTE_BYTES ? gf_arena_alloc(arena, size + 2, 1) : NULL;
    return text && read_at(fd, offset, text, size) ? text : NULL;
}

/* For a keyword, a zero and a text. */
static const char *read_note(gf_arena *arena, int fd, size_t offset,
                             size_t size, const char *keyword)
{
    const char *found = read_text(arena, fd, offset, size);
    return found && strcmp(found, keyword) == 0 ? found + strlen(keyword) + 1
                                                : NULL;
}

static const char *find_in_jpeg(gf_arena *arena, int fd, const char *keyword)
{
    enum { START_OF_SCAN = 0xDA, COMMENT = 0xFE };
    const char *text = NULL;
    uint8_t head[4];
    for (size_t i = 0, offset = 2;
         !text && i < MAX_CHUNKS && read_at(fd, offset, head, sizeof head) &&
         head[0] == 0xFF && head[1] != START_OF_SCAN;
         i++) {
        const size_t size = (size_t)head[2] << 8 | head[3];
        if (head[1] == COMMENT)
            text = read_note(arena, fd, offset + 4, size - 2, keyword);
        offset += 2 + size;
    }
    return text;
}

static const char *find_in_webp(gf_arena *arena, int fd, const char *keyword)
{
    const char *text = NULL;
    uint8_t head[8];
    for (size_t i = 0, offset = 12;
         !text && i < MAX_CHUNKS && read_at(fd, offset, head, sizeof head);
         i++) {
        const size_t size = gf_get_le(head + 4, 4);
        if (memcmp(head, GF_WEBP_NOTE_CHUNK, 4) == 0)
            text = read_note(arena, fd, offset + sizeof head, size, keyword);
        offset += sizeof head + size + size % 2;
    }
    return text;
}

/* An attribute is a name, a type, a size and a value. No name ends the list. */
static const char *find_in_exr(gf_arena *arena, int fd, const char *keyword)
{
    enum { MOST_HEAD_BYTES = 2 * 256 + 4, ZEROS = 6 };
    for (size_t i = 0, offset = 8; i < MAX_CHUNKS; i++) {
        char name[MOST_HEAD_BYTES + ZEROS] = {0};
        if (pread(fd, name, MOST_HEAD_BYTES, (off_t)offset) <= 0 || !name[0])
            break;
        const char *type = strchr(name, 0) + 1, *end = strchr(type, 0) + 1;
        const size_t size = gf_get_le((const uint8_t *)end, 4);
        offset += (size_t)(end - name) + 4;
        if (strcmp(name, keyword) == 0 && strcmp(type, "string") == 0)
            return read_text(arena, fd, offset, size);
        offset += size;
    }
    return NULL;
}

static const char *find_note(gf_arena *arena, int fd, const char *keyword)
{
    uint8_t head[12];
    const gf_encoded start = {
        head, .size = read_at(fd, 0, head, sizeof head) ? sizeof head : 0};
    if (gf_encoded_has(&start, 0, GF_PNG_SIGNATURE))
        return find_in_png(arena, fd, keyword);
    if (gf_encoded_has(&start, 0, GF_JPEG_SIGNATURE))
        return find_in_jpeg(arena, fd, keyword);
    if (gf_is_webp(&start))
        return find_in_webp(arena, fd, keyword);
    return gf_is_exr(&start) ? find_in_exr(arena, fd, keyword) : NULL;
}

const char *gf_png_read_note(gf_arena *arena, const char *path,
                             const char *keyword)
{
    gf_diags ignored = {0};
    size_t size = 0;
    const int fd = gf_file_open(path, GF_NOWHERE, &size, &ignored);
    gf_diags_clear(&ignored);
    if (fd < 0)
        return NULL;
    const char *text = find_note(arena, fd, keyword);
    close(fd);
    return text;
}
