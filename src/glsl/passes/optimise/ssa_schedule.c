/* Global code motion. A value goes where all its uses meet, and from there out
 * of each loop in which it does not change. The sides of a SELECT count as
 * places of their own, so a heavy side can be skipped when no pixel takes it.
 */
#include "glsl/passes/optimise/ssa.h"

/* llvmpipe follows 79 nested conditions, and a loop takes three. */
enum { MAX_DEPTH = 32, MIN_SKIPPED_SIZE = 48 };

static void keep_live_values(gf_ssa_graph *graph)
{
    gf_arena *arena = graph->unit->arena;
    gf_ssa_list pending = {0};
    for (size_t i = 0; i < GF_COUNT(graph->color); i++)
        *GF_PUSH(arena, &pending) = graph->color[i];
    while (pending.count) {
        gf_ssa *value = pending.items[--pending.count];
        for (size_t i = 0; !value->live && i < value->count; i++)
            *GF_PUSH(arena, &pending) = value->operand[i];
        value->live = true;
    }
    size_t kept = 0;
    for (size_t i = 0; i < graph->values.count; i++) {
        gf_ssa *value = graph->values.items[i];
        if (value->live)
            graph->values.items[kept++] = value;
        if (value->live && value->kind == GF_SSA_RESULT)
            *GF_PUSH(arena, &value->operand[0]->body->results) = value;
    }
    graph->values.count = kept;
}

/* Whether a loop is entered has no bearing on what it gives. */
static void find_varying_values(const gf_ssa_graph *graph)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < graph->values.count; i++) {
            gf_ssa *value = graph->values.items[i];
            for (size_t k = value->kind == GF_SSA_LOOP; k < value->count; k++) {
                const gf_ssa *operand = value->operand[k];
                changed |= operand->varying > value->varying ||
                           operand->wide > value->wide;
                value->varying |= operand->varying;
                value->wide |= operand->wide;
            }
        }
    }
}

static bool is_in_divergent_loop(const gf_ssa *value)
{
    for (const gf_ssa_loop *loop = value->loop; loop; loop = loop->parent) {
        if (loop->value->varying || loop->value->operand[0]->varying)
            return true;
    }
    return false;
}

static gf_ssa_region *add_region(const gf_ssa_graph *graph,
                                 gf_ssa_region *parent)
{
    gf_ssa_region *region = GF_NEW(graph->unit->arena, gf_ssa_region);
    *region = (gf_ssa_region){parent, parent->depth + 1, .loop = parent->loop};
    return region;
}

static void use_in(gf_ssa *value, gf_ssa_region *region)
{
    for (gf_ssa_region *other = value->region; other && other != region;) {
        if (other->depth > region->depth)
            other = other->parent;
        else
            region = region->parent;
    }
    value->region = region;
}

static void place_select(const gf_ssa_graph *graph, gf_ssa *select)
{
    gf_ssa_region *region = select->region;
    const gf_ssa *twin = region->last_select;
    use_in(select->operand[0], region);
    for (size_t side = 0; side < 2; side++) {
        select->sides[side] =
            twin && twin->merge == select->merge ? twin->sides[side]
            : region->depth < MAX_DEPTH          ? add_region(graph, region)
                                                 : region;
        use_in(select->operand[side + 1], select->sides[side]);
    }
    region->last_select = select;
}

static void place_loop(const gf_ssa_graph *graph, const gf_ssa *value)
{
    gf_ssa_loop *loop = value->body;
    loop->region = add_region(graph, value->region);
    loop->region->loop = loop;
    use_in(value->operand[0], value->region);
    use_in(value->operand[1], loop->region);
    for (size_t i = 0; i < loop->results.count; i++)
        use_in(loop->results.items[i]->operand[1], loop->region);
    for (size_t i = 0; i < loop->phis.count; i++) {
        gf_ssa *phi = loop->phis.items[i];
        if (!phi->live)
            continue;
        use_in(phi, loop->region);
        use_in(phi->operand[0], value->region);
        use_in(phi->operand[1], loop->region);
    }
}

/* Its users have been placed. */
static void place(const gf_ssa_graph *graph, gf_ssa *value)
{
    while (value->region->loop != value->loop)
        value->region = value->region->loop->region->parent;
    for (gf_ssa_region *at = value->region; at; at = at->parent)
        at->size += gf_ssa_size(value) +
                    (value->kind == GF_SSA_LOOP ? MIN_SKIPPED_SIZE : 0);
    if (value->kind == GF_SSA_SELECT) {
        place_select(graph, value);
    } else if (value->kind == GF_SSA_LOOP) {
        place_loop(graph, value);
    } else if (value->kind == GF_SSA_RESULT) {
        use_in(value->operand[0], value->region);
    } else if (value->kind != GF_SSA_PHI) {
        /* The neighbours need the operands too, whichever side they take. */
        gf_ssa_region *whole = value->loop ? value->loop->region : graph->root;
        for (size_t i = 0; i < value->count; i++)
            use_in(value->operand[i],
                   value->derivative ? whole : value->region);
    }
}

/* Testing whether a light side is needed would cost more than running it. */
static gf_ssa_region *without_light_sides(gf_ssa_region *region)
{
    while (region->parent && region->loop == region->parent->loop &&
           region->size < MIN_SKIPPED_SIZE)
        region = region->parent;
    return region;
}

static void note_uses(gf_ssa *user)
{
    for (size_t i = 0; i < user->count; i++) {
        gf_ssa *value = user->operand[i];
        const bool takes_expression =
            user->kind == GF_SSA_OPERATION || user->kind == GF_SSA_SELECT;
        value->shared |=
            value->used || !takes_expression || value->region != user->region;
        value->used = true;
    }
    for (size_t side = 0; user->kind == GF_SSA_SELECT && side < 2; side++) {
        if (without_light_sides(user->sides[side]) == user->region) {
            user->sides[side] = NULL;
            continue;
        }
        gf_ssa *value = user->operand[side + 1];
        value->escapes |= value->region == user->sides[side];
        user->operand[0]->shared = true;
    }
}

bool gf_ssa_schedule(gf_ssa_graph *graph)
{
    gf_arena *arena = graph->unit->arena;
    keep_live_values(graph);
    find_varying_values(graph);
    graph->root = GF_NEW(arena, gf_ssa_region);
    for (size_t i = 0; i < GF_COUNT(graph->color); i++) {
        graph->color[i]->region = graph->root;
        graph->color[i]->shared = true;
    }
    for (size_t i = graph->values.count; i-- > 0;) {
        gf_ssa *value = graph->values.items[i];
        if (value->derivative && is_in_divergent_loop(value))
            return false;
        place(graph, value);
    }
    for (size_t i = 0; i < graph->values.count; i++) {
        gf_ssa *value = graph->values.items[i];
        value->region = without_light_sides(value->region);
        *GF_PUSH(arena, &value->region->values) = value;
    }
    for (size_t i = 0; i < graph->values.count; i++)
        note_uses(graph->values.items[i]);
    return true;
}
