/* sprites.h: particles as quads that face the camera. They are not points,
 * whose size each driver caps differently. */
#ifndef GF_WORLD_PARTICLES_SPRITES_H
#define GF_WORLD_PARTICLES_SPRITES_H

#include "world/particles/simulation.h"

typedef struct {
    float color[4], size;
} gf_appearance;

/* For one system. Zero is empty. */
typedef struct {
    gf_appearance *appearances; /* evenly spaced over a life */
    gf_geometry quads;          /* in world space */
} gf_sprites;

/* Works out size and colour over life, in `arena`. The caller clears `quads`.
 */
bool gf_sprites_init(gf_sprites *sprites, const gf_particles *desc,
                     gf_arena *arena, gf_diags *diags);

typedef struct {
    const gf_system *system;
    float ticks_ahead; /* as in gf_simulation */
    const gf_view *view;
    mat4s matrix; /* moves the whole system */
    bool sorted;  /* farthest first; else oldest first */
} gf_sprites_desc;

/* Rebuilds `quads`. A vertex's data is the fraction of life, a random value
 * from 0 to 1, the size, and the age in seconds. */
bool gf_sprites_build(gf_sprites *sprites, const gf_sprites_desc *desc,
                      gf_diags *diags);

#endif
