/* bindings.h: the values that are known only when drawing. */
#ifndef GF_RENDER_BINDINGS_H
#define GF_RENDER_BINDINGS_H

#include "gl/texture.h"
#include "world/world.h"

enum { GF_CUBE_FACES = 6 };

/* Where and when one draw happens. */
typedef struct {
    const gf_world *world;
    int frame;
    double seconds;
    gf_size size; /* of the pass */
    int face;
    gf_view view;
    gf_draw_kind kind;
    mat4 model;
    const gf_geometry *part; /* of the mesh; gf_resources_bind() sets it */
} gf_draw_context;

/* Tells whether the binding has at least the uniform's components. */
bool gf_binding_fits(const gf_uniform *value, const gf_glsl_variable *variable);

/* For messages: "a vec3". */
const char *gf_binding_type(const gf_uniform *value);

/* Tells whether it depends on the camera, in a draw of this kind. */
bool gf_binding_follows_camera(gf_binding binding, gf_draw_kind kind);

/* Tells whether it differs between the faces of a cube. */
bool gf_binding_follows_face(gf_binding binding);

/* Tells whether it may change from one frame to the next, other than with the
 * draw's own geometry and placement. */
bool gf_binding_moves(const gf_world *world, const gf_scene *scene,
                      const gf_pass *pass, const gf_draw *draw,
                      const gf_uniform *value);

/* The matrix of a matrix binding, other than a node's or a joint's. */
void gf_binding_matrix(gf_draw_context *context, gf_binding binding,
                       mat4 matrix);

/* Fills one element of `variable`; the number `element` picks a joint. `image`
 * is for GF_BIND_IMAGE_SIZE. */
void gf_binding_evaluate(gf_draw_context *context, const gf_uniform *value,
                         const gf_gl_texture_desc *image,
                         const gf_glsl_variable *variable, int element,
                         double *values);

/* Turns a view to one face of a cube map around its position. */
void gf_view_turn_to_face(gf_view *view, int face);

#endif
