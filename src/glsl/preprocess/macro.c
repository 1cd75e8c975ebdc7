#include "glsl/preprocess/macro.h"

#include "glsl/bounds.h"
#include "glsl/preprocess/lexer.h"

#include <string.h>

typedef struct {
    gf_token_list written, expanded;
    bool is_expanded;
} argument;

/* One use of a macro. */
typedef struct {
    gf_token name;
    gf_macro *macro;
    GF_LIST(argument) arguments;
    gf_token_list result;
} call;

static const gf_token *read_parameters(gf_expander *expander, gf_macro *macro,
                                       const gf_token *token)
{
    while (token->kind == GF_TOKEN_NAME &&
           macro->parameters.count < GF_GLSL_MAX_MACRO_PARAMETERS) {
        *GF_PUSH(expander->scratch, &macro->parameters) = token++->word;
        if (!gf_token_is(token, ","))
            break;
        token++; /* browsers allow a comma after the last */
    }
    if (gf_token_is(token, ")"))
        return token + 1;
    gf_error(expander->diags, GF_DIAG_SHADER, token->span,
             "a macro's parameters are up to %d names with commas between",
             GF_GLSL_MAX_MACRO_PARAMETERS);
    gf_hint(expander->diags,
            "if the brackets belong to the value, put a space before them");
    return NULL;
}

static bool same_definition(const gf_macro *a, const gf_macro *b)
{
    if (a->takes_arguments != b->takes_arguments ||
        a->parameters.count != b->parameters.count ||
        a->body.count != b->body.count)
        return false;
    for (size_t i = 0; i < a->parameters.count; i++) {
        if (a->parameters.items[i] != b->parameters.items[i])
            return false;
    }
    for (size_t i = 0; i < a->body.count; i++) {
        if (a->body.items[i].word != b->body.items[i].word)
            return false;
    }
    return true;
}

static bool may_replace(const gf_word *name, const gf_macro *macro,
                        gf_diags *diags)
{
    const gf_macro *old = name->macro;
    if (!old || old->origin == GF_MACRO_PREDEFINED ||
        macro->origin != GF_MACRO_WRITTEN || same_definition(old, macro))
        return true;
    gf_error(diags, GF_DIAG_SHADER, macro->span,
             "the macro '%s' already has another definition", name->text);
    if (old->origin == GF_MACRO_GIVEN)
        gf_hint(diags,
                "it comes from -D or the scene's defines; to make this one a "
                "default, put it inside #ifndef %s",
                name->text);
    else
        gf_hint(diags, "put #undef %s before this line", name->text);
    return false;
}

bool gf_macro_define(gf_expander *expander, const gf_token *line,
                     gf_macro_origin origin)
{
    if (line->kind != GF_TOKEN_NAME)
        return GF_FAIL(expander->diags, GF_DIAG_SHADER, line->span,
                       "expected the name of a macro");
    gf_macro *macro = GF_NEW(expander->scratch, gf_macro);
    *macro = (gf_macro){.origin = origin, .span = line->span};
    const gf_token *token = line + 1;
    if (gf_token_is(token, "(") && !token->follows_space) {
        macro->takes_arguments = true;
        token = read_parameters(expander, macro, token + 1);
        if (!token)
            return false;
    }
    for (; token->kind != GF_TOKEN_END; token++)
        *GF_PUSH(expander->scratch, &macro->body) = *token;
    if (!may_replace(line->word, macro, expander->diags))
        return false;
    line->word->macro = macro;
    return true;
}

/* On the stack, GF_TOKEN_END with a macro's name marks the end of that macro's
 * expansion, and with no word at all the end of the input. */
static void push_all(gf_expander *expander, gf_word *macro_name,
                     const gf_token_list *tokens)
{
    *GF_PUSH(expander->scratch, &expander->pending) =
        (gf_token){.word = macro_name};
    for (size_t i = tokens->count; i-- > 0;)
        *GF_PUSH(expander->scratch, &expander->pending) = tokens->items[i];
}

/* Returns the next token without taking it, or NULL at the end of the input. */
static gf_token *peek(gf_expander *expander)
{
    for (;; expander->pending.count--) {
        gf_token *top = &expander->pending.items[expander->pending.count - 1];
        if (top->kind != GF_TOKEN_END)
            return top;
        if (!top->word)
            return NULL;
        top->word->macro->expanding = false;
    }
}

static bool take(gf_expander *expander, gf_token *token)
{
    const gf_token *next = peek(expander);
    if (!next)
        return false;
    *token = *next;
    expander->pending.count--;
    token->frozen |= token->word->macro && token->word->macro->expanding;
    return true;
}

static bool accept(gf_expander *expander, const char *text)
{
    const gf_token *next = peek(expander);
    bool found = next && gf_token_is(next, text);
    expander->pending.count -= found;
    return found;
}

static bool charge(gf_expander *expander, const call *use, size_t tokens)
{
    expander->work += tokens;
    if (expander->work <= GF_GLSL_MAX_MACRO_WORK &&
        expander->pasted_bytes <= GF_GLSL_MAX_TEXT_BYTES &&
        expander->depth <= GF_GLSL_MAX_NESTING)
        return true;
    gf_error(expander->diags, GF_DIAG_LIMIT, gf_token_site(&use->name),
             "macros expand to too much text here");
    gf_hint(expander->diags,
            "the limits are %d tokens copied and %d levels of arguments; use "
            "functions in place of nested macros",
            GF_GLSL_MAX_MACRO_WORK, GF_GLSL_MAX_NESTING);
    return false;
}

static bool check_argument_count(gf_expander *expander, const call *use)
{
    size_t wanted = use->macro->parameters.count, given = use->arguments.count;
    if (wanted == 0 && given == 1 && use->arguments.items->written.count == 0)
        return true;
    return given == wanted ||
           GF_FAIL(expander->diags, GF_DIAG_SHADER, gf_token_site(&use->name),
                   "the macro '%s' takes %zu argument%s, but has %zu here",
                   use->name.word->text, wanted, wanted == 1 ? "" : "s", given);
}

static bool read_arguments(gf_expander *expander, call *use)
{
    argument *current = GF_PUSH(expander->scratch, &use->arguments);
    gf_token token;
    for (int depth = 0; take(expander, &token);) {
        depth += gf_token_is(&token, "(") - gf_token_is(&token, ")");
        if (depth < 0)
            return check_argument_count(expander, use);
        if (!charge(expander, use, 2))
            return false;
        if (depth == 0 && gf_token_is(&token, ","))
            current = GF_PUSH(expander->scratch, &use->arguments);
        else
            *GF_PUSH(expander->scratch, &current->written) = token;
    }
    return GF_FAIL(expander->diags, GF_DIAG_SHADER, gf_token_site(&use->name),
                   "the arguments of the macro '%s' have no closing ')'",
                   use->name.word->text);
}

static argument *find_argument(const call *use, const gf_token *token)
{
    for (size_t i = 0; i < use->macro->parameters.count; i++) {
        if (use->macro->parameters.items[i] == token->word)
            return &use->arguments.items[i];
    }
    return NULL;
}

static const gf_token_list *expanded(gf_expander *expander, argument *given)
{
    if (!given->is_expanded &&
        !gf_macro_expand(expander, &given->written, &given->expanded))
        return NULL;
    given->is_expanded = true;
    return &given->expanded;
}

/* Joins `right` on to the last token of the result. */
static bool paste(gf_expander *expander, call *use, const gf_token *right)
{
    gf_token *left = &use->result.items[use->result.count - 1];
    const char *text = gf_arena_format(expander->scratch, "%s%s",
                                       left->word->text, right->word->text);
    gf_source source = {.text = text, .length = strlen(text)};
    expander->pasted_bytes += source.length;
    gf_lexer lexer = gf_lexer_start(&source, expander->words);
    gf_token joined = gf_lexer_next(&lexer);
    if (joined.kind == GF_TOKEN_END || joined.word->length != source.length)
        return GF_FAIL(expander->diags, GF_DIAG_SHADER,
                       gf_token_site(&use->name),
                       "## makes '%s', which is not one token", text);
    left->word = joined.word;
    left->kind = joined.kind;
    left->frozen = false;
    return true;
}

static bool append(gf_expander *expander, call *use,
                   const gf_token_list *tokens, bool pasting)
{
    if (!tokens || !charge(expander, use, tokens->count + 1))
        return false;
    for (size_t i = 0; i < tokens->count; i++) {
        if (i > 0 || !pasting)
            *GF_PUSH(expander->scratch, &use->result) = tokens->items[i];
        else if (!paste(expander, use, &tokens->items[0]))
            return false;
    }
    return true;
}

static const gf_expansion *expansion_of(gf_expander *expander,
                                        const gf_token *name)
{
    if (name->expansion)
        return name->expansion;
    gf_expansion *expansion = GF_NEW(expander->words->arena, gf_expansion);
    *expansion = (gf_expansion){name->word, name->span};
    return expansion;
}

static bool substitute(gf_expander *expander, call *use)
{
    const gf_token_list *body = &use->macro->body;
    const gf_expansion *expansion = expansion_of(expander, &use->name);
    size_t operand_start = 0;
    for (size_t i = 0; i < body->count; i++) {
        gf_token token = body->items[i];
        if (gf_token_is(&token, "##"))
            continue;
        token.expansion = expansion;
        token.line = use->name.line;
        bool joins_left = i > 0 && gf_token_is(&body->items[i - 1], "##");
        bool joins_right =
            i + 1 < body->count && gf_token_is(&body->items[i + 1], "##");
        if (!joins_left)
            operand_start = use->result.count;

        gf_token_list itself = {.items = &token, .count = 1};
        const gf_token_list *tokens = &itself;
        argument *given = find_argument(use, &token);
        if (given)
            tokens = joins_left || joins_right ? &given->written
                                               : expanded(expander, given);
        if (!append(expander, use, tokens, use->result.count > operand_start))
            return false;
    }
    return true;
}

static bool replace(gf_expander *expander, const gf_token *name)
{
    call use = {.name = *name, .macro = name->word->macro};
    if (!charge(expander, &use, 1) ||
        (use.macro->takes_arguments && !read_arguments(expander, &use)) ||
        !substitute(expander, &use))
        return false;
    push_all(expander, name->word, &use.result);
    use.macro->expanding = true;
    return true;
}

static void become_number(gf_expander *expander, gf_token *token,
                          unsigned number)
{
    char text[16];
    int length = snprintf(text, sizeof text, "%u", number);
    token->word = gf_words_add(expander->words, text, (size_t)length);
    token->kind = GF_TOKEN_NUMBER;
}

static bool answer_defined(gf_expander *expander, gf_token *token)
{
    bool bracketed = accept(expander, "(");
    gf_token name;
    if (!take(expander, &name) || name.kind != GF_TOKEN_NAME ||
        (bracketed && !accept(expander, ")")))
        return GF_FAIL(expander->diags, GF_DIAG_SHADER, gf_token_site(token),
                       "'defined' takes the name of one macro");
    become_number(expander, token,
                  name.word->macro || gf_token_is(&name, "__LINE__"));
    return true;
}

static bool expand_token(gf_expander *expander, gf_token *token,
                         gf_token_list *output)
{
    const gf_macro *macro = token->frozen ? NULL : token->word->macro;
    if (macro && (!macro->takes_arguments || accept(expander, "(")))
        return replace(expander, token);
    if (gf_token_is(token, "__LINE__"))
        become_number(expander, token, token->line);
    if (expander->in_condition && gf_token_is(token, "defined") &&
        !answer_defined(expander, token))
        return false;
    if (output->count >= GF_GLSL_MAX_TOKENS)
        return GF_FAIL(expander->diags, GF_DIAG_LIMIT, gf_token_site(token),
                       "the shader expands to more than %d tokens",
                       GF_GLSL_MAX_TOKENS);
    *GF_PUSH(expander->scratch, output) = *token;
    return true;
}

bool gf_macro_expand(gf_expander *expander, const gf_token_list *input,
                     gf_token_list *output)
{
    push_all(expander, NULL, input);
    expander->depth++;
    gf_token token;
    while (take(expander, &token)) {
        if (!expand_token(expander, &token, output))
            return false;
    }
    expander->depth--;
    expander->pending.count--;
    return true;
}
