/* slice.h: parts of text that is not GLSL, such as comments and JSON. */
#ifndef GF_IMPORT_SLICE_H
#define GF_IMPORT_SLICE_H

#include "base/diag.h"

/* Text that is copied from a web page often has these for its spaces. */
#define GF_NO_BREAK_SPACE "\xC2\xA0"

/* Part of a source. Zero is nothing. */
typedef struct {
    const char *start;
    size_t length;
} gf_slice;

/* Returns `text` past any white space. */
const char *gf_skip_space(const char *text);

/* Returns a copy with plain spaces, and no white space at either end. */
char *gf_slice_trim(gf_arena *arena, gf_slice slice);

#endif
