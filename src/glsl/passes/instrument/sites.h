/* sites.h: what the kinds of instrumentation share. */
#ifndef GF_GLSL_PASSES_INSTRUMENT_SITES_H
#define GF_GLSL_PASSES_INSTRUMENT_SITES_H

#include "glsl/instrument.h"
#include "glsl/passes/pass.h"

/* A NaN's origin is its site's number times this; see the library. */
#define GF_NAN_ORIGIN_SCALE 0x1p-20

/* Adds a site, which lasts until the next is added. Its number is then the
 * count of sites, so none has zero. */
gf_site *gf_site_add(gf_pass_context *context, gf_site_kind kind,
                     const gf_token *at);

/* Returns an expression as the author wrote it, with macros expanded. */
const char *gf_site_text(const gf_pass_context *context, const gf_ast *node);

gf_site_operand gf_site_describe(const gf_pass_context *context,
                                 const gf_type *type, const char *text);

/* Returns the uvec3 that tells apart the invocations of any stage but the
 * fragment stage. */
gf_ast *gf_invocation_id(gf_unit *unit, const gf_token *at);

/* Tells whether it is a scalar or a vector. */
static inline bool gf_type_is_flat(const gf_type *type)
{
    return gf_type_is_numeric(type) && type->columns == 1;
}

/* The columns, elements or members of any other type. */
size_t gf_part_count(const gf_type *type);
gf_ast *gf_part_of(gf_unit *unit, const gf_ast *whole, size_t index);

/* Returns a scalar or a vector as a vector of four of some kind. */
gf_ast *gf_pad_to_four(gf_unit *unit, gf_ast *value, gf_type_kind kind);

void gf_instrument_faults(gf_pass_context *context);
void gf_instrument_coverage(gf_pass_context *context);
void gf_instrument_trace(gf_pass_context *context);

#endif
