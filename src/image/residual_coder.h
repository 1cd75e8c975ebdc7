/* residual_coder.h: Deflate without a search, for filtered rows.
 * Shaded pictures leave small residuals in no pattern. A search for repeats
 * gains nothing on them, and is nearly all of a compressor's time. This codes
 * bytes one by one, and knows one kind of repeat: whole groups of 8 zeros. */
#ifndef GF_IMAGE_RESIDUAL_CODER_H
#define GF_IMAGE_RESIDUAL_CODER_H

#include "image/huffman.h"

#include <stddef.h>

enum { GF_MAX_REPEAT = 258 };

typedef struct {
    gf_code codes[GF_HUFFMAN_SYMBOLS];
    gf_code repeats[GF_MAX_REPEAT + 1]; /* by length, with the distance */
    /* For vector code. The residuals from -8 to 7, if 8 bits will do: */
    uint8_t near_bits[16], near_lengths[16], near_half_scales[16];
    /* And for each set of repeating groups among four, what each one writes: */
    uint64_t group_bits[16][4], group_lengths[16][4];
} gf_residual_coder;

/* Fits the codes to sample rows of `row_bytes`, filter byte included. Returns
 * the bytes that those rows would take. */
size_t gf_residual_coder_fit(gf_residual_coder *coder, const uint8_t *rows,
                             size_t row_bytes, size_t row_count);

/* Writes any row, in at most GF_HUFFMAN_MAX_BITS a byte. */
void gf_residual_coder_put(const gf_residual_coder *coder, gf_cpu cpu,
                           const uint8_t *row, size_t row_bytes,
                           gf_bit_writer *out);

#endif
