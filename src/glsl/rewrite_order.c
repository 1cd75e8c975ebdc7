/* Mesa runs the side effects of an expression before the rest of it, so
 * `a + a + (a = 1.)` gives 3 whatever `a` was. Other compilers finish each
 * operand before they start the next, and short shaders rely on that. A call
 * is run where it stands, so such an operand is passed through a function. */
#include "glsl/rewrite.h"

/* Of an expression, with all its operands. */
typedef struct {
    bool writes;       /* it assigns, or passes an `out` argument */
    bool calls;        /* the author's functions, which may assign to globals */
    bool reads_global; /* one that can change */
} effects;

static effects own_effects(const gf_phrase *phrase)
{
    const gf_declaration *named = phrase->head->declaration;
    return (effects){
        .writes = gf_phrase_writes(phrase),
        .calls = named && named->kind == GF_DECLARES_FUNCTION,
        .reads_global = named && named->kind == GF_DECLARES_VARIABLE &&
                        named->depth == 0 && !named->qualifiers.constant &&
                        !named->qualifiers.uniform && !named->qualifiers.input};
}

static effects combine(effects a, effects b)
{
    return (effects){a.writes || b.writes, a.calls || b.calls,
                     a.reads_global || b.reads_global};
}

/* Tells whether it is arithmetic that Mesa would put off. A bare variable is
 * read late in browsers too, and assignments and calls are run at once. */
static bool is_put_off(const gf_phrase *phrase)
{
    while (phrase->kind == GF_PHRASE_MEMBER ||
           phrase->kind == GF_PHRASE_ELEMENT ||
           gf_phrase_is(phrase, GF_PHRASE_GROUP, "("))
        phrase = phrase->first;
    const gf_token *head = phrase->head;
    if (phrase->kind == GF_PHRASE_CALL)
        return gf_language_is_numeric(head->word->text) &&
               gf_token_is(head + 1, "(");
    if (phrase->kind == GF_PHRASE_BINARY)
        return gf_language_precedence(head) > GF_PRECEDENCE_CHOICE;
    return gf_phrase_is(phrase, GF_PHRASE_UNARY, "+ - ! ~");
}

/* These operators finish one operand before the next in every compiler. */
static bool is_ordered(const gf_phrase *phrase)
{
    return phrase->kind == GF_PHRASE_CHOICE ||
           gf_phrase_is(phrase, GF_PHRASE_BINARY, ", && ||");
}

static void order_operands(gf_rewrite *rewrite, const gf_phrase *parent,
                           const effects *all)
{
    size_t last_write = 0, last_call = 0;
    for (const gf_phrase *at = parent->first; at; at = at->next) {
        last_write = all[at->index].writes ? at->index : last_write;
        last_call = all[at->index].calls ? at->index : last_call;
    }
    for (const gf_phrase *at = parent->first; at; at = at->next) {
        const bool may_change =
            at->index < last_write ||
            (at->index < last_call && all[at->index].reads_global);
        if (may_change && !at->constant && is_put_off(at))
            gf_rewrite_pass(rewrite, at, GF_HELPER_NOW);
    }
}

void gf_rewrite_order(gf_rewrite *rewrite)
{
    const gf_phrases *phrases = &rewrite->phrases;
    effects *all = GF_NEW_ARRAY(rewrite->arena, effects, phrases->count);
    for (size_t i = 0; i < phrases->count; i++) {
        const gf_phrase *phrase = phrases->items[i];
        all[i] = own_effects(phrase);
        for (const gf_phrase *at = phrase->first; at; at = at->next)
            all[i] = combine(all[i], all[at->index]);
        if (!is_ordered(phrase))
            order_operands(rewrite, phrase, all);
    }
}
