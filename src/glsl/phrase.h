/* phrase.h: trees for the expressions that a shader evaluates as it runs.
 * Those that GLSL requires to be constant, such as the size of an array, get
 * none, and neither does one that is malformed: the driver will report it. */
#ifndef GF_GLSL_PHRASE_H
#define GF_GLSL_PHRASE_H

#include "glsl/syntax.h"

typedef enum {
    GF_PHRASE_LEAF,    /* a name or a number */
    GF_PHRASE_GROUP,   /* (a), and the list {a, b} */
    GF_PHRASE_CALL,    /* f(a, b), vec2(a), float[2](a, b) */
    GF_PHRASE_ELEMENT, /* a[b] */
    GF_PHRASE_MEMBER,  /* a.b, a.length() */
    GF_PHRASE_UNARY,   /* -a, ++a, a++ */
    GF_PHRASE_BINARY,  /* a + b, a = b, and the sequence a, b */
    GF_PHRASE_CHOICE,  /* a ? b : c */
} gf_phrase_kind;

typedef struct gf_phrase gf_phrase;

struct gf_phrase {
    gf_phrase_kind kind;
    size_t index; /* in gf_phrases */
    gf_token_range range;
    /* The operator or opening bracket; else the name of the leaf, function or
     * member. */
    const gf_token *head;
    gf_phrase *parent, *first, *next; /* operands are linked in order */
    bool constant; /* the compiler works it out from the text */
};

/* Each comes after its operands. A tree can be as deep as its text is long, so
 * go through this list, and do not recurse. */
typedef GF_LIST(const gf_phrase *) gf_phrases;

/* Fails, with a located error, if one is nested too deeply. */
bool gf_phrases_parse(const gf_glsl_tokens *shader, gf_arena *arena,
                      gf_phrases *phrases, gf_diags *diags);

/* Tells whether it has this kind and one of the space-separated `heads`, and
 * names nothing that the author declared. `phrase` may be NULL. */
bool gf_phrase_is(const gf_phrase *phrase, gf_phrase_kind kind,
                  const char *heads);

/* Tells whether it may itself assign to an operand. */
bool gf_phrase_writes(const gf_phrase *phrase);

#endif
