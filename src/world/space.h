/* space.h: the vectors, poses and matrices that the world is built from. */
#ifndef GF_WORLD_SPACE_H
#define GF_WORLD_SPACE_H

#include <cglm/struct/mat4.h>
#include <cglm/struct/vec3.h>

#define GF_UP ((vec3s){{0, 1, 0}})
#define GF_RADIANS (M_PI / 180)

/* A position and an orientation; `forward` and `up` are perpendicular unit
 * vectors. */
typedef struct {
    vec3s position, forward, up;
} gf_pose;

static inline vec3s gf_vec3(double x, double y, double z)
{
    return (vec3s){{(float)x, (float)y, (float)z}};
}

static inline vec3s gf_vec3_of(const double values[3])
{
    return gf_vec3(values[0], values[1], values[2]);
}

/* Returns from + way * amount. */
static inline vec3s gf_vec3_along(vec3s from, vec3s way, double amount)
{
    return glms_vec3_add(from, glms_vec3_scale(way, (float)amount));
}

static inline double gf_mix(double from, double to, double share)
{
    return from + (to - from) * share;
}

static inline double gf_clamp(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

/* Rises from 0 to 1 as `x` does, and is level at both ends. */
static inline double gf_ease(double x)
{
    x = gf_clamp(x, 0, 1);
    return x * x * (3 - 2 * x);
}

/* Scales to length 1, however short it is. Zero stays zero. */
vec3s gf_vec3_unit(vec3s v);

/* The unit vector nearest to `preferred` that is perpendicular to the unit
 * `axis`. If they are parallel, any perpendicular one. */
vec3s gf_vec3_across(vec3s axis, vec3s preferred);

/* Neither need have length 1, and `up` is made perpendicular to `forward`. */
gf_pose gf_pose_make(vec3s position, vec3s forward, vec3s up);
gf_pose gf_pose_mix(gf_pose from, gf_pose to, double share);

/* The same place and heading, with no slope or bank. */
gf_pose gf_pose_upright(gf_pose pose);

vec3s gf_pose_right(gf_pose pose);

/* Takes -Z to `forward` and +Y to `up`. */
mat4s gf_pose_matrix(gf_pose pose);

/* Scales, turns by degrees about Z, then X, then Y, and moves. */
mat4s gf_matrix_place(const double position[3], const double rotate[3],
                      const double scale[3]);

#endif
