/* cost.h: how long llvmpipe takes to compile and to run a fragment shader. */
#ifndef GF_GLSL_PASSES_OPTIMISE_COST_H
#define GF_GLSL_PASSES_OPTIMISE_COST_H

#include "glsl/passes/optimise/ssa.h"

/* In instructions: those that the pixels of an invocation share, and those that
 * each has to itself. */
typedef struct {
    double shared, own;
} gf_instructions;

typedef struct {
    gf_ssa_footprint footprint; /* but for its width */
    gf_instructions size, work;
    double written_work; /* with nothing moved out of a loop */
    double chain; /* the part of the work in which each waits for the last */
} gf_cost;

gf_cost gf_cost_of_graph(const gf_ssa_graph *graph, gf_ssa_footprint footprint);

/* A rougher one, of an analysed unit. */
gf_cost gf_cost_of_unit(const gf_unit *unit);

/* For one fragment of the shader as it is written. */
double gf_cost_of_fragment_ms(const gf_cost *cost);

/* For all the frames of a target. A width of 0 is the shader as it is written.
 * Infinite if it is too large to be rebuilt. */
double gf_cost_milliseconds(const gf_cost *cost, int width,
                            const gf_glsl_target *target);

#endif
