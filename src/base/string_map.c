#include "base/string_map.h"

#include <string.h>
#include <xxhash.h>

enum { FIRST_CAPACITY = 16 };

/* The capacity is a power of two, and at most half of it is used. */
static gf_string_map_entry *find_slot(const gf_string_map *map, const char *key)
{
    for (size_t i = (size_t)XXH3_64bits(key, strlen(key));; i++) {
        gf_string_map_entry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key || strcmp(entry->key, key) == 0)
            return entry;
    }
}

bool gf_string_map_get(const gf_string_map *map, const char *key, size_t *value)
{
    const gf_string_map_entry *entry = map->count ? find_slot(map, key) : NULL;
    if (!entry || !entry->key)
        return false;
    *value = entry->value;
    return true;
}

static void grow(gf_arena *arena, gf_string_map *map)
{
    const gf_string_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    map->entries = GF_NEW_ARRAY(arena, gf_string_map_entry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].key)
            *find_slot(map, old.entries[i].key) = old.entries[i];
    }
}

void gf_string_map_put(gf_arena *arena, gf_string_map *map, const char *key,
                       size_t value)
{
    if (2 * (map->count + 1) > map->capacity)
        grow(arena, map);
    gf_string_map_entry *entry = find_slot(map, key);
    map->count += !entry->key;
    *entry = (gf_string_map_entry){key, value};
}
