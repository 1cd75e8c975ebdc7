#include "world/meshes/polygon.h"

#include <string.h>

/* Twice a triangle's area; negative if it runs clockwise. */
static double turn(gf_point a, gf_point b, gf_point c)
{
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

void gf_polygon_make_clockwise(gf_polygon *polygon)
{
    gf_point *points = polygon->points;
    double area = 0;
    for (size_t i = 2; i < polygon->count; i++)
        area += turn(points[0], points[i - 1], points[i]);
    for (size_t i = 0; area > 0 && i < polygon->count / 2; i++) {
        gf_point first = points[i];
        points[i] = points[polygon->count - 1 - i];
        points[polygon->count - 1 - i] = first;
    }
}

static bool is_ear(const gf_polygon *polygon, const size_t corners[3])
{
    gf_point a = polygon->points[corners[0]], b = polygon->points[corners[1]],
             c = polygon->points[corners[2]];
    if (turn(a, b, c) > 0)
        return false;
    for (size_t i = 0; i < polygon->count; i++) {
        gf_point other = polygon->points[i];
        if (i != corners[0] && i != corners[2] && turn(a, b, other) < 0 &&
            turn(b, c, other) < 0 && turn(c, a, other) <= 0)
            return false;
    }
    return true;
}

size_t gf_polygon_triangulate(const gf_polygon *polygon, size_t triangles[][3])
{
    size_t left[GF_MAX_PROFILE], count = polygon->count, made = 0;
    for (size_t i = 0; i < count; i++)
        left[i] = i;
    for (size_t at = 0; count >= 3 && at < count;) {
        const size_t corners[3] = {left[(at + count - 1) % count], left[at],
                                   left[(at + 1) % count]};
        if (!is_ear(polygon, corners)) {
            at++;
            continue;
        }
        memcpy(triangles[made++], corners, sizeof corners);
        memmove(&left[at], &left[at + 1], (--count - at) * sizeof *left);
        at = 0;
    }
    return made;
}
