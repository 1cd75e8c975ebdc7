/* term.h: trees for the expressions that a shader evaluates as it runs.
 * Those that GLSL requires to be constant, such as the size of an array, get
 * none, and neither does one that is malformed: the driver will report it. */
#ifndef GF_GLSL_TERM_H
#define GF_GLSL_TERM_H

#include "glsl/syntax.h"

typedef enum {
    GF_TERM_LEAF,    /* a name or a number */
    GF_TERM_GROUP,   /* (a), and the list {a, b} */
    GF_TERM_CALL,    /* f(a, b), vec2(a), float[2](a, b) */
    GF_TERM_ELEMENT, /* a[b] */
    GF_TERM_MEMBER,  /* a.b, a.length() */
    GF_TERM_UNARY,   /* -a, ++a, a++ */
    GF_TERM_BINARY,  /* a + b, a = b, and the sequence a, b */
    GF_TERM_CHOICE,  /* a ? b : c */
} gf_term_kind;

typedef struct gf_term gf_term;

struct gf_term {
    gf_term_kind kind;
    size_t index; /* in gf_terms */
    gf_token_range range;
    /* The operator or opening bracket; else the name of the leaf, function or
     * member. */
    const gf_token *head;
    gf_term *parent, *first, *next; /* operands are linked in order */
    bool constant; /* the compiler works it out from the text */
};

/* Each comes after its operands. A tree can be as deep as its text is long, so
 * go through this list, and do not recurse. */
typedef GF_LIST(const gf_term *) gf_terms;

/* Fails, with a located error, if one is nested too deeply. */
bool gf_terms_parse(const gf_glsl_tokens *shader, gf_arena *arena,
                    gf_terms *terms, gf_diags *diags);

/* Tells whether it has this kind and one of the space-separated `heads`, and
 * names nothing that the author declared. `term` may be NULL. */
bool gf_term_is(const gf_term *term, gf_term_kind kind, const char *heads);

/* Tells whether it may itself assign to an operand. */
bool gf_term_writes(const gf_term *term);

#endif
