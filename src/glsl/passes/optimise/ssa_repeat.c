/* An invocation may run the shader several times, for places along one axis.
 * What does not depend on that axis is then run once, ahead of the rest. A
 * branch or a loop of the root is repeated whole, or not at all. */
#include "glsl/passes/optimise/ssa.h"

static const gf_ssa_region *inside_of(const gf_ssa *value)
{
    return value->kind == GF_SSA_LOOP ? value->body->region : value->inside;
}

static unsigned find_axes(const gf_ssa *value)
{
    const gf_ssa_region *inside = inside_of(value);
    unsigned axes = value->axes;
    for (size_t i = 0; i < value->count; i++)
        axes |= value->operand[i]->repeats_along;
    for (size_t i = 0; inside && i < inside->values.count; i++)
        axes |= find_axes(inside->values.items[i]);
    return axes;
}

static void set_axes(gf_ssa *value, unsigned axes)
{
    const gf_ssa_region *inside = inside_of(value);
    /* A loop sets its results, wherever they are listed. */
    value->repeats_along =
        value->kind == GF_SSA_RESULT ? value->operand[0]->repeats_along : axes;
    for (size_t i = 0; inside && i < inside->values.count; i++)
        set_axes(inside->values.items[i], axes);
}

void gf_ssa_find_repeats(const gf_ssa_graph *graph)
{
    for (size_t i = 0; i < graph->root->values.count; i++) {
        gf_ssa *value = graph->root->values.items[i];
        set_axes(value, find_axes(value));
    }
    for (size_t i = 0; i < graph->values.count; i++) {
        const gf_ssa *user = graph->values.items[i];
        for (size_t k = 0; k < user->count; k++)
            user->operand[k]->shared |=
                user->operand[k]->repeats_along != user->repeats_along;
    }
}
