/* simulation.h: all of a scene's particles, in steps of their own.
 * It stops at the first step that is not before the time asked for, and what is
 * shown is read back from there, so frame rates cannot change it. */
#ifndef GF_WORLD_PARTICLES_SIMULATION_H
#define GF_WORLD_PARTICLES_SIMULATION_H

#include "world/particles/emitter.h"

typedef struct {
    gf_particle_type type;
    gf_emitter emitter;
    gf_particle_pool pool;
    uint64_t burst_count; /* particles born in bursts so far */
    double horizon_ticks; /* for how long a birth or its offspring can show */
    size_t children_checked; /* particles checked for children in this step */
} gf_system;

typedef struct {
    gf_pose_context pose_context;
    gf_flow *flows;
    gf_system *systems; /* one for each of the scene's */
    gf_particle_pool_step *step_pool;
    bool started;
    int64_t step;
    float ticks_ahead; /* from the time asked for to the end of `step` */
    size_t alive;
} gf_simulation;

/* Refuses a rate that is sure to pass the limit. `flows` are the scene's.
 * Follow with gf_simulation_clear(), even on failure, and then clear `arena`.
 */
bool gf_simulation_init(gf_simulation *simulation, gf_pose_context pose_context,
                        gf_flow *flows, gf_arena *arena, gf_diags *diags);
void gf_simulation_clear(gf_simulation *simulation);

/* Particles that would be gone by then are counted but never made, so a late
 * time costs little more than an early one. */
bool gf_simulation_seek(gf_simulation *simulation, double seconds,
                        gf_diags *diags);

#endif
