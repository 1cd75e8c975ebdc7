#include "harness/run/variant_run.h"

#include "render/versions.h"

#include <math.h>
#include <string.h>

static void report_inputs(const gf_variant_run *run)
{
    if (run->test->has_read)
        run->test->has_read(run->test->worker, &run->inputs);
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
    if (!run->scene)
        return false;
    const gf_renderer_desc desc = {.worker = test->worker,
                                   .raw_inner_passes = true};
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

bool gf_variant_run_find_pass(const gf_variant_run *run, const char *name,
                              gf_span origin, size_t *pass)
{
    *pass = run->scene->passes.count - 1;
    return !name ||
           gf_scene_find_pass(run->scene, name, origin, pass, run->diags);
}

bool gf_variant_run_read(gf_variant_run *run, size_t pass,
                         gf_pixel_format format, gf_image *image)
{
    const gf_pass *source = &run->scene->passes.items[pass];
    /* A driver may do the drawing only now. */
    gf_worker_step(run->test->worker, "drawing frame %d", run->frame);
    *image = (gf_image){0};
    return gf_image_create(image, source->size.width, source->size.height,
                           format, source->label.span, run->diags) &&
           gf_renderer_read(run->renderer, pass, image, run->diags);
}

static bool is_inner(const gf_variant_run *run, size_t pass)
{
    return pass + 1 < run->scene->passes.count;
}

static void stack_alpha(const gf_image *from, gf_image *to)
{
    const size_t row_bytes = 4 * (size_t)from->width;
    for (int y = 0; y < from->height; y++) {
        uint8_t *color =
            memcpy(gf_image_row(to, y), gf_image_row(from, y), row_bytes);
        uint8_t *grey = gf_image_row(to, from->height + y);
        for (size_t i = 0; i < row_bytes; i += 4) {
            memset(grey + i, color[i + 3], 3);
            color[i + 3] = grey[i + 3] = UINT8_MAX;
        }
    }
    to->opaque = true;
}

bool gf_variant_run_picture(gf_variant_run *run, size_t pass, gf_image *image)
{
    if (!is_inner(run, pass))
        return gf_variant_run_read(run, pass, GF_PIXEL_RGBA8, image);
    gf_image stored;
    *image = (gf_image){0};
    const bool read =
        gf_variant_run_read(run, pass, GF_PIXEL_RGBA8, &stored) &&
        gf_image_create(image, stored.width, 2 * stored.height, GF_PIXEL_RGBA8,
                        run->scene->passes.items[pass].label.span, run->diags);
    if (read)
        stack_alpha(&stored, image);
    gf_image_clear(&stored);
    return read;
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

static void add_ignored(gf_variant_run *run, size_t pass, gf_compare_desc *desc)
{
    const gf_scene *scene = run->scene;
    const gf_table *regions = &scene->test.ignore;
    const gf_size frame = scene->passes.items[scene->passes.count - 1].size;
    const gf_size size = scene->passes.items[pass].size;
    size_t count = regions->rows * (is_inner(run, pass) ? 2 : 1);
    gf_region *ignored = GF_NEW_ARRAY(&run->inputs.arena, gf_region, count + 1);
    for (size_t i = 0; i < regions->rows; i++) {
        ignored[i] = scale_region(regions->values + 4 * i, frame, size);
        if (is_inner(run, pass)) {
            ignored[regions->rows + i] = ignored[i];
            ignored[regions->rows + i].y += size.height;
        }
    }
    /* Half of an inner pass's picture shows its alpha. */
    if (desc->ignore_alpha && is_inner(run, pass))
        ignored[count++] = (gf_region){0, desc->flip ? 0 : size.height,
                                       size.width, size.height};
    desc->ignored = ignored;
    desc->ignored_count = count;
}

gf_compare_desc gf_variant_run_compare_desc(gf_variant_run *run, size_t pass)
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

    add_ignored(run, pass, &desc);
    desc.renderer = run->test->result->renderer;
    desc.threads = run->test->threads;
    return desc;
}

gf_check *gf_variant_run_add_check(const gf_variant_run *run,
                                   gf_check_kind kind, size_t pass)
{
    gf_arena *arena = run->test->arena;
    gf_check *check = GF_PUSH(arena, &run->test->result->checks);
    *check = (gf_check){.kind = kind, .frame = run->frame};
    if (run->variant)
        check->variant = gf_arena_format(arena, "%s", run->variant);
    if (is_inner(run, pass))
        check->pass = gf_arena_format(
            arena, "%s", run->scene->passes.items[pass].label.name);
    return check;
}
