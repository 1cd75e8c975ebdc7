/* Questions about the text of a loaded stage. */
#include "glsl/evaluate.h"
#include "glsl/syntax.h"

#include <limits.h>

static const gf_word *find_word(const gf_glsl *shader, const char *text)
{
    return gf_words_find(&shader->tokens->text.words, text);
}

bool gf_glsl_mentions(const gf_glsl *shader, const char *identifier)
{
    const gf_word *word = find_word(shader, identifier);
    return word && word->mentioned;
}

gf_span gf_glsl_find(const gf_glsl *shader, const char *identifier)
{
    const gf_preprocessed *text = &shader->tokens->text;
    const gf_word *word = find_word(shader, identifier);
    for (size_t i = 0; word && i < text->count; i++) {
        if (text->tokens[i].word == word)
            return gf_token_site(&text->tokens[i]);
    }
    return GF_NOWHERE;
}

unsigned gf_glsl_subscripts(const gf_glsl *shader, const char *identifier)
{
    const gf_preprocessed *text = &shader->tokens->text;
    const gf_word *word = find_word(shader, identifier);
    unsigned bits = 0;
    for (size_t i = 0; word && i < text->count; i++) {
        const gf_token *token = &text->tokens[i];
        if (token->word != word ||
            (token->declaration && token->declaration->name == i))
            continue;
        gf_scalar index = {0};
        if (gf_token_is(token + 1, "["))
            index =
                gf_evaluate(text->tokens, gf_syntax_inside(text->tokens, i + 1),
                            shader->tokens->known);
        if (!index.kind || index.value < 0 || index.value >= 32)
            return UINT_MAX;
        bits |= 1U << (unsigned)index.value;
    }
    return bits;
}

bool gf_glsl_defines_function(const gf_glsl *shader, const char *name)
{
    const gf_word *word = find_word(shader, name);
    const gf_declaration *function = word ? word->function : NULL;
    while (function && !function->body)
        function = function->overload;
    return function != NULL;
}
