#include "render/uniform_bindings.h"

#include "base/path.h"
#include "base/text.h"
#include "render/bindings.h"
#include "render/resources.h"
#include "render/standard_vertex.h"
#include "render/uniform_names.h"
#include "scene/passes/draw.h"

#include <stdlib.h>
#include <string.h>

/* Far above what any driver takes, and small enough to allocate at once. */
enum { MAX_ELEMENTS = 1 << 16 };

typedef struct {
    gf_arena *arena;
    const gf_draw *draw;
    gf_uniform_bindings *bindings;
    gf_diags *diags;
    gf_uniforms values;
    bool *claimed;                                    /* for each of them */
    const gf_pass *compute_pass;                      /* or NULL */
    const gf_glsl_variable *pictures[GF_MAX_TARGETS]; /* of its targets */
} matcher;

static int length_of(const gf_glsl_variable *variable)
{
    return variable->array_length ? variable->array_length : 1;
}

static unsigned work_of(const gf_uniform *value)
{
    if (!value || value->kind != GF_UNIFORM_BINDING)
        return 0;
    if (value->binding == GF_BIND_JOINTS)
        return GF_SHADER_SKINS;
    return value->binding == GF_BIND_MATERIAL &&
                   value->property.kind == GF_PROPERTY_FACTOR &&
                   value->property.index == GF_FACTOR_BASE_COLOR
               ? GF_SHADER_COLORS
               : 0;
}

/* Returns an image as the variable's separate sampler, if any, would read it.
 */
static const gf_uniform *sample_with(const matcher *m,
                                     const gf_glsl_variable *variable,
                                     const gf_uniform *image)
{
    const gf_uniform *sampler =
        image && variable->texture.sampler
            ? gf_draw_uniform(m->draw, variable->texture.sampler)
            : NULL;
    if (!sampler || sampler->kind != GF_UNIFORM_SAMPLER)
        return image;
    gf_uniform *combined = GF_NEW(m->arena, gf_uniform);
    *combined = *image;
    gf_image_ref *read = &combined->image;
    const gf_filter filter = sampler->image.filter_given
                                 ? sampler->image.sampling.filter
                                 : read->sampling.filter;
    if (sampler->image.wrap_given)
        read->sampling = sampler->image.sampling;
    read->sampling.filter = filter;
    read->filter_given |= sampler->image.filter_given;
    read->wrap_given |= sampler->image.wrap_given;
    return combined;
}

/* With no value, the elements are zero. */
static bool add_binding(matcher *m, const gf_glsl_variable *variable, int first,
                        int count, const gf_uniform *value)
{
    value = sample_with(m, variable, value);
    gf_uniform_binding binding = {gf_uniform_binding_kind_for(variable, value),
                                  variable, first, count, .value = value};
    if (value &&
        !gf_uniform_binding_check(&binding, m->draw->lenient, m->diags))
        return false;
    if (!variable->referenced || variable->specialisation)
        return true;
    m->bindings->work |= work_of(value);
    binding.values = GF_NEW_ARRAY(m->arena, double,
                                  gf_uniform_binding_value_count(&binding));
    *GF_PUSH(m->arena, &m->bindings->list) = binding;
    return !value || binding.kind != GF_UNIFORM_BINDING_CONSTANT ||
           gf_uniform_binding_evaluate(&binding, 0, m->diags);
}

static bool fills_array(const gf_uniform *value,
                        const gf_glsl_variable *variable)
{
    if (value->kind != GF_UNIFORM_BINDING)
        return value->kind == GF_UNIFORM_NUMBERS;
    return value->binding == GF_BIND_JOINTS ||
           (variable->array_length == GF_CUBE_FACES &&
            gf_binding_follows_face(value->binding));
}

/* Tells whether `value` is for `variable`, and for which of its elements. */
static bool selects(const gf_uniform *value, const gf_glsl_variable *variable,
                    int *first, int *count)
{
    if (!gf_text_starts(value->name, variable->name))
        return false;
    const char *rest = value->name + strlen(variable->name);
    *first = 0;
    *count = !*rest && fills_array(value, variable) ? length_of(variable) : 1;
    if (*rest != '[')
        return !*rest;
    char *end;
    const long index = strtol(rest + 1, &end, 10);
    *first = (int)index;
    return gf_text_equals(end, "]") && index >= 0 &&
           index < variable->array_length;
}

static const gf_uniform *automatic_value(const char *name)
{
    static const gf_uniform values[] = {
        {"u_resolution", .kind = GF_UNIFORM_BINDING,
         .binding = GF_BIND_RESOLUTION},
        {"u_frame", .kind = GF_UNIFORM_BINDING, .binding = GF_BIND_FRAME},
    };
    for (size_t i = 0; i < GF_COUNT(values); i++) {
        if (gf_text_equals(name, values[i].name))
            return &values[i];
    }
    return gf_standard_vertex_value(name);
}

static bool add_time(matcher *m, const gf_glsl_variable *variable)
{
    if (variable->rows > 1 || variable->array_length ||
        (variable->base != GF_GLSL_FLOAT && variable->base != GF_GLSL_DOUBLE))
        return GF_FAIL(m->diags, GF_DIAG_BAD_VALUE, variable->span,
                       "'u_time' is of type %s, but its value is a float",
                       variable->type_name);
    *GF_PUSH(m->arena, &m->bindings->list) =
        (gf_uniform_binding){GF_UNIFORM_BINDING_TIME, variable, .count = 1,
                             .values = GF_NEW(m->arena, double)};
    return true;
}

static bool refuse_type(matcher *m, const gf_glsl_variable *variable)
{
    gf_error(m->diags, GF_DIAG_SHADER, variable->span,
             "nothing can supply '%s', which is of type %s", variable->name,
             variable->type_name);
    gf_hint(m->diags,
            gf_text_equals(variable->type_name, "atomic_uint")
                ? "keep a uint in a storage block, and count with atomicAdd()"
                : "a scene supplies scalars, vectors, float matrices, "
                  "storage blocks, sampler1D, sampler2DRect, and samplers "
                  "and images that are 2D, 2DArray, 3D or Cube");
    return false;
}

static bool report_missing_value(matcher *m, const gf_glsl_variable *variable,
                                 const char *name)
{
    gf_texels_shape shape;
    if (variable->texture.shape && !gf_resources_shape(variable, &shape))
        return refuse_type(m, variable);
    gf_error(m->diags, GF_DIAG_BAD_VALUE, variable->span,
             "the uniform '%s' has no value", name);
    const gf_source *scene = m->draw->label.span.source;
    if (variable->base == GF_GLSL_BUFFER)
        gf_hint(m->diags,
                "declare `buffers: { data: { size: BYTES } }` in the scene, "
                "and add `uniforms: { %s: data }`",
                name);
    else if (variable->base == GF_GLSL_IMAGE && variable->written)
        gf_hint(m->diags, "a shader may write only to a target of its compute "
                          "pass: the only one, or the one of the image's name");
    else if (scene && gf_path_is_scene(scene->path))
        gf_hint(m->diags, "give it one under `uniforms` in %s", scene->path);
    else
        gf_hint(m->diags,
                "give it one with --set %s=%s, or in a scene under `uniforms` "
                "or `with`",
                name,
                gf_uniform_binding_kind_for(variable, NULL) ==
                        GF_UNIFORM_BINDING_IMAGE
                    ? "FILE"
                    : "VALUE");
    return false;
}

/* Finds the target of a compute pass that an image with no value stands for. */
static bool find_target(const matcher *m, const gf_glsl_variable *variable,
                        size_t *target)
{
    const gf_pass *pass = m->compute_pass;
    if (!pass || variable->base != GF_GLSL_IMAGE || variable->array_length)
        return false;
    for (*target = 0; *target < pass->target_count; ++*target) {
        const char *name = pass->targets[*target].name;
        if (name ? gf_text_equals(name, variable->name) : variable->written)
            return true;
    }
    return false;
}

static bool add_target(matcher *m, const gf_glsl_variable *variable,
                       size_t target)
{
    if (m->pictures[target]) {
        gf_error(m->diags, GF_DIAG_BAD_VALUE, variable->span,
                 "neither '%s' nor '%s' has a value, and only one can be the "
                 "picture of the pass",
                 m->pictures[target]->name, variable->name);
        gf_hint(m->diags, "list both by name under `targets`");
        return false;
    }
    m->pictures[target] = variable;
    *GF_PUSH(m->arena, &m->bindings->list) =
        (gf_uniform_binding){GF_UNIFORM_BINDING_STORAGE_IMAGE,
                             variable,
                             .count = 1,
                             .values = GF_NEW(m->arena, double),
                             .is_target = true,
                             .target = target};
    return true;
}

/* For a uniform that the draw gives no value at all. */
static bool bind_by_default(matcher *m, const gf_glsl_variable *variable)
{
    if (variable->specialisation)
        return true;
    if (gf_text_equals(variable->name, "u_time"))
        return add_time(m, variable);
    const gf_uniform *value = automatic_value(variable->name);
    if (value)
        return add_binding(m, variable, 0, 1, value);
    size_t target;
    if (find_target(m, variable, &target))
        return add_target(m, variable, target);
    if (variable->initialised) {
        *GF_PUSH(m->arena, &m->bindings->left_alone) = variable;
        return true;
    }
    if (!m->draw->lenient)
        return report_missing_value(m, variable, variable->name);
    return add_binding(m, variable, 0, length_of(variable), NULL);
}

/* For the elements of an array that `given` leaves out. */
static bool bind_the_rest(matcher *m, const gf_glsl_variable *variable,
                          const bool *given)
{
    for (int i = 0; i < length_of(variable); i++) {
        if (given[i])
            continue;
        if (!m->draw->lenient)
            return report_missing_value(
                m, variable,
                gf_arena_format(m->arena, "%s[%d]", variable->name, i));
        if (!add_binding(m, variable, i, 1, NULL))
            return false;
    }
    return true;
}

static bool check_bindable(matcher *m, const gf_glsl_variable *variable)
{
    if (variable->array_length > MAX_ELEMENTS)
        return GF_FAIL(m->diags, GF_DIAG_LIMIT, variable->span,
                       "'%s' has more than %d elements", variable->name,
                       MAX_ELEMENTS);
    const bool double_matrix =
        variable->base == GF_GLSL_DOUBLE && variable->columns > 1;
    return !variable->referenced ||
           (variable->base != GF_GLSL_OTHER && !double_matrix) ||
           refuse_type(m, variable);
}

static bool bind_variable(matcher *m, const gf_glsl_variable *variable)
{
    const gf_uniforms *values = &m->values;
    const bool bindable = check_bindable(m, variable);
    bool *given = NULL, fits = true;
    for (size_t i = 0; i < values->count; i++) {
        int first, count;
        if (!selects(&values->items[i], variable, &first, &count))
            continue;
        m->claimed[i] = true;
        if (!bindable || variable->base == GF_GLSL_OTHER)
            continue;
        if (!given)
            given = GF_NEW_ARRAY(m->arena, bool, (size_t)length_of(variable));
        for (int element = first; element < first + count; element++)
            given[element] = true;
        fits &= add_binding(m, variable, first, count, &values->items[i]);
    }
    if (!bindable || !fits || !variable->referenced)
        return bindable && fits;
    return given ? bind_the_rest(m, variable, given)
                 : bind_by_default(m, variable);
}

bool gf_uniform_bindings_create(gf_arena *arena, gf_glsl_variables variables,
                                const gf_pass *pass, const gf_draw *draw,
                                gf_uniform_bindings *bindings, gf_diags *diags)
{
    gf_diags missing = {0};
    *bindings = (gf_uniform_bindings){0};
    matcher m = {arena,
                 draw,
                 bindings,
                 &missing,
                 gf_uniforms_rename(arena, &draw->uniforms, &variables),
                 .compute_pass = draw->kind == GF_DRAW_COMPUTE ? pass : NULL};
    m.claimed = GF_NEW_ARRAY(arena, bool, m.values.count);
    bool matched = true;
    for (size_t i = 0; i < variables.count; i++)
        matched &= bind_variable(&m, &variables.items[i]);

    /* A misspelt name comes first: it is why some uniform has no value. */
    for (size_t i = 0; i < m.values.count; i++) {
        const gf_uniform *value = &m.values.items[i];
        if (m.claimed[i] || value->optional || draw->lenient)
            continue;
        gf_uniform_report_unclaimed(value, &variables, diags);
        matched = false;
    }
    gf_diags_add_all(diags, &missing);
    gf_diags_clear(&missing);
    return matched;
}

void gf_uniform_bindings_locate(gf_arena *arena, gf_gl_program *linked,
                                const gf_uniform_bindings *matched,
                                gf_uniform_bindings *located)
{
    *located = (gf_uniform_bindings){.left_alone = matched->left_alone,
                                     .work = matched->work};
    int texture_units = 0, image_units = 0;
    for (size_t i = 0; i < matched->list.count; i++) {
        gf_uniform_binding *binding = &matched->list.items[i];
        binding->slot = gf_gl_program_uniform(linked, binding->variable,
                                              binding->first, binding->count);
        int *units = binding->kind == GF_UNIFORM_BINDING_IMAGE ? &texture_units
                     : binding->kind == GF_UNIFORM_BINDING_STORAGE_IMAGE
                         ? &image_units
                         : NULL;
        for (int e = 0; units && e < binding->slot.count; e++)
            binding->values[e] = (*units)++;
        if (binding->slot.count)
            *GF_PUSH(arena, &located->list) = *binding;
    }
}

void gf_uniform_bindings_prefetch(const gf_uniform_bindings *bindings)
{
    for (size_t i = 0; i < bindings->list.count; i++) {
        const gf_uniform_binding *binding = &bindings->list.items[i];
        __builtin_prefetch(binding->values);
        if (!binding->value)
            continue;
        __builtin_prefetch(&binding->value->kind);
        __builtin_prefetch(&binding->value->image.sampling);
        __builtin_prefetch(&binding->value->binding);
    }
}
