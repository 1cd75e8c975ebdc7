/* depth_sort.h: puts what is blended in order, farthest first. */
#ifndef GF_WORLD_DEPTH_SORT_H
#define GF_WORLD_DEPTH_SORT_H

#include <stdint.h>
#include <string.h>

typedef struct {
    uint32_t key, index;
} gf_depth_entry;

/* The key is a whole number that grows with `nearness`. */
static inline gf_depth_entry gf_depth_entry_make(float nearness, size_t index)
{
    uint32_t bits;
    memcpy(&bits, &nearness, sizeof bits);
    return (gf_depth_entry){bits >> 31 ? ~bits : bits | 1U << 31,
                            (uint32_t)index};
}

/* A stable sort by key. `entries` has room for twice `count`, and the result is
 * one of its halves. */
gf_depth_entry *gf_depth_sort(gf_depth_entry *entries, size_t count);

#endif
