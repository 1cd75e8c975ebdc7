/* ISF's size expressions, such as "floor($WIDTH / $blur)", as a scene's. */
#include "base/spell.h"
#include "base/text.h"
#include "import/isf_header.h"

#include <string.h>

static const char *substitute(gf_doc *doc, const char *name, gf_span span)
{
    if (gf_text_equals(name, "WIDTH"))
        return gf_arena_format(doc->arena, "%d", doc->desc->size.width);
    if (gf_text_equals(name, "HEIGHT"))
        return gf_arena_format(doc->arena, "%d", doc->desc->size.height);
    if (gf_node_get(doc->params, name))
        return name;

    gf_error(doc->diags, GF_DIAG_UNKNOWN_NAME, span,
             "'$%s' is not $WIDTH, $HEIGHT or a numeric input", name);
    gf_spell spell = {.word = name};
    gf_spell_offer(&spell, "WIDTH");
    gf_spell_offer(&spell, "HEIGHT");
    for (size_t i = 0; i < doc->params->entries.count; i++)
        gf_spell_offer(&spell, doc->params->entries.items[i].key);
    gf_spell_hint(&spell, doc->diags);
    return NULL;
}

enum { MAX_TOKENS = 256 };

typedef struct {
    gf_doc *doc;
    gf_span span;
    const gf_lexeme *next;
    bool failed;
} parser;

static bool sees(const parser *p, const char *text)
{
    return gf_text_equals(p->next->text, text);
}

static bool accept(parser *p, const char *text)
{
    const bool found = sees(p, text);
    p->next += found;
    return found;
}

static const char *refuse(parser *p)
{
    if (!p->failed && p->next->kind == GF_TOKEN_END)
        gf_error(p->doc->diags, GF_DIAG_SYNTAX, p->span,
                 "this size ends in the middle of an expression");
    else if (!p->failed)
        gf_error(p->doc->diags, GF_DIAG_SYNTAX, p->span,
                 "unexpected '%s' in a size", p->next->text);
    p->failed = true;
    return "";
}

static const char *parse_expression(parser *p);

static const char *parse_operand(parser *p)
{
    gf_arena *arena = p->doc->arena;
    if (p->next->kind == GF_TOKEN_NUMBER)
        return (p->next++)->text;
    if (accept(p, "$")) {
        if (p->failed || p->next->kind != GF_TOKEN_NAME)
            return refuse(p);
        const char *value = substitute(p->doc, (p->next++)->text, p->span);
        p->failed = !value;
        return value ? value : "";
    }
    const char *name = p->next->kind == GF_TOKEN_NAME ? (p->next++)->text : "";
    if (!accept(p, "("))
        return *name ? name : refuse(p);
    const char *inside = parse_expression(p);
    return accept(p, ")") ? gf_arena_format(arena, "%s(%s)", name, inside)
                          : refuse(p);
}

/* A power binds more tightly than a sign, and from the right. */
static const char *parse_factor(parser *p)
{
    gf_arena *arena = p->doc->arena;
    if (accept(p, "-"))
        return gf_arena_format(arena, "(-%s)", parse_factor(p));
    accept(p, "+");
    const char *base = parse_operand(p);
    if (sees(p, "*") && gf_text_equals(p->next[1].text, "*"))
        p->next += 2;
    else if (!accept(p, "^"))
        return base;
    return gf_arena_format(arena, "pow(%s, %s)", base, parse_factor(p));
}

static const char *parse_product(parser *p)
{
    const char *left = parse_factor(p);
    while (sees(p, "*") || sees(p, "/") || sees(p, "%")) {
        const char sign = (p->next++)->text[0];
        const char *right = parse_factor(p);
        left =
            sign == '%'
                ? gf_arena_format(p->doc->arena, "mod(%s, %s)", left, right)
                : gf_arena_format(p->doc->arena, "%s %c %s", left, sign, right);
    }
    return left;
}

/* Commas, and all operators that bind less tightly than a product, mean the
 * same in a scene. */
static const char *parse_expression(parser *p)
{
    const char *left = parse_product(p);
    while (p->next->kind == GF_TOKEN_SYMBOL && !sees(p, "(") && !sees(p, ")")) {
        const char *sign = (p->next++)->text;
        left = gf_arena_format(p->doc->arena, "%s %s %s", left, sign,
                               parse_product(p));
    }
    return left;
}

static const gf_node *translate(gf_doc *doc, const gf_node *formula)
{
    parser p = {doc, formula->span,
                .next = gf_code_tokens(
                    doc, gf_source_create(doc->arena, "", formula->text,
                                          strlen(formula->text)))};
    for (size_t i = 0; p.next[i].kind != GF_TOKEN_END; i++) {
        if (i == MAX_TOKENS) {
            gf_error(doc->diags, GF_DIAG_LIMIT, formula->span,
                     "a size has more than %d tokens", MAX_TOKENS);
            return NULL;
        }
    }
    const char *text = parse_expression(&p);
    if (p.next->kind != GF_TOKEN_END)
        refuse(&p);
    return p.failed ? NULL
                    : gf_node_text(doc->arena, formula->span,
                                   "max(1, floor(%s))", text);
}

const gf_node *gf_isf_buffer_size(gf_doc *doc, const gf_isf_buffer *buffer)
{
    const int frame[] = {doc->desc->size.width, doc->desc->size.height};
    const gf_node *written = buffer->sides[buffer->sides[0] ? 0 : 1];
    gf_node *size =
        gf_node_list(doc->arena, written ? written->span : doc->span);
    for (size_t i = 0; i < GF_COUNT(frame); i++) {
        const gf_node *side = buffer->sides[i]
                                  ? translate(doc, buffer->sides[i])
                                  : gf_doc_value(doc, "%d", frame[i]);
        if (!side)
            return NULL;
        gf_node_append(doc->arena, size, side);
    }
    return size;
}
