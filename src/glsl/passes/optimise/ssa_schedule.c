/* Global code motion. A value goes where all its uses meet, and from there out
 * of each loop in which it does not change. The sides of a SELECT count as
 * places of their own, so a heavy side can be skipped when no pixel takes it.
 */
#include "glsl/passes/optimise/ssa.h"

#include <assert.h>

/* llvmpipe follows 79 nested conditions, and a loop takes three. */
enum { MAX_DEPTH = 32, MIN_SKIPPED_SIZE = 48 };
enum { MAX_TERMS = 6, MAX_VALUES = 30000 };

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
                           operand->axes & ~value->axes;
                value->varying |= operand->varying;
                value->axes |= operand->axes;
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

static void use_in(const gf_ssa_graph *graph, gf_ssa *value,
                   gf_ssa_region *region);

static gf_ssa_region *find_branch(const gf_ssa_graph *graph,
                                  gf_ssa_region *region, gf_ssa *condition,
                                  bool holds)
{
    for (size_t i = region->branches.count; i-- > 0;) {
        gf_ssa_region *branch = region->branches.items[i];
        if (branch->condition == condition && branch->holds == holds)
            return branch;
    }
    gf_ssa_region *branch = add_region(graph, region);
    branch->condition = condition;
    branch->holds = holds;
    *GF_PUSH(graph->unit->arena, &region->branches) = branch;
    use_in(graph, condition, region);
    return branch;
}

/* Narrows `common` by each condition on the way to `one` that is also on the
 * way to `other`, and that is known before the value. */
static gf_ssa_region *intersect(const gf_ssa_graph *graph, const gf_ssa *value,
                                gf_ssa_region *common, const gf_ssa_region *one,
                                const gf_ssa_region *other)
{
    if (one == common)
        return common;
    gf_ssa_region *result = intersect(graph, value, common, one->parent, other);
    for (; other != common && one->condition->id < value->id;
         other = other->parent) {
        if (other->condition == one->condition && other->holds == one->holds)
            return find_branch(graph, result, one->condition, one->holds);
    }
    return result;
}

static void use_in(const gf_ssa_graph *graph, gf_ssa *value,
                   gf_ssa_region *region)
{
    gf_ssa_region *before = value->region ? value->region : region;
    gf_ssa_region *common = region;
    for (gf_ssa_region *other = before; other != common;) {
        if (other->depth > common->depth)
            other = other->parent;
        else
            common = common->parent;
    }
    value->pinned |=
        before->loop != common->loop || region->loop != common->loop;
    value->region = value->pinned || value->kind <= GF_SSA_UNDEFINED
                        ? common
                        : intersect(graph, value, common, before, region);
}

/* Returns the part of a region in which the condition holds, or fails. Each
 * term of an `and` has a branch of its own, so that more uses meet in one. */
static gf_ssa_region *narrow(const gf_ssa_graph *graph, gf_ssa_region *region,
                             gf_ssa *condition, bool holds, int terms)
{
    for (size_t side = 1; condition->kind == GF_SSA_SELECT && terms && side < 3;
         side++) {
        if (gf_ssa_is(condition->operand[side], !holds))
            return narrow(graph,
                          narrow(graph, region, condition->operand[0],
                                 side == 2, terms - 1),
                          condition->operand[3 - side], holds, terms - 1);
    }
    if (condition->kind <= GF_SSA_UNDEFINED || region->depth >= MAX_DEPTH)
        return region;
    for (const gf_ssa_region *at = region; at; at = at->parent) {
        if (at->condition == condition)
            return region;
    }
    return find_branch(graph, region, condition, holds);
}

static void place_select(const gf_ssa_graph *graph, const gf_ssa *select)
{
    use_in(graph, select->operand[0], select->region);
    for (size_t side = 1; side < 3; side++) {
        gf_ssa *value = select->operand[side];
        use_in(graph, value,
               value->kind <= GF_SSA_UNDEFINED
                   ? select->region
                   : narrow(graph, select->region, select->operand[0],
                            side == 1, MAX_TERMS));
    }
}

static void place_loop(const gf_ssa_graph *graph, const gf_ssa *value)
{
    gf_ssa_loop *loop = value->body;
    loop->region = add_region(graph, value->region);
    loop->region->loop = loop;
    value->operand[0]->pinned = true;
    use_in(graph, value->operand[0], value->region);
    use_in(graph, value->operand[1], loop->region);
    for (size_t i = 0; i < loop->results.count; i++)
        use_in(graph, loop->results.items[i]->operand[1], loop->region);
    for (size_t i = 0; i < loop->phis.count; i++) {
        gf_ssa *phi = loop->phis.items[i];
        if (!phi->live)
            continue;
        phi->operand[0]->pinned = true;
        use_in(graph, phi, loop->region);
        use_in(graph, phi->operand[0], value->region);
        use_in(graph, phi->operand[1], loop->region);
    }
}

/* Its users have been placed. */
static void place(const gf_ssa_graph *graph, gf_ssa *value)
{
    while (value->region->loop != value->loop)
        value->region = value->region->loop->region->parent;
    if (value->kind == GF_SSA_SELECT) {
        place_select(graph, value);
    } else if (value->kind == GF_SSA_LOOP) {
        place_loop(graph, value);
    } else if (value->kind == GF_SSA_RESULT) {
        use_in(graph, value->operand[0], value->region);
    } else if (value->kind != GF_SSA_PHI) {
        /* The neighbours need the operands too, whichever side they take. */
        gf_ssa_region *whole = value->loop ? value->loop->region : graph->root;
        for (size_t i = 0; i < value->count; i++)
            use_in(graph, value->operand[i],
                   value->derivative ? whole : value->region);
    }
}

static void append(const gf_ssa_graph *graph, gf_ssa_region *into,
                   gf_ssa *value)
{
    *GF_PUSH(graph->unit->arena, &into->values) = value;
    into->size += value->inside                ? value->inside->size
                  : value->kind == GF_SSA_LOOP ? MIN_SKIPPED_SIZE
                                               : gf_ssa_size(value);
}

/* These append the values below an id. They stop at one that needs a value from
 * a branch outside the region, and return that value; else NULL. */
static gf_ssa *order(const gf_ssa_graph *graph, gf_ssa_region *region,
                     size_t before, gf_ssa_region *into);

/* Branches may need each other's values, so they come in pieces. Testing
 * whether a light piece is needed would cost more than running it. */
static gf_ssa *order_piece(const gf_ssa_graph *graph, gf_ssa_region *branch,
                           size_t before, gf_ssa_region *into)
{
    if (!branch->condition->ordered)
        return branch->condition;
    gf_ssa_region piece = {.holds = branch->holds};
    gf_ssa *missing = order(graph, branch, before, &piece);
    if (piece.size < MIN_SKIPPED_SIZE || graph->quirks.runs_every_branch) {
        for (size_t i = 0; i < piece.values.count; i++)
            append(graph, into, piece.values.items[i]);
        return missing;
    }
    gf_ssa *test = GF_NEW(graph->unit->arena, gf_ssa);
    *test = (gf_ssa){GF_SSA_BRANCH, .operand = &branch->condition, .count = 1,
                     .inside = GF_NEW(graph->unit->arena, gf_ssa_region)};
    *test->inside = piece;
    append(graph, into, test);
    return missing;
}

/* Returns the branch of a region that holds the value, or NULL. */
static gf_ssa_region *branch_with(const gf_ssa_region *region,
                                  const gf_ssa *value)
{
    gf_ssa_region *branch = value->region;
    while (branch && branch->parent != region)
        branch = branch->parent;
    return branch;
}

static gf_ssa *order_branch(const gf_ssa_graph *graph, gf_ssa_region *branch,
                            size_t before, gf_ssa_region *into)
{
    for (gf_ssa *missing;
         (missing = order_piece(graph, branch, before, into));) {
        gf_ssa_region *other = branch_with(branch->parent, missing);
        gf_ssa *outside =
            other ? order_branch(graph, other, missing->id + 1, into) : missing;
        if (outside)
            return outside;
        assert(missing->ordered);
    }
    return NULL;
}

static gf_ssa *order_operands(const gf_ssa_graph *graph, const gf_ssa *value,
                              gf_ssa_region *into)
{
    const size_t count = value->kind == GF_SSA_RESULT ? 1
                         : value->kind < GF_SSA_PHI   ? value->count
                                                      : 0;
    for (size_t i = 0; i < count; i++) {
        gf_ssa *missing = value->operand[i];
        if (missing->ordered)
            continue;
        gf_ssa_region *branch = branch_with(value->region, missing);
        if (!branch || (missing = order_branch(graph, branch, value->id, into)))
            return missing;
    }
    return NULL;
}

static gf_ssa_region *order_whole(const gf_ssa_graph *graph,
                                  gf_ssa_region *region)
{
    gf_ssa_region *result = GF_NEW(graph->unit->arena, gf_ssa_region);
    const gf_ssa *missing = order(graph, region, SIZE_MAX, result);
    assert(!missing);
    (void)missing;
    return result;
}

static gf_ssa *order(const gf_ssa_graph *graph, gf_ssa_region *region,
                     size_t before, gf_ssa_region *into)
{
    gf_ssa *missing = NULL;
    for (; region->ordered < region->values.count &&
           region->values.items[region->ordered]->id < before;
         region->ordered++) {
        gf_ssa *value = region->values.items[region->ordered];
        if ((missing = order_operands(graph, value, into)))
            return missing;
        if (value->kind == GF_SSA_LOOP)
            value->body->region = order_whole(graph, value->body->region);
        value->ordered = true;
        append(graph, into, value);
    }
    for (size_t i = region->branches.count;
         region->condition && !missing && i-- > 0;) {
        gf_ssa_region *branch = region->branches.items[i];
        if (branch->condition->id < before)
            missing = order_branch(graph, branch, before, into);
    }
    return missing;
}

static void note_use(gf_ssa *value, const gf_ssa_region *region, bool in_place)
{
    for (size_t i = 0; value->kind <= GF_SSA_PACK && i < value->count; i++)
        note_use(value->operand[i], region, false);
    if (value->kind <= GF_SSA_PACK)
        return;
    value->shared |= value->used || !in_place || value->region != region;
    value->used = true;
    while (region && region != value->region)
        region = region->parent;
    value->escapes |= !region;
}

static void note_uses(gf_ssa_region *region, gf_ssa_region *parent);

static void note_loop_uses(const gf_ssa *value)
{
    const gf_ssa_loop *loop = value->body;
    note_use(value->operand[0], value->region, false);
    note_uses(loop->region, value->region);
    note_use(value->operand[1], loop->region, false);
    for (size_t i = 0; i < loop->results.count; i++) {
        loop->results.items[i]->region = value->region;
        note_use(loop->results.items[i]->operand[1], loop->region, false);
    }
    for (size_t i = 0; i < loop->phis.count; i++) {
        for (size_t k = 0; loop->phis.items[i]->live && k < 2; k++)
            note_use(loop->phis.items[i]->operand[k], loop->region, false);
    }
}

/* Also moves each value from its branch to its piece of it. */
static void note_uses(gf_ssa_region *region, gf_ssa_region *parent)
{
    region->parent = parent;
    for (size_t i = 0; i < region->values.count; i++) {
        gf_ssa *user = region->values.items[i];
        if (user->kind <= GF_SSA_PACK || user->kind == GF_SSA_RESULT)
            continue;
        user->region = region;
        if (user->kind == GF_SSA_LOOP) {
            note_loop_uses(user);
            continue;
        }
        for (size_t k = 0; user->kind != GF_SSA_PHI && k < user->count; k++)
            note_use(user->operand[k], region,
                     user->kind == GF_SSA_OPERATION ||
                         user->kind == GF_SSA_SELECT ||
                         user->kind == GF_SSA_COMPONENT);
        if (user->inside)
            note_uses(user->inside, region);
    }
}

bool gf_ssa_schedule(gf_ssa_graph *graph)
{
    gf_arena *arena = graph->unit->arena;
    keep_live_values(graph);
    if (graph->values.count > MAX_VALUES)
        return false;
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
        *GF_PUSH(arena, &value->region->values) = value;
    }
    graph->root = order_whole(graph, graph->root);
    note_uses(graph->root, NULL);
    return true;
}
