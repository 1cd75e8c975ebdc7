#include "world/pose.h"

#include <cglm/cam.h>

enum { MAX_ANCESTORS = 1000 };

static const gf_scene_node *node_of(const gf_scene *scene, gf_ref ref)
{
    return ref.name ? &scene->nodes.items[ref.index] : NULL;
}

static const gf_scene_node *parent_of(const gf_scene *scene,
                                      const gf_scene_node *node)
{
    return node_of(scene, node->placement.parent);
}

bool gf_pose_check_nodes(const gf_scene *scene, gf_diags *diags)
{
    const gf_scene_node *too_deep = NULL;
    for (size_t i = 0; i < scene->nodes.count; i++) {
        const gf_scene_node *node = &scene->nodes.items[i],
                            *above = parent_of(scene, node);
        for (int depth = 0; above && above != node && depth < MAX_ANCESTORS;
             depth++)
            above = parent_of(scene, above);
        if (above == node)
            return GF_FAIL(
                diags, GF_DIAG_BAD_VALUE, node->placement.parent.span,
                "the parents of node '%s' form a cycle", node->label.name);
        if (above && !too_deep)
            too_deep = node;
    }
    if (too_deep)
        return GF_FAIL(diags, GF_DIAG_LIMIT, too_deep->placement.parent.span,
                       "node '%s' has more than %d ancestors",
                       too_deep->label.name, MAX_ANCESTORS);
    return true;
}

bool gf_pose_local(const gf_placement *placement, double seconds, mat4s *matrix,
                   gf_diags *diags)
{
    double position[3], rotate[3], scale[3];
    if (!gf_numbers_at(placement->position, 3, seconds, position, diags) ||
        !gf_numbers_at(placement->rotate, 3, seconds, rotate, diags) ||
        !gf_numbers_at(placement->scale, 3, seconds, scale, diags))
        return false;
    *matrix = gf_matrix_place(position, rotate, scale);
    return true;
}

static gf_pose ride(const gf_follow *follow, const gf_curve *curve,
                    double distance)
{
    if (!curve->closed && follow->ends == GF_ENDS_STOP)
        distance = gf_clamp(distance, 0, curve->length);
    if (follow->ends == GF_ENDS_REPEAT)
        distance -= floor(distance / curve->length) * curve->length;
    gf_pose pose = gf_curve_at(curve, distance);
    if (follow->wheelbase > 0) {
        vec3s back =
            gf_curve_at(curve, distance - follow->wheelbase / 2).position;
        vec3s front =
            gf_curve_at(curve, distance + follow->wheelbase / 2).position;
        if (!glms_vec3_eqv(back, front))
            pose = gf_pose_make(glms_vec3_center(back, front),
                                glms_vec3_sub(front, back), pose.up);
    }
    return follow->upright ? gf_pose_upright(pose) : pose;
}

/* Multiplies `matrix` by that of the place on the path, if there is one. */
static bool on_path(gf_pose_context pose_context, const gf_follow *follow,
                    double seconds, mat4s *matrix, gf_diags *diags)
{
    double distance, fraction;
    if (!follow->path.name)
        return true;
    if (!gf_numbers_at(&follow->distance, 1, seconds, &distance, diags) ||
        !gf_numbers_at(&follow->fraction, 1, seconds, &fraction, diags))
        return false;
    const gf_curve *curve =
        gf_geometry_cache_curve(pose_context.cache, follow->path.index);
    distance = gf_clamp(distance + fraction * curve->length, -1e15, 1e15);
    *matrix =
        glms_mat4_mul(gf_pose_matrix(ride(follow, curve, distance)), *matrix);
    return true;
}

bool gf_pose_within(gf_pose_context pose_context, gf_ref node, double seconds,
                    mat4s *matrix, gf_diags *diags)
{
    for (const gf_scene_node *at = node_of(pose_context.scene, node); at;
         at = parent_of(pose_context.scene, at)) {
        mat4s local;
        if (!gf_pose_local(&at->placement, seconds, &local, diags))
            return false;
        *matrix = glms_mat4_mul(local, *matrix);
        if (!on_path(pose_context, &at->follow, seconds, matrix, diags))
            return false;
    }
    return true;
}

static bool aim(gf_pose_context pose_context, const gf_camera *camera,
                double seconds, gf_pose *pose, gf_diags *diags)
{
    double position[3], target[3], up[3];
    mat4s mount = GLMS_MAT4_IDENTITY_INIT, subject = GLMS_MAT4_IDENTITY_INIT;
    if (!gf_numbers_at(camera->position, 3, seconds, position, diags) ||
        !gf_numbers_at(camera->target, 3, seconds, target, diags) ||
        !gf_numbers_at(camera->up, 3, seconds, up, diags) ||
        !on_path(pose_context, &camera->follow, seconds, &mount, diags) ||
        !gf_pose_within(pose_context, camera->parent, seconds, &mount, diags) ||
        !gf_pose_within(pose_context, camera->look_at, seconds, &subject,
                        diags))
        return false;

    vec3s eye = glms_mat4_mulv3(mount, gf_vec3_of(position), 1);
    vec3s forward =
        camera->looks_ahead
            ? glms_mat4_mulv3(mount, gf_vec3(0, 0, -1), 0)
            : glms_vec3_sub(
                  glms_mat4_mulv3(camera->look_at.name ? subject : mount,
                                  gf_vec3_of(target), 1),
                  eye);
    *pose =
        gf_pose_make(eye, forward, glms_mat4_mulv3(mount, gf_vec3_of(up), 0));
    if (glms_vec3_norm2(pose->forward) > 0.5F)
        return true;
    return GF_FAIL(
        diags, GF_DIAG_BAD_VALUE, gf_label_span(&camera->label, "position"),
        "the camera is at its target at t = %g, so it looks nowhere", seconds);
}

static bool project(const gf_camera *camera, double seconds, gf_size size,
                    gf_view *view, gf_diags *diags)
{
    const gf_number numbers[] = {camera->near, camera->far, camera->fov,
                                 camera->orthographic};
    double values[GF_COUNT(numbers)];
    if (!gf_numbers_at(numbers, GF_COUNT(numbers), seconds, values, diags))
        return false;
    float near = view->near = (float)values[0],
          far = view->far = (float)values[1];
    float aspect = (float)size.width / (float)size.height,
          half = (float)values[3] / 2;
    double fov = values[2];
    if (far <= near)
        return GF_FAIL(
            diags, GF_DIAG_BAD_VALUE,
            gf_label_span(&camera->label,
                          gf_label_has(&camera->label, "far") ? "far" : "near"),
            "'far' is %g, which is not beyond 'near' at %g", far, near);
    if (half > 0) {
        glm_ortho(-half * aspect, half * aspect, -half, half, near, far,
                  view->projection);
        return true;
    }
    if (near <= 0)
        return GF_FAIL(
            diags, GF_DIAG_BAD_VALUE, gf_label_span(&camera->label, "near"),
            "'near' is %g, but a view with perspective needs it above 0", near);
    if (fov <= 0 || fov >= 180)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE,
                       gf_label_span(&camera->label, "fov"),
                       "'fov' is %g at t = %g; it must be between 0 and 180",
                       fov, seconds);
    glm_perspective((float)(fov * GF_RADIANS), aspect, near, far,
                    view->projection);
    return true;
}

bool gf_pose_view(gf_pose_context pose_context, const gf_camera *camera,
                  double seconds, gf_size size, gf_view *view, gf_diags *diags)
{
    gf_pose pose;
    if (!aim(pose_context, camera, seconds, &pose, diags) ||
        !project(camera, seconds, size, view, diags))
        return false;
    gf_vec3_store(view->position, pose.position);
    gf_vec3_store(view->direction, pose.forward);
    /* Not from the eye, to which a unit direction may be too small to add. */
    glm_look(GLM_VEC3_ZERO, pose.forward.raw, pose.up.raw, view->view);
    glm_mat4_mulv3(view->view, glms_vec3_negate(pose.position).raw, 0,
                   view->view[3]);
    return true;
}

static bool local_moves(const gf_placement *placement)
{
    return !gf_numbers_are_constant(placement->position, 3) ||
           !gf_numbers_are_constant(placement->rotate, 3) ||
           !gf_numbers_are_constant(placement->scale, 3);
}

static bool follow_moves(const gf_follow *follow)
{
    return !gf_numbers_are_constant(&follow->distance, 1) ||
           !gf_numbers_are_constant(&follow->fraction, 1);
}

bool gf_pose_node_moves(const gf_scene *scene, gf_ref node)
{
    for (const gf_scene_node *at = node_of(scene, node); at;
         at = parent_of(scene, at)) {
        if (local_moves(&at->placement) || follow_moves(&at->follow))
            return true;
    }
    return false;
}

bool gf_pose_placement_moves(const gf_scene *scene,
                             const gf_placement *placement)
{
    return local_moves(placement) ||
           gf_pose_node_moves(scene, placement->parent);
}

bool gf_pose_camera_moves(const gf_scene *scene, const gf_camera *camera)
{
    const gf_number lens[] = {camera->near, camera->far, camera->fov,
                              camera->orthographic};
    return !gf_numbers_are_constant(lens, GF_COUNT(lens)) ||
           !gf_numbers_are_constant(camera->position, 3) ||
           !gf_numbers_are_constant(camera->target, 3) ||
           !gf_numbers_are_constant(camera->up, 3) ||
           follow_moves(&camera->follow) ||
           gf_pose_node_moves(scene, camera->parent) ||
           gf_pose_node_moves(scene, camera->look_at);
}
