/* The ways into this folder. */
#include "glsl/passes/pass.h"

void gf_instrument_source(gf_pass_context *context)
{
    (void)context;
}

void gf_instrument_entry(gf_pass_context *context)
{
    (void)context;
}
