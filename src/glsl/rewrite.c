#include "glsl/rewrite.h"

enum { MAX_VALUE_TOKENS = 256 };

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

void gf_rewrite_write(const gf_rewrite *rewrite, size_t token, gf_text *text)
{
    const gf_edit *edit = &rewrite->edits[token];
    gf_text_add_optional(text, edit->before);
    for (const gf_phrase *at = edit->starts; at && at->range.begin == token;
         at = at->first)
        gf_text_add_optional(text, rewrite->enclosures[at->index].open);
    gf_text_add(text, gf_rewrite_spelling(rewrite, token));
    for (const gf_phrase *at = edit->ends; at && at->range.end == token + 1;
         at = at->parent)
        gf_text_add_optional(text, rewrite->enclosures[at->index].close);
    gf_text_add_optional(text, edit->after);
}

const char *gf_rewrite_helper(gf_rewrite *rewrite, gf_helper helper)
{
    rewrite->rearranged = true;
    return gf_helpers_need(&rewrite->helpers, helper);
}

bool gf_rewrite_read_phrases(gf_rewrite *rewrite, gf_diags *diags)
{
    if (!gf_phrases_parse(rewrite->shader, rewrite->arena, &rewrite->phrases,
                          diags))
        return false;
    const gf_phrases all = rewrite->phrases;
    rewrite->enclosures = GF_NEW_ARRAY(rewrite->arena, gf_enclosure, all.count);
    for (size_t i = 0; i < all.count; i++) {
        const gf_token_range range = all.items[i]->range;
        rewrite->edits[range.begin].starts = all.items[i];
        if (!rewrite->edits[range.end - 1].ends)
            rewrite->edits[range.end - 1].ends = all.items[i];
    }
    return true;
}

void gf_rewrite_enclose(gf_rewrite *rewrite, const gf_phrase *phrase,
                        const char *open, const char *close)
{
    gf_enclosure *inner = &rewrite->enclosures[phrase->index];
    inner->open = gf_arena_format(rewrite->arena, " %s%s", open,
                                  inner->open ? inner->open : "");
    extend(rewrite->arena, &inner->close, close);
    rewrite->rearranged = true;
}

void gf_rewrite_pass(gf_rewrite *rewrite, const gf_phrase *phrase,
                     gf_helper helper)
{
    const char *name = gf_rewrite_helper(rewrite, helper);
    gf_rewrite_enclose(rewrite, phrase,
                       gf_arena_format(rewrite->arena, "%s(", name), ")");
}

gf_scalar gf_rewrite_value(const gf_rewrite *rewrite, const gf_phrase *phrase)
{
    if (gf_phrase_is(phrase, GF_PHRASE_CALL, "vec2 vec3 vec4") &&
        phrase->first && !phrase->first->next)
        phrase = phrase->first;
    /* Or a long chain would be read again for each of its links. */
    if (phrase->range.end - phrase->range.begin > MAX_VALUE_TOKENS)
        return (gf_scalar){0};
    return gf_evaluate(rewrite->tokens, phrase->range, rewrite->shader->known);
}
