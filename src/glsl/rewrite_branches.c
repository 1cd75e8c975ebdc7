/* llvmpipe follows 79 nested conditions, and silently ignores deeper ones (Mesa
 * 22 and 26 alike). Its compiler nests one for each `else if`, each `case` and
 * each early `return`, so a table of glyphs is enough to get there. Long runs
 * are laid flat, leaving room for those of the functions around them. */
#include "glsl/bounds.h"
#include "glsl/rewrite.h"

enum { MAX_RUN = 20, MAX_CHOICES = 72 };

/* Stands for `default`, which each piece of a switch needs for itself. */
#define NO_CASE "-2147483641"

static void flatten_chain(gf_rewrite *rewrite, const gf_chain *chain)
{
    const gf_token *tokens = rewrite->tokens;
    gf_rewrite_before(rewrite, chain->whole.begin, "{ bool gf_taken = false;");
    for (size_t i = 0; i < chain->tests.count; i++) {
        size_t bracket = chain->tests.items[i];
        gf_rewrite_after(rewrite, bracket, "!gf_taken && (gf_taken = (");
        gf_rewrite_before(rewrite, tokens[bracket].partner, "))");
        if (i > 0)
            rewrite->edits[bracket - 2].instead = ""; /* the `else` */
    }
    if (chain->last_else)
        rewrite->edits[chain->last_else].instead = "if (!gf_taken)";
    gf_rewrite_after(rewrite, chain->whole.end - 1, "}");
}

typedef GF_LIST(gf_token_range) label_list; /* from the keyword to the `:` */

static label_list find_labels(gf_rewrite *rewrite, size_t body)
{
    const gf_token *tokens = rewrite->tokens;
    label_list labels = {0};
    gf_token_range rest = gf_syntax_inside(tokens, body);
    for (; rest.begin < rest.end; rest.begin++) {
        const gf_token *token = &tokens[rest.begin];
        if (token->partner) {
            rest.begin = token->partner;
        } else if (gf_token_in(token, "case default")) {
            gf_token_range label = {rest.begin,
                                    gf_syntax_find(tokens, rest, ":")};
            *GF_PUSH(rewrite->arena, &labels) = label;
            rest.begin = label.end;
        }
    }
    return labels;
}

static const char *value_of(gf_rewrite *rewrite, gf_token_range label)
{
    if (gf_token_is(&rewrite->tokens[label.begin++], "default"))
        return NO_CASE;
    return gf_arena_format(rewrite->arena, "int(%s)",
                           gf_rewrite_quote(rewrite, label));
}

/* Makes several switches of one. Each passes on a value that it has no case
 * for, and falling off its end selects the first case of the next. */
static void split_switch(gf_rewrite *rewrite, gf_token_range whole)
{
    size_t body = rewrite->tokens[whole.begin + 1].partner + 1;
    label_list labels = find_labels(rewrite, body);
    if (labels.count <= MAX_RUN || !gf_token_is(&rewrite->tokens[body], "{"))
        return;
    gf_text head = {0};
    gf_text_add(&head, "; bool gf_more; if (true");
    for (size_t i = 0; i < labels.count; i++) {
        gf_token_range label = labels.items[i];
        const char *value = value_of(rewrite, label);
        gf_text_format(&head, " && gf_case != %s", value);
        if (i > 0 && i % MAX_RUN == 0)
            gf_rewrite_before(
                rewrite, label.begin,
                gf_arena_format(rewrite->arena,
                                "gf_case = %s; default: gf_more = true; } } "
                                "if (gf_more) { gf_more = false; "
                                "switch (gf_case) {",
                                value));
        gf_rewrite_remove(rewrite, label);
        rewrite->edits[label.begin].instead =
            gf_arena_format(rewrite->arena, "case %s", value);
    }
    gf_text_add(&head, ") gf_case = " NO_CASE "; "
                       "{ gf_more = false; switch (gf_case)");
    rewrite->edits[whole.begin].instead = "{ int gf_case = int";
    gf_rewrite_before(rewrite, body, gf_text_finish(&head, rewrite->arena));
    gf_rewrite_after(rewrite, whole.end - 1, "} }");
    rewrite->adds_loops = true;
}

/* Within a loop a return is a jump, and nests nothing. The loop runs once, but
 * the compiler must not be able to tell, nor that any return is certain. */
static void wrap_returns(gf_rewrite *rewrite, size_t body)
{
    size_t end = rewrite->tokens[body].partner, returns = 0;
    for (size_t i = body; i < end; i++)
        returns += gf_token_is(&rewrite->tokens[i], "return");
    if (returns <= MAX_RUN)
        return;
    gf_rewrite_after(rewrite, body,
                     "for (int gf_once = 2; gf_once < " GF_GLSL_GUARD_STEPS
                     "; gf_once++) {");
    for (gf_token_range rest = {body, end}; rest.begin < end; rest.begin++) {
        if (!gf_token_is(&rewrite->tokens[rest.begin], "return"))
            continue;
        gf_rewrite_before(rewrite, rest.begin,
                          "{ if (" GF_GLSL_GUARD_STEPS " != 4)");
        rest.begin = gf_syntax_find(rewrite->tokens, rest, ";");
        gf_rewrite_after(rewrite, rest.begin, "}");
    }
    gf_rewrite_before(rewrite, end, "}");
    rewrite->adds_loops = true;
}

/* A chain of ?: cannot be laid flat without knowing its type. */
static bool check_choices(const gf_rewrite *rewrite, gf_diags *diags)
{
    size_t *depths =
        GF_NEW_ARRAY(rewrite->arena, size_t, rewrite->phrases.count);
    for (size_t i = 0; i < rewrite->phrases.count; i++) {
        const gf_phrase *phrase = rewrite->phrases.items[i];
        for (const gf_phrase *at = phrase->first; at; at = at->next)
            depths[i] =
                depths[at->index] > depths[i] ? depths[at->index] : depths[i];
        if (phrase->kind == GF_PHRASE_CHOICE && !phrase->constant &&
            ++depths[i] > MAX_CHOICES) {
            gf_error(diags, GF_DIAG_LIMIT, gf_token_site(phrase->head),
                     "llvmpipe cannot follow a chain of more than %d '?:'",
                     MAX_CHOICES);
            gf_hint(diags, "use `else if`, a switch or a const array; or draw "
                           "with --device gpu");
            return false;
        }
    }
    return true;
}

/* Mesa 26 also nests each `continue` and `discard`, and sees through attempts
 * to lay them flat. Those in a switch end up in its pieces. */
static bool check_jumps(const gf_rewrite *rewrite, size_t body, gf_diags *diags)
{
    const gf_token *tokens = rewrite->tokens;
    size_t jumps = 0;
    for (size_t i = body; i < tokens[body].partner; i++) {
        if (gf_token_is(&tokens[i], "switch") && tokens[i + 1].partner) {
            const size_t end = tokens[tokens[i + 1].partner + 1].partner;
            i = end ? end : i;
        } else if (gf_token_in(&tokens[i], "continue discard") &&
                   ++jumps > MAX_CHOICES) {
            gf_error(diags, GF_DIAG_LIMIT, gf_token_site(&tokens[i]),
                     "llvmpipe cannot follow more than %d 'continue' and "
                     "'discard' in a function",
                     MAX_CHOICES);
            gf_hint(diags,
                    "join their conditions with ||, or draw with --device gpu");
            return false;
        }
    }
    return true;
}

bool gf_rewrite_branches(gf_rewrite *rewrite, gf_diags *diags)
{
    const gf_glsl_tokens *shader = rewrite->shader;
    for (size_t i = 0; i < shader->chains.count; i++) {
        if (shader->chains.items[i].tests.count > MAX_RUN)
            flatten_chain(rewrite, &shader->chains.items[i]);
    }
    for (size_t i = 0; i < shader->loops.count; i++) {
        gf_token_range whole = shader->loops.items[i].whole;
        if (gf_token_is(&rewrite->tokens[whole.begin], "switch") &&
            gf_token_is(&rewrite->tokens[whole.begin + 1], "("))
            split_switch(rewrite, whole);
    }
    for (size_t i = 0; i < shader->declarations.count; i++) {
        const gf_declaration *declaration = shader->declarations.items[i];
        if (declaration->kind != GF_DECLARES_FUNCTION || !declaration->body)
            continue;
        if (!check_jumps(rewrite, declaration->body, diags))
            return false;
        wrap_returns(rewrite, declaration->body);
    }
    return check_choices(rewrite, diags);
}
