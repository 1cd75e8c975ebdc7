#include "render/uniform_names.h"

#include "base/spell.h"
#include "base/text.h"
#include "render/standard_vertex.h"

#include <string.h>

static gf_glsl_variable *find_twin(const gf_glsl_variables *variables,
                                   size_t count, const gf_glsl_variable *wanted)
{
    for (size_t i = 0; i < count; i++) {
        if (gf_text_equals(variables->items[i].driver_name,
                           wanted->driver_name) &&
            gf_text_equals(variables->items[i].name, wanted->name))
            return &variables->items[i];
    }
    return NULL;
}

static void merge_stage(gf_arena *arena, gf_glsl_variables *all,
                        const gf_glsl *stage)
{
    const size_t earlier = all->count;
    for (size_t i = 0; stage && i < stage->uniforms.count; i++) {
        const gf_glsl_variable *variable = &stage->uniforms.items[i];
        gf_glsl_variable *twin = find_twin(all, earlier, variable);
        if (!twin) {
            *GF_PUSH(arena, all) = *variable;
            continue;
        }
        twin->referenced |= variable->referenced;
        twin->initialised |= variable->initialised;
        twin->read |= variable->read;
        twin->written |= variable->written;
    }
}

gf_glsl_variables gf_uniforms_merge(gf_arena *arena,
                                    const gf_glsl *const stages[GF_STAGE_COUNT])
{
    gf_glsl_variables all = {0};
    /* Backwards, since the vertex stage may be generated. */
    for (size_t stage = GF_STAGE_COUNT; stage-- > 0;)
        merge_stage(arena, &all, stages[stage]);
    return all;
}

/* Tells whether `name` is `head`, or a member or an element of it. */
static bool is_within(const char *name, const char *head)
{
    return gf_text_starts(name, head) && strchr(".[", name[strlen(head)]);
}

/* Returns NULL unless `name` starts with that of the variable's block. */
static const char *by_instance(gf_arena *arena, const char *name,
                               const gf_glsl_variable *variable)
{
    if (!variable->block_name || !is_within(name, variable->block_name))
        return NULL;
    const char *rest = name + strlen(variable->block_name);
    if (variable->instance_name)
        return gf_arena_format(arena, "%s%s", variable->instance_name, rest);
    return *rest == '.' ? rest + 1 : NULL;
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

/* Two stages may give one block different instance names. */
static bool add_by_block(gf_arena *arena, gf_uniforms *values,
                         const gf_uniform *value,
                         const gf_glsl_variables *variables)
{
    gf_uniform renamed = *value;
    for (size_t i = 0; i < variables->count; i++) {
        const gf_glsl_variable *variable = &variables->items[i];
        const char *name = by_instance(arena, value->name, variable);
        if (!name || gf_text_equals(name, renamed.name) ||
            !(is_within(name, variable->name) ||
              is_within(variable->name, name)))
            continue;
        renamed.name = name;
        add_value(arena, values, &renamed, variables);
    }
    return renamed.name != value->name;
}

static bool names_a_variable(const char *name,
                             const gf_glsl_variables *variables)
{
    for (size_t i = 0; i < variables->count; i++) {
        if (is_within(name, variables->items[i].name))
            return true;
    }
    return false;
}

gf_uniforms gf_uniforms_rename(gf_arena *arena, const gf_uniforms *values,
                               const gf_glsl_variables *variables)
{
    bool plain = true;
    for (size_t i = 0; plain && i < variables->count; i++)
        plain = !variables->items[i].block_name &&
                !strchr(variables->items[i].name, '[');
    if (plain)
        return *values;
    gf_uniforms renamed = {0};
    for (size_t i = 0; i < values->count; i++) {
        const gf_uniform *value = &values->items[i];
        if (!add_by_block(arena, &renamed, value, variables) ||
            names_a_variable(value->name, variables))
            add_value(arena, &renamed, value, variables);
    }
    return renamed;
}

void gf_uniform_report_unclaimed(const gf_uniform *value,
                                 const gf_glsl_variables *variables,
                                 gf_diags *diags)
{
    gf_error(diags, GF_DIAG_UNKNOWN_NAME, value->span,
             "the shaders declare no uniform '%s'", value->name);
    gf_spell spell = {.word = value->name};
    for (size_t i = 0; i < variables->count; i++) {
        const gf_glsl_variable *variable = &variables->items[i];
        if (is_within(variable->name, value->name) ||
            (variable->block_name &&
             gf_text_equals(variable->block_name, value->name))) {
            gf_hint(diags, "it has members: give them by name, as in '%s'%s",
                    variable->name,
                    value->kind == GF_UNIFORM_BUFFER
                        ? "; only a storage block takes a buffer"
                        : "");
            return;
        }
        if (!gf_standard_vertex_value(variable->name))
            gf_spell_offer(&spell, variable->name);
    }
    gf_spell_hint(&spell, diags);
}
