#include "harness/run/buffer_view.h"

#include "base/spell.h"
#include "glsl/storage.h"
#include "harness/results/results_json.h"

#include <math.h>

json_t *gf_number_to_json(double value)
{
    if (isfinite(value))
        return json_real(value);
    if (isnan(value))
        return json_string("nan");
    return json_string(value > 0 ? "inf" : "-inf");
}

typedef struct {
    const gf_glsl *shader;
    const gf_glsl_variable *block;
} reader;

static const gf_glsl *shader_with(const gf_draw_call *call,
                                  const gf_glsl_variable *block)
{
    for (gf_stage stage = 0; stage < GF_STAGE_COUNT; stage++) {
        const gf_glsl *shader = call->shaders.stages[stage];
        for (size_t i = 0; shader && i < shader->uniforms.count; i++) {
            if (shader->uniforms.items[i].span.source == block->span.source &&
                shader->uniforms.items[i].span.offset == block->span.offset)
                return shader;
        }
    }
    return NULL;
}

/* The first block that writes the buffer, or else the first that reads it. */
static reader find_block(const gf_programs *programs, size_t buffer)
{
    reader found = {0};
    for (size_t p = 0; p < programs->list.count; p++) {
        const gf_program *program = programs->list.items[p];
        for (size_t c = 0; c < program->calls.count; c++) {
            const gf_draw_call *call = program->calls.items[c];
            for (size_t b = 0; b < call->matched.list.count; b++) {
                const gf_uniform_binding *binding =
                    &call->matched.list.items[b];
                if (binding->kind == GF_UNIFORM_BINDING_BUFFER &&
                    binding->value && binding->value->buffer == buffer &&
                    (!found.block ||
                     binding->variable->written > found.block->written))
                    found = (reader){shader_with(call, binding->variable),
                                     binding->variable};
            }
        }
    }
    return found;
}

static json_t *read_field(gf_renderer *renderer, size_t buffer,
                          const gf_storage_field *field, gf_diags *diags)
{
    json_t *value = json_array();
    for (size_t row = 0; row < (size_t)field->rows; row++) {
        union {
            double wide;
            float real;
            int32_t whole;
            uint32_t natural;
        } stored;
        if (!gf_renderer_read_buffer(
                renderer, buffer,
                field->offset_bytes + row * field->row_stride_bytes,
                field->base == GF_GLSL_DOUBLE ? sizeof(double) : sizeof(float),
                &stored, diags)) {
            json_decref(value);
            return NULL;
        }
        json_array_append_new(value, field->base == GF_GLSL_DOUBLE
                                         ? gf_number_to_json(stored.wide)
                                     : field->base == GF_GLSL_FLOAT
                                         ? gf_number_to_json(stored.real)
                                     : field->base == GF_GLSL_INT
                                         ? json_integer(stored.whole)
                                         : json_integer(stored.natural));
    }
    return json_pack("{so sI so}", "name", gf_results_text(field->name),
                     "offset", (json_int_t)field->offset_bytes, "value", value);
}

static json_t *read_buffer(gf_renderer *renderer, size_t buffer,
                           const gf_frame_list *elements, gf_arena *arena,
                           gf_diags *diags)
{
    const gf_executor *executor = gf_renderer_executor(renderer);
    const gf_buffer *desc = &executor->scene->buffers.items[buffer];
    const reader by = find_block(&executor->programs, buffer);
    if (!by.shader) {
        gf_error(diags, GF_DIAG_USAGE, desc->label.span,
                 "no storage block says what the buffer '%s' holds",
                 desc->label.name);
        gf_hint(diags, "a shader must use the block; for a film or a tiled "
                       "frame, inspect the shot's own "
                       "scene, or a smaller size");
        return NULL;
    }
    const gf_storage_fields fields = gf_storage_list(
        arena, by.shader, by.block,
        &(gf_storage_selection){desc->size_bytes, elements->items,
                                elements->count});
    json_t *members = json_array();
    for (size_t i = 0; i < fields.count; i++) {
        if (json_array_append_new(
                members,
                read_field(renderer, buffer, &fields.items[i], diags)) != 0) {
            json_decref(members);
            return NULL;
        }
    }
    return json_pack("{so sI so so}", "name", gf_results_text(desc->label.name),
                     "size", (json_int_t)desc->size_bytes, "block",
                     gf_results_text(by.block->name), "members", members);
}

json_t *gf_buffer_view(gf_renderer *renderer, const char *name,
                       const gf_frame_list *elements, gf_diags *diags)
{
    const gf_scene *scene = gf_renderer_executor(renderer)->scene;
    gf_arena arena = {0};
    const char **names =
        GF_NEW_ARRAY(&arena, const char *, scene->buffers.count + 1);
    for (size_t i = 0; i < scene->buffers.count; i++)
        names[i] = scene->buffers.items[i].label.name;
    const int buffer =
        gf_spell_choose(name, names, "buffer", GF_NOWHERE, diags);
    json_t *json = buffer < 0 ? NULL
                              : read_buffer(renderer, (size_t)buffer, elements,
                                            &arena, diags);
    gf_arena_clear(&arena);
    return json;
}
