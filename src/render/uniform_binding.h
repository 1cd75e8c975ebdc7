/* uniform_binding.h: one value of a draw, on its way into one uniform. */
#ifndef GF_RENDER_UNIFORM_BINDING_H
#define GF_RENDER_UNIFORM_BINDING_H

#include "gl/program.h"
#include "scene/passes/pass.h"

typedef enum {
    GF_UNIFORM_BINDING_CONSTANT, /* `values` is filled once and for all */
    GF_UNIFORM_BINDING_NUMBERS,  /* the value's numbers, which change with time
                                  */
    GF_UNIFORM_BINDING_TIME,
    GF_UNIFORM_BINDING_BINDING,
    GF_UNIFORM_BINDING_IMAGE, /* the value's image; black if there is no value
                               */
} gf_uniform_binding_kind;

/* Some elements of a uniform, and where they come from. */
typedef struct {
    gf_uniform_binding_kind kind;
    const gf_glsl_variable *variable;
    int first, count;        /* a uniform that is no array has one element */
    const gf_uniform *value; /* or NULL */
    double *values;          /* each component of each element, by column */
    gf_gl_uniform slot;      /* set once the program is linked */
} gf_uniform_binding;

/* With no value, a uniform is zero and a sampler black. */
gf_uniform_binding_kind
gf_uniform_binding_kind_for(const gf_glsl_variable *variable,
                            const gf_uniform *value);

/* Fails with a located error unless the binding's value fits its elements. */
bool gf_uniform_binding_check(const gf_uniform_binding *binding, bool lenient,
                              gf_diags *diags);

size_t gf_uniform_binding_value_count(const gf_uniform_binding *binding);

/* Fills `values` from the numbers of the binding's value. */
bool gf_uniform_binding_evaluate(gf_uniform_binding *binding, double seconds,
                                 gf_diags *diags);

/* The image that a binding samples or measures; or NULL. */
const gf_image_ref *gf_uniform_binding_image(const gf_uniform_binding *binding);

#endif
