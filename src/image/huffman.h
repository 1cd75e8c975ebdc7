/* huffman.h: the prefix codes of Deflate (RFC 1951), and a writer of bits. */
#ifndef GF_IMAGE_HUFFMAN_H
#define GF_IMAGE_HUFFMAN_H

#include "image/vector.h"

#include <endian.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    GF_HUFFMAN_SYMBOLS = 286, /* bytes, the end of a block, and lengths */
    GF_HUFFMAN_END = 256,
    GF_HUFFMAN_MAX_BITS = 15,
    GF_BITS_PER_WRITE = 56,
};

/* Bits in the order of the stream, the first in the lowest place. */
typedef struct {
    uint32_t bits, length;
} gf_code;

/* Gives every symbol a code, even those with a count of zero. */
void gf_huffman_build(const uint32_t counts[GF_HUFFMAN_SYMBOLS],
                      gf_code codes[GF_HUFFMAN_SYMBOLS]);

/* Touches up to 8 bytes from `next`. */
typedef struct {
    uint8_t *next;
    uint64_t pending, pending_length;
} gf_bit_writer;

GF_INLINE void gf_bits_put(gf_bit_writer *out, uint64_t bits, uint64_t length)
{
    out->pending |= bits << out->pending_length;
    out->pending_length += length;
    const uint64_t bytes = htole64(out->pending);
    memcpy(out->next, &bytes, sizeof bytes);
    out->next += out->pending_length / 8;
    out->pending >>= out->pending_length & 56;
    out->pending_length %= 8;
}

/* Starts a block with these codes, in which a 0 bit is a distance of 1. */
void gf_huffman_begin_block(gf_bit_writer *out,
                            const gf_code codes[GF_HUFFMAN_SYMBOLS]);

/* Ends it on a byte, so that the next block can be written apart. */
void gf_huffman_end_block(gf_bit_writer *out,
                          const gf_code codes[GF_HUFFMAN_SYMBOLS], bool last);

#endif
