#include "scene/node.h"

#include "base/text.h"

static gf_node *create(gf_arena *arena, gf_node_kind kind, gf_span span)
{
    gf_node *node = GF_NEW(arena, gf_node);
    node->kind = kind;
    node->span = span;
    return node;
}

gf_node *gf_node_text(gf_arena *arena, gf_span span, const char *format, ...)
{
    gf_node *node = create(arena, GF_NODE_TEXT, span);
    va_list arguments;
    va_start(arguments, format);
    node->text = gf_arena_vformat(arena, format, arguments);
    va_end(arguments);
    return node;
}

gf_node *gf_node_number(gf_arena *arena, gf_span span, double value)
{
    return gf_node_text(arena, span, "%.17g", value);
}

gf_node *gf_node_source(gf_arena *arena, const gf_source *source)
{
    gf_node *node = create(arena, GF_NODE_SOURCE, (gf_span){.source = source});
    node->source = source;
    return node;
}

gf_node *gf_node_list(gf_arena *arena, gf_span span)
{
    return create(arena, GF_NODE_LIST, span);
}

gf_node *gf_node_map(gf_arena *arena, gf_span span)
{
    return create(arena, GF_NODE_MAP, span);
}

void gf_node_append(gf_arena *arena, gf_node *list, const gf_node *value)
{
    *GF_PUSH(arena, &list->entries) =
        (gf_entry){.key_span = value->span, .value = value};
}

const gf_entry *gf_node_entry(const gf_node *map, const char *key)
{
    if (!map || map->kind != GF_NODE_MAP)
        return NULL;
    for (size_t i = 0; i < map->entries.count; i++) {
        if (gf_text_equals(map->entries.items[i].key, key))
            return &map->entries.items[i];
    }
    return NULL;
}

const gf_node *gf_node_get(const gf_node *map, const char *key)
{
    const gf_entry *entry = gf_node_entry(map, key);
    return entry ? entry->value : NULL;
}

gf_entry *gf_node_find(gf_arena *arena, gf_node_index *index,
                       const gf_node *map, const char *key)
{
    enum { FEW_KEYS = 32 }; /* these are quicker to compare than to hash */
    gf_entry *entries = map->entries.items;
    if (map->entries.count <= FEW_KEYS) {
        const gf_entry *entry = gf_node_entry(map, key);
        return entry ? entries + (entry - entries) : NULL;
    }
    for (; index->indexed < map->entries.count; index->indexed++)
        gf_string_map_put(arena, &index->positions, entries[index->indexed].key,
                          index->indexed);
    size_t position = 0;
    return gf_string_map_get(&index->positions, key, &position)
               ? &entries[position]
               : NULL;
}

void gf_node_put(gf_arena *arena, gf_node *map, const char *key,
                 const gf_node *value)
{
    const gf_entry *old = gf_node_entry(map, key);
    gf_entry *entry = old ? &map->entries.items[old - map->entries.items]
                          : GF_PUSH(arena, &map->entries);
    *entry = (gf_entry){key, value->span, value};
}

gf_node *gf_node_merge(gf_arena *arena, const gf_node *under,
                       const gf_node *over, int depth)
{
    const gf_node *place = over ? over : under;
    gf_node *map = gf_node_map(arena, place ? place->span : GF_NOWHERE);
    for (size_t i = 0; under && i < under->entries.count; i++)
        *GF_PUSH(arena, &map->entries) = under->entries.items[i];
    gf_node_index index = {0};
    for (size_t i = 0; over && i < over->entries.count; i++) {
        gf_entry entry = over->entries.items[i];
        gf_entry *old = gf_node_find(arena, &index, map, entry.key);
        if (depth > 0 && old && old->value->kind == GF_NODE_MAP &&
            entry.value->kind == GF_NODE_MAP)
            entry.value =
                gf_node_merge(arena, old->value, entry.value, depth - 1);
        *(old ? old : GF_PUSH(arena, &map->entries)) = entry;
    }
    return map;
}
