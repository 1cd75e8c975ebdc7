#include "render/specialise.h"

#include "base/text.h"
#include "render/uniform_binding.h"
#include "scene/passes/draw.h"

#include <stdlib.h>
#include <string.h>

/* OpenGL links blocks by name, and refuses a name with two meanings. */
static bool bindings_clash(const gf_glsl *a, const gf_glsl *b)
{
    for (size_t i = 0; a && b && i < a->uniforms.count; i++) {
        const gf_glsl_variable *x = &a->uniforms.items[i];
        for (size_t j = 0; x->binding >= 0 && j < b->uniforms.count; j++) {
            const gf_glsl_variable *y = &b->uniforms.items[j];
            if (y->binding >= 0 && x->binding != y->binding && x->block_name &&
                y->block_name && gf_text_equals(x->block_name, y->block_name))
                return true;
        }
    }
    return false;
}

static bool is_vulkan(const gf_stages *shaders)
{
    for (gf_stage stage = 0; stage < GF_STAGE_COUNT; stage++) {
        if (shaders->stages[stage] && shaders->stages[stage]->vulkan)
            return true;
    }
    return bindings_clash(shaders->vertex, shaders->fragment);
}

static bool read_constant(const gf_glsl_variable *variable,
                          const gf_uniform *value, double *result,
                          gf_diags *diags)
{
    gf_uniform_binding binding = {gf_uniform_binding_kind_for(variable, value),
                                  variable, .count = 1, .value = value};
    binding.values = result;
    if (!gf_uniform_binding_check(&binding, false, diags))
        return false;
    if (binding.kind != GF_UNIFORM_BINDING_CONSTANT)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, value->value_span,
                       "'%s' is a specialisation constant, so its value must "
                       "be a number that never changes",
                       value->name);
    return gf_uniform_binding_evaluate(&binding, 0, diags);
}

/* Returns one more than the highest subscript that has a value. */
static double count_elements(const gf_uniforms *values, const char *name)
{
    long count = 0;
    for (size_t i = 0; i < values->count; i++) {
        const char *given = values->items[i].name;
        if (!gf_text_starts(given, name) || given[strlen(name)] != '[')
            continue;
        const long index = strtol(given + strlen(name) + 1, NULL, 10);
        if (index >= count && index < (long)values->count)
            count = index + 1;
    }
    return (double)count;
}

static const gf_glsl *specialise(gf_inputs *inputs, const gf_draw *draw,
                                 const gf_glsl *shader, gf_diags *diags)
{
    gf_arena *arena = &inputs->arena;
    gf_glsl_constants constants = {0};
    for (size_t i = 0; i < shader->uniforms.count; i++) {
        const gf_glsl_variable *variable = &shader->uniforms.items[i];
        const gf_uniform *value = variable->specialisation
                                      ? gf_draw_uniform(draw, variable->name)
                                      : NULL;
        if (!value && !variable->open_array)
            continue;
        double *number = GF_NEW(arena, double);
        if (!value)
            *number = count_elements(&draw->uniforms, variable->open_array);
        else if (!read_constant(variable, value, number, diags))
            return NULL;
        *GF_PUSH(arena, &constants) = (gf_glsl_constant){
            value ? variable->name : variable->open_array, number};
    }
    return gf_glsl_specialise(inputs, shader, constants, diags);
}

bool gf_stages_specialise(gf_inputs *inputs, const gf_draw *draw,
                          gf_stages *shaders, gf_diags *diags)
{
    if (!is_vulkan(shaders))
        return true;
    for (gf_stage stage = 0; stage < GF_STAGE_COUNT; stage++) {
        const gf_glsl **shader = &shaders->stages[stage];
        if (!*shader)
            continue;
        /* Only as Vulkan's does a stage list all that it needs. */
        *shader =
            gf_glsl_specialise(inputs, *shader, (gf_glsl_constants){0}, diags);
        *shader = *shader ? specialise(inputs, draw, *shader, diags) : NULL;
        if (!*shader)
            return false;
    }
    return true;
}
