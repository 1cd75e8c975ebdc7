/* rewrite.h: the changes that one stage gets on its way to the driver.
 * Each is an edit beside a token, so tokens keep their numbers, and through
 * them their place in the author's files. Edits hold no line breaks. */
#ifndef GF_GLSL_REWRITE_H
#define GF_GLSL_REWRITE_H

#include "base/text.h"
#include "glsl/evaluate.h"
#include "glsl/helpers.h"
#include "glsl/phrase.h"

/* What is put before a name that the driver would misread. */
#define GF_RENAMED "gf_own_"

typedef struct {
    const char *before, *instead, *after; /* each may be NULL */
    /* The outermost expression that starts here, the innermost that ends. */
    const gf_phrase *starts, *ends;
} gf_edit;

/* What is written round an expression; both may be NULL. */
typedef struct {
    const char *open, *close;
} gf_enclosure;

typedef struct {
    const gf_glsl_emit_desc *desc;
    const gf_glsl_tokens *shader;
    const gf_token *tokens;
    gf_arena *arena;
    gf_edit *edits;   /* by token */
    gf_scalar *known; /* by declaration: values that never change */
    gf_text extensions, declarations; /* go before the author's text */
    gf_text entry, exit; /* statements to run around the author's main() */
    bool adds_loops;
    bool rearranged; /* see gf_glsl_program */
    gf_phrases phrases;
    gf_enclosure *enclosures; /* by phrase */
    gf_helpers helpers;
} gf_rewrite;

/* These add to what is there already. */
void gf_rewrite_before(gf_rewrite *rewrite, size_t token, const char *text);
void gf_rewrite_after(gf_rewrite *rewrite, size_t token, const char *text);

void gf_rewrite_remove(gf_rewrite *rewrite, gf_token_range range);

/* Returns what is written for a token, without what is added around it. */
const char *gf_rewrite_spelling(const gf_rewrite *rewrite, size_t token);

/* The same for several, with spaces between them. */
const char *gf_rewrite_quote(const gf_rewrite *rewrite, gf_token_range range);

/* Adds a token to `text`, with all its edits. */
void gf_rewrite_write(const gf_rewrite *rewrite, size_t token, gf_text *text);

/* Has a helper defined, and returns its name. */
const char *gf_rewrite_helper(gf_rewrite *rewrite, gf_helper helper);

/* Fills in `phrases`, for the three functions below. */
bool gf_rewrite_read_phrases(gf_rewrite *rewrite, gf_diags *diags);

/* Goes outside what encloses the expression already. */
void gf_rewrite_enclose(gf_rewrite *rewrite, const gf_phrase *phrase,
                        const char *open, const char *close);

/* Makes the expression the argument of a helper. */
void gf_rewrite_pass(gf_rewrite *rewrite, const gf_phrase *phrase,
                     gf_helper helper);

/* Returns a scalar that the text settles, or the one that fills a vector. */
gf_scalar gf_rewrite_value(const gf_rewrite *rewrite, const gf_phrase *phrase);

/* Returns the name that the driver sees for a declaration. */
const char *gf_rewrite_name(gf_arena *arena, const gf_glsl_tokens *shader,
                            const gf_declaration *declaration);

/* Replaces the names that newer GLSL reserves, has built in or has dropped. */
void gf_rewrite_names(gf_rewrite *rewrite);

/* Zeroes variables, outputs, `out` parameters and missing results. */
void gf_rewrite_zero(gf_rewrite *rewrite);

/* Gives one result on all drivers where GLSL leaves it to them, as for pow() of
 * a negative number. */
void gf_rewrite_maths(gf_rewrite *rewrite);

/* Returns the helper that stands in for a built-in function; else `name`. */
const char *gf_rewrite_stand_in(gf_rewrite *rewrite, const char *name,
                                size_t argument_count);

/* Keeps subscripts inside their arrays, vectors and matrices. */
void gf_rewrite_subscripts(gf_rewrite *rewrite);

/* Has an operand worked out before a later one's side effects. */
void gf_rewrite_order(gf_rewrite *rewrite);

/* Keeps Mesa from miscounting a loop over a float. */
void gf_rewrite_counters(gf_rewrite *rewrite);

/* Makes llvmpipe divide by a constant zero. */
void gf_rewrite_divisions(gf_rewrite *rewrite);

/* Makes global constants of the arrays and global structs that never change. */
void gf_rewrite_tables(gf_rewrite *rewrite);

/* Turns uniforms into constants. */
void gf_rewrite_fold(gf_rewrite *rewrite, const gf_glsl_constant *constants,
                     size_t count);

/* Lays long runs of branches flat, for llvmpipe; fails if it cannot. Follow it
 * with the guard, whose uniform it uses. */
bool gf_rewrite_branches(gf_rewrite *rewrite, gf_diags *diags);

/* Adds the loop guard unless the loops are provably short; tells which. */
bool gf_rewrite_guard(gf_rewrite *rewrite);

/* Moves heavy branches that leave a loop to after it. It comes last, since it
 * takes the other edits along. */
void gf_rewrite_sink(gf_rewrite *rewrite);

#endif
