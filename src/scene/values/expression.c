#include "scene/values/expression.h"

#include "base/text.h"
#include "scene/values/calculator.h"
#include "scene/values/sound.h"
#include "scene/values/value.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* muparser's own limits are 20000 and 100, and it reports them poorly. */
enum { MAX_LENGTH = 4000, MAX_NAME_LENGTH = 100 };

/* What compiling costs, next to reading a plain number. */
enum { COMPILE_WORK = 400 };

struct gf_formulas {
    gf_calculator *calculator;
    gf_formulas *next;
};

typedef struct {
    gf_reader *reader;
    gf_term term;
    gf_strings names;
    GF_LIST(gf_numbers) values; /* one for each name */
    size_t width;
    /* What the calculator gets: the author's text up to `copied`, with seeds
     * added, and a variable for each level(). */
    gf_text compiled;
    const char *copied;
} expression;

/* Points into the expression if it is written in the source as it is. */
static gf_span span_of(const expression *e, const char *at)
{
    const gf_node *node = e->term.node;
    gf_span span = node->span;
    if (!span.source || !span.source->text || span.offset > span.source->length)
        return span;
    const char *written = span.source->text + span.offset;
    const size_t quote = *written == '"' || *written == '\'';
    if (gf_text_starts(written + quote, node->text))
        span.offset += quote + (size_t)(at - node->text);
    return span;
}

static bool refuse(const expression *e, const char *at, const char *message,
                   const char *hint)
{
    gf_error(e->reader->diags, GF_DIAG_SYNTAX, span_of(e, at), "%s in '%s'",
             message, e->term.node->text);
    gf_hint(e->reader->diags, "%s", hint);
    return false;
}

/* Refuses what muparser would take silently, or explain badly. */
static bool check_punctuation(const expression *e)
{
    const char *text = e->term.node->text;
    int open = 0;
    for (const char *at = text; *at && open >= 0; at++) {
        open += (*at == '(') - (*at == ')');
        if (*at == ',' && open == 0)
            return refuse(e, at, "a comma outside a list",
                          "write decimals with a point, as in 0.5, and lists "
                          "in brackets, as in [0, 5]");
        if (*at == '=' && at[1] != '=' &&
            (at == text || !strchr("=<>!", at[-1])))
            return refuse(e, at, "an assignment", "compare with ==");
        if (*at == '%')
            return refuse(e, at, "a percent sign",
                          "write mod(x, y) for a remainder");
    }
    return open == 0 ||
           refuse(e, text, "unbalanced brackets",
                  "inside [ ] or { }, YAML splits at each comma: put quotes "
                  "around the expression, as in [\"max(a, b)\", 0]");
}

static double current_seconds(const void *rule, const double *operands,
                              double seconds)
{
    (void)rule, (void)operands;
    return seconds;
}

static double current_frame(const void *rule, const double *operands,
                            double seconds)
{
    (void)operands;
    const gf_rate *rate = rule;
    const double frame = seconds * rate->numerator / rate->denominator;
    return fabs(frame - round(frame)) < 1e-6 ? round(frame) : frame;
}

/* Finds a name that every scene has. One that is not known yet is not found. */
static bool find_standard(const expression *e, const char *name,
                          gf_spell *spell, gf_number *number)
{
    const gf_scene *scene = e->reader->scene;
    const gf_size size = e->term.scope->size;
    const double delta =
        scene->fps.numerator ? gf_rate_seconds(scene->fps, 1) : 0;
    const struct {
        const char *name;
        double constant;
        gf_formula_fn *compute;
    } standard[] = {
        {"t", .compute = current_seconds},
        {"clock.seconds", .compute = current_seconds},
        {"frame", .compute = current_frame},
        {"clock.delta", .constant = delta},
        {"fps", .constant = delta > 0 ? (double)scene->fps.numerator /
                                            scene->fps.denominator
                                      : 0},
        {"duration", .constant = scene->duration},
        {"clock.duration", .constant = scene->duration},
        {"width", .constant = size.width},
        {"height", .constant = size.height},
        {"pi", .constant = M_PI},
    };
    for (size_t i = 0; i < GF_COUNT(standard); i++) {
        if (!standard[i].compute && standard[i].constant == 0)
            continue;
        gf_spell_offer(spell, standard[i].name);
        if (!gf_text_equals(name, standard[i].name))
            continue;
        *number = (gf_number){.constant = standard[i].constant};
        if (standard[i].compute)
            *number = gf_formula_create(
                e->reader->arena,
                &(gf_formula_desc){.compute = standard[i].compute,
                                   .rule = &scene->fps});
        return true;
    }
    return false;
}

/* Finds the parameter of `tint` or `tint.r`; `*component` is -1 for the first.
 */
static gf_variable *find_param(const expression *e, const char *name,
                               int *component)
{
    *component = -1;
    gf_variable *param = gf_scope_variable(e->term.scope, name);
    const size_t length = strlen(name);
    if (!param && length > 2 && name[length - 2] == '.') {
        static const char letters[] = "xyzwrgba";
        const char *letter = strchr(letters, name[length - 1]);
        if (!letter)
            return NULL;
        *component = (int)(letter - letters) % 4;
        param = gf_scope_variable(
            e->term.scope, gf_arena_copy(e->reader->arena, name, length - 2));
    }
    return param && !param->input ? param : NULL;
}

static bool refuse_name(const expression *e, gf_spell *spell, gf_span span)
{
    const gf_scope *scope = e->term.scope;
    for (size_t i = 0; i < scope->variables.count; i++)
        gf_spell_offer(spell, scope->variables.items[i].name);
    gf_scope_offer(scope, GF_SECTION_TEXTURES, spell);
    gf_scope_offer(scope, GF_SECTION_PASSES, spell);

    gf_diags *diags = e->reader->diags;
    if (spell->best && gf_text_equals(spell->best, spell->word))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, span,
                       "'%s' is an image, and a number is needed here",
                       spell->word);
    gf_error(diags, GF_DIAG_UNKNOWN_NAME, span, "unknown name '%s'",
             spell->word);
    if (!gf_spell_hint(spell, diags))
        gf_hint(diags, "an expression can use t, frame, fps, duration, width, "
                       "height, pi and the names under 'params'");
    return false;
}

static bool look_up(const expression *e, const char *name, gf_span span,
                    gf_numbers *value)
{
    int component = 0;
    gf_variable *param = find_param(e, name, &component);
    if (!param) {
        gf_spell spell = {.word = name};
        return find_standard(e, name, &spell,
                             GF_PUSH(e->reader->arena, value)) ||
               refuse_name(e, &spell, span);
    }
    if (!gf_param_read(e->reader, param))
        return false;
    *value = param->numbers;
    if (value->count <= (size_t)(component < 0 ? 0 : component))
        return GF_FAIL(e->reader->diags, GF_DIAG_BAD_VALUE, span,
                       "'%s' has only %zu numbers", param->name, value->count);
    if (component >= 0)
        *value = (gf_numbers){.items = value->items + component, .count = 1};
    return true;
}

static bool add_variable(expression *e, const char *name, gf_span span)
{
    for (size_t i = 0; i < e->names.count; i++) {
        if (gf_text_equals(e->names.items[i], name))
            return true;
    }
    gf_numbers value = {0};
    if (!look_up(e, name, span, &value))
        return false;
    value.count -= value.opaque; /* arithmetic leaves that alpha at 1 */
    if (value.count > 1 && e->width > 1 && value.count != e->width)
        return GF_FAIL(e->reader->diags, GF_DIAG_BAD_VALUE, span,
                       "'%s' has %zu numbers, and another vector here has %zu",
                       name, value.count, e->width);
    e->width = value.count > e->width ? value.count : e->width;
    *GF_PUSH(e->reader->arena, &e->names) = name;
    *GF_PUSH(e->reader->arena, &e->values) = value;
    return true;
}

static bool check_function(const expression *e, const char *name, gf_span span)
{
    gf_spell spell = {.word = name};
    if (gf_calculator_has_function(&spell))
        return true;
    gf_spell_offer(&spell, "level");
    gf_error(e->reader->diags, GF_DIAG_UNKNOWN_NAME, span,
             "unknown function '%s'", name);
    gf_spell_hint(&spell, e->reader->diags);
    return false;
}

static bool is_name_character(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '.';
}

/* Returns the bracket that closes the one at `at`; brackets are balanced. */
static const char *closing_bracket(const char *at)
{
    for (int open = 1; open;) {
        at++;
        open += (*at == '(') - (*at == ')');
    }
    return at;
}

/* Each component is computed alone, so length(v) would be abs(v). */
static bool check_scalar(const expression *e, const char *name, const char *at)
{
    int component = 0;
    const gf_variable *param = find_param(e, name, &component);
    return !param || component >= 0 || param->numbers.count == 1 ||
           refuse(e, at, "a whole vector inside length()",
                  "name its components, as in length(v.x, v.y, v.z)");
}

/* Puts `text` in the place of the author's from `start` to `end`. */
static void replace(expression *e, const char *start, const char *end,
                    const char *text)
{
    gf_text_append(&e->compiled, e->copied, (size_t)(start - e->copied));
    gf_text_add(&e->compiled, text);
    e->copied = end;
}

/* `*at` is the opening bracket, and moves past the closing one. */
static bool add_level(expression *e, const char *start, const char **at)
{
    gf_arena *arena = e->reader->arena;
    const char *name = *at + 1 + strspn(*at + 1, " ");
    const char *end = closing_bracket(*at);
    *at = end + 1;
    while (end > name && end[-1] == ' ')
        end--;
    const gf_node *node =
        gf_node_text(arena, span_of(e, name), "%.*s", (int)(end - name), name);
    const char *variable = gf_arena_format(arena, "$level%zu", e->names.count);
    gf_numbers level = {0};
    if (!gf_sound_read_level(e->reader, (gf_term){node, e->term.scope},
                             GF_PUSH(arena, &level)))
        return false;
    *GF_PUSH(arena, &e->names) = variable;
    *GF_PUSH(arena, &e->values) = level;
    replace(e, start, *at, variable);
    return true;
}

static bool add_seed(expression *e, const char *name, const char *bracket)
{
    int count = bracket[1 + strspn(bracket + 1, " ")] != ')';
    for (const char *at = bracket + 1; *at != ')'; at++) {
        count += *at == ',';
        at = *at == '(' ? closing_bracket(at) : at;
    }
    if (count == 0 ||
        (count > GF_NOISE_MAX_ARGUMENTS && gf_text_equals(name, "noise")))
        return refuse(e, bracket, "the wrong number of arguments",
                      "noise() takes one to four, and random() one or more");
    replace(e, bracket + 1, bracket + 1,
            gf_arena_format(e->reader->arena, "%d,", e->term.scope->seed));
    return true;
}

/* `*at` is the call's opening bracket. */
static bool read_call(expression *e, const char *name, const char **at)
{
    const char *start = *at - strlen(name);
    if (gf_text_equals(name, "level"))
        return add_level(e, start, at);
    if (gf_text_equals(name, "noise") || gf_text_equals(name, "random"))
        return add_seed(e, name, *at);
    return check_function(e, name, span_of(e, start));
}

static bool collect_names(expression *e)
{
    const char *length_end = e->term.node->text;
    for (const char *at = e->term.node->text; *at;) {
        const char *start = at;
        while (is_name_character(*at))
            at++;
        if (at == start) {
            at++;
        } else if (at - start > MAX_NAME_LENGTH) {
            return refuse(e, start, "an overlong name", "shorten it");
        } else if (!isdigit((unsigned char)*start) && *start != '.') {
            const char *name =
                gf_arena_copy(e->reader->arena, start, (size_t)(at - start));
            const gf_span span = span_of(e, start);
            if (*at == ' ' && at[strspn(at, " ")] == '(')
                return refuse(e, at, "a space before a bracket",
                              "a function's bracket follows its name at once, "
                              "and a product needs *");
            if (*at == '('
                    ? !read_call(e, name, &at)
                    : !add_variable(e, name, span) ||
                          (at <= length_end && !check_scalar(e, name, start)))
                return false;
            if (at > length_end && *at == '(' && gf_text_equals(name, "length"))
                length_end = closing_bracket(at);
        }
    }
    return true;
}

static double calculate(const void *rule, const double *operands,
                        double seconds)
{
    (void)operands, (void)seconds; /* the calculator reads them in place */
    return gf_calculator_run(rule);
}

static bool compile(const expression *e, const char *text, size_t component,
                    gf_number *number)
{
    gf_reader *reader = e->reader;
    const gf_node *node = e->term.node;
    const size_t count = e->names.count;
    gf_number *operands = GF_NEW_ARRAY(reader->arena, gf_number, count);
    double *values = GF_NEW_ARRAY(reader->arena, double, count);
    for (size_t i = 0; i < count; i++) {
        const gf_numbers *value = &e->values.items[i];
        operands[i] = value->items[value->count > 1 ? component : 0];
        values[i] = operands[i].constant;
    }
    gf_calculator *calculator = gf_calculator_create(
        text, e->names.items, values, count, node->span, reader->diags);
    if (!calculator)
        return false;

    if (gf_numbers_are_constant(operands, count)) {
        number->constant = gf_calculator_run(calculator);
        gf_calculator_destroy(calculator);
        return isfinite(number->constant) ||
               GF_FAIL(reader->diags, GF_DIAG_BAD_VALUE, node->span,
                       "'%s' is not a finite number", node->text);
    }
    gf_formulas *kept = GF_NEW(reader->arena, gf_formulas);
    *kept = (gf_formulas){calculator, reader->scene->formulas};
    reader->scene->formulas = kept;
    *number = gf_formula_create(
        reader->arena, &(gf_formula_desc){calculate, calculator, operands,
                                          values, count, node->span});
    return true;
}

static bool read_afresh(gf_reader *reader, gf_term term, gf_numbers *numbers)
{
    expression e = {
        .reader = reader, .term = term, .width = 1, .copied = term.node->text};
    const char *text = term.node->text;
    if (strlen(text) > MAX_LENGTH)
        return GF_FAIL(reader->diags, GF_DIAG_LIMIT, term.node->span,
                       "an expression has over %d characters", MAX_LENGTH);
    const bool collected = check_punctuation(&e) && collect_names(&e);
    gf_text_add(&e.compiled, e.copied);
    text = gf_text_finish(&e.compiled, reader->arena);
    if (!collected)
        return false;
    if (e.names.count == 1 && gf_text_equals(e.names.items[0], text)) {
        *numbers = e.values.items[0];
        return true;
    }
    if (!gf_reader_spend(reader, e.width * COMPILE_WORK, term.node->span))
        return false;
    for (size_t c = 0; c < e.width; c++) {
        if (!compile(&e, text, c, GF_PUSH(reader->arena, numbers)))
            return false;
    }
    for (size_t i = 0; i < e.values.count; i++) {
        numbers->colors |= e.values.items[i].colors;
        numbers->opaque |= e.values.items[i].opaque;
    }
    if (numbers->opaque)
        GF_PUSH(reader->arena, numbers)->constant = 1;
    return true;
}

/* Thousands of draws with one expression would each have a parser. */
bool gf_expression_read(gf_reader *reader, gf_term term, gf_numbers *numbers)
{
    const char *key = gf_arena_format(reader->arena, "%p %s",
                                      (void *)term.scope, term.node->text);
    size_t index = 0;
    if (!gf_string_map_get(&reader->expression_indices, key, &index)) {
        gf_numbers fresh = {0};
        if (!read_afresh(reader, term, &fresh))
            return false;
        index = reader->expressions.count;
        *GF_PUSH(reader->arena, &reader->expressions) = fresh;
        gf_string_map_put(reader->arena, &reader->expression_indices, key,
                          index);
    }
    *numbers = reader->expressions.items[index];
    numbers->capacity = numbers->count; /* so that adding to it copies it */
    return true;
}

void gf_formulas_destroy(gf_formulas *formulas)
{
    for (; formulas; formulas = formulas->next)
        gf_calculator_destroy(formulas->calculator);
}
