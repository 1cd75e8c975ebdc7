/* syntax.h: the outline of a shader: its declarations, functions and loops, and
 * what each name refers to. Expressions get no tree and no types, and mistakes
 * that leave the outline clear are left for the driver to find.
 * Positions are indices of tokens; 0 means that there is none. */
#ifndef GF_GLSL_SYNTAX_H
#define GF_GLSL_SYNTAX_H

#include "glsl/evaluate.h"
#include "glsl/preprocess.h"

typedef GF_LIST(gf_declaration *) gf_declarations;

typedef struct {
    size_t bracket;
    int length; /* 0 if the text does not settle it */
} gf_dimension;

typedef struct {
    size_t name;
    const gf_declaration *record; /* the struct or block, if it is one */
    gf_dimension *dimensions;     /* outermost first */
    size_t rank;
} gf_type;

typedef struct {
    bool constant, uniform, buffer, input, output, flat;
    gf_token_range location;
} gf_qualifiers;

typedef enum {
    GF_DECLARES_VARIABLE,
    GF_DECLARES_PARAMETER,
    GF_DECLARES_MEMBER,
    GF_DECLARES_FUNCTION,
    GF_DECLARES_STRUCT,
    GF_DECLARES_BLOCK,
} gf_declaration_kind;

struct gf_declaration {
    gf_declaration_kind kind;
    size_t index; /* in gf_glsl_tokens.declarations */
    size_t name;
    gf_type type; /* of a function, what it returns */
    gf_qualifiers qualifiers;
    gf_token_range statement;    /* with its neighbours, up to the `;` */
    size_t end;                  /* the `,`, `;` or `)` after it */
    gf_token_range initialiser;  /* what follows the `=` */
    size_t body;                 /* the `{` of a function, struct or block */
    gf_declarations members;     /* or parameters */
    const gf_declaration *block; /* that it is a member of */
    gf_declaration *overload;    /* the previous function of its name */
    gf_declaration *hidden;      /* what its name meant before */
    int depth;                   /* of its scope; 0 is global */
    bool starts_loop;            /* it is in the head of a `for` */
    bool clashes; /* newer GLSL would take its name for another thing's */
    size_t uses, writes;
};

/* A `for`, `while`, `do` or `switch`. */
typedef struct {
    gf_token_range whole; /* from its keyword */
    gf_token_range condition, step;
} gf_loop;

/* An `if` with at least one `else if`. */
typedef struct {
    gf_token_range whole;
    GF_LIST(size_t) tests; /* the `(` of each condition */
    size_t last_else;      /* the one with no `if` */
} gf_chain;

/* Everything that is known about one stage. */
struct gf_glsl_tokens {
    gf_stage stage;
    gf_span start; /* of its last part, to blame when no token is at fault */
    gf_preprocessed text;
    gf_declarations declarations; /* in the order that they become visible */
    GF_LIST(gf_loop) loops;       /* in the order that they begin */
    GF_LIST(gf_chain) chains;
    GF_LIST(gf_token_range)
    evaluated;              /* expressions that need not be constant */
    const gf_scalar *known; /* by declaration: values that the text settles */
};

/* Outlines `shader->text`, and links brackets and names in its tokens. */
bool gf_syntax_parse(gf_glsl_tokens *shader, gf_diags *diags);

/* Returns the first of the space-separated `symbols` in `range` that is not in
 * brackets of its own; else the end of the range. */
size_t gf_syntax_find(const gf_token *tokens, gf_token_range range,
                      const char *symbols);

/* Returns what lies between an opening bracket and its partner. */
gf_token_range gf_syntax_inside(const gf_token *tokens, size_t bracket);

/* Tells whether a function of this name may have an `out` parameter. */
bool gf_syntax_writes_arguments(const gf_token *name);

#endif
