#include "harness/take.h"

#include <math.h>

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
    const gf_renderer_desc desc = {.worker = trial->worker};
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

gf_compare_desc gf_take_compare_desc(gf_take *take, size_t pass)
{
    const gf_scene *scene = take->scene;
    const gf_test_plan *plan = &scene->test;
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

    gf_region *ignored =
        GF_NEW_ARRAY(&take->inputs.arena, gf_region, plan->ignore.rows);
    for (size_t i = 0; i < plan->ignore.rows; i++)
        ignored[i] =
            scale_region(plan->ignore.values + 4 * i,
                         scene->passes.items[scene->passes.count - 1].size,
                         scene->passes.items[pass].size);
    desc.ignored = ignored;
    desc.ignored_count = plan->ignore.rows;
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
    if (pass + 1 < take->scene->passes.count)
        check->pass = gf_arena_format(
            arena, "%s", take->scene->passes.items[pass].label.name);
    return check;
}
