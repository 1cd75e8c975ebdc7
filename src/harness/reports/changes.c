#include "harness/reports/changes.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static double longer_side(const json_t *verdict, size_t axis)
{
    const json_t *expected = json_object_get(verdict, "expected_size");
    const json_t *actual = json_object_get(verdict, "actual_size");
    return fmax(json_number_value(json_array_get(expected, axis)),
                json_number_value(json_array_get(actual, axis)));
}

static gf_change measure(const gf_scene_result *scene, const gf_check *check)
{
    gf_change change = {.scene = scene, .check = check};
    if (!check->verdict)
        return change;
    json_t *verdict = json_loads(check->verdict, 0, NULL);
    const double pixels = longer_side(verdict, 0) * longer_side(verdict, 1);
    const double differing = number_at(verdict, "differing_pixels");
    change.share = fmin(fmax(differing / fmax(pixels, 1), 0), 1);
    /* Results of 0.1.0 give only an upper bound. */
    change.rms_error =
        json_object_get(verdict, "rms_error")
            ? number_at(verdict, "rms_error")
            : sqrt(change.share) * number_at(verdict, "largest_error");
    json_decref(verdict);
    return change;
}

static int largest_first(const void *a, const void *b)
{
    const gf_change *first = a, *second = b;
    if (first->rms_error != second->rms_error)
        return first->rms_error > second->rms_error ? -1 : 1;
    if (first->scene != second->scene)
        return first->scene < second->scene ? -1 : 1;
    return (first->check > second->check) - (first->check < second->check);
}

gf_changes gf_changes_rank(gf_arena *arena, const gf_results *results)
{
    gf_changes changes = {0};
    for (size_t i = 0; i < results->scenes.count; i++) {
        const gf_scene_result *scene = &results->scenes.items[i];
        for (size_t c = 0; c < scene->checks.count; c++) {
            const gf_check *check = &scene->checks.items[c];
            if (check->artifacts[GF_ARTIFACT_ACTUAL] ||
                check->artifacts[GF_ARTIFACT_EXPECTED])
                *GF_PUSH(arena, &changes) = measure(scene, check);
        }
    }
    if (changes.count)
        qsort(changes.items, changes.count, sizeof *changes.items,
              largest_first);
    return changes;
}

/* With two significant digits or more, and no exponent. */
static const char *rounded(gf_arena *arena, double value)
{
    const int decimals = value > 0 ? 1 - (int)floor(log10(value)) : 0;
    return gf_arena_format(arena, "%.*f", decimals > 0 ? decimals : 0, value);
}

const char *gf_change_describe(gf_arena *arena, const gf_change *change)
{
    if (!change->check->verdict)
        return NULL;
    return gf_arena_format(arena, "RMS %s levels, %s%% of pixels",
                           rounded(arena, change->rms_error),
                           rounded(arena, 100 * change->share));
}
