#include "render/linkage.h"

#include "base/spell.h"
#include "base/text.h"
#include "render/attributes.h"

#include <limits.h>

/* Fixed-function state that a scene has no way to set. */
static const char *const unsupported_state[] = {
    "gl_LightSource",
    "gl_LightModel",
    "gl_FrontMaterial",
    "gl_BackMaterial",
    "gl_FrontLightProduct",
    "gl_BackLightProduct",
    "gl_FrontLightModelProduct",
    "gl_BackLightModelProduct",
    "gl_Fog",
    "gl_FogCoord",
    "gl_TextureEnvColor",
    "gl_ClipPlane",
    "gl_MultiTexCoord1",
    "gl_MultiTexCoord2",
    "gl_MultiTexCoord3",
    "gl_MultiTexCoord4",
    "gl_MultiTexCoord5",
    "gl_MultiTexCoord6",
    "gl_MultiTexCoord7",
};

/* Built-in inputs of the fragment stage, with the outputs that write them. */
static const struct {
    const char *input, *output;
} legacy_varyings[] = {
    {"gl_TexCoord", "gl_TexCoord"},
    {"gl_Color", "gl_FrontColor"},
    {"gl_SecondaryColor", "gl_FrontSecondaryColor"},
    {"gl_FogFragCoord", "gl_FogFragCoord"},
};

gf_span gf_linkage_fragment_span(const gf_draw *draw)
{
    const gf_stage stage =
        draw->kind == GF_DRAW_COMPUTE ? GF_STAGE_COMPUTE : GF_STAGE_FRAGMENT;
    const gf_span span = gf_label_span(&draw->label, gf_stage_names[stage]);
    const gf_sources *parts = &draw->stages[stage];
    return span.source ? span
                       : (gf_span){.source = parts->items[parts->count - 1]};
}

static bool check_state(const gf_glsl *shader, gf_diags *diags)
{
    for (size_t i = 0; i < GF_COUNT(unsupported_state); i++) {
        if (!gf_glsl_mentions(shader, unsupported_state[i]))
            continue;
        gf_error(diags, GF_DIAG_SHADER,
                 gf_glsl_find(shader, unsupported_state[i]),
                 "this shader reads %s, which nothing supplies",
                 unsupported_state[i]);
        gf_hint(diags, "declare a uniform instead, and give it a value under "
                       "`uniforms`");
        return false;
    }
    return true;
}

static bool check_stage(const gf_glsl *fragment, gf_diags *diags)
{
    if (!gf_glsl_mentions(fragment, "gl_Position"))
        return true;
    if (gf_glsl_explain_foreign(fragment, diags))
        return false;
    gf_error(diags, GF_DIAG_SHADER, gf_glsl_find(fragment, "gl_Position"),
             "a fragment shader cannot use gl_Position");
    gf_hint(diags,
            "if this is a vertex shader, name it under `vertex` in a scene");
    return false;
}

static bool report_legacy_varying(const gf_glsl *fragment, const char *input,
                                  const char *output, const char *subscript,
                                  gf_diags *diags)
{
    gf_error(diags, GF_DIAG_SHADER, gf_glsl_find(fragment, input),
             "this shader reads %s%s, which nothing supplies", input,
             subscript);
    gf_hint(diags, "write %s%s in the draw's `vertex` shader", output,
            subscript);
    return false;
}

static bool check_legacy_varyings(gf_stages shaders, gf_diags *diags)
{
    for (size_t i = 0; i < GF_COUNT(legacy_varyings); i++) {
        const char *input = legacy_varyings[i].input,
                   *output = legacy_varyings[i].output;
        if (gf_glsl_mentions(shaders.fragment, input) &&
            !gf_glsl_mentions(shaders.vertex, output))
            return report_legacy_varying(shaders.fragment, input, output, "",
                                         diags);
    }
    /* With a subscript that is not constant, there is no telling. */
    const unsigned read = gf_glsl_subscripts(shaders.fragment, "gl_TexCoord");
    const unsigned missing =
        read & ~gf_glsl_subscripts(shaders.vertex, "gl_TexCoord");
    if (!missing || read == UINT_MAX)
        return true;
    char subscript[16];
    snprintf(subscript, sizeof subscript, "[%d]", __builtin_ctz(missing));
    return report_legacy_varying(shaders.fragment, "gl_TexCoord", "gl_TexCoord",
                                 subscript, diags);
}

static bool check_varying(const gf_glsl *vertex, const gf_glsl_variable *input,
                          gf_diags *diags)
{
    gf_spell spell = {.word = input->name};
    for (size_t i = 0; i < vertex->outputs.count; i++) {
        const gf_glsl_variable *output = &vertex->outputs.items[i];
        if (!gf_text_equals(output->name, input->name) &&
            (input->location < 0 || output->location != input->location)) {
            gf_spell_offer(&spell, output->name);
            continue;
        }
        if (output->referenced)
            return true;
        return GF_FAIL(diags, GF_DIAG_SHADER, output->span,
                       "the fragment shader reads '%s', but the vertex shader "
                       "never writes it",
                       output->name);
    }
    gf_error(diags, GF_DIAG_SHADER, input->span,
             "nothing supplies the fragment input '%s'", input->name);
    if (!gf_spell_hint(&spell, diags))
        gf_hint(diags, "the vertex shader has no output of that name");
    return false;
}

bool gf_linkage_check_inputs(gf_stages shaders, const gf_draw *draw,
                             gf_diags *diags)
{
    if (shaders.compute)
        return true;
    if (!check_stage(shaders.fragment, diags))
        return false;
    bool supplied = check_state(shaders.vertex, diags) &&
                    check_state(shaders.fragment, diags) &&
                    check_legacy_varyings(shaders, diags);
    for (size_t i = 0; i < shaders.vertex->inputs.count; i++) {
        const gf_glsl_variable *input = &shaders.vertex->inputs.items[i];
        gf_attribute attribute;
        if (input->referenced)
            supplied &= gf_attribute_for_input(input, &attribute, diags);
    }
    /* Blocks match by a name that only the linker knows. */
    for (size_t i = 0; draw->vertex.count && !shaders.geometry &&
                       i < shaders.fragment->inputs.count;
         i++) {
        const gf_glsl_variable *input = &shaders.fragment->inputs.items[i];
        if (input->referenced && !input->in_block)
            supplied &= check_varying(shaders.vertex, input, diags);
    }
    return supplied;
}

bool gf_linkage_layout(const gf_gl_program *program, const gf_glsl *vertex,
                       gf_gl_layout *layout, gf_diags *diags)
{
    *layout = (gf_gl_layout){
        .legacy = {
            [GF_ATTRIBUTE_POSITION] = gf_glsl_mentions(vertex, "gl_Vertex") ||
                                      gf_glsl_mentions(vertex, "ftransform"),
            [GF_ATTRIBUTE_UV] = gf_glsl_mentions(vertex, "gl_MultiTexCoord0"),
            [GF_ATTRIBUTE_NORMAL] = gf_glsl_mentions(vertex, "gl_Normal"),
            [GF_ATTRIBUTE_COLOR] = gf_glsl_mentions(vertex, "gl_Color"),
        }};
    for (size_t i = 0; i < vertex->inputs.count; i++) {
        const gf_glsl_variable *input = &vertex->inputs.items[i];
        const int location = gf_gl_program_attribute(program, input);
        if (location < 0 || !input->referenced)
            continue;
        if (layout->input_count == GF_MAX_VERTEX_INPUTS)
            return GF_FAIL(diags, GF_DIAG_LIMIT, input->span,
                           "a vertex shader can have at most %d inputs",
                           GF_MAX_VERTEX_INPUTS);
        const size_t slot = layout->input_count++;
        layout->inputs[slot].location = location;
        if (!gf_attribute_for_input(input, &layout->inputs[slot].attribute,
                                    diags))
            return false;
    }
    return true;
}

/* Returns GF_MAX_TARGETS if no target has the output's name. */
static size_t named_target(const gf_pass *pass, const gf_glsl_variable *output)
{
    for (size_t i = 0; i < pass->target_count; i++) {
        const char *name = pass->targets[i].name;
        if (name && gf_text_equals(name, output->name))
            return i;
    }
    return GF_MAX_TARGETS;
}

static void place(gf_arena *arena, gf_outputs *outputs, unsigned *taken,
                  const gf_glsl_variable *output, size_t target)
{
    const size_t count =
        output->array_length ? (size_t)output->array_length : 1;
    for (size_t i = 0; i < count && target + i < GF_MAX_TARGETS; i++) {
        *taken |= 1U << (target + i);
        if (!output->referenced)
            continue;
        outputs->written_targets |= 1U << (target + i);
        if (output->base == GF_GLSL_FLOAT && output->rows == 4)
            outputs->colors[target + i] =
                output->array_length
                    ? gf_arena_format(arena, "%s[%zu]", output->driver_name, i)
                    : output->driver_name;
    }
    if (output->location < 0 && outputs->placed_count < GF_MAX_TARGETS)
        outputs->placed[outputs->placed_count++] =
            (gf_gl_output){output->driver_name, target};
}

static void place_declared(gf_arena *arena, const gf_glsl_variables *declared,
                           const gf_pass *pass, gf_outputs *outputs)
{
    unsigned taken = 0;
    for (size_t i = 0; i < declared->count; i++) {
        const gf_glsl_variable *output = &declared->items[i];
        if (output->location >= 0)
            place(arena, outputs, &taken, output, (size_t)output->location);
        else if (named_target(pass, output) < GF_MAX_TARGETS)
            place(arena, outputs, &taken, output, named_target(pass, output));
    }
    for (size_t i = 0; i < declared->count; i++) {
        const gf_glsl_variable *output = &declared->items[i];
        if (output->location >= 0 ||
            named_target(pass, output) < GF_MAX_TARGETS)
            continue;
        size_t target = 0;
        while (target + 1 < GF_MAX_TARGETS && taken >> target & 1)
            target++;
        place(arena, outputs, &taken, output, target);
    }
}

bool gf_linkage_place_outputs(gf_arena *arena, const gf_glsl *fragment,
                              const gf_pass *pass, const gf_draw *draw,
                              gf_outputs *outputs, gf_diags *diags)
{
    *outputs = (gf_outputs){0};
    place_declared(arena, &fragment->outputs, pass, outputs);
    if (gf_glsl_mentions(fragment, "gl_FragColor"))
        outputs->colors[0] = "gl_FragColor";
    const unsigned data = gf_glsl_subscripts(fragment, "gl_FragData");
    for (size_t i = 0; i < pass->target_count; i++) {
        if (data >> i & 1)
            outputs->colors[i] = gf_arena_format(arena, "gl_FragData[%zu]", i);
        if (outputs->colors[i])
            outputs->written_targets |= 1U << i;
    }

    for (size_t i = 0; i < fragment->outputs.count; i++) {
        const gf_glsl_variable *output = &fragment->outputs.items[i];
        if (output->referenced && output->base != GF_GLSL_FLOAT)
            return GF_FAIL(
                diags, GF_DIAG_SHADER, output->span,
                "a target holds colours, so '%s' cannot be of type %s",
                output->name, output->type_name);
    }
    outputs->written_targets &= (1U << pass->target_count) - 1;
    if (outputs->written_targets || draw->depth_write ||
        gf_glsl_mentions(fragment, "discard"))
        return true;
    gf_error(diags, GF_DIAG_SHADER, gf_linkage_fragment_span(draw),
             "this shader writes to none of the pass's targets");
    gf_hint(diags, "write gl_FragColor, or an `out vec4` at location 0");
    return false;
}
