#include "world/paths/flow.h"

#include <stdlib.h>

enum { MAX_LOADS = 100000, COLUMNS = 9 };

/* v starts again after this many repeats, before a float gets too coarse. */
#define TEXTURE_REPEATS 1024.0

/* How long ago the input can have stopped for a load to be on the path. It
 * allows for one more fade, which decides the length of that load's tail. */
static double memory_seconds(const gf_flow *flow)
{
    return (flow->curve->length + 2 * flow->stream->fade) / flow->stream->speed;
}

bool gf_flow_init(gf_flow *flow, const gf_stream *stream, const gf_curve *curve,
                  gf_arena *arena, gf_diags *diags)
{
    *flow = (gf_flow){.stream = stream, .curve = curve};
    double rounds =
        stream->period > 0 ? memory_seconds(flow) / stream->period + 3 : 1;
    double most = ceil((double)stream->loads.rows * rounds) + 1;
    if (most > MAX_LOADS)
        return GF_FAIL(
            diags, GF_DIAG_LIMIT,
            gf_label_span(&stream->label,
                          stream->period > 0 ? "period" : "loads"),
            "this puts %.0f loads on the path at once; the limit is %d", most,
            MAX_LOADS);
    flow->loads = GF_NEW_ARRAY(arena, gf_flow_load, (size_t)most);
    flow->cuts =
        GF_NEW_ARRAY(arena, double, 4 * (size_t)most + curve->knots.count);
    return true;
}

/* Until they are merged, loads have all their length in `middle`. */
static void add_input(gf_flow *flow, double on, double off, double seconds)
{
    double speed = flow->stream->speed;
    if (off > on && on < seconds && off > seconds - memory_seconds(flow))
        flow->loads[flow->load_count++] = (gf_flow_load){
            .front = speed * (seconds - on), .middle = speed * (off - on)};
}

static void add_repeats(gf_flow *flow, double on, double off, double seconds)
{
    double period = flow->stream->period;
    off = fmin(off, on + period);
    double latest = floor((seconds - on) / period);
    int rounds = (int)(memory_seconds(flow) / period) + 3;
    for (int i = 0; i < rounds; i++)
        add_input(flow, on + (latest - i) * period, off + (latest - i) * period,
                  seconds);
}

static int foremost_first(const void *a, const void *b)
{
    double first = ((const gf_flow_load *)a)->front,
           second = ((const gf_flow_load *)b)->front;
    return (first < second) - (first > second);
}

static void merge_inputs(gf_flow *flow)
{
    gf_flow_load *loads = flow->loads;
    size_t kept = 0;
    qsort(loads, flow->load_count, sizeof *loads, foremost_first);
    for (size_t i = 0; i < flow->load_count; i++) {
        gf_flow_load *ahead = kept > 0 ? &loads[kept - 1] : NULL;
        if (ahead && ahead->front - loads[i].front <= ahead->middle + 1e-7)
            ahead->middle = fmax(ahead->middle, ahead->front - loads[i].front +
                                                    loads[i].middle);
        else
            loads[kept++] = loads[i];
    }
    flow->load_count = kept;
}

void gf_flow_seek(gf_flow *flow, double seconds)
{
    const gf_stream *stream = flow->stream;
    flow->load_count = 0;
    if (!gf_label_has(&stream->label, "loads"))
        add_input(flow, seconds - memory_seconds(flow),
                  seconds + memory_seconds(flow), seconds);
    for (size_t i = 0; i < stream->loads.rows; i++)
        (stream->period > 0 ? add_repeats : add_input)(
            flow, stream->loads.values[2 * i], stream->loads.values[2 * i + 1],
            seconds);
    merge_inputs(flow);
    for (size_t i = 0; i < flow->load_count; i++) {
        gf_flow_load *load = &flow->loads[i];
        load->head = fmin(load->middle, stream->fade);
        load->middle -= load->head;
    }
}

/* Counts the loads whose fronts have passed a place. */
static size_t loads_past(const gf_flow *flow, double distance)
{
    size_t low = 0, high = flow->load_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (flow->loads[middle].front > distance)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double gf_flow_density(const gf_flow *flow, double distance)
{
    double fade = flow->stream->fade, sum = 0;
    for (size_t i = loads_past(flow, distance); i-- > 0;) {
        const gf_flow_load *load = &flow->loads[i];
        double behind = load->front - distance,
               past_input = behind - load->head - load->middle;
        if (past_input >= fade)
            break;
        sum += fmax(0, fmin(fmin(behind, load->head), load->head - past_input));
    }
    return sum < 1e-9 * fade ? 0 : fmin(sum / fade, 1);
}

static int ascending(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Between the path's knots and the loads' seams, everything is linear. */
static size_t find_cuts(gf_flow *flow)
{
    size_t count = 0, kept = 0;
    for (size_t i = 0; i < flow->curve->knots.count; i++)
        flow->cuts[count++] = flow->curve->knots.items[i].distance;
    for (size_t i = 0; i < flow->load_count; i++) {
        const gf_flow_load *load = &flow->loads[i];
        const double seams[] = {0, load->head, load->head + load->middle,
                                2 * load->head + load->middle};
        for (size_t j = 0; j < GF_COUNT(seams); j++)
            flow->cuts[count++] =
                gf_clamp(load->front - seams[j], 0, flow->curve->length);
    }
    qsort(flow->cuts, count, sizeof *flow->cuts, ascending);
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || flow->cuts[i] - flow->cuts[kept - 1] > 1e-6)
            flow->cuts[kept++] = flow->cuts[i];
    }
    return kept;
}

static void add_row(gf_flow *flow, double distance, double travelled)
{
    const gf_stream *stream = flow->stream;
    gf_pose pose = gf_curve_at(flow->curve, distance);
    vec3s right = gf_pose_right(pose);
    double density = gf_flow_density(flow, distance),
           peak = stream->height * density;
    double reach = stream->fade / 64;
    double slope = stream->height *
                   (gf_flow_density(flow, distance + reach) -
                    gf_flow_density(flow, distance - reach)) /
                   (2 * reach);
    for (int i = 0; i < COLUMNS; i++) {
        double u = (double)i / (COLUMNS - 1), across = 2 * u - 1,
               height = peak * (1 - across * across);
        vec3s position = gf_vec3_along(
            gf_vec3_along(pose.position, right, across * stream->width / 2),
            pose.up, stream->lift + height);
        vec3s normal =
            gf_vec3_along(pose.up, right, 4 * peak * across / stream->width);
        normal = gf_vec3_unit(
            gf_vec3_along(normal, pose.forward, slope * (across * across - 1)));
        gf_vertex *vertex = gf_geometry_add_vertex(
            &flow->strip, position, normal, u,
            (distance - travelled) / stream->texture_length);
        gf_vec3_store(vertex->tangent, gf_vec3_across(normal, right));
        vertex->tangent[3] = 1;
        vertex->color[3] = vertex->data[0] = (float)density;
        vertex->data[1] = (float)distance;
        vertex->data[2] = (float)across;
        vertex->data[3] = (float)height;
    }
}

bool gf_flow_build(gf_flow *flow, double seconds, gf_diags *diags)
{
    const gf_stream *stream = flow->stream;
    gf_geometry *strip = &flow->strip;
    gf_flow_seek(flow, seconds);
    size_t count = find_cuts(flow);
    strip->vertex_count = strip->index_count = 0;
    strip->revision++;
    if (!gf_geometry_reserve(strip, (double)count * COLUMNS,
                             6.0 * (double)count * COLUMNS, stream->label.span,
                             diags))
        return false;

    double travelled =
        fmod(stream->speed * seconds, TEXTURE_REPEATS * stream->texture_length);
    bool joined = false;
    for (size_t i = 1; i < count; i++) {
        bool laden =
            gf_flow_density(flow, (flow->cuts[i - 1] + flow->cuts[i]) / 2) > 0;
        if (laden && !joined)
            add_row(flow, flow->cuts[i - 1], travelled);
        if (laden) {
            add_row(flow, flow->cuts[i], travelled);
            gf_geometry_add_grid(strip, COLUMNS, 2);
        }
        joined = laden;
    }
    return true;
}
