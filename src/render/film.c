#include "render/film.h"

#include "base/text.h"
#include "render/data_view.h"
#include "render/tiles.h"

#include <stdlib.h>

typedef struct {
    gf_compound compound;
    gf_gl *gl;
    const gf_scene *scene;
    gf_renderer_desc desc;
    gf_renderer **renderers; /* for each shot; NULL unless it is in use */
    GF_LIST(size_t) visible; /* in the last frame; the last is the picture */
    int frame;
    gf_image picture; /* on its way into a transition */

    /* These outlast the renderers that they come from. */
    gf_fault fault;
    const gf_source *kept_source; /* the latest */
    gf_coverage_points coverage;
    gf_render_profile profile;
    double *pass_seconds;
    gf_arena arena;
} film;

static const gf_shot *shot_at(const film *self, size_t index)
{
    return &self->scene->shots.items[index];
}

static bool open_shot(film *self, size_t index, gf_diags *diags)
{
    const gf_shot *shot = shot_at(self, index);
    if (self->renderers[index])
        return true;
    for (size_t i = 0; i < shot->scene->passes.count; i++)
        shot->scene->passes.items[i].depth_shown =
            self->scene->passes.items[shot->first_pass + i].depth_shown;
    gf_renderer_desc desc = self->desc;
    desc.live_textures = shot->transition;
    gf_diags own = {0};
    self->renderers[index] =
        gf_renderer_create(self->gl, shot->scene, &desc, &own);
    for (size_t i = 0; i < own.count; i++)
        gf_diags_add_new(diags, &own.items[i]);
    gf_diags_clear(&own);
    return self->renderers[index] != NULL;
}

/* A generated shader's text goes with its renderer, and that of a file stays.
 */
static gf_span keep_span(film *self, gf_span span)
{
    size_t index = 0;
    const gf_source *source = span.source;
    if (!source ||
        gf_string_map_get(&self->scene->inputs->by_path, source->path, &index))
        return span;
    if (!self->kept_source ||
        !gf_text_equals(self->kept_source->text, source->text))
        self->kept_source = gf_source_create(&self->arena, source->path,
                                             source->text, source->length);
    return (gf_span){self->kept_source, span.offset};
}

static void add_coverage(film *self, size_t index, gf_coverage_points *sum)
{
    const gf_coverage_points points =
        gf_renderer_coverage(self->renderers[index]);
    for (size_t i = 0; i < points.count; i++) {
        gf_coverage_point point = points.items[i];
        point.span = keep_span(self, point.span);
        *GF_PUSH(&self->arena, sum) = point;
    }
}

static void add_profile(const film *self, size_t index, gf_render_profile *sum,
                        double *pass_seconds)
{
    const gf_shot *shot = shot_at(self, index);
    const gf_render_profile part = gf_renderer_profile(self->renderers[index]);
    sum->load_seconds += part.load_seconds;
    sum->compile_seconds += part.compile_seconds;
    sum->simulate_seconds += part.simulate_seconds;
    sum->read_seconds += part.read_seconds;
    for (size_t i = 0; i < shot->scene->passes.count; i++)
        pass_seconds[shot->first_pass + i] += part.pass_seconds[i];
}

static void close_shot(film *self, size_t index)
{
    if (!self->renderers[index])
        return;
    add_coverage(self, index, &self->coverage);
    add_profile(self, index, &self->profile, self->pass_seconds);
    gf_renderer_destroy(self->renderers[index]);
    self->renderers[index] = NULL;
}

static void destroy(gf_compound *compound)
{
    film *self = (film *)compound;
    for (size_t i = 0; i < self->scene->shots.count; i++)
        gf_renderer_destroy(self->renderers[i]);
    gf_image_clear(&self->picture);
    gf_arena_clear(&self->arena);
    free(self);
}

static bool dry_run(gf_compound *compound, gf_diags *diags)
{
    film *self = (film *)compound;
    bool valid = true;
    for (size_t i = 0; valid && i < self->scene->shots.count; i++) {
        valid = open_shot(self, i, diags) &&
                gf_renderer_dry_run(self->renderers[i], diags);
        close_shot(self, i);
    }
    return valid;
}

/* The last shot goes on for ever, as any scene does. */
static bool is_visible(const film *self, size_t index, int frame)
{
    const gf_shot *shot = shot_at(self, index);
    const size_t count = self->scene->shots.count;
    const size_t last = count - 1 - shot_at(self, count - 1)->transition;
    return frame >= shot->first_frame &&
           (frame < shot->first_frame + shot->frame_count || index == last);
}

static size_t picture_pass(const gf_shot *shot)
{
    return shot->scene->passes.count - 1;
}

/* A transition gets each shot as a file of its frame would have it. */
static gf_pixel_format transfer_format(const gf_scene *transition)
{
    const gf_pass *last =
        &transition->passes.items[transition->passes.count - 1];
    return transition->float_output                   ? GF_PIXEL_RGBA32F
           : last->targets->format == GF_FORMAT_RGBA8 ? GF_PIXEL_RGBA8
                                                      : GF_PIXEL_RGBA16;
}

static bool transfer(film *self, size_t from, size_t transition, size_t texture,
                     gf_diags *diags)
{
    const gf_shot *joint = shot_at(self, transition);
    const gf_size size = self->scene->size;
    const gf_pixel_format format = transfer_format(joint->scene);
    if (texture == SIZE_MAX)
        return true;
    if (self->picture.format != format)
        gf_image_clear(&self->picture);
    if ((!self->picture.storage &&
         !gf_image_create(&self->picture, size.width, size.height, format,
                          joint->span, diags)) ||
        !gf_renderer_read(self->renderers[from],
                          picture_pass(shot_at(self, from)), &self->picture,
                          diags))
        return false;
    gf_texels texels = {GF_TEXELS_2D, size.width, size.height, 1,
                        .image = self->picture};
    gf_image_flip(&texels.image);
    return gf_uploads_replace(
        gf_renderer_executor(self->renderers[transition])->uploads, texture,
        &texels, diags);
}

static void note_fault(film *self, size_t index)
{
    const gf_shot *shot = shot_at(self, index);
    const gf_fault *fault = gf_renderer_fault(self->renderers[index]);
    if (!fault || self->compound.fault)
        return;
    self->fault = *fault;
    self->fault.message = gf_arena_format(&self->arena, "%s", fault->message);
    self->fault.span = keep_span(self, fault->span);
    self->fault.declaration = keep_span(self, fault->declaration);
    self->fault.pass += shot->first_pass;
    self->fault.frame =
        shot->first_frame + (fault->frame > shot->start_frame
                                 ? fault->frame - shot->start_frame
                                 : 0);
    self->compound.fault = &self->fault;
}

static bool draw_shot(film *self, size_t index, gf_moment moment,
                      gf_diags *diags)
{
    const gf_shot *shot = shot_at(self, index);
    const size_t *visible = self->visible.items;
    moment.frame += shot->start_frame - shot->first_frame;
    if (!open_shot(self, index, diags) ||
        (shot->transition &&
         !(transfer(self, visible[0], index, shot->from_texture, diags) &&
           transfer(self, visible[1], index, shot->to_texture, diags))) ||
        !gf_renderer_draw(self->renderers[index], moment, diags))
        return false;
    note_fault(self, index);
    return true;
}

static bool draw(gf_compound *compound, gf_moment moment, gf_diags *diags)
{
    film *self = (film *)compound;
    self->frame = moment.frame;
    self->visible.count = 0;
    for (size_t i = 0; i < self->scene->shots.count; i++) {
        if (is_visible(self, i, moment.frame))
            *GF_PUSH(&self->arena, &self->visible) = i;
        else
            close_shot(self, i);
    }
    for (size_t i = 0; i < self->visible.count; i++) {
        if (!draw_shot(self, self->visible.items[i], moment, diags))
            return false;
    }
    return true;
}

/* Turns a pass of the film into one of the renderer that it returns; or returns
 * NULL if its shot is not visible. */
static gf_renderer *find_pass(const film *self, size_t *pass)
{
    for (size_t i = self->visible.count; i-- > 0;) {
        const size_t index = self->visible.items[i];
        const gf_shot *shot = shot_at(self, index);
        if (*pass + 1 == self->scene->passes.count)
            *pass = shot->first_pass + picture_pass(shot);
        if (*pass >= shot->first_pass &&
            *pass <= shot->first_pass + picture_pass(shot)) {
            *pass -= shot->first_pass;
            return self->renderers[index];
        }
    }
    return NULL;
}

static bool shows(const gf_compound *compound, size_t pass)
{
    const gf_renderer *renderer = find_pass((const film *)compound, &pass);
    return renderer && gf_renderer_shows(renderer, pass);
}

static gf_renderer *require_pass(const film *self, size_t *pass,
                                 gf_diags *diags)
{
    gf_renderer *renderer = find_pass(self, pass);
    if (renderer)
        return renderer;
    const gf_shot *shot = shot_at(self, self->scene->shots.count - 1);
    while (shot->first_pass > *pass)
        shot--;
    gf_error(diags, GF_DIAG_USAGE, shot->span,
             "the pass '%s' is not drawn in frame %d",
             self->scene->passes.items[*pass].label.name, self->frame);
    gf_hint(diags, "it is visible in frames %d to %d", shot->first_frame,
            shot->first_frame + shot->frame_count - 1);
    return NULL;
}

static bool read_rows(gf_compound *compound, size_t pass, int top,
                      gf_image *image, gf_diags *diags)
{
    gf_renderer *renderer = require_pass((film *)compound, &pass, diags);
    return renderer && gf_renderer_read_band(renderer, pass, top, image, diags);
}

static bool read_data(gf_compound *compound, gf_attachment attachment, int face,
                      gf_image *values, gf_diags *diags)
{
    *values = (gf_image){0};
    gf_renderer *renderer =
        require_pass((film *)compound, &attachment.pass, diags);
    return renderer && gf_data_read(renderer, attachment, face, values, diags);
}

static bool trace(gf_compound *compound, size_t pass, int x, int y,
                  gf_trace *steps, gf_diags *diags)
{
    gf_renderer *renderer = require_pass((film *)compound, &pass, diags);
    return renderer && gf_renderer_trace(renderer, pass, x, y, steps, diags);
}

static bool find_bad_pixel(gf_compound *compound, gf_bad_pixel *pixel,
                           gf_diags *diags)
{
    const film *self = (film *)compound;
    *pixel = (gf_bad_pixel){0};
    for (size_t i = 0; !pixel->found && i < self->visible.count; i++) {
        const size_t index = self->visible.items[i];
        if (!gf_renderer_find_bad_pixel(self->renderers[index], pixel, diags))
            return false;
        pixel->pass += shot_at(self, index)->first_pass;
    }
    return true;
}

static gf_coverage_points coverage(gf_compound *compound)
{
    film *self = (film *)compound;
    gf_coverage_points sum = self->coverage;
    sum.capacity = 0; /* so that it is copied before it grows */
    for (size_t i = 0; i < self->scene->shots.count; i++) {
        if (self->renderers[i])
            add_coverage(self, i, &sum);
    }
    return sum;
}

static gf_render_profile profile(gf_compound *compound)
{
    film *self = (film *)compound;
    const size_t count = self->scene->passes.count;
    gf_render_profile sum = self->profile;
    double *pass_seconds = GF_NEW_ARRAY(&self->arena, double, count);
    for (size_t i = 0; i < count; i++)
        pass_seconds[i] = self->pass_seconds[i];
    for (size_t i = 0; i < self->scene->shots.count; i++) {
        if (self->renderers[i])
            add_profile(self, i, &sum, pass_seconds);
    }
    sum.pass_seconds = pass_seconds;
    return sum;
}

static bool check_shot(film *self, size_t index, gf_diags *diags)
{
    const gf_shot *shot = shot_at(self, index);
    if (shot->transition &&
        gf_tiles_are_needed(self->gl, &self->desc, self->scene->size))
        return gf_tiles_refuse(
            self->gl, &self->desc, self->scene->size, shot->span,
            "a transition reads the whole of two shots", diags);
    const bool opened = open_shot(self, index, diags);
    /* Most jobs start with the first, and have no need to load it again. */
    if (index > 0)
        close_shot(self, index);
    return opened;
}

gf_compound *gf_film_create(gf_gl *gl, const gf_scene *scene,
                            const gf_renderer_desc *desc, gf_diags *diags)
{
    film *self = gf_memory_require(malloc(sizeof *self));
    *self = (film){{destroy, dry_run, draw, shows, read_rows, read_data,
                    find_bad_pixel, trace, coverage, profile, NULL},
                   gl,
                   scene,
                   .desc = *desc};
    self->renderers =
        GF_NEW_ARRAY(&self->arena, gf_renderer *, scene->shots.count);
    self->pass_seconds =
        GF_NEW_ARRAY(&self->arena, double, scene->passes.count);
    bool ready = true;
    for (size_t i = 0; i < scene->shots.count; i++)
        ready &= check_shot(self, i, diags);
    self->desc.show_source = NULL;
    if (ready)
        return &self->compound;
    destroy(&self->compound);
    return NULL;
}
