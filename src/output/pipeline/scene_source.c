#include "output/pipeline/scene_source.h"

#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <xxhash.h>

static gf_pixel_format format_of(const gf_shot *shot)
{
    return shot->load.deep ? GF_PIXEL_RGBA16 : GF_PIXEL_RGBA8;
}

static gf_size drawn_size(const gf_shot *shot)
{
    return shot->scene->passes.items[shot->pass].size;
}

/* A pass may have a size of its own, which supersampling does not multiply, so
 * only the scene without it can tell how large frames should be. */
static bool find_size(gf_shot *shot, const char *path, gf_diags *diags)
{
    shot->size = drawn_size(shot);
    if (shot->load.supersample <= 1)
        return true;
    gf_load_options load = shot->load;
    load.supersample = 1;
    gf_diags again = {0};
    gf_scene *plain = gf_load(&shot->inputs, path, &load, &again);
    if (plain) {
        /* Either scene may lack the pass that fits the last to the frame. */
        const size_t last = plain->passes.count - 1;
        const bool inner = shot->options.pass && shot->pass < last;
        const gf_size size =
            plain->passes.items[inner ? shot->pass : last].size;
        if (size.width <= shot->size.width && size.height <= shot->size.height)
            shot->size = size;
    } else {
        gf_diags_add_all(diags, &again);
    }
    gf_diags_clear(&again);
    gf_scene_destroy(plain);
    return plain != NULL;
}

void gf_shot_set_width(gf_shot *shot, int width)
{
    const double height = (double)shot->size.height * width / shot->size.width;
    shot->size = (gf_size){width, (int)fmax(1, round(height))};
}

static bool apply_width(gf_shot *shot, gf_diags *diags)
{
    const int width = shot->options.width;
    if (width > shot->size.width) {
        gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
                 "--width %d only scales down, and '%s' is %d wide", width,
                 shot->scene->path, shot->size.width);
        gf_hint(diags, "use --size to draw it larger");
        return false;
    }
    if (width)
        gf_shot_set_width(shot, width);
    return true;
}

static bool apply_crossfade(gf_shot *shot, gf_diags *diags)
{
    const gf_scene *scene = shot->scene;
    const double seconds = shot->options.crossfade_seconds;
    shot->fade_frames = gf_rate_frame(scene->fps, seconds);
    if (seconds > 0 && shot->fade_frames == 0)
        shot->fade_frames = 1;
    return shot->fade_frames <= scene->frame_count ||
           GF_FAIL(diags, GF_DIAG_USAGE, GF_NOWHERE,
                   "--crossfade %g is longer than the %g seconds of '%s'",
                   seconds, scene->duration, scene->path);
}

bool gf_shot_load(gf_shot *shot, const char *path, const gf_load_options *load,
                  const gf_shot_options *options, gf_diags *diags)
{
    shot->load = *load;
    shot->options = *options;
    if (options->blur_samples < 1)
        shot->options.blur_samples = 1;
    shot->scene = gf_load(&shot->inputs, path, load, diags);
    if (!shot->scene)
        return false;
    shot->pass = shot->scene->passes.count - 1;
    return (!options->pass ||
            gf_scene_find_pass(shot->scene, options->pass, GF_NOWHERE,
                               &shot->pass, diags)) &&
           find_size(shot, path, diags) && apply_width(shot, diags) &&
           apply_crossfade(shot, diags);
}

bool gf_shot_has_history(const gf_shot *shot)
{
    for (size_t i = 0; i < shot->scene->passes.count; i++) {
        if (shot->scene->passes.items[i].keeps_history)
            return true;
    }
    return false;
}

static bool load_film(gf_shot *shot, int threads, gf_diags *diags)
{
    const gf_size from = drawn_size(shot), to = shot->size;
    if (from.width == to.width && from.height == to.height &&
        shot->options.blur_samples == 1 && !shot->fade_frames)
        return true;
    shot->film = gf_film_create(
        &(gf_film_desc){from, to, format_of(shot), threads}, diags);
    return shot->film &&
           gf_image_create(&shot->picture, from.width, from.height,
                           format_of(shot), GF_NOWHERE, diags);
}

bool gf_shot_start(gf_shot *shot, gf_gl *gl, const gf_renderer_desc *desc,
                   int threads, gf_diags *diags)
{
    shot->reads_late = !gf_gl_describe(gl)->software;
    shot->renderer = gf_renderer_create(gl, shot->scene, desc, diags);
    if (!shot->renderer || !load_film(shot, threads, diags))
        return false;
    if (!shot->fade_frames)
        return true;
    /* One renderer, going back and forth between the two ends of the clip,
     * would replay all of its state for every frame. */
    gf_diags again = {0};
    shot->tail_renderer = gf_renderer_create(gl, shot->scene, desc, &again);
    if (!shot->tail_renderer)
        gf_diags_add_all(diags, &again);
    gf_diags_clear(&again);
    return shot->tail_renderer != NULL;
}

static bool expose(gf_shot *shot, gf_renderer *renderer, int frame,
                   double weight, gf_diags *diags)
{
    const int samples = shot->options.blur_samples;
    for (int i = 0; i < samples; i++) {
        const gf_moment moment = {frame, shot->options.shutter * i / samples};
        if (!gf_renderer_draw(renderer, moment, diags) ||
            !gf_renderer_read(renderer, shot->pass, &shot->picture, diags))
            return false;
        gf_film_expose(shot->film, &shot->picture, (float)(weight / samples));
    }
    return true;
}

/* In a cross-fade, the clip opens on what would have followed its last frame,
 * and that gives way to its real start. */
static bool draw_averaged(void *context, gf_frame *frame, gf_diags *diags)
{
    gf_shot *shot = context;
    const int number = frame->number;
    const double own = fmin(1, (number + 1.0) / (shot->fade_frames + 1));
    if (!expose(shot, shot->renderer, number, own, diags) ||
        (own < 1 && !expose(shot, shot->tail_renderer,
                            number + shot->scene->frame_count, 1 - own, diags)))
        return false;
    gf_film_develop(shot->film, &frame->image);
    return true;
}

static bool draw_plain(void *context, gf_frame *frame, gf_diags *diags)
{
    const gf_shot *shot = context;
    return gf_renderer_draw(shot->renderer, (gf_moment){.frame = frame->number},
                            diags) &&
           (shot->reads_late ? gf_renderer_read_start : gf_renderer_read)(
               shot->renderer, shot->pass, &frame->image, diags);
}

static bool complete_read(void *context, gf_diags *diags)
{
    return gf_renderer_read_finish(((gf_shot *)context)->renderer, diags);
}

gf_frame_source gf_shot_source(gf_shot *shot)
{
    return (gf_frame_source){
        .context = shot,
        .size = shot->size,
        .format = format_of(shot),
        .draw = shot->film ? draw_averaged : draw_plain,
        .complete = shot->reads_late && !shot->film ? complete_read : NULL,
    };
}

static void add_strings(gf_text *text, const char *title,
                        const gf_strings *strings)
{
    for (size_t i = 0; i < strings->count; i++) {
        gf_text_format(text, "%s %s", title, strings->items[i]);
        gf_text_append(text, "", 1);
    }
}

/* The images of a sequence are only looked for until they are shown. Returns 0
 * if there is no such file. */
static uint64_t hash_contents(const gf_input *input)
{
    if (input->hash || !gf_file_exists(input->path))
        return input->hash;
    gf_diags ignored = {0};
    gf_blob blob;
    const uint64_t hash = gf_file_read(input->path, GF_FILE_MAX_BYTES,
                                       GF_NOWHERE, &blob, &ignored)
                              ? XXH3_64bits(blob.bytes, blob.size)
                              : 0;
    gf_blob_clear(&blob);
    gf_diags_clear(&ignored);
    return hash;
}

uint64_t gf_shot_recipe(const gf_shot *shot)
{
    const gf_scene *scene = shot->scene;
    const gf_load_options *load = &shot->load;
    const gf_shot_options *options = &shot->options;
    gf_text text = {0};
    gf_text_format(&text, GF_VERSION " %dx%d %dx%d %d/%d %a %zu %d %a %d",
                   scene->size.width, scene->size.height, shot->size.width,
                   shot->size.height, scene->fps.numerator,
                   scene->fps.denominator, scene->duration, shot->pass,
                   options->blur_samples, options->shutter, shot->fade_frames);
    gf_text_format(&text, " %d %d %d %d ", scene->alpha, load->placeholders,
                   load->deep, (int)load->dialect);
    add_strings(&text, "set", &load->sets);
    add_strings(&text, "define", &load->defines);
    /* Where a file was sought in vain depends on the working folder. */
    for (size_t i = 0; i < shot->inputs.files.count; i++) {
        const uint64_t contents = hash_contents(&shot->inputs.files.items[i]);
        if (contents)
            gf_text_format(&text, "%" PRIx64 " ", contents);
    }
    const uint64_t hash = XXH3_64bits(text.bytes, text.length);
    gf_text_clear(&text);
    return hash;
}

void gf_shot_clear(gf_shot *shot)
{
    gf_image_clear(&shot->picture);
    gf_film_destroy(shot->film);
    gf_renderer_destroy(shot->tail_renderer);
    gf_renderer_destroy(shot->renderer);
    gf_scene_destroy(shot->scene);
    gf_inputs_clear(&shot->inputs);
    *shot = (gf_shot){0};
}
