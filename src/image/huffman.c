#include "image/huffman.h"

#include <stdlib.h>

enum {
    SYMBOLS = GF_HUFFMAN_SYMBOLS,
    NODES = 2 * SYMBOLS - 1,
    SYMBOL_BITS = 16
};

static int by_value(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* `ranked` holds counts over symbols, rarest first. The leaves and the joins
 * are then two sorted queues. Returns the longest length. */
static uint32_t find_lengths(const uint64_t ranked[SYMBOLS],
                             uint64_t least_count, gf_code codes[SYMBOLS])
{
    uint64_t weights[NODES];
    int parents[NODES];
    for (int i = 0; i < SYMBOLS; i++)
        weights[i] = GF_MAX(ranked[i] >> SYMBOL_BITS, least_count);
    for (int leaf = 0, join = SYMBOLS, node = SYMBOLS; node < NODES; node++) {
        weights[node] = 0;
        for (int child = 0; child < 2; child++) {
            const bool take_leaf =
                leaf < SYMBOLS &&
                (join == node || weights[leaf] <= weights[join]);
            const int lightest = take_leaf ? leaf++ : join++;
            weights[node] += weights[lightest];
            parents[lightest] = node;
        }
    }
    uint32_t depths[NODES] = {0};
    for (int node = NODES - 2; node >= 0; node--)
        depths[node] = depths[parents[node]] + 1;
    for (int i = 0; i < SYMBOLS; i++)
        codes[(uint16_t)ranked[i]].length = depths[i];
    return depths[0];
}

static uint32_t reverse(uint32_t bits, uint32_t length)
{
    uint32_t reversed = 0;
    for (; length > 0; length--, bits >>= 1)
        reversed = reversed << 1 | (bits & 1);
    return reversed;
}

void gf_huffman_build(const uint32_t counts[GF_HUFFMAN_SYMBOLS],
                      gf_code codes[GF_HUFFMAN_SYMBOLS])
{
    uint64_t ranked[SYMBOLS], total = 0;
    for (uint64_t i = 0; i < SYMBOLS; i++) {
        /* Scaled, so that a floor can be a fraction of one count. */
        ranked[i] = (uint64_t)counts[i] << 8 << SYMBOL_BITS | i;
        total += ranked[i] >> SYMBOL_BITS;
    }
    qsort(ranked, SYMBOLS, sizeof *ranked, by_value);
    /* Raising the rarest counts makes the tree shallower. */
    uint64_t least_count = total >> (GF_HUFFMAN_MAX_BITS + 1) | 1;
    while (find_lengths(ranked, least_count, codes) > GF_HUFFMAN_MAX_BITS)
        least_count += least_count / 4 + 1;

    uint32_t next = 0;
    for (uint32_t length = 1; length <= GF_HUFFMAN_MAX_BITS;
         length++, next *= 2) {
        for (int i = 0; i < SYMBOLS; i++) {
            if (codes[i].length == length)
                codes[i].bits = reverse(next++, length);
        }
    }
}

void gf_huffman_begin_block(gf_bit_writer *out,
                            const gf_code codes[GF_HUFFMAN_SYMBOLS])
{
    enum { DISTANCES = 2, LENGTH_CODES = 19, REPEAT_CODES = 3, DYNAMIC = 2 };
    gf_bits_put(out, DYNAMIC << 1, 3);
    gf_bits_put(out, SYMBOLS - 257, 5);
    gf_bits_put(out, DISTANCES - 1, 5);
    gf_bits_put(out, LENGTH_CODES - 4, 4);
    /* Lengths are spelt plainly in 4 bits; the codes for repeats come first. */
    for (int i = 0; i < LENGTH_CODES; i++)
        gf_bits_put(out, i < REPEAT_CODES ? 0 : 4, 3);
    for (int i = 0; i < SYMBOLS + DISTANCES; i++)
        gf_bits_put(out, reverse(i < SYMBOLS ? codes[i].length : 1, 4), 4);
}

void gf_huffman_end_block(gf_bit_writer *out,
                          const gf_code codes[GF_HUFFMAN_SYMBOLS], bool last)
{
    gf_bits_put(out, codes[GF_HUFFMAN_END].bits, codes[GF_HUFFMAN_END].length);
    /* An empty stored block, which the format aligns. */
    gf_bits_put(out, last, 3);
    gf_bits_put(out, 0, -out->pending_length % 8);
    gf_bits_put(out, 0xFFFF0000, 32);
}
