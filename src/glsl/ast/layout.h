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

/* A block, or a part of one. */
typedef struct {
    const gf_type *type;
    double offset;          /* in bytes */
    double least_alignment; /* of an array or a struct */
    bool row_major;
    double row_stride; /* of a column in such a matrix; else zero */
} gf_layout_part;

/* The storage block that is global number `index`. `shared` and `packed` count
 * as std140. */
gf_layout_part gf_layout_block(const gf_unit *unit, size_t index);

/* Returns a member, an element, a column or a component. */
gf_layout_part gf_layout_part_of(const gf_layout_part *whole, size_t index);

/* Where the last byte of a storage block ends, with one element in an array
 * that has no size. */
double gf_layout_block_bytes(const gf_unit *unit, size_t index);

#endif
