#include "glsl/rewrite.h"

static void extend(gf_arena *arena, const char **edit, const char *text)
{
    *edit = gf_arena_format(arena, "%s %s ", *edit ? *edit : "", text);
}

void gf_rewrite_before(gf_rewrite *rewrite, size_t token, const char *text)
{
    extend(rewrite->arena, &rewrite->edits[token].before, text);
}

void gf_rewrite_after(gf_rewrite *rewrite, size_t token, const char *text)
{
    extend(rewrite->arena, &rewrite->edits[token].after, text);
}

void gf_rewrite_remove(gf_rewrite *rewrite, gf_token_range range)
{
    for (size_t i = range.begin; i < range.end; i++)
        rewrite->edits[i].instead = "";
}

const char *gf_rewrite_spelling(const gf_rewrite *rewrite, size_t token)
{
    const char *instead = rewrite->edits[token].instead;
    return instead ? instead : rewrite->tokens[token].word->text;
}

const char *gf_rewrite_quote(const gf_rewrite *rewrite, gf_token_range range)
{
    gf_text text = {0};
    for (size_t i = range.begin; i < range.end; i++)
        gf_text_format(&text, "%s ", gf_rewrite_spelling(rewrite, i));
    return gf_text_finish(&text, rewrite->arena);
}
