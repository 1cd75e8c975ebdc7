/* feeds.h: pairs the uniforms that shaders declare with the values of a draw.
 */
#ifndef GF_RENDER_FEEDS_H
#define GF_RENDER_FEEDS_H

#include "render/linkage.h"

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

typedef struct {
    GF_LIST(gf_feed) list;
    /* The uniforms that keep their initialisers. Draws can share a program only
     * if they agree on these. */
    GF_LIST(const gf_glsl_variable *) left_alone;
} gf_feeds;

/* Feeds every uniform that the shaders refer to. A uniform without a value, a
 * value without a uniform and one that does not fit are located errors. */
bool gf_feeds_match(gf_arena *arena, gf_shader_pair shaders,
                    const gf_draw *draw, gf_feeds *feeds, gf_diags *diags);

size_t gf_feed_value_count(const gf_feed *feed);

/* Fills `values` from the numbers of the feed's value. */
bool gf_feed_evaluate(gf_feed *feed, double seconds, gf_diags *diags);

#endif
