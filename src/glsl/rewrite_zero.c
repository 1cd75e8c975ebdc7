/* WebGL zeroes whatever a shader has not set, and shaders rely on it. Other
 * shaders get the same, since an undefined value may differ from run to run. */
#include "glsl/bounds.h"
#include "glsl/rewrite.h"

#include <string.h>

/* Larger values are cleared by a loop. That spends llvmpipe's loop budget, so
 * it is kept for where a constructor would be slow to compile. */
enum { MAX_CONSTRUCTOR_BYTES = 1 << 16, MAX_STAGE_BYTES = 16 << 20 };

enum { MAX_OUTPUT_TOKENS = 32 }; /* in the declaration of all targets at once */

typedef struct {
    gf_rewrite *rewrite;
    size_t spent_bytes;
} zeroer;

static const char *name_of(const zeroer *z, const gf_declaration *declaration)
{
    return gf_rewrite_name(z->rewrite->arena, z->rewrite->shader, declaration);
}

static gf_type element_of(const gf_type *type)
{
    gf_type element = *type;
    element.dimensions++;
    element.rank--;
    return element;
}

static bool add_zero(zeroer *z, gf_text *text, const gf_type *type, int depth);

static bool add_arguments(zeroer *z, gf_text *text, const gf_type *type,
                          int depth)
{
    size_t count = type->rank > 0 ? (size_t)type->dimensions->length
                                  : type->record->members.count;
    for (size_t i = 0; i < count; i++) {
        gf_type part = type->rank > 0 ? element_of(type)
                                      : type->record->members.items[i]->type;
        gf_text_add(text, i > 0 ? "," : "");
        if (!add_zero(z, text, &part, depth + 1))
            return false;
    }
    return count > 0;
}

static bool add_zero(zeroer *z, gf_text *text, const gf_type *type, int depth)
{
    const char *name = type->record ? name_of(z, type->record)
                                    : z->rewrite->tokens[type->name].word->text;
    if (text->length > MAX_CONSTRUCTOR_BYTES || depth > GF_GLSL_MAX_NESTING ||
        (type->record ? type->record->kind != GF_DECLARES_STRUCT
                      : !gf_language_is_numeric(name)))
        return false;
    gf_text_add(text, name);
    for (size_t i = 0; i < type->rank; i++)
        gf_text_format(text, "[%d]", type->dimensions[i].length);
    gf_text_add(text, "(");
    if (!type->record && type->rank == 0)
        gf_text_add(text, "0");
    else if (!add_arguments(z, text, type, depth))
        return false;
    gf_text_add(text, ")");
    return true;
}

/* Returns an expression, or NULL if there can be none. */
static const char *zero_of(zeroer *z, const gf_type *type)
{
    gf_text text = {0};
    bool written =
        z->spent_bytes < MAX_STAGE_BYTES && add_zero(z, &text, type, 0);
    z->spent_bytes += text.length + 1;
    if (written)
        return gf_text_finish(&text, z->rewrite->arena);
    gf_text_clear(&text);
    return NULL;
}

static bool is_unsized(const zeroer *z, const gf_type *type)
{
    size_t bracket = type->dimensions->bracket;
    return z->rewrite->tokens[bracket].partner == bracket + 1;
}

/* Adds statements that set the variable `place` to zero. */
static void add_clearing(zeroer *z, gf_text *text, const char *place,
                         const gf_type *type, int depth)
{
    gf_arena *arena = z->rewrite->arena;
    if (z->spent_bytes >= MAX_STAGE_BYTES || depth > GF_GLSL_MAX_NESTING)
        return;
    const char *zero = zero_of(z, type);
    z->spent_bytes += (size_t)depth * 64;
    if (zero) {
        gf_text_format(text, "%s = %s; ", place, zero);
    } else if (type->rank > 0 && !is_unsized(z, type)) {
        const char *i = gf_arena_format(arena, "gf_index_%d", depth);
        gf_type element = element_of(type);
        gf_text_format(text, "for (int %s = 0; %s < %s.length(); %s++) { ", i,
                       i, place, i);
        add_clearing(z, text, gf_arena_format(arena, "%s[%s]", place, i),
                     &element, depth + 1);
        gf_text_add(text, "} ");
        z->rewrite->adds_loops = true;
    } else if (type->rank == 0 && type->record) {
        for (size_t i = 0; i < type->record->members.count; i++) {
            const gf_declaration *member = type->record->members.items[i];
            add_clearing(
                z, text,
                gf_arena_format(arena, "%s.%s", place, name_of(z, member)),
                &member->type, depth + 1);
        }
    }
}

static void clear_after(zeroer *z, size_t token, const gf_declaration *variable)
{
    gf_text text = {0};
    add_clearing(z, &text, name_of(z, variable), &variable->type, 0);
    if (text.length > 0) {
        gf_rewrite_after(z->rewrite, token, text.bytes);
        z->spent_bytes += strlen(z->rewrite->edits[token].after);
    }
    gf_text_clear(&text);
}

/* Returns the components of a fragment output that has no alpha; else NULL. */
static const char *narrow_components(const gf_rewrite *rewrite,
                                     const gf_declaration *variable)
{
    const gf_token *type = &rewrite->tokens[variable->type.name];
    gf_token_range rest = {variable->type.name, variable->statement.end};
    if (rewrite->shader->stage != GF_STAGE_FRAGMENT ||
        variable->kind != GF_DECLARES_VARIABLE ||
        !variable->qualifiers.output || !gf_token_in(type, "float vec2 vec3") ||
        gf_text_starts(rewrite->tokens[variable->name].word->text, "gl_") ||
        rest.end - rest.begin > MAX_OUTPUT_TOKENS ||
        gf_syntax_find(rewrite->tokens, rest, "[ =") != rest.end)
        return NULL;
    if (gf_token_is(type, "float"))
        return "x";
    return gf_token_is(type, "vec2") ? "xy" : "xyz";
}

/* What such an output lacks is undefined in the target, so it becomes part of
 * an opaque vec4. */
static void widen_outputs(gf_rewrite *rewrite)
{
    for (size_t i = 0; i < rewrite->shader->text.count; i++) {
        const gf_declaration *output = rewrite->tokens[i].declaration;
        const char *part = output ? narrow_components(rewrite, output) : NULL;
        const char *name = gf_rewrite_spelling(rewrite, i);
        if (part && output->name == i) {
            rewrite->edits[output->type.name].instead = "vec4";
            gf_text_format(&rewrite->entry, "%s = vec4(0, 0, 0, 1); ", name);
        } else if (part &&
                   !gf_token_in(&rewrite->tokens[i - 1], "invariant precise")) {
            rewrite->edits[i].instead =
                gf_arena_format(rewrite->arena, "%s.%s", name, part);
        }
    }
}

static void zero_variable(zeroer *z, const gf_declaration *variable)
{
    const gf_qualifiers *is = &variable->qualifiers;
    const char *name = name_of(z, variable);
    if (variable->initialiser.begin || is->constant || is->uniform ||
        is->buffer || is->input || gf_text_starts(name, "gl_") ||
        variable->uses == 0 || narrow_components(z->rewrite, variable))
        return;
    const char *zero = is->output ? NULL : zero_of(z, &variable->type);
    if (zero)
        gf_rewrite_before(z->rewrite, variable->end,
                          gf_arena_format(z->rewrite->arena, "= %s", zero));
    else if (variable->depth == 0)
        add_clearing(z, &z->rewrite->entry, name, &variable->type, 0);
    else if (!variable->starts_loop)
        clear_after(z, variable->statement.end, variable);
}

static bool ends_with_return(const gf_token *tokens, size_t body)
{
    gf_token_range rest = gf_syntax_inside(tokens, body);
    while (rest.begin < rest.end &&
           !gf_token_is(&tokens[rest.begin], "return")) {
        size_t stop = gf_syntax_find(tokens, rest, "; {");
        rest.begin = 1 + (tokens[stop].partner ? tokens[stop].partner : stop);
    }
    return rest.begin < rest.end;
}

static bool has_return(const gf_token *tokens, size_t body)
{
    for (size_t i = body; i < tokens[body].partner; i++) {
        if (gf_token_is(&tokens[i], "return"))
            return true;
    }
    return false;
}

static void zero_function(zeroer *z, const gf_declaration *function)
{
    for (size_t i = 0; i < function->members.count; i++) {
        const gf_declaration *parameter = function->members.items[i];
        if (parameter->qualifiers.output && !parameter->qualifiers.input)
            clear_after(z, function->body, parameter);
    }
    /* With no `return` at all it is a mistake, which the driver will report. */
    const gf_token *tokens = z->rewrite->tokens;
    if (!has_return(tokens, function->body) ||
        ends_with_return(tokens, function->body))
        return;
    const char *zero = zero_of(z, &function->type);
    if (zero)
        gf_rewrite_before(
            z->rewrite, tokens[function->body].partner,
            gf_arena_format(z->rewrite->arena, "return %s;", zero));
}

static void zero_built_in_output(gf_rewrite *rewrite, const char *name,
                                 const char *subscript)
{
    const gf_word *word = gf_words_find(&rewrite->shader->text.words, name);
    if (word && word->mentioned && rewrite->shader->stage == GF_STAGE_FRAGMENT)
        gf_text_format(&rewrite->entry, "%s%s = vec4(0); ", name, subscript);
}

void gf_rewrite_zero(gf_rewrite *rewrite)
{
    zeroer z = {.rewrite = rewrite};
    const gf_declarations *declarations = &rewrite->shader->declarations;
    for (size_t i = 0; i < declarations->count; i++) {
        const gf_declaration *declaration = declarations->items[i];
        if (declaration->kind == GF_DECLARES_VARIABLE)
            zero_variable(&z, declaration);
        else if (declaration->kind == GF_DECLARES_FUNCTION && declaration->body)
            zero_function(&z, declaration);
    }
    widen_outputs(rewrite);
    zero_built_in_output(rewrite, "gl_FragColor", "");
    zero_built_in_output(rewrite, "gl_FragData", "[0]");
}
