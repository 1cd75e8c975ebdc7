/* emitter.h: how many particles are due in each step, and from where. */
#ifndef GF_WORLD_PARTICLES_EMITTER_H
#define GF_WORLD_PARTICLES_EMITTER_H

#include "world/particles/spawn.h"
#include "world/paths/flow.h"
#include "world/pose.h"

typedef struct {
    const gf_particles *desc;
    gf_pose_context pose_context;
    gf_flow *flow; /* the stream that it sits at the end of; or NULL */
    bool moves;
    int64_t first_step;

    mat4s local;         /* its own placement at time 0, for children */
    mat4s before, after; /* where it was at the two ends of the step */
    vec3s velocity;
    double due_before, due; /* all that rate and distance have called for */
} gf_emitter;

/* Sets it up, or puts it back to the start. `flows` are the scene's. */
bool gf_emitter_start(gf_emitter *emitter, const gf_particles *desc,
                      gf_pose_context pose_context, gf_flow *flows,
                      gf_diags *diags);

/* Call for each step after `first_step`, in order. */
bool gf_emitter_advance(gf_emitter *emitter, int64_t step, gf_diags *diags);

/* The emitter as it was `age` ticks before the end of the step. */
gf_spawn_transform gf_emitter_spawn_transform(const gf_emitter *emitter,
                                              int32_t age);

#endif
