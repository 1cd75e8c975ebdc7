/* png_deflate.h: two ways to turn an image into the zlib stream of a PNG. */
#ifndef GF_IMAGE_PNG_DEFLATE_H
#define GF_IMAGE_PNG_DEFLATE_H

#include "image/png_filter.h"

#include <stdlib.h>

/* From malloc, and kept from one image to the next. Zero is empty. */
typedef struct {
    uint8_t *bytes;
    size_t capacity;
} gf_png_memory;

/* The contents are lost. */
static inline bool gf_png_reserve(gf_png_memory *memory, size_t size)
{
    if (size > memory->capacity) {
        free(memory->bytes);
        memory->bytes = malloc(size);
        memory->capacity = memory->bytes ? size : 0;
    }
    return memory->bytes != NULL;
}

typedef struct {
    const gf_image *image;
    gf_cpu cpu;
    int threads;
    gf_png_memory *file, *scratch;
    size_t before, after; /* bytes of `file` to leave around the stream */
} gf_png_deflation;

/* Each returns the size of the stream, or 0 if memory ran out. */
size_t gf_png_deflate_fast(const gf_png_deflation *job);
size_t gf_png_deflate_compact(const gf_png_deflation *job);

#endif
