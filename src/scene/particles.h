/* particles.h: a particle system. */
#ifndef GF_SCENE_PARTICLES_H
#define GF_SCENE_PARTICLES_H

#include "scene/schema.h"

typedef struct {
    gf_label label;
} gf_particles;

extern const gf_schema gf_particles_schema;

#endif
