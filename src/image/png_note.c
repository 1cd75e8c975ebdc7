/* Finds a text chunk by stepping over the chunks before the pixels. */
#include "image/png_format.h"
#include "image/png_write.h"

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

static const char *find_note(gf_arena *arena, int fd, const char *keyword)
{
    uint8_t head[GF_PNG_CHUNK_HEAD_BYTES];
    if (!read_at(fd, 0, head, GF_PNG_SIGNATURE_BYTES) ||
        memcmp(head, GF_PNG_SIGNATURE, GF_PNG_SIGNATURE_BYTES) != 0)
        return NULL;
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
