/* world.h: the state of a scene at one time, as geometry and matrices.
 * The state depends on the time alone, not on the times visited before.
 * Right-handed, Y up; a camera looks along its -Z. Use from one thread. */
#ifndef GF_WORLD_WORLD_H
#define GF_WORLD_WORLD_H

#include "world/drawable.h"
#include "world/particles/sprite_merge.h"

typedef struct gf_world gf_world;

/* Builds meshes and paths and reads models. `scene` must outlive the world.
 * Returns NULL with located errors on failure. */
gf_world *gf_world_create(const gf_scene *scene, gf_diags *diags);
void gf_world_destroy(gf_world *world);

/* Moves to any time. Going back replays the simulation from its start. */
bool gf_world_seek(gf_world *world, double seconds, gf_diags *diags);

/* The view of a camera into a target of `size`. */
bool gf_world_view(gf_world *world, const gf_camera *camera, gf_size size,
                   gf_view *view, gf_diags *diags);

/* The geometry of a draw of any kind, valid until the next call. Particles face
 * `view`. For a screen or a sprite, `model` alone leads to clip space, and
 * `size` is that of the pass. The draw's `color` is not applied. */
bool gf_world_drawable(gf_world *world, const gf_draw *draw,
                       const gf_view *view, gf_size size, gf_drawable *drawable,
                       gf_diags *diags);

/* The same for shaders that do the `work`, a set of gf_shader_work. */
bool gf_world_drawable_for(gf_world *world, const gf_draw *draw, unsigned work,
                           const gf_view *view, gf_size size,
                           gf_drawable *drawable, gf_diags *diags);

/* For draws whose sprites are sorted together. It lives as long as the world,
 * as the geometry of a draw must. */
gf_sprite_merge *gf_world_sprite_merge(gf_world *world);

/* From the space of scene.nodes[node] to the world's. */
void gf_world_node_matrix(const gf_world *world, size_t node, mat4 matrix);

/* Tell whether time can change a draw's geometry or placement, a camera's view
 * or a node's matrix. They depend on the scene alone. */
bool gf_world_draw_moves(const gf_world *world, const gf_draw *draw);
bool gf_world_camera_moves(const gf_world *world, const gf_camera *camera);
bool gf_world_node_moves(const gf_world *world, size_t node);

#endif
