#include "world/depth_sort.h"

/* Below FEW, clearing a radix sort's counters takes longer than sorting. */
enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, FEW = 64 };

static void insertion_sort(gf_depth_entry *entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const gf_depth_entry entry = entries[i];
        size_t at = i;
        for (; at > 0 && entries[at - 1].key > entry.key; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

gf_depth_entry *gf_depth_sort(gf_depth_entry *entries, size_t count)
{
    if (count < FEW) {
        insertion_sort(entries, count);
        return entries;
    }
    gf_depth_entry *from = entries, *to = entries + count;
    for (unsigned shift = 0; shift < 32; shift += DIGIT_BITS) {
        uint32_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(from[i].key >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
        gf_depth_entry *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}
