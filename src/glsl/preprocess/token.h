/* token.h: the pieces that shader text is cut into. */
#ifndef GF_GLSL_PREPROCESS_TOKEN_H
#define GF_GLSL_PREPROCESS_TOKEN_H

#include "glsl/glsl.h"

#include <stdint.h>

typedef struct gf_macro gf_macro;
typedef struct gf_symbol gf_symbol;

/* A spelling, held once per shader, so that equal words are equal pointers. */
typedef struct {
    const char *text;
    size_t length;
    gf_macro *macro;     /* what it means to the preprocessor just now */
    gf_symbol *visible;  /* what it means to the parser just now */
    gf_symbol *function; /* the last function of this name */
    bool mentioned;      /* it is there after preprocessing */
} gf_word;

/* Zero, with `arena` set, is empty. */
typedef struct {
    gf_arena *arena;
    gf_word **slots;
    size_t count, capacity;
} gf_words;

gf_word *gf_words_add(gf_words *words, const char *text, size_t length);

/* Returns NULL if it was never added. */
const gf_word *gf_words_find(const gf_words *words, const char *text);

/* Tells whether `text` is one of the space-separated words of `list`. */
bool gf_words_listed(const char *list, const char *text);

/* The outermost use of a macro that a token came from. */
typedef struct {
    const gf_word *macro;
    gf_span site;
} gf_expansion;

typedef struct {
    gf_word *word;
    gf_span span;                  /* where it is spelt */
    const gf_expansion *expansion; /* NULL unless it is from a macro's body */
    uint32_t line;                 /* what __LINE__ would be here */
    gf_token_kind kind;
    bool starts_line, follows_space;
    bool frozen; /* a macro's name, met inside its own expansion */
} gf_token;

typedef GF_LIST(gf_token) gf_token_list;

bool gf_token_is(const gf_token *token, const char *text);

/* Tells whether it is one of the space-separated words of `list`. */
bool gf_token_in(const gf_token *token, const char *list);

/* Returns where the author should look: for a macro's body, at its use. */
gf_span gf_token_site(const gf_token *token);

#endif
