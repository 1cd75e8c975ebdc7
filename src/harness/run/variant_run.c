#include "harness/run/variant_run.h"

#include <math.h>
#include <string.h>

static void report_inputs(const gf_take *take)
{
    if (take->trial->has_read)
        take->trial->has_read(take->trial->worker, &take->inputs);
}

bool gf_take_open(gf_take *take)
{
    const gf_trial *trial = take->trial;
    gf_load_options options = trial->options->load;
    options.for_test = true;
    options.variant = take->variant;
    options.nudge = take->nudge;
    gf_worker_step(trial->worker, "loading the scene");
    take->scene =
        gf_load(&take->inputs, trial->result->path, &options, take->diags);
    report_inputs(take);
    if (!take->scene)
        return false;
    const gf_renderer_desc desc = {.worker = trial->worker,
                                   .raw_inner_passes = true};
    take->renderer =
        gf_renderer_create(trial->gl, take->scene, &desc, take->diags);
    report_inputs(take);
    return take->renderer != NULL;
}

void gf_take_close(gf_take *take)
{
    gf_renderer_destroy(take->renderer);
    gf_scene_destroy(take->scene);
    gf_inputs_clear(&take->inputs);
}

bool gf_take_draw(gf_take *take, int frame)
{
    if (!take->drawn || take->frame != frame)
        take->drawn = gf_renderer_draw(
            take->renderer, (gf_moment){.frame = frame}, take->diags);
    take->frame = frame;
    return take->drawn;
}

bool gf_take_find_pass(const gf_take *take, const char *name, gf_span origin,
                       size_t *pass)
{
    *pass = take->scene->passes.count - 1;
    return !name ||
           gf_scene_find_pass(take->scene, name, origin, pass, take->diags);
}

bool gf_take_read(gf_take *take, size_t pass, gf_pixel_format format,
                  gf_image *image)
{
    const gf_pass *source = &take->scene->passes.items[pass];
    /* A driver may do the drawing only now. */
    gf_worker_step(take->trial->worker, "drawing frame %d", take->frame);
    *image = (gf_image){0};
    return gf_image_create(image, source->size.width, source->size.height,
                           format, source->label.span, take->diags) &&
           gf_renderer_read(take->renderer, pass, image, take->diags);
}

static bool is_inner(const gf_take *take, size_t pass)
{
    return pass + 1 < take->scene->passes.count;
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

bool gf_take_picture(gf_take *take, size_t pass, gf_image *image)
{
    if (!is_inner(take, pass))
        return gf_take_read(take, pass, GF_PIXEL_RGBA8, image);
    gf_image stored;
    *image = (gf_image){0};
    const bool read =
        gf_take_read(take, pass, GF_PIXEL_RGBA8, &stored) &&
        gf_image_create(image, stored.width, 2 * stored.height, GF_PIXEL_RGBA8,
                        take->scene->passes.items[pass].label.span,
                        take->diags);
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

static void add_ignored(gf_take *take, size_t pass, gf_compare_desc *desc)
{
    const gf_scene *scene = take->scene;
    const gf_table *regions = &scene->test.ignore;
    const gf_size frame = scene->passes.items[scene->passes.count - 1].size;
    const gf_size size = scene->passes.items[pass].size;
    const size_t count = regions->rows * (is_inner(take, pass) ? 2 : 1);
    gf_region *ignored = GF_NEW_ARRAY(&take->inputs.arena, gf_region, count);
    for (size_t i = 0; i < regions->rows; i++) {
        ignored[i] = scale_region(regions->values + 4 * i, frame, size);
        if (is_inner(take, pass)) {
            ignored[regions->rows + i] = ignored[i];
            ignored[regions->rows + i].y += size.height;
        }
    }
    desc->ignored = ignored;
    desc->ignored_count = count;
}

gf_compare_desc gf_take_compare_desc(gf_take *take, size_t pass)
{
    const gf_test_plan *plan = &take->scene->test;
    const gf_test_options *options = take->trial->options;
    gf_compare_desc desc = {.metric = plan->metric, .threshold = -1};
    if (options->has_metric && options->metric != plan->metric) {
        /* The scene's tolerances mean nothing to another metric. */
        desc.metric = options->metric;
    } else if (plan->label.node) {
        desc.threshold = plan->threshold;
        desc.allowed_pixels = (size_t)plan->allowed_pixels;
    }
    if (options->threshold >= 0)
        desc.threshold = options->threshold;

    add_ignored(take, pass, &desc);
    desc.threads = take->trial->threads;
    return desc;
}

gf_check *gf_take_add_check(const gf_take *take, gf_check_kind kind,
                            size_t pass)
{
    gf_arena *arena = take->trial->arena;
    gf_check *check = GF_PUSH(arena, &take->trial->result->checks);
    *check = (gf_check){.kind = kind, .frame = take->frame};
    if (take->variant)
        check->variant = gf_arena_format(arena, "%s", take->variant);
    if (is_inner(take, pass))
        check->pass = gf_arena_format(
            arena, "%s", take->scene->passes.items[pass].label.name);
    return check;
}
