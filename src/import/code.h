/* code.h: looking at shader text as it was written, before any preprocessing.
 * Hosts find their conventions in comments and in branches that are not taken,
 * neither of which survives gf_glsl_load(). */
#ifndef GF_IMPORT_CODE_H
#define GF_IMPORT_CODE_H

#include "import/document.h"
#include "import/slice.h"

/* Returns what gf_glsl_scan() gives. A document scans each source once. */
const gf_lexeme *gf_code_tokens(gf_doc *doc, const gf_source *source);

/* Returns the first token or comment at or after `span`. */
const gf_lexeme *gf_code_token_at(gf_doc *doc, gf_span span);

/* Tells whether the source holds this identifier outside its comments. */
bool gf_code_mentions(gf_doc *doc, const gf_source *source, const char *name);

/* Tells whether the token `type` is somewhere followed by `name`. */
bool gf_code_declares(gf_doc *doc, const gf_source *source, const char *type,
                      const char *name);

/* Tells whether it has `#ifdef MACRO` or `defined(MACRO)`. */
bool gf_code_tests_macro(gf_doc *doc, const gf_source *source,
                         const char *macro);

/* Tells whether there is a #version line for desktop GL rather than ES. */
bool gf_code_is_desktop(gf_doc *doc, const gf_source *source);

/* Returns the text between a comment's delimiters; nothing for other tokens. */
gf_slice gf_code_comment_text(const gf_lexeme *token);

/* Returns the text of the comment that follows, on the same line, the semicolon
 * of the declaration at `span`. */
gf_slice gf_code_trailing_comment(gf_doc *doc, gf_span span);

bool gf_code_is_identifier(gf_doc *doc, const char *text);

#endif
