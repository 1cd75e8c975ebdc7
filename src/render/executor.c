#include "render/executor.h"

#include "render/alpha.h"
#include "render/bindings.h"

#include <cglm/mat4.h>

static gf_texels_shape sampled_shape(const gf_glsl_variable *sampler)
{
    return sampler->base == GF_GLSL_SAMPLER_CUBE ? GF_TEXELS_CUBE
           : sampler->base == GF_GLSL_SAMPLER_3D ? GF_TEXELS_3D
                                                 : GF_TEXELS_2D;
}

/* Any image but a mesh's own. For its size alone, a pass's first target stands
 * for all its buffers: the others may not exist. */
static const gf_gl_texture *find_image(const gf_painter *painter,
                                       const gf_feed *feed)
{
    const gf_image_ref *image = gf_feed_image(feed);
    if (image->kind == GF_IMAGE_TEXTURE)
        return gf_uploads_texture(painter->uploads, image->index);
    const gf_canvas *canvas = &painter->canvases[image->index];
    if (feed->kind != GF_FEED_IMAGE)
        return canvas->current.colors;
    const gf_buffers *buffers =
        image->previous ? &canvas->previous : &canvas->current;
    return image->kind == GF_IMAGE_PASS_DEPTH ? &buffers->depth
                                              : &buffers->colors[image->target];
}

static bool follows_the_mesh(const gf_feed *feed)
{
    const gf_image_ref *image = gf_feed_image(feed);
    return image && image->kind == GF_IMAGE_MESH_TEXTURE;
}

static bool check_image(const gf_painter *painter, const gf_feed *feed,
                        gf_diags *diags)
{
    static const struct {
        const char *image, *sampler;
    } names[] = {[GF_TEXELS_2D] = {"flat", "sampler2D"},
                 [GF_TEXELS_CUBE] = {"a cube map", "samplerCube"},
                 [GF_TEXELS_3D] = {"a volume", "sampler3D"}};
    if (feed->kind != GF_FEED_IMAGE || !feed->value)
        return true;
    const gf_texels_shape shape = follows_the_mesh(feed)
                                      ? GF_TEXELS_2D
                                      : find_image(painter, feed)->desc.shape;
    if (shape == sampled_shape(feed->variable))
        return true;
    gf_error(diags, GF_DIAG_BAD_VALUE, feed->value->value_span,
             "'%s' is a %s, but this image is %s", feed->value->name,
             feed->variable->type_name, names[shape].image);
    gf_hint(diags, "it needs a %s", names[shape].sampler);
    return false;
}

bool gf_painter_check_images(const gf_painter *painter, gf_diags *diags)
{
    bool fit = true;
    for (size_t p = 0; p < painter->scene->passes.count; p++) {
        for (size_t d = 0; d < painter->scene->passes.items[p].draws.count;
             d++) {
            const gf_feeds *feeds = &painter->programs.steps[p][d].feeds;
            for (size_t f = 0; f < feeds->list.count; f++)
                fit &= check_image(painter, &feeds->list.items[f], diags);
        }
    }
    return fit;
}

/* `image` is NULL for a sampler that has no value. */
static void bind_image(gf_gl *gl, const gf_feed *feed,
                       const gf_gl_texture *image)
{
    const gf_gl_texture black = {.desc.shape = sampled_shape(feed->variable)};
    for (int i = 0; i < feed->slot.count; i++)
        gf_gl_texture_bind(gl, (int)feed->values[i], image ? image : &black,
                           image ? feed->value->image.sampling
                                 : (gf_sampling){0});
}

static bool apply_feed(const gf_painter *painter, gf_setting *setting,
                       const gf_step *step, gf_feed *feed,
                       const gf_gl_texture *image, gf_diags *diags)
{
    switch (feed->kind) {
    case GF_FEED_CONSTANT:
        break;
    case GF_FEED_NUMBERS:
        if (!gf_feed_evaluate(feed, setting->seconds, diags))
            return false;
        break;
    case GF_FEED_TIME:
        feed->values[0] = setting->seconds;
        break;
    case GF_FEED_BINDING:
        gf_binding_evaluate(setting, feed->value, image ? &image->desc : NULL,
                            feed->variable, feed->values);
        break;
    case GF_FEED_IMAGE:
        bind_image(painter->gl, feed, image);
        break;
    }
    gf_gl_program_set(step->program->linked, &feed->slot, feed->values);
    return true;
}

/* The first part of a mesh gets every value, and later ones those that differ.
 */
static bool apply_feeds(const gf_painter *painter, gf_setting *setting,
                        const gf_step *step, const gf_gl_texture *base,
                        bool first_part, gf_diags *diags)
{
    for (size_t i = 0; i < step->feeds.list.count; i++) {
        gf_feed *feed = &step->feeds.list.items[i];
        const gf_gl_texture *image = follows_the_mesh(feed) ? base
                                     : gf_feed_image(feed)
                                         ? find_image(painter, feed)
                                         : NULL;
        /* Storing a base texture may have unbound any image. */
        if ((first_part || image) &&
            !apply_feed(painter, setting, step, feed, image, diags))
            return false;
    }
    gf_gl_program_commit(step->program->linked);
    return true;
}

static bool needs_base_texture(const gf_step *step)
{
    for (size_t i = 0; i < step->feeds.list.count; i++) {
        if (follows_the_mesh(&step->feeds.list.items[i]))
            return true;
    }
    return false;
}

static bool draw_parts(const gf_painter *painter, gf_setting *setting,
                       const gf_step *step, const gf_drawable *drawable,
                       const float tint[4], gf_diags *diags)
{
    const gf_span origin = step->draw->label.span;
    const bool textured = needs_base_texture(step);
    bool first = true;
    for (size_t i = 0; i < drawable->part_count; i++) {
        const gf_geometry *part = &drawable->parts[i];
        if (!part->index_count)
            continue;
        gf_gl_mesh *mesh =
            gf_uploads_mesh(painter->uploads, part, origin, diags);
        const gf_gl_texture *base =
            mesh && textured
                ? gf_uploads_base_texture(painter->uploads, part, origin, diags)
                : NULL;
        if (!mesh || (textured && !base) ||
            !apply_feeds(painter, setting, step, base, first, diags))
            return false;
        gf_gl_draw(painter->gl, mesh, part, &step->program->layout, tint);
        first = false;
    }
    return gf_gl_check(painter->gl, "drawing this", origin, diags);
}

static void set_legacy_matrices(gf_gl *gl, gf_setting *setting)
{
    mat4 model_view, identity = GLM_MAT4_IDENTITY_INIT;
    gf_binding_matrix(setting, GF_BIND_MODEL_VIEW, model_view);
    const bool camera =
        gf_binding_follows_camera(GF_BIND_MODEL_VIEW, setting->kind);
    gf_gl_set_legacy_matrices(gl, (float *)model_view,
                              camera ? (float *)setting->view.projection
                                     : (float *)identity);
}

static bool color_at(const gf_number numbers[4], double seconds, float color[4],
                     gf_diags *diags)
{
    double values[4];
    if (!gf_numbers_at(numbers, 4, seconds, values, diags))
        return false;
    for (int i = 0; i < 4; i++)
        color[i] = (float)values[i];
    return true;
}

/* A draw that is not visible has no parts. */
static bool place_draw(const gf_painter *painter, const gf_setting *setting,
                       const gf_draw *draw, gf_drawable *drawable,
                       float tint[4], gf_diags *diags)
{
    double visible;
    drawable->part_count = 0;
    if (!gf_numbers_at(&draw->visible, 1, setting->seconds, &visible, diags))
        return false;
    return visible == 0 ||
           (color_at(draw->color, setting->seconds, tint, diags) &&
            gf_world_drawable(painter->world, draw, &setting->view,
                              setting->size, drawable, diags));
}

static bool draw_step(const gf_painter *painter, gf_setting *setting,
                      const gf_step *step, gf_diags *diags)
{
    const gf_draw *draw = step->draw;
    float tint[4];
    gf_drawable drawable;
    if (!place_draw(painter, setting, draw, &drawable, tint, diags))
        return false;
    if (!drawable.part_count)
        return true;
    setting->kind = draw->kind;
    glm_mat4_copy(drawable.model, setting->model);

    gf_gl_program_use(step->program->linked);
    gf_gl_set_raster(painter->gl, &step->raster);
    set_legacy_matrices(painter->gl, setting);
    return draw_parts(painter, setting, step, &drawable, tint, diags);
}

/* Finds the pass's view and its clear colour. */
static bool set_stage(const gf_painter *painter, const gf_pass *pass,
                      gf_setting *setting, float clear[4], gf_diags *diags)
{
    setting->size = pass->size;
    if (!color_at(pass->clear, setting->seconds, clear, diags))
        return false;
    for (int i = 0; gf_alpha_multiplies(painter->scene, pass) && i < 3; i++)
        clear[i] *= clear[3];
    return gf_world_view(painter->world, &pass->camera, pass->size,
                         &setting->view, diags);
}

bool gf_painter_draw(const gf_painter *painter, size_t pass, int frame,
                     double seconds, gf_diags *diags)
{
    const gf_canvas *canvas = &painter->canvases[pass];
    const gf_pass *desc = canvas->pass;
    gf_setting setting = {painter->world, .frame = frame, .seconds = seconds};
    float clear[4];
    if (!set_stage(painter, desc, &setting, clear, diags))
        return false;
    for (; setting.face < gf_canvas_face_count(canvas); setting.face++) {
        if (desc->cube)
            gf_view_turn_to_face(&setting.view, setting.face);
        gf_canvas_begin(painter->gl, canvas, setting.face, painter->canvases,
                        clear);
        for (size_t d = 0; d < desc->draws.count; d++) {
            if (!draw_step(painter, &setting, &painter->programs.steps[pass][d],
                           diags))
                return false;
        }
        gf_canvas_end(painter->gl, canvas, setting.face);
    }
    return gf_gl_check(painter->gl, "drawing this pass", desc->label.span,
                       diags);
}

bool gf_painter_rehearse(const gf_painter *painter, size_t pass,
                         gf_diags *diags)
{
    const gf_pass *desc = painter->canvases[pass].pass;
    gf_setting setting = {.world = painter->world};
    float color[4];
    bool sound = set_stage(painter, desc, &setting, color, diags);
    for (size_t d = 0; sound && d < desc->draws.count; d++) {
        const gf_step *step = &painter->programs.steps[pass][d];
        gf_drawable drawable;
        sound =
            place_draw(painter, &setting, step->draw, &drawable, color, diags);
        for (size_t f = 0;
             sound && drawable.part_count && f < step->feeds.list.count; f++) {
            gf_feed *feed = &step->feeds.list.items[f];
            sound = feed->kind != GF_FEED_NUMBERS ||
                    gf_feed_evaluate(feed, 0, diags);
        }
    }
    return sound;
}
