/* macro.h: #define, and the replacing of macros, by the rules of C. */
#ifndef GF_GLSL_PREPROCESS_MACRO_H
#define GF_GLSL_PREPROCESS_MACRO_H

#include "glsl/preprocess/token.h"

typedef enum {
    GF_MACRO_WRITTEN,    /* by #define */
    GF_MACRO_GIVEN,      /* by the scene or -D */
    GF_MACRO_PREDEFINED, /* GL_ES and the like, which a shader may replace */
} gf_macro_origin;

struct gf_macro {
    gf_macro_origin origin;
    gf_span span;
    bool takes_arguments;
    GF_LIST(const gf_word *) parameters;
    gf_token_list body;
    bool expanding;
};

/* Set the first three members, and zero the rest. */
typedef struct {
    gf_words *words;
    gf_arena *scratch; /* macros and token lists live here */
    gf_diags *diags;
    gf_token_list pending; /* a stack: the next token to read is the last */
    size_t work, pasted_bytes;
    int depth;
    bool in_condition; /* `defined` is an operator */
} gf_expander;

/* `line` is what follows "#define", and ends with GF_TOKEN_END. */
bool gf_macro_define(gf_expander *expander, const gf_token *line,
                     gf_macro_origin origin);

/* Appends `input` to `output`, with its macros replaced. */
bool gf_macro_expand(gf_expander *expander, const gf_token_list *input,
                     gf_token_list *output);

#endif
