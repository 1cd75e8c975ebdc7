#include "render/programs.h"

#include "base/text.h"
#include "gl/dispatch.h"
#include "glsl/placing.h"
#include "render/alignment.h"
#include "render/alpha.h"
#include "render/bindings.h"
#include "render/occlusion.h"
#include "render/pipeline_check.h"
#include "render/program_target.h"
#include "render/shaders.h"
#include "render/uniform_names.h"

#include <string.h>

/* In nodes. Past this, compiling a shader a second time for whole tiles costs
 * more than it saves, however large the pass. */
enum { LARGE_SHADER = 1000 };

typedef struct {
    gf_programs *programs;
    gf_gl *gl;
    const gf_scene *scene;
    const gf_programs_desc *desc;
    gf_arena *arena;
    gf_diags *diags;
    /* Complaints about uniforms, inputs and outputs. They wait for the
     * compiler, since after a mistyped declaration they are only its echoes. */
    gf_diags mismatches;
    /* The last draw's. Sharing them saves thousands of draws a cache miss for
     * each uniform in each frame. */
    gf_stages shaders;
    gf_glsl_variables uniforms;
} builder;

static bool leave_the_same(const gf_uniform_bindings *a,
                           const gf_uniform_bindings *b)
{
    bool same = a->left_alone.count == b->left_alone.count;
    for (size_t i = 0; same && i < a->left_alone.count; i++)
        same = gf_text_equals(a->left_alone.items[i]->name,
                              b->left_alone.items[i]->name);
    return same;
}

static bool can_share(const gf_draw_call *a, const gf_draw_call *b)
{
    if (a->pass->tile != b->pass->tile ||
        memcmp(a->shaders.stages, b->shaders.stages,
               sizeof a->shaders.stages) != 0 ||
        !gf_text_equals(a->epilogue, b->epilogue) ||
        !leave_the_same(&a->bindings, &b->bindings))
        return false;
    for (size_t i = 0; i < a->outputs.placed_count; i++) {
        const gf_gl_output *x = &a->outputs.placed[i],
                           *y = &b->outputs.placed[i];
        if (x->target != y->target || x->driver_name != y->driver_name)
            return false;
    }
    return true;
}

static void join_program(builder *b, gf_draw_call *call)
{
    gf_programs *programs = b->programs;
    for (size_t i = 0; !call->program && i < programs->list.count; i++) {
        if (can_share(programs->list.items[i]->calls.items[0], call))
            call->program = programs->list.items[i];
    }
    if (!call->program) {
        call->program = GF_NEW(b->arena, gf_program);
        *GF_PUSH(b->arena, &programs->list) = call->program;
    }
    *GF_PUSH(b->arena, &call->program->calls) = call;
}

static bool size_dispatch(builder *b, gf_draw_call *call)
{
    const gf_draw *draw = call->draw;
    const int sides[] = {call->pass->size.width, call->pass->size.height,
                         call->pass->cube     ? GF_CUBE_FACES
                         : call->pass->layers ? call->pass->layers
                                              : 1};
    for (size_t axis = 0; axis < 3; axis++) {
        const int group = call->shaders.compute->local_size[axis];
        call->workgroups[axis] = draw->workgroups[0] ? draw->workgroups[axis]
                                 : group > 1 ? (sides[axis] - 1) / group + 1
                                             : sides[axis];
    }
    return gf_gl_dispatch_check(b->gl, call->workgroups,
                                gf_label_span(&draw->label, draw->workgroups[0]
                                                                ? "workgroups"
                                                                : "compute"),
                                b->diags);
}

/* Thousands of plain draws would otherwise each miss the cache for their own.
 */
static gf_vertex_feed *find_feed(builder *b, const gf_draw_call *call)
{
    for (size_t i = 0; i < b->programs->list.count; i++) {
        const gf_draw_call *first = b->programs->list.items[i]->calls.items[0];
        if (first->feed && first->shaders.vertex == call->shaders.vertex &&
            gf_vertex_feed_suits(first->feed, call->draw))
            return first->feed;
    }
    return gf_vertex_feed_create(b->arena, call->draw, call->shaders.vertex,
                                 &b->mismatches);
}

static void prepare_raster(builder *b, gf_draw_call *call)
{
    const gf_draw *draw = call->draw;
    const gf_stages shaders = call->shaders;
    const gf_draw_call *calls = call - (draw - call->pass->draws.items);
    call->layered = gf_glsl_mentions(gf_stages_placing(shaders), "gl_Layer");
    call->feed = find_feed(b, call);
    if (gf_linkage_place_outputs(b->arena, shaders.fragment, call->pass, draw,
                                 &call->outputs, &b->mismatches) &&
        gf_pipeline_check_layers(call, &b->mismatches))
        gf_pipeline_check_effect(calls, (size_t)(call - calls), &b->mismatches);
    call->epilogue = gf_alpha_epilogue(b->arena, b->scene, call->pass, draw,
                                       &call->bindings, &call->outputs);
    call->raster = (gf_gl_raster){
        .draw = draw,
        .blend = draw->blend,
        .depth_write = draw->depth_write,
        .cull = draw->cull,
        .sized_points =
            gf_glsl_mentions(gf_stages_placing(shaders), "gl_PointSize"),
        .small = gf_pass_is_small(call->pass),
        .written_targets = call->outputs.written_targets,
        .clip_distances = gf_glsl_clip_distances(gf_stages_placing(shaders)),
    };
    gf_alignment_find(b->arena, call);
}

static bool prepare_call(builder *b, gf_shaders *shaders, gf_draw_call *call)
{
    const gf_draw *draw = call->draw;
    if (!gf_shaders_load(shaders, draw, &call->shaders, b->diags))
        return false;
    if (memcmp(b->shaders.stages, call->shaders.stages,
               sizeof b->shaders.stages) != 0)
        b->uniforms = gf_uniforms_merge(b->arena, call->shaders.stages);
    b->shaders = call->shaders;
    gf_uniform_bindings_create(b->arena, b->uniforms, call->pass, draw,
                               &call->bindings, &b->mismatches);
    for (size_t i = 0; i < call->bindings.list.count; i++)
        call->stores |= call->bindings.list.items[i].variable->written;
    if (draw->kind == GF_DRAW_COMPUTE) {
        call->epilogue = "";
        call->layered = true;
        if (!size_dispatch(b, call))
            return false;
    } else {
        prepare_raster(b, call);
    }
    join_program(b, call);
    return true;
}

/* Every binding of the uniform counts, since `w[1]` may be given beside `w`. */
static bool has_constant(const gf_draw_call *call,
                         const gf_uniform_binding *wanted)
{
    bool found = false;
    for (size_t i = 0; i < call->bindings.list.count; i++) {
        const gf_uniform_binding *binding = &call->bindings.list.items[i];
        if (!gf_text_equals(binding->variable->name, wanted->variable->name))
            continue;
        if (binding->kind != GF_UNIFORM_BINDING_CONSTANT ||
            binding->count != wanted->count ||
            memcmp(binding->values, wanted->values,
                   gf_uniform_binding_value_count(binding) * sizeof(double)) !=
                0)
            return false;
        found = true;
    }
    return found;
}

/* Folding moves a few pixels by a level, so this looks at the scene alone.
 * It pays in loops, and for switches: llvmpipe runs both sides of a branch.
 * Elsewhere it would only keep scenes from sharing the driver's cache. */
static bool folding_pays(const gf_glsl_variable *variable, gf_stages shaders)
{
    const gf_glsl *busiest =
        shaders.compute ? shaders.compute : shaders.fragment;
    return variable->base != GF_GLSL_FLOAT ||
           gf_glsl_mentions(busiest, "for") ||
           gf_glsl_mentions(busiest, "while");
}

static bool is_shared_constant(const gf_program *program,
                               const gf_uniform_binding *binding)
{
    if (binding->kind != GF_UNIFORM_BINDING_CONSTANT ||
        binding->count < binding->variable->array_length)
        return false;
    for (size_t i = 0; i < program->calls.count; i++) {
        if (!has_constant(program->calls.items[i], binding))
            return false;
    }
    return true;
}

/* The compiler may then set the stencil reference, so none must be in use. */
static bool is_multisampled(const gf_program *program)
{
    bool all = true;
    for (size_t i = 0; i < program->calls.count; i++)
        all &= program->calls.items[i]->pass->samples > 1 &&
               !gf_draw_uses_stencil(program->calls.items[i]->draw);
    return all;
}

bool gf_draw_call_replaces_target(const gf_draw_call *call)
{
    const gf_draw *draw = call->draw;
    return draw->kind == GF_DRAW_SCREEN && !draw->vertex.count &&
           draw->blend == GF_BLEND_NONE && draw->depth_test == GF_DEPTH_OFF &&
           !draw->geometry.count && !draw->attributes.count &&
           draw->instances <= 1 && !draw->masked_channels &&
           !gf_draw_uses_stencil(draw) && draw->cull == GF_CULL_NONE &&
           call->pass->samples <= 1 && call->pass->target_count == 1 &&
           call->outputs.written_targets == 1;
}

static bool emit(builder *b, const gf_program *program, bool as_written,
                 gf_glsl_program *source)
{
    const gf_draw_call *call = program->calls.items[0];
    GF_LIST(gf_glsl_constant) constants = {0};
    for (size_t i = 0; i < call->bindings.list.count; i++) {
        const gf_uniform_binding *binding = &call->bindings.list.items[i];
        if (folding_pays(binding->variable, call->shaders) &&
            is_shared_constant(program, binding))
            *GF_PUSH(b->arena, &constants) =
                (gf_glsl_constant){binding->variable->name, binding->values};
    }
    for (size_t i = 0; i < call->bindings.left_alone.count; i++) {
        const gf_glsl_variable *variable = call->bindings.left_alone.items[i];
        if (folding_pays(variable, call->shaders))
            GF_PUSH(b->arena, &constants)->name = variable->name;
    }
    gf_glsl_emit_desc desc = {
        .constants = constants.items,
        .constant_count = constants.count,
        .llvmpipe = gf_gl_describe(b->gl)->software,
        .quirks = gf_gl_describe(b->gl)->quirks,
        .standard_vertex = !call->draw->vertex.count,
        .multisampled = is_multisampled(program),
        .tiled = call->pass->tile != NULL,
        .as_written = as_written,
        .epilogue = call->epilogue,
        .instrumentation = program->instrumentation,
        .target = gf_program_target(b->scene, program),
    };
    desc.target.wide_vectors = gf_gl_describe(b->gl)->wide_vectors;
    memcpy(desc.stages, call->shaders.stages, sizeof desc.stages);
    return gf_glsl_emit(b->scene->inputs, &desc, source, b->diags);
}

/* Drops the bindings of uniforms that the compiler has folded or found unused.
 */
static bool locate_bindings(builder *b, gf_draw_call *call)
{
    call->matched = call->bindings;
    gf_uniform_bindings_locate(b->arena, call->program->linked, &call->matched,
                               &call->bindings);
    return gf_gl_check(b->gl, "linking these shaders", call->draw->label.span,
                       b->diags);
}

static gf_gl_program *link_source(builder *b, const gf_program *program,
                                  const gf_glsl_program *source,
                                  gf_diags *diags)
{
    const gf_outputs *outputs = &program->calls.items[0]->outputs;
    return gf_gl_program_create(b->gl, source, outputs->placed,
                                outputs->placed_count, diags);
}

/* The driver has refused our text. If it takes the author's, the bug is ours.
 */
static void explain_refusal(builder *b, const gf_program *program,
                            const gf_diag *refusal)
{
    gf_glsl_program source;
    gf_gl_program *linked = emit(b, program, true, &source)
                                ? link_source(b, program, &source, b->diags)
                                : NULL;
    if (!linked)
        return;
    gf_gl_program_destroy(linked);
    gf_diag bug = *refusal;
    bug.message =
        gf_arena_format(b->arena,
                        "the driver takes this shader as it is written, but "
                        "not as goldframe rewrites it: %s",
                        refusal->message);
    bug.hint = "this is a bug in goldframe; please report it, with the output "
               "of `goldframe check --dump-glsl`";
    gf_diags_add(b->diags, &bug);
}

static gf_gl_program *link_program(builder *b, gf_program *program)
{
    gf_glsl_program source;
    if (!emit(b, program, false, &source))
        return NULL;
    for (gf_stage stage = 0; b->desc->show_source && stage < GF_STAGE_COUNT;
         stage++) {
        if (source.text[stage])
            b->desc->show_source(program->calls.items[0]->pass->label.name,
                                 stage, source.text[stage]);
    }
    for (size_t i = 0; source.size > LARGE_SHADER && i < program->calls.count;
         i++)
        program->calls.items[i]->raster.small = true;
    program->screen = source.screen;
    program->occlusion = gf_occlusion_create(b->arena, program, &source);
    gf_diags refusal = {0};
    gf_gl_program *linked = link_source(b, program, &source, &refusal);
    if (!linked)
        explain_refusal(b, program, refusal.items);
    gf_diags_clear(&refusal);
    return linked;
}

static bool locate_inputs(builder *b, gf_program *program)
{
    if (!program->linked)
        return false;
    /* The calls share a vertex shader, so their feeds list the same inputs. */
    const gf_vertex_feed *feed = program->calls.items[0]->feed;
    for (size_t i = 0; feed && i < feed->sources.count; i++)
        program->locations[i] = gf_gl_program_attribute(
            program->linked, feed->sources.items[i].input);
    for (size_t i = 0; i < program->calls.count; i++) {
        if (!locate_bindings(b, program->calls.items[i]))
            return false;
    }
    return true;
}

static bool compile(builder *b, gf_program *program)
{
    const gf_draw_call *call = program->calls.items[0];
    if (!gf_linkage_check_inputs(call->shaders, call->draw, b->diags))
        return false;
    program->linked = link_program(b, program);
    return locate_inputs(b, program);
}

bool gf_program_emit(const gf_program *program, gf_gl *gl,
                     const gf_scene *scene, gf_arena *arena,
                     gf_glsl_program *source, gf_diags *diags)
{
    builder b = {.gl = gl, .scene = scene, .arena = arena, .diags = diags};
    return emit(&b, program, false, source);
}

bool gf_program_link(gf_program *program, gf_gl *gl, gf_arena *arena,
                     const gf_glsl_program *source, gf_diags *diags)
{
    builder b = {.gl = gl, .arena = arena, .diags = diags};
    program->screen = source->screen;
    program->linked = link_source(&b, program, source, diags);
    return locate_inputs(&b, program);
}

static bool prepare_calls(builder *b)
{
    const gf_scene *scene = b->scene;
    gf_shaders shaders = {.scene = scene, .arena = b->arena};
    b->programs->calls =
        GF_NEW_ARRAY(b->arena, gf_draw_call *, scene->passes.count);
    bool prepared = true;
    for (size_t p = 0; p < scene->passes.count; p++) {
        const gf_pass *pass = &scene->passes.items[p];
        gf_draw_call *calls =
            GF_NEW_ARRAY(b->arena, gf_draw_call, pass->draws.count);
        b->programs->calls[p] = calls;
        for (size_t d = 0; d < pass->draws.count; d++) {
            calls[d] =
                (gf_draw_call){.pass = pass, .draw = &pass->draws.items[d]};
            prepared &= prepare_call(b, &shaders, &calls[d]);
        }
    }
    return prepared;
}

/* Draws that share a shader would each repeat its complaint. */
static void add_distinct(gf_diags *diags, const gf_diags *more)
{
    enum { MOST = 50 };
    for (size_t i = 0; i < more->count && diags->count < MOST; i++)
        gf_diags_add_new(diags, &more->items[i]);
}

bool gf_programs_build(gf_programs *programs, gf_gl *gl, const gf_scene *scene,
                       const gf_programs_desc *desc, gf_arena *arena,
                       gf_diags *diags)
{
    builder b = {programs, gl, scene, desc, arena, .diags = diags};
    programs->gl = gl;
    gf_worker_step(desc->worker, "reading the shaders");
    bool built = prepare_calls(&b);
    for (size_t i = 0; i < programs->list.count; i++) {
        gf_program *program = programs->list.items[i];
        gf_worker_step(desc->worker, "compiling the shaders of pass '%s'",
                       program->calls.items[0]->pass->label.name);
        built &= compile(&b, program);
    }
    if (built)
        add_distinct(diags, &b.mismatches);
    built &= !gf_diags_failed(&b.mismatches);
    gf_diags_clear(&b.mismatches);
    return built;
}

bool gf_programs_foresee(gf_programs *programs, const gf_scene *scene,
                         gf_arena *arena)
{
    gf_diags ignored = {0};
    builder b = {programs, .scene = scene, .arena = arena, .diags = &ignored};
    const bool valid = prepare_calls(&b) && !gf_diags_failed(&b.mismatches);
    gf_diags_clear(&b.mismatches);
    gf_diags_clear(&ignored);
    return valid;
}

bool gf_programs_check_loops(const gf_programs *programs, int frame,
                             gf_diags *diags)
{
    bool finished = true;
    for (size_t i = 0; i < programs->list.count; i++) {
        const gf_program *program = programs->list.items[i];
        if (!gf_gl_program_overran(program->linked))
            continue;
        const gf_draw_call *call = program->calls.items[0];
        gf_error(diags, GF_DIAG_SHADER, gf_linkage_fragment_span(call->draw),
                 "frame %d would be wrong: a shader of pass '%s' ran past "
                 "llvmpipe's budget of 65,535 loop iterations, which cuts its "
                 "loops short",
                 frame, call->pass->label.name);
        gf_hint(diags, "lower the loop counts, spread the work over passes or "
                       "frames, or draw with --device gpu or a newer Mesa");
        finished = false;
    }
    return finished;
}

void gf_programs_clear(gf_programs *programs)
{
    for (size_t i = 0; i < programs->list.count; i++) {
        gf_program *program = programs->list.items[i];
        for (size_t c = 0; c < program->calls.count; c++)
            gf_vertex_feed_clear(program->calls.items[c]->feed, programs->gl);
        gf_occlusion_destroy(program->occlusion, programs->gl);
        gf_gl_program_destroy(program->linked);
    }
    *programs = (gf_programs){0};
}
