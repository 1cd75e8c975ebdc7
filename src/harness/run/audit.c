#include "harness/run/audit.h"

#include "base/text.h"
#include "harness/goldens/golden.h"
#include "harness/run/variant_run.h"

#include <math.h>

static const double nudge_fraction = 0.1;

static void add_nudge(gf_arena *arena, gf_suspect *suspect, double gain,
                      double offset)
{
    *GF_PUSH(arena, &suspect->nudges) = (gf_nudge){suspect->name, gain, offset};
}

/* Both ways, since a value may sit at a limit. */
static void add_offsets(gf_arena *arena, gf_suspect *suspect, double offset)
{
    add_nudge(arena, suspect, 1, offset);
    add_nudge(arena, suspect, 1, -offset);
}

static void choose_nudges(gf_arena *arena, const gf_param *param,
                          gf_suspect *suspect)
{
    if (param->boolean) {
        add_nudge(arena, suspect, -1, 1);
        return;
    }
    const bool constant = gf_numbers_are_constant(param->numbers, param->count);
    const bool single = constant && param->count == 1;
    double largest = 0;
    for (size_t i = 0; constant && i < param->count; i++)
        largest = fmax(largest, fabs(param->numbers[i].constant));

    if (largest > 0 || !constant) {
        add_nudge(arena, suspect, 1 + nudge_fraction, 0);
        add_nudge(arena, suspect, 1 - nudge_fraction, 0);
    }
    /* A gain moves neither zero nor a direction. */
    if (!single || largest == 0)
        add_offsets(arena, suspect,
                    nudge_fraction * (largest > 0 ? largest : 1));
    /* A whole number may be a count or a choice. */
    if (single && largest == floor(largest))
        add_offsets(arena, suspect, ceil(nudge_fraction * fmax(largest, 1)));
}

void gf_audit_prepare(gf_arena *arena, const gf_scene *scene,
                      gf_suspects *suspects)
{
    for (size_t i = 0; i < scene->params.count; i++) {
        const gf_param *param = &scene->params.items[i];
        if (!param->count)
            continue;
        gf_suspect *suspect = GF_PUSH(arena, suspects);
        suspect->name = gf_arena_format(arena, "%s", param->name);
        choose_nudges(arena, param, suspect);
    }
}

static bool golden_notices(gf_take *take, const gf_check *check)
{
    const gf_scene_result *result = take->trial->result;
    size_t pass = 0;
    gf_image image = {0};
    gf_verdict verdict;
    bool compared = gf_take_find_pass(take, check->pass, GF_NOWHERE, &pass) &&
                    gf_take_draw(take, check->frame) &&
                    gf_take_picture(take, pass, &image);
    if (compared) {
        const gf_compare_desc desc = gf_take_compare_desc(take, pass);
        const gf_picture golden = {.path = gf_golden_path(&take->inputs.arena,
                                                          result->goldens,
                                                          result, check->file)};
        gf_worker_rest(take->trial->worker);
        compared = gf_compare(golden, (gf_picture){.image = &image}, &desc,
                              NULL, &verdict, take->diags);
    }
    gf_image_clear(&image);
    return compared && !verdict.match;
}

static bool same_variant(const gf_check *a, const gf_check *b)
{
    return a->variant && b->variant ? gf_text_equals(a->variant, b->variant)
                                    : a->variant == b->variant;
}

/* A change that the scene refuses, such as 4.4 octaves, proves nothing. */
static bool variant_notices(const gf_trial *trial, gf_nudge nudge,
                            const gf_check *checks, size_t count)
{
    gf_diags refusals = {0};
    gf_take take = {.trial = trial,
                    .variant = checks->variant,
                    .nudge = nudge,
                    .diags = &refusals};
    bool noticed = false;
    if (gf_take_open(&take)) {
        for (size_t i = 0; i < count && !noticed && !gf_diags_failed(&refusals);
             i++)
            noticed = checks[i].kind == GF_CHECK_GOLDEN &&
                      golden_notices(&take, &checks[i]);
    }
    gf_take_close(&take);
    gf_diags_clear(&refusals);
    return noticed;
}

static bool any_variant_notices(const gf_trial *trial, gf_nudge nudge)
{
    const gf_check *checks = trial->result->checks.items;
    const size_t count = trial->result->checks.count;
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && same_variant(&checks[start], &checks[end]))
            end++;
        if (variant_notices(trial, nudge, checks + start, end - start))
            return true;
    }
    return false;
}

void gf_audit_run(const gf_trial *trial, const gf_suspects *suspects)
{
    for (size_t i = 0; i < suspects->count; i++) {
        const gf_suspect *suspect = &suspects->items[i];
        bool noticed = false;
        for (size_t n = 0; n < suspect->nudges.count && !noticed; n++)
            noticed = any_variant_notices(trial, suspect->nudges.items[n]);
        if (!noticed)
            *GF_PUSH(trial->arena, &trial->result->unnoticed) = suspect->name;
    }
}
