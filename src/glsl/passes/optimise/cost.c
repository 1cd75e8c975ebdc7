#include "glsl/passes/optimise/cost.h"

#include "base/text.h"

#include <math.h>

/* LLVM's time grows faster than the code from here on. */
enum { MAX_SIZE = 60000 };

/* Of an image store, to compile. */
enum { STORE_SIZE = 60 };

/* From this width, a row of one of llvmpipe's tiles is so long that the
 * processor fetches its texels ahead. */
enum { PREFETCHED_WIDTH = 8 };

static double count_runs(const gf_ssa_loop *loop)
{
    return loop ? loop->iterations * count_runs(loop->parent) : 1;
}

/* In additions. A long function has enough to do at once. */
static double latency_of(const gf_ssa *value)
{
    const char *name = value->name ? value->name : "";
    const double size = gf_ssa_size(value);
    if (gf_words_listed("sqrt length distance", name))
        return 5;
    if (gf_words_listed("inversesqrt normalize", name))
        return 9;
    if (value->op == GF_OP_DIVIDE)
        return 4;
    return gf_text_starts(name, "tex") ? size / 6
           : size > 8                  ? 0.6 * size
                                       : size;
}

/* Adds up the longest chain of each loop's body, and of what is in no loop. */
static double measure_chain(const gf_ssa_graph *graph,
                            gf_ssa_footprint footprint)
{
    const size_t count = graph->values.items[graph->values.count - 1]->id + 1;
    double *ends = GF_NEW_ARRAY(graph->unit->arena, double, count);
    double *longest = GF_NEW_ARRAY(graph->unit->arena, double, count + 1);
    double chain = 0;
    for (size_t i = 0; i < graph->values.count; i++) {
        const gf_ssa *value = graph->values.items[i];
        double end = 0;
        if (!gf_ssa_is_repeated(value, footprint))
            continue;
        for (size_t k = 0; value->kind < GF_SSA_PHI && k < value->count; k++) {
            if (value->operand[k]->loop == value->loop)
                end = fmax(end, ends[value->operand[k]->id]);
        }
        end = ends[value->id] = end + latency_of(value);
        double *known = &longest[value->loop ? value->loop->value->id : count];
        chain += fmax(end - *known, 0) * count_runs(value->loop);
        *known = fmax(*known, end);
    }
    return chain;
}

gf_cost gf_cost_of_graph(const gf_ssa_graph *graph, gf_ssa_footprint footprint)
{
    gf_cost total = {.footprint = footprint,
                     .chain = measure_chain(graph, footprint)};
    for (size_t i = 0; i < graph->values.count; i++) {
        const gf_ssa *value = graph->values.items[i];
        const double size = gf_ssa_size(value);
        const double work = size * count_runs(value->loop);
        total.written_work += fmax(work, size * count_runs(value->origin));
        const bool wide = gf_ssa_is_wide(value, footprint);
        *(wide ? &total.size.own : &total.size.shared) += size;
        *(wide ? &total.work.own : &total.work.shared) +=
            gf_ssa_is_repeated(value, footprint) ? work
                                                 : work / footprint.repeats;
    }
    /* Where Mesa may regroup, it orders the text as written better than ours.
     */
    total.written_work *= graph->precise ? 1 : 0.8;
    return total;
}

/* `functions` has the work of those that it may call. */
static double count_work(const gf_ast *node, const double *functions)
{
    if (node->constant)
        return 0;
    double work = 0;
    if (node->kind == GF_AST_CALL && !node->symbol->built_in)
        work = functions[node->symbol->uses - 1];
    else if (node->kind == GF_AST_CALL || node->op)
        work = gf_ssa_size(&(gf_ssa){
                   GF_SSA_OPERATION, node->type, .op = node->op,
                   .name = node->symbol ? node->symbol->name : NULL}) *
               (node->count && node->child[0]->type->kind == GF_TYPE_OPAQUE
                    ? 1
                    : (double)node->type->components);
    for (size_t i = 0; i < node->count; i++)
        work += count_work(node->child[i], functions);
    return gf_ast_is_loop(node) ? work * gf_ssa_likely_iterations(node) : work;
}

gf_cost gf_cost_of_unit(const gf_unit *unit)
{
    double *work = GF_NEW_ARRAY(unit->arena, double, unit->functions.count);
    for (size_t i = 0; i < unit->functions.count; i++)
        work[i] = count_work(unit->functions.items[i]->definition, work);
    return (gf_cost){.footprint.repeats = 1,
                     .size.own = unit->main->inlined_size,
                     .written_work = work[unit->main->uses - 1]};
}

/* The rates were fitted to public shaders on Mesa 22 and 26. */
static const double instruction_ms = 1.2e-8;

double gf_cost_of_fragment_ms(const gf_cost *cost)
{
    return instruction_ms * cost->written_work;
}

static double drawing_ms(const gf_cost *cost, int width)
{
    const double waiting = 6 * cost->chain / fmax(width, 1);
    /* More pixels spill more registers, and leave their loops further apart:
     * a little less so in a column, since llvmpipe's vectors lie along rows. */
    const double spread = cost->footprint.axis == GF_SSA_X ? 0.2 : 0.19;
    const double work = width ? (cost->work.own + cost->work.shared / width) *
                                    (1 + spread * log2(width))
                              : 1.1 * cost->written_work;
    /* What is hoisted out of the repeats takes registers too. */
    return instruction_ms * hypot(waiting, work) *
           (cost->footprint.repeats > 1 ? 1.09 : 1);
}

/* llvmpipe stores each word of an image in a loop over the lanes. One such loop
 * costs hardly more than a colour buffer. */
static double storing_ms(const gf_glsl_target *target)
{
    return 4.5e-7 * (double)(target->pixel_bytes - 3);
}

double gf_cost_milliseconds(const gf_cost *cost, int width,
                            const gf_glsl_target *target)
{
    const gf_ssa_footprint footprint = cost->footprint;
    const bool stores = width * footprint.repeats > 1 || target->wide_vectors;
    const double size =
        cost->size.shared +
        (cost->size.own + (stores ? STORE_SIZE : 0)) * fmax(width, 1);
    if (width && size > MAX_SIZE)
        return INFINITY;
    const int run = footprint.axis == GF_SSA_X ? width : footprint.repeats;
    const double compiling = (target->wide_vectors ? 0.031 : 0.025) * size +
                             (width ? 2 : 0) + (footprint.repeats > 1 ? 4 : 0);
    const double each_pixel =
        (target->wide_vectors ? 0.62 : 1) * drawing_ms(cost, width) +
        (stores ? storing_ms(target) : 0) +
        (target->streams && run < PREFETCHED_WIDTH ? 2.8e-6 : 0);
    return compiling + each_pixel * target->pixels * target->frames;
}
