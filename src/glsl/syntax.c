#include "glsl/syntax.h"

#include "glsl/bounds.h"
#include "glsl/scope.h"

#include <string.h>

typedef struct {
    gf_glsl_tokens *shader;
    gf_token *tokens;
    gf_arena *arena;
    gf_diags *diags;
    gf_scopes scopes;
    size_t at, end; /* `end` is the bracket that closes what is being read */
    int nesting;
} parser;

static bool parse_statement(parser *p);
static bool parse_declaration(parser *p, gf_declaration *record);

static bool opens(const gf_token *token)
{
    return token->kind == GF_TOKEN_SYMBOL && gf_token_in(token, "( [ {");
}

size_t gf_syntax_find(const gf_token *tokens, gf_token_range range,
                      const char *symbols)
{
    size_t open_choices = 0; /* `?` and `:` enclose a comma as brackets do */
    for (size_t i = range.begin; i < range.end; i++) {
        const gf_token *token = &tokens[i];
        if (token->kind != GF_TOKEN_SYMBOL)
            continue;
        if (gf_token_is(token, ";"))
            open_choices = 0;
        if (open_choices == 0 && gf_token_in(token, symbols))
            return i;
        if (opens(token))
            i = token->partner;
        open_choices += gf_token_is(token, "?");
        open_choices -= open_choices > 0 && gf_token_is(token, ":");
    }
    return range.end;
}

gf_token_range gf_syntax_inside(const gf_token *tokens, size_t bracket)
{
    return (gf_token_range){bracket + 1, tokens[bracket].partner};
}

bool gf_syntax_writes_arguments(const gf_token *name)
{
    return name->word->writes_arguments ||
           gf_token_in(name, "modf frexp uaddCarry usubBorrow umulExtended "
                             "imulExtended");
}

static bool fail_too_deep(parser *p, const gf_token *token)
{
    return GF_FAIL(p->diags, GF_DIAG_LIMIT, gf_token_site(token),
                   "the shader is nested more than %d deep",
                   GF_GLSL_MAX_NESTING);
}

static char closer_of(const gf_token *opener)
{
    return strchr("()[]{}", opener->word->text[0])[1];
}

static bool fail_unclosed(parser *p, const gf_token *opener)
{
    return GF_FAIL(p->diags, GF_DIAG_SHADER, gf_token_site(opener),
                   "syntax error: this '%s' has no closing '%c'",
                   opener->word->text, closer_of(opener));
}

static bool pair_brackets(parser *p)
{
    uint32_t open[GF_GLSL_MAX_NESTING];
    size_t depth = 0;
    for (uint32_t i = 0; i < p->end; i++) {
        gf_token *token = &p->tokens[i];
        if (opens(token)) {
            if (depth == GF_COUNT(open))
                return fail_too_deep(p, token);
            open[depth++] = i;
        } else if (gf_token_in(token, ") ] }")) {
            gf_token *opener = depth > 0 ? &p->tokens[open[--depth]] : NULL;
            if (opener && closer_of(opener) == token->word->text[0])
                opener->partner = i;
            else if (opener && !gf_token_is(opener, "{"))
                return fail_unclosed(p, opener);
            else
                return GF_FAIL(p->diags, GF_DIAG_SHADER, gf_token_site(token),
                               "syntax error: this '%s' closes nothing",
                               token->word->text);
        }
    }
    return depth == 0 || fail_unclosed(p, &p->tokens[open[depth - 1]]);
}

static const gf_token *here(const parser *p)
{
    return &p->tokens[p->at];
}

static bool sees(const parser *p, const char *text)
{
    return p->at < p->end && gf_token_is(here(p), text);
}

static bool accept(parser *p, const char *text)
{
    bool found = sees(p, text);
    p->at += found;
    return found;
}

static size_t accept_name(parser *p)
{
    return here(p)->kind == GF_TOKEN_NAME ? p->at++ : 0;
}

/* Passes an expression, and stops at one of `symbols`. */
static gf_token_range read_until(parser *p, const char *symbols)
{
    gf_token_range range = {p->at, p->end};
    p->at = range.end = gf_syntax_find(p->tokens, range, symbols);
    gf_scope_resolve(&p->scopes, range);
    return range;
}

static gf_token_range note_evaluated(parser *p, gf_token_range expression)
{
    *GF_PUSH(p->arena, &p->shader->evaluated) = expression;
    return expression;
}

/* Passes an expression in brackets, if `bracket` comes next. */
static bool read_brackets(parser *p, const char *bracket)
{
    if (!sees(p, bracket))
        return false;
    gf_token_range inside = gf_syntax_inside(p->tokens, p->at);
    gf_scope_resolve(&p->scopes, inside);
    p->at = inside.end + 1;
    return true;
}

/* Passes an expression in round brackets, and returns it; zero if none comes.
 */
static gf_token_range read_condition(parser *p)
{
    const size_t bracket = p->at;
    return read_brackets(p, "(")
               ? note_evaluated(p, gf_syntax_inside(p->tokens, bracket))
               : (gf_token_range){0};
}

/* Steps into brackets, and returns what leave() needs. */
static size_t enter(parser *p)
{
    size_t outer_end = p->end;
    p->end = p->tokens[p->at++].partner;
    return outer_end;
}

static void leave(parser *p, size_t outer_end)
{
    p->at = p->end + 1;
    p->end = outer_end;
}

static bool fail_expecting(parser *p, const char *wanted)
{
    const gf_token *last = here(p) - 1;
    return GF_FAIL(p->diags, GF_DIAG_SHADER, gf_token_site(last),
                   "syntax error: expected %s after '%s'", wanted,
                   last->word->text);
}

static bool sees_layout(const parser *p)
{
    const gf_token *token = here(p);
    return sees(p, "layout") && gf_token_is(&token[1], "(") &&
           p->tokens[token[1].partner + 1].kind == GF_TOKEN_NAME;
}

static void read_layout(parser *p, gf_qualifiers *qualifiers)
{
    p->at++;
    size_t outer_end = enter(p);
    while (p->at < p->end) {
        bool is_location = sees(p, "location");
        p->at++;
        if (accept(p, "=")) {
            gf_token_range value = read_until(p, ",");
            if (is_location)
                qualifiers->location = value;
        }
    }
    leave(p, outer_end);
}

/* A word is a qualifier only if a name follows, since old versions allow most
 * of these as names. */
static gf_qualifiers read_qualifiers(parser *p, gf_stage stage)
{
    gf_qualifiers qualifiers = {0};
    const char *inputs =
        stage == GF_STAGE_VERTEX ? "in inout attribute" : "in inout varying";
    const char *outputs =
        stage == GF_STAGE_VERTEX ? "out inout varying" : "out inout";
    for (;; p->at++) {
        while (sees_layout(p))
            read_layout(p, &qualifiers);
        const gf_token *token = here(p);
        if (!gf_token_in(token, "const uniform buffer in out inout attribute "
                                "varying flat smooth noperspective centroid "
                                "sample patch invariant precise shared "
                                "coherent volatile restrict readonly "
                                "writeonly") ||
            token[1].kind != GF_TOKEN_NAME ||
            (token->word->visible &&
             token->word->visible->kind == GF_DECLARES_STRUCT))
            return qualifiers;
        qualifiers.constant |= gf_token_is(token, "const");
        qualifiers.uniform |= gf_token_is(token, "uniform");
        qualifiers.buffer |= gf_token_is(token, "buffer");
        qualifiers.flat |= gf_token_is(token, "flat");
        qualifiers.input |= gf_token_in(token, inputs);
        qualifiers.output |= gf_token_in(token, outputs);
    }
}

/* Dimensions after a name go outside those after its type. */
static bool read_dimensions(parser *p, gf_type *type)
{
    gf_dimension found[GF_GLSL_MAX_DIMENSIONS];
    size_t count = 0;
    for (size_t at = p->at; read_brackets(p, "["); at = p->at) {
        if (count + type->rank == GF_COUNT(found))
            return GF_FAIL(p->diags, GF_DIAG_LIMIT, gf_token_site(here(p)),
                           "an array has more than %d dimensions",
                           GF_GLSL_MAX_DIMENSIONS);
        found[count++] = (gf_dimension){.bracket = at};
    }
    for (size_t i = 0; i < type->rank; i++)
        found[count++] = type->dimensions[i];
    type->rank = count;
    if (count > 0) {
        type->dimensions = GF_NEW_ARRAY(p->arena, gf_dimension, count);
        memcpy(type->dimensions, found, count * sizeof *found);
    }
    return true;
}

static bool parse_record(parser *p, gf_declaration_kind kind, size_t name,
                         gf_declaration *head)
{
    gf_declaration record = {.kind = kind,
                             .name = name,
                             .qualifiers = head->qualifiers,
                             .body = p->at};
    size_t outer_end = enter(p);
    while (p->at < p->end) {
        if (!accept(p, ";") && !parse_declaration(p, &record))
            return false;
    }
    leave(p, outer_end);
    gf_declaration *added = gf_scope_add(&p->scopes, &record);
    head->type = (gf_type){.name = name, .record = added};
    if (kind == GF_DECLARES_STRUCT)
        gf_scope_bind(&p->scopes, added);
    for (size_t i = 0; kind == GF_DECLARES_BLOCK && i < added->members.count;
         i++) {
        added->members.items[i]->block = added;
        if (sees(p, ";"))
            gf_scope_bind(&p->scopes, added->members.items[i]);
    }
    return true;
}

/* Reads the qualifiers and the type. */
static bool parse_head(parser *p, gf_declaration *head)
{
    if (sees(p, "subroutine") && !here(p)->word->visible) {
        gf_error(
            p->diags, GF_DIAG_SHADER, gf_token_site(here(p)),
            "subroutines are not supported, since a scene cannot select one");
        gf_hint(p->diags,
                "choose the function with a define or an int uniform");
        return false;
    }
    head->statement.begin = p->at;
    head->qualifiers = read_qualifiers(p, p->shader->stage);
    bool is_struct = accept(p, "struct");
    size_t name = accept_name(p);
    if (sees(p, "{") && (is_struct || name)) {
        if (!parse_record(p, is_struct ? GF_DECLARES_STRUCT : GF_DECLARES_BLOCK,
                          name, head))
            return false;
    } else if (name) {
        head->type.name = name;
        head->type.record = gf_scope_resolve_type(&p->scopes, name);
    } else {
        return GF_FAIL(p->diags, GF_DIAG_SHADER, gf_token_site(here(p)),
                       "syntax error: expected a declaration, not '%s'",
                       here(p)->word->text);
    }
    return read_dimensions(p, &head->type);
}

static bool parse_parameters(parser *p, gf_declaration *function)
{
    size_t outer_end = enter(p);
    while (p->at < p->end) {
        gf_declaration head = {.kind = GF_DECLARES_PARAMETER};
        if (!parse_head(p, &head))
            return false;
        head.name = accept_name(p);
        if (!read_dimensions(p, &head.type))
            return false;
        head.end = p->at;
        if (p->at < p->end && !accept(p, ","))
            return fail_expecting(p, "',' or ')'");
        gf_declaration *parameter = gf_scope_add(&p->scopes, &head);
        gf_scope_bind(&p->scopes, parameter);
        *GF_PUSH(p->arena, &function->members) = parameter;
        p->tokens[function->name].word->writes_arguments |=
            head.qualifiers.output;
    }
    leave(p, outer_end);
    return true;
}

static bool parse_function(parser *p, gf_declaration head)
{
    head.kind = GF_DECLARES_FUNCTION;
    head.name = p->at++;
    gf_declaration *function = gf_scope_add(&p->scopes, &head);
    gf_scope_bind(&p->scopes, function);
    gf_scope_open(&p->scopes);
    if (!parse_parameters(p, function))
        return false;
    if (sees(p, "{")) {
        function->body = p->at;
        if (!parse_statement(p))
            return false;
    } else if (accept(p, ";")) {
        p->tokens[head.name].word->has_prototype = true;
    } else {
        return fail_expecting(p, "'{' or ';'");
    }
    gf_scope_close(&p->scopes);
    return true;
}

static bool parse_declarator(parser *p, gf_declaration head,
                             gf_declaration *record)
{
    head.name = accept_name(p);
    if (!head.name)
        return fail_expecting(p, "a name");
    if (!read_dimensions(p, &head.type))
        return false;
    if (accept(p, "="))
        head.initialiser = read_until(p, ", ;");
    if (!head.qualifiers.constant && !head.qualifiers.uniform)
        note_evaluated(p, head.initialiser);
    head.end = p->at;
    gf_declaration *declaration = gf_scope_add(&p->scopes, &head);
    if (record)
        *GF_PUSH(p->arena, &record->members) = declaration;
    else
        gf_scope_bind(&p->scopes, declaration);
    return true;
}

/* `record` is the struct or block that it lies in, or NULL. */
static bool parse_declaration(parser *p, gf_declaration *record)
{
    gf_declaration head = {.kind = record ? GF_DECLARES_MEMBER
                                          : GF_DECLARES_VARIABLE,
                           .starts_loop = gf_token_is(here(p) - 1, "(")};
    if (!parse_head(p, &head))
        return false;
    if (!record && here(p)->kind == GF_TOKEN_NAME &&
        gf_token_is(here(p) + 1, "("))
        return parse_function(p, head);
    if (accept(p, ";")) {
        /* "invariant name;" has a variable where the type would be. */
        if (!head.type.record &&
            gf_token_in(&p->tokens[head.statement.begin], "invariant precise"))
            gf_scope_resolve(&p->scopes,
                             (gf_token_range){head.type.name, p->at});
        return true;
    }
    head.statement.end =
        gf_syntax_find(p->tokens, (gf_token_range){p->at, p->end}, ";");
    accept(p, ","); /* the grammar allows "float, a;" */
    do {
        if (!parse_declarator(p, head, record))
            return false;
    } while (accept(p, ","));
    return accept(p, ";") || fail_expecting(p, "';'");
}

static bool sees_declaration(const parser *p)
{
    if (here(p)->kind != GF_TOKEN_NAME || gf_token_in(here(p), "return else"))
        return false;
    const gf_token *next = here(p) + 1;
    while (gf_token_is(next, "["))
        next = &p->tokens[next->partner + 1];
    return next->kind == GF_TOKEN_NAME || sees(p, "struct") ||
           (gf_token_is(next, ",") && !here(p)->word->visible &&
            gf_language_is_numeric(here(p)->word->text));
}

static bool parse_scoped_statement(parser *p)
{
    if (sees(p, "{"))
        return parse_statement(p);
    gf_scope_open(&p->scopes);
    bool parsed = parse_statement(p);
    gf_scope_close(&p->scopes);
    return parsed;
}

static bool parse_block(parser *p)
{
    size_t outer_end = enter(p);
    gf_scope_open(&p->scopes);
    while (p->at < p->end) {
        if (!parse_statement(p))
            return false;
    }
    gf_scope_close(&p->scopes);
    leave(p, outer_end);
    return true;
}

/* A chain of "else if" is a loop here, since it may be very long. */
static bool parse_if(parser *p)
{
    gf_chain chain = {.whole.begin = p->at};
    bool more = true;
    while (more && accept(p, "if")) {
        *GF_PUSH(p->arena, &chain.tests) = p->at;
        if (!read_condition(p).begin)
            return fail_expecting(p, "'('");
        if (!parse_scoped_statement(p))
            return false;
        more = accept(p, "else");
    }
    chain.last_else = more ? p->at - 1 : 0;
    if (more && !parse_scoped_statement(p))
        return false;
    chain.whole.end = p->at;
    if (chain.tests.count > 1)
        *GF_PUSH(p->arena, &p->shader->chains) = chain;
    return true;
}

static bool parse_for_head(parser *p, gf_loop *loop)
{
    size_t outer_end = enter(p);
    if (!parse_statement(p))
        return false;
    loop->condition = note_evaluated(p, read_until(p, ";"));
    accept(p, ";");
    loop->step = note_evaluated(p, read_until(p, ";"));
    leave(p, outer_end);
    return true;
}

static bool parse_loop(parser *p)
{
    gf_loop loop = {.whole.begin = p->at};
    const gf_token *keyword = &p->tokens[p->at++];
    size_t index = p->shader->loops.count;
    *GF_PUSH(p->arena, &p->shader->loops) = loop;
    gf_scope_open(&p->scopes);
    if (gf_token_is(keyword, "for") && sees(p, "(")) {
        if (!parse_for_head(p, &loop))
            return false;
    } else if (!gf_token_is(keyword, "do")) {
        loop.condition = read_condition(p);
    }
    if (!parse_scoped_statement(p))
        return false;
    if (gf_token_is(keyword, "do") && accept(p, "while")) {
        loop.condition = read_condition(p);
        accept(p, ";");
    }
    gf_scope_close(&p->scopes);
    loop.whole.end = p->at;
    p->shader->loops.items[index] = loop;
    return true;
}

static bool parse_any_statement(parser *p)
{
    if (sees(p, "{"))
        return parse_block(p);
    if (sees(p, "if"))
        return parse_if(p);
    if (gf_token_in(here(p), "for while do switch"))
        return parse_loop(p);
    bool is_label = gf_token_in(here(p), "case default");
    if (!is_label && sees_declaration(p))
        return parse_declaration(p, NULL);
    const char *ending = is_label ? ":" : ";";
    accept(p, "return");
    const gf_token_range expression = read_until(p, ending);
    if (!is_label)
        note_evaluated(p, expression);
    accept(p, ending);
    return true;
}

static bool parse_statement(parser *p)
{
    if (++p->nesting > GF_GLSL_MAX_NESTING)
        return fail_too_deep(p, here(p));
    bool parsed = parse_any_statement(p);
    p->nesting--;
    return parsed;
}

bool gf_syntax_parse(gf_glsl_tokens *shader, gf_diags *diags)
{
    parser p = {.shader = shader,
                .tokens = shader->text.tokens,
                .arena = shader->text.words.arena,
                .diags = diags,
                .scopes.shader = shader,
                .end = shader->text.count};
    if (!pair_brackets(&p))
        return false;
    while (p.at < p.end) {
        if (sees(&p, ";"))
            p.tokens[p.at++].idle = true;
        else if (!parse_declaration(&p, NULL))
            return false;
    }
    return true;
}
