/* The check of checks.h that calls functions. */
#include "base/text.h"
#include "harness/run/call_batch.h"
#include "harness/run/check_defined.h"
#include "harness/run/checks.h"
#include "harness/run/collect_coverage.h"
#include "render/data_view.h"

#include <math.h>

enum { MOST_SCALARS_SHOWN = 16 };

static double decode(const float pixel[4])
{
    /* An infinite double leaves NaN in the lower parts. */
    return isinf(pixel[0]) ? pixel[0] : (double)pixel[0] + pixel[1] + pixel[2];
}

static bool is_real(gf_glsl_base base)
{
    return base == GF_GLSL_FLOAT || base == GF_GLSL_DOUBLE;
}

static double tolerance_for(const gf_test_call *call, double expected)
{
    return call->tolerance * (gf_label_has(&call->label, "tolerance")
                                  ? 1
                                  : fmax(1, fabs(expected)));
}

static bool agrees(const gf_test_call *call, gf_glsl_base base, double expected,
                   double found)
{
    if (!is_real(base))
        return found == expected;
    const double nearest = base == GF_GLSL_FLOAT ? (float)expected : expected;
    return found == nearest ||
           fabs(found - nearest) <= tolerance_for(call, expected);
}

static void add_scalar(gf_text *text, gf_glsl_base base, double value)
{
    if (base == GF_GLSL_BOOL && (value == 0 || value == 1))
        gf_text_add(text, value != 0 ? "true" : "false");
    else if (isnan(value))
        gf_text_add(text, "NaN");
    else
        gf_text_format(text, "%.*g", base == GF_GLSL_FLOAT ? 9 : 17, value);
}

/* Shows the scalars from `first` on, or the expected ones if `pixels` is NULL.
 */
static void add_value(gf_text *text, const gf_glsl_result *result,
                      const gf_expectation *expected, const float *pixels,
                      size_t first, size_t count)
{
    gf_text_add(text, count > 1 ? "[" : "");
    for (size_t i = first; i < first + count; i++) {
        gf_text_add(text, i > first ? ", " : "");
        add_scalar(text, result->scalars.items[i].base,
                   pixels ? decode(pixels + 4 * i)
                          : expected->numbers[i].constant);
    }
    gf_text_add(text, count > 1 ? "]" : "");
}

static void describe_mismatch(gf_text *text, const gf_test_call *call,
                              const gf_glsl_result *result,
                              const gf_expectation *expected,
                              const float *pixels, size_t wrong)
{
    const gf_glsl_scalar *scalar = &result->scalars.items[wrong];
    const bool whole = expected->count <= MOST_SCALARS_SHOWN;
    const char *selector = whole ? "" : scalar->selector;
    const size_t first = whole ? 0 : wrong, count = whole ? expected->count : 1;
    if (result->returned)
        gf_text_format(text, "%s%s%s is ", call->call, result->expression,
                       selector);
    else
        gf_text_format(text, "%s leaves %s%s at ", call->call,
                       result->expression, selector);
    add_value(text, result, expected, pixels, first, count);
    gf_text_add(text, ", not ");
    add_value(text, result, expected, NULL, first, count);
    const double wanted = expected->numbers[wrong].constant;
    const double gap = fabs(decode(pixels + 4 * wrong) - wanted);
    if (is_real(scalar->base) && isfinite(gap))
        gf_text_format(text, ": off by %.3g, with a tolerance of %.3g", gap,
                       tolerance_for(call, wanted));
}

/* Returns what is wrong with the row of a call, or NULL. */
static const char *find_mismatch(gf_arena *arena, const gf_test_call *call,
                                 const gf_glsl_call *compiled,
                                 const float *pixels)
{
    if (pixels[3] != 1)
        return gf_arena_format(arena, "%s discards, so it gives nothing",
                               call->call);
    for (size_t r = 0; r < compiled->result_count; r++) {
        const gf_glsl_result *result = &compiled->results[r];
        const gf_expectation *expected = gf_call_expectation(call, r);
        for (size_t i = 0; i < expected->count; i++) {
            if (agrees(call, result->scalars.items[i].base,
                       expected->numbers[i].constant, decode(pixels + 4 * i)))
                continue;
            gf_text text = {0};
            describe_mismatch(&text, call, result, expected, pixels, i);
            return gf_text_finish(&text, arena);
        }
        pixels += 4 * expected->count;
    }
    return NULL;
}

static void blame_fault(gf_arena *arena, gf_check *check, gf_fault fault,
                        const gf_call_batch *batch, const gf_glsl_call *call)
{
    if (fault.span.source == batch->entry)
        fault.span = call->span;
    if (fault.declaration.source == batch->entry)
        fault.declaration = call->setup_span;
    gf_check_set_fault(arena, check, &fault,
                       gf_arena_format(arena, "in the call %s", call->text));
}

static void add_checks(const gf_scene_test *test, const gf_call_batch *batch,
                       const gf_image *values)
{
    const gf_fault *fault = gf_renderer_fault(batch->renderer);
    for (size_t i = 0; i < batch->calls.count; i++) {
        const gf_test_call *call = batch->calls.items[i];
        const gf_glsl_call *compiled = &batch->compiled[i];
        const int y = values->height - 1 - compiled->row;
        const char *mismatch = find_mismatch(
            test->arena, call, compiled, (const void *)gf_image_row(values, y));
        gf_check *check = GF_PUSH(test->arena, &test->result->checks);
        *check = (gf_check){
            .kind = GF_CHECK_CALL,
            .outcome = mismatch ? GF_OUTCOME_FAILED : GF_OUTCOME_PASSED,
            .message = mismatch
                           ? mismatch
                           : gf_arena_format(test->arena, "%s", call->call)};
        if (fault && fault->y == y)
            blame_fault(test->arena, check, *fault, batch, compiled);
        else if (mismatch)
            gf_check_blame(test->arena, check, compiled->span);
    }
}

static bool check_batch(const gf_variant_run *run, gf_call_batch *batch)
{
    const gf_scene_test *test = run->test;
    gf_call_batch_desc desc = {test->gl, test->result->path,
                               test->options->load,
                               gf_variant_run_renderer_desc(run)};
    desc.load.for_test = true;
    gf_image values = {0};
    const bool done =
        gf_call_batch_open(batch, &desc, run->diags) &&
        gf_renderer_draw(batch->renderer, (gf_moment){0}, run->diags) &&
        gf_data_read(batch->renderer, (gf_attachment){0}, 0, &values,
                     run->diags);
    if (done) {
        add_checks(test, batch, &values);
        gf_collect_coverage(test, batch->renderer);
    }
    gf_image_clear(&values);
    if (test->has_read)
        test->has_read(test->worker, &batch->inputs);
    gf_call_batch_close(batch);
    if (done && test->options->coverage &&
        gf_call_batch_open_whole(batch, &desc))
        gf_collect_coverage(test, batch->renderer);
    gf_call_batch_close(batch);
    return done;
}

bool gf_check_calls(gf_variant_run *run)
{
    const gf_call_batches batches = gf_call_batches_make(run->scene);
    bool done = true;
    for (size_t i = 0; i < batches.count; i++)
        done &= check_batch(run, &batches.items[i]);
    return done;
}
