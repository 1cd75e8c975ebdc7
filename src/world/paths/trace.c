#include "world/paths/trace.h"

enum { MAX_KNOTS = 2000000, FEWEST_HALVINGS = 3, MOST_HALVINGS = 14 };
#define KNOT_DEGREES 3.0

typedef struct {
    const gf_path *path;
    gf_arena *arena;
    gf_curve *curve;
    gf_diags *diags;
    gf_span span;
} tracer;

/* `step` is the length since the last knot. */
static bool add_knot(tracer *trace, vec3s position, vec3s forward, double step)
{
    gf_curve *curve = trace->curve;
    if (curve->knots.count > 0 && curve->length + step <= curve->length)
        return true;
    if (curve->knots.count == MAX_KNOTS)
        return GF_FAIL(trace->diags, GF_DIAG_LIMIT, trace->span,
                       "the path needs more than %d pieces", MAX_KNOTS);
    curve->length += step;
    *GF_PUSH(trace->arena, &curve->knots) =
        (gf_knot){{position, gf_vec3_unit(forward), GF_UP}, curve->length};
    return true;
}

/* Lines and arcs */

typedef struct {
    double x, y, z, heading;
} turtle;

static bool add_turtle(tracer *trace, turtle at, double step)
{
    return add_knot(trace, gf_vec3(at.x, at.y, at.z),
                    gf_vec3(cos(at.heading), 0, -sin(at.heading)), step);
}

static bool add_segment(tracer *trace, const gf_path_segment *segment,
                        turtle *at)
{
    bool straight = segment->line > 0;
    int pieces = straight ? 1 : (int)ceil(fabs(segment->arc) / KNOT_DEGREES);
    double turn = straight ? 0 : segment->arc * GF_RADIANS / pieces;
    double step = straight ? segment->line : fabs(turn) * segment->radius;
    double chord = straight ? step : 2 * segment->radius * sin(fabs(turn) / 2);
    for (int i = 0; i < pieces; i++) {
        at->x += chord * cos(at->heading + turn / 2);
        at->z -= chord * sin(at->heading + turn / 2);
        at->heading += turn;
        if (!add_turtle(trace, *at, step))
            return false;
    }
    return true;
}

static bool check_closes(const tracer *trace, turtle start, turtle end)
{
    double gap = hypot(end.x - start.x, end.z - start.z);
    double kink =
        fabs(remainder(end.heading - start.heading, 2 * M_PI)) / GF_RADIANS;
    if (gap <= 1e-4 * trace->curve->length && kink <= 0.1)
        return true;
    gf_error(trace->diags, GF_DIAG_BAD_VALUE,
             gf_label_span(&trace->path->label, "closed"),
             "the path does not close: it ends %.4g units from its start, and "
             "%.4g degrees off its heading",
             gap, kink);
    gf_hint(trace->diags, "it starts at [%g, %g, %g] and ends at [%g, %g, %g]",
            start.x, start.y, start.z, end.x, end.y, end.z);
    return false;
}

static bool trace_segments(tracer *trace)
{
    const gf_path *path = trace->path;
    turtle start = {path->start[0], path->start[1], path->start[2],
                    path->heading * GF_RADIANS};
    turtle at = start;
    add_turtle(trace, at, 0);
    for (size_t i = 0; i < path->segments.count; i++) {
        if (!add_segment(trace, &path->segments.items[i], &at))
            return false;
    }
    if (path->closed && !check_closes(trace, start, at))
        return false;
    gf_curve_orient(trace->curve);
    return true;
}

/* Cubic pieces */

typedef struct {
    vec3s from, to;
    vec3s leaving, arriving; /* velocities */
} cubic;

static vec3s cubic_position(const cubic *piece, double t)
{
    vec3s offset = glms_vec3_scale(glms_vec3_sub(piece->to, piece->from),
                                   (float)gf_ease(t));
    offset = gf_vec3_along(offset, piece->leaving, t * (1 - t) * (1 - t));
    return glms_vec3_add(
        piece->from, gf_vec3_along(offset, piece->arriving, t * t * (t - 1)));
}

static vec3s cubic_velocity(const cubic *piece, double t)
{
    vec3s sum = glms_vec3_scale(glms_vec3_sub(piece->to, piece->from),
                                (float)(6 * t * (1 - t)));
    sum = gf_vec3_along(sum, piece->leaving, (1 - t) * (1 - 3 * t));
    return gf_vec3_along(sum, piece->arriving, t * (3 * t - 2));
}

static bool fail_cusp(const tracer *trace, vec3s place)
{
    gf_error(trace->diags, GF_DIAG_BAD_VALUE, trace->span,
             "the path turns back on itself near [%.4g, %.4g, %.4g]", place.x,
             place.y, place.z);
    gf_hint(trace->diags, "add a point to one side, to give it room to turn");
    return false;
}

/* Halves the part from `from` to `to` until each half is nearly straight. */
static bool add_cubic_part(tracer *trace, const cubic *piece, double from,
                           double to, int halvings)
{
    double middle = (from + to) / 2;
    vec3s first = cubic_velocity(piece, from), last = cubic_velocity(piece, to);
    double cosine = glms_vec3_dot(gf_vec3_unit(first), gf_vec3_unit(last));
    if (halvings < FEWEST_HALVINGS || cosine < cos(KNOT_DEGREES * GF_RADIANS)) {
        if (halvings == MOST_HALVINGS)
            return fail_cusp(trace, cubic_position(piece, middle));
        return add_cubic_part(trace, piece, from, middle, halvings + 1) &&
               add_cubic_part(trace, piece, middle, to, halvings + 1);
    }
    /* Simpson's rule. */
    double speed = (glms_vec3_norm(first) +
                    4.0 * glms_vec3_norm(cubic_velocity(piece, middle)) +
                    glms_vec3_norm(last)) /
                   6;
    return add_knot(trace, cubic_position(piece, to), last,
                    speed * (to - from));
}

static bool add_cubic(tracer *trace, cubic piece)
{
    if (trace->curve->knots.count == 0)
        add_knot(trace, piece.from, piece.leaving, 0);
    return add_cubic_part(trace, &piece, 0, 1, 0);
}

/* Points */

typedef struct {
    vec3s position;
    double bank;
    vec3s way;       /* the unit vector towards the next point */
    double gap;      /* and how far that is; zero at the end of an open path */
    vec3s velocity;  /* of the curve here */
    double distance; /* along the curve */
} waypoint;

/* A closed path has a copy of its first point at the end. */
typedef struct {
    waypoint *points;
    size_t legs;
    bool closed;
} route;

static waypoint *point_before(const route *way, size_t index)
{
    if (index > 0)
        return &way->points[index - 1];
    return way->closed ? &way->points[way->legs - 1] : NULL;
}

static waypoint waypoint_of(const double *row, const gf_ground *ground)
{
    double base = ground ? gf_ground_at(ground, row[0], row[2]).height : 0;
    return (waypoint){.position = gf_vec3(row[0], row[1] + base, row[2]),
                      .bank = row[3] * GF_RADIANS};
}

static bool read_route(const tracer *trace, const gf_ground *ground, route *way)
{
    const gf_table *table = &trace->path->points;
    waypoint *points = GF_NEW_ARRAY(trace->arena, waypoint, table->rows + 1);
    size_t count = table->rows;
    for (size_t i = 0; i < count; i++)
        points[i] = waypoint_of(&table->values[i * table->width], ground);
    *way = (route){.points = points, .closed = trace->path->closed};
    if (way->closed && count > 1 &&
        !glms_vec3_eqv(points[0].position, points[count - 1].position))
        points[count++] = points[0];
    if (count < 2)
        return GF_FAIL(trace->diags, GF_DIAG_BAD_VALUE, trace->span,
                       "the path has no length: it needs at least 2 points");
    way->legs = count - 1;
    for (size_t i = 0; i < way->legs; i++) {
        vec3s leg = glms_vec3_sub(points[i + 1].position, points[i].position);
        points[i].way = gf_vec3_unit(leg);
        points[i].gap = glms_vec3_norm(leg);
        if (points[i].gap < 1e-6)
            return GF_FAIL(trace->diags, GF_DIAG_BAD_VALUE, trace->span,
                           "the path has no length between points %zu and %zu",
                           i + 1, i + 2);
    }
    return true;
}

/* The velocity at which curvature is continuous, given the neighbours'. */
static vec3s smooth_velocity(const waypoint *before, const waypoint *here)
{
    double share = !before ? 0 : here->gap / (before->gap + here->gap);
    if (before && here->gap == 0)
        share = 1;
    vec3s sum = GLMS_VEC3_ZERO;
    if (share > 0)
        sum = gf_vec3_along(gf_vec3_along(sum, before->way, 1.5 * share),
                            before->velocity, -share / 2);
    if (share < 1)
        sum = gf_vec3_along(gf_vec3_along(sum, here->way, 1.5 * (1 - share)),
                            here[1].velocity, (share - 1) / 2);
    return sum;
}

/* A natural cubic spline over chord lengths. Each round at least halves the
 * error, and treats open and closed paths alike. */
static bool trace_spline(tracer *trace, const route *way)
{
    waypoint *points = way->points;
    for (int round = 0; round < 32; round++) {
        for (size_t i = 0; i <= way->legs; i++)
            points[i].velocity =
                way->closed && i == way->legs
                    ? points[0].velocity
                    : smooth_velocity(point_before(way, i), &points[i]);
    }
    for (waypoint *from = points; from < points + way->legs; from++) {
        float gap = (float)from->gap;
        if (!add_cubic(trace, (cubic){from->position, from[1].position,
                                      glms_vec3_scale(from->velocity, gap),
                                      glms_vec3_scale(from[1].velocity, gap)}))
            return false;
        from[1].distance = trace->curve->length;
    }
    return true;
}

/* How far before a point its rounding starts. */
static double corner_reach(const tracer *trace, const route *way, size_t index)
{
    index = way->closed ? index % way->legs : index;
    const waypoint *before = point_before(way, index);
    return before ? fmin(trace->path->corners,
                         fmin(before->gap, way->points[index].gap) / 2)
                  : 0;
}

/* The cubic that is nearest to a circle's arc. */
static bool add_corner(tracer *trace, vec3s corner, vec3s in, vec3s out,
                       double reach)
{
    double half_cosine = sqrt(fmax(0, (1.0 + glms_vec3_dot(in, out)) / 2));
    if (half_cosine < 0.01)
        return fail_cusp(trace, corner);
    float speed = (float)(4 * reach * half_cosine / (1 + half_cosine));
    return add_cubic(trace, (cubic){gf_vec3_along(corner, in, -reach),
                                    gf_vec3_along(corner, out, reach),
                                    glms_vec3_scale(in, speed),
                                    glms_vec3_scale(out, speed)});
}

static bool trace_lines(tracer *trace, const route *way)
{
    for (size_t i = 0; i < way->legs; i++) {
        waypoint *from = &way->points[i], *to = from + 1;
        double after = corner_reach(trace, way, i),
               before = corner_reach(trace, way, i + 1);
        double length = from->gap - after - before;
        if (i == 0)
            add_knot(trace, gf_vec3_along(from->position, from->way, after),
                     from->way, 0);
        if (length > 1e-6 * from->gap &&
            !add_knot(trace, gf_vec3_along(to->position, from->way, -before),
                      from->way, length))
            return false;
        if (before > 0 &&
            !add_corner(trace, to->position, from->way,
                        way->points[(i + 1) % way->legs].way, before))
            return false;
        to->distance = trace->curve->length;
    }
    return true;
}

static void bank_knots(gf_curve *curve, const route *way)
{
    const waypoint *from = way->points, *last = from + way->legs - 1;
    for (size_t i = 0; i < curve->knots.count; i++) {
        gf_knot *knot = &curve->knots.items[i];
        while (from < last && knot->distance > from[1].distance)
            from++;
        double share = (knot->distance - from->distance) /
                       (from[1].distance - from->distance);
        gf_knot_bank(knot, gf_mix(from->bank, from[1].bank, gf_ease(share)));
    }
}

static bool trace_points(tracer *trace, const gf_ground *ground)
{
    route way;
    if (!read_route(trace, ground, &way) ||
        !(trace->path->corners > 0 ? trace_lines : trace_spline)(trace, &way))
        return false;
    gf_curve_orient(trace->curve);
    bank_knots(trace->curve, &way);
    return true;
}

bool gf_trace_path(const gf_path *path, const gf_ground *ground,
                   gf_arena *arena, gf_curve *curve, gf_diags *diags)
{
    bool has_points = gf_label_has(&path->label, "points");
    tracer trace = {
        path, arena, curve, diags,
        gf_label_span(&path->label, has_points ? "points" : "segments")};
    *curve = (gf_curve){.closed = path->closed};
    if (!(has_points ? trace_points(&trace, ground) : trace_segments(&trace)))
        return false;
    if (curve->length < 1e-6)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, trace.span,
                       "the path has no length");
    if (curve->closed)
        curve->knots.items[curve->knots.count - 1].pose =
            curve->knots.items[0].pose;
    return true;
}
