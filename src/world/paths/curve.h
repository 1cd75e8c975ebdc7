/* curve.h: a path as poses by distance along it. */
#ifndef GF_WORLD_PATHS_CURVE_H
#define GF_WORLD_PATHS_CURVE_H

#include "scene/objects/path.h"
#include "world/space.h"

typedef struct {
    gf_pose pose;
    double distance;
} gf_knot;

/* At least two knots, between which the path turns by at most a few degrees.
 * The last of a closed curve repeats the first. */
typedef struct {
    GF_LIST(gf_knot) knots;
    double length;
    bool closed;
} gf_curve;

/* Any distance will do: a closed curve goes round again, and an open one goes
 * straight on past its ends. */
gf_pose gf_curve_at(const gf_curve *curve, double distance);

/* Sets each knot's `up` from the directions alone: as upright as the slope
 * allows, and without a flip where the curve is vertical or upside down. */
void gf_curve_orient(gf_curve *curve);

/* Leans a knot to its left. */
void gf_knot_bank(gf_knot *knot, double radians);

#endif
