/* vertex_feed.h: where each input of a draw's vertex shader gets its values.
 * Nothing is guessed: what neither `attributes` nor a convention settles is a
 * located error. */
#ifndef GF_RENDER_VERTEX_FEED_H
#define GF_RENDER_VERTEX_FEED_H

#include "gl/buffer.h"
#include "gl/draw.h"

typedef struct {
    const gf_glsl_variable *input;
    gf_vertex_input given; /* by the draw, or else made to suit */
    int columns;           /* the locations that it takes */
    int size;              /* numbers that are stored for each of them */

    gf_gl_buffer values; /* once the numbers have been evaluated */
    double seconds;
} gf_vertex_source;

typedef struct {
    const gf_draw *draw;
    GF_LIST(gf_vertex_source) sources; /* of the inputs that are referred to */
    bool legacy[GF_ATTRIBUTE_COLOR + 1]; /* as in gf_gl_layout */
    int vertices;                        /* 0 if it draws a mesh */
    gf_gl_buffer spare; /* for location 0, if no input is there */
} gf_vertex_feed;

/* Returns NULL with located errors. It may also add warnings. */
gf_vertex_feed *gf_vertex_feed_create(gf_arena *arena, const gf_draw *draw,
                                      const gf_glsl *vertex, gf_diags *diags);

/* Tells whether another draw with the same vertex shader can use it too. */
bool gf_vertex_feed_suits(const gf_vertex_feed *feed, const gf_draw *draw);

/* Releases what the driver holds. NULL is accepted. */
void gf_vertex_feed_clear(gf_vertex_feed *feed, gf_gl *gl);

/* Tells whether an input takes this attribute of the mesh. */
bool gf_vertex_feed_reads(const gf_vertex_feed *feed, gf_attribute attribute);

/* vertex_values.c: checks that there are values for all that is drawn, and
 * gives the driver those of this time. */
bool gf_vertex_feed_update(gf_vertex_feed *feed, gf_gl *gl,
                           const gf_scene *scene, const gf_drawable *drawable,
                           double seconds, gf_diags *diags);

/* After an update. `locations` has one for each source, or -1 where the program
 * does not read it; `buffers` has the scene's. */
gf_gl_layout gf_vertex_feed_layout(const gf_vertex_feed *feed,
                                   const int *locations,
                                   const gf_gl_buffer *buffers);

#endif
