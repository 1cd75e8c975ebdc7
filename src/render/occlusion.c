#include "render/occlusion.h"

#include "gl/query.h"

#include <sys/param.h>

/* Each cluster costs a draw, and queries that visit every tile. */
enum {
    MAX_CALLS = 8,      /* of a program; more are seldom large */
    MAX_CLUSTERS = 16,  /* of a draw */
    MIN_INDICES = 1536, /* of a cluster */
    TILE_ROWS = 64,     /* llvmpipe's */
};

struct gf_occlusion {
    const gf_program *plain;
    gf_program probe; /* made when it is first needed */
    gf_glsl_program source;
    gf_gl_query query; /* the probe's */
    /* From when each cluster of each call was last shaded. */
    gf_gl_query history[MAX_CALLS][MAX_CLUSTERS];
    gf_arena *arena;
};

/* One part, in clusters. */
typedef struct {
    gf_occlusion *occlusion;
    gf_part_drawer *drawer;
    size_t call, part;
    gf_gl_query *queries;
    size_t count;
    size_t size, total; /* of a cluster and of all, in indices or in rows */
    bool bands;
} clustering;

/* Clip distances are not invariant, so a probe might cut elsewhere. */
static bool can_cull(const gf_draw_call *call)
{
    const gf_draw *draw = call->draw;
    return (draw->kind == GF_DRAW_MESH || draw->kind == GF_DRAW_SCREEN) &&
           draw->depth_test < GF_DEPTH_ALWAYS && draw->instances <= 1 &&
           !call->stores && !call->raster.clip_distances && !call->pass->tile &&
           !call->pass->cube;
}

gf_occlusion *gf_occlusion_create(gf_arena *arena, const gf_program *program,
                                  const gf_glsl_program *source)
{
    bool can = source->probe_from > 0 && !source->guarded &&
               program->calls.count <= MAX_CALLS;
    for (size_t i = 0; can && i < program->calls.count; i++)
        can = can_cull(program->calls.items[i]);
    if (!can)
        return NULL;
    gf_occlusion *occlusion = GF_NEW(arena, gf_occlusion);
    *occlusion = (gf_occlusion){program, .source = *source, .arena = arena};
    occlusion->source.text[GF_STAGE_FRAGMENT] =
        "#version 330 compatibility\nvoid main() {}\n";
    return occlusion;
}

bool gf_occlusion_suits(const gf_occlusion *occlusion,
                        const gf_drawable *drawable)
{
    return occlusion && drawable->part_count <= MAX_CLUSTERS;
}

void gf_occlusion_destroy(gf_occlusion *occlusion, gf_gl *gl)
{
    if (!occlusion)
        return;
    for (size_t i = 0; i < occlusion->plain->calls.count; i++) {
        for (size_t k = 0; k < MAX_CLUSTERS; k++)
            gf_gl_query_clear(gl, &occlusion->history[i][k]);
    }
    gf_gl_query_clear(gl, &occlusion->query);
    gf_gl_program_destroy(occlusion->probe.linked);
}

static bool link_probe(gf_occlusion *occlusion, gf_gl *gl, gf_diags *diags)
{
    gf_arena *arena = occlusion->arena;
    occlusion->probe.calls.count = 0;
    for (size_t i = 0; i < occlusion->plain->calls.count; i++) {
        const gf_draw_call *plain = occlusion->plain->calls.items[i];
        gf_draw_call *call = GF_NEW(arena, gf_draw_call);
        *call = *plain;
        call->program = &occlusion->probe;
        call->raster.depth_write = false;
        call->raster.written_targets = 0;
        call->bindings = (gf_uniform_bindings){0};
        for (size_t b = 0; b < plain->bindings.list.count; b++)
            *GF_PUSH(arena, &call->bindings.list) =
                gf_uniform_binding_copy(arena, &plain->bindings.list.items[b]);
        *GF_PUSH(arena, &occlusion->probe.calls) = call;
    }
    return gf_program_link(&occlusion->probe, gl, arena, &occlusion->source,
                           diags);
}

/* Draws the clusters from `first` up to `end` at once. */
static bool draw_counted(const clustering *c, const gf_program *program,
                         size_t first, size_t end, gf_gl_query *query)
{
    gf_gl *gl = c->drawer->executor->gl;
    gf_gl_range range = {first * c->size,
                         MIN(end * c->size, c->total) - first * c->size};
    if (c->bands) {
        gf_gl_set_band(gl, &range);
        range = (gf_gl_range){
            .count =
                gf_drawable_part(c->drawer->drawable, c->part)->index_count};
    }
    gf_gl_query_begin(gl, query);
    const bool drawn =
        gf_draw_part(c->drawer, program->calls.items[c->call], c->part, range);
    gf_gl_query_end(gl);
    if (c->bands)
        gf_gl_set_band(gl, NULL);
    return drawn;
}

static bool probe(const clustering *c, size_t first, size_t end, bool *hidden)
{
    gf_occlusion *occlusion = c->occlusion;
    gf_gl *gl = c->drawer->executor->gl;
    if ((!occlusion->probe.linked &&
         !link_probe(occlusion, gl, c->drawer->diags)) ||
        !draw_counted(c, &occlusion->probe, first, end, &occlusion->query))
        return false;
    *hidden = !gf_gl_query_read(gl, &occlusion->query).samples;
    return true;
}

/* Returns the end of the clusters from `first` on that showed nothing. */
static size_t find_hidden_run(const clustering *c, size_t first,
                              double *fragments)
{
    size_t end = first;
    for (*fragments = 0; end < c->count; end++) {
        const gf_gl_counts last =
            gf_gl_query_read(c->drawer->executor->gl, &c->queries[end]);
        if (last.samples)
            break;
        *fragments += last.fragments;
    }
    return end;
}

static bool draw_clusters(const clustering *c)
{
    for (size_t first = 0, end; first < c->count; first = end) {
        double wasted;
        bool hidden = false;
        end = find_hidden_run(c, first, &wasted);
        if (wasted >= c->occlusion->source.probe_from &&
            !probe(c, first, end, &hidden))
            return false;
        end = MAX(end, first + 1);
        for (size_t i = first; !hidden && i < end; i++) {
            if (!draw_counted(c, c->occlusion->plain, i, i + 1, &c->queries[i]))
                return false;
        }
    }
    return true;
}

/* Divides the part into `most` clusters, or fewer. */
static void divide(clustering *c, const gf_geometry *part, size_t most)
{
    const gf_draw_call *call = c->occlusion->plain->calls.items[c->call];
    c->bands = call->draw->kind == GF_DRAW_SCREEN;
    c->total = c->bands ? (size_t)call->pass->size.height : part->index_count;
    const size_t unit = c->bands ? TILE_ROWS
                        : (gf_topology)part->primitive == GF_TOPOLOGY_TRIANGLES
                            ? MIN_INDICES
                            : c->total;
    c->size = roundup(howmany(c->total, most), unit);
    c->count = howmany(c->total, c->size);
}

bool gf_occlusion_draw_part(gf_occlusion *occlusion, gf_part_drawer *drawer,
                            size_t part)
{
    clustering c = {occlusion, drawer, .part = part};
    while (occlusion->plain->calls.items[c.call]->draw != drawer->call->draw)
        c.call++;
    const size_t most = MAX_CLUSTERS / drawer->drawable->part_count;
    c.queries = &occlusion->history[c.call][part * most];
    divide(&c, gf_drawable_part(drawer->drawable, part), most);
    return draw_clusters(&c);
}
