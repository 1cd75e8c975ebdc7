/* llvmpipe keeps a table in constant memory only if it is `const` and global.
 * Any other it may fill anew in each call, and take minutes to compile. */
#include "glsl/rewrite.h"

/* Each costs a pass over its function. */
enum { MAX_TABLES = 64 };

static bool is_written(const gf_phrase *name)
{
    const gf_phrase *place = name, *user = name->parent;
    while (user && user->first == place &&
           (user->kind == GF_PHRASE_ELEMENT || user->kind == GF_PHRASE_MEMBER ||
            user->kind == GF_PHRASE_GROUP)) {
        place = user;
        user = user->parent;
    }
    return user && gf_phrase_writes(user) &&
           (user->first == place || user->kind == GF_PHRASE_CALL);
}

/* Tells whether the declaration would be a constant one at global scope. */
static bool is_self_contained(const gf_token *tokens,
                              const gf_declaration *variable)
{
    for (size_t i = variable->type.name; i < variable->end; i++) {
        const gf_declaration *named = tokens[i].declaration;
        if (gf_text_starts(tokens[i].word->text, "gl_") ||
            (named && i != variable->name &&
             (named->depth > 0 || !(named->qualifiers.constant ||
                                    named->kind == GF_DECLARES_STRUCT))))
            return false;
    }
    return true;
}

static bool is_table(const gf_token *tokens, const gf_declaration *variable)
{
    const gf_qualifiers *is = &variable->qualifiers;
    const bool composite = variable->type.rank > 0 ||
                           (variable->type.record && variable->depth == 0);
    return composite && variable->initialiser.begin && !is->uniform &&
           !is->output && !(is->constant && variable->depth == 0) &&
           !variable->starts_loop &&
           gf_syntax_find(tokens, variable->statement, ",") ==
               variable->statement.end &&
           is_self_contained(tokens, variable);
}

/* A constant can call none of our helpers, so only new names are kept. */
static const char *write_constant(const gf_rewrite *rewrite,
                                  const gf_declaration *table)
{
    gf_text text = {0};
    gf_text_add(&text, "const");
    for (size_t i = table->type.name; i <= table->end; i++) {
        const gf_token *token = &rewrite->tokens[i];
        gf_text_format(&text, " %s",
                       token->declaration || gf_token_is(token - 1, ".")
                           ? gf_rewrite_spelling(rewrite, i)
                           : token->word->text);
    }
    return gf_text_finish(&text, rewrite->arena);
}

/* `function` is the last one to begin before it. */
static void lift(gf_rewrite *rewrite, const gf_declaration *table,
                 const gf_declaration *function)
{
    const bool local = table->depth > 0;
    const char *name =
        gf_arena_format(rewrite->arena, "gf_table_%zu", table->index);
    for (size_t i = table->name;
         local && i < rewrite->tokens[function->body].partner; i++) {
        if (rewrite->tokens[i].declaration == table)
            rewrite->edits[i].instead = name;
    }
    const char *constant = write_constant(rewrite, table);
    /* A local one leaves its `;`, since it may be all of a branch. */
    for (size_t i = table->statement.begin; i < table->end + !local; i++)
        rewrite->edits[i] = (gf_edit){.instead = ""};
    gf_rewrite_before(rewrite, (local ? function : table)->statement.begin,
                      constant);
    rewrite->rearranged = true;
}

void gf_rewrite_tables(gf_rewrite *rewrite)
{
    const gf_declarations *declarations = &rewrite->shader->declarations;
    bool *written = GF_NEW_ARRAY(rewrite->arena, bool, declarations->count);
    for (size_t i = 0; i < rewrite->phrases.count; i++) {
        const gf_phrase *at = rewrite->phrases.items[i];
        if (at->kind == GF_PHRASE_LEAF && at->head->declaration)
            written[at->head->declaration->index] |= is_written(at);
    }
    const gf_declaration *function = NULL;
    for (size_t i = 0, count = 0; i < declarations->count && count < MAX_TABLES;
         i++) {
        const gf_declaration *declaration = declarations->items[i];
        if (declaration->kind == GF_DECLARES_FUNCTION && declaration->body &&
            declaration->depth == 0) {
            function = declaration;
        } else if (!written[i] && is_table(rewrite->tokens, declaration) &&
                   (function || declaration->depth == 0)) {
            lift(rewrite, declaration, function);
            count++;
        }
    }
}
