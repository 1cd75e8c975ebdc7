/* text.h: a growing string, and small questions about strings. */
#ifndef GF_BASE_TEXT_H
#define GF_BASE_TEXT_H

#include "base/arena.h"

/* Zero is empty. `bytes` is terminated once anything has been appended. */
typedef struct {
    char *bytes;
    size_t length, capacity;
} gf_text;

void gf_text_append(gf_text *text, const char *bytes, size_t length);
void gf_text_add(gf_text *text, const char *string);
/* The same, but NULL adds nothing. */
void gf_text_add_optional(gf_text *text, const char *part);
void gf_text_format(gf_text *text, const char *format, ...) GF_PRINTF(2, 3);

/* Moves the string into `arena`, and leaves `text` empty. */
char *gf_text_finish(gf_text *text, gf_arena *arena);
void gf_text_clear(gf_text *text);

bool gf_text_equals(const char *a, const char *b);
bool gf_text_starts(const char *text, const char *prefix);
bool gf_text_ends(const char *text, const char *suffix);

/* Sorts by bytes, whatever the locale. */
void gf_strings_sort(gf_strings *strings);

/* `strings` must be sorted. */
bool gf_strings_have(const gf_strings *strings, const char *string);

#endif
