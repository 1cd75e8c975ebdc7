#include "render/recording.h"

#include <string.h>

enum {
    WORD_BITS = 32,
    MAX_EVENTS = 1 << 19,
    HEADER_WORDS = sizeof(gf_trace_header) / sizeof(uint32_t),
    EVENT_WORDS = sizeof(gf_trace_event) / sizeof(uint32_t),
    ITERATIONS_SHOWN = 2, /* before the last */
};

static size_t count_words(const gf_program_copy *copy)
{
    return copy->instrumentation.slot_count / WORD_BITS + 1;
}

bool gf_record_coverage(gf_instrumented *set, gf_pass_moment moment,
                        gf_diags *diags)
{
    const gf_program_copies *copies =
        gf_instrumented_compile(set, moment.pass, diags);
    if (!copies)
        return false;
    gf_arena scratch = {0};
    for (size_t i = 0; i < copies->count; i++) {
        const size_t count = count_words(copies->items[i]);
        gf_gl_program_write_report(
            copies->items[i]->program.linked, GF_COVERAGE_BLOCK,
            GF_NEW_ARRAY(&scratch, uint32_t, count), count);
    }
    const bool drawn = gf_instrumented_draw(set, moment, GF_ALL_DRAWS, diags);
    for (size_t i = 0; drawn && i < copies->count; i++) {
        gf_program_copy *copy = copies->items[i];
        const size_t slots = copy->instrumentation.slot_count;
        uint32_t *bits = GF_NEW_ARRAY(&scratch, uint32_t, count_words(copy));
        gf_gl_program_read_report(copy->program.linked, bits,
                                  count_words(copy));
        if (!copy->hits)
            copy->hits = GF_NEW_ARRAY(&set->arena, size_t, slots + 1);
        for (size_t slot = 0; slot < slots; slot++)
            copy->hits[slot] += bits[slot / WORD_BITS] >> slot % WORD_BITS & 1;
    }
    gf_arena_clear(&scratch);
    return drawn;
}

gf_coverage_points gf_recorded_coverage(gf_instrumented *set)
{
    gf_coverage_points points = {0};
    for (size_t i = 0;
         set->by_program && i < set->executor->programs.list.count; i++) {
        const gf_program_copy *copy = set->by_program[i];
        for (size_t k = 0;
             copy && copy->hits && k < copy->instrumentation.sites.count; k++) {
            const gf_site *site = &copy->instrumentation.sites.items[k];
            *GF_PUSH(&set->arena, &points) = (gf_coverage_point){
                site->span, site->kind == GF_SITE_BRANCH ? site->branch : -1,
                copy->hits[site->slot]};
        }
    }
    return points;
}

typedef struct {
    size_t iterations;
    size_t fold; /* the step at which those that are left out began */
} open_loop;

typedef struct {
    gf_fragment_trace trace;
    GF_LIST(open_loop) loops;
} replay;

static void add_step(gf_arena *arena, replay *r, gf_trace_step step)
{
    step.depth = (int)r->loops.count - (step.kind != GF_TRACE_ASSIGNMENT);
    *GF_PUSH(arena, &r->trace.steps) = step;
}

/* Any iteration may turn out to be the last, so it is kept until the next. */
static void start_iteration(gf_arena *arena, replay *r, gf_span span)
{
    open_loop *loop = &r->loops.items[r->loops.count - 1];
    if (loop->iterations == ITERATIONS_SHOWN)
        loop->fold = r->trace.steps.count;
    if (loop->iterations > ITERATIONS_SHOWN) {
        r->trace.steps.count = loop->fold;
        add_step(arena, r,
                 (gf_trace_step){GF_TRACE_FOLDED, span,
                                 .count = loop->iterations - ITERATIONS_SHOWN});
    }
    add_step(
        arena, r,
        (gf_trace_step){GF_TRACE_ITERATION, span, .count = ++loop->iterations});
}

static void add_assignment(gf_arena *arena, replay *r, const gf_site *site,
                           const uint32_t bits[4])
{
    const gf_site_operand *place = site->operands;
    double *components = GF_NEW_ARRAY(arena, double, (size_t)place->rows);
    for (int i = 0; i < place->rows; i++) {
        float real;
        memcpy(&real, &bits[i], sizeof real);
        components[i] = place->base == GF_GLSL_FLOAT ? (double)real
                        : place->base == GF_GLSL_INT ? (double)(int32_t)bits[i]
                                                     : (double)bits[i];
    }
    add_step(arena, r,
             (gf_trace_step){GF_TRACE_ASSIGNMENT, site->span,
                             .target = place->text, .type = place->type_name,
                             .components = components,
                             .component_count = (size_t)place->rows});
}

static void add_event(gf_arena *arena, replay *r, const gf_site *site,
                      const uint32_t bits[4])
{
    r->trace.stage = site->stage;
    if (site->kind == GF_SITE_ASSIGNMENT) {
        add_assignment(arena, r, site, bits);
        gf_trace_step *step = &r->trace.steps.items[r->trace.steps.count - 1];
        step->value =
            gf_operand_format(arena, site->operands, step->components);
    } else if (site->kind == GF_SITE_LOOP_START) {
        *GF_PUSH(arena, &r->loops) = (open_loop){0};
    } else if (r->loops.count && site->kind == GF_SITE_ITERATION) {
        start_iteration(arena, r, site->span);
    } else if (r->loops.count) {
        r->loops.count--;
    }
}

static void read_events(gf_arena *arena, const gf_program_copy *copy,
                        const uint32_t *words, size_t draw, gf_trace *trace)
{
    gf_trace_header header;
    memcpy(&header, words, sizeof header);
    replay *fragments =
        GF_NEW_ARRAY(arena, replay, header.invocation_count + 1);
    for (size_t i = 0; i < header.event_count && i < MAX_EVENTS; i++) {
        gf_trace_event event;
        memcpy(&event, words + HEADER_WORDS + i * EVENT_WORDS, sizeof event);
        if (event.invocation <= header.invocation_count &&
            event.site < copy->instrumentation.sites.count)
            add_event(arena, &fragments[event.invocation],
                      &copy->instrumentation.sites.items[event.site],
                      event.bits);
    }
    for (size_t i = 1; i <= header.invocation_count; i++) {
        fragments[i].trace.draw = draw;
        fragments[i].trace.truncated = header.event_count > MAX_EVENTS;
        *GF_PUSH(arena, trace) = fragments[i].trace;
    }
}

bool gf_record_trace(gf_instrumented *set, gf_pass_moment moment, int x, int y,
                     gf_trace *trace, gf_diags *diags)
{
    const gf_pass *pass = &set->executor->scene->passes.items[moment.pass];
    const size_t count = HEADER_WORDS + (size_t)(MAX_EVENTS + 1) * EVENT_WORDS;
    /* Images count their rows from the bottom. */
    const bool computes =
        pass->draws.count && pass->draws.items->kind == GF_DRAW_COMPUTE;
    const gf_invocation_place watched =
        set->traced
            ? *set->traced
            : (gf_invocation_place){
                  {(uint32_t)x,
                   (uint32_t)(computes ? pass->size.height - 1 - y : y)}};
    gf_arena scratch = {0};
    uint32_t *words = GF_NEW_ARRAY(&scratch, uint32_t, count);
    *trace = (gf_trace){0};
    bool done = gf_instrumented_compile(set, moment.pass, diags) != NULL;
    /* One at a time, since draws may share a program. */
    for (size_t d = 0; done && d < pass->draws.count; d++) {
        const gf_program_copy *copy = gf_instrumented_find(set, moment.pass, d);
        if (!copy->program.linked)
            continue;
        const gf_trace_header header = {
            gf_program_copy_top_row(copy, pass),
            {watched.id[0], watched.id[1], watched.id[2]},
            .capacity = MAX_EVENTS};
        memcpy(words, &header, sizeof header);
        gf_gl_program_write_report(copy->program.linked, GF_TRACE_BLOCK, words,
                                   count);
        done = gf_instrumented_draw(set, moment, d, diags);
        gf_gl_program_read_report(copy->program.linked, words, count);
        if (done)
            read_events(&set->arena, copy, words, d, trace);
    }
    gf_arena_clear(&scratch);
    return done && gf_instrumented_check_loops(set, diags);
}
