#include "render/renderer.h"

#include "gl/memory.h"
#include "render/buffer_state.h"
#include "render/compound.h"
#include "render/executor.h"
#include "render/readback.h"
#include "render/recording.h"
#include "render/resources.h"
#include "render/sanitizer.h"

#include <stdlib.h>
#include <string.h>

struct gf_renderer {
    gf_renderer_desc desc;
    gf_compound *compound; /* if there is one, it does all the work */
    gf_executor executor;
    gf_plan plan;
    gf_readback readback;
    bool *drawn; /* for each pass: it has been, at least once */

    /* The previous buffers hold the frame before this one; -1 if unknown. */
    int history_frame;
    bool history_drawn; /* the current ones hold all of `history_frame` */

    gf_sanitizer sanitizer;
    gf_instrumented covering, tracing;
    gf_pass_moment last; /* that was drawn */

    gf_render_profile profile;
    double *pass_seconds;
    gf_arena arena;
};

/* Adds the time since `*start` to `*total`, and starts again. */
static void lap(double *start, double *total)
{
    const double now = gf_clock_seconds();
    *total += now - *start;
    *start = now;
}

static bool create_render_targets(gf_renderer *renderer, gf_diags *diags)
{
    gf_executor *executor = &renderer->executor;
    const gf_pass *passes = executor->scene->passes.items;
    const size_t count = executor->scene->passes.count;
    gf_worker_step(renderer->desc.worker, "allocating the targets");
    uint64_t bytes = 0;
    for (size_t i = 0; i < count; i++)
        bytes += gf_render_target_bytes(&passes[i], &renderer->plan.passes[i]);
    if (!gf_gl_require_memory(executor->gl, bytes, "the targets of the passes",
                              gf_label_span(&executor->scene->label, "size"),
                              diags))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!gf_render_target_create(executor->gl, &executor->render_targets[i],
                                     &passes[i], &renderer->plan.passes[i],
                                     diags))
            return false;
    }
    return true;
}

static bool create_buffers(gf_renderer *renderer, gf_diags *diags)
{
    gf_executor *executor = &renderer->executor;
    executor->buffers = GF_NEW_ARRAY(&renderer->arena, gf_gl_buffer,
                                     executor->scene->buffers.count);
    executor->buffer_state =
        gf_buffer_state_create(executor->gl, executor->scene, &renderer->plan,
                               executor->buffers, diags);
    return executor->buffer_state != NULL;
}

static bool prepare(gf_renderer *renderer, gf_diags *diags)
{
    gf_executor *executor = &renderer->executor;
    const gf_scene *scene = executor->scene;
    gf_worker *worker = renderer->desc.worker;
    double start = gf_clock_seconds();
    if (!gf_gl_require_memory(executor->gl, 0, "the scene", GF_NOWHERE,
                              diags) ||
        !gf_programs_build(
            &executor->programs, executor->gl, scene,
            &(gf_programs_desc){worker, renderer->desc.show_source},
            &renderer->arena, diags))
        return false;
    lap(&start, &renderer->profile.compile_seconds);

    gf_worker_step(worker, "building the meshes");
    executor->world = gf_world_create(scene, diags);
    if (!executor->world)
        return false;
    renderer->plan = gf_plan_make(&renderer->arena, scene, &executor->programs);
    executor->uploads =
        gf_uploads_create(executor->gl, scene, &renderer->plan, worker, diags);
    for (size_t i = 0; executor->uploads && i < scene->textures.count; i++)
        renderer->plan.textures[i].animated =
            renderer->desc.live_textures ||
            gf_uploads_texture_is_animated(executor->uploads, i);
    gf_plan_find_still_passes(&renderer->plan, scene, executor->world,
                              &executor->programs);
    const bool ready =
        executor->uploads && create_render_targets(renderer, diags) &&
        create_buffers(renderer, diags) && gf_resources_check(executor, diags);
    lap(&start, &renderer->profile.load_seconds);
    return ready;
}

static gf_instrumented *instrumented(gf_renderer *renderer,
                                     gf_instrument_mode mode)
{
    gf_instrumented *const sets[GF_INSTRUMENT_COUNT] = {
        &renderer->sanitizer.detecting, &renderer->sanitizer.explaining,
        &renderer->sanitizer.explaining_nan, &renderer->covering,
        &renderer->tracing};
    return sets[mode];
}

gf_renderer *gf_renderer_create(gf_gl *gl, const gf_scene *scene,
                                const gf_renderer_desc *desc, gf_diags *diags)
{
    gf_renderer *renderer = gf_memory_require(malloc(sizeof *renderer));
    *renderer = (gf_renderer){
        .desc = *desc,
        .executor = {.gl = gl, .scene = scene},
        .readback = {.gl = gl,
                     .alpha = scene->alpha,
                     .float_output = scene->float_output,
                     .asynchronous =
                         desc->buffered_reads || !gf_gl_describe(gl)->software},
        .history_frame = -1,
    };
    for (gf_instrument_mode mode = 0; mode < GF_INSTRUMENT_COUNT; mode++)
        *instrumented(renderer, mode) =
            (gf_instrumented){&renderer->executor, mode, desc->checks.allow_nan,
                              .worker = desc->worker, .traced = desc->traced};
    gf_arena *arena = &renderer->arena;
    const size_t passes = scene->passes.count;
    if (desc->raw_inner_passes || scene->float_output)
        renderer->readback.picture = &scene->passes.items[passes - 1];
    renderer->executor.render_targets =
        GF_NEW_ARRAY(arena, gf_render_target, passes);
    renderer->drawn = GF_NEW_ARRAY(arena, bool, passes);
    renderer->pass_seconds = GF_NEW_ARRAY(arena, double, passes);
    renderer->profile.pass_seconds = renderer->pass_seconds;
    if (gf_compound_create(gl, scene, desc, &renderer->compound, diags) &&
        (renderer->compound || prepare(renderer, diags)))
        return renderer;
    gf_renderer_destroy(renderer);
    return NULL;
}

void gf_renderer_destroy(gf_renderer *renderer)
{
    if (!renderer)
        return;
    if (renderer->compound)
        renderer->compound->destroy(renderer->compound);
    gf_executor *executor = &renderer->executor;
    /* Or this scene's queued work could use up the next one's time. */
    gf_gl_finish(executor->gl);
    gf_readback_clear(&renderer->readback);
    for (size_t i = 0; i < executor->scene->passes.count; i++)
        gf_render_target_clear(executor->gl, &executor->render_targets[i]);
    gf_buffer_state_destroy(executor->buffer_state);
    gf_uploads_destroy(executor->uploads);
    for (gf_instrument_mode mode = 0; mode < GF_INSTRUMENT_COUNT; mode++)
        gf_instrumented_clear(instrumented(renderer, mode));
    gf_programs_clear(&executor->programs);
    if (executor->world)
        gf_world_destroy(executor->world);
    gf_arena_clear(&renderer->arena);
    free(renderer);
}

bool gf_renderer_dry_run(gf_renderer *renderer, gf_diags *diags)
{
    if (renderer->compound)
        return renderer->compound->dry_run(renderer->compound, diags);
    const gf_executor *executor = &renderer->executor;
    gf_worker_step(renderer->desc.worker, "working out frame 0");
    bool valid = gf_world_seek(executor->world, 0, diags);
    for (size_t i = 0; valid && i < executor->scene->passes.count; i++)
        valid = gf_executor_dry_run(executor, i, diags);
    return valid;
}

static bool draw_pass(gf_renderer *renderer, gf_pass_moment moment,
                      gf_diags *diags)
{
    const gf_render_checks *checks = &renderer->desc.checks;
    const bool again = renderer->drawn[moment.pass] && !checks->coverage;
    if ((checks->coverage || checks->undefined) &&
        !gf_buffer_state_save_pass(renderer->executor.buffer_state, moment.pass,
                                   diags))
        return false;
    if (checks->coverage &&
        !gf_record_coverage(&renderer->covering, moment, diags))
        return false;
    return checks->undefined
               ? gf_sanitizer_draw(&renderer->sanitizer, moment, again, diags)
               : gf_executor_draw(&renderer->executor, moment.pass,
                                  moment.frame, moment.seconds, again, diags);
}

static bool check_loops(gf_renderer *renderer, int frame, gf_diags *diags)
{
    bool finished =
        gf_programs_check_loops(&renderer->executor.programs, frame, diags);
    for (gf_instrument_mode mode = 0; finished && mode < GF_INSTRUMENT_COUNT;
         mode++)
        finished =
            gf_instrumented_check_loops(instrumented(renderer, mode), diags);
    return finished;
}

/* With `replay`, only the passes that history depends on. */
static bool draw_passes(gf_renderer *renderer, gf_moment moment, bool replay,
                        gf_diags *diags)
{
    const gf_executor *executor = &renderer->executor;
    const double seconds =
        gf_rate_seconds(executor->scene->fps, moment.frame + moment.fraction);
    gf_worker_step(renderer->desc.worker, "%s frame %d",
                   replay ? "replaying" : "drawing", moment.frame);
    renderer->last = (gf_pass_moment){0, moment.frame, seconds};
    double start = gf_clock_seconds();
    if (!gf_world_seek(executor->world, seconds, diags))
        return false;
    lap(&start, &renderer->profile.simulate_seconds);
    if (!gf_uploads_seek(executor->uploads, moment.frame, moment.fraction,
                         diags))
        return false;
    lap(&start, &renderer->profile.load_seconds);

    gf_buffer_state_rewind_frame(executor->buffer_state);
    if (!replay)
        gf_buffer_state_save_frame(executor->buffer_state);
    for (size_t i = 0; i < executor->scene->passes.count; i++) {
        const gf_pass_plan *plan = &renderer->plan.passes[i];
        if ((replay && !plan->replayed) || (plan->still && renderer->drawn[i]))
            continue;
        if (!draw_pass(renderer, (gf_pass_moment){i, moment.frame, seconds},
                       diags))
            return false;
        renderer->drawn[i] = true;
        if (renderer->desc.profile) {
            gf_gl_finish(executor->gl);
            lap(&start, &renderer->pass_seconds[i]);
        }
    }
    gf_gl_flush(executor->gl);
    /* llvmpipe says nothing of a draw that it had no memory for. */
    return gf_gl_require_memory(executor->gl, 0, "drawing", GF_NOWHERE,
                                diags) &&
           check_loops(renderer, moment.frame, diags);
}

/* Leaves the frame before `frame` in the previous buffers. */
static bool catch_up(gf_renderer *renderer, int frame, gf_diags *diags)
{
    const gf_executor *executor = &renderer->executor;
    const size_t passes = executor->scene->passes.count;
    if (renderer->history_frame < 0 || renderer->history_frame > frame) {
        for (size_t i = 0; i < passes; i++)
            gf_render_target_forget(executor->gl, &executor->render_targets[i]);
        gf_buffer_state_forget(executor->buffer_state);
        renderer->history_frame = 0;
        renderer->history_drawn = false;
    }
    for (; renderer->history_frame < frame; renderer->history_frame++) {
        const gf_moment whole = {.frame = renderer->history_frame};
        if (!renderer->history_drawn) {
            if (!draw_passes(renderer, whole, true, diags))
                return false;
            /* The time-out is for one frame, so none may pile up. */
            gf_gl_finish(executor->gl);
        }
        for (size_t i = 0; i < passes; i++)
            gf_render_target_advance(&executor->render_targets[i]);
        gf_buffer_state_advance(executor->buffer_state);
        renderer->history_drawn = false;
    }
    return true;
}

bool gf_renderer_draw(gf_renderer *renderer, gf_moment moment, gf_diags *diags)
{
    if (renderer->compound)
        return renderer->compound->draw(renderer->compound, moment, diags);
    if ((!renderer->plan.history || catch_up(renderer, moment.frame, diags)) &&
        draw_passes(renderer, moment, false, diags)) {
        renderer->history_drawn = moment.fraction == 0;
        return true;
    }
    renderer->history_frame = -1;
    memset(renderer->drawn, 0,
           renderer->executor.scene->passes.count * sizeof *renderer->drawn);
    return false;
}

bool gf_renderer_read(gf_renderer *renderer, size_t pass, gf_image *image,
                      gf_diags *diags)
{
    if (renderer->compound)
        return renderer->compound->read(renderer->compound, pass, 0, image,
                                        diags);
    double start = gf_clock_seconds();
    const bool done =
        gf_readback_now(&renderer->readback,
                        &renderer->executor.render_targets[pass], image, diags);
    lap(&start, &renderer->profile.read_seconds);
    return done;
}

bool gf_renderer_read_start(gf_renderer *renderer, size_t pass, gf_image *image,
                            gf_diags *diags)
{
    if (renderer->compound)
        return renderer->compound->read(renderer->compound, pass, 0, image,
                                        diags);
    double start = gf_clock_seconds();
    const bool done = gf_readback_start(
        &renderer->readback, &renderer->executor.render_targets[pass], image,
        diags);
    lap(&start, &renderer->profile.read_seconds);
    return done;
}

bool gf_renderer_read_finish(gf_renderer *renderer, gf_diags *diags)
{
    if (renderer->compound)
        return true;
    double start = gf_clock_seconds();
    const bool done = gf_readback_finish(&renderer->readback, diags);
    lap(&start, &renderer->profile.read_seconds);
    return done;
}

bool gf_renderer_read_buffer(gf_renderer *renderer, size_t buffer,
                             size_t offset_bytes, size_t size_bytes,
                             void *bytes, gf_diags *diags)
{
    const gf_executor *executor = &renderer->executor;
    const gf_span span = executor->scene->buffers.items[buffer].label.span;
    if (renderer->compound)
        return GF_FAIL(diags, GF_DIAG_LIMIT, span,
                       "a buffer cannot be read while the frame is drawn in "
                       "tiles or shots");
    gf_gl_buffer_read(executor->gl, &executor->buffers[buffer], offset_bytes,
                      size_bytes, bytes);
    return gf_gl_check(executor->gl, "reading this buffer", span, diags);
}

bool gf_renderer_find_bad_pixel(gf_renderer *renderer, gf_bad_pixel *pixel,
                                gf_diags *diags)
{
    if (renderer->compound)
        return renderer->compound->find_bad_pixel(renderer->compound, pixel,
                                                  diags);
    const gf_executor *executor = &renderer->executor;
    *pixel = (gf_bad_pixel){0};
    for (size_t i = 0; !pixel->found && i < executor->scene->passes.count;
         i++) {
        pixel->pass = i;
        gf_readback_find_bad(&renderer->readback, &executor->render_targets[i],
                             pixel);
    }
    return gf_gl_check(executor->gl, "reading the passes back", GF_NOWHERE,
                       diags);
}

const gf_fault *gf_renderer_fault(const gf_renderer *renderer)
{
    if (renderer->compound)
        return renderer->compound->fault;
    return renderer->sanitizer.found ? &renderer->sanitizer.fault : NULL;
}

gf_coverage_points gf_renderer_coverage(gf_renderer *renderer)
{
    if (renderer->compound)
        return renderer->compound->coverage(renderer->compound);
    return gf_recorded_coverage(&renderer->covering);
}

/* Draws again those of some passes that write buffers. */
static bool rewrite_buffers(const gf_renderer *renderer, size_t first,
                            size_t end, gf_diags *diags)
{
    for (size_t i = first; i < end; i++) {
        if (renderer->plan.passes[i].written_buffers.count &&
            !gf_executor_draw(&renderer->executor, i, renderer->last.frame,
                              renderer->last.seconds, false, diags))
            return false;
    }
    return true;
}

bool gf_renderer_trace(gf_renderer *renderer, size_t pass, int x, int y,
                       gf_trace *trace, gf_diags *diags)
{
    if (renderer->compound)
        return renderer->compound->trace(renderer->compound, pass, x, y, trace,
                                         diags);
    const gf_executor *executor = &renderer->executor;
    const gf_pass_moment moment = {pass, renderer->last.frame,
                                   renderer->last.seconds};
    gf_worker_step(renderer->desc.worker, "tracing frame %d", moment.frame);
    gf_buffer_state_rewind_frame(executor->buffer_state);
    return rewrite_buffers(renderer, 0, pass, diags) &&
           gf_buffer_state_save_pass(executor->buffer_state, pass, diags) &&
           gf_record_trace(&renderer->tracing, moment, x, y, trace, diags) &&
           gf_executor_draw(executor, pass, moment.frame, moment.seconds, false,
                            diags) &&
           rewrite_buffers(renderer, pass + 1, executor->scene->passes.count,
                           diags);
}

const gf_executor *gf_renderer_executor(const gf_renderer *renderer)
{
    return &renderer->executor;
}

gf_render_profile gf_renderer_profile(const gf_renderer *renderer)
{
    if (renderer->compound)
        return renderer->compound->profile(renderer->compound);
    return renderer->profile;
}

gf_compound *gf_renderer_compound(const gf_renderer *renderer)
{
    return renderer->compound;
}
