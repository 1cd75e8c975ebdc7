#include "base/spell.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST = 64 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool alike(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Edits that turn `a` into `b`; a swap of neighbours is one, case is free. */
static size_t edit_distance(const char *a, size_t n, const char *b, size_t m)
{
    size_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= n; i++) {
        for (size_t j = 0; j <= m; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = least(best, cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) &&
                alike(a[i - 2], b[j - 1]))
                best = least(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[n][m];
}

void gf_spell_offer(gf_spell *spell, const char *candidate)
{
    const size_t n = strlen(spell->word), m = strlen(candidate);
    if (n > LONGEST || m > LONGEST)
        return;
    const size_t distance = edit_distance(spell->word, n, candidate, m);
    if (distance <= (n + 1) / 3 &&
        (!spell->best || distance < spell->distance)) {
        spell->best = candidate;
        spell->distance = distance;
    }
}

bool gf_spell_hint(const gf_spell *spell, gf_diags *diags)
{
    if (spell->best)
        gf_hint(diags, "did you mean '%s'?", spell->best);
    return spell->best != NULL;
}

int gf_spell_choose(const char *word, const char *const *choices,
                    const char *what, gf_span span, gf_diags *diags)
{
    for (int i = 0; choices[i]; i++) {
        if (gf_text_equals(word, choices[i]))
            return i;
    }
    gf_spell spell = {.word = word};
    gf_text all = {0};
    gf_text_add(&all, "");
    for (int i = 0; choices[i]; i++) {
        gf_spell_offer(&spell, choices[i]);
        gf_text_format(&all, "%s%s", i ? ", " : "", choices[i]);
    }
    gf_error(diags, GF_DIAG_BAD_VALUE, span,
             "%s cannot be '%s': choose from %s", what, word, all.bytes);
    gf_spell_hint(&spell, diags);
    gf_text_clear(&all);
    return -1;
}
