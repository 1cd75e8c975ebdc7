#include "import/code.h"

#include "base/text.h"

#include <string.h>

static gf_scanned_source scan(gf_doc *doc, const gf_source *source)
{
    for (size_t i = 0; i < doc->scanned.count; i++) {
        if (doc->scanned.items[i].source == source)
            return doc->scanned.items[i];
    }
    gf_scanned_source scanned = {source, gf_glsl_scan(doc->arena, source), 0};
    while (scanned.tokens[scanned.count].kind != GF_TOKEN_END)
        scanned.count++;
    *GF_PUSH(doc->arena, &doc->scanned) = scanned;
    return scanned;
}

const gf_lexeme *gf_code_tokens(gf_doc *doc, const gf_source *source)
{
    return scan(doc, source).tokens;
}

const gf_lexeme *gf_code_token_at(gf_doc *doc, gf_span span)
{
    const gf_scanned_source scanned = scan(doc, span.source);
    size_t low = 0, high = scanned.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (scanned.tokens[middle].span.offset < span.offset)
            low = middle + 1;
        else
            high = middle;
    }
    return &scanned.tokens[low];
}

static const gf_lexeme *skip_comments(const gf_lexeme *token)
{
    while (token->kind == GF_TOKEN_COMMENT)
        token++;
    return token;
}

/* Returns what follows `words`, which end with NULL, if they start at `token`;
 * else NULL. */
static const gf_lexeme *match(const gf_lexeme *token, const char *const *words)
{
    for (; *words; words++) {
        if (token->kind == GF_TOKEN_END || !gf_text_equals(token->text, *words))
            return NULL;
        token = skip_comments(token + 1);
    }
    return token;
}

static bool contains(gf_doc *doc, const gf_source *source,
                     const char *const *words)
{
    /* Most questions are answered without scanning at all. */
    for (const char *const *word = words; *word; word++) {
        if (!strstr(source->text, *word))
            return false;
    }
    for (const gf_lexeme *token = gf_code_tokens(doc, source);
         token->kind != GF_TOKEN_END; token++) {
        if (match(token, words))
            return true;
    }
    return false;
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

bool gf_code_mentions(gf_doc *doc, const gf_source *source, const char *name)
{
    return contains(doc, source, WORDS(name));
}

bool gf_code_declares(gf_doc *doc, const gf_source *source, const char *type,
                      const char *name)
{
    return contains(doc, source, WORDS(type, name));
}

bool gf_code_tests_macro(gf_doc *doc, const gf_source *source,
                         const char *macro)
{
    return contains(doc, source, WORDS("ifdef", macro)) ||
           contains(doc, source, WORDS("defined", macro)) ||
           contains(doc, source, WORDS("defined", "(", macro));
}

bool gf_code_is_desktop(gf_doc *doc, const gf_source *source)
{
    if (!strstr(source->text, "version"))
        return false;
    const gf_lexeme *number = match(skip_comments(gf_code_tokens(doc, source)),
                                    WORDS("#", "version"));
    return number && number->kind == GF_TOKEN_NUMBER &&
           !match(number, WORDS("100")) &&
           !match(number, WORDS(number->text, "es"));
}

gf_slice gf_code_comment_text(const gf_lexeme *token)
{
    if (token->kind != GF_TOKEN_COMMENT)
        return (gf_slice){0};
    const size_t length = strlen(token->text) - 2;
    const bool closed = token->text[1] == '*' && length >= 2 &&
                        gf_text_equals(token->text + length, "*/");
    return (gf_slice){token->span.source->text + token->span.offset + 2,
                      closed ? length - 2 : length};
}

gf_slice gf_code_trailing_comment(gf_doc *doc, gf_span span)
{
    const gf_lexeme *token = gf_code_token_at(doc, span);
    while (token->kind != GF_TOKEN_END && !gf_text_equals(token->text, ";"))
        token++;
    while (gf_text_equals(token->text, ";"))
        token++;
    return token->starts_line ? (gf_slice){0} : gf_code_comment_text(token);
}

bool gf_code_is_identifier(gf_doc *doc, const char *text)
{
    const gf_lexeme *first = gf_glsl_scan(
        doc->arena, gf_source_create(doc->arena, "", text, strlen(text)));
    return first->kind == GF_TOKEN_NAME && gf_text_equals(first->text, text);
}
