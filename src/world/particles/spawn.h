/* spawn.h: a particle's random values, and where and how it starts.
 * Only arithmetic and square roots are used for each particle, since these give
 * the same bits on every processor. */
#ifndef GF_WORLD_PARTICLES_SPAWN_H
#define GF_WORLD_PARTICLES_SPAWN_H

#include "base/random.h"
#include "scene/objects/particles.h"
#include "world/particles/pool.h"
#include "world/space.h"

/* What the particles of one system have in common. */
typedef struct {
    const gf_particles *desc;
    gf_random_key key;
    gf_forces forces;
    gf_pose aim;       /* `forward` is the direction */
    double spread_cos; /* of the spread */
} gf_particle_type;

gf_particle_type gf_particle_type_of(const gf_particles *desc);

/* Sets the eddies for the step that ends at a time. */
void gf_particle_type_set_turbulence(gf_particle_type *type, double seconds);

/* The indices of a particle's random values. */
typedef enum {
    GF_RANDOM_CHANNEL_LIFE,
    GF_RANDOM_CHANNEL_SPEED,
    GF_RANDOM_CHANNEL_TILT,
    GF_RANDOM_CHANNEL_AROUND,
    GF_RANDOM_CHANNEL_PLACE,
    GF_RANDOM_CHANNEL_SIZE,
    GF_RANDOM_CHANNEL_ANGLE,
    GF_RANDOM_CHANNEL_SPIN,
    GF_RANDOM_CHANNEL_SHADER,
    GF_RANDOM_CHANNEL_CHILDREN,
} gf_random_channel;

static inline gf_random_key gf_particle_type_key(const gf_particle_type *type,
                                                 uint32_t id)
{
    return gf_random_bits(type->key, id);
}

static inline double gf_random_within(gf_random_key key,
                                      gf_random_channel channel,
                                      const double range[2])
{
    return gf_mix(range[0], range[1], gf_random_unit(key, channel));
}

/* Where a particle comes from: an emitter, or its parent. */
typedef struct {
    mat4s matrix;
    vec3s velocity;
} gf_spawn_transform;

/* Returns the particle as it is `age` ticks after its birth, within a step. */
gf_particle gf_particle_spawn(const gf_particle_type *type,
                              const gf_spawn_transform *spawn, uint32_t id,
                              int32_t age);

/* Where a particle was `ticks` ago, within a step. */
static inline vec3s gf_particle_before(const gf_particle *particle,
                                       const gf_forces *forces, float ticks)
{
    float steps = ticks / GF_STEP_TICKS;
    vec3s position;
    for (size_t axis = 0; axis < 3; axis++) {
        float velocity = particle->velocity[axis];
        float gain = velocity * (forces->damping - 1) + forces->impulse[axis];
        position.raw[axis] =
            particle->position[axis] - (velocity - gain * steps / 2) * steps *
                                           (1.0F / GF_STEPS_PER_SECOND);
    }
    position.y = position.y < forces->floor ? forces->floor : position.y;
    return position;
}

#endif
