#include "harness/run/audit.h"

#include "base/text.h"
#include "harness/goldens/golden.h"
#include "harness/run/variant_run.h"

#include <math.h>

static const double perturbation_fraction = 0.1;

static void add_perturbation(gf_arena *arena, gf_audit_param *entry,
                             double gain, double offset)
{
    *GF_PUSH(arena, &entry->perturbations) =
        (gf_perturbation){entry->name, gain, offset};
}

/* Both ways, since a value may sit at a limit. */
static void add_offsets(gf_arena *arena, gf_audit_param *entry, double offset)
{
    add_perturbation(arena, entry, 1, offset);
    add_perturbation(arena, entry, 1, -offset);
}

static void choose_perturbations(gf_arena *arena, const gf_param *param,
                                 gf_audit_param *entry)
{
    if (param->boolean) {
        add_perturbation(arena, entry, -1, 1);
        return;
    }
    const bool constant = gf_numbers_are_constant(param->numbers, param->count);
    const bool single = constant && param->count == 1;
    double largest = 0;
    for (size_t i = 0; constant && i < param->count; i++)
        largest = fmax(largest, fabs(param->numbers[i].constant));

    if (largest > 0 || !constant) {
        add_perturbation(arena, entry, 1 + perturbation_fraction, 0);
        add_perturbation(arena, entry, 1 - perturbation_fraction, 0);
    }
    /* A gain moves neither zero nor a direction. */
    if (!single || largest == 0)
        add_offsets(arena, entry,
                    perturbation_fraction * (largest > 0 ? largest : 1));
    /* A whole number may be a count or a choice. */
    if (single && largest == floor(largest))
        add_offsets(arena, entry,
                    ceil(perturbation_fraction * fmax(largest, 1)));
}

void gf_audit_prepare(gf_arena *arena, const gf_scene *scene,
                      gf_audit_params *audited)
{
    for (size_t i = 0; i < scene->params.count; i++) {
        const gf_param *param = &scene->params.items[i];
        if (!param->count)
            continue;
        gf_audit_param *entry = GF_PUSH(arena, audited);
        entry->name = gf_arena_format(arena, "%s", param->name);
        choose_perturbations(arena, param, entry);
    }
}

static bool golden_notices(gf_variant_run *run, const gf_check *check)
{
    const gf_scene_result *result = run->test->result;
    gf_attachment shown;
    gf_image image = {0};
    gf_verdict verdict;
    bool compared = gf_variant_run_find(run, check->pass, GF_NOWHERE, &shown) &&
                    gf_variant_run_draw(run, check->frame) &&
                    gf_variant_run_picture(run, shown, &image);
    if (compared) {
        const gf_compare_desc desc = gf_variant_run_compare_desc(run, shown);
        const gf_picture golden = {.path = gf_golden_path(&run->inputs.arena,
                                                          result->goldens,
                                                          result, check->file)};
        gf_worker_rest(run->test->worker);
        compared = gf_compare(golden, (gf_picture){.image = &image}, &desc,
                              NULL, &verdict, run->diags);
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
static bool variant_notices(const gf_scene_test *test,
                            gf_perturbation perturbation,
                            const gf_check *checks, size_t count)
{
    gf_diags refusals = {0};
    gf_variant_run run = {.test = test,
                          .variant = checks->variant,
                          .perturbation = perturbation,
                          .diags = &refusals};
    bool noticed = false;
    if (gf_variant_run_open(&run)) {
        for (size_t i = 0; i < count && !noticed && !gf_diags_failed(&refusals);
             i++)
            noticed = checks[i].kind == GF_CHECK_GOLDEN &&
                      golden_notices(&run, &checks[i]);
    }
    gf_variant_run_close(&run);
    gf_diags_clear(&refusals);
    return noticed;
}

static bool any_variant_notices(const gf_scene_test *test,
                                gf_perturbation perturbation)
{
    const gf_check *checks = test->result->checks.items;
    const size_t count = test->result->checks.count;
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && same_variant(&checks[start], &checks[end]))
            end++;
        if (variant_notices(test, perturbation, checks + start, end - start))
            return true;
    }
    return false;
}

void gf_audit_run(const gf_scene_test *test, const gf_audit_params *audited)
{
    for (size_t i = 0; i < audited->count; i++) {
        const gf_audit_param *entry = &audited->items[i];
        bool noticed = false;
        for (size_t n = 0; n < entry->perturbations.count && !noticed; n++)
            noticed = any_variant_notices(test, entry->perturbations.items[n]);
        if (!noticed)
            *GF_PUSH(test->arena, &test->result->unnoticed) = entry->name;
    }
}
