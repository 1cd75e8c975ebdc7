/* particles.h: a particle system. */
#ifndef GF_SCENE_OBJECTS_PARTICLES_H
#define GF_SCENE_OBJECTS_PARTICLES_H

#include "scene/objects/placement.h"

enum { GF_MAX_PARTICLES = 2000000 }; /* alive at once in a scene */

typedef enum {
    GF_EMITTER_POINT,
    GF_EMITTER_BOX,
    GF_EMITTER_SPHERE,
    GF_EMITTER_DISC,
    GF_EMITTER_RING,
} gf_emitter_shape;

typedef struct {
    gf_label label;
    gf_ref particles;
    double at, chance;
    int count;
} gf_particle_child;

/* A pair of doubles is a range, from which each particle draws its own. */
typedef struct {
    gf_label label;
    gf_placement placement;
    gf_ref stream;
    gf_number rate, per_distance;
    gf_table bursts; /* rows of seconds and count */
    double period;   /* of the bursts; zero if they do not repeat */

    gf_emitter_shape shape;
    double extent[3];
    double direction[3], spread, speed[2], inherit;
    double life[2];

    double gravity[3], wind[3], drag;
    double turbulence, turbulence_size;
    double floor, bounce;

    gf_number size, color[4], opacity; /* of the fraction of life */
    double size_range[2], angle[2], spin[2], stretch;

    GF_LIST(gf_particle_child) children;
    int generations;
    double warm_up;
    int seed;
} gf_particles;

extern const gf_schema gf_particles_schema;

#endif
