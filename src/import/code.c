#include "import/code.h"

#include "base/text.h"

#include <string.h>

static const char word_characters[] = "abcdefghijklmnopqrstuvwxyz"
                                      "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

static bool is_word_character(char c)
{
    return c && strchr(word_characters, c);
}

static const char *skip_any(const char *text, const char *characters)
{
    text += strspn(text, characters);
    while (gf_text_starts(text, GF_NO_BREAK_SPACE)) {
        text += strlen(GF_NO_BREAK_SPACE);
        text += strspn(text, characters);
    }
    return text;
}

const char *gf_code_skip_space(const char *text)
{
    return skip_any(text, " \t\n\f\v");
}

char *gf_code_trim(gf_arena *arena, gf_slice slice)
{
    char *text = gf_arena_copy(arena, slice.start, slice.length);
    for (char *at = text; (at = strstr(at, GF_NO_BREAK_SPACE));)
        memset(at, ' ', strlen(GF_NO_BREAK_SPACE));
    for (size_t end = slice.length; end && strchr(" \t\n", text[end - 1]);)
        text[--end] = '\0';
    return text + strspn(text, " \t\n");
}

const char *gf_code_skip_comment(const char *text, gf_slice *inside)
{
    if (text[0] != '/' || (text[1] != '/' && text[1] != '*'))
        return text;
    const char *closer = text[1] == '/' ? "\n" : "*/";
    const char *start = text + 2, *end = strstr(start, closer);
    const size_t length = end ? (size_t)(end - start) : strlen(start);
    if (inside)
        *inside = (gf_slice){start, length};
    return end ? end + strlen(closer) : start + length;
}

bool gf_code_next_word(const char **cursor, gf_slice *word)
{
    const char *at = *cursor;
    while (*at && !is_word_character(*at)) {
        const char *end = gf_code_skip_comment(at, NULL);
        at = end == at ? at + 1 : end;
    }
    *word = (gf_slice){at, strspn(at, word_characters)};
    *cursor = at + word->length;
    return word->length > 0;
}

const char *gf_code_find(const char *text, const char *word)
{
    const size_t length = strlen(word);
    for (gf_slice next; gf_code_next_word(&text, &next);) {
        if (next.length == length && memcmp(next.start, word, length) == 0)
            return text;
    }
    return NULL;
}

bool gf_code_declares(const char *text, const char *type, const char *name)
{
    const size_t length = strlen(name);
    for (const char *at = strstr(text, name) ? text : "";
         (at = gf_code_find(at, type));) {
        at = gf_code_skip_space(at);
        if (strncmp(at, name, length) == 0 && !is_word_character(at[length]))
            return true;
    }
    return false;
}

bool gf_code_is_desktop(const char *text)
{
    gf_slice word, number;
    const char *cursor = text;
    if (!gf_code_next_word(&cursor, &word) ||
        strncmp(word.start, "version", strlen("version")) != 0 ||
        !gf_code_next_word(&cursor, &number))
        return false;
    return strncmp(number.start, "100", 3) != 0 &&
           strncmp(skip_any(cursor, " \t"), "es", 2) != 0;
}

gf_slice gf_code_trailing_comment(gf_span span)
{
    gf_slice inside = {0};
    const char *at = span.source->text + span.offset;
    while (*at && *at != ';') {
        const char *end = gf_code_skip_comment(at, NULL);
        at = end == at ? at + 1 : end;
    }
    gf_code_skip_comment(skip_any(at, "; \t"), &inside);
    return inside;
}

bool gf_code_is_identifier(const char *text)
{
    return *text && !strchr("0123456789", *text) &&
           !text[strspn(text, word_characters)];
}
