#include "glsl/passes/passes.h"

#include "base/text.h"
#include "glsl/passes/define/clip_space.h"

/* A rebuilt shader has its loops in a form that llvmpipe gets right. */
static void add_loop_exits(gf_pass_context *context)
{
    if (!context->rebuilt)
        gf_driver_loop_exits(context);
}

static void guard_loops(gf_pass_context *context)
{
    if (!context->rebuilt || context->guarded)
        gf_driver_loop_budget(context);
}

/* Arithmetic comes before any optimisation, since it depends on which values
 * the author's text settles. The later definitions only leave out more work
 * where more is known. Instrumentation precedes whatever hides a fault. */
static const struct {
    void (*run)(gf_pass_context *context);
    const char *option; /* the define that turns an optimisation off */
    bool llvmpipe;      /* other drivers do without it */
} passes[] = {
    {gf_define_entry, NULL, false},
    {gf_instrument_entry, NULL, false},
    {gf_define_clip_space, NULL, false},
    {gf_define_tiles, NULL, false},
    {gf_define_outputs, NULL, false},
    {gf_define_arithmetic, NULL, false},
    {gf_optimise_uniforms, "GF_OPTIMISE_UNIFORMS", false},
    {gf_define_subscripts, NULL, false},
    {gf_define_zeroes, NULL, false},
    {gf_define_order, NULL, false},
    {gf_optimise_tables, "GF_OPTIMISE_TABLES", true},
    {gf_optimise_sinking, "GF_OPTIMISE_SINKING", true},
    {gf_driver_float_loops, NULL, false},
    {gf_driver_division, NULL, true},
    {gf_optimise_occlusion, "GF_OPTIMISE_OCCLUSION", true},
    {gf_optimise_ssa, "GF_OPTIMISE_SSA", true},
    {gf_driver_screen, NULL, true},
    {gf_optimise_conversions, "GF_OPTIMISE_CONVERSIONS", true},
    {gf_optimise_late_depth, "GF_OPTIMISE_LATE_DEPTH", true},
    {gf_driver_switches, NULL, false},
    {gf_driver_nesting, NULL, true},
    {add_loop_exits, NULL, true},
    {guard_loops, NULL, true},
    {gf_driver_precision, NULL, true},
    {gf_optimise_flat_uniforms, "GF_OPTIMISE_FLAT", true},
};

const char *gf_option(gf_defines defines, const char *name)
{
    const char *value = NULL;
    for (size_t i = 0; i < defines.count; i++) {
        const gf_define *define = &defines.items[i];
        if (gf_text_equals(define->name, name) ||
            gf_text_equals(define->name, "GF_OPTIMISE"))
            value = define->value;
    }
    return value;
}

bool gf_option_is_off(gf_defines defines, const char *name)
{
    const char *value = name ? gf_option(defines, name) : NULL;
    return value && gf_text_equals(value, "0");
}

void gf_passes_run(gf_pass_context *context)
{
    gf_unit *unit = context->unit;
    gf_instrument_source(context);
    gf_analyse(unit);
    for (size_t i = 0; i < GF_COUNT(passes) && !unit->errors.count &&
                       !context->desc->as_written;
         i++) {
        if ((passes[i].llvmpipe && !context->desc->llvmpipe) ||
            gf_option_is_off(context->defines, passes[i].option))
            continue;
        passes[i].run(context);
        if (!unit->errors.count)
            gf_analyse(unit);
    }
}
