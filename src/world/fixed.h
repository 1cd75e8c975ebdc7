/* fixed.h: numbers that could change with time, where they must not. */
#ifndef GF_WORLD_FIXED_H
#define GF_WORLD_FIXED_H

#include "scene/schema.h"

/* Reads the `color` of a part of a mesh. */
bool gf_fixed_color(const gf_label *label, const gf_number color[4],
                    double values[4], gf_diags *diags);

#endif
