/* pool.h: the live particles of one system, and one step of their motion. */
#ifndef GF_WORLD_PARTICLES_POOL_H
#define GF_WORLD_PARTICLES_POOL_H

#include "base/cpu.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Ages are whole ticks, so that adding steps to them loses nothing. */
enum {
    GF_STEPS_PER_SECOND = 60,
    GF_STEP_TICKS = 256,
    GF_TICKS_PER_SECOND = GF_STEPS_PER_SECOND * GF_STEP_TICKS,
};

typedef struct {
    float position[3], velocity[3];
    int32_t age, life; /* ticks */
    uint32_t id;       /* from which its random values come */
    int32_t ancestors;
} gf_particle;

/* Particles by column, oldest first. Zero is empty. */
typedef struct {
    float *position[3], *velocity[3];
    int32_t *age, *life, *ancestors;
    uint32_t *id;
    size_t count, capacity;
} gf_particle_pool;

/* Returns false if memory is short. */
bool gf_particle_pool_add(gf_particle_pool *pool, const gf_particle *particle);
void gf_particle_pool_clear(gf_particle_pool *pool);

static inline gf_particle gf_particle_pool_get(const gf_particle_pool *pool,
                                               size_t i)
{
    return (gf_particle){
        {pool->position[0][i], pool->position[1][i], pool->position[2][i]},
        {pool->velocity[0][i], pool->velocity[1][i], pool->velocity[2][i]},
        pool->age[i],
        pool->life[i],
        pool->id[i],
        pool->ancestors[i],
    };
}

/* What one step does: velocity = velocity * damping + impulse + eddies *
 * turbulence. */
typedef struct {
    float damping, impulse[3];
    float turbulence, eddy_frequency, eddy_phases[3][2];
    float floor, bounce; /* -INFINITY for no floor */
} gf_forces;

/* Removes the particles that were dead before the step, and moves the others,
 * keeping their order. Every version gives the same bits. */
typedef void gf_particle_pool_step(gf_particle_pool *pool,
                                   const gf_forces *forces);
gf_particle_pool_step *gf_particle_pool_step_select(gf_cpu cpu);

#endif
