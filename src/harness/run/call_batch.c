#include "harness/run/call_batch.h"

#include "render/shaders.h"
#include "render/versions.h"
#include "scene/passes/draw.h"

#include <string.h>

/* Well within any driver's limit on the height of a target. */
enum { MAX_BATCH_CALLS = 1024 };

gf_call_batches gf_call_batches_make(const gf_scene *scene)
{
    gf_arena *arena = &scene->inputs->arena;
    gf_call_batches batches = {0};
    for (size_t i = 0; i < scene->test.calls.count; i++) {
        const gf_test_call *call = &scene->test.calls.items[i];
        gf_call_batch *batch = NULL;
        for (size_t b = 0; !batch && b < batches.count; b++) {
            if (batches.items[b].calls.count < MAX_BATCH_CALLS &&
                gf_test_calls_share(batches.items[b].calls.items[0], call))
                batch = &batches.items[b];
        }
        if (!batch)
            batch = GF_PUSH(arena, &batches);
        *GF_PUSH(arena, &batch->calls) = call;
    }
    return batches;
}

const gf_expectation *gf_call_expectation(const gf_test_call *call,
                                          size_t index)
{
    return index < call->returns.count
               ? &call->returns.items[index]
               : &call->outputs.items[index - call->returns.count];
}

static gf_glsl_call describe_call(gf_arena *arena, const gf_test_call *call)
{
    const size_t count = call->returns.count + call->outputs.count;
    gf_glsl_result *results = GF_NEW_ARRAY(arena, gf_glsl_result, count);
    for (size_t i = 0; i < count; i++) {
        const gf_expectation *expected = gf_call_expectation(call, i);
        results[i] =
            (gf_glsl_result){expected->expression, i < call->returns.count,
                             .span = expected->span};
    }
    return (gf_glsl_call){.text = call->call,
                          .setup = call->setup ? call->setup : "",
                          .span = gf_label_span(&call->label, "call"),
                          .setup_span = gf_label_span(&call->label, "setup"),
                          .results = results,
                          .result_count = count};
}

static bool check_counts(const gf_test_call *call, const gf_glsl_call *compiled,
                         gf_diags *diags)
{
    for (size_t i = 0; i < compiled->result_count; i++) {
        const gf_glsl_result *result = &compiled->results[i];
        const size_t given = gf_call_expectation(call, i)->count;
        if (given != result->scalars.count)
            return GF_FAIL(
                diags, GF_DIAG_BAD_VALUE, result->span,
                "'%s%s' has the type %s, so it needs %zu number%s, not %zu",
                result->returned ? call->call : "", result->expression,
                result->type_name, result->scalars.count,
                result->scalars.count == 1 ? "" : "s", given);
    }
    return true;
}

/* Returns the one draw, or NULL. */
static gf_draw *load(gf_call_batch *batch, const gf_call_batch_desc *desc,
                     gf_diags *diags)
{
    gf_load_options options = desc->load;
    options.passes =
        gf_test_call_passes(&batch->inputs.arena, batch->calls.items[0]);
    gf_worker_step(desc->renderer.worker, "loading the calls");
    batch->scene = gf_load(&batch->inputs, desc->path, &options, diags);
    return batch->scene ? batch->scene->passes.items->draws.items : NULL;
}

/* The pass has the shape of the results, but a function means the scene's. */
static void give_resolution(gf_scene *scene, gf_draw *draw)
{
    if (gf_draw_uniform(draw, "u_resolution"))
        return;
    gf_number *size = GF_NEW_ARRAY(&scene->inputs->arena, gf_number, 2);
    size[0].constant = scene->size.width;
    size[1].constant = scene->size.height;
    *GF_PUSH(&scene->inputs->arena, &draw->uniforms) = (gf_uniform){
        "u_resolution", .optional = true, .numbers = size, .count = 2};
}

static bool create_renderer(gf_call_batch *batch,
                            const gf_call_batch_desc *desc, gf_diags *diags)
{
    batch->renderer =
        gf_renderer_create(desc->gl, batch->scene, &desc->renderer, diags);
    return batch->renderer != NULL;
}

bool gf_call_batch_open(gf_call_batch *batch, const gf_call_batch_desc *desc,
                        gf_diags *diags)
{
    gf_arena *arena = &batch->inputs.arena;
    gf_draw *draw = load(batch, desc, diags);
    if (!draw)
        return false;
    const size_t count = batch->calls.count;
    batch->compiled = GF_NEW_ARRAY(arena, gf_glsl_call, count);
    for (size_t i = 0; i < count; i++)
        batch->compiled[i] = describe_call(arena, batch->calls.items[i]);
    const gf_glsl_desc library =
        gf_scene_shader(batch->scene, draw, GF_STAGE_FRAGMENT);
    const gf_source *entry =
        gf_glsl_write_calls(&batch->inputs, &library, batch->compiled, count,
                            &batch->scene->passes.items->size, diags);
    bool valid = entry != NULL;
    for (size_t i = 0; entry && i < count; i++)
        valid &=
            check_counts(batch->calls.items[i], &batch->compiled[i], diags);
    const gf_versions_desc versions = {desc->gl, desc->renderer.worker, false};
    if (!valid || !gf_versions_check(&versions, batch->scene, diags))
        return false;
    batch->entry = entry;
    *GF_PUSH(arena, &draw->fragment) = entry;
    give_resolution(batch->scene, draw);
    return create_renderer(batch, desc, diags);
}

bool gf_call_batch_open_whole(gf_call_batch *batch,
                              const gf_call_batch_desc *desc)
{
    static const char entry[] = "#undef main\nvoid main() { discard; }";
    gf_arena *arena = &batch->inputs.arena;
    gf_diags ignored = {0};
    gf_draw *draw = load(batch, desc, &ignored);
    if (draw) {
        draw->lenient = true;
        batch->scene->passes.items->size = (gf_size){1, 1};
        *GF_PUSH(arena, &draw->defines) = (gf_define){"main", "gf_main"};
        *GF_PUSH(arena, &draw->fragment) =
            gf_source_create(arena, "<calls>", entry, strlen(entry));
    }
    const bool opened =
        draw && create_renderer(batch, desc, &ignored) &&
        gf_renderer_draw(batch->renderer, (gf_moment){0}, &ignored);
    gf_diags_clear(&ignored);
    return opened;
}

void gf_call_batch_close(gf_call_batch *batch)
{
    gf_renderer_destroy(batch->renderer);
    gf_scene_destroy(batch->scene);
    gf_inputs_clear(&batch->inputs);
    *batch = (gf_call_batch){.calls = batch->calls};
}
