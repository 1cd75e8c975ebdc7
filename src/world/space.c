#include "world/space.h"

vec3s gf_vec3_unit(vec3s v)
{
    double x = v.x, y = v.y, z = v.z;
    double length = sqrt(x * x + y * y + z * z);
    if (!(length > 0))
        return GLMS_VEC3_ZERO;
    double scale = 1 / length;
    return gf_vec3(x * scale, y * scale, z * scale);
}

static vec3s without(vec3s v, vec3s axis)
{
    return gf_vec3_along(v, axis, -glms_vec3_dot(v, axis));
}

vec3s gf_vec3_across(vec3s axis, vec3s preferred)
{
    vec3s rest = without(gf_vec3_unit(preferred), axis);
    if (glms_vec3_norm2(rest) < 1e-10F) {
        /* Looking straight down then has -Z at the top, as a map does. */
        vec3s other = fabsf(axis.y) > 0.9F ? gf_vec3(0, 0, axis.y) : GF_UP;
        rest = without(other, axis);
    }
    return gf_vec3_unit(rest);
}

gf_pose gf_pose_make(vec3s position, vec3s forward, vec3s up)
{
    forward = gf_vec3_unit(forward);
    return (gf_pose){position, forward, gf_vec3_across(forward, up)};
}

gf_pose gf_pose_mix(gf_pose from, gf_pose to, double share)
{
    float t = (float)share;
    vec3s forward = glms_vec3_lerp(from.forward, to.forward, t);
    if (glms_vec3_norm2(forward) < 1e-10F)
        forward = from.forward;
    return gf_pose_make(glms_vec3_lerp(from.position, to.position, t), forward,
                        glms_vec3_lerp(from.up, to.up, t));
}

gf_pose gf_pose_upright(gf_pose pose)
{
    vec3s heading = pose.forward;
    if (fabsf(heading.y) > 0.99999F)
        heading = glms_vec3_scale(pose.up, -heading.y);
    heading.y = 0;
    return gf_pose_make(pose.position, heading, GF_UP);
}

vec3s gf_pose_right(gf_pose pose)
{
    return glms_vec3_cross(pose.forward, pose.up);
}

static vec4s column(vec3s v, float w)
{
    return (vec4s){{v.x, v.y, v.z, w}};
}

mat4s gf_pose_matrix(gf_pose pose)
{
    return (mat4s){.col = {column(gf_pose_right(pose), 0), column(pose.up, 0),
                           column(glms_vec3_negate(pose.forward), 0),
                           column(pose.position, 1)}};
}

mat4s gf_matrix_place(const double position[3], const double rotate[3],
                      const double scale[3])
{
    double sx = sin(rotate[0] * GF_RADIANS), cx = cos(rotate[0] * GF_RADIANS);
    double sy = sin(rotate[1] * GF_RADIANS), cy = cos(rotate[1] * GF_RADIANS);
    double sz = sin(rotate[2] * GF_RADIANS), cz = cos(rotate[2] * GF_RADIANS);
    /* In doubles, so that an angle that has grown with time stays precise. */
    const double axes[3][3] = {
        {cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz},
        {sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz},
        {sy * cx, -sx, cy * cx},
    };
    mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++)
            matrix.raw[i][j] = (float)(axes[i][j] * scale[i]);
        matrix.raw[3][i] = (float)position[i];
    }
    return matrix;
}
