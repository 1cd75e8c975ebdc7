/* instrumented.h: copies of a scene's programs that report on themselves.
 * Each is made when a pass first needs it. They draw into the pass's own
 * targets, so draw the pass afresh afterwards: no picture comes from them. */
#ifndef GF_RENDER_INSTRUMENTED_H
#define GF_RENDER_INSTRUMENTED_H

#include "glsl/instrument.h"
#include "render/executor.h"
#include "render/findings.h"

typedef struct {
    gf_program program; /* `linked` is NULL until it is needed */
    gf_instrumentation instrumentation;
    gf_glsl_program source;
    size_t *hits; /* for coverage: a count for each slot */
} gf_program_copy;

typedef GF_LIST(gf_program_copy *) gf_program_copies;

/* Start with the first five members set. */
typedef struct {
    const gf_executor *executor;
    gf_instrument_mode mode;
    bool allow_nan;
    gf_worker *worker;                 /* optional; told of each compile */
    const gf_invocation_place *traced; /* in place of a pixel; or NULL */
    gf_program_copy **by_program;
    gf_program_copies *by_pass;
    gf_arena arena;
} gf_instrumented;

/* One pass at one time. The world and the uploads have been moved there. */
typedef struct {
    size_t pass;
    int frame;
    double seconds;
} gf_pass_moment;

/* Returns the copies that may have something to report of a pass, or NULL with
 * an error. The driver has not compiled them for this. */
const gf_program_copies *gf_instrumented_analyse(gf_instrumented *set,
                                                 size_t pass, gf_diags *diags);

/* The same, and it has. */
const gf_program_copies *gf_instrumented_compile(gf_instrumented *set,
                                                 size_t pass, gf_diags *diags);

/* Returns the copy of a draw's program, once its pass has been analysed. */
gf_program_copy *gf_instrumented_find(const gf_instrumented *set, size_t pass,
                                      size_t draw);

#define GF_ALL_DRAWS SIZE_MAX

/* Draws a pass, with the compiled copies for one of its draws or for all. */
bool gf_instrumented_draw(gf_instrumented *set, gf_pass_moment moment,
                          size_t draw, gf_diags *diags);

/* Fails if a copy has spent llvmpipe's loop budget since the last call. */
bool gf_instrumented_check_loops(const gf_instrumented *set, gf_diags *diags);

/* The row of gl_FragCoord that is at the top of a pass. */
int gf_program_copy_top_row(const gf_program_copy *copy, const gf_pass *pass);

/* "0.5" or "(0.5, 1)", with as many digits as tell a float from any other. */
const char *gf_operand_format(gf_arena *arena, const gf_site_operand *operand,
                              const double *components);

void gf_instrumented_clear(gf_instrumented *set);

#endif
