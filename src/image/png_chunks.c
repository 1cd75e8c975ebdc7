#include "image/png_chunks.h"

#include <libdeflate.h>
#include <string.h>

bool gf_png_chunk_next(const gf_encoded *file, gf_png_chunk *chunk)
{
    const size_t at = chunk->start ? chunk->end : GF_PNG_SIGNATURE_BYTES;
    if (file->size < at + GF_PNG_CHUNK_FRAME_BYTES ||
        gf_png_chunk_is(chunk, "IEND"))
        return false;
    const uint8_t *start = file->bytes + at;
    const size_t size = gf_png_get32(start);
    if (size > file->size - at - GF_PNG_CHUNK_FRAME_BYTES)
        return false;
    *chunk = (gf_png_chunk){start, start + GF_PNG_CHUNK_HEAD_BYTES, size,
                            at + size + GF_PNG_CHUNK_FRAME_BYTES};
    return true;
}

bool gf_png_chunk_find(const gf_encoded *file, const char type[4],
                       gf_png_chunk *chunk)
{
    *chunk = (gf_png_chunk){0};
    while (gf_png_chunk_next(file, chunk) && !gf_png_chunk_is(chunk, "IDAT")) {
        if (gf_png_chunk_is(chunk, type))
            return true;
    }
    return false;
}

bool gf_png_chunk_is(const gf_png_chunk *chunk, const char type[4])
{
    return chunk->start && memcmp(chunk->start + 4, type, 4) == 0;
}

bool gf_png_chunk_crc_is_right(const gf_png_chunk *chunk)
{
    return gf_png_get32(chunk->data + chunk->size) ==
           libdeflate_crc32(0, chunk->start + 4, chunk->size + 4);
}
