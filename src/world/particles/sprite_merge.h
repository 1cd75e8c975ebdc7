/* sprite_merge.h: the sprites of several draws as one sequence, farthest first,
 * cut into runs that each belong to one draw. Only sprites that may share a
 * pixel keep their order, which gives the same picture in far fewer runs. */
#ifndef GF_WORLD_PARTICLES_SPRITE_MERGE_H
#define GF_WORLD_PARTICLES_SPRITE_MERGE_H

#include "world/depth_sort.h"
#include "world/meshes/geometry.h"

/* Zero is empty. */
typedef struct {
    gf_geometry all; /* the quads of every draw, in the order of adding */
    gf_geometry run; /* the latest; its address serves for every run */
    size_t *ends;    /* of each draw's quads in `all` */
    size_t draw_count;
    bool strict; /* every sprite keeps its place in the order */
    gf_depth_entry *entries;
    const gf_depth_entry *next, *last;
} gf_sprite_merge;

/* Forgets the draws, and keeps the storage. */
void gf_sprite_merge_restart(gf_sprite_merge *merge);
void gf_sprite_merge_clear(gf_sprite_merge *merge);

/* Copies the quads of the next draw, or NULL for one that has none. They are
 * `confined` if drawing one affects only the pixels that it covers as given. */
bool gf_sprite_merge_add(gf_sprite_merge *merge, const gf_geometry *quads,
                         bool confined, gf_span origin, gf_diags *diags);

/* Call after the last has been added. Ties keep the order of the draws. */
bool gf_sprite_merge_sort(gf_sprite_merge *merge, const gf_view *view,
                          gf_size size, gf_span origin, gf_diags *diags);

/* Fills `run`, and tells whose it is. Returns false after the last. */
bool gf_sprite_merge_next(gf_sprite_merge *merge, size_t *draw);

#endif
