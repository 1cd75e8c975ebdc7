#include "output/pipeline/scene_source.h"

#include "base/path.h"
#include "base/text.h"
#include "render/tiles.h"
#include "render/versions.h"

#include <inttypes.h>
#include <math.h>
#include <sys/param.h>
#include <xxhash.h>

static gf_pixel_format format_of(const gf_scene_source *scene_source)
{
    if (scene_source->load.float_output)
        return GF_PIXEL_RGBA32F;
    return scene_source->load.deep ? GF_PIXEL_RGBA16 : GF_PIXEL_RGBA8;
}

static gf_size drawn_size(const gf_scene_source *scene_source)
{
    return scene_source->scene->passes.items[scene_source->shown.pass].size;
}

/* A pass may have a size of its own, which supersampling does not multiply, so
 * only the scene without it can tell how large frames should be. */
static bool find_size(gf_scene_source *scene_source, const char *path,
                      gf_diags *diags)
{
    scene_source->size = drawn_size(scene_source);
    if (scene_source->load.supersample <= 1)
        return true;
    gf_load_options load = scene_source->load;
    load.supersample = 1;
    gf_diags again = {0};
    gf_scene *plain = gf_load(&scene_source->inputs, path, &load, &again);
    if (plain) {
        /* Either scene may lack the pass that fits the last to the frame. */
        const size_t last = plain->passes.count - 1;
        const bool inner =
            scene_source->options.pass && scene_source->shown.pass < last;
        const gf_size size =
            plain->passes.items[inner ? scene_source->shown.pass : last].size;
        if (size.width <= scene_source->size.width &&
            size.height <= scene_source->size.height)
            scene_source->size = size;
    } else {
        gf_diags_add_all(diags, &again);
    }
    gf_diags_clear(&again);
    gf_scene_destroy(plain);
    return plain != NULL;
}

void gf_scene_source_set_width(gf_scene_source *scene_source, int width)
{
    const double height =
        (double)scene_source->size.height * width / scene_source->size.width;
    scene_source->size = (gf_size){width, (int)fmax(1, round(height))};
}

static bool apply_width(gf_scene_source *scene_source, gf_diags *diags)
{
    const int width = scene_source->options.width;
    if (width > scene_source->size.width) {
        gf_error(diags, GF_DIAG_USAGE, GF_NOWHERE,
                 "--width %d only scales down, and '%s' is %d wide", width,
                 scene_source->scene->path, scene_source->size.width);
        gf_hint(diags, "use --size to draw it larger");
        return false;
    }
    if (width)
        gf_scene_source_set_width(scene_source, width);
    return true;
}

static bool apply_crossfade(gf_scene_source *scene_source, gf_diags *diags)
{
    const gf_scene *scene = scene_source->scene;
    const double seconds = scene_source->options.crossfade_seconds;
    scene_source->fade_frames = gf_rate_frame(scene->fps, seconds);
    if (seconds > 0 && scene_source->fade_frames == 0)
        scene_source->fade_frames = 1;
    return scene_source->fade_frames <= scene->frame_count ||
           GF_FAIL(diags, GF_DIAG_USAGE, GF_NOWHERE,
                   "--crossfade %g is longer than the %g seconds of '%s'",
                   seconds, scene->duration, scene->path);
}

bool gf_scene_source_load(gf_scene_source *scene_source, const char *path,
                          const gf_load_options *load,
                          const gf_scene_source_options *options,
                          gf_diags *diags)
{
    scene_source->load = *load;
    scene_source->options = *options;
    if (options->blur_samples < 1)
        scene_source->options.blur_samples = 1;
    scene_source->scene = gf_load(&scene_source->inputs, path, load, diags);
    if (!scene_source->scene)
        return false;
    scene_source->range = (gf_data_range){.high = 1};
    return gf_scene_require_picture(scene_source->scene, diags) &&
           gf_attachment_find(scene_source->scene, options->pass, GF_NOWHERE,
                              &scene_source->shown, diags) &&
           find_size(scene_source, path, diags) &&
           apply_width(scene_source, diags) &&
           apply_crossfade(scene_source, diags);
}

static bool has_history(const gf_scene *scene)
{
    bool found = scene->buffers.count > 0;
    for (size_t i = 0; i < scene->passes.count; i++)
        found |= scene->passes.items[i].keeps_history;
    for (size_t i = 0; i < scene->shots.count; i++)
        found |= has_history(scene->shots.items[i].scene);
    return found;
}

bool gf_scene_source_has_history(const gf_scene_source *scene_source)
{
    return has_history(scene_source->scene);
}

static bool load_accumulator(gf_scene_source *scene_source, int band_rows,
                             int threads, gf_diags *diags)
{
    const gf_size from = drawn_size(scene_source), to = scene_source->size;
    if (from.width == to.width && from.height == to.height &&
        scene_source->options.blur_samples == 1 && !scene_source->fade_frames)
        return true;
    scene_source->accumulator = gf_accumulator_create(
        &(gf_accumulator_desc){from, to, format_of(scene_source), threads},
        diags);
    return scene_source->accumulator &&
           gf_image_create(&scene_source->picture, from.width, band_rows,
                           format_of(scene_source), GF_NOWHERE, diags);
}

bool gf_scene_source_start(gf_scene_source *scene_source, gf_gl *gl,
                           const gf_renderer_desc *desc, int threads,
                           gf_diags *diags)
{
    scene_source->reads_late =
        !gf_gl_describe(gl)->software &&
        scene_source->shown.kind == GF_ATTACHMENT_PICTURE;
    scene_source->renderer =
        gf_renderer_create(gl, scene_source->scene, desc, diags);
    const gf_size drawn = drawn_size(scene_source);
    const int band_rows = scene_source->shown.kind == GF_ATTACHMENT_PICTURE
                              ? gf_tiles_band_rows(gl, desc, drawn)
                              : drawn.height;
    if (!scene_source->renderer ||
        !load_accumulator(scene_source, band_rows, threads, diags))
        return false;
    gf_versions_check(&(gf_versions_desc){gl, desc->worker, .only_warn = true},
                      scene_source->scene, diags);
    if (!scene_source->fade_frames)
        return true;
    /* One renderer, going back and forth between the two ends of the clip,
     * would replay all of its state for every frame. */
    gf_diags again = {0};
    scene_source->tail_renderer =
        gf_renderer_create(gl, scene_source->scene, desc, &again);
    if (!scene_source->tail_renderer)
        gf_diags_add_all(diags, &again);
    gf_diags_clear(&again);
    return scene_source->tail_renderer != NULL;
}

static bool read_picture(gf_scene_source *scene_source, gf_renderer *renderer,
                         int top, gf_image *picture, gf_diags *diags)
{
    const gf_attachment shown = scene_source->shown;
    if (shown.kind == GF_ATTACHMENT_PICTURE)
        return gf_renderer_read_band(renderer, shown.pass, top, picture, diags);
    gf_data_range range;
    if (!gf_data_picture(renderer, shown, picture, &range, diags))
        return false;
    if (range.low != scene_source->range.low ||
        range.high != scene_source->range.high) {
        gf_arena *arena = &scene_source->inputs.arena;
        gf_diags_add_new(
            diags,
            &(gf_diag){GF_DIAG_WARNING,
                       .message = gf_arena_format(
                           arena, "'%s' is shown with black to white for %s",
                           scene_source->options.pass,
                           gf_data_range_text(arena, range))});
    }
    scene_source->range = range;
    return true;
}

static bool add_picture(gf_scene_source *scene_source, gf_renderer *renderer,
                        float weight, gf_diags *diags)
{
    const int height = drawn_size(scene_source).height;
    for (int top = 0; top < height; top += scene_source->picture.height) {
        gf_image band = scene_source->picture;
        band.height = MIN(band.height, height - top);
        if (!read_picture(scene_source, renderer, top, &band, diags))
            return false;
        gf_accumulator_add_band(scene_source->accumulator, &band, top, weight);
    }
    return true;
}

static bool accumulate(gf_scene_source *scene_source, gf_renderer *renderer,
                       int frame, double weight, gf_diags *diags)
{
    const int samples = scene_source->options.blur_samples;
    for (int i = 0; i < samples; i++) {
        const gf_moment moment = {frame,
                                  scene_source->options.shutter * i / samples};
        if (!gf_renderer_draw(renderer, moment, diags) ||
            !add_picture(scene_source, renderer, (float)(weight / samples),
                         diags))
            return false;
    }
    return true;
}

/* In a cross-fade, the clip opens on what would have followed its last frame,
 * and that gives way to its real start. */
static bool draw_averaged(void *context, gf_frame *frame, gf_diags *diags)
{
    gf_scene_source *scene_source = context;
    const int number = frame->number;
    const double own =
        fmin(1, (number + 1.0) / (scene_source->fade_frames + 1));
    if (!accumulate(scene_source, scene_source->renderer, number, own, diags) ||
        (own < 1 && !accumulate(scene_source, scene_source->tail_renderer,
                                number + scene_source->scene->frame_count,
                                1 - own, diags)))
        return false;
    gf_accumulator_resolve(scene_source->accumulator, &frame->image);
    return true;
}

static bool draw_plain(void *context, gf_frame *frame, gf_diags *diags)
{
    gf_scene_source *scene_source = context;
    gf_renderer *renderer = scene_source->renderer;
    return gf_renderer_draw(renderer, (gf_moment){.frame = frame->number},
                            diags) &&
           (scene_source->reads_late
                ? gf_renderer_read_start(renderer, scene_source->shown.pass,
                                         &frame->image, diags)
                : read_picture(scene_source, renderer, 0, &frame->image,
                               diags));
}

static bool complete_read(void *context, gf_diags *diags)
{
    return gf_renderer_read_finish(((gf_scene_source *)context)->renderer,
                                   diags);
}

gf_frame_source gf_scene_source_frames(gf_scene_source *scene_source)
{
    return (gf_frame_source){
        .context = scene_source,
        .size = scene_source->size,
        .format = format_of(scene_source),
        .draw = scene_source->accumulator ? draw_averaged : draw_plain,
        .complete = scene_source->reads_late && !scene_source->accumulator
                        ? complete_read
                        : NULL,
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

/* A file that is missing decides the picture too: by its name if a placeholder
 * stands in for it, and by its position if it ends a sequence. Only the misses
 * of a search for a text file that was then found are left out, since they
 * depend on where the include folders lie. Hence the list is read from its end.
 */
static void add_inputs(gf_text *text, const gf_inputs *inputs)
{
    const char *found_text = "";
    for (size_t i = inputs->files.count; i-- > 0;) {
        const gf_input *input = &inputs->files.items[i];
        const char *name = gf_path_name(input->path);
        const uint64_t contents = gf_input_hash(input);
        if (contents) {
            gf_text_format(text, "%" PRIx64 " ", contents);
            found_text = input->source ? name : "";
        } else if (!gf_text_equals(name, found_text)) {
            gf_text_format(text, "missing %s/", name);
        }
    }
}

uint64_t gf_scene_source_fingerprint(const gf_scene_source *scene_source)
{
    const gf_scene *scene = scene_source->scene;
    const gf_load_options *load = &scene_source->load;
    const gf_scene_source_options *options = &scene_source->options;
    gf_text text = {0};
    gf_text_format(
        &text, GF_VERSION " %dx%d %dx%d %d/%d %a %zu %d %a %d",
        scene->size.width, scene->size.height, scene_source->size.width,
        scene_source->size.height, scene->fps.numerator, scene->fps.denominator,
        scene->duration, scene_source->shown.pass, options->blur_samples,
        options->shutter, scene_source->fade_frames);
    gf_text_format(&text, " %d %d %d %d ", scene->alpha, load->placeholders,
                   load->deep, (int)load->dialect);
    gf_text_add(&text, load->float_output ? "float " : "");
    gf_text_add_optional(&text, gf_attachment_part(scene, scene_source->shown));
    add_strings(&text, "set", &load->sets);
    add_strings(&text, "define", &load->defines);
    add_inputs(&text, &scene_source->inputs);
    const uint64_t hash = XXH3_64bits(text.bytes, text.length);
    gf_text_clear(&text);
    return hash;
}

void gf_scene_source_clear(gf_scene_source *scene_source)
{
    gf_image_clear(&scene_source->picture);
    gf_accumulator_destroy(scene_source->accumulator);
    gf_renderer_destroy(scene_source->tail_renderer);
    gf_renderer_destroy(scene_source->renderer);
    gf_scene_destroy(scene_source->scene);
    gf_inputs_clear(&scene_source->inputs);
    *scene_source = (gf_scene_source){0};
}
