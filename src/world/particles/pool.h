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
} gf_swarm;

/* Returns false if memory is short. */
bool gf_swarm_add(gf_swarm *swarm, const gf_particle *particle);
void gf_swarm_clear(gf_swarm *swarm);

static inline gf_particle gf_swarm_get(const gf_swarm *swarm, size_t i)
{
    return (gf_particle){
        {swarm->position[0][i], swarm->position[1][i], swarm->position[2][i]},
        {swarm->velocity[0][i], swarm->velocity[1][i], swarm->velocity[2][i]},
        swarm->age[i],
        swarm->life[i],
        swarm->id[i],
        swarm->ancestors[i],
    };
}

/* What one step does: velocity = velocity * keep + push + eddies * stir. */
typedef struct {
    float keep, push[3];
    float stir, eddy_frequency, eddy_phases[3][2];
    float floor, bounce; /* -INFINITY for no floor */
} gf_forces;

/* Removes the particles that were dead before the step, and moves the others,
 * keeping their order. Every version gives the same bits. */
typedef void gf_swarm_step(gf_swarm *swarm, const gf_forces *forces);
gf_swarm_step *gf_swarm_step_select(gf_cpu cpu);

#endif
