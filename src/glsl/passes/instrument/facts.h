/* facts.h: which values of a lowered unit may be undefined.
 * Each variable has one fact for the whole run, so this is quick and errs only
 * towards "may". What it clears needs no shadow. */
#ifndef GF_GLSL_PASSES_INSTRUMENT_FACTS_H
#define GF_GLSL_PASSES_INSTRUMENT_FACTS_H

#include "glsl/passes/instrument/hazards.h"
#include "glsl/passes/instrument/tracking.h"

typedef struct {
    gf_range range;
    bool wrong;  /* it may be undefined, or depend on what is */
    bool hidden; /* and it may not be NaN then */
    /* A bit for each row that may be a number while another is NaN. */
    unsigned spared;
} gf_fact;

enum { GF_ALL_ROWS = 15 };

typedef struct gf_facts gf_facts;

/* Trusts `maybe_unset`. Compound assignments must have been written out. */
gf_facts *gf_facts_find(gf_pass_context *context);

/* Of a variable, or of what a function returns. */
gf_fact gf_facts_of(const gf_facts *facts, const gf_symbol *symbol);

/* Returns how the node itself may go wrong, or NULL. */
const gf_hazard *gf_facts_hazard(const gf_facts *facts, const gf_ast *node);

/* Tells whether a wrong value may decide a jump or where to store. */
bool gf_facts_may_decide(const gf_facts *facts);

/* Tells whether the compiler may see a zero that makes a whole vector zero. */
bool gf_facts_have_zero(const gf_facts *facts);

/* Tells whether one operation, such as 1 / x, may make an infinity. Without
 * that, normalize() is taken to give NaN in all rows or in none. */
bool gf_facts_have_pole(const gf_facts *facts);

/* Tells whether an expression without side effects may be a NaN that counts. */
bool gf_facts_may_store_nan(const gf_facts *facts, const gf_ast *node);

#endif
