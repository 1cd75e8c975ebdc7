#include "glsl/evaluate.h"

#include "base/text.h"
#include "glsl/bounds.h"
#include "glsl/syntax.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define UNKNOWN ((gf_scalar){0})

/* Each is worked out anew, and may itself name several more. */
enum { MAX_COMPONENTS_READ = 16 };

typedef struct {
    const gf_token *tokens;
    size_t at, end;
    const gf_scalar *known;
    int depth, components_read;
    bool malformed;
} reader;

static gf_scalar conditional(reader *in);

static gf_scalar integer(gf_scalar_kind kind, uint64_t bits)
{
    uint32_t low = (uint32_t)bits;
    return (gf_scalar){kind, kind == GF_SCALAR_UINT ? (double)low
                                                    : (double)(int32_t)low};
}

static gf_scalar real(double value)
{
    return fabs(value) < 1e38 ? (gf_scalar){GF_SCALAR_FLOAT, (float)value}
                              : UNKNOWN;
}

static gf_scalar truth(bool value)
{
    return (gf_scalar){GF_SCALAR_INT, value};
}

static gf_scalar of_kind(gf_scalar_kind kind, double value)
{
    if (kind == GF_SCALAR_FLOAT)
        return real(value);
    return kind && fabs(value) < 0x1p33
               ? integer(kind, (uint64_t)(int64_t)value)
               : UNKNOWN;
}

gf_scalar gf_scalar_convert(gf_scalar scalar, const char *type_name)
{
    if (!scalar.kind)
        return UNKNOWN;
    if (gf_text_equals(type_name, "bool"))
        return truth(scalar.value != 0);
    if (gf_text_equals(type_name, "int"))
        return of_kind(GF_SCALAR_INT, scalar.value);
    if (gf_text_equals(type_name, "uint"))
        return of_kind(GF_SCALAR_UINT, scalar.value);
    return gf_text_equals(type_name, "float") ? real(scalar.value) : UNKNOWN;
}

static gf_scalar literal(const char *text)
{
    char *rest;
    uint64_t bits = strtoull(text, &rest, 0);
    if (!*rest || gf_words_listed("u U", rest))
        return integer(*rest ? GF_SCALAR_UINT : GF_SCALAR_INT, bits);
    double value = strtod(text, &rest);
    return !*rest || gf_words_listed("f F", rest) ? real(value) : UNKNOWN;
}

static bool accept(reader *in, const char *text)
{
    bool found = in->at < in->end && gf_token_is(&in->tokens[in->at], text);
    in->at += found;
    return found;
}

static void expect(reader *in, const char *text)
{
    in->malformed |= !accept(in, text);
}

static gf_scalar_kind common_kind(gf_scalar a, gf_scalar b)
{
    if (!a.kind || !b.kind)
        return GF_SCALAR_UNKNOWN;
    return a.kind > b.kind ? a.kind : b.kind;
}

/* Only functions whose result is exact: a driver's pow() may round the other
 * way, and so give an array another size. */
static gf_scalar call(reader *in, const gf_token *name)
{
    gf_scalar a = conditional(in);
    gf_scalar b = accept(in, ",") ? conditional(in) : UNKNOWN;
    expect(in, ")");
    if (name->declaration)
        return UNKNOWN;
    if (gf_token_is(name, "min"))
        return of_kind(common_kind(a, b), fmin(a.value, b.value));
    if (gf_token_is(name, "max"))
        return of_kind(common_kind(a, b), fmax(a.value, b.value));
    if (gf_token_is(name, "abs"))
        return of_kind(a.kind, fabs(a.value));
    if (gf_token_is(name, "floor"))
        return of_kind(a.kind, floor(a.value));
    if (gf_token_is(name, "ceil"))
        return of_kind(a.kind, ceil(a.value));
    return gf_scalar_convert(a, name->word->text);
}

/* Reads a component of "const ivec2 v = ivec2(a, b)", or of "ivec2(a)". */
static gf_scalar component(reader *in, const gf_declaration *vector,
                           const gf_token *field)
{
    static const char letters[] = "xyzwrgbastpq";
    const char *letter = strchr(letters, field->word->text[0]);
    const gf_token *type = &in->tokens[vector->type.name];
    size_t begin = vector->initialiser.begin;

    if (!letter || field->word->length != 1 || !vector->qualifiers.constant ||
        in->components_read++ >= MAX_COMPONENTS_READ ||
        in->tokens[begin].word != type->word ||
        !gf_token_in(type, "ivec2 ivec3 ivec4 vec2 vec3 vec4") ||
        in->tokens[begin + 1].partner + 1 != vector->initialiser.end)
        return UNKNOWN;
    reader list = *in;
    list.at = begin + 2;
    list.end = vector->initialiser.end - 1;

    gf_scalar values[4];
    size_t count = 0;
    do {
        values[count] = conditional(&list);
    } while (values[count++].kind && count < 4 && accept(&list, ","));
    in->components_read = list.components_read;
    size_t index = count == 1 ? 0 : (size_t)(letter - letters) % 4;
    if (list.malformed || list.at != list.end || index >= count)
        return UNKNOWN;
    return gf_scalar_convert(values[index],
                             type->word->text[0] == 'i' ? "int" : "float");
}

static gf_scalar named(reader *in, const gf_token *name)
{
    const gf_declaration *declaration = name->declaration;
    if (accept(in, "("))
        return call(in, name);
    if (!declaration)
        return gf_token_in(name, "true false")
                   ? truth(gf_token_is(name, "true"))
                   : UNKNOWN;
    if (!accept(in, "."))
        return in->known[declaration->index];
    if (in->at < in->end && !accept(in, "length"))
        return component(in, declaration, &in->tokens[in->at++]);
    expect(in, "(");
    expect(in, ")");
    const gf_type *type = &declaration->type;
    return type->rank > 0 && type->dimensions[0].length > 0
               ? of_kind(GF_SCALAR_INT, type->dimensions[0].length)
               : UNKNOWN;
}

static gf_scalar apply_prefix(char sign, gf_scalar a)
{
    if (!a.kind || sign == '+')
        return a;
    if (sign == '!')
        return truth(a.value == 0);
    return of_kind(a.kind, sign == '-' ? -a.value : -a.value - 1);
}

static gf_scalar operand(reader *in)
{
    in->malformed |= in->at == in->end || in->depth > GF_GLSL_MAX_NESTING;
    if (in->malformed)
        return UNKNOWN;
    const gf_token *token = &in->tokens[in->at++];
    gf_scalar result = UNKNOWN;
    in->depth++;
    if (token->kind == GF_TOKEN_NUMBER) {
        result = literal(token->word->text);
    } else if (token->kind == GF_TOKEN_NAME) {
        result = named(in, token);
    } else if (gf_token_in(token, "+ - ! ~")) {
        result = apply_prefix(token->word->text[0], operand(in));
    } else if (gf_token_is(token, "(")) {
        result = conditional(in);
        expect(in, ")");
    } else {
        in->malformed = true;
    }
    in->depth--;
    return result;
}

static gf_scalar apply_integer(char sign, gf_scalar_kind kind, int64_t a,
                               int64_t b)
{
    uint64_t x = (uint64_t)a, y = (uint64_t)b;
    switch (sign) {
    case '+':
        return integer(kind, x + y);
    case '-':
        return integer(kind, x - y);
    case '*':
        return integer(kind, x * y);
    case '/':
        return b ? integer(kind, (uint64_t)(a / b)) : UNKNOWN;
    case '%':
        return a >= 0 && b > 0 ? integer(kind, (uint64_t)(a % b)) : UNKNOWN;
    case '&':
        return integer(kind, x & y);
    case '|':
        return integer(kind, x | y);
    case '^':
        return integer(kind, x ^ y);
    default:
        return y < 32 ? integer(kind, sign == '<' ? x << y : x >> y) : UNKNOWN;
    }
}

static gf_scalar apply_real(char sign, double a, double b)
{
    switch (sign) {
    case '+':
        return real(a + b);
    case '-':
        return real(a - b);
    case '*':
        return real(a * b);
    default:
        return sign == '/' && b != 0 ? real(a / b) : UNKNOWN;
    }
}

static gf_scalar apply(const gf_token *sign, gf_scalar a, gf_scalar b)
{
    if (a.kind && gf_token_is(sign, a.value != 0 ? "||" : "&&"))
        return truth(a.value != 0);
    gf_scalar_kind kind = common_kind(a, b);
    if (!kind)
        return UNKNOWN;
    if (gf_token_in(sign, "&& ||"))
        return truth(b.value != 0);
    if (gf_token_in(sign, "< <= > >= == != ^^"))
        return truth(gf_token_in(sign, a.value < b.value   ? "< <= != ^^"
                                       : a.value > b.value ? "> >= != ^^"
                                                           : "<= >= =="));
    if (kind == GF_SCALAR_FLOAT)
        return apply_real(sign->word->text[0], a.value, b.value);
    return apply_integer(sign->word->text[0],
                         gf_token_in(sign, "<< >>") ? a.kind : kind,
                         (int64_t)a.value, (int64_t)b.value);
}

static gf_scalar binary(reader *in, gf_precedence above)
{
    gf_scalar left = operand(in);
    while (!in->malformed && in->at < in->end) {
        const gf_token *sign = &in->tokens[in->at];
        const gf_precedence level = gf_language_precedence(sign);
        if (level <= above)
            break;
        in->at++;
        left = apply(sign, left, binary(in, level));
    }
    return left;
}

static gf_scalar conditional(reader *in)
{
    gf_scalar condition = binary(in, GF_PRECEDENCE_CHOICE);
    if (in->malformed || !accept(in, "?"))
        return condition;
    in->depth++;
    gf_scalar yes = conditional(in);
    expect(in, ":");
    gf_scalar no = conditional(in);
    in->depth--;
    return of_kind(condition.kind ? common_kind(yes, no) : GF_SCALAR_UNKNOWN,
                   condition.value != 0 ? yes.value : no.value);
}

gf_scalar gf_evaluate(const gf_token *tokens, gf_token_range range,
                      const gf_scalar *known)
{
    reader in = {
        .tokens = tokens, .at = range.begin, .end = range.end, .known = known};
    gf_scalar result = conditional(&in);
    return in.malformed || in.at != in.end ? UNKNOWN : result;
}
