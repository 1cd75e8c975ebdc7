/* A results.json, which approve and merge take from anywhere. */
#include "harness/goldens/golden.h"
#include "harness/reports/report.h"
#include "harness/results/results_json.h"
#include "harness/results/store.h"
#include "harness/run/discover.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require_safe_paths(gf_arena *arena, const gf_scene_result *scene)
{
    for (size_t i = 0; i < scene->checks.count; i++) {
        const gf_check *check = &scene->checks.items[i];
        const gf_promotion promotion = {
            .goldens = "goldens", .scene = scene, .check = check, .own = i % 2};
        if (check->file &&
            !(gf_name_is_safe(gf_promotion_path(arena, &promotion)) &&
              gf_name_is_safe(gf_store_artifact_name(arena, scene, check,
                                                     GF_ARTIFACT_ACTUAL))))
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_results results = {0};
    gf_diags diags = {0};
    gf_text text = {0};
    if (gf_results_parse((const char *)data, size, "results.json", &results,
                         &diags)) {
        const gf_report report = {.results = &results, .folder = "out"};
        for (size_t i = 0; i < results.scenes.count; i++) {
            require_safe_paths(&results.arena, &results.scenes.items[i]);
            gf_report_scene(&report, &results.scenes.items[i], &text);
        }
        gf_report_summary(&report, &text);
        gf_report_junit(&report, &text);
        gf_report_annotations(&report, &text);
        gf_report_step_summary(&report, &text);
        gf_results_dump(&results.arena, gf_results_to_json(&results), 0);
    }
    gf_text_clear(&text);
    gf_diags_clear(&diags);
    gf_results_clear(&results);
    return 0;
}
