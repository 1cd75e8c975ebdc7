/* outputs.h: where shadows enter and leave a stage. */
#ifndef GF_GLSL_PASSES_INSTRUMENT_OUTPUTS_H
#define GF_GLSL_PASSES_INSTRUMENT_OUTPUTS_H

#include "glsl/passes/instrument/shadows.h"

enum { GF_BUILT_IN_OUTPUTS = 4 };

/* Ordinary variables in the place of the built-in outputs, so that they can be
 * unset and have shadows like any other. Each may be NULL. */
typedef struct {
    gf_symbol *built_in[GF_BUILT_IN_OUTPUTS], *stand_in[GF_BUILT_IN_OUTPUTS];
    gf_symbol *emit;   /* the one function that calls EmitVertex() */
    unsigned elements; /* of gl_FragData that are named, a bit for each */
} gf_stand_ins;

/* Also sets `maybe_unset`, on these and on everything else. */
gf_stand_ins gf_stand_ins_create(gf_pass_context *context);

bool gf_output_may_be_wrong(const gf_shadows *s, const gf_symbol *output);

/* Returns the cheap shadow that a scalar or a vector leaves the stage with. */
gf_ast *gf_output_shadow(gf_shadows *s, gf_ast *place);

/* Returns the scalar shadow, or NULL, with which a value leaves the shader. It
 * has no side effects, and may be replaced by a saved copy. `name` says where
 * it goes. */
gf_ast *gf_leaving_shadow(gf_shadows *s, gf_ast **value, const char *name);

/* Appends what goes before EmitVertex(), or ends a vertex stage. */
void gf_shadow_vertex(gf_shadows *s, const gf_stand_ins *stand_ins);

/* Appends the last statements of main(). */
void gf_shadow_outputs(gf_shadows *s, const gf_stand_ins *stand_ins);

/* varyings.c: appends what sends shadows with a vertex, or receives them at
 * the start of a fragment stage. */
void gf_shadow_varyings(gf_shadows *s);

/* Appends a report, if a scalar shadow or `written` is an origin. */
void gf_shadow_report(gf_shadows *s, gf_ast *decided, gf_ast *written);

#endif
