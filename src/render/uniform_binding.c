#include "render/uniform_binding.h"

#include "render/bindings.h"

#include <math.h>

static bool is_sampler(const gf_glsl_variable *variable)
{
    return variable->base == GF_GLSL_SAMPLER_2D ||
           variable->base == GF_GLSL_SAMPLER_3D ||
           variable->base == GF_GLSL_SAMPLER_CUBE;
}

static size_t components_of(const gf_glsl_variable *variable)
{
    return is_sampler(variable)
               ? 1
               : (size_t)variable->rows * (size_t)variable->columns;
}

size_t gf_uniform_binding_value_count(const gf_uniform_binding *binding)
{
    return (size_t)binding->count * components_of(binding->variable);
}

static bool drops_alpha(const gf_uniform_binding *binding)
{
    return binding->value->colors && components_of(binding->variable) == 3;
}

/* A value that depends on time is rounded down; a constant must be whole. */
static bool convert_to_integer(const gf_uniform_binding *binding,
                               const gf_number *number, double *value,
                               gf_diags *diags)
{
    const gf_glsl_variable *variable = binding->variable;
    if (variable->base != GF_GLSL_INT && variable->base != GF_GLSL_UINT)
        return true;
    const bool is_signed = variable->base == GF_GLSL_INT;
    const double whole = floor(*value + 1e-9);
    if (whole < (is_signed ? INT32_MIN : 0) ||
        whole > (is_signed ? INT32_MAX : UINT32_MAX) ||
        (!number->formula && *value - whole > 1e-9))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, binding->value->value_span,
                       "'%s' is of type %s, which cannot hold %.12g",
                       variable->name, variable->type_name, *value);
    *value = whole;
    return true;
}

bool gf_uniform_binding_evaluate(gf_uniform_binding *binding, double seconds,
                                 gf_diags *diags)
{
    const bool skips = drops_alpha(binding);
    for (size_t i = 0, count = gf_uniform_binding_value_count(binding);
         i < count; i++) {
        const size_t index = skips ? i + i / 3 : i;
        if (index >= binding->value->count)
            break;
        const gf_number *number = &binding->value->numbers[index];
        if (!gf_numbers_at(number, 1, seconds, &binding->values[i], diags) ||
            !convert_to_integer(binding, number, &binding->values[i], diags))
            return false;
    }
    return true;
}

static bool check_number_count(const gf_uniform_binding *binding, bool lenient,
                               gf_diags *diags)
{
    const gf_uniform *value = binding->value;
    const size_t given =
        drops_alpha(binding) ? value->count / 4 * 3 : value->count;
    const size_t needed = gf_uniform_binding_value_count(binding);
    /* A web host cuts or pads its own values to whatever was declared. */
    if (given == needed || (lenient && value->optional))
        return true;
    char length[16] = "";
    if (binding->count > 1)
        snprintf(length, sizeof length, "[%d]", binding->count);
    return GF_FAIL(diags, GF_DIAG_BAD_VALUE, value->value_span,
                   "'%s' is of type %s%s and takes %zu number%s, not %zu",
                   value->name, binding->variable->type_name, length, needed,
                   needed == 1 ? "" : "s", given);
}

bool gf_uniform_binding_check(const gf_uniform_binding *binding, bool lenient,
                              gf_diags *diags)
{
    const gf_glsl_variable *variable = binding->variable;
    const gf_uniform *value = binding->value;
    const gf_span span =
        value->value_span.source ? value->value_span : variable->span;
    if (is_sampler(variable) != (value->kind == GF_UNIFORM_IMAGE))
        return GF_FAIL(
            diags, GF_DIAG_BAD_VALUE, span, "'%s' is of type %s and takes %s",
            value->name, variable->type_name,
            value->hides_image ? "an image, but this parameter hides the image "
                                 "of its name; rename one"
            : is_sampler(variable) ? "a texture or a pass"
                                   : "numbers, not an image");
    if (value->kind == GF_UNIFORM_NUMBERS)
        return check_number_count(binding, lenient, diags);
    if (value->kind == GF_UNIFORM_BINDING &&
        !gf_binding_fits(value->binding, variable))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, span,
                       "'%s' is of type %s, but its value is %s", value->name,
                       variable->type_name, gf_binding_type(value->binding));
    return true;
}

gf_uniform_binding_kind
gf_uniform_binding_kind_for(const gf_glsl_variable *variable,
                            const gf_uniform *value)
{
    if (is_sampler(variable))
        return GF_UNIFORM_BINDING_IMAGE;
    if (value && value->kind == GF_UNIFORM_BINDING)
        return GF_UNIFORM_BINDING_BINDING;
    return !value || gf_numbers_are_constant(value->numbers, value->count)
               ? GF_UNIFORM_BINDING_CONSTANT
               : GF_UNIFORM_BINDING_NUMBERS;
}

const gf_image_ref *gf_uniform_binding_image(const gf_uniform_binding *binding)
{
    if (binding->kind == GF_UNIFORM_BINDING_BINDING)
        return binding->value->binding == GF_BIND_IMAGE_SIZE
                   ? &binding->value->image
                   : NULL;
    return binding->kind == GF_UNIFORM_BINDING_IMAGE && binding->value
               ? &binding->value->image
               : NULL;
}
