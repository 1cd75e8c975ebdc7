#include "glsl/phrase.h"

#include "glsl/bounds.h"

typedef struct {
    const gf_token *tokens;
    gf_arena *arena;
    gf_phrases all;
    size_t at, end;
    int depth;
    bool malformed, too_deep;
} reader;

static gf_phrase *read_binary(reader *in, gf_precedence above);

static bool accept(reader *in, const char *symbols)
{
    bool found = !in->malformed && in->at < in->end &&
                 gf_token_in(&in->tokens[in->at], symbols);
    in->at += found;
    return found;
}

static void expect(reader *in, const char *symbols)
{
    in->malformed |= !accept(in, symbols);
}

static bool head_is_constant(const gf_phrase *phrase)
{
    const gf_token *head = phrase->head;
    const gf_declaration *named = head->declaration;
    if (phrase->kind == GF_PHRASE_CALL)
        return !named || named->kind == GF_DECLARES_STRUCT;
    if (phrase->kind != GF_PHRASE_LEAF)
        return true;
    if (named)
        return named->kind == GF_DECLARES_VARIABLE &&
               named->qualifiers.constant;
    return head->kind == GF_TOKEN_NUMBER || gf_token_in(head, "true false");
}

/* Adds the expression from `begin` to here; its operands are linked already. */
static gf_phrase *add(reader *in, gf_phrase_kind kind, size_t begin,
                      size_t head, gf_phrase *first)
{
    gf_phrase *added = GF_NEW(in->arena, gf_phrase);
    *added = (gf_phrase){.kind = kind,
                         .index = in->all.count,
                         .range = {begin, in->at},
                         .head = &in->tokens[head],
                         .first = first};
    added->constant = head_is_constant(added);
    for (gf_phrase *operand = first; operand; operand = operand->next) {
        operand->parent = added;
        added->constant &= operand->constant;
    }
    *GF_PUSH(in->arena, &in->all) = added;
    return added;
}

/* Reads up to and past a closing bracket, and returns the first argument. */
static gf_phrase *read_arguments(reader *in)
{
    gf_phrase *first = NULL, **last = &first;
    while (!in->malformed && !accept(in, ") }")) {
        *last = read_binary(in, GF_PRECEDENCE_SEQUENCE);
        last = &(*last)->next;
        accept(in, ",");
    }
    return first;
}

static gf_phrase *read_primary(reader *in)
{
    const size_t begin = in->at;
    if (accept(in, "(")) {
        gf_phrase *inside = read_binary(in, GF_PRECEDENCE_NONE);
        expect(in, ")");
        return add(in, GF_PHRASE_GROUP, begin, begin, inside);
    }
    if (accept(in, "{"))
        return add(in, GF_PHRASE_GROUP, begin, begin, read_arguments(in));
    in->malformed |=
        begin >= in->end || in->tokens[begin].kind == GF_TOKEN_SYMBOL;
    if (in->malformed)
        return add(in, GF_PHRASE_LEAF, begin, begin, NULL);
    size_t bracket = ++in->at;
    while (gf_token_is(&in->tokens[bracket], "["))
        bracket = in->tokens[bracket].partner + 1;
    if (bracket >= in->end || !gf_token_is(&in->tokens[bracket], "("))
        return add(in, GF_PHRASE_LEAF, begin, begin, NULL);
    in->at = bracket + 1;
    return add(in, GF_PHRASE_CALL, begin, begin, read_arguments(in));
}

static gf_phrase *read_postfix(reader *in)
{
    const size_t begin = in->at;
    gf_phrase *result = read_primary(in);
    for (;;) {
        const size_t sign = in->at;
        if (accept(in, "++ --")) {
            result = add(in, GF_PHRASE_UNARY, begin, sign, result);
        } else if (accept(in, "[")) {
            result->next = read_binary(in, GF_PRECEDENCE_NONE);
            expect(in, "]");
            result = add(in, GF_PHRASE_ELEMENT, begin, sign, result);
        } else if (in->tokens[sign].kind == GF_TOKEN_SYMBOL &&
                   in->tokens[sign + 1].kind == GF_TOKEN_NAME &&
                   accept(in, ".")) {
            in->at++;
            if (accept(in, "("))
                expect(in, ")");
            result = add(in, GF_PHRASE_MEMBER, begin, sign + 1, result);
        } else {
            return result;
        }
    }
}

static gf_phrase *read_unary(reader *in)
{
    const size_t begin = in->at;
    in->too_deep |= ++in->depth > GF_GLSL_MAX_OPEN_OPERATORS;
    in->malformed |= in->too_deep;
    gf_phrase *result =
        accept(in, "+ - ! ~ ++ --")
            ? add(in, GF_PHRASE_UNARY, begin, begin, read_unary(in))
            : read_postfix(in);
    in->depth--;
    return result;
}

/* Reads operators that bind more tightly than `above`. */
static gf_phrase *read_binary(reader *in, gf_precedence above)
{
    const size_t begin = in->at;
    in->depth++;
    gf_phrase *left = read_unary(in);
    while (!in->malformed && in->at < in->end) {
        const size_t sign = in->at;
        gf_precedence level = gf_language_precedence(&in->tokens[sign]);
        if (level <= above)
            break;
        in->at++;
        const bool chooses = level == GF_PRECEDENCE_CHOICE;
        gf_phrase *last = left;
        if (chooses) {
            last = left->next = read_binary(in, GF_PRECEDENCE_NONE);
            expect(in, ":");
        }
        /* Choices and assignments group from the right. */
        if (chooses || level == GF_PRECEDENCE_ASSIGNMENT)
            level = GF_PRECEDENCE_SEQUENCE;
        last->next = read_binary(in, level);
        left = add(in, chooses ? GF_PHRASE_CHOICE : GF_PHRASE_BINARY, begin,
                   sign, left);
    }
    in->depth--;
    return left;
}

bool gf_phrases_parse(const gf_glsl_tokens *shader, gf_arena *arena,
                      gf_phrases *phrases, gf_diags *diags)
{
    reader in = {.tokens = shader->text.tokens, .arena = arena};
    for (size_t i = 0; i < shader->evaluated.count; i++) {
        const size_t count = in.all.count;
        in.at = shader->evaluated.items[i].begin;
        in.end = shader->evaluated.items[i].end;
        in.malformed = false;
        read_binary(&in, GF_PRECEDENCE_NONE);
        if (in.too_deep)
            return GF_FAIL(diags, GF_DIAG_LIMIT,
                           gf_token_site(&in.tokens[in.at]),
                           "the expression is more than %d operators deep",
                           GF_GLSL_MAX_OPEN_OPERATORS);
        if (in.malformed || in.at != in.end)
            in.all.count = count;
    }
    *phrases = in.all;
    return true;
}

bool gf_phrase_is(const gf_phrase *phrase, gf_phrase_kind kind,
                  const char *heads)
{
    return phrase && phrase->kind == kind && !phrase->head->declaration &&
           gf_token_in(phrase->head, heads);
}

bool gf_phrase_writes(const gf_phrase *phrase)
{
    const gf_token *head = phrase->head;
    if (phrase->kind == GF_PHRASE_CALL)
        return gf_syntax_writes_arguments(head);
    return gf_token_in(head, "++ --") ||
           gf_language_precedence(head) == GF_PRECEDENCE_ASSIGNMENT;
}
