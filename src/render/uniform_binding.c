#include "render/uniform_binding.h"

#include "render/bindings.h"

#include <math.h>
#include <string.h>

static size_t components_of(const gf_glsl_variable *variable)
{
    return (size_t)variable->rows * (size_t)variable->columns;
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

gf_uniform_binding gf_uniform_binding_copy(gf_arena *arena,
                                           const gf_uniform_binding *binding)
{
    const size_t count = gf_uniform_binding_value_count(binding);
    gf_uniform_binding copy = *binding;
    copy.values = memcpy(GF_NEW_ARRAY(arena, double, count), binding->values,
                         count * sizeof(double));
    return copy;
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

static gf_uniform_kind kind_taken(const gf_glsl_variable *variable)
{
    if (gf_glsl_is_sampler(variable->base) || variable->base == GF_GLSL_IMAGE)
        return GF_UNIFORM_IMAGE;
    if (variable->base == GF_GLSL_SAMPLER_STATE)
        return GF_UNIFORM_SAMPLER;
    return variable->base == GF_GLSL_BUFFER ? GF_UNIFORM_BUFFER
                                            : GF_UNIFORM_NUMBERS;
}

static bool check_kind(const gf_uniform_binding *binding, gf_span span,
                       gf_diags *diags)
{
    const gf_glsl_variable *variable = binding->variable;
    const gf_uniform *value = binding->value;
    const gf_uniform_kind taken = kind_taken(variable);
    if (taken ==
        (value->kind == GF_UNIFORM_BINDING ? GF_UNIFORM_NUMBERS : value->kind))
        return true;
    if (taken == GF_UNIFORM_BUFFER)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, span,
                       "'%s' is a storage block and takes the name of one of "
                       "the scene's `buffers`",
                       value->name);
    return GF_FAIL(
        diags, GF_DIAG_BAD_VALUE, span, "'%s' is of type %s and takes %s",
        value->name, variable->type_name,
        value->hides_image ? "an image, but this parameter hides the image "
                             "of its name; rename one"
        : taken == GF_UNIFORM_IMAGE ? "a texture or a pass"
        : taken == GF_UNIFORM_SAMPLER
            ? "a map such as { filter: nearest, wrap: repeat }"
        : value->kind == GF_UNIFORM_BUFFER ? "numbers, not a buffer"
                                           : "numbers, not an image");
}

bool gf_uniform_binding_check(const gf_uniform_binding *binding, bool lenient,
                              gf_diags *diags)
{
    const gf_glsl_variable *variable = binding->variable;
    const gf_uniform *value = binding->value;
    const gf_span span =
        value->value_span.source ? value->value_span : variable->span;
    if (!check_kind(binding, span, diags))
        return false;
    if (value->kind == GF_UNIFORM_NUMBERS)
        return check_number_count(binding, lenient, diags);
    if (value->kind == GF_UNIFORM_BINDING && !gf_binding_fits(value, variable))
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, span,
                       "'%s' is of type %s, but its value is %s", value->name,
                       variable->type_name, gf_binding_type(value));
    if (value->kind != GF_UNIFORM_IMAGE || !variable->written)
        return true;
    gf_error(diags, GF_DIAG_BAD_VALUE, span,
             "the shader writes to '%s', but an image that is given may only "
             "be read",
             value->name);
    gf_hint(diags, "a compute pass writes the image that has no value; "
                   "`clear: NAME` starts that as a copy of another pass");
    return false;
}

gf_uniform_binding_kind
gf_uniform_binding_kind_for(const gf_glsl_variable *variable,
                            const gf_uniform *value)
{
    if (gf_glsl_is_sampler(variable->base))
        return GF_UNIFORM_BINDING_IMAGE;
    if (variable->base == GF_GLSL_IMAGE)
        return GF_UNIFORM_BINDING_STORAGE_IMAGE;
    if (variable->base == GF_GLSL_BUFFER)
        return GF_UNIFORM_BINDING_BUFFER;
    if (value && value->kind == GF_UNIFORM_BINDING)
        return GF_UNIFORM_BINDING_BINDING;
    return !value || gf_numbers_are_constant(value->numbers, value->count)
               ? GF_UNIFORM_BINDING_CONSTANT
               : GF_UNIFORM_BINDING_NUMBERS;
}

bool gf_uniform_binding_reads_image(const gf_uniform_binding *binding)
{
    return binding->value && binding->value->kind == GF_UNIFORM_IMAGE;
}

const gf_image_ref *gf_uniform_binding_image(const gf_uniform_binding *binding)
{
    const bool measures = binding->kind == GF_UNIFORM_BINDING_BINDING &&
                          binding->value->binding == GF_BIND_IMAGE_SIZE;
    return measures || gf_uniform_binding_reads_image(binding)
               ? &binding->value->image
               : NULL;
}

bool gf_uniform_binding_may_move(const gf_uniform_binding *binding,
                                 const gf_draw *draw)
{
    const gf_uniform *value = binding->value;
    switch (binding->kind) {
    case GF_UNIFORM_BINDING_CONSTANT:
        return false;
    case GF_UNIFORM_BINDING_BINDING:
        return value->binding == GF_BIND_FRAME || value->other_camera ||
               gf_binding_follows_camera(value->binding, draw->kind);
    case GF_UNIFORM_BINDING_IMAGE:
    case GF_UNIFORM_BINDING_STORAGE_IMAGE:
        return value && value->image.kind != GF_IMAGE_TEXTURE;
    default:
        return true;
    }
}
