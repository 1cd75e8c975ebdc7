/* lexer.h: cuts one source into tokens. Comments count as space, and a
 * backslash at the end of a line joins it to the next, in every version. */
#ifndef GF_GLSL_PREPROCESS_LEXER_H
#define GF_GLSL_PREPROCESS_LEXER_H

#include "glsl/preprocess/token.h"

typedef struct {
    const gf_source *source;
    gf_words *words;
    size_t offset;
    uint32_t line; /* for __LINE__; #line may set it */
    bool at_line_start;
    bool keeps_comments;
    gf_span open_comment; /* set if the source ended inside a comment */
} gf_lexer;

gf_lexer gf_lexer_start(const gf_source *source, gf_words *words);

/* Returns the next token; GF_TOKEN_END from the end of the source on. */
gf_token gf_lexer_next(gf_lexer *lexer);

/* The same, but the end of the line is GF_TOKEN_END too, and is not passed. */
gf_token gf_lexer_next_in_line(gf_lexer *lexer);

#endif
