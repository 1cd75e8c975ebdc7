#include "harness/run/variant_run.h"

#include "harness/run/locate.h"
#include "render/convert.h"
#include "render/data_view.h"
#include "render/versions.h"
#include "world/text/label.h"

#include <math.h>
#include <string.h>

static void report_inputs(const gf_variant_run *run)
{
    if (run->test->has_read)
        run->test->has_read(run->test->worker, &run->inputs);
}

gf_renderer_desc gf_variant_run_renderer_desc(const gf_variant_run *run)
{
    const gf_test_plan *plan = &run->scene->test;
    gf_renderer_desc desc = {.worker = run->test->worker,
                             .raw_inner_passes = true};
    /* An audit asks only whether a golden notices. */
    if (!run->perturbation.param)
        desc.checks = (gf_render_checks){
            .undefined = !plan->allow_undefined,
            .allow_nan = plan->allow_nan,
            .coverage = run->test->options->coverage != NULL};
    return desc;
}

static bool find_probed(const gf_variant_run *run, const gf_probes *probes)
{
    gf_attachment shown;
    for (size_t i = 0; i < probes->count; i++) {
        const gf_probe *probe = &probes->items[i];
        if (!gf_variant_run_find(run, probe->pass,
                                 gf_label_span(&probe->label, "pass"), &shown))
            return false;
    }
    return true;
}

/* The renderer has to know which depths will be read. */
static bool find_all_shown(const gf_variant_run *run)
{
    const gf_test_plan *plan = &run->scene->test;
    gf_attachment shown;
    bool found = run->variant || find_probed(run, &plan->probes);
    for (size_t i = 0; found && run->variant && i < plan->variants.count; i++) {
        const gf_variant *variant = &plan->variants.items[i];
        found = strcmp(variant->label.name, run->variant) != 0 ||
                find_probed(run, &variant->probes);
    }
    for (size_t i = 0; found && i < plan->passes.count; i++)
        found =
            gf_variant_run_find(run, plan->passes.items[i],
                                gf_label_span(&plan->label, "passes"), &shown);
    return found;
}

bool gf_variant_run_open(gf_variant_run *run)
{
    const gf_scene_test *test = run->test;
    gf_load_options options = test->options->load;
    options.for_test = true;
    options.variant = run->variant;
    options.perturbation = run->perturbation;
    gf_worker_step(test->worker, "loading the scene");
    run->scene =
        gf_load(&run->inputs, test->result->path, &options, run->diags);
    report_inputs(run);
    if (!run->scene || !find_all_shown(run))
        return false;
    if (run->scene->only_calls)
        return true;
    const gf_renderer_desc desc = gf_variant_run_renderer_desc(run);
    run->renderer = gf_renderer_create(test->gl, run->scene, &desc, run->diags);
    report_inputs(run);
    const gf_versions_desc versions = {test->gl, test->worker, false};
    return gf_versions_check(&versions, run->scene, run->diags) &&
           run->renderer;
}

void gf_variant_run_close(gf_variant_run *run)
{
    gf_renderer_destroy(run->renderer);
    gf_scene_destroy(run->scene);
    gf_inputs_clear(&run->inputs);
}

bool gf_variant_run_draw(gf_variant_run *run, int frame)
{
    if (!run->drawn || run->frame != frame)
        run->drawn = gf_renderer_draw(run->renderer,
                                      (gf_moment){.frame = frame}, run->diags);
    run->frame = frame;
    return run->drawn;
}

bool gf_variant_run_find(const gf_variant_run *run, const char *name,
                         gf_span origin, gf_attachment *shown)
{
    return gf_attachment_find(run->scene, name, origin, shown, run->diags);
}

static bool is_inner(const gf_variant_run *run, gf_attachment shown)
{
    return !gf_attachment_is_final(run->scene, shown);
}

static bool shows_alpha(const gf_variant_run *run, gf_attachment shown)
{
    return is_inner(run, shown) && shown.kind != GF_ATTACHMENT_DEPTH;
}

static bool read_frame(gf_variant_run *run, gf_attachment shown,
                       gf_pixel_format format, gf_image *image)
{
    const gf_pass *source = &run->scene->passes.items[shown.pass];
    /* A driver may do the drawing only now. */
    gf_worker_step(run->test->worker, "drawing frame %d", run->frame);
    if (is_inner(run, shown))
        return gf_data_read(run->renderer, shown, 0, image, run->diags);
    *image = (gf_image){0};
    return gf_image_create(image, source->size.width, source->size.height,
                           format, source->label.span, run->diags) &&
           gf_renderer_read(run->renderer, shown.pass, image, run->diags);
}

bool gf_variant_run_values(gf_variant_run *run, gf_attachment shown,
                           gf_image *image)
{
    return read_frame(run, shown, GF_PIXEL_RGBA32F, image);
}

static const char *describe_ranges(gf_arena *arena, gf_data_range color,
                                   gf_data_range alpha)
{
    if (!gf_data_range_is_unit(alpha))
        return gf_arena_format(arena, "%s, a %s",
                               gf_data_range_text(arena, color),
                               gf_data_range_text(arena, alpha));
    return gf_data_range_is_unit(color) ? "" : gf_data_range_text(arena, color);
}

static void fill_black(gf_image *image)
{
    const size_t bytes = gf_pixel_bytes(image->format), sample = bytes / 4;
    for (int y = 0; y < image->height; y++) {
        uint8_t *row =
            memset(gf_image_row(image, y), 0, bytes * (size_t)image->width);
        for (size_t x = 0; x < (size_t)image->width; x++)
            memset(row + x * bytes + 3 * sample, UINT8_MAX, sample);
    }
}

static bool draw_caption(gf_labeller *labeller, const char *caption,
                         const gf_image *image, gf_diags *diags)
{
    gf_image strip;
    if (!gf_image_create(&strip, image->width, GF_LABEL_HEIGHT, GF_PIXEL_RGBA8,
                         GF_NOWHERE, diags))
        return false;
    fill_black(&strip);
    const bool drawn =
        gf_labeller_draw(labeller, caption, &strip, 0, 0, strip.width, diags);
    const gf_conversion widen = {GF_FORMAT_RGBA8, image->format,
                                 .alpha = GF_ALPHA_OPAQUE};
    for (int y = 0; y < strip.height; y++)
        gf_convert_row(&widen, gf_image_row(&strip, y),
                       gf_image_row(image, image->height - strip.height + y),
                       (size_t)strip.width);
    gf_image_clear(&strip);
    return drawn;
}

static gf_pixel_format golden_format(const gf_scene *scene)
{
    return scene->test.depth == 16 ? GF_PIXEL_RGBA16 : GF_PIXEL_RGBA8;
}

/* Creates a picture with room for the caption, and that at its foot. */
static bool create_captioned(gf_variant_run *run, gf_size size,
                             gf_pixel_format format, const char *caption,
                             gf_span origin, gf_image *image)
{
    if (!*caption)
        return gf_image_create(image, size.width, size.height, format, origin,
                               run->diags);
    gf_labeller labeller = {0};
    bool made = gf_labeller_open(&labeller, &run->inputs, run->diags);
    const int needed = made ? gf_labeller_width(&labeller, caption) : 0;
    made = made &&
           gf_image_create(image, needed > size.width ? needed : size.width,
                           size.height + GF_LABEL_HEIGHT, format, origin,
                           run->diags);
    if (made) {
        fill_black(image);
        made = draw_caption(&labeller, caption, image, run->diags);
    }
    gf_labeller_clear(&labeller);
    return made;
}

static bool show_values(gf_variant_run *run, gf_attachment shown,
                        const gf_image *values, gf_image *image)
{
    const gf_scene *scene = run->scene;
    const bool integers = gf_data_holds_integers(scene, shown);
    const gf_data_range color =
        integers ? GF_DATA_LEVELS
                 : gf_data_choose_range(scene, shown, values, GF_DATA_COLOR);
    const gf_data_range alpha =
        integers ? GF_DATA_LEVELS
                 : gf_data_choose_range(scene, shown, values, GF_DATA_ALPHA);
    const gf_size size = {values->width,
                          (shows_alpha(run, shown) ? 2 : 1) * values->height};
    if (!create_captioned(
            run, size, integers ? GF_PIXEL_RGBA8 : golden_format(scene),
            integers ? "" : describe_ranges(&run->inputs.arena, color, alpha),
            scene->passes.items[shown.pass].label.span, image))
        return false;
    gf_data_show(values, GF_DATA_COLOR, color, image, 0);
    if (shows_alpha(run, shown))
        gf_data_show(values, GF_DATA_ALPHA, alpha, image, values->height);
    return true;
}

static bool read_picture(gf_variant_run *run, gf_attachment shown,
                         gf_image *image)
{
    if (!is_inner(run, shown))
        return read_frame(run, shown, golden_format(run->scene), image);
    gf_image values;
    *image = (gf_image){0};
    const bool read = gf_variant_run_values(run, shown, &values) &&
                      show_values(run, shown, &values, image);
    gf_image_clear(&values);
    return read;
}

bool gf_variant_run_picture(gf_variant_run *run, gf_attachment shown,
                            gf_image *image)
{
    return read_picture(run, shown, image) &&
           (!gf_data_holds_integers(run->scene, shown) ||
            gf_data_mark_integers(run->renderer, shown, shows_alpha(run, shown),
                                  image, run->diags));
}

/* Covers every pixel of `to` that the region touches in `from`. */
static gf_region scale_region(const double region[4], gf_size from, gf_size to)
{
    const int left = (int)floor(region[0] * to.width / from.width);
    const int top = (int)floor(region[1] * to.height / from.height);
    const double right = ceil((region[0] + region[2]) * to.width / from.width);
    const double bottom =
        ceil((region[1] + region[3]) * to.height / from.height);
    return (gf_region){left, top, (int)fmin(right, to.width) - left,
                       (int)fmin(bottom, to.height) - top};
}

static void add_ignored(gf_variant_run *run, gf_attachment shown,
                        gf_compare_desc *desc)
{
    const gf_scene *scene = run->scene;
    const gf_table *regions = &scene->test.ignore;
    const gf_size frame = scene->passes.items[scene->passes.count - 1].size;
    const gf_size size = scene->passes.items[shown.pass].size;
    size_t count = regions->rows * (shows_alpha(run, shown) ? 2 : 1);
    gf_region *ignored = GF_NEW_ARRAY(&run->inputs.arena, gf_region, count + 1);
    for (size_t i = 0; i < regions->rows; i++) {
        ignored[i] = scale_region(regions->values + 4 * i, frame, size);
        if (shows_alpha(run, shown)) {
            ignored[regions->rows + i] = ignored[i];
            ignored[regions->rows + i].y += size.height;
        }
    }
    /* Half of an inner pass's picture shows its alpha. */
    if (desc->ignore_alpha && shows_alpha(run, shown))
        ignored[count++] = (gf_region){0, desc->flip ? 0 : size.height,
                                       size.width, size.height};
    desc->ignored = ignored;
    desc->ignored_count = count;
}

gf_compare_desc gf_variant_run_compare_desc(gf_variant_run *run,
                                            gf_attachment shown)
{
    const gf_test_plan *plan = &run->scene->test;
    const gf_test_options *options = run->test->options;
    gf_compare_desc desc = {.metric = plan->metric,
                            .threshold = -1,
                            .flip = plan->flip,
                            .ignore_alpha = plan->ignore_alpha};
    if (options->has_metric && options->metric != plan->metric) {
        /* The scene's tolerances mean nothing to another metric. */
        desc.metric = options->metric;
    } else if (plan->label.node) {
        desc.threshold = plan->threshold;
        desc.allowed_pixels = plan->allowed_pixels;
    }
    if (options->threshold >= 0)
        desc.threshold = options->threshold;
    /* One integer is no nearer to the next than to any other. */
    if (desc.metric != GF_METRIC_EXACT &&
        gf_data_holds_integers(run->scene, shown)) {
        desc.metric = GF_METRIC_EXACT;
        desc.threshold = 0;
    }

    add_ignored(run, shown, &desc);
    desc.renderer = run->test->result->renderer;
    desc.threads = run->test->threads;
    return desc;
}

gf_check *gf_variant_run_add_check(const gf_variant_run *run,
                                   gf_check_kind kind, gf_attachment shown)
{
    gf_arena *arena = run->test->arena;
    gf_check *check = GF_PUSH(arena, &run->test->result->checks);
    *check = (gf_check){.kind = kind, .frame = run->frame};
    if (run->variant)
        check->variant = gf_arena_format(arena, "%s", run->variant);
    if (is_inner(run, shown))
        check->pass = gf_attachment_name(arena, run->scene, shown);
    return check;
}

void gf_check_blame(gf_arena *arena, gf_check *check, gf_span span)
{
    const gf_diag place = gf_locate(arena, span);
    check->path = place.path;
    check->excerpt = place.excerpt;
    check->line = (int)place.line;
    check->column = (int)place.column;
    check->caret = (int)place.caret_bytes;
}
