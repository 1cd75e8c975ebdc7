#include "scene/passes/caption_template.h"

#include "scene/values/value.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BRACES_HINT "write {{ and }} for the braces themselves"

enum { MAX_BYTES = 100000, MAX_DIGITS = 40 };

/* Writes the absolute value. */
static void format_digits(gf_text *digits, gf_number_format format,
                          double value)
{
    const int precision = format.precision < 0 ? 6 : format.precision;
    if (format.type == 'd')
        gf_text_format(digits, "%.0f", round(value));
    else if (format.type == 'f')
        gf_text_format(digits, "%.*f", precision, value);
    else if (format.type == '%')
        gf_text_format(digits, "%.*f%%", precision, 100 * value);
    else if (format.type == 'e')
        gf_text_format(digits, "%.*e", precision, value);
    else if (format.precision < 0 && value == floor(value) && value < 1e15)
        gf_text_format(digits, "%.0f", value);
    else
        gf_text_format(digits, "%.*g", precision, value);
}

static void format_number(gf_text *text, gf_number_format format, double value)
{
    gf_text digits = {0};
    format_digits(&digits, format, fabs(value));
    /* What rounds to zero has no minus sign, which would flicker. */
    const bool negative = value < 0 && strtod(digits.bytes, NULL) != 0;
    const char *sign = negative ? "-" : format.sign ? "+" : "";
    const size_t whole = strspn(digits.bytes, "0123456789");
    const size_t commas = format.thousands && whole ? (whole - 1) / 3 : 0;
    const int padding =
        format.width - (int)(strlen(sign) + digits.length + commas);
    gf_text_add(text, format.zeros ? sign : "");
    /* A figure space is as wide as a digit, so that the line keeps still. */
    for (int i = 0; i < padding; i++)
        gf_text_add(text, format.zeros ? "0" : "\u2007");
    gf_text_add(text, format.zeros ? "" : sign);
    for (size_t i = 0; i < digits.length; i++) {
        if (commas && i && i < whole && (whole - i) % 3 == 0)
            gf_text_add(text, ",");
        gf_text_append(text, digits.bytes + i, 1);
    }
    gf_text_clear(&digits);
}

static bool skip(const char **at, char wanted)
{
    const bool found = **at == wanted;
    *at += found;
    return found;
}

/* Gives -1 if there are no digits. */
static int parse_count(const char **at)
{
    int count = -1;
    for (; isdigit((unsigned char)**at) && count <= MAX_DIGITS; ++*at)
        count = 10 * (count < 0 ? 0 : count) + **at - '0';
    return count;
}

static bool parse_format(const char *at, gf_number_format *format)
{
    format->sign = skip(&at, '+');
    format->zeros = skip(&at, '0');
    format->width = parse_count(&at);
    format->thousands = skip(&at, ',');
    const bool point = skip(&at, '.');
    format->precision = point ? parse_count(&at) : -1;
    format->type = 'g';
    if (*at && strchr("defg%", *at))
        format->type = *at++;
    return !*at && format->width <= MAX_DIGITS &&
           format->precision <= MAX_DIGITS &&
           !(point && (format->precision < 0 || format->type == 'd'));
}

typedef struct {
    gf_reader *reader;
    gf_term term;
    gf_template *result;
    gf_text words; /* since the last piece */
} parser;

/* Points at the `length` bytes at `at` if the source has them as they are. */
static gf_span span_of(const parser *p, const char *at, size_t length)
{
    gf_span span = p->term.node->span;
    if (!span.source || !span.source->text || span.offset > span.source->length)
        return span;
    const size_t before = (size_t)(at - p->term.node->text);
    const char *written = span.source->text + span.offset;
    const size_t rest = span.source->length - span.offset;
    const char *found =
        before < rest ? memmem(written + before, rest - before, at, length)
                      : NULL;
    span.offset += found ? (size_t)(found - written) : 0;
    return span;
}

static bool refuse(const parser *p, const char *at, const char *message,
                   const char *hint)
{
    gf_error(p->reader->diags, GF_DIAG_SYNTAX, span_of(p, at, 1), "%s",
             message);
    gf_hint(p->reader->diags, "%s", hint);
    return false;
}

static void end_piece(parser *p, gf_number number, gf_number_format format)
{
    gf_arena *arena = p->reader->arena;
    gf_text_add(&p->words, "");
    *GF_PUSH(arena, &p->result->pieces) =
        (gf_template_piece){gf_text_finish(&p->words, arena), number, format};
}

/* Returns the colon that starts the format, which no `?` is waiting for; or
 * `end`. */
static const char *find_format(const char *at, const char *end)
{
    for (int waiting = 0; at < end && (*at != ':' || waiting); at++)
        waiting += (*at == '?') - (*at == ':');
    return at;
}

/* 2027-01-04, 24/7, 1.10 and 007 are also arithmetic, which would lose what
 * their author meant. */
static bool is_lost_as_a_number(const char *written)
{
    if (!written || written[strspn(written, "0123456789.-+/ ")])
        return false;
    gf_text shown = {0};
    format_number(&shown, (gf_number_format){.precision = -1},
                  strtod(written, NULL));
    const bool lost = !gf_text_equals(shown.bytes, written);
    gf_text_clear(&shown);
    return lost;
}

/* One that is declared as text stays so, whatever it is given. */
static bool names_text_param(gf_reader *reader, gf_term term)
{
    gf_variable *param = term.node->kind == GF_NODE_TEXT
                             ? gf_scope_variable(term.scope, term.node->text)
                             : NULL;
    if (!param || param->input)
        return false;
    if (!gf_param_is_numeric(reader, param))
        return true;
    gf_variable declared = {param->name, param->span,
                            .value = {param->declared, term.scope}};
    return param->declared && param->declared != param->value.node &&
           gf_term_follow(term).node->kind == GF_NODE_TEXT &&
           !gf_param_is_numeric(reader, &declared);
}

static bool add_value(parser *p, gf_term value, gf_number_format format,
                      bool has_format)
{
    gf_term words = gf_term_follow(value);
    if (!has_format &&
        (names_text_param(p->reader, value) ||
         (words.node != value.node && is_lost_as_a_number(words.node->text)))) {
        const bool read = gf_reader_text(p->reader, &words, "a value in text");
        gf_text_add(&p->words, read ? words.node->text : "");
        return read;
    }
    gf_numbers numbers = {0};
    if (!gf_value_read(p->reader, value, &numbers) ||
        !gf_reader_spend(p->reader, numbers.count, value.node->span))
        return false;
    for (size_t i = 0; i < numbers.count - numbers.opaque; i++) {
        gf_text_add(&p->words, i ? ", " : "");
        if (numbers.items[i].formula)
            end_piece(p, numbers.items[i], format);
        else
            format_number(&p->words, format, numbers.items[i].constant);
    }
    return true;
}

/* Reads what is between the braces at `open` and `close`. */
static bool read_field(parser *p, const char *open, const char *close)
{
    gf_arena *arena = p->reader->arena;
    const char *start = open + 1 + strspn(open + 1, " ");
    const char *colon = find_format(start, close), *end = colon;
    while (end > start && end[-1] == ' ')
        end--;
    if (end == start)
        return refuse(p, open, "the braces have no expression in them",
                      BRACES_HINT);
    const char *written = colon + (colon < close);
    gf_number_format format;
    if (!parse_format(gf_arena_copy(arena, written, (size_t)(close - written)),
                      &format))
        return refuse(p, colon, "this is not the format of a number",
                      "write one such as .1f, 03d, +.2e, ,d or .0%");
    const gf_node *expression =
        gf_node_text(arena, span_of(p, start, (size_t)(end - start)), "%.*s",
                     (int)(end - start), start);
    if (add_value(p, (gf_term){expression, p->term.scope}, format,
                  colon < close))
        return true;
    /* As in a line of code, where no value was meant. */
    if (strcspn(start, ",;=") < (size_t)(end - start) &&
        !memchr(start, '(', (size_t)(end - start)))
        gf_hint(p->reader->diags, BRACES_HINT);
    return false;
}

static bool parse(parser *p)
{
    size_t length = 0; /* of the pieces that have been counted */
    size_t counted = 0;
    for (const char *at = p->term.node->text; *at;) {
        const char *close = *at == '{' ? strpbrk(at + 1, "{}") : NULL;
        if (!strchr("{}", *at) || at[1] == *at) {
            gf_text_append(&p->words, at, 1);
            at += strchr("{}", *at) ? 2 : 1;
        } else if (!close || *close != '}') {
            return refuse(p, at, "this brace has no partner", BRACES_HINT);
        } else if (read_field(p, at, close)) {
            at = close + 1;
        } else {
            return false;
        }
        for (; counted < p->result->pieces.count; counted++)
            length +=
                strlen(p->result->pieces.items[counted].words) + MAX_DIGITS;
        if (length + p->words.length > MAX_BYTES)
            return GF_FAIL(p->reader->diags, GF_DIAG_LIMIT, p->result->span,
                           "a text has over %d bytes", MAX_BYTES);
    }
    length += p->words.length;
    end_piece(p, (gf_number){0}, (gf_number_format){0});
    return gf_reader_spend(p->reader, length, p->result->span);
}

bool gf_template_read(gf_reader *reader, const gf_node *node, void *field)
{
    parser p = {reader, {node, reader->scope}, .result = field};
    if (names_text_param(reader, p.term))
        p.term = gf_term_follow(p.term);
    if (!gf_reader_text(reader, &p.term, "'text'")) {
        gf_hint(reader->diags, "put quotes around text that starts with a "
                               "brace, as in \"{t:.1f}\"");
        return false;
    }
    p.result->span = p.term.node->span;
    const bool parsed = parse(&p);
    gf_text_clear(&p.words);
    return parsed;
}

bool gf_template_changes(const gf_template *source)
{
    return source->pieces.count > 1;
}

bool gf_template_expand(const gf_template *source, double seconds,
                        gf_text *text, gf_diags *diags)
{
    text->length = 0;
    for (size_t i = 0; i < source->pieces.count; i++) {
        const gf_template_piece *piece = &source->pieces.items[i];
        gf_text_add(text, piece->words);
        if (!piece->number.formula)
            continue;
        double value;
        if (!gf_numbers_at(&piece->number, 1, seconds, &value, diags))
            return false;
        format_number(text, piece->format, value);
    }
    return true;
}
