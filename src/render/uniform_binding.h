/* uniform_binding.h: one value of a draw, on its way into one uniform. */
#ifndef GF_RENDER_UNIFORM_BINDING_H
#define GF_RENDER_UNIFORM_BINDING_H

#include "gl/program.h"
#include "scene/passes/pass.h"

typedef enum {
    GF_UNIFORM_BINDING_CONSTANT, /* `values` is filled once and for all */
    GF_UNIFORM_BINDING_NUMBERS,  /* which change with time */
    GF_UNIFORM_BINDING_TIME,
    GF_UNIFORM_BINDING_BINDING,
    GF_UNIFORM_BINDING_IMAGE,         /* a sampler; black with no value */
    GF_UNIFORM_BINDING_STORAGE_IMAGE, /* image2D and its kin */
    GF_UNIFORM_BINDING_BUFFER,        /* a storage block; zeros with no value */
} gf_uniform_binding_kind;

/* Whether a sampler is read only at the centres of texels. */
typedef enum {
    GF_ALIGNMENT_NONE,
    /* By gf_aligned_NAME, if all such images have one size; with
     * gf_aligned_pass, that of the pass. */
    GF_ALIGNMENT_PROMISED,
    GF_ALIGNMENT_PROVED, /* if its image has the size of the pass */
} gf_alignment;

/* Some elements of a uniform, and where they come from. */
typedef struct {
    gf_uniform_binding_kind kind;
    const gf_glsl_variable *variable;
    int first, count;        /* a uniform that is no array has one element */
    const gf_uniform *value; /* or NULL */
    double *values;          /* each component of each element, by column */
    /* A storage image that is this target of its compute pass. No other may be
     * written. With neither this nor a value, it holds nothing. */
    bool is_target;
    size_t target;
    gf_alignment alignment;
    gf_gl_uniform slot; /* set once the program is linked */
} gf_uniform_binding;

/* With no value, a uniform is zero and a sampler black. */
gf_uniform_binding_kind
gf_uniform_binding_kind_for(const gf_glsl_variable *variable,
                            const gf_uniform *value);

/* Fails with a located error unless the binding's value fits its elements. */
bool gf_uniform_binding_check(const gf_uniform_binding *binding, bool lenient,
                              gf_diags *diags);

size_t gf_uniform_binding_value_count(const gf_uniform_binding *binding);

/* With values of its own. */
gf_uniform_binding gf_uniform_binding_copy(gf_arena *arena,
                                           const gf_uniform_binding *binding);

/* Fills `values` from the numbers of the binding's value. */
bool gf_uniform_binding_evaluate(gf_uniform_binding *binding, double seconds,
                                 gf_diags *diags);

/* The image that a binding reads or measures; or NULL. */
const gf_image_ref *gf_uniform_binding_image(const gf_uniform_binding *binding);

/* Tells whether there is one, and its texels are read. */
bool gf_uniform_binding_reads_image(const gf_uniform_binding *binding);

/* A guess, from before there is a world, at whether it changes with time. */
bool gf_uniform_binding_may_move(const gf_uniform_binding *binding,
                                 const gf_draw *draw);

#endif
