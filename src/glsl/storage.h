/* storage.h: where the members of a storage block lie in its buffer. */
#ifndef GF_GLSL_STORAGE_H
#define GF_GLSL_STORAGE_H

#include "glsl/glsl.h"

/* A scalar, a vector or a matrix's column. */
typedef struct {
    const char *name; /* "particles[3].position" */
    gf_glsl_base base;
    int rows;
    size_t offset_bytes, row_stride_bytes;
} gf_storage_field;

typedef GF_LIST(gf_storage_field) gf_storage_fields;

typedef struct {
    size_t size_bytes; /* of the buffer; what lies past it is left out */
    /* Those wanted of each array that is a member. Of arrays within those, the
     * first 16 elements are listed. */
    const int *elements;
    size_t element_count;
} gf_storage_selection;

/* `block` is one of the shader's uniforms. */
gf_storage_fields gf_storage_list(gf_arena *arena, const gf_glsl *shader,
                                  const gf_glsl_variable *block,
                                  const gf_storage_selection *selection);

#endif
