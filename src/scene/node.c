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

static void put_entry(gf_arena *arena, gf_node *map, gf_entry entry)
{
    const gf_entry *old = gf_node_entry(map, entry.key);
    if (old)
        map->entries.items[old - map->entries.items] = entry;
    else
        *GF_PUSH(arena, &map->entries) = entry;
}

void gf_node_put(gf_arena *arena, gf_node *map, const char *key,
                 const gf_node *value)
{
    put_entry(arena, map, (gf_entry){key, value->span, value});
}

gf_node *gf_node_merge(gf_arena *arena, const gf_node *under,
                       const gf_node *over, int depth)
{
    const gf_node *place = over ? over : under;
    gf_node *map = gf_node_map(arena, place ? place->span : GF_NOWHERE);
    for (size_t i = 0; under && i < under->entries.count; i++)
        *GF_PUSH(arena, &map->entries) = under->entries.items[i];
    for (size_t i = 0; over && i < over->entries.count; i++) {
        gf_entry entry = over->entries.items[i];
        const gf_node *old = gf_node_get(under, entry.key);
        if (depth > 0 && old && old->kind == GF_NODE_MAP &&
            entry.value->kind == GF_NODE_MAP)
            entry.value = gf_node_merge(arena, old, entry.value, depth - 1);
        put_entry(arena, map, entry);
    }
    return map;
}
