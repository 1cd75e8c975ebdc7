#include "world/paths/curve.h"

/* Steeper than this sine, "upright" swings too fast to be followed. */
#define STEEP 0.9F

static size_t knot_before(const gf_curve *curve, double distance)
{
    size_t low = 0, high = curve->knots.count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (curve->knots.items[middle].distance <= distance)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* A cubic whose ends have unit speed is measured by length all along. */
static gf_pose between(const gf_knot *from, const gf_knot *to, double distance)
{
    double length = to->distance - from->distance;
    double t = (distance - from->distance) / length, rest = 1 - t;
    gf_pose pose = gf_pose_mix(from->pose, to->pose, t);
    vec3s offset =
        glms_vec3_scale(glms_vec3_sub(to->pose.position, from->pose.position),
                        (float)gf_ease(t));
    offset =
        gf_vec3_along(offset, from->pose.forward, length * t * rest * rest);
    offset = gf_vec3_along(offset, to->pose.forward, -length * t * t * rest);
    pose.position = glms_vec3_add(from->pose.position, offset);
    return pose;
}

gf_pose gf_curve_at(const gf_curve *curve, double distance)
{
    if (curve->closed)
        distance -= floor(distance / curve->length) * curve->length;
    double within = gf_clamp(distance, 0, curve->length);
    const gf_knot *from = &curve->knots.items[knot_before(curve, within)];
    gf_pose pose = between(from, from + 1, within);
    pose.position =
        gf_vec3_along(pose.position, pose.forward, distance - within);
    return pose;
}

void gf_knot_bank(gf_knot *knot, double radians)
{
    gf_pose *pose = &knot->pose;
    pose->up = gf_vec3_along(glms_vec3_scale(pose->up, (float)cos(radians)),
                             gf_pose_right(*pose), -sin(radians));
}

/* The bank that takes a pose's `up` to `preferred`. */
static double bank_to(gf_pose pose, vec3s preferred)
{
    return atan2(-(double)glms_vec3_dot(preferred, gf_pose_right(pose)),
                 (double)glms_vec3_dot(preferred, pose.up));
}

/* Banks the knots up to `last` by an angle that grows evenly from `first`. */
static void twist(gf_knot *first, gf_knot *last, double from_radians,
                  double to_radians)
{
    double start = first->distance, length = last->distance - start;
    for (gf_knot *knot = first; knot <= last; knot++)
        gf_knot_bank(
            knot, gf_mix(from_radians, to_radians,
                         length > 0 ? (knot->distance - start) / length : 1));
}

/* Each knot takes over its neighbour's `up`, and rights itself if it is not
 * steep. The steep knots before it share that turn. */
void gf_curve_orient(gf_curve *curve)
{
    gf_knot *first = curve->knots.items, *last = first + curve->knots.count - 1;
    gf_knot *settled = NULL;
    vec3s up = GF_UP;
    for (gf_knot *knot = first; knot <= last; knot++) {
        gf_pose *pose = &knot->pose;
        pose->up = gf_vec3_across(pose->forward, up);
        if (fabsf(pose->forward.y) < STEEP) {
            bool inverted = settled && pose->up.y < -0.1F;
            double turn = bank_to(*pose, gf_vec3(0, inverted ? -1 : 1, 0));
            twist(settled ? settled : first, knot, settled ? 0 : turn, turn);
            settled = knot;
        }
        up = pose->up;
    }
    if (curve->closed)
        twist(first, last, 0, bank_to(last->pose, first->pose.up));
}
