#include "render/plan.h"

#include "render/alpha.h"
#include "render/bindings.h"

typedef struct {
    gf_plan plan;
    const gf_scene *scene;
    const gf_world *world;
    const gf_programs *programs;
} planner;

static bool samples_a_pass(const gf_feed *feed)
{
    const gf_image_ref *image = gf_feed_image(feed);
    return image && feed->kind == GF_FEED_IMAGE &&
           (image->kind == GF_IMAGE_PASS || image->kind == GF_IMAGE_PASS_DEPTH);
}

static void note_feed(gf_plan *plan, const gf_feed *feed)
{
    const gf_image_ref *image = gf_feed_image(feed);
    if (!image)
        return;
    const bool mipmaps = feed->kind == GF_FEED_IMAGE &&
                         image->sampling.filter == GF_FILTER_MIPMAP;
    if (image->kind == GF_IMAGE_TEXTURE) {
        plan->textures[image->index].used = true;
        plan->textures[image->index].mipmaps |= mipmaps;
    } else if (samples_a_pass(feed)) {
        gf_pass_plan *source = &plan->passes[image->index];
        source->history |= image->previous;
        if (image->kind == GF_IMAGE_PASS_DEPTH)
            source->depth_read = true;
        else
            source->mipmaps[image->target] |= mipmaps;
    }
}

static void note_reads(planner *p, size_t index)
{
    const gf_pass *pass = &p->scene->passes.items[index];
    if (pass->depth_from.name)
        p->plan.passes[pass->depth_from.index].depth_read = true;
    const gf_pass *source = &p->scene->passes.items[pass->clear_pass];
    if (pass->clear_kind == GF_CLEAR_PASS && !source->premultiplied &&
        gf_alpha_multiplies(p->scene, pass))
        p->plan.passes[index].straight_source = source;
    if (pass->clear_kind == GF_CLEAR_PREVIOUS && !p->plan.passes[index].covered)
        p->plan.passes[index].history = true;
    for (size_t d = 0; d < pass->draws.count; d++) {
        const gf_feeds *feeds = &p->programs->steps[index][d].feeds;
        for (size_t f = 0; f < feeds->list.count; f++)
            note_feed(&p->plan, &feeds->list.items[f]);
    }
}

static bool covers(const gf_step *step)
{
    const gf_draw *draw = step->draw;
    const gf_glsl *fragment = step->shaders.fragment;
    return draw->kind == GF_DRAW_SCREEN && !draw->vertex.count &&
           draw->blend == GF_BLEND_NONE && draw->depth_test == GF_DEPTH_OFF &&
           draw->cull == GF_CULL_NONE && !draw->visible.formula &&
           draw->visible.constant != 0 && step->pass->samples <= 1 &&
           step->pass->target_count == 1 &&
           step->outputs.written_targets == 1 &&
           !gf_glsl_mentions(fragment, "discard") &&
           !gf_glsl_mentions(fragment, "gl_FragData");
}

static bool image_is_still(const planner *p, const gf_feed *feed)
{
    const gf_image_ref *image = gf_feed_image(feed);
    if (samples_a_pass(feed))
        return !image->previous && p->plan.passes[image->index].still;
    return !image || image->kind != GF_IMAGE_TEXTURE ||
           p->scene->textures.items[image->index].kind != GF_TEXTURE_SEQUENCE;
}

static bool binding_is_still(const planner *p, const gf_step *step,
                             const gf_uniform *value)
{
    if (value->binding == GF_BIND_NODE_POSITION ||
        value->binding == GF_BIND_NODE_MATRIX)
        return !gf_world_node_moves(p->world, value->node);
    if (gf_binding_follows_camera(value->binding, step->draw->kind))
        return !gf_world_camera_moves(p->world, &step->pass->camera);
    return value->binding != GF_BIND_FRAME;
}

static bool step_is_still(const planner *p, const gf_step *step)
{
    const gf_draw *draw = step->draw;
    if (!gf_numbers_are_constant(&draw->visible, 1))
        return false;
    if (draw->visible.constant == 0)
        return true;
    if (!gf_numbers_are_constant(draw->color, 4) ||
        gf_world_draw_moves(p->world, draw) ||
        (gf_binding_follows_camera(GF_BIND_MODEL_VIEW, draw->kind) &&
         gf_world_camera_moves(p->world, &step->pass->camera)))
        return false;
    for (size_t i = 0; i < step->feeds.list.count; i++) {
        const gf_feed *feed = &step->feeds.list.items[i];
        if (feed->kind == GF_FEED_TIME || feed->kind == GF_FEED_NUMBERS ||
            !image_is_still(p, feed) ||
            (feed->kind == GF_FEED_BINDING &&
             !binding_is_still(p, step, feed->value)))
            return false;
    }
    return true;
}

/* The passes before it have been decided. */
static bool pass_is_still(const planner *p, size_t index)
{
    const gf_pass *pass = &p->scene->passes.items[index];
    const gf_pass_plan *plans = p->plan.passes;
    if (plans[index].history || !gf_numbers_are_constant(pass->clear, 4) ||
        (pass->clear_kind == GF_CLEAR_PASS && !plans[pass->clear_pass].still) ||
        (pass->depth_from.name && !plans[pass->depth_from.index].still))
        return false;
    for (size_t d = 0; d < pass->draws.count; d++) {
        if (!step_is_still(p, &p->programs->steps[index][d]))
            return false;
    }
    return true;
}

static void replay_sources(planner *p, size_t index)
{
    const gf_pass *pass = &p->scene->passes.items[index];
    if (pass->clear_kind == GF_CLEAR_PASS)
        p->plan.passes[pass->clear_pass].replayed = true;
    if (pass->depth_from.name)
        p->plan.passes[pass->depth_from.index].replayed = true;
    for (size_t d = 0; d < pass->draws.count; d++) {
        const gf_feeds *feeds = &p->programs->steps[index][d].feeds;
        for (size_t f = 0; f < feeds->list.count; f++) {
            const gf_feed *feed = &feeds->list.items[f];
            if (samples_a_pass(feed))
                p->plan.passes[feed->value->image.index].replayed = true;
        }
    }
}

gf_plan gf_plan_make(gf_arena *arena, const gf_scene *scene,
                     const gf_world *world, const gf_programs *programs)
{
    const size_t count = scene->passes.count;
    gf_pass_plan *passes = GF_NEW_ARRAY(arena, gf_pass_plan, count);
    planner p = {{passes,
                  GF_NEW_ARRAY(arena, gf_texture_plan, scene->textures.count),
                  false},
                 scene,
                 world,
                 programs};
    for (size_t i = 0; i < count; i++) {
        passes[i].covered =
            scene->passes.items[i].draws.count && covers(programs->steps[i]);
        note_reads(&p, i);
    }
    for (size_t i = 0; i < count; i++)
        passes[i].still = pass_is_still(&p, i);
    for (size_t i = count; i-- > 0;) {
        passes[i].replayed |= passes[i].history;
        p.plan.history |= passes[i].history;
        if (passes[i].replayed)
            replay_sources(&p, i);
    }
    return p.plan;
}
