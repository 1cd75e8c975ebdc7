/* flow.h: what a stream carries at one time.
 * A load is a head in which its density rises, a middle, and a tail as long as
 * the head. The input makes head and middle; the tail follows when it stops. */
#ifndef GF_WORLD_PATHS_FLOW_H
#define GF_WORLD_PATHS_FLOW_H

#include "world/meshes/geometry.h"
#include "world/paths/curve.h"

/* Distances from the start of the path, which may lie off either end of it. */
typedef struct {
    double front; /* of the head */
    double head, middle;
} gf_flow_load;

typedef struct {
    const gf_stream *stream;
    const gf_curve *curve;
    gf_flow_load *loads; /* foremost first */
    size_t load_count;
    double *cuts; /* where the strip has rows of vertices */
    gf_geometry strip;
} gf_flow;

/* Its buffers live in `arena`, but for the strip, which the caller clears. */
bool gf_flow_init(gf_flow *flow, const gf_stream *stream, const gf_curve *curve,
                  gf_arena *arena, gf_diags *diags);

/* Finds the loads that are on the path. Inputs that overlap make one load. */
void gf_flow_seek(gf_flow *flow, double seconds);

/* From 0 to 1, at the time last sought. */
double gf_flow_density(const gf_flow *flow, double distance);

/* Seeks, and rebuilds `strip`. Each vertex's alpha is the density, and its data
 * is the density, the distance, -1 to 1 across, and the height over the belt.
 */
bool gf_flow_build(gf_flow *flow, double seconds, gf_diags *diags);

#endif
