#include "glsl/overloads.h"
#include "glsl/rewrite.h"

static bool needs_new_name(const gf_declaration *declaration, const char *name)
{
    /* A rewritten subscript calls clamp(), in the author's scope. */
    return gf_language_reserves(name) ||
           (declaration->kind != GF_DECLARES_MEMBER &&
            gf_text_equals(name, "clamp")) ||
           (declaration->kind == GF_DECLARES_FUNCTION &&
            gf_overloads_is_built_in(name));
}

const char *gf_rewrite_name(gf_arena *arena, const gf_glsl_tokens *shader,
                            const gf_declaration *declaration)
{
    if (!declaration->name)
        return gf_arena_format(arena, "gf_unnamed_%zu", declaration->index);
    const char *name = shader->text.tokens[declaration->name].word->text;
    if (declaration->clashes && declaration->kind != GF_DECLARES_MEMBER)
        return gf_arena_format(arena, GF_RENAMED "%d_%s", declaration->depth,
                               name);
    if (needs_new_name(declaration, name))
        return gf_arena_format(arena, GF_RENAMED "%s", name);
    return name;
}

static const char *undeclared_name(gf_rewrite *rewrite, const gf_token *token)
{
    const char *name = token->word->text;
    if (gf_token_is(&token[-1], ".") && gf_language_reserves(name))
        return gf_arena_format(rewrite->arena, GF_RENAMED "%s", name);
    return gf_language_translate(name);
}

/* ES 300 has these functions; desktop GLSL has them from 420. */
static void enable_packing(gf_rewrite *rewrite)
{
    static const char *const names[] = {"packHalf2x16",  "unpackHalf2x16",
                                        "packUnorm2x16", "unpackUnorm2x16",
                                        "packSnorm2x16", "unpackSnorm2x16"};
    for (size_t i = 0; i < GF_COUNT(names); i++) {
        if (gf_words_find(&rewrite->shader->text.words, names[i])) {
            gf_text_add(
                &rewrite->extensions,
                "#extension GL_ARB_shading_language_packing : enable\n");
            return;
        }
    }
}

/* A constant can call only built-in functions, and none that forward to them.
 */
static void keep_built_in_calls(gf_rewrite *rewrite, gf_token_range range)
{
    for (size_t i = range.begin; i < range.end; i++) {
        const gf_token *token = &rewrite->tokens[i];
        if (token->declaration &&
            token->declaration->kind == GF_DECLARES_FUNCTION &&
            gf_overloads_is_built_in(token->word->text))
            rewrite->edits[i].instead = NULL;
    }
}

void gf_rewrite_names(gf_rewrite *rewrite)
{
    const gf_glsl_tokens *shader = rewrite->shader;
    const char **names =
        GF_NEW_ARRAY(rewrite->arena, const char *, shader->declarations.count);
    for (size_t i = 0; i < shader->declarations.count; i++) {
        const gf_declaration *declaration = shader->declarations.items[i];
        names[i] = gf_rewrite_name(rewrite->arena, shader, declaration);
        /* A struct needs a name for its zero to be written. */
        if (declaration->kind == GF_DECLARES_STRUCT && !declaration->name &&
            !declaration->qualifiers.uniform)
            gf_rewrite_before(rewrite, declaration->body, names[i]);
        /* Browsers let a parameter go without one; Mesa does not. */
        if (declaration->kind == GF_DECLARES_PARAMETER && !declaration->name &&
            !gf_token_is(&rewrite->tokens[declaration->type.name], "void"))
            gf_rewrite_before(rewrite, declaration->end, names[i]);
    }
    for (size_t i = 0; i < shader->text.count; i++) {
        const gf_token *token = &rewrite->tokens[i];
        if (token->declaration)
            rewrite->edits[i].instead = names[token->declaration->index];
        else if (token->kind == GF_TOKEN_NAME)
            rewrite->edits[i].instead = undeclared_name(rewrite, token);
        else if (token->idle)
            rewrite->edits[i].instead = "";
    }
    for (size_t i = 0; i < shader->declarations.count; i++) {
        const gf_declaration *declaration = shader->declarations.items[i];
        if (declaration->qualifiers.constant)
            keep_built_in_calls(rewrite, declaration->initialiser);
    }
    gf_overloads_forward(rewrite);
    enable_packing(rewrite);
}
