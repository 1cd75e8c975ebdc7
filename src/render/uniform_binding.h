/* uniform_binding.h: one value of a draw, on its way into one uniform. */
#ifndef GF_RENDER_UNIFORM_BINDING_H
#define GF_RENDER_UNIFORM_BINDING_H

#include "gl/program.h"
#include "scene/passes/pass.h"

typedef enum {
    GF_FEED_CONSTANT, /* `values` is filled once and for all */
    GF_FEED_NUMBERS,  /* the value's numbers, which change with time */
    GF_FEED_TIME,
    GF_FEED_BINDING,
    GF_FEED_IMAGE, /* the value's image; black if there is no value */
} gf_feed_kind;

/* Some elements of a uniform, and where they come from. */
typedef struct {
    gf_feed_kind kind;
    const gf_glsl_variable *variable;
    int first, count;        /* a uniform that is no array has one element */
    const gf_uniform *value; /* or NULL */
    double *values;          /* each component of each element, by column */
    gf_gl_uniform slot;      /* set once the program is linked */
} gf_feed;

/* With no value, a uniform is zero and a sampler black. */
gf_feed_kind gf_feed_kind_for(const gf_glsl_variable *variable,
                              const gf_uniform *value);

/* Fails with a located error unless the feed's value fits its elements. */
bool gf_feed_check(const gf_feed *feed, bool lenient, gf_diags *diags);

size_t gf_feed_value_count(const gf_feed *feed);

/* Fills `values` from the numbers of the feed's value. */
bool gf_feed_evaluate(gf_feed *feed, double seconds, gf_diags *diags);

/* The image that a feed samples or measures; or NULL. */
const gf_image_ref *gf_feed_image(const gf_feed *feed);

#endif
