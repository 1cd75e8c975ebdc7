#include "render/plan.h"

#include "render/alpha.h"
#include "render/bindings.h"

typedef struct {
    gf_plan plan;
    const gf_scene *scene;
    const gf_world *world;
    const gf_programs *programs;
    gf_arena *arena;
} planner;

static bool samples_a_pass(const gf_uniform_binding *binding)
{
    const gf_image_ref *image = gf_uniform_binding_image(binding);
    return gf_uniform_binding_reads_image(binding) &&
           (image->kind == GF_IMAGE_PASS || image->kind == GF_IMAGE_PASS_DEPTH);
}

bool gf_filter_needs_mipmaps(const gf_filter_needs *needs,
                             const gf_gl_texture_desc *image)
{
    return needs->mipmaps ||
           (needs->smallest_frame.width &&
            gf_gl_texture_exceeds(image, needs->smallest_frame));
}

static void note_filter(gf_filter_needs *needs, const gf_image_ref *image)
{
    const gf_size known = needs->smallest_frame, frame = image->frame_size;
    needs->mipmaps |= image->sampling.filter == GF_FILTER_MIPMAP;
    if (image->sampling.filter == GF_FILTER_DOWNSCALE &&
        (!known.width ||
         frame.width * frame.height < known.width * known.height))
        needs->smallest_frame = frame;
}

static void note_binding(gf_plan *plan, const gf_uniform_binding *binding)
{
    const gf_image_ref *image = gf_uniform_binding_image(binding);
    if (image && image->kind == GF_IMAGE_TEXTURE) {
        gf_texture_plan *source = &plan->textures[image->index];
        source->as_stored |= !image->premultiplied_copy;
        source->premultiplied_copy |= image->premultiplied_copy;
        if (binding->kind == GF_UNIFORM_BINDING_IMAGE)
            note_filter(&source->filters, image);
    } else if (image && samples_a_pass(binding)) {
        gf_pass_plan *source = &plan->passes[image->index];
        source->history |= image->previous;
        source->premultiplied_copy |= image->premultiplied_copy;
        if (image->kind == GF_IMAGE_PASS_DEPTH)
            source->depth_read = true;
        else
            note_filter(&source->filters[image->target], image);
    }
}

static bool is_buffer(const gf_uniform_binding *binding)
{
    return binding->kind == GF_UNIFORM_BINDING_BUFFER && binding->value;
}

static void note_buffer(planner *p, size_t pass,
                        const gf_uniform_binding *binding)
{
    const size_t index = binding->value->buffer;
    gf_pass_plan *plan = &p->plan.passes[pass];
    p->plan.buffers[index].storage = true;
    if (!binding->variable->written)
        return;
    p->plan.buffers[index].written = true;
    for (size_t i = 0; i < plan->written_buffers.count; i++) {
        if (plan->written_buffers.items[i] == index)
            return;
    }
    *GF_PUSH(p->arena, &plan->written_buffers) = index;
}

static void note_reads(planner *p, size_t index)
{
    const gf_pass *pass = &p->scene->passes.items[index];
    p->plan.passes[index].depth_read |= pass->depth_shown;
    if (pass->depth_from.name)
        p->plan.passes[pass->depth_from.index].depth_read = true;
    const gf_pass *source = &p->scene->passes.items[pass->clear_pass];
    if (pass->clear_kind == GF_CLEAR_PASS && !source->premultiplied &&
        gf_alpha_multiplies(p->scene, pass)) {
        p->plan.passes[index].starts_premultiplied = true;
        p->plan.passes[pass->clear_pass].premultiplied_copy = true;
    }
    if ((pass->clear_kind == GF_CLEAR_PREVIOUS ||
         pass->clear_kind == GF_CLEAR_BEFORE_PREVIOUS) &&
        !p->plan.passes[index].covered)
        p->plan.passes[index].history = true;
    for (size_t d = 0; d < pass->draws.count; d++) {
        const gf_uniform_bindings *bindings =
            &p->programs->calls[index][d].bindings;
        for (size_t b = 0; b < bindings->list.count; b++) {
            const gf_uniform_binding *binding = &bindings->list.items[b];
            if (is_buffer(binding))
                note_buffer(p, index, binding);
            else
                note_binding(&p->plan, binding);
        }
    }
}

static bool covers(const gf_draw_call *call)
{
    const gf_draw *draw = call->draw;
    const gf_glsl *fragment = call->shaders.fragment;
    return gf_draw_call_replaces_target(call) && !draw->visible.formula &&
           draw->visible.constant != 0 &&
           !gf_glsl_mentions(fragment, "discard") &&
           !gf_glsl_mentions(fragment, "gl_FragData");
}

static bool image_is_still(const planner *p, const gf_uniform_binding *binding)
{
    const gf_image_ref *image = gf_uniform_binding_image(binding);
    if (samples_a_pass(binding))
        return !image->previous && p->plan.passes[image->index].still;
    return !image || image->kind != GF_IMAGE_TEXTURE ||
           !p->plan.textures[image->index].animated;
}

static bool binding_is_still(const planner *p, const gf_draw_call *call,
                             const gf_uniform_binding *binding)
{
    if (is_buffer(binding))
        return !p->plan.buffers[binding->value->buffer].written;
    if (binding->kind == GF_UNIFORM_BINDING_BINDING &&
        gf_binding_moves(p->world, p->scene, call->pass, call->draw,
                         binding->value))
        return false;
    return binding->kind != GF_UNIFORM_BINDING_TIME &&
           binding->kind != GF_UNIFORM_BINDING_NUMBERS &&
           image_is_still(p, binding);
}

static bool inputs_are_still(const planner *p, const gf_draw *draw)
{
    for (size_t i = 0; i < draw->attributes.count; i++) {
        const gf_vertex_input *input = &draw->attributes.items[i];
        if (input->source == GF_INPUT_BUFFER &&
            p->plan.buffers[input->buffer.index].written)
            return false;
    }
    return gf_vertex_inputs_are_still(&draw->attributes);
}

static bool call_is_still(const planner *p, const gf_draw_call *call)
{
    const gf_draw *draw = call->draw;
    if (!gf_numbers_are_constant(&draw->visible, 1))
        return false;
    if (draw->visible.constant == 0)
        return true;
    if (!gf_numbers_are_constant(draw->color, 4) ||
        !inputs_are_still(p, draw) || gf_world_draw_moves(p->world, draw) ||
        (gf_binding_follows_camera(GF_BIND_MODEL_VIEW, draw->kind) &&
         gf_world_camera_moves(p->world, &call->pass->camera)))
        return false;
    for (size_t i = 0; i < call->bindings.list.count; i++) {
        if (!binding_is_still(p, call, &call->bindings.list.items[i]))
            return false;
    }
    return true;
}

/* The passes before it have been decided. */
static void find_still_draws(const planner *p, size_t index)
{
    const gf_pass *pass = &p->scene->passes.items[index];
    gf_pass_plan *plans = p->plan.passes, *plan = &plans[index];
    plan->starts_still =
        !pass->tile && !plan->history &&
        gf_numbers_are_constant(pass->clear, 4) &&
        (!pass->depth_from.name || plans[pass->depth_from.index].still);
    for (size_t i = 0; i < gf_pass_source_count(pass); i++)
        plan->starts_still &= plans[pass->clear_pass + i].still;
    while (plan->starts_still && plan->still_draws < pass->draws.count &&
           call_is_still(p, &p->programs->calls[index][plan->still_draws]))
        plan->still_draws++;
    plan->still = plan->starts_still && plan->still_draws == pass->draws.count;
}

static void replay_sources(planner *p, size_t index)
{
    const gf_pass *pass = &p->scene->passes.items[index];
    for (size_t i = 0; i < gf_pass_source_count(pass); i++)
        p->plan.passes[pass->clear_pass + i].replayed = true;
    if (pass->depth_from.name)
        p->plan.passes[pass->depth_from.index].replayed = true;
    for (size_t d = 0; d < pass->draws.count; d++) {
        const gf_uniform_bindings *bindings =
            &p->programs->calls[index][d].bindings;
        for (size_t b = 0; b < bindings->list.count; b++) {
            const gf_uniform_binding *binding = &bindings->list.items[b];
            if (samples_a_pass(binding))
                p->plan.passes[binding->value->image.index].replayed = true;
        }
    }
}

gf_plan gf_plan_make(gf_arena *arena, const gf_scene *scene,
                     const gf_programs *programs)
{
    const size_t count = scene->passes.count;
    gf_pass_plan *passes = GF_NEW_ARRAY(arena, gf_pass_plan, count);
    planner p = {
        {passes, GF_NEW_ARRAY(arena, gf_texture_plan, scene->textures.count),
         GF_NEW_ARRAY(arena, gf_buffer_plan, scene->buffers.count), false},
        scene,
        NULL,
        programs,
        arena};
    for (size_t i = 0; i < count; i++) {
        const gf_pass *pass = &scene->passes.items[i];
        passes[i].covered = pass->has_no_picture ||
                            (pass->draws.count && covers(programs->calls[i]));
        note_reads(&p, i);
    }

    for (size_t i = count; i-- > 0;) {
        for (int level = 1; level < scene->passes.items[i].levels; level++)
            passes[i - (size_t)level].premultiplied_copy |=
                passes[i].premultiplied_copy;
        const bool has_state =
            passes[i].history || passes[i].written_buffers.count;
        passes[i].replayed |= has_state;
        p.plan.history |= has_state;
        if (passes[i].replayed)
            replay_sources(&p, i);
    }
    return p.plan;
}

void gf_plan_find_still_passes(gf_plan *plan, const gf_scene *scene,
                               const gf_world *world,
                               const gf_programs *programs)
{
    const planner p = {*plan, scene, world, programs, NULL};
    for (size_t i = 0; i < scene->passes.count; i++)
        find_still_draws(&p, i);
}
