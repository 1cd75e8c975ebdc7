#include "world/models/mtl.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"
#define LINE_ENDS "\r\n"

static size_t word_length(const char *at)
{
    return strcspn(at, BLANKS LINE_ENDS);
}

static char *next_word(char *at)
{
    at += word_length(at);
    return at + strspn(at, BLANKS);
}

static bool is_word(const char *at, const char *word)
{
    return word_length(at) == strlen(word) &&
           strncasecmp(at, word, strlen(word)) == 0;
}

/* Reads u, and v and w if they are given. Returns the word after them. */
static char *read_vector(char *at, float uv[2])
{
    for (size_t i = 0; i < 3 && word_length(at); i++, at = next_word(at)) {
        char *end = NULL;
        const float value = strtof(at, &end);
        if (end != at + word_length(at) || !isfinite(value))
            break;
        if (i < 2)
            uv[i] = value;
    }
    return at;
}

static void take_options(char *at, gf_mtl_map *map)
{
    while (word_length(at)) {
        char *option = at;
        at = next_word(at);
        float turbulence[2];
        if (is_word(option, "-s")) {
            at = read_vector(at, map->scale);
        } else if (is_word(option, "-o")) {
            at = read_vector(at, map->offset);
        } else if (is_word(option, "-t")) {
            at = read_vector(at, turbulence);
        } else if (is_word(option, "-clamp")) {
            map->clamped = is_word(at, "on");
            at = next_word(at);
        } else {
            continue;
        }
        memset(option, ' ', (size_t)(at - option));
    }
}

static const char *rest_of_line(gf_arena *arena, const char *at)
{
    size_t length = strcspn(at, LINE_ENDS);
    while (length && strchr(BLANKS, at[length - 1]))
        length--;
    return gf_arena_copy(arena, at, length);
}

void gf_mtl_take_options(gf_arena *arena, gf_blob *blob, gf_mtl_maps *maps)
{
    const char *material = "";
    char *line = (char *)blob->bytes;
    line += gf_text_starts(line, "\xEF\xBB\xBF") ? 3 : 0;
    for (; *line; line += strcspn(line, LINE_ENDS)) {
        line += strspn(line, BLANKS LINE_ENDS);
        if (is_word(line, "newmtl"))
            material = rest_of_line(arena, next_word(line));
        if (is_word(line, "map_Kd")) {
            gf_mtl_map *map = GF_PUSH(arena, maps);
            *map = (gf_mtl_map){material, .scale = {1, 1}};
            take_options(next_word(line), map);
        }
    }
}

const gf_mtl_map *gf_mtl_find(const gf_mtl_maps *maps, const char *material)
{
    for (size_t i = maps->count; i-- > 0;) {
        if (gf_text_equals(maps->items[i].material, material))
            return &maps->items[i];
    }
    return NULL;
}
