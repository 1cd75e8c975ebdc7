#include "render/uniform_bindings.h"

#include "base/path.h"
#include "base/spell.h"
#include "base/text.h"
#include "render/standard_vertex.h"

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
    bool *claimed; /* for each of them */
} matcher;

static int length_of(const gf_glsl_variable *variable)
{
    return variable->array_length ? variable->array_length : 1;
}

/* With no value, the elements are zero. */
static bool add_binding(matcher *m, const gf_glsl_variable *variable, int first,
                        int count, const gf_uniform *value)
{
    gf_uniform_binding binding = {gf_uniform_binding_kind_for(variable, value),
                                  variable, first, count, .value = value};
    if (value &&
        !gf_uniform_binding_check(&binding, m->draw->lenient, m->diags))
        return false;
    if (!variable->referenced)
        return true;
    binding.values = GF_NEW_ARRAY(m->arena, double,
                                  gf_uniform_binding_value_count(&binding));
    *GF_PUSH(m->arena, &m->bindings->list) = binding;
    return !value || binding.kind != GF_UNIFORM_BINDING_CONSTANT ||
           gf_uniform_binding_evaluate(&binding, 0, m->diags);
}

/* Tells whether `value` is for `variable`, and for which of its elements. */
static bool selects(const gf_uniform *value, const gf_glsl_variable *variable,
                    int *first, int *count)
{
    if (!gf_text_starts(value->name, variable->name))
        return false;
    const char *rest = value->name + strlen(variable->name);
    *first = 0;
    *count =
        !*rest && value->kind == GF_UNIFORM_NUMBERS ? length_of(variable) : 1;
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

static bool report_missing_value(matcher *m, const gf_glsl_variable *variable,
                                 const char *name)
{
    gf_error(m->diags, GF_DIAG_BAD_VALUE, variable->span,
             "the uniform '%s' has no value", name);
    const gf_source *scene = m->draw->label.span.source;
    if (scene && gf_path_is_scene(scene->path))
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

/* For a uniform that the draw gives no value at all. */
static bool bind_by_default(matcher *m, const gf_glsl_variable *variable)
{
    if (gf_text_equals(variable->name, "u_time"))
        return add_time(m, variable);
    const gf_uniform *value = automatic_value(variable->name);
    if (value)
        return add_binding(m, variable, 0, 1, value);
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
    if (!variable->referenced ||
        (variable->base != GF_GLSL_OTHER && !double_matrix))
        return true;
    gf_error(m->diags, GF_DIAG_SHADER, variable->span,
             "nothing can supply '%s', which is of type %s", variable->name,
             variable->type_name);
    gf_hint(m->diags, "a scene supplies scalars, vectors, float matrices, "
                      "sampler2D, sampler3D and samplerCube");
    return false;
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

static gf_glsl_variable *find_variable(const gf_glsl_variables *variables,
                                       size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (gf_text_equals(variables->items[i].name, name))
            return &variables->items[i];
    }
    return NULL;
}

/* The two stages have one set of uniforms between them. */
static gf_glsl_variables merge_uniforms(gf_arena *arena, gf_shader_pair shaders)
{
    gf_glsl_variables all = {0};
    const gf_glsl_variables *first = &shaders.fragment->uniforms;
    for (size_t i = 0; i < first->count; i++)
        *GF_PUSH(arena, &all) = first->items[i];
    for (size_t i = 0; i < shaders.vertex->uniforms.count; i++) {
        const gf_glsl_variable *variable = &shaders.vertex->uniforms.items[i];
        gf_glsl_variable *twin =
            find_variable(&all, first->count, variable->name);
        if (twin) {
            twin->referenced |= variable->referenced;
            twin->initialised |= variable->initialised;
        } else {
            *GF_PUSH(arena, &all) = *variable;
        }
    }
    return all;
}

/* Tells whether the variable is an inner array of the array of arrays `name`.
 */
static bool is_row_of(const gf_glsl_variable *variable, const char *name)
{
    const size_t length = strlen(name);
    return gf_text_starts(variable->name, name) &&
           variable->name[length] == '[' &&
           !strchr(variable->name + length, '.');
}

/* Adds the value; for an array of arrays, an equal share for each inner one. */
static void add_value(gf_arena *arena, gf_uniforms *values,
                      const gf_uniform *value,
                      const gf_glsl_variables *variables)
{
    size_t rows = 0;
    for (size_t i = 0; i < variables->count; i++)
        rows += is_row_of(&variables->items[i], value->name);
    if (!rows || value->kind != GF_UNIFORM_NUMBERS || value->count % rows) {
        *GF_PUSH(arena, values) = *value;
        return;
    }
    gf_uniform share = *value;
    share.count /= rows;
    for (size_t i = 0; i < variables->count; i++) {
        if (!is_row_of(&variables->items[i], value->name))
            continue;
        share.name = variables->items[i].name;
        *GF_PUSH(arena, values) = share;
        share.numbers += share.count;
    }
}

static void report_unclaimed(const gf_uniform *value,
                             const gf_glsl_variables *variables,
                             gf_diags *diags)
{
    gf_error(diags, GF_DIAG_UNKNOWN_NAME, value->span,
             "the shaders declare no uniform '%s'", value->name);
    gf_spell spell = {.word = value->name};
    for (size_t i = 0; i < variables->count; i++) {
        const gf_glsl_variable *variable = &variables->items[i];
        const size_t length = strlen(value->name);
        if (gf_text_starts(variable->name, value->name) &&
            strchr(".[", variable->name[length])) {
            gf_hint(diags, "it has members: give them by name, as in '%s'",
                    variable->name);
            return;
        }
        if (!gf_standard_vertex_value(variable->name))
            gf_spell_offer(&spell, variable->name);
    }
    gf_spell_hint(&spell, diags);
}

bool gf_uniform_bindings_match(gf_arena *arena, gf_shader_pair shaders,
                               const gf_draw *draw,
                               gf_uniform_bindings *bindings, gf_diags *diags)
{
    const gf_glsl_variables variables = merge_uniforms(arena, shaders);
    gf_diags missing = {0};
    *bindings = (gf_uniform_bindings){0};
    matcher m = {arena, draw, bindings, .diags = &missing};
    for (size_t i = 0; i < draw->uniforms.count; i++)
        add_value(arena, &m.values, &draw->uniforms.items[i], &variables);
    m.claimed = GF_NEW_ARRAY(arena, bool, m.values.count);
    bool matched = true;
    for (size_t i = 0; i < variables.count; i++)
        matched &= bind_variable(&m, &variables.items[i]);

    /* A misspelt name comes first: it is why some uniform has no value. */
    for (size_t i = 0; i < m.values.count; i++) {
        const gf_uniform *value = &m.values.items[i];
        if (m.claimed[i] || value->optional || draw->lenient)
            continue;
        report_unclaimed(value, &variables, diags);
        matched = false;
    }
    gf_diags_add_all(diags, &missing);
    gf_diags_clear(&missing);
    return matched;
}
