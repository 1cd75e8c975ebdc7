#include "render/resources.h"

#include "render/alignment.h"

#include <assert.h>

static bool samples_the_mesh(const gf_uniform_binding *binding)
{
    return binding->value && gf_uniform_binding_image(binding) &&
           binding->value->image.kind == GF_IMAGE_MESH_TEXTURE;
}

/* For its size alone, a pass's first target stands for all its buffers: the
 * others may not exist. */
const gf_gl_texture *gf_resources_texture(const gf_executor *executor,
                                          const gf_draw_call *call,
                                          const gf_uniform_binding *binding)
{
    if (binding->is_target)
        return &executor
                    ->render_targets[call->pass - executor->scene->passes.items]
                    .current.colors[binding->target];
    const gf_image_ref *image = gf_uniform_binding_image(binding);
    if (!image || samples_the_mesh(binding))
        return NULL;
    if (image->kind == GF_IMAGE_TEXTURE)
        return gf_uploads_texture(executor->uploads, image);
    const gf_render_target *render_target =
        &executor->render_targets[image->index];
    if (!gf_uniform_binding_reads_image(binding))
        return render_target->current.colors;
    const gf_buffers *buffers =
        image->previous ? &render_target->previous : &render_target->current;
    if (image->premultiplied_copy)
        buffers = image->previous ? &render_target->previous_copy
                                  : &render_target->current_copy;
    return image->kind == GF_IMAGE_PASS_DEPTH ? &buffers->depth
                                              : &buffers->colors[image->target];
}

typedef struct {
    const gf_executor *executor;
    gf_draw_context *context;
    const gf_draw_call *call;
    gf_diags *diags;
} binder;

static const gf_gl_texture *mesh_texture(const binder *b,
                                         const gf_image_ref *image)
{
    return gf_uploads_material_texture(
        b->executor->uploads, b->context->part, image->property,
        image->premultiplied_copy, b->call->draw->label.span, b->diags);
}

/* Returns NULL for a binding that has none. */
static const gf_gl_texture *texture_of(const binder *b,
                                       const gf_uniform_binding *binding)
{
    return samples_the_mesh(binding)
               ? mesh_texture(b, &binding->value->image)
               : gf_resources_texture(b->executor, b->call, binding);
}

static void bind_sampler(const binder *b, const gf_uniform_binding *binding)
{
    const gf_gl_texture *texture = texture_of(b, binding);
    gf_gl_texture black = {0};
    if (!texture)
        gf_resources_shape(binding->variable, &black.desc.shape);
    gf_image_ref read =
        texture && binding->value ? binding->value->image : (gf_image_ref){0};
    if (samples_the_mesh(binding))
        read.sampling =
            gf_material_sampling(b->context->part, read.property.index, &read);
    read.sampling.compare = binding->variable->texture.shadow;
    if (gf_alignment_holds(b->executor, b->call, binding))
        read.sampling.filter = GF_FILTER_NEAREST;
    for (int i = 0; i < binding->slot.count; i++)
        gf_gl_texture_bind(b->executor->gl, (int)binding->values[i],
                           texture ? texture : &black, read.sampling,
                           read.frame_size);
}

static void bind_storage_image(const binder *b,
                               const gf_uniform_binding *binding)
{
    static const gf_gl_texture none = {0};
    const gf_gl_texture *texture = texture_of(b, binding);
    for (int i = 0; i < binding->slot.count; i++)
        gf_gl_texture_bind_image(b->executor->gl, (int)binding->values[i],
                                 texture ? texture : &none, binding->is_target);
}

static void bind_buffer(const binder *b, const gf_uniform_binding *binding)
{
    gf_gl_program *program = b->call->program->linked;
    if (binding->value)
        gf_gl_program_set_storage(
            program, &binding->slot,
            b->executor->buffers[binding->value->buffer].name);
    else
        gf_gl_program_zero_storage(program, &binding->slot);
}

static bool check_joints(const gf_uniform_binding *binding,
                         const gf_geometry *part, gf_diags *diags)
{
    return binding->kind != GF_UNIFORM_BINDING_BINDING ||
           binding->value->binding != GF_BIND_JOINTS ||
           part->joint_count <= (size_t)binding->count ||
           GF_FAIL(diags, GF_DIAG_BAD_VALUE, binding->value->value_span,
                   "'%s' has room for %d joint%s, but the mesh has %zu",
                   binding->value->name, binding->count,
                   binding->count == 1 ? "" : "s", part->joint_count);
}

static bool evaluate_binding(const binder *b, const gf_uniform_binding *binding)
{
    const gf_uniform *value = binding->value;
    const gf_pass *pass = b->call->pass;
    gf_draw_context context = *b->context;
    if (value->other_camera) {
        pass = &b->executor->scene->passes.items[value->camera_pass];
        context.kind = GF_DRAW_MESH;
        if (!gf_world_view(b->executor->world, &pass->camera,
                           pass->tile ? pass->tile->whole : pass->size,
                           &context.view, b->diags))
            return false;
    }
    const gf_gl_texture *texture = texture_of(b, binding);
    const gf_glsl_variable *variable = binding->variable;
    const bool by_face = variable->array_length == GF_CUBE_FACES;
    double *values = binding->values;
    for (int i = 0; i < binding->slot.count; i++) {
        if (pass->cube && (by_face || value->other_camera))
            gf_view_turn_to_face(&context.view,
                                 by_face ? binding->first + i : context.face);
        gf_binding_evaluate(&context, value, texture ? &texture->desc : NULL,
                            variable, i, values);
        values += (ptrdiff_t)variable->rows * variable->columns;
    }
    return check_joints(binding, context.part, b->diags);
}

static bool apply_binding(const binder *b, gf_uniform_binding *binding)
{
    bool valid = true;
    switch (binding->kind) {
    case GF_UNIFORM_BINDING_CONSTANT:
        break;
    case GF_UNIFORM_BINDING_NUMBERS:
        valid =
            gf_uniform_binding_evaluate(binding, b->context->seconds, b->diags);
        break;
    case GF_UNIFORM_BINDING_TIME:
        binding->values[0] = b->context->seconds;
        break;
    case GF_UNIFORM_BINDING_BINDING:
        assert(binding->value);
        valid = evaluate_binding(b, binding);
        break;
    case GF_UNIFORM_BINDING_IMAGE:
        bind_sampler(b, binding);
        break;
    case GF_UNIFORM_BINDING_STORAGE_IMAGE:
        bind_storage_image(b, binding);
        break;
    case GF_UNIFORM_BINDING_BUFFER:
        bind_buffer(b, binding);
        return true;
    }
    gf_gl_program_set(b->call->program->linked, &binding->slot,
                      binding->values);
    return valid;
}

/* Storing a part's texture may have unbound any image. */
static bool differs_between_parts(const gf_uniform_binding *binding)
{
    return gf_uniform_binding_image(binding) ||
           binding->kind == GF_UNIFORM_BINDING_IMAGE ||
           (binding->kind == GF_UNIFORM_BINDING_BINDING && binding->value &&
            (binding->value->binding == GF_BIND_MATERIAL ||
             binding->value->binding == GF_BIND_JOINTS));
}

bool gf_resources_bind(const gf_executor *executor, gf_draw_context *context,
                       const gf_draw_call *call, const gf_geometry *part,
                       bool first_part, gf_diags *diags)
{
    static const gf_geometry no_part = {0};
    const binder b = {executor, context, call, diags};
    gf_uniform_binding *bindings = call->bindings.list.items;
    context->part = part ? part : &no_part;
    for (size_t i = 0; i < call->bindings.list.count; i++) {
        if (samples_the_mesh(&bindings[i]) &&
            !mesh_texture(&b, &bindings[i].value->image))
            return false;
    }
    for (size_t i = 0; i < call->bindings.list.count; i++) {
        if ((first_part || differs_between_parts(&bindings[i])) &&
            !apply_binding(&b, &bindings[i]))
            return false;
    }
    gf_gl_program_commit(call->program->linked);
    return true;
}

bool gf_resources_dry_run(const gf_draw_call *call, const gf_drawable *drawable,
                          gf_diags *diags)
{
    bool valid = true;
    for (size_t i = 0; valid && i < call->bindings.list.count; i++) {
        gf_uniform_binding *binding = &call->bindings.list.items[i];
        valid = binding->kind != GF_UNIFORM_BINDING_NUMBERS ||
                gf_uniform_binding_evaluate(binding, 0, diags);
        for (size_t p = 0; valid && drawable->parts && p < drawable->part_count;
             p++)
            valid = check_joints(binding, &drawable->parts[p], diags);
    }
    return valid;
}
