/* pose.h: where nodes and cameras are, as pure functions of time. */
#ifndef GF_WORLD_POSE_H
#define GF_WORLD_POSE_H

#include "world/meshes/geometry_cache.h"

/* What poses are worked out from. */
typedef struct {
    const gf_scene *scene;
    const gf_geometry_cache *cache;
} gf_pose_context;

/* Refuses parents that form a cycle. The functions below rely on it. */
bool gf_pose_check_nodes(const gf_scene *scene, gf_diags *diags);

/* The placement's own matrix, without its parent's. */
bool gf_pose_local(const gf_placement *placement, double seconds, mat4s *matrix,
                   gf_diags *diags);

/* Multiplies `matrix` by that of `node`, if it names one. */
bool gf_pose_within(gf_pose_context pose_context, gf_ref node, double seconds,
                    mat4s *matrix, gf_diags *diags);

bool gf_pose_view(gf_pose_context pose_context, const gf_camera *camera,
                  double seconds, gf_size size, gf_view *view, gf_diags *diags);

/* These take parents into account. */
bool gf_pose_node_moves(const gf_scene *scene, gf_ref node);
bool gf_pose_placement_moves(const gf_scene *scene,
                             const gf_placement *placement);
bool gf_pose_camera_moves(const gf_scene *scene, const gf_camera *camera);

#endif
