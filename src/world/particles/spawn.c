#include "world/particles/spawn.h"

/* Keeps a velocity that drag shrinks for ever from becoming denormal, which
 * some processors take a hundred times longer over. */
#define LEAST_PUSH 1e-20

/* Gravity, drag and wind are solved exactly over the step. */
static gf_forces forces_of(const gf_particles *desc)
{
    double step = 1.0 / GF_STEPS_PER_SECOND, lost = -expm1(-desc->drag * step);
    double effective = desc->drag > 1e-9 ? lost / desc->drag : step;
    gf_forces forces = {
        .damping = (float)(1 - lost),
        .turbulence = (float)(desc->turbulence * effective),
        .eddy_frequency = (float)(0.5 / desc->turbulence_size),
        .floor = gf_label_has(&desc->label, "floor") ? (float)desc->floor
                                                     : -INFINITY,
        .bounce = (float)desc->bounce,
    };
    for (size_t axis = 0; axis < 3; axis++)
        forces.impulse[axis] = (float)(desc->gravity[axis] * effective +
                                       desc->wind[axis] * lost + LEAST_PUSH);
    return forces;
}

gf_particle_type gf_particle_type_of(const gf_particles *desc)
{
    return (gf_particle_type){
        .desc = desc,
        .key = gf_random_bits(desc->label.random_key, (uint64_t)desc->seed),
        .forces = forces_of(desc),
        .aim = gf_pose_make(GLMS_VEC3_ZERO, gf_vec3_of(desc->direction), GF_UP),
        .spread_cos = cos(desc->spread * GF_RADIANS),
    };
}

void gf_particle_type_set_turbulence(gf_particle_type *type, double seconds)
{
    static const double cycles_a_second[3][2] = {
        {0.23, -0.41}, {-0.19, 0.37}, {0.29, -0.47}};
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < 2; i++) {
            double phase = gf_random_unit(~type->key, 2 * axis + i) +
                           seconds * cycles_a_second[axis][i];
            type->forces.eddy_phases[axis][i] = (float)(phase - floor(phase));
        }
    }
}

/* Three values from -1 to 1, out of one hash. */
static vec3s in_box(uint64_t bits)
{
    vec3s point;
    for (size_t axis = 0; axis < 3; axis++)
        point.raw[axis] =
            (float)(int32_t)(bits >> (21 * axis) & 0x1FFFFF) * 0x1p-20F - 1;
    return point;
}

/* Uniform in the unit ball, or with a `height` of 0 in the level disc. */
static vec3s in_ball(gf_random_key key, float height)
{
    for (uint64_t attempt = 0;; attempt++) {
        vec3s point = in_box(gf_random_bits(key, attempt));
        point.y *= height;
        float square = glms_vec3_norm2(point);
        if (square <= 1 && square > 0)
            return point;
    }
}

static vec3s in_shape(gf_emitter_shape shape, gf_random_key key)
{
    switch (shape) {
    case GF_EMITTER_BOX:
        return in_box(key);
    case GF_EMITTER_SPHERE:
        return in_ball(key, 1);
    case GF_EMITTER_DISC:
        return in_ball(key, 0);
    case GF_EMITTER_RING:
        return gf_vec3_unit(in_ball(key, 0));
    case GF_EMITTER_POINT:
        break;
    }
    return GLMS_VEC3_ZERO;
}

/* Uniform over the cap of a sphere that the spread cuts out. */
static vec3s in_cone(const gf_particle_type *type, gf_random_key key)
{
    double ahead = gf_mix(1, type->spread_cos,
                          gf_random_unit(key, GF_RANDOM_CHANNEL_TILT));
    double aside = sqrt(fmax(0, 1 - ahead * ahead));
    vec3s around = in_shape(GF_EMITTER_RING,
                            gf_random_bits(key, GF_RANDOM_CHANNEL_AROUND));
    vec3s way = glms_vec3_scale(type->aim.forward, (float)ahead);
    way = gf_vec3_along(way, gf_pose_right(type->aim), aside * around.x);
    return gf_vec3_along(way, type->aim.up, aside * around.z);
}

gf_particle gf_particle_spawn(const gf_particle_type *type,
                              const gf_spawn_transform *spawn, uint32_t id,
                              int32_t age)
{
    const gf_particles *desc = type->desc;
    const gf_forces *forces = &type->forces;
    gf_random_key key = gf_particle_type_key(type, id);
    vec3s place = glms_vec3_mul(
        in_shape(desc->shape, gf_random_bits(key, GF_RANDOM_CHANNEL_PLACE)),
        gf_vec3_of(desc->extent));
    vec3s position = glms_mat4_mulv3(spawn->matrix, place, 1);
    vec3s way =
        gf_vec3_unit(glms_mat4_mulv3(spawn->matrix, in_cone(type, key), 0));
    vec3s velocity = gf_vec3_along(
        glms_vec3_scale(spawn->velocity, (float)desc->inherit), way,
        gf_random_within(key, GF_RANDOM_CHANNEL_SPEED, desc->speed));

    gf_particle particle = {
        .id = id,
        .age = age,
        .life = (int32_t)(gf_random_within(key, GF_RANDOM_CHANNEL_LIFE,
                                           desc->life) *
                              GF_TICKS_PER_SECOND +
                          0.5)};
    float steps = (float)age / GF_STEP_TICKS;
    for (size_t axis = 0; axis < 3; axis++) {
        float gain = (velocity.raw[axis] * (forces->damping - 1) +
                      forces->impulse[axis]) *
                     steps;
        particle.velocity[axis] = velocity.raw[axis] + gain;
        particle.position[axis] =
            position.raw[axis] +
            (velocity.raw[axis] + gain / 2) * steps / GF_STEPS_PER_SECOND;
    }
    return particle;
}
