#include "render/device_mode.h"

#include "gl/environment.h"
#include "gl/mipmaps.h"
#include "render/program_target.h"
#include "world/textures/texture_source.h"

/* Larger frames may be drawn in tiles. */
enum { MAX_SIDE = 8192 };

/* Such a device can draw nothing but image stores: no blending, no depth test,
 * and no copy that scales or converts. Mesa 22 also loses the smallest half
 * floats. At an odd edge, Mesa 26's derivatives depend on how many pixels run
 * together. */
static bool is_plain_pass(const gf_pass *pass)
{
    return pass->draws.count == 1 &&
           pass->targets->format != GF_FORMAT_RGBA16F &&
           pass->draws.items->kind == GF_DRAW_SCREEN && !pass->cube &&
           !pass->has_depth && !pass->depth_shown && !pass->depth_from.name &&
           pass->clear_kind != GF_CLEAR_PASS && pass->size.width <= MAX_SIDE &&
           pass->size.height <= MAX_SIDE && pass->size.width % 2 == 0 &&
           pass->size.height % 2 == 0;
}

/* llvmpipe cannot draw them with such vectors. */
static bool can_get_mipmaps(const gf_scene *scene, const gf_image_ref *image)
{
    const gf_texture *texture = &scene->textures.items[image->index];
    gf_diags ignored = {0};
    gf_texels texels;
    gf_texture_source *source =
        gf_texture_source_open(scene, texture, &ignored);
    bool can = source && !gf_texture_source_is_animated(source) &&
               gf_texture_source_load(source, 0, &texels, &ignored);
    if (can) {
        const gf_gl_texture_desc desc = {texels.shape, texels.width,
                                         texels.height, .layers = 1};
        can = (image->sampling.filter == GF_FILTER_DOWNSCALE &&
               !gf_gl_texture_exceeds(&desc, image->frame_size)) ||
              (!texture->srgb && gf_gl_mipmaps_are_averages(&desc));
        gf_image_clear(&texels.image);
    }
    gf_texture_source_close(source);
    gf_diags_clear(&ignored);
    return can;
}

/* A pass's premultiplied copy is made by blending. */
static bool is_plain_binding(const gf_scene *scene,
                             const gf_uniform_binding *binding)
{
    const gf_image_ref *image = gf_uniform_binding_image(binding);
    if (binding->kind >= GF_UNIFORM_BINDING_STORAGE_IMAGE)
        return false;
    if (!image || binding->kind != GF_UNIFORM_BINDING_IMAGE)
        return true;
    const gf_filter filter = image->sampling.filter;
    if (image->kind == GF_IMAGE_TEXTURE)
        return filter < GF_FILTER_MIPMAP || can_get_mipmaps(scene, image);
    if (image->kind != GF_IMAGE_PASS || image->premultiplied_copy)
        return false;
    const gf_size size = scene->passes.items[image->index].size;
    return filter < GF_FILTER_MIPMAP ||
           (filter == GF_FILTER_DOWNSCALE &&
            !gf_gl_texture_exceeds(&(gf_gl_texture_desc){.width = size.width,
                                                         .height = size.height},
                                   image->frame_size));
}

static bool has_plain_bindings(const gf_scene *scene, const gf_draw_call *call)
{
    bool plain = true;
    for (size_t i = 0; plain && i < call->bindings.list.count; i++)
        plain = is_plain_binding(scene, &call->bindings.list.items[i]);
    return plain;
}

static bool suits_wide_vectors(const gf_scene *scene,
                               const gf_programs *programs)
{
    bool suits = gf_environment_has_wide_vectors();
    for (size_t i = 0; suits && i < scene->passes.count; i++)
        suits = is_plain_pass(&scene->passes.items[i]);
    double saved_ms = 0;
    for (size_t i = 0; suits && i < programs->list.count; i++) {
        const gf_program *program = programs->list.items[i];
        suits = gf_glsl_weigh_wide_vectors(
            program->calls.items[0]->shaders.fragment,
            gf_program_target(scene, program), &saved_ms);
    }
    suits = suits && saved_ms > 0;
    for (size_t i = 0; suits && i < scene->passes.count; i++)
        suits = has_plain_bindings(scene, programs->calls[i]);
    return suits;
}

/* Our own vertex shader then runs four times, and only passes values on. */
static bool draws_only_screens(const gf_pass *pass)
{
    bool only = !pass->layers;
    for (size_t i = 0; only && i < pass->draws.count; i++) {
        const gf_draw *draw = &pass->draws.items[i];
        only = draw->kind == GF_DRAW_SCREEN && !draw->vertex.count &&
               !draw->geometry.count && !draw->attributes.count &&
               draw->instances <= 1;
    }
    return only;
}

gf_device_mode gf_scene_device_mode(const gf_scene *scene)
{
    bool screens = !scene->shots.count;
    for (size_t i = 0; screens && i < scene->passes.count; i++)
        screens = draws_only_screens(&scene->passes.items[i]);
    gf_arena arena = {0};
    gf_programs programs = {0};
    screens = screens && gf_programs_foresee(&programs, scene, &arena);
    for (size_t i = 0; screens && i < programs.list.count; i++)
        screens = gf_glsl_allows_interpreter(
            programs.list.items[i]->calls.items[0]->shaders.fragment);
    const gf_device_mode mode = !screens ? GF_DEVICE_GENERAL
                                : suits_wide_vectors(scene, &programs)
                                    ? GF_DEVICE_WIDE_SCREENS
                                    : GF_DEVICE_SCREENS;
    gf_arena_clear(&arena);
    return mode;
}
