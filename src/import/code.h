/* code.h: looking at shader text as it was written, before any preprocessing.
 * Hosts find their conventions in comments and in branches that are not taken,
 * neither of which survives gf_glsl_load(). */
#ifndef GF_IMPORT_CODE_H
#define GF_IMPORT_CODE_H

#include "base/diag.h"

/* Code that is copied from a web page often has these for its spaces. */
#define GF_NO_BREAK_SPACE "\xC2\xA0"

/* Part of a source. Zero is nothing. */
typedef struct {
    const char *start;
    size_t length;
} gf_slice;

/* Returns `text` past any white space. */
const char *gf_code_skip_space(const char *text);

/* Returns a copy with plain spaces, and no white space at either end. */
char *gf_code_trim(gf_arena *arena, gf_slice slice);

/* If a comment starts at `text`, yields its inside and returns its end.
 * Otherwise returns `text`. `inside` may be NULL. */
const char *gf_code_skip_comment(const char *text, gf_slice *inside);

/* Finds the next name or number outside comments, and moves `*cursor` past it.
 */
bool gf_code_next_word(const char **cursor, gf_slice *word);

/* Returns the end of the first such word that equals `word`; or NULL. */
const char *gf_code_find(const char *text, const char *word);

/* Tells whether the word `type` is somewhere followed by the word `name`. */
bool gf_code_declares(const char *text, const char *type, const char *name);

/* Tells whether there is a #version line for desktop GL rather than ES. */
bool gf_code_is_desktop(const char *text);

/* Returns the inside of the comment that follows, on the same line, the
 * semicolon of the declaration at `span`. */
gf_slice gf_code_trailing_comment(gf_span span);

bool gf_code_is_identifier(const char *text);

#endif
