#include "glsl/preprocess/prune.h"

#include "base/string_map.h"

typedef struct {
    const gf_token *first, *end;
    const gf_token *function; /* its name, if it is one */
    bool kept;
} declaration;

/* Names that kept code calls, and all that it mentions. */
typedef struct {
    gf_arena *arena;
    gf_string_map called, mentioned;
} needs;

static int nesting_change(const gf_token *token)
{
    return gf_token_in(token, "( [ {") - gf_token_in(token, ") ] }");
}

static declaration read_declaration(const gf_token *first,
                                    const gf_token *limit)
{
    declaration found = {first, .end = first};
    bool initialised = false;
    for (int depth = 0; found.end < limit;) {
        const gf_token *token = found.end++;
        initialised |= !depth && gf_token_is(token, "=");
        if (!depth && !initialised && !found.function && token > first &&
            gf_token_is(token, "(") && !gf_token_is(token - 1, "layout"))
            found.function = token - 1;
        depth += nesting_change(token);
        if (depth <= 0 && gf_token_in(token, found.function ? "; }" : ";"))
            break;
    }
    return found;
}

static void note_needs(needs *all, const gf_token *first, const gf_token *end)
{
    for (const gf_token *token = first; token < end; token++) {
        if (token->kind != GF_TOKEN_NAME ||
            (token > first && gf_token_is(token - 1, ".")))
            continue;
        gf_string_map_put(all->arena, &all->mentioned, token->word->text, 0);
        if (token + 1 < end && gf_token_is(token + 1, "("))
            gf_string_map_put(all->arena, &all->called, token->word->text, 0);
    }
}

static bool has(const gf_string_map *names, const gf_token *token)
{
    size_t unused = 0;
    return gf_string_map_get(names, token->word->text, &unused);
}

/* A name that is declared is followed by one of a few symbols. To take some
 * other name for one only keeps more than is needed. */
static bool is_needed(const needs *all, const declaration *item)
{
    if (item->function)
        return has(&all->called, item->function) &&
               !gf_token_is(item->function, "main");
    int depth = 0;
    for (const gf_token *token = item->first; token + 1 < item->end; token++) {
        depth += gf_token_in(token, "( [") - gf_token_in(token, ") ]");
        if (gf_token_is(token, "uniform") ||
            (!depth && gf_token_in(token + 1, "; , = [ {") &&
             has(&all->mentioned, token)))
            return true;
    }
    return false;
}

/* Returns where the declaration's type starts, if it is an input or output. */
static const gf_token *skip_storage(const declaration *item)
{
    const gf_token *start = item->first;
    for (const gf_token *token = start; !item->function && token < item->end;
         token++) {
        if (gf_token_in(token, "in out attribute varying"))
            start = token + 1;
    }
    return start;
}

void gf_prune(gf_arena *arena, gf_token_list *tokens, size_t count)
{
    const gf_token *boundary = tokens->items + count;
    const gf_token *end = tokens->items + tokens->count;
    GF_LIST(declaration) list = {0};
    for (const gf_token *at = tokens->items; at < boundary;
         at = list.items[list.count - 1].end)
        *GF_PUSH(arena, &list) = read_declaration(at, boundary);
    needs all = {.arena = arena};
    note_needs(&all, boundary, end);
    /* Backwards, since a declaration mostly needs earlier ones. */
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = list.count; i-- > 0;) {
            declaration *item = &list.items[i];
            if (item->kept || !is_needed(&all, item))
                continue;
            note_needs(&all, item->first, item->end);
            grew = item->kept = true;
        }
    }
    *GF_PUSH(arena, &list) = (declaration){boundary, end, boundary, true};
    gf_token_list kept = {0};
    for (size_t i = 0; i < list.count; i++) {
        const declaration *item = &list.items[i];
        for (const gf_token *token = skip_storage(item);
             item->kept && token < item->end; token++)
            *GF_PUSH(arena, &kept) = *token;
    }
    *tokens = kept;
}
