/* sweep.h: geometry along a curve: swept profiles and repeated meshes. */
#ifndef GF_WORLD_MESHES_SWEEP_H
#define GF_WORLD_MESHES_SWEEP_H

#include "world/meshes/model.h"
#include "world/paths/curve.h"

/* Fills an empty geometry, but for its tangents. */
bool gf_sweep_build(const gf_sweep *sweep, const gf_curve *curve,
                    gf_geometry *geometry, gf_diags *diags);

/* Adds the copies of `source` to `model`. */
bool gf_repeat_build(const gf_repeat *repeat, const gf_curve *curve,
                     const gf_model *source, gf_model *model, gf_diags *diags);

#endif
