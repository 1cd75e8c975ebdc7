#include "render/program_target.h"

#include "media/names.h"
#include "scene/values/sound.h"

/* How many frames are likely to be drawn. A video is filtered whole. */
enum { CLIP_FRAMES = 10, VIDEO_FRAMES = 100 };

bool gf_pass_is_small(const gf_pass *pass)
{
    return pass->size.width * pass->size.height < GF_GLSL_SMALL_PIXELS;
}

static bool is_video(const gf_texture *texture)
{
    return texture->kind == GF_TEXTURE_FILE &&
           gf_path_is_video(texture->file.path) && !gf_texture_listens(texture);
}

static int likely_frames(const gf_scene *scene)
{
    for (size_t i = 0; i < scene->textures.count; i++) {
        if (is_video(&scene->textures.items[i]))
            return VIDEO_FRAMES;
    }
    return CLIP_FRAMES;
}

static bool may_be_animated(const gf_texture *texture)
{
    return is_video(texture) || texture->kind == GF_TEXTURE_SEQUENCE ||
           gf_texture_listens(texture);
}

/* Whether the call moves is a guess, since the plan needs the linked programs.
 * A still pass is drawn once. */
static void add_binding(const gf_scene *scene, const gf_draw_call *call,
                        const gf_uniform_binding *binding,
                        gf_glsl_target *target)
{
    const gf_image_ref *image = binding->kind == GF_UNIFORM_BINDING_IMAGE
                                    ? gf_uniform_binding_image(binding)
                                    : NULL;
    const gf_texture *texture = image && image->kind == GF_IMAGE_TEXTURE
                                    ? &scene->textures.items[image->index]
                                    : NULL;
    target->mipmaps |= image && image->sampling.filter != GF_FILTER_LINEAR &&
                       image->sampling.filter != GF_FILTER_NEAREST;
    if (!binding->variable->referenced || gf_pass_is_small(call->pass))
        return;
    if (gf_uniform_binding_may_move(binding, call->draw) ||
        (texture && may_be_animated(texture)))
        target->frames = likely_frames(scene);
    target->streams |= texture && is_video(texture);
}

gf_glsl_target gf_program_target(const gf_scene *scene,
                                 const gf_program *program)
{
    const gf_pass *first = program->calls.items[0]->pass;
    gf_glsl_target target = {
        .frames = 1,
        .screen = first->size,
        .pixel_bytes = gf_format_bytes(first->targets->format),
        .normalised = !gf_format_is_float(first->targets->format)};
    for (size_t i = 0; i < program->calls.count; i++) {
        const gf_draw_call *call = program->calls.items[i];
        const gf_pass *pass = call->pass;
        if (call->outputs.written_targets != 1)
            return (gf_glsl_target){0};
        if (pass->tile || !gf_draw_call_replaces_target(call) ||
            call->draw->depth_write || !gf_pass_has_size(pass, first->size) ||
            pass->targets->format != first->targets->format ||
            pass->targets->format >
                GF_FORMAT_RGBA16) /* others are not stored alike */
            target.screen = (gf_size){0};
        target.pixels +=
            (double)pass->size.width * pass->size.height * (pass->cube ? 6 : 1);
        for (size_t k = 0; k < call->bindings.list.count; k++)
            add_binding(scene, call, &call->bindings.list.items[k], &target);
    }
    return target;
}
