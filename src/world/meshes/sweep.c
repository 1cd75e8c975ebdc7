#include "world/meshes/sweep.h"

#include "world/meshes/polygon.h"

enum { PIECES_IN_A_SPAN = 16 };

/* A stretch of a curve, cut into equal gaps. */
typedef struct {
    const gf_curve *curve;
    double from, to, gaps;
    bool loops, upright;
} stretch;

static stretch stretch_of(const gf_stations *stations, const gf_curve *curve)
{
    stretch result = {
        .curve = curve,
        .from = stations->range[0] * curve->length,
        .to = stations->range[1] * curve->length,
        .loops = curve->closed && stations->range[1] - stations->range[0] == 1,
        .upright = stations->upright,
    };
    if (stations->spacing > 0)
        result.gaps =
            fmax(1, round((result.to - result.from) / stations->spacing));
    return result;
}

static gf_knot knot_at(const stretch *part, double distance)
{
    gf_pose pose = gf_curve_at(part->curve, distance);
    return (gf_knot){part->upright ? gf_pose_upright(pose) : pose, distance};
}

static gf_knot station(const stretch *part, size_t index)
{
    return knot_at(part,
                   gf_mix(part->from, part->to, (double)index / part->gaps));
}

bool gf_repeat_build(const gf_repeat *repeat, const gf_curve *curve,
                     const gf_model *source, gf_model *model, gf_diags *diags)
{
    stretch part = stretch_of(&repeat->stations, curve);
    double copies = repeat->count ? repeat->count : part.gaps + !part.loops;
    if (repeat->count)
        part.gaps = fmax(1, copies - !part.loops);
    if (!gf_model_reserve(model, source, copies, repeat->label.span, diags))
        return false;
    if (gf_model_vertex_count(source) == 0)
        return true;
    for (size_t i = 0; i < (size_t)copies; i++)
        gf_model_add(model, source, gf_pose_matrix(station(&part, i).pose),
                     (const double[]){1, 1, 1, 1});
    return true;
}

typedef struct {
    const gf_sweep *sweep;
    gf_geometry *geometry;
    gf_polygon profile;
    bool round, closed, capped;
    GF_LIST(gf_knot) sections;
    gf_point offset;
    gf_arena arena;
} sweeper;

static void read_profile(sweeper *work)
{
    const gf_sweep *sweep = work->sweep;
    gf_polygon *profile = &work->profile;
    work->round = sweep->profile.rows == 0;
    work->closed = work->round || sweep->closed;
    profile->count = work->round ? (size_t)sweep->sides : sweep->profile.rows;
    for (size_t i = 0; i < profile->count; i++) {
        double angle = 2 * M_PI * (double)i / (double)profile->count;
        profile->points[i] = work->round
                                 ? (gf_point){-sweep->radius * sin(angle),
                                              -sweep->radius * cos(angle)}
                                 : (gf_point){sweep->profile.values[2 * i],
                                              sweep->profile.values[2 * i + 1]};
    }
    if (work->closed)
        gf_polygon_make_clockwise(profile);
}

static void follow_curve(sweeper *work, const stretch *part)
{
    *GF_PUSH(&work->arena, &work->sections) = knot_at(part, part->from);
    for (size_t i = 0; i < part->curve->knots.count; i++) {
        double distance = part->curve->knots.items[i].distance;
        if (distance > part->from && distance < part->to)
            *GF_PUSH(&work->arena, &work->sections) = knot_at(part, distance);
    }
    *GF_PUSH(&work->arena, &work->sections) = knot_at(part, part->to);
}

/* A taut cable's catenary is a parabola to well within its thickness. */
static void hang_spans(sweeper *work, const stretch *part, int pieces)
{
    gf_knot from = station(part, 0);
    for (size_t span = 1; span <= (size_t)part->gaps; span++) {
        gf_knot to = station(part, span);
        for (int i = 0; i < pieces; i++) {
            double share = (double)i / pieces;
            gf_knot knot = {gf_pose_mix(from.pose, to.pose, share),
                            gf_mix(from.distance, to.distance, share)};
            knot.pose.position.y -=
                (float)(4 * work->sweep->sag * share * (1 - share));
            *GF_PUSH(&work->arena, &work->sections) = knot;
        }
        from = to;
    }
    *GF_PUSH(&work->arena, &work->sections) = from;
}

static vec3s from_profile_space(gf_pose pose, vec3s origin, gf_point point)
{
    return gf_vec3_along(gf_vec3_along(origin, gf_pose_right(pose), point.x),
                         pose.up, point.y);
}

static vec3s place(const sweeper *work, gf_pose pose, gf_point point)
{
    return from_profile_space(
        pose, pose.position,
        (gf_point){point.x + work->offset.x, point.y + work->offset.y});
}

static gf_point profile_point(const sweeper *work, size_t index)
{
    return work->profile.points[index < work->profile.count ? index : 0];
}

static size_t edge_count(const sweeper *work)
{
    return work->profile.count - !work->closed;
}

static double profile_length(const sweeper *work, size_t edges)
{
    double length = 0;
    for (size_t i = 0; i < edges; i++) {
        gf_point from = profile_point(work, i), to = profile_point(work, i + 1);
        length += hypot(to.x - from.x, to.y - from.y);
    }
    return length;
}

/* One smooth surface over `edges` edges of the profile. */
static void add_strip(sweeper *work, size_t first, size_t edges)
{
    double whole = fmax(profile_length(work, edge_count(work)), 1e-30);
    double u_from = profile_length(work, first) / whole,
           u_to = profile_length(work, first + edges) / whole;
    gf_point from = profile_point(work, first),
             to = profile_point(work, first + 1);
    gf_point facing = {from.y - to.y, to.x - from.x};
    for (size_t row = 0; row < work->sections.count; row++) {
        const gf_knot *section = &work->sections.items[row];
        for (size_t i = 0; i <= edges; i++) {
            gf_point point = profile_point(work, first + i);
            vec3s normal = from_profile_space(section->pose, GLMS_VEC3_ZERO,
                                              work->round ? point : facing);
            gf_geometry_add_vertex(
                work->geometry, place(work, section->pose, point),
                gf_vec3_unit(normal),
                gf_mix(u_from, u_to, (double)i / (double)edges),
                section->distance / work->sweep->texture_length);
        }
    }
    gf_geometry_add_grid(work->geometry, edges + 1, work->sections.count);
}

static void add_cap(sweeper *work, gf_pose pose, bool at_end)
{
    size_t triangles[GF_MAX_PROFILE][3];
    size_t count = gf_polygon_triangulate(&work->profile, triangles),
           base = work->geometry->vertex_count;
    for (size_t i = 0; i < work->profile.count; i++) {
        gf_point point = work->profile.points[i];
        gf_geometry_add_vertex(work->geometry, place(work, pose, point),
                               glms_vec3_scale(pose.forward, at_end ? 1 : -1),
                               point.x, point.y);
    }
    for (size_t i = 0; i < count; i++)
        gf_geometry_add_triangle(
            work->geometry, base + triangles[i][at_end ? 0 : 2],
            base + triangles[i][1], base + triangles[i][at_end ? 2 : 0]);
}

static void add_copy(sweeper *work)
{
    size_t edges = edge_count(work), in_a_strip = work->round ? edges : 1;
    for (size_t first = 0; first < edges; first += in_a_strip)
        add_strip(work, first, in_a_strip);
    if (work->capped) {
        add_cap(work, work->sections.items[0].pose, false);
        add_cap(work, work->sections.items[work->sections.count - 1].pose,
                true);
    }
}

bool gf_sweep_build(const gf_sweep *sweep, const gf_curve *curve,
                    gf_geometry *geometry, gf_diags *diags)
{
    sweeper work = {.sweep = sweep, .geometry = geometry};
    stretch part = stretch_of(&sweep->stations, curve);
    read_profile(&work);
    work.capped = work.closed && !part.loops;

    int pieces = sweep->sag != 0 ? PIECES_IN_A_SPAN : 1;
    size_t copies = sweep->offsets.rows ? sweep->offsets.rows : 1;
    double rows =
        part.gaps > 0 ? part.gaps * pieces + 1 : (double)curve->knots.count;
    double corners = (double)copies * (double)work.profile.count * (rows + 1);
    if (!gf_geometry_reserve(geometry, 2 * corners, 6 * corners,
                             sweep->label.span, diags))
        return false;

    if (part.gaps > 0)
        hang_spans(&work, &part, pieces);
    else
        follow_curve(&work, &part);
    for (size_t i = 0; i < copies; i++) {
        if (sweep->offsets.rows)
            work.offset = (gf_point){sweep->offsets.values[2 * i],
                                     sweep->offsets.values[2 * i + 1]};
        add_copy(&work);
    }
    gf_arena_clear(&work.arena);
    return true;
}
