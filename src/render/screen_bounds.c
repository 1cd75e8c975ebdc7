#include "render/screen_bounds.h"

#include <math.h>

/* For lines, points and the rasteriser's snapping of vertices. */
enum { MARGIN_PIXELS = 2 };

/* In normalised device coordinates. */
typedef struct {
    double low[2], high[2];
} box;

/* A clip coordinate, and how far a driver's may be from it in floats. */
typedef struct {
    double value, error;
} coordinate;

static coordinate transform(mat4 to_clip, int row, const float position[3])
{
    double sum = to_clip[3][row], magnitude = fabs(sum);
    for (int i = 0; i < 3; i++) {
        const double term = (double)to_clip[i][row] * position[i];
        sum += term;
        magnitude += fabs(term);
    }
    return (coordinate){sum, magnitude * 1e-6};
}

/* Returns false for a vertex that has no place on the screen. */
static bool enclose(box *bounds, mat4 to_clip, const float position[3])
{
    const coordinate w = transform(to_clip, 3, position);
    if (!(w.value > 2 * w.error))
        return false;
    for (int axis = 0; axis < 2; axis++) {
        const coordinate clip = transform(to_clip, axis, position);
        const double at = clip.value / w.value;
        const double error = 2 * (clip.error + fabs(at) * w.error) / w.value;
        if (!isfinite(error))
            return false;
        if (at - error < bounds->low[axis])
            bounds->low[axis] = at - error;
        if (at + error > bounds->high[axis])
            bounds->high[axis] = at + error;
    }
    return true;
}

static int to_pixel(double at, int side, int margin)
{
    return (int)fmin(fmax(round((at + 1) / 2 * side) + margin, 0), side);
}

bool gf_screen_bounds_are_known(const gf_draw *draw)
{
    return !draw->vertex.count && !draw->geometry.count &&
           !draw->compute.count && !draw->attributes.count;
}

gf_gl_rect gf_screen_bounds(gf_draw_context *context, const gf_draw *draw,
                            const gf_drawable *drawable)
{
    const gf_size size = context->size;
    if (!gf_screen_bounds_are_known(draw))
        return gf_gl_rect_whole(size);
    mat4 to_clip;
    gf_binding_matrix(context, GF_BIND_MODEL_VIEW_PROJECTION, to_clip);
    box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t p = 0; p < drawable->part_count; p++) {
        const gf_geometry *part = &drawable->parts[p];
        for (size_t v = 0; v < part->vertex_count; v++) {
            if (!enclose(&bounds, to_clip, part->vertices[v].position))
                return gf_gl_rect_whole(size);
        }
    }
    return (gf_gl_rect){to_pixel(bounds.low[0], size.width, -MARGIN_PIXELS),
                        to_pixel(bounds.low[1], size.height, -MARGIN_PIXELS),
                        to_pixel(bounds.high[0], size.width, MARGIN_PIXELS),
                        to_pixel(bounds.high[1], size.height, MARGIN_PIXELS)};
}
