/* The parser's tokens and scopes, and the ways into it. */
#include "base/builtin.h"
#include "base/spell.h"
#include "base/text.h"
#include "glsl/ast/builtins.h"
#include "glsl/ast/names.h"
#include "glsl/ast/parser.h"
#include "glsl/bounds.h"
#include "glsl/preprocess/lexer.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define LIBRARY GF_BUILTIN "shaders/compiler/"

const gf_token *gf_parser_place(const gf_parser *p)
{
    return p->origin ? p->origin : p->next;
}

bool gf_parser_ended(const gf_parser *p)
{
    return p->next->kind == GF_TOKEN_END;
}

const gf_token *gf_parser_take(gf_parser *p)
{
    return gf_parser_ended(p) ? p->next : p->next++;
}

bool gf_parser_sees(const gf_parser *p, const char *text)
{
    return gf_token_is(p->next, text);
}

bool gf_parser_accept(gf_parser *p, const char *text)
{
    return gf_parser_sees(p, text) && gf_parser_take(p);
}

gf_unit_error *gf_parser_refuse(gf_parser *p, const gf_token *at,
                                const char *message)
{
    if (p->failed)
        return GF_NEW(p->unit->arena, gf_unit_error);
    p->failed = true;
    p->unit->errors.count = 0;
    while (!gf_parser_ended(p))
        p->next++;
    return gf_unit_fail(p->unit, p->origin ? p->origin : at, "%s", message);
}

void gf_parser_fail(gf_parser *p, const char *wanted)
{
    gf_arena *arena = p->unit->arena;
    const gf_token *at = p->next;
    const char *found = gf_parser_ended(p)
                            ? "the end of the shader"
                            : gf_arena_format(arena, "'%s'", at->word->text);
    gf_unit_error *error = gf_parser_refuse(
        p, at,
        gf_arena_format(arena, "syntax error: expected %s, not %s", wanted,
                        found));
    if (at > p->first && at->starts_line && !gf_token_in(at - 1, "; { } ,"))
        error->hint = gf_arena_format(
            arena, "is a ';' missing after '%s', on the line before?",
            at[-1].word->text);
}

void gf_parser_expect(gf_parser *p, const char *text)
{
    if (!gf_parser_accept(p, text))
        gf_parser_fail(p, gf_arena_format(p->unit->arena, "'%s'", text));
}

void gf_parser_limit(gf_parser *p, int amount, int limit, const char *what)
{
    if (amount > limit)
        gf_parser_refuse(p, p->next,
                         gf_arena_format(p->unit->arena,
                                         "%s are nested more than %d deep",
                                         what, limit))
            ->code = GF_DIAG_LIMIT;
}

void gf_parser_declare(gf_parser *p, gf_symbol *symbol)
{
    gf_word *word = symbol->word;
    if (!p->origin && word->visible && word->visible->scope == p->scope &&
        !symbol->built_in)
        gf_unit_fail(p->unit, symbol->token, "'%s' redeclared", symbol->name)
            ->hint = "rename one of the two";
    symbol->scope = p->scope;
    symbol->hidden = word->visible;
    word->visible = symbol;
    *GF_PUSH(p->unit->arena, &p->visible) = symbol;
}

/* An array with no size ends at its highest subscript. */
static void complete_array(gf_arena *arena, const gf_symbol *symbol)
{
    gf_type *type = (gf_type *)symbol->type;
    if (type->implied_length && !type->length && !symbol->built_in &&
        !symbol->qualifiers.storage)
        *type = *gf_type_array(arena, type->element, type->implied_length);
}

void gf_parser_leave_scope(gf_parser *p)
{
    while (p->visible.count &&
           p->visible.items[p->visible.count - 1]->scope == p->scope) {
        const gf_symbol *symbol = p->visible.items[--p->visible.count];
        symbol->word->visible = symbol->hidden;
        complete_array(p->unit->arena, symbol);
    }
    p->scope--;
}

/* Returns tokens from malloc: all of them, or those of the first declaration.
 */
static gf_token *lex(gf_unit *unit, const char *text, bool one_declaration)
{
    const gf_source source = {"", text, strlen(text)};
    gf_lexer lexer = gf_lexer_start(&source, unit->words);
    gf_token *tokens = NULL;
    bool ended = false;
    for (size_t count = 0, depth = 0;; count++) {
        if (count % 64 == 0)
            tokens = gf_memory_require(
                realloc(tokens, (count + 64) * sizeof *tokens));
        lexer.offset = ended ? source.length : lexer.offset;
        const gf_token *token = &tokens[count];
        tokens[count] = gf_lexer_next(&lexer);
        if (token->kind == GF_TOKEN_END)
            return tokens;
        depth += gf_token_is(token, "{");
        depth -= gf_token_is(token, "}");
        ended = one_declaration && depth == 0 && gf_token_in(token, "; }") &&
                text[lexer.offset] == '\n';
    }
}

/* A name's first mention in the library, outside comments, is in its
 * declaration, of which only the first line starts with a letter. */
static const char *find_declaration(const gf_word *word)
{
    for (const gf_builtin *file = gf_builtins; file->path; file++) {
        if (!gf_text_starts(file->path, gf_text_starts(word->text, "gl_")
                                            ? LIBRARY "variables"
                                            : LIBRARY))
            continue;
        for (const char *at = file->start; (at = strstr(at + 1, word->text));) {
            const char *line = at, after = at[word->length];
            while (line[-1] != '\n' || !(isalpha(*line) || *line == '/'))
                if (--line == file->start)
                    break;
            if (*line != '/' && !isalnum(after) && after != '_')
                return line;
        }
    }
    return NULL;
}

static gf_symbol *find_instance(const gf_unit *unit, const gf_word *word,
                                const gf_type *generic)
{
    for (size_t i = 0; i < unit->instances.count; i++) {
        const gf_instance *instance = &unit->instances.items[i];
        if (instance->symbol->word == word && instance->generic == generic)
            return instance->symbol;
    }
    return NULL;
}

static gf_symbol *instantiate(gf_parser *user, const gf_word *word,
                              const gf_type *generic)
{
    gf_unit *unit = user->unit;
    const char *text = find_declaration(word);
    if (!text)
        return NULL;
    gf_token *tokens = lex(unit, text, true);
    gf_parser p = {unit,
                   tokens,
                   tokens,
                   .origin = gf_parser_place(user),
                   .generic = generic,
                   .globals =
                       gf_ast_empty(unit, GF_AST_BLOCK, gf_parser_place(user))};
    gf_parse_declaration(&p, p.globals);
    for (size_t i = 0; i < p.globals->count; i++) {
        if (p.globals->child[i]->kind == GF_AST_FUNCTION)
            *GF_PUSH(unit->arena, &unit->instances) =
                (gf_instance){p.globals->child[i]->symbol, generic};
    }
    for (size_t i = 0; i < p.visible.count; i++)
        *GF_PUSH(unit->arena, &unit->instances) =
            (gf_instance){p.visible.items[i], NULL};
    if (!gf_text_starts(word->text, "gl_"))
        gf_ast_add(unit, unit->library, p.globals);
    gf_parser_leave_scope(&p);
    free(tokens);
    return find_instance(unit, word, generic);
}

static gf_symbol *find_output(gf_unit *unit, const gf_word *word)
{
    for (size_t i = 0; i < unit->root->count; i++) {
        gf_symbol *global = unit->root->child[i]->symbol;
        if (global && global->qualifiers.storage == GF_STORAGE_OUT &&
            gf_text_equals(gf_names_for_driver(unit->arena, global),
                           word->text))
            return global;
    }
    return NULL;
}

gf_symbol *gf_parser_lookup(gf_parser *p, const gf_word *word,
                            const gf_type *generic)
{
    gf_symbol *symbol = word->visible;
    if (!symbol && (gf_text_starts(word->text, "gl_") ||
                    (p->origin && gf_text_starts(word->text, "gf_")))) {
        symbol = find_instance(p->unit, word, generic);
        symbol = symbol ? symbol : instantiate(p, word, generic);
    }
    return symbol || !p->origin ? symbol : find_output(p->unit, word);
}

static const char *advise(gf_parser *p, const gf_token *name)
{
    static const struct {
        const char *names, *hint;
    } known[] = {
        {"u_time", "declare it first: uniform float u_time;"},
        {"u_resolution", "declare it first: uniform vec2 u_resolution;"},
        {"u_frame", "declare it first: uniform int u_frame;"},
        {"iTime iResolution iMouse iFrame iChannel0",
         "that is Shadertoy's, and is given to files that have mainImage() and "
         "no main()"},
        {"lerp frac saturate rsqrt fmod atan2 float2 float3 float4 tex2D",
         "that is HLSL; GLSL has mix, fract, clamp, inversesqrt, mod, atan, "
         "vec2 to vec4 and texture"},
    };
    for (size_t i = 0; i < GF_COUNT(known); i++) {
        if (gf_token_in(name, known[i].names))
            return known[i].hint;
    }
    gf_arena *arena = p->unit->arena;
    gf_spell spell = {.word = name->word->text};
    for (const gf_token *at = p->first + 1; at->kind != GF_TOKEN_END; at++) {
        const bool declared =
            at->kind == GF_TOKEN_NAME && gf_parser_find_type(p, at[-1].word);
        if (declared && at->word == name->word)
            return gf_arena_format(
                arena, "'%s' is declared further down, or in another scope",
                spell.word);
        if (declared || at->word->visible)
            gf_spell_offer(&spell, at->word->text);
    }
    gf_builtins_offer(arena, &spell);
    static const char *const common[] = {
        "float",     "int",          "bool",         "vec2",
        "vec3",      "vec4",         "mat3",         "mat4",
        "sampler2D", "uniform",      "varying",      "return",
        "discard",   "gl_FragColor", "gl_FragCoord", "gl_Position"};
    for (size_t i = 0; i < GF_COUNT(common); i++)
        gf_spell_offer(&spell, common[i]);
    return spell.best
               ? gf_arena_format(arena, "did you mean '%s'?", spell.best)
               : "declare it above this line, or #include the file that does";
}

void gf_parser_undeclared(gf_parser *p, const gf_token *name)
{
    const size_t before = p->unit->errors.count;
    gf_unit_error *error = gf_unit_fail(p->unit, p->origin ? p->origin : name,
                                        "'%s' undeclared", name->word->text);
    /* Importers try shaders without their host's names, and want no advice. */
    if (p->unit->errors.count > before && !p->origin)
        error->hint = advise(p, name);
}

gf_ast *gf_parser_hole(const gf_parser *p)
{
    if (!p->hole_count || !gf_parser_sees(p, "$"))
        return NULL;
    const size_t index = (size_t)(p->next[1].word->text[0] - '0');
    assert(index < p->hole_count);
    return p->holes[index];
}

gf_ast *gf_parser_take_hole(gf_parser *p)
{
    gf_ast *node = gf_parser_hole(p);
    const unsigned bit = 1U << (p->next[1].word->text[0] - '0');
    const bool used = p->used_holes & bit;
    p->used_holes |= bit;
    p->next += 2;
    return used ? gf_ast_clone(p->unit, node) : node;
}

static gf_ast *quote(gf_parser p, const char *text, bool statements)
{
    gf_token *tokens = lex(p.unit, text, false);
    p.next = p.first = tokens;
    p.scope = p.loops = 1;
    gf_ast *result = statements
                         ? gf_ast_empty(p.unit, GF_AST_BLOCK, p.origin)
                         : gf_parse_expression(&p, GF_PRECEDENCE_SEQUENCE);
    while (statements && !gf_parser_ended(&p))
        gf_parse_statement(&p, result);
    gf_parser_leave_scope(&p);
    free(tokens);
    return result;
}

gf_ast *gf_quote_expression(gf_unit *unit, const gf_token *at, const char *text,
                            gf_ast *const *holes, size_t count)
{
    return quote(
        (gf_parser){unit, .origin = at, .holes = holes, .hole_count = count},
        text, false);
}

gf_ast *gf_quote_statements(gf_unit *unit, const gf_token *at, const char *text,
                            gf_ast *const *holes, size_t count)
{
    return quote(
        (gf_parser){unit, .origin = at, .holes = holes, .hole_count = count},
        text, true);
}

bool gf_parse_directive(gf_arena *arena, const gf_token **tokens, double *value)
{
    gf_unit unit = {.arena = arena};
    gf_parser p = {&unit, *tokens, *tokens, .in_directive = true};
    const gf_ast *result = gf_parse_expression(&p, GF_PRECEDENCE_CONDITIONAL);
    *tokens = p.next;
    return !unit.errors.count && gf_type_is_integer(result->type) &&
           gf_ast_scalar(result, value);
}

/* An unclosed bracket is better blamed where it opens than where parsing ends.
 */
static void check_brackets(gf_parser *p)
{
    static const char brackets[] = "([{)]}";
    const gf_token *open[GF_GLSL_MAX_NESTING + 1];
    int depth = 0;
    for (; !gf_parser_ended(p); gf_parser_take(p)) {
        const char *bracket = p->next->kind == GF_TOKEN_SYMBOL
                                  ? strchr(brackets, p->next->word->text[0])
                                  : NULL;
        if (bracket && bracket < brackets + 3) {
            open[depth++] = p->next;
            gf_parser_limit(p, depth, GF_GLSL_MAX_NESTING, "brackets");
        } else if (bracket && depth == 0) {
            gf_parser_refuse(
                p, p->next,
                gf_arena_format(p->unit->arena,
                                "syntax error: this '%c' closes nothing",
                                *bracket));
        } else if (bracket && open[depth - 1]->word->text[0] != bracket[-3]) {
            break;
        } else if (bracket) {
            depth--;
        }
    }
    if (depth > 0) {
        const char *bracket = strchr(brackets, open[depth - 1]->word->text[0]);
        gf_parser_refuse(
            p, open[depth - 1],
            gf_arena_format(p->unit->arena,
                            "syntax error: this '%c' has no closing '%c'",
                            *bracket, bracket[3]));
    }
    p->next = p->failed ? p->next : p->first;
}

bool gf_parse_unit(gf_unit *unit, const gf_token *tokens)
{
    unit->root = gf_ast_empty(unit, GF_AST_BLOCK, tokens);
    unit->library = gf_ast_empty(unit, GF_AST_BLOCK, tokens);
    gf_parser p = {unit, tokens, tokens, .globals = unit->root};
    check_brackets(&p);
    while (!gf_parser_ended(&p)) {
        if (!gf_parser_accept(&p, ";") && gf_parse_declaration(&p, unit->root))
            gf_parser_expect(&p, ";");
    }
    gf_parser_leave_scope(&p);
    if (p.failed) {
        unit->errors.count = 1;
        unit->main = NULL;
    }
    return !p.failed;
}
