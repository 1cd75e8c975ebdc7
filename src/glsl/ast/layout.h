/* layout.h: layout qualifiers, and the sizes that they give a block. */
#ifndef GF_GLSL_AST_LAYOUT_H
#define GF_GLSL_AST_LAYOUT_H

#include "glsl/ast/ast.h"

/* Returns the last identifier that is among the space-separated `names`, or
 * NULL. */
const gf_layout_id *gf_layout_find(const gf_layout *layout, const char *names);

/* The same for the defaults that "layout(...) in;" and its like set for
 * `storage`, among the first `count` globals. */
const gf_layout_id *gf_layout_find_default(const gf_unit *unit, size_t count,
                                           gf_storage storage,
                                           const char *names);

/* Returns a copy without any of the `names`. */
gf_layout gf_layout_without(gf_arena *arena, const gf_layout *layout,
                            const char *names);

/* Where the last byte of a storage block ends, with one element in an array
 * that has no size. The block is global number `index`. `shared` and `packed`
 * count as std140. */
double gf_layout_block_bytes(const gf_unit *unit, size_t index);

#endif
