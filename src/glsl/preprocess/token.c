#include "glsl/preprocess/token.h"

#include <string.h>
#include <xxhash.h>

static gf_word **find_slot(const gf_words *words, const char *text,
                           size_t length)
{
    size_t mask = words->capacity - 1;
    for (size_t i = (size_t)XXH3_64bits(text, length);; i++) {
        gf_word **slot = &words->slots[i & mask];
        if (!*slot || ((*slot)->length == length &&
                       memcmp((*slot)->text, text, length) == 0))
            return slot;
    }
}

static void grow(gf_words *words)
{
    gf_words old = *words;
    words->capacity = old.capacity ? old.capacity * 4 : 512;
    words->slots = GF_NEW_ARRAY(words->arena, gf_word *, words->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        gf_word *word = old.slots[i];
        if (word)
            *find_slot(words, word->text, word->length) = word;
    }
}

gf_word *gf_words_add(gf_words *words, const char *text, size_t length)
{
    if (words->count * 2 >= words->capacity)
        grow(words);
    gf_word **slot = find_slot(words, text, length);
    if (!*slot) {
        *slot = GF_NEW(words->arena, gf_word);
        (*slot)->text = gf_arena_copy(words->arena, text, length);
        (*slot)->length = length;
        words->count++;
    }
    return *slot;
}

const gf_word *gf_words_find(const gf_words *words, const char *text)
{
    return words->capacity ? *find_slot(words, text, strlen(text)) : NULL;
}

bool gf_words_listed(const char *list, const char *text)
{
    size_t length = strlen(text);
    if (length == 0)
        return false;
    for (const char *at = strstr(list, text); at; at = strstr(at + 1, text)) {
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    }
    return false;
}

bool gf_token_is(const gf_token *token, const char *text)
{
    return token->word->text[0] == text[0] &&
           strcmp(token->word->text, text) == 0;
}

bool gf_token_in(const gf_token *token, const char *list)
{
    return gf_words_listed(list, token->word->text);
}

gf_span gf_token_site(const gf_token *token)
{
    return token->expansion ? token->expansion->site : token->span;
}
