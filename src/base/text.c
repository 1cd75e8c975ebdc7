#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void gf_text_append(gf_text *text, const char *bytes, size_t length)
{
    if (!text->bytes || text->capacity - text->length <= length) {
        text->capacity = 2 * (text->length + length) + 64;
        text->bytes = gf_memory_require(realloc(text->bytes, text->capacity));
    }
    if (length)
        memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void gf_text_add(gf_text *text, const char *string)
{
    gf_text_append(text, string, strlen(string));
}

void gf_text_add_optional(gf_text *text, const char *part)
{
    if (part)
        gf_text_add(text, part);
}

void gf_text_format(gf_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *piece = NULL;
    const int length = vasprintf(&piece, format, arguments);
    va_end(arguments);
    gf_text_append(text, gf_memory_require(length < 0 ? NULL : piece),
                   (size_t)length);
    free(piece);
}

char *gf_text_finish(gf_text *text, gf_arena *arena)
{
    char *copy = gf_arena_copy(arena, text->bytes, text->length);
    gf_text_clear(text);
    return copy;
}

void gf_text_clear(gf_text *text)
{
    free(text->bytes);
    *text = (gf_text){0};
}

bool gf_text_equals(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool gf_text_starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool gf_text_ends(const char *text, const char *suffix)
{
    const size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && gf_text_equals(text + length - tail, suffix);
}

static int by_bytes(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void gf_strings_sort(gf_strings *strings)
{
    if (strings->count)
        qsort(strings->items, strings->count, sizeof *strings->items, by_bytes);
}

bool gf_strings_have(const gf_strings *strings, const char *string)
{
    return strings->count && bsearch(&string, strings->items, strings->count,
                                     sizeof *strings->items, by_bytes);
}
