/* random.h: randomness as a hash of seed, name and index. There is no state,
 * so a value never depends on which others were asked for. */
#ifndef GF_BASE_RANDOM_H
#define GF_BASE_RANDOM_H

#include <stdint.h>

/* Names one endless table of values. */
typedef uint64_t gf_random_key;

gf_random_key gf_random_key_for(uint64_t seed, const char *name);

/* The value at `index`; also a good key for a table within the table.
 * This is SplitMix64, which users' goldens depend on: it must not change. */
static inline uint64_t gf_random_bits(gf_random_key key, uint64_t index)
{
    uint64_t x = key + (index + 1) * 0x9E3779B97F4A7C15U;
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9U;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBU;
    return x ^ (x >> 31);
}

/* Uniform in [0, 1). */
static inline double gf_random_unit(gf_random_key key, uint64_t index)
{
    return (double)(gf_random_bits(key, index) >> 11) * 0x1p-53;
}

#endif
