/* outputs.h: where shadows enter and leave a stage. */
#ifndef GF_GLSL_PASSES_INSTRUMENT_OUTPUTS_H
#define GF_GLSL_PASSES_INSTRUMENT_OUTPUTS_H

#include "glsl/passes/instrument/shadows.h"

enum { GF_BUILT_IN_OUTPUTS = 4 };

/* Ordinary variables in the place of the built-in outputs, so that they can be
 * unset and have shadows like any other. Each may be NULL. */
typedef struct {
    gf_symbol *built_in[GF_BUILT_IN_OUTPUTS], *stand_in[GF_BUILT_IN_OUTPUTS];
    unsigned elements; /* of gl_FragData that are named, a bit for each */
} gf_stand_ins;

/* Also sets `maybe_unset`, on these and on everything else. */
gf_stand_ins gf_stand_ins_create(gf_pass_context *context);

/* Append the statements for the start and the end of main(). */
void gf_shadow_inputs(gf_shadows *s);
void gf_shadow_outputs(gf_shadows *s, const gf_stand_ins *stand_ins);

/* Appends a report, if a scalar shadow or `written` is an origin. */
void gf_shadow_report(gf_shadows *s, gf_ast *decided, gf_ast *written);

#endif
