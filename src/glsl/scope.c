#include "glsl/scope.h"

static gf_word *name_of(const gf_scopes *scopes,
                        const gf_declaration *declaration)
{
    return scopes->shader->text.tokens[declaration->name].word;
}

void gf_scope_open(gf_scopes *scopes)
{
    scopes->depth++;
}

void gf_scope_close(gf_scopes *scopes)
{
    scopes->depth--;
    for (; scopes->visible.count > 0; scopes->visible.count--) {
        gf_declaration *last = scopes->visible.items[scopes->visible.count - 1];
        if (last->depth <= scopes->depth)
            break;
        name_of(scopes, last)->visible = last->hidden;
    }
}

gf_declaration *gf_scope_add(gf_scopes *scopes,
                             const gf_declaration *declaration)
{
    gf_glsl_tokens *shader = scopes->shader;
    gf_declaration *copy = GF_NEW(shader->text.words.arena, gf_declaration);
    *copy = *declaration;
    copy->index = shader->declarations.count;
    copy->depth = scopes->depth;
    *GF_PUSH(shader->text.words.arena, &shader->declarations) = copy;
    if (copy->name)
        shader->text.tokens[copy->name].declaration = copy;
    return copy;
}

/* Inputs and outputs keep their names, by which the stages find each other. */
static void note_clash(gf_declaration *variable)
{
    variable->clashes |= variable->depth > 0 || !(variable->qualifiers.input ||
                                                  variable->qualifiers.output);
}

/* Functions hang on their word alone, since GLSL 110 lets a variable and a
 * function share a name. */
static void bind_function(gf_word *word, gf_declaration *function)
{
    function->overload = word->function;
    word->function = function;
    if (word->visible && word->visible->kind == GF_DECLARES_VARIABLE)
        note_clash(word->visible);
}

void gf_scope_bind(gf_scopes *scopes, gf_declaration *declaration)
{
    if (!declaration->name)
        return;
    gf_word *word = name_of(scopes, declaration);
    if (declaration->kind == GF_DECLARES_FUNCTION) {
        bind_function(word, declaration);
        return;
    }
    gf_declaration *hidden = word->visible;
    /* Old versions give a body a scope apart from its parameters or counter. */
    bool hides_head =
        hidden && hidden->depth + 1 == declaration->depth &&
        (hidden->kind == GF_DECLARES_PARAMETER || hidden->starts_loop);
    /* A struct's name has to stay in sight, for writing its zero. */
    bool hides_type = hidden && hidden->kind == GF_DECLARES_STRUCT;
    if (hides_head || hides_type || (word->function && declaration->depth == 0))
        note_clash(declaration);
    declaration->hidden = hidden;
    word->visible = declaration;
    *GF_PUSH(scopes->shader->text.words.arena, &scopes->visible) = declaration;
}

const gf_declaration *gf_scope_resolve_type(gf_scopes *scopes, size_t name)
{
    gf_token *token = &scopes->shader->text.tokens[name];
    gf_declaration *visible = token->word->visible;
    if (visible && visible->kind == GF_DECLARES_STRUCT)
        token->declaration = visible;
    return token->declaration;
}

static void resolve_call(gf_token *name)
{
    gf_declaration *variable = name->word->visible;
    for (; variable && variable->kind != GF_DECLARES_STRUCT;
         variable = variable->hidden) {
        if (variable->clashes)
            break;
        note_clash(variable);
    }
    bool constructs = variable && variable->kind == GF_DECLARES_STRUCT;
    name->declaration = constructs ? variable : name->word->function;
}

/* Only scalars matter to those who ask, so indexing is not looked through. */
static bool is_written(const gf_token *name, bool among_outputs)
{
    const gf_token *before = name - 1, *after = name + 1;
    for (;;) {
        if (gf_token_is(after, ".") && after[1].kind == GF_TOKEN_NAME) {
            after += 2;
        } else if (gf_token_is(before, "(") && gf_token_is(after, ")") &&
                   !among_outputs) {
            before--;
            after++;
        } else {
            break;
        }
    }
    return gf_token_in(before, "++ --") || gf_token_in(after, "++ --") ||
           gf_language_precedence(after) == GF_PRECEDENCE_ASSIGNMENT ||
           (among_outputs && gf_token_in(after, ", )"));
}

void gf_scope_resolve(gf_scopes *scopes, gf_token_range expression)
{
    size_t outputs_end = 0;
    for (size_t i = expression.begin; i < expression.end; i++) {
        gf_token *token = &scopes->shader->text.tokens[i];
        if (token->kind != GF_TOKEN_NAME)
            continue;
        if (gf_token_is(&token[-1], ".")) {
            token->word->selected = true;
        } else if (gf_token_is(&token[1], "(")) {
            resolve_call(token);
            if (gf_syntax_writes_arguments(token) &&
                token[1].partner > outputs_end)
                outputs_end = token[1].partner;
        } else if (token->word->visible) {
            token->declaration = token->word->visible;
            token->declaration->uses++;
            token->declaration->writes += is_written(token, i < outputs_end);
        }
    }
}
