/* ssa.h: a fragment shader as a graph of scalars, in gated SSA form.
 *
 * Calls are inlined, and a branch is a SELECT between the values of its sides,
 * so loops are the only control flow. Equal values are one node. A value has no
 * place in the code until the graph is scheduled. All of it is in one arena. */
#ifndef GF_GLSL_PASSES_OPTIMISE_SSA_H
#define GF_GLSL_PASSES_OPTIMISE_SSA_H

#include "glsl/passes/pass.h"

typedef struct gf_ssa gf_ssa;
typedef struct gf_ssa_loop gf_ssa_loop;
typedef struct gf_ssa_region gf_ssa_region;
typedef GF_LIST(gf_ssa *) gf_ssa_list;

typedef enum { GF_SSA_X, GF_SSA_Y, GF_SSA_AXIS_COUNT } gf_ssa_axis;

/* The pixels that an invocation shades. */
typedef struct {
    int width;        /* side by side; 0 is the shader as it is written */
    gf_ssa_axis axis; /* along which those lie */
    int repeats;      /* one after another, along the other axis */
} gf_ssa_footprint;

/* With their operands. */
typedef enum {
    GF_SSA_CONSTANT,
    GF_SSA_UNDEFINED,
    GF_SSA_PLACE, /* a uniform, an input or a table; or base and subscript */
    GF_SSA_PACK,  /* the scalars of a vector or a matrix */
    GF_SSA_OPERATION,  /* scalars; on vectors it would work by component */
    GF_SSA_SELECT,     /* condition, then, else */
    GF_SSA_CALL,       /* the arguments of any other built-in function */
    GF_SSA_COMPONENT,  /* a PLACE or a CALL */
    GF_SSA_COORDINATE, /* the invocation's x or y; it is the pixel's */
    GF_SSA_PHI,        /* the value in the first iteration, and in the next */
    GF_SSA_LOOP,       /* whether it is entered, and whether it goes on */
    GF_SSA_RESULT,     /* a LOOP, and a value of its last iteration */
    GF_SSA_BRANCH,     /* a condition; only the scheduler makes these */
} gf_ssa_kind;

struct gf_ssa {
    gf_ssa_kind kind;
    const gf_type *type;
    gf_ast_kind form; /* how an OPERATION or a PLACE is written */
    gf_operator op;
    const char *name;  /* of a built-in function */
    gf_symbol *symbol; /* that a PLACE names */
    double number;     /* a CONSTANT, or which COMPONENT */
    gf_ssa **operand;
    size_t count;

    size_t id;         /* above those of its operands, but for a PHI's next */
    gf_ssa_loop *loop; /* the innermost that it changes in, or NULL */
    const gf_ssa_loop *origin; /* the innermost that it was written in */
    gf_ssa_loop *body;         /* of a LOOP */
    const double *known; /* the components of a PLACE in a table, or NULL */
    bool literal;        /* it depends on constants alone */
    bool derivative;     /* it looks at neighbouring pixels */
    bool varying;        /* it differs between pixels */
    unsigned axes;       /* a bit for each along which it does */
    /* The id of the last value that it depends on, and that llvmpipe would keep
     * in a register, which only the pixels on the current path write; or 0. */
    size_t last_register;
    gf_ssa *next; /* in its hash bucket */

    /* From gf_ssa_schedule(). */
    bool live, ordered, used;
    bool pinned;  /* a loop needs it, so it must lie on the way there */
    bool shared;  /* it needs a variable */
    bool escapes; /* it is used outside its region */
    gf_ssa_region *region;
    gf_ssa_region *inside; /* of a BRANCH */

    /* From gf_ssa_find_repeats(): `axes`, and those of what it is run with. */
    unsigned repeats_along;

    gf_ast **code; /* the emitter's */
};

enum { GF_SSA_MAX_LOOP_DEPTH = 6 };

/* The body runs at least once, and is left at its end. */
struct gf_ssa_loop {
    gf_ssa_loop *parent;
    int depth;
    double iterations; /* an estimate */
    gf_ssa *value;     /* its LOOP */
    gf_ssa_list phis, results;
    gf_ssa_region *region;
};

/* The whole shader, the body of a loop, or one side of a branch. */
struct gf_ssa_region {
    gf_ssa_region *parent;
    int depth;
    gf_ssa_loop *loop; /* the innermost around it */
    gf_ssa *condition; /* of a branch */
    bool holds;
    gf_ssa_list values; /* in order */
    /* The scheduler's. */
    GF_LIST(gf_ssa_region *) branches;
    size_t ordered;
    double size;
};

typedef struct {
    gf_unit *unit;
    gf_glsl_quirks quirks;
    gf_ssa_list values; /* by id; once scheduled, only the live ones */
    gf_ssa **buckets;
    gf_ssa_loop *loop; /* that is being built */
    bool in_registers; /* the SELECTs that are being made */
    double size;       /* of all that was asked for, in instructions */
    gf_ssa *color[4];
    bool precise;      /* the driver may not regroup its arithmetic */
    bool interpolates; /* it needs to be drawn at the pixel's own position */
    gf_ssa_region *root;
} gf_ssa_graph;

/* ssa_value.c. These return an existing or a simpler value where they can. */
gf_ssa *gf_ssa_make(gf_ssa_graph *graph, gf_ssa model, gf_ssa *const *operands,
                    size_t count);
#define GF_SSAS(...)                                                           \
    (gf_ssa *const[]){__VA_ARGS__},                                            \
        sizeof((gf_ssa *const[]){__VA_ARGS__}) / sizeof(gf_ssa *)
gf_ssa *gf_ssa_constant(gf_ssa_graph *graph, gf_type_kind kind, double number);
gf_ssa *gf_ssa_binary(gf_ssa_graph *graph, gf_operator op, gf_ssa *left,
                      gf_ssa *right);
gf_ssa *gf_ssa_select(gf_ssa_graph *graph, gf_ssa *condition, gf_ssa *yes,
                      gf_ssa *no);
gf_ssa *gf_ssa_and(gf_ssa_graph *graph, gf_ssa *a, gf_ssa *b);
gf_ssa *gf_ssa_or(gf_ssa_graph *graph, gf_ssa *a, gf_ssa *b);
gf_ssa *gf_ssa_not(gf_ssa_graph *graph, gf_ssa *a);

bool gf_ssa_is(const gf_ssa *value, double number);

/* About how many instructions llvmpipe makes of it. */
double gf_ssa_size(const gf_ssa *value);

/* Writes an OPERATION or a CALL on these operands, with a result of `type`. */
gf_ast *gf_ssa_write(gf_unit *unit, const gf_ssa *value, const gf_type *type,
                     gf_ast *const *operands);

/* ssa_statement.c. Returns false for a shader that has no such graph, or too
 * large a one. Either way the tree is left as it was. */
bool gf_ssa_build(gf_ssa_graph *graph, const gf_pass_context *context);

double gf_ssa_likely_iterations(const gf_ast *node);

/* ssa_schedule.c. Drops what the colour does not need, and puts each value in
 * the outermost loop and the innermost branch that it can be in. Returns false
 * if a derivative would then depend on the pixels that have left a loop. */
bool gf_ssa_schedule(gf_ssa_graph *graph);

/* ssa_repeat.c, for a scheduled graph. */
void gf_ssa_find_repeats(const gf_ssa_graph *graph);

/* Tells whether it differs between the pixels that lie side by side. */
static inline bool gf_ssa_is_wide(const gf_ssa *value, gf_ssa_footprint in)
{
    return value->axes >> in.axis & 1;
}

/* Tells whether it is worked out anew in each repeat. */
static inline bool gf_ssa_is_repeated(const gf_ssa *value, gf_ssa_footprint in)
{
    return in.repeats == 1 || value->repeats_along & ~(1U << in.axis);
}

/* ssa_main.c. Replaces the unit's functions and outputs. Several pixels leave
 * through image stores; see gf_glsl_screen. */
void gf_ssa_emit(const gf_ssa_graph *graph, gf_ssa_footprint footprint,
                 gf_pass_context *context);

#endif
