#include "render/sanitizer.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { REPORT_WORDS = sizeof(gf_fault_report) / sizeof(uint32_t) };

/* The copies of one pass, and what each reported when it was last drawn. */
typedef struct {
    gf_instrumented *set;
    gf_pass_moment moment;
    const gf_render_target *target;
    const gf_program_copies *copies;
    gf_fault_report *reports;
    gf_diags *diags;
} inquiry;

static const gf_fault_report unwatched = {
    .first_invocation = GF_NO_PLACE,
    .first_decision = GF_NO_PLACE,
    .watched_pixel = GF_NO_PLACE,
    .watched_invocation = GF_NO_PLACE - 1, /* the last stands for any */
};

static bool start(inquiry *q, gf_instrumented *set, gf_pass_moment moment,
                  gf_arena *scratch, gf_diags *diags)
{
    *q = (inquiry){set, moment, &set->executor->render_targets[moment.pass],
                   gf_instrumented_compile(set, moment.pass, diags),
                   .diags = diags};
    if (q->copies)
        q->reports = GF_NEW_ARRAY(scratch, gf_fault_report, q->copies->count);
    return q->copies != NULL;
}

static bool ask(const inquiry *q, gf_fault_report question)
{
    uint32_t words[REPORT_WORDS];
    for (size_t i = 0; i < q->copies->count; i++) {
        const gf_program_copy *copy = q->copies->items[i];
        question.top_row = gf_program_copy_top_row(copy, q->target->pass);
        memcpy(words, &question, sizeof words);
        gf_gl_program_write_report(copy->program.linked, GF_FAULT_BLOCK, words,
                                   REPORT_WORDS);
    }
    if (!gf_instrumented_draw(q->set, q->moment, GF_ALL_DRAWS, q->diags))
        return false;
    for (size_t i = 0; i < q->copies->count; i++) {
        memcpy(words, &question, sizeof words);
        gf_gl_program_read_report(q->copies->items[i]->program.linked, words,
                                  REPORT_WORDS);
        memcpy(&q->reports[i], words, sizeof words);
    }
    return true;
}

/* One face of one target of a pass, as it is stored, bottom row first. */
typedef struct {
    gf_format format;
    gf_size size;
    size_t bytes;
    uint8_t *pixels; /* from malloc */
} layer;

static size_t count_layers(const gf_render_target *target)
{
    return target->pass->target_count *
           (size_t)gf_render_target_face_count(target);
}

static bool read_layer(gf_gl *gl, const gf_render_target *target, size_t index,
                       layer *read, gf_diags *diags)
{
    const gf_pass *pass = target->pass;
    const gf_format format =
        gf_format_widened(pass->targets[index % pass->target_count].format);
    const size_t stride = (size_t)pass->size.width * gf_format_bytes(format);
    *read = (layer){format, pass->size, stride * (size_t)pass->size.height,
                    malloc(stride * (size_t)pass->size.height)};
    if (!read->pixels)
        return GF_FAIL(diags, GF_DIAG_LIMIT, pass->label.span,
                       "there is not enough memory to check this pass");
    gf_gl_read_rows(gl, &target->current.faces[index / pass->target_count],
                    index % pass->target_count, 0, pass->size.height,
                    read->pixels, stride);
    return true;
}

/* Looks for a pixel with a zero, and with one in every channel not spared. */
static bool has_zeros(const layer *read, unsigned spared)
{
    const uint8_t *end = read->pixels + read->bytes;
    for (const uint8_t *at = read->pixels;
         at < end && (at = memchr(at, 0, (size_t)(end - at))); at += 4) {
        at -= (at - read->pixels) % 4;
        bool all = true;
        for (int channel = 0; channel < 4; channel++)
            all &= spared >> channel & 1 || at[channel] == 0;
        if (all)
            return true;
    }
    return false;
}

/* llvmpipe stores a NaN as zero in a target that cannot hold it. */
static bool may_hold_nan(const layer *read, unsigned spared)
{
    if (read->format == GF_FORMAT_RGBA8)
        return has_zeros(read, spared);
    const bool is_wide = read->format == GF_FORMAT_RGBA32F;
    for (size_t i = 0; i < read->bytes; i += is_wide ? 4 : 2) {
        float wide = 0;
        uint16_t narrow;
        memcpy(&wide, read->pixels + i, is_wide ? sizeof wide : 0);
        memcpy(&narrow, read->pixels + i, sizeof narrow);
        if (is_wide                             ? isnan(wide)
            : read->format == GF_FORMAT_RGBA16F ? (narrow & 0x7FFF) > 0x7C00
                                                : narrow == 0)
            return true;
    }
    return false;
}

/* Tells whether any fault of a pass would leave its mark in a target. */
static bool faults_would_show(const gf_executor *executor, size_t index,
                              const gf_program_copies *copies)
{
    const gf_pass *pass = &executor->scene->passes.items[index];
    bool shows = gf_gl_describe(executor->gl)->software && pass->samples <= 1;
    bool has_floats = false;
    for (size_t i = 0; i < pass->target_count; i++) {
        const gf_format format = pass->targets[i].format;
        shows &= format != GF_FORMAT_SRGB8 && !gf_format_is_integer(format) &&
                 format == gf_format_widened(format);
        has_floats |= gf_format_is_float(format);
    }
    for (size_t i = 0; i < pass->draws.count; i++) {
        const char *epilogue = executor->programs.calls[index][i].epilogue;
        const gf_draw *draw = &pass->draws.items[i];
        shows &= draw->blend == GF_BLEND_NONE && !draw->masked_channels &&
                 !(has_floats && epilogue && *epilogue);
    }
    /* Once a copy is compiled, drawing it is the cheaper way. */
    for (size_t i = 0; i < copies->count; i++)
        shows &= !copies->items[i]->instrumentation.hides_faults &&
                 !copies->items[i]->program.linked;
    return shows;
}

static bool screen(const gf_executor *executor, size_t pass,
                   const gf_program_copies *copies, bool *suspect,
                   gf_diags *diags)
{
    const gf_render_target *target = &executor->render_targets[pass];
    unsigned spared = 0;
    for (size_t i = 0; i < copies->count; i++)
        spared |= copies->items[i]->instrumentation.spared_channels;
    *suspect = false;
    for (size_t i = 0; !*suspect && i < count_layers(target); i++) {
        layer read;
        if (!read_layer(executor->gl, target, i, &read, diags))
            return false;
        *suspect = may_hold_nan(&read, spared);
        free(read.pixels);
    }
    return true;
}

static uint32_t first_difference(const layer *a, const layer *b)
{
    const size_t pixel = gf_format_bytes(a->format);
    for (int y = 0; y < a->size.height; y++) {
        size_t at =
            (size_t)(a->size.height - 1 - y) * (size_t)a->size.width * pixel;
        for (int x = 0; x < a->size.width; x++, at += pixel) {
            if (memcmp(a->pixels + at, b->pixels + at, pixel) != 0)
                return (uint32_t)y << 16 | (uint32_t)x;
        }
    }
    return GF_NO_PLACE;
}

static uint32_t lower(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* A wrong colour may be hidden, painted over or blended away. It has reached a
 * target where it matters which value stands in for it. */
static bool find_spoilt_pixel(const inquiry *q, uint32_t *pixel)
{
    gf_gl *gl = q->set->executor->gl;
    const size_t count = count_layers(q->target);
    layer black[6 * GF_MAX_TARGETS] = {0};
    gf_fault_report question = unwatched;
    bool done = ask(q, question);
    for (size_t i = 0; done && i < count; i++)
        done = read_layer(gl, q->target, i, &black[i], q->diags);
    question.poison = 1;
    done = done && ask(q, question);
    *pixel = GF_NO_PLACE;
    for (size_t i = 0; i < count; i++) {
        layer white = {0};
        done = done && read_layer(gl, q->target, i, &white, q->diags);
        if (done)
            *pixel = lower(*pixel, first_difference(&black[i], &white));
        free(white.pixels);
        free(black[i].pixels);
    }
    return done;
}

/* Names the components, unless all are unset. */
static void add_unset_rows(gf_text *text, int rows, const float unset[4])
{
    char letters[5] = "";
    int count = 0;
    for (int i = 0; i < rows; i++) {
        if (unset[i] != 0)
            letters[count++] = "xyzw"[i];
    }
    if (count > 0 && count < rows)
        gf_text_format(text, " (its component%s %s)", count > 1 ? "s" : "",
                       letters);
}

static const char *describe(gf_arena *arena, const gf_site *site,
                            const gf_fault_report *report)
{
    gf_text text = {0};
    gf_text_add(&text, site->problem);
    if (report->captured && site->kind == GF_SITE_UNSET)
        add_unset_rows(&text, site->operands->rows, report->operands[0]);
    const char *separator = ": ";
    for (size_t i = 0; report->captured && i < GF_SITE_OPERANDS; i++) {
        const float *row = report->operands[i];
        if (!site->operands[i].text)
            continue;
        gf_text_format(
            &text, "%s%s is %s", separator, site->operands[i].text,
            gf_operand_format(arena, &site->operands[i],
                              (double[]){row[0], row[1], row[2], row[3]}));
        separator = ", and ";
    }
    return gf_text_finish(&text, arena);
}

/* Follows the fault at the watched place to its origin, and reads the values.
 */
static bool trace_back(gf_sanitizer *sanitizer, const inquiry *q,
                       gf_fault_report question)
{
    if (!ask(q, question))
        return false;
    size_t culprit = q->copies->count; /* the last is likely to be on top */
    while (culprit > 0 && q->reports[culprit - 1].origin == 0)
        culprit--;
    if (culprit-- == 0)
        return true;
    const gf_instrumentation *sites =
        &q->copies->items[culprit]->instrumentation;
    const gf_fault_report *report = &q->reports[culprit];
    question.watched_origin = report->origin;
    const gf_site *site = gf_origin_site(sites, report->origin);
    if (site && site->kind == GF_SITE_INPUT) {
        question.watched_origin = report->passed[site->slot];
        question.watched_invocation = GF_NO_PLACE;
        site = gf_origin_site(sites, question.watched_origin);
    }
    if (!site || !site->problem)
        return GF_FAIL(q->diags, GF_DIAG_DEVICE, q->target->pass->label.span,
                       "this pass has undefined behaviour, but the driver lost "
                       "track of where it arose");
    if (!ask(q, question))
        return false;
    sanitizer->found = true;
    sanitizer->origin = site->kind;
    sanitizer->fault = (gf_fault){
        site->span,
        describe(&q->set->arena, site, report),
        site->declaration,
        site->stage,
        q->moment.pass,
        q->moment.frame,
        question.watched_pixel != GF_NO_PLACE,
        (int)(question.watched_pixel & 0xFFFF),
        (int)(question.watched_pixel >> 16),
        {{report->id[0], report->id[1], report->id[2]}},
    };
    return true;
}

static bool explain(gf_sanitizer *sanitizer, const inquiry *q)
{
    gf_fault_report question = unwatched;
    uint32_t invocation = GF_NO_PLACE;
    if (!find_spoilt_pixel(q, &question.watched_pixel))
        return false;
    for (size_t i = 0; i < q->copies->count; i++) {
        invocation = lower(invocation, q->reports[i].first_invocation);
        question.watched_pixel =
            lower(question.watched_pixel, q->reports[i].first_decision);
    }
    if (invocation != GF_NO_PLACE) {
        question.watched_pixel = GF_NO_PLACE;
        question.watched_invocation = invocation;
    }
    return (invocation == GF_NO_PLACE &&
            question.watched_pixel == GF_NO_PLACE) ||
           trace_back(sanitizer, q, question);
}

static bool search(gf_sanitizer *sanitizer, gf_pass_moment moment,
                   gf_diags *diags)
{
    gf_arena scratch = {0};
    inquiry q;
    bool done = start(&q, &sanitizer->detecting, moment, &scratch, diags) &&
                ask(&q, unwatched),
         found = false;
    for (size_t i = 0; done && i < q.copies->count; i++)
        found |= q.reports[i].found != 0;
    if (found)
        done = start(&q, &sanitizer->explaining, moment, &scratch, diags) &&
               explain(sanitizer, &q);
    if (done && sanitizer->found && sanitizer->origin == GF_SITE_OUTPUT)
        done = start(&q, &sanitizer->explaining_nan, moment, &scratch, diags) &&
               explain(sanitizer, &q);
    gf_arena_clear(&scratch);
    return done;
}

bool gf_sanitizer_draw(gf_sanitizer *sanitizer, gf_pass_moment moment,
                       bool again, gf_diags *diags)
{
    const gf_executor *executor = sanitizer->detecting.executor;
    const gf_program_copies *copies =
        gf_instrumented_analyse(&sanitizer->detecting, moment.pass, diags);
    if (!copies)
        return false;
    bool suspect = copies->count && !sanitizer->found;
    if (!suspect || faults_would_show(executor, moment.pass, copies)) {
        if (!gf_executor_draw(executor, moment.pass, moment.frame,
                              moment.seconds, again, diags) ||
            (suspect &&
             !screen(executor, moment.pass, copies, &suspect, diags)))
            return false;
    }
    return !suspect || (search(sanitizer, moment, diags) &&
                        gf_executor_draw(executor, moment.pass, moment.frame,
                                         moment.seconds, false, diags));
}
