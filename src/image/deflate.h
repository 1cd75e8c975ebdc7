/* deflate.h: ISA-L's quick search for repeats. */
#ifndef GF_IMAGE_DEFLATE_H
#define GF_IMAGE_DEFLATE_H

#include <isa-l/igzip_lib.h>
#include <stddef.h>

enum { GF_DEFLATE_SCRATCH_BYTES = ISAL_DEF_LVL1_DEFAULT };

typedef enum {
    GF_DEFLATE_PART, /* whole bytes, which other blocks can follow */
    GF_DEFLATE_LAST_PART,
    GF_DEFLATE_ZLIB, /* a whole stream, with its header and checksum */
} gf_deflate_framing;

typedef struct {
    const uint8_t *bytes;
    size_t size; /* from 2 bytes to 4 GB */
    gf_deflate_framing framing;
    uint8_t *scratch, *out;
    size_t capacity; /* of `out` */
} gf_deflate_desc;

/* Returns the compressed size, or 0 unless that is below the capacity. Equal
 * input gives equal bytes. */
size_t gf_deflate(const gf_deflate_desc *desc);

#endif
