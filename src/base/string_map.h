/* string_map.h: a hash table from strings to indices, in an arena. */
#ifndef GF_BASE_STRING_MAP_H
#define GF_BASE_STRING_MAP_H

#include "base/arena.h"

typedef struct {
    const char *key;
    size_t value;
} gf_string_map_entry;

/* Zero is empty. */
typedef struct {
    gf_string_map_entry *entries;
    size_t count, capacity;
} gf_string_map;

/* Returns false, and leaves `*value`, if the key is absent. */
bool gf_string_map_get(const gf_string_map *map, const char *key,
                       size_t *value);

/* Adds or replaces. `key` is not copied, and must outlive the map. */
void gf_string_map_put(gf_arena *arena, gf_string_map *map, const char *key,
                       size_t value);

#endif
