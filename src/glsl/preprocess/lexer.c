#include "glsl/preprocess/lexer.h"

#include "base/text.h"

#include <jansson.h>
#include <string.h>

enum { END_OF_SOURCE = -1 };

gf_lexer gf_lexer_start(const gf_source *source, gf_words *words)
{
    return (gf_lexer){
        .source = source, .words = words, .line = 1, .at_line_start = true};
}

static bool is_splice(const char *text)
{
    return text[0] == '\\' && text[1] == '\n';
}

/* Returns the byte that lies `ahead` bytes on, once lines are joined. */
static int peek(const gf_lexer *lexer, size_t ahead)
{
    const gf_source *source = lexer->source;
    for (size_t at = lexer->offset; at < source->length; at++) {
        if (is_splice(source->text + at))
            at++;
        else if (ahead-- == 0)
            return (unsigned char)source->text[at];
    }
    return END_OF_SOURCE;
}

static void skip_splices(gf_lexer *lexer)
{
    while (is_splice(lexer->source->text + lexer->offset)) {
        lexer->offset += 2;
        lexer->line++;
    }
}

static void advance(gf_lexer *lexer, size_t count)
{
    for (; count > 0; count--) {
        skip_splices(lexer);
        if (lexer->offset < lexer->source->length)
            lexer->line += lexer->source->text[lexer->offset++] == '\n';
    }
}

static bool sees(const gf_lexer *lexer, const char *text)
{
    for (size_t i = 0; text[i]; i++) {
        if (peek(lexer, i) != (unsigned char)text[i])
            return false;
    }
    return true;
}

static bool accept(gf_lexer *lexer, const char *text)
{
    if (!sees(lexer, text))
        return false;
    advance(lexer, strlen(text));
    return true;
}

static bool is_among(int c, const char *set)
{
    return c > 0 && strchr(set, c);
}

static bool is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static bool is_name_part(int c)
{
    return is_digit(c) || c == '_' || ((c | 32) >= 'a' && (c | 32) <= 'z');
}

static void skip_while(gf_lexer *lexer, bool (*wanted)(int))
{
    while (wanted(peek(lexer, 0)))
        advance(lexer, 1);
}

static bool is_within_line(int c)
{
    return c != '\n' && c != END_OF_SOURCE;
}

static bool continues_character(int c)
{
    return c >= 0x80 && c < 0xC0;
}

static bool is_utf8(const char *text, size_t length)
{
    json_t *string = json_stringn(text, length);
    json_decref(string);
    return string != NULL;
}

/* In Shift-JIS, GBK and Big5, a character's second byte can be a backslash's.
 * That does not join the next line to the comment. */
static bool skip_line_comment(gf_lexer *lexer)
{
    const char *start = lexer->source->text + lexer->offset;
    if (!accept(lexer, "//"))
        return false;
    const size_t length = strcspn(start, "\n");
    if (start[length - 1] == '\\' && (unsigned char)start[length - 2] > 0x80 &&
        !is_utf8(start, length))
        lexer->offset = (size_t)(start - lexer->source->text) + length;
    else
        skip_while(lexer, is_within_line);
    return true;
}

static bool skip_comment(gf_lexer *lexer)
{
    if (skip_line_comment(lexer))
        return true;
    gf_span start = {lexer->source, lexer->offset};
    if (!accept(lexer, "/*"))
        return false;
    while (!accept(lexer, "*/")) {
        if (peek(lexer, 0) == END_OF_SOURCE) {
            lexer->open_comment = start;
            break;
        }
        advance(lexer, 1);
    }
    return true;
}

/* Text pasted from web pages brings no-break and zero-width spaces, and files
 * that were joined bring byte-order marks. */
static bool skip_unicode_space(gf_lexer *lexer)
{
    return accept(lexer, "\xC2\xA0") || accept(lexer, "\xE2\x80\x8B") ||
           accept(lexer, "\xEF\xBB\xBF");
}

static bool skip_space_in_line(gf_lexer *lexer)
{
    for (bool skipped = false;; skipped = true) {
        skip_splices(lexer);
        int c = peek(lexer, 0);
        if (is_among(c, " \t\v\f\r") ||
            (c == '\\' && peek(lexer, 1) == END_OF_SOURCE))
            advance(lexer, 1);
        else if (!(c == '/' && !lexer->keeps_comments && skip_comment(lexer)) &&
                 !(c >= 0x80 && skip_unicode_space(lexer)))
            return skipped;
    }
}

static void skip_number(gf_lexer *lexer)
{
    skip_while(lexer, is_digit);
    if (accept(lexer, "."))
        skip_while(lexer, is_digit);
    if (is_among(peek(lexer, 0), "eE") && is_among(peek(lexer, 1), "+-") &&
        is_digit(peek(lexer, 2)))
        advance(lexer, 2);
    skip_while(lexer, is_name_part);
}

static void skip_symbol(gf_lexer *lexer)
{
    int first = peek(lexer, 0);
    advance(lexer, 1);
    if (peek(lexer, 0) == first && is_among(first, "<>+-&|^#")) {
        advance(lexer, 1);
        if (is_among(first, "<>"))
            accept(lexer, "=");
    } else if (is_among(first, "<>+-*/%&|^=!")) {
        accept(lexer, "=");
    }
}

static gf_token_kind skip_token(gf_lexer *lexer)
{
    int c = peek(lexer, 0);
    if (!is_within_line(c))
        return GF_TOKEN_END;
    if (c == '/' && skip_comment(lexer))
        return GF_TOKEN_COMMENT;
    if (is_digit(c) || (c == '.' && is_digit(peek(lexer, 1)))) {
        skip_number(lexer);
        return GF_TOKEN_NUMBER;
    }
    if (is_name_part(c)) {
        skip_while(lexer, is_name_part);
        return GF_TOKEN_NAME;
    }
    if (is_among(c, "()[]{}.,;:?~<>+-*/%&|^=!#")) {
        skip_symbol(lexer);
        return GF_TOKEN_SYMBOL;
    }
    advance(lexer, 1);
    skip_while(lexer, continues_character);
    return GF_TOKEN_STRAY;
}

static gf_word *word_since(gf_lexer *lexer, size_t start)
{
    const char *text = lexer->source->text + start;
    size_t length = lexer->offset - start;
    if (!memchr(text, '\n', length))
        return gf_words_add(lexer->words, text, length);

    gf_text joined = {0};
    for (size_t i = 0; i < length; i++) {
        if (is_splice(text + i))
            i++;
        else
            gf_text_append(&joined, text + i, 1);
    }
    gf_word *word = gf_words_add(lexer->words, joined.bytes, joined.length);
    gf_text_clear(&joined);
    return word;
}

gf_token gf_lexer_next_in_line(gf_lexer *lexer)
{
    gf_token token = {.starts_line = lexer->at_line_start};
    token.follows_space = skip_space_in_line(lexer);
    token.span = (gf_span){lexer->source, lexer->offset};
    token.line = lexer->line;
    token.kind = skip_token(lexer);
    token.word = word_since(lexer, token.span.offset);
    lexer->at_line_start &= token.kind == GF_TOKEN_COMMENT;
    return token;
}

gf_token gf_lexer_next(gf_lexer *lexer)
{
    for (;;) {
        gf_token token = gf_lexer_next_in_line(lexer);
        if (token.kind != GF_TOKEN_END || !accept(lexer, "\n"))
            return token;
        lexer->at_line_start = true;
    }
}

const gf_lexeme *gf_glsl_scan(gf_arena *arena, const gf_source *source)
{
    gf_words words = {.arena = arena};
    gf_lexer lexer = gf_lexer_start(source, &words);
    lexer.keeps_comments = true;
    GF_LIST(gf_lexeme) all = {0};
    for (;;) {
        const gf_token token = gf_lexer_next(&lexer);
        const char *text =
            token.kind == GF_TOKEN_COMMENT
                ? gf_arena_copy(arena, source->text + token.span.offset,
                                lexer.offset - token.span.offset)
                : token.word->text;
        *GF_PUSH(arena, &all) =
            (gf_lexeme){token.kind, text, token.span, token.starts_line};
        if (token.kind == GF_TOKEN_END)
            return all.items;
    }
}
