#include "render/instrumented.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

static const char *const purposes[GF_INSTRUMENT_COUNT] = {
    "to look for undefined behaviour", "to explain undefined behaviour",
    "to find where a NaN arose", "to measure coverage", "to trace it"};

static bool reads_image(const gf_draw_call *call,
                        const gf_uniform_binding *wanted)
{
    for (size_t i = 0; i < call->bindings.list.count; i++) {
        if (call->bindings.list.items[i].values == wanted->values)
            return true;
    }
    return false;
}

/* A copy may use uniforms that the compiler dropped from the plain program. The
 * images among those may not exist, and have no effect on the picture. */
static void copy_bindings(gf_arena *arena, const gf_draw_call *plain,
                          gf_uniform_bindings *bindings)
{
    *bindings = (gf_uniform_bindings){.left_alone = plain->matched.left_alone};
    for (size_t i = 0; i < plain->matched.list.count; i++) {
        gf_uniform_binding binding = plain->matched.list.items[i];
        if (gf_uniform_binding_image(&binding) &&
            !reads_image(plain, &binding)) {
            if (binding.kind != GF_UNIFORM_BINDING_IMAGE)
                continue;
            binding.value = NULL;
        }
        *GF_PUSH(arena, &bindings->list) =
            gf_uniform_binding_copy(arena, &binding);
    }
}

static void bound_uniform(gf_instrumentation *wanted, const gf_pass *pass,
                          const gf_uniform_binding *binding)
{
    const gf_glsl_variable *variable = binding->variable;
    gf_uniform_range *range = NULL;
    for (size_t i = 0; i < wanted->ranges.count; i++) {
        if (gf_text_equals(wanted->ranges.items[i].name, variable->name))
            range = &wanted->ranges.items[i];
    }
    if (!range) {
        range = GF_PUSH(wanted->arena, &wanted->ranges);
        range->name = variable->name;
        for (int row = 0; row < 4; row++) {
            range->low[row] = INFINITY;
            range->high[row] = -INFINITY;
        }
    }
    const bool is_size = binding->kind == GF_UNIFORM_BINDING_BINDING &&
                         binding->value->binding == GF_BIND_RESOLUTION;
    const double size[] = {pass->size.width, pass->size.height};
    const size_t rows = (size_t)(variable->rows > 1 ? variable->rows : 1);
    for (size_t i = 0; i < gf_uniform_binding_value_count(binding); i++) {
        const size_t row = i % rows;
        const bool known = binding->kind == GF_UNIFORM_BINDING_CONSTANT ||
                           (is_size && row < 2);
        const double value = !known    ? 0
                             : is_size ? size[row]
                                       : binding->values[i];
        const double reach = known ? 0 : GF_LARGEST_INPUT;
        range->low[row] = fmin(range->low[row], value - reach);
        range->high[row] = fmax(range->high[row], value + reach);
    }
}

static size_t target_of(const gf_draw_call *call,
                        const gf_glsl_variable *output)
{
    for (size_t i = 0; i < call->outputs.placed_count; i++) {
        if (call->outputs.placed[i].driver_name == output->driver_name)
            return call->outputs.placed[i].target;
    }
    return (size_t)output->location;
}

/* goldframe spares the target of an output that is never named, but GL does
 * not, so a copy draws into it. */
static void list_stored(gf_instrumentation *wanted, gf_draw_call *call)
{
    const gf_glsl *fragment = call->shaders.fragment;
    const size_t targets = call->pass->target_count;
    const bool is_old = gf_glsl_mentions(fragment, "gl_FragColor") ||
                        gf_glsl_mentions(fragment, "gl_FragData");
    *GF_PUSH(wanted->arena, &wanted->stored) =
        (gf_stored_output){"gl_FragColor", 1};
    *GF_PUSH(wanted->arena, &wanted->stored) =
        (gf_stored_output){"gl_FragData", (int)targets};
    for (size_t i = 0; !is_old && i < fragment->outputs.count; i++) {
        const gf_glsl_variable *output = &fragment->outputs.items[i];
        const size_t target = target_of(call, output);
        if (target >= targets)
            continue;
        const int count =
            (int)fmin(output->array_length ? output->array_length : 1,
                      (double)(targets - target));
        *GF_PUSH(wanted->arena, &wanted->stored) =
            (gf_stored_output){output->name, count};
        if (wanted->mode == GF_INSTRUMENT_EXPLAIN)
            call->raster.written_targets |= ((1U << count) - 1) << target;
    }
}

static gf_program_copy *create_copy(gf_instrumented *set,
                                    const gf_program *plain, gf_diags *diags)
{
    gf_arena *arena = &set->arena;
    gf_program_copy *copy = GF_NEW(arena, gf_program_copy);
    gf_instrumentation *wanted = &copy->instrumentation;
    *wanted = (gf_instrumentation){
        set->mode, arena, !plain->calls.items[0]->draw->vertex.count,
        .allow_nan = set->allow_nan, .traces_vertices = set->traced != NULL};
    copy->program.instrumentation = wanted;
    for (size_t i = 0; i < plain->calls.count; i++) {
        gf_draw_call *call = GF_NEW(arena, gf_draw_call);
        *call = *plain->calls.items[i];
        call->program = &copy->program;
        copy_bindings(arena, plain->calls.items[i], &call->bindings);
        for (size_t b = 0; b < call->matched.list.count; b++)
            bound_uniform(wanted, call->pass, &call->matched.list.items[b]);
        if (call->shaders.fragment)
            list_stored(wanted, call);
        *GF_PUSH(arena, &copy->program.calls) = call;
    }
    return gf_program_emit(&copy->program, set->executor->gl,
                           set->executor->scene, arena, &copy->source, diags)
               ? copy
               : NULL;
}

static size_t program_index(const gf_instrumented *set, size_t pass,
                            size_t draw)
{
    const gf_programs *programs = &set->executor->programs;
    size_t index = 0;
    while (programs->list.items[index] != programs->calls[pass][draw].program)
        index++;
    return index;
}

gf_program_copy *gf_instrumented_find(const gf_instrumented *set, size_t pass,
                                      size_t draw)
{
    return set->by_program[program_index(set, pass, draw)];
}

const gf_program_copies *gf_instrumented_analyse(gf_instrumented *set,
                                                 size_t pass, gf_diags *diags)
{
    const gf_programs *programs = &set->executor->programs;
    const gf_scene *scene = set->executor->scene;
    if (!set->by_pass) {
        set->by_pass =
            GF_NEW_ARRAY(&set->arena, gf_program_copies, scene->passes.count);
        set->by_program =
            GF_NEW_ARRAY(&set->arena, gf_program_copy *, programs->list.count);
    }
    gf_program_copies *needed = &set->by_pass[pass];
    needed->count = 0;
    for (size_t d = 0; d < scene->passes.items[pass].draws.count; d++) {
        const size_t index = program_index(set, pass, d);
        gf_program_copy **copy = &set->by_program[index];
        if (!*copy)
            *copy = create_copy(set, programs->list.items[index], diags);
        if (!*copy)
            return NULL;
        bool wanted = (*copy)->instrumentation.needed;
        for (size_t i = 0; i < needed->count; i++)
            wanted &= needed->items[i] != *copy;
        if (wanted)
            *GF_PUSH(&set->arena, needed) = *copy;
    }
    return needed;
}

static void add_waiver(const gf_instrumented *set, const char *advice,
                       gf_diags *diags)
{
    gf_hint(diags, "%s%s", advice,
            set->mode < GF_INSTRUMENT_COVERAGE
                ? "; `allow_undefined: true` under `test` does without it"
                : "");
}

static gf_span span_of(const gf_program_copy *copy)
{
    return gf_linkage_fragment_span(copy->program.calls.items[0]->draw);
}

static bool link_copy(gf_instrumented *set, gf_program_copy *copy,
                      gf_diags *diags)
{
    gf_diags refusal = {0};
    gf_worker_step(set->worker, "compiling a copy of pass '%s', %s",
                   copy->program.calls.items[0]->pass->label.name,
                   purposes[set->mode]);
    const bool linked = gf_program_link(&copy->program, set->executor->gl,
                                        &set->arena, &copy->source, &refusal);
    if (!linked) {
        gf_error(
            diags, GF_DIAG_DEVICE, span_of(copy),
            "the driver refuses the copy of this shader that is made %s: %s",
            purposes[set->mode], refusal.items->message);
        add_waiver(set,
                   "the copy needs storage buffers, as in OpenGL 4.3 and with "
                   "--device software",
                   diags);
        gf_gl_program_destroy(copy->program.linked);
        copy->program.linked = NULL;
    }
    gf_diags_clear(&refusal);
    return linked;
}

const gf_program_copies *gf_instrumented_compile(gf_instrumented *set,
                                                 size_t pass, gf_diags *diags)
{
    const gf_program_copies *needed = gf_instrumented_analyse(set, pass, diags);
    for (size_t i = 0; needed && i < needed->count; i++) {
        if (!needed->items[i]->program.linked &&
            !link_copy(set, needed->items[i], diags))
            return NULL;
    }
    return needed;
}

static void substitute(const gf_program_copy *copy, gf_draw_call *call)
{
    for (size_t i = 0; copy->program.linked && i < copy->program.calls.count;
         i++) {
        if (copy->program.calls.items[i]->draw == call->draw)
            *call = *copy->program.calls.items[i];
    }
}

bool gf_instrumented_draw(gf_instrumented *set, gf_pass_moment moment,
                          size_t draw, gf_diags *diags)
{
    gf_executor executor = *set->executor;
    const size_t pass = moment.pass,
                 count = executor.scene->passes.items[pass].draws.count;
    gf_arena scratch = {0};
    gf_draw_call *calls = GF_NEW_ARRAY(&scratch, gf_draw_call, count);
    for (size_t d = 0; d < count; d++) {
        calls[d] = executor.programs.calls[pass][d];
        if (draw == GF_ALL_DRAWS || draw == d)
            substitute(gf_instrumented_find(set, pass, d), &calls[d]);
    }
    executor.programs.calls =
        GF_NEW_ARRAY(&scratch, gf_draw_call *, executor.scene->passes.count);
    executor.programs.calls[pass] = calls;
    const bool drawn = gf_executor_draw(&executor, pass, moment.frame,
                                        moment.seconds, false, diags);
    gf_arena_clear(&scratch);
    return drawn;
}

bool gf_instrumented_check_loops(const gf_instrumented *set, gf_diags *diags)
{
    for (size_t i = 0;
         set->by_program && i < set->executor->programs.list.count; i++) {
        const gf_program_copy *copy = set->by_program[i];
        if (!copy || !copy->program.linked ||
            !gf_gl_program_overran(copy->program.linked))
            continue;
        gf_error(diags, GF_DIAG_SHADER, span_of(copy),
                 "the copy of this shader that is made %s ran past llvmpipe's "
                 "budget of 65,535 loop iterations",
                 purposes[set->mode]);
        add_waiver(set, "lower the loop counts, or use a newer Mesa", diags);
        return false;
    }
    return true;
}

int gf_program_copy_top_row(const gf_program_copy *copy, const gf_pass *pass)
{
    const gf_glsl *fragment = copy->program.calls.items[0]->shaders.fragment;
    return fragment && gf_glsl_mentions(fragment, "origin_upper_left")
               ? 0
               : pass->size.height - 1;
}

static void add_number(gf_text *text, gf_glsl_base base, double value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.0f", value);
    for (int count = 6; base == GF_GLSL_FLOAT && count <= 9; count++) {
        snprintf(digits, sizeof digits, "%.*g", count, value);
        if (strtof(digits, NULL) == value)
            break;
    }
    gf_text_add(text, base == GF_GLSL_BOOL ? (value != 0 ? "true" : "false")
                      : isnan(value)       ? "NaN"
                                           : digits);
}

const char *gf_operand_format(gf_arena *arena, const gf_site_operand *operand,
                              const double *components)
{
    gf_text text = {0};
    for (int i = 0; i < operand->rows; i++) {
        gf_text_add(&text, i ? ", " : operand->rows > 1 ? "(" : "");
        add_number(&text, operand->base, components[i]);
    }
    gf_text_add(&text, operand->rows > 1 ? ")" : "");
    return gf_text_finish(&text, arena);
}

void gf_instrumented_clear(gf_instrumented *set)
{
    for (size_t i = 0;
         set->by_program && i < set->executor->programs.list.count; i++) {
        if (set->by_program[i])
            gf_gl_program_destroy(set->by_program[i]->program.linked);
    }
    gf_arena_clear(&set->arena);
}
