/* png_chunks.h: steps through the chunks of a PNG file in memory. */
#ifndef GF_IMAGE_PNG_CHUNKS_H
#define GF_IMAGE_PNG_CHUNKS_H

#include "image/encoded.h"
#include "image/png_format.h"

/* Zero is the place before the first chunk. */
typedef struct {
    const uint8_t *start; /* at its length */
    const uint8_t *data;
    size_t size; /* of the data */
    size_t end;  /* the offset in the file of what follows it */
} gf_png_chunk;

/* Moves to the next chunk. If no whole one follows, or this is IEND, returns
 * false and leaves `chunk` as it is. */
bool gf_png_chunk_next(const gf_encoded *file, gf_png_chunk *chunk);

/* Finds the first chunk of a type among those that precede the pixels. */
bool gf_png_chunk_find(const gf_encoded *file, const char type[4],
                       gf_png_chunk *chunk);

bool gf_png_chunk_is(const gf_png_chunk *chunk, const char type[4]);
bool gf_png_chunk_crc_is_right(const gf_png_chunk *chunk);

#endif
