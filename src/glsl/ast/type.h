/* type.h: the types of GLSL. Compare them with gf_type_equals(). */
#ifndef GF_GLSL_AST_TYPE_H
#define GF_GLSL_AST_TYPE_H

#include "base/arena.h"

typedef struct gf_symbol gf_symbol;
typedef struct gf_type gf_type;

/* BOOL to DOUBLE cover scalars, vectors and matrices, by their components. */
typedef enum {
    GF_TYPE_UNKNOWN, /* after an error, or from an extension; fits anywhere */
    GF_TYPE_VOID,
    GF_TYPE_BOOL,
    GF_TYPE_INT,
    GF_TYPE_UINT,
    GF_TYPE_FLOAT,
    GF_TYPE_DOUBLE,
    GF_TYPE_OPAQUE, /* a sampler, an image or an atomic counter */
    GF_TYPE_STRUCT, /* or an interface block */
    GF_TYPE_ARRAY,
} gf_type_kind;

/* The halves of a sampler, which Vulkan declares apart. */
typedef enum {
    GF_SEPARATE_NONE,
    GF_SEPARATE_TEXTURE,
    GF_SEPARATE_SAMPLER,
} gf_separate;

struct gf_type {
    gf_type_kind kind;
    const char *name;  /* NULL for an array or a struct */
    int rows, columns; /* a sampler has as many rows as textureSize() gives */
    /* Scalars in all, at most GF_TYPE_MAX_COMPONENTS; zero if it holds anything
     * opaque, unknown or unsized. */
    size_t components;
    const gf_type *element; /* of an array; the scalar that a sampler gives */
    int length;             /* of an array; zero if it is unsized */
    int implied_length; /* if unsized: past its highest constant subscript */
    int depth;          /* of arrays and structs within each other */
    gf_symbol *record;  /* a struct's name and members */
    gf_separate separate;
};

#define GF_TYPE_MAX_COMPONENTS ((size_t)1 << 30)

extern const gf_type gf_type_unknown, gf_type_void;

/* Returns NULL if there is no such type. */
const gf_type *gf_type_numeric(gf_type_kind kind, int rows, int columns);
#define GF_SCALAR(kind) gf_type_numeric(GF_TYPE_##kind, 1, 1)

/* Returns the built-in type of this name, or NULL. */
const gf_type *gf_type_find(gf_arena *arena, const char *name);

/* The same for Vulkan's texture2D, sampler and their kin. */
const gf_type *gf_type_find_separate(gf_arena *arena, const char *name);

/* For a texture2D, gives sampler2D. */
const gf_type *gf_type_combined(gf_arena *arena, const gf_type *texture);

gf_type *gf_type_array(gf_arena *arena, const gf_type *element, int length);

bool gf_type_equals(const gf_type *a, const gf_type *b);
bool gf_type_is_numeric(const gf_type *type); /* bool included */
bool gf_type_is_integer(const gf_type *type);
bool gf_type_is_scalar(const gf_type *type);

/* The same shape with other components, or NULL. */
const gf_type *gf_type_with_kind(const gf_type *type, gf_type_kind kind);

/* What a subscript gives (an element, a column or a component), or NULL; and
 * how many of those there are. */
const gf_type *gf_type_indexed(const gf_type *type);
int gf_type_length(const gf_type *type);

/* The type of a struct's member number `index`; otherwise as indexed. */
const gf_type *gf_type_part(const gf_type *type, size_t index);

/* What is left without any dimensions; and its interface block, or NULL. */
const gf_type *gf_type_innermost(const gf_type *type);
gf_symbol *gf_type_block(const gf_type *type);

/* How far an implicit conversion goes: 0 for none, -1 if there is none. */
int gf_type_conversion_cost(const gf_type *from, const gf_type *to);

#endif
