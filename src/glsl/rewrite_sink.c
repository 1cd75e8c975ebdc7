/* llvmpipe runs a branch for all its lanes, and Mesa 22 does so even when none
 * takes it. A ray marcher's `if (hit) { shade(p); break; }` then shades at
 * every step. Since the branch leaves the loop, it can as well run after it:
 *
 *     { bool taken = false; vec3 saved;
 *       for (...) { ... if (hit) { saved = p; taken = true; break; } ... }
 *       if (taken) { vec3 p = saved; shade(p); } }
 */
#include "glsl/rewrite.h"

/* The names of the loop's own variables that one branch may use. */
enum { MAX_SAVED = 32 };

typedef struct {
    gf_token_range statements; /* without braces */
    gf_token_range work;       /* those, less a final `break;` */
    const gf_declaration *saved[MAX_SAVED];
    size_t saved_count;
} branch;

typedef struct {
    gf_rewrite *rewrite;
    const gf_token *tokens;
    const gf_loop *loop;
    const size_t *loop_ends; /* by token: of the loop that starts there, or 0 */
    gf_text head, tail;
} sinker;

/* A derivative depends on what the neighbouring pixels are doing meanwhile. */
static bool takes_derivatives(const gf_glsl_tokens *shader)
{
    for (size_t i = 0; i < shader->text.count; i++) {
        const gf_token *token = &shader->text.tokens[i];
        const char *name = token->word->text;
        if (token->declaration || !gf_token_is(token + 1, "("))
            continue;
        if (gf_text_starts(name, "dFd") || gf_text_starts(name, "fwidth") ||
            gf_text_starts(name, "shadow") ||
            (gf_text_starts(name, "texture") &&
             !gf_token_in(token, "textureLod textureGrad textureSize")))
            return true;
    }
    return false;
}

/* Finds what the `if` at `at` runs, provided that it ends by leaving. */
static bool find_exit(const gf_token *tokens, size_t at, size_t limit,
                      branch *exit)
{
    if (!gf_token_is(&tokens[at], "if") || !gf_token_is(&tokens[at + 1], "("))
        return false;
    const size_t first = tokens[at + 1].partner + 1;
    if (gf_token_is(&tokens[first], "return"))
        exit->statements = (gf_token_range){
            first,
            gf_syntax_find(tokens, (gf_token_range){first, limit}, ";") + 1};
    else if (gf_token_is(&tokens[first], "{"))
        exit->statements = gf_syntax_inside(tokens, first);
    else
        return false;

    const gf_token_range all = exit->work = exit->statements;
    if (all.end > limit || all.end < all.begin + 2 ||
        !gf_token_is(&tokens[all.end - 1], ";"))
        return false;
    size_t last = all.end - 1;
    while (last > all.begin && !gf_token_in(&tokens[last - 1], "; { }"))
        last--;
    if (gf_token_is(&tokens[last], "break"))
        exit->work.end = last;
    return gf_token_in(&tokens[last], "break return");
}

static bool jumps_within_loop(const sinker *s, gf_token_range work)
{
    for (size_t i = work.begin; i < work.end; i++) {
        if (gf_token_in(&s->tokens[i], "break continue"))
            return true;
        if (s->loop_ends[i] && !gf_token_is(&s->tokens[i], "switch"))
            i = s->loop_ends[i] - 1;
    }
    return false;
}

/* Saving variables has a cost too, so plain arithmetic stays where it is. */
static bool is_heavy(const sinker *s, gf_token_range work)
{
    for (size_t i = work.begin; i < work.end; i++) {
        const gf_declaration *named = s->tokens[i].declaration;
        if (s->loop_ends[i] || (named && named->kind == GF_DECLARES_FUNCTION))
            return true;
    }
    return false;
}

static bool is_within(gf_token_range range, size_t token)
{
    return token >= range.begin && token < range.end;
}

static bool save(branch *exit, const gf_declaration *variable)
{
    for (size_t i = 0; i < exit->saved_count; i++) {
        if (exit->saved[i] == variable)
            return true;
    }
    const gf_type *type = &variable->type;
    if (exit->saved_count == MAX_SAVED ||
        variable->kind != GF_DECLARES_VARIABLE || type->rank > 0 ||
        variable->qualifiers.constant ||
        (type->record && type->record->depth > 0))
        return false;
    exit->saved[exit->saved_count++] = variable;
    return true;
}

/* Lists what the branch uses that would be out of scope after the loop. */
static bool list_saved(const sinker *s, branch *exit)
{
    for (size_t i = exit->work.begin; i < exit->work.end; i++) {
        const gf_declaration *named = s->tokens[i].declaration;
        if (named && is_within(s->loop->whole, named->name) &&
            !is_within(exit->work, named->name) && !save(exit, named))
            return false;
    }
    return true;
}

static void copy_tokens(const gf_rewrite *rewrite, gf_token_range range,
                        gf_text *text)
{
    for (size_t i = range.begin; i < range.end; i++) {
        gf_rewrite_write(rewrite, i, text);
        gf_text_add(text, " ");
    }
}

static void move_out(sinker *s, const branch *exit)
{
    gf_rewrite *rewrite = s->rewrite;
    const size_t id = exit->statements.begin;
    gf_text leave = {0};
    gf_text_format(&s->head, "bool gf_exit_%zu = false; ", id);
    gf_text_format(&leave, "{ gf_exit_%zu = true; ", id);
    gf_text_format(&s->tail, "if (gf_exit_%zu) { ", id);
    for (size_t i = 0; i < exit->saved_count; i++) {
        const char *type =
            gf_rewrite_spelling(rewrite, exit->saved[i]->type.name);
        const char *name = gf_rewrite_spelling(rewrite, exit->saved[i]->name);
        gf_text_format(&s->head, "%s gf_saved_%zu_%zu; ", type, id, i);
        gf_text_format(&leave, "gf_saved_%zu_%zu = %s; ", id, i, name);
        gf_text_format(&s->tail, "%s %s = gf_saved_%zu_%zu; ", type, name, id,
                       i);
    }
    gf_text_add(&leave, "break; }");
    gf_text_add(&s->tail, "{ ");
    copy_tokens(rewrite, exit->work, &s->tail);
    gf_text_add(&s->tail, "} } ");

    for (size_t i = exit->statements.begin; i < exit->statements.end; i++)
        rewrite->edits[i] = (gf_edit){.instead = ""};
    rewrite->edits[id].instead = gf_text_finish(&leave, rewrite->arena);
}

/* An edit after its last token may close something that began before it. */
static bool ends_cleanly(const sinker *s, gf_token_range range)
{
    return !s->rewrite->edits[range.end - 1].after;
}

static bool can_move(const sinker *s, branch *exit)
{
    return ends_cleanly(s, exit->statements) && is_heavy(s, exit->work) &&
           !jumps_within_loop(s, exit->work) && list_saved(s, exit);
}

static bool sink_loop(sinker *s)
{
    const gf_token_range whole = s->loop->whole;
    if (!gf_token_in(&s->tokens[whole.begin], "for while") ||
        !gf_token_is(&s->tokens[whole.end - 1], "}") || !ends_cleanly(s, whole))
        return false;
    for (size_t i = whole.begin + 1; i < whole.end; i++) {
        branch exit = {0};
        if (s->loop_ends[i]) {
            i = s->loop_ends[i] - 1;
        } else if (find_exit(s->tokens, i, whole.end, &exit) &&
                   can_move(s, &exit)) {
            move_out(s, &exit);
            i = exit.statements.end - 1;
        }
    }
    if (s->head.length == 0)
        return false;
    gf_arena *arena = s->rewrite->arena;
    gf_rewrite_before(s->rewrite, whole.begin, "{");
    gf_rewrite_before(s->rewrite, whole.begin, gf_text_finish(&s->head, arena));
    gf_rewrite_after(s->rewrite, whole.end - 1,
                     gf_text_finish(&s->tail, arena));
    gf_rewrite_after(s->rewrite, whole.end - 1, "}");
    return true;
}

void gf_rewrite_sink(gf_rewrite *rewrite)
{
    const gf_glsl_tokens *shader = rewrite->shader;
    if (shader->loops.count == 0 || takes_derivatives(shader))
        return;
    size_t *loop_ends =
        GF_NEW_ARRAY(rewrite->arena, size_t, shader->text.count);
    for (size_t i = 0; i < shader->loops.count; i++) {
        const gf_token_range whole = shader->loops.items[i].whole;
        loop_ends[whole.begin] = whole.end;
    }
    /* Inner loops first, so that they move with their own edits in place. */

    for (size_t i = shader->loops.count; i-- > 0;) {
        sinker s = {rewrite, rewrite->tokens, &shader->loops.items[i],
                    .loop_ends = loop_ends};
        rewrite->rearranged |= sink_loop(&s);
    }
}
