/* spell.h: finds the name that a misspelt one was meant to be. */
#ifndef GF_BASE_SPELL_H
#define GF_BASE_SPELL_H

#include "base/diag.h"

/* Start with only `word` set, then offer each candidate. */
typedef struct {
    const char *word;
    const char *best; /* NULL while nothing is close */
    size_t distance;
} gf_spell;

void gf_spell_offer(gf_spell *spell, const char *candidate);

/* If something was close, hints at it in the latest diagnostic. */
bool gf_spell_hint(const gf_spell *spell, gf_diags *diags);

/* Returns the index of `word` in the NULL-terminated `choices`. Otherwise
 * adds an error about `what` that lists the choices, and returns -1. */
int gf_spell_choose(const char *word, const char *const *choices,
                    const char *what, gf_span span, gf_diags *diags);

#endif
