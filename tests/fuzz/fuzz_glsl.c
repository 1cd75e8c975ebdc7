/* The first byte chooses the settings. The rest is a shader, and also stands in
 * for the driver's log. */
#include "glsl/glsl.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void emit(gf_inputs *inputs, gf_glsl_emit_desc desc, const char *log,
                 gf_diags *diags)
{
    static const double values[1024] = {3, -1.5, 1e300};
    gf_glsl_constant constants[] = {{"a", values}, {"b", values}};
    desc.constants = constants;
    desc.constant_count = GF_COUNT(constants);
    gf_glsl_program program;
    if (!gf_glsl_emit(inputs, &desc, &program, diags))
        return;
    gf_glsl_report(&program, GF_STAGE_FRAGMENT, log, diags);
    gf_glsl_report_link(&program, log, diags);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    gf_inputs inputs = {0};
    gf_diags diags = {0};
    const gf_source *source = gf_source_create(
        &inputs.arena, "builtin:fuzz.frag", (const char *)data + 1, size - 1);
    gf_glsl_desc desc = {.parts = {&source, 1}, .web = data[0] & 1};
    const gf_glsl *vertex = gf_glsl_load(&inputs, &desc, &diags);
    desc.stage = GF_STAGE_FRAGMENT;
    const gf_glsl *fragment =
        vertex ? gf_glsl_load(&inputs, &desc, &diags) : NULL;
    if (fragment)
        emit(&inputs,
             (gf_glsl_emit_desc){.vertex = vertex,
                                 .fragment = fragment,
                                 .llvmpipe = data[0] & 2,
                                 .rearrange = data[0] & 4},
             source->text, &diags);
    gf_diags_clear(&diags);
    gf_inputs_clear(&inputs);
    return 0;
}
