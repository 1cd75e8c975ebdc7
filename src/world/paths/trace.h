/* trace.h: turns a path's segments or points into a curve. */
#ifndef GF_WORLD_PATHS_TRACE_H
#define GF_WORLD_PATHS_TRACE_H

#include "world/meshes/terrain.h"
#include "world/paths/curve.h"

/* `ground` is the path's own, or NULL. The knots live in `arena`. A path with
 * no length, a cusp, or a gap where it should close is a located error. */
bool gf_trace_path(const gf_path *path, const gf_ground *ground,
                   gf_arena *arena, gf_curve *curve, gf_diags *diags);

#endif
