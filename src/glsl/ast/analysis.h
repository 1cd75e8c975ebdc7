/* analysis.h: facts about a whole unit. They hold until its tree changes. */
#ifndef GF_GLSL_AST_ANALYSIS_H
#define GF_GLSL_AST_ANALYSIS_H

#include "glsl/ast/ast.h"

/* Lists the functions that can run, each after those that it calls, and drops
 * the others. Counts the uses of variables, gives a value to each that never
 * changes, and updates every node. Recursion and a missing body are errors. */
void gf_analyse(gf_unit *unit);

/* Sets `maybe_unset` on each variable that may be read, or leave as an output,
 * before all of it is assigned; and on each function that may reach its end. */
void gf_find_unset(gf_unit *unit);

enum { GF_ACCESS_READ = 1, GF_ACCESS_WRITE = 2 };
typedef unsigned gf_access;

/* Returns what the author's code does to each variable, by its id; for an
 * image, to its texels. It needs no gf_analyse(). */
const gf_access *gf_find_accesses(const gf_unit *unit);

/* A loop such as "for (int i = 0; i < 9 && ...; i++)". */
typedef struct {
    gf_symbol *counter; /* which nothing but the step changes */
    double start, step, limit;
    bool inclusive;
    bool alone;        /* the condition tests nothing else */
    double iterations; /* at most; exact for an integer. It may be infinite */
} gf_induction;

bool gf_loop_induction(const gf_ast *loop, gf_induction *induction);

/* For "x += a", "v.x = v.x - a" and the like, returns a and yields its sign. */
gf_ast **gf_loop_increment(gf_ast *node, double *sign);

/* Returns the innermost loop around a node, or NULL. */
gf_ast *gf_loop_around(const gf_ast *node);

bool gf_ast_contains(const gf_ast *outer, const gf_ast *inner);

/* Counts the nodes that name a symbol. */
size_t gf_ast_count(const gf_ast *node, const gf_symbol *symbol);

/* As gf_glsl_subscripts() gives them, for the variables of one name. */
unsigned gf_ast_subscripts(const gf_ast *node, const char *name);

typedef struct {
    double low, high;
} gf_interval;

/* Bounds the value of an integer. */
gf_interval gf_interval_of(const gf_ast *node);

#endif
