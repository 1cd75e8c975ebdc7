#include "harness/reports/escape.h"
#include "harness/results/causes.h"
#include "harness/results/names.h"
#include "harness/results/results_json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *gf_results_text(const char *text)
{
    json_t *json = json_string(text);
    if (json || !text)
        return json;
    gf_arena arena = {0};
    json = json_string(gf_escape(&arena, GF_AS_UTF8, text));
    gf_arena_clear(&arena);
    return json;
}

const char *gf_results_dump(gf_arena *arena, json_t *json, size_t flags)
{
    char *text =
        gf_memory_require(json_dumps(json, flags | JSON_REAL_PRECISION(9)));
    const char *copy = gf_arena_copy(arena, text, strlen(text));
    free(text);
    json_decref(json);
    return copy;
}

static void put_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, gf_results_text(text));
}

static void put_count(json_t *object, const char *key, size_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

static void put_seconds(json_t *object, double seconds)
{
    json_object_set_new(object, "seconds",
                        json_real(round(seconds * 1000) / 1000));
}

static json_t *put_list(json_t *object, const char *key)
{
    json_t *list = json_array();
    json_object_set_new(object, key, list);
    return list;
}

json_t *gf_results_texts(const gf_strings *texts)
{
    json_t *list = json_array();
    for (size_t i = 0; i < texts->count; i++)
        json_array_append_new(list, gf_results_text(texts->items[i]));
    return list;
}

static void put_texts(json_t *object, const char *key, const gf_strings *texts)
{
    json_object_set_new(object, key, gf_results_texts(texts));
}

static void put_diags(json_t *object, const gf_diags *diags)
{
    json_t *list = put_list(object, "diagnostics");
    for (size_t i = 0; i < diags->count; i++) {
        const gf_diag *diag = &diags->items[i];
        json_t *item = json_object();
        put_text(item, "severity",
                 diag->code == GF_DIAG_WARNING ? "warning" : "error");
        put_text(item, "message", diag->message);
        put_text(item, "hint", diag->hint);
        put_text(item, "path", diag->path);
        if (diag->line) {
            put_count(item, "line", diag->line);
            put_count(item, "column", diag->column);
            put_count(item, "caret", diag->caret_bytes);
        }
        put_text(item, "excerpt", diag->excerpt);
        json_array_append_new(list, item);
    }
}

static json_t *check_to_json(const gf_scene_result *scene,
                             const gf_check *check)
{
    gf_arena arena = {0};
    json_t *json = json_object();
    put_text(json, "kind", gf_check_kind_names[check->kind]);
    put_text(json, "outcome", gf_outcome_names[check->outcome]);
    if (check->frame != GF_NO_FRAME)
        put_count(json, "frame", (size_t)check->frame);
    put_text(json, "variant", check->variant);
    put_text(json, "pass", check->pass);
    put_text(json, "message", check->message);
    if (check->line)
        put_count(json, "line", (size_t)check->line);
    if (check->column) {
        put_count(json, "column", (size_t)check->column);
        put_count(json, "caret", (size_t)check->caret);
    }
    put_text(json, "path", check->path);
    put_text(json, "excerpt", check->excerpt);
    put_text(json, "hint", check->hint);
    put_text(json, "file", check->file);
    for (gf_artifact artifact = 0; artifact < GF_ARTIFACT_COUNT; artifact++) {
        if (check->artifacts[artifact])
            put_text(json, gf_artifact_names[artifact],
                     gf_store_artifact_name(&arena, scene, check, artifact));
    }
    if (check->verdict)
        json_object_set_new(json, "verdict",
                            json_loads(check->verdict, 0, NULL));
    put_text(json, "golden_hash", check->golden_hash);
    put_text(json, "candidate_hash", check->candidate_hash);
    put_text(json, "flat_color", check->flat_color);
    gf_arena_clear(&arena);
    return json;
}

json_t *gf_scene_result_to_json(const gf_scene_result *scene)
{
    json_t *json = json_object();
    put_text(json, "name", scene->name);
    put_text(json, "outcome", gf_outcome_names[gf_scene_outcome(scene)]);
    put_count(json, "index", scene->index);
    put_text(json, "path", scene->path);
    put_text(json, "goldens", scene->goldens);
    put_text(json, "renderer", scene->renderer);
    put_text(json, "renderer_name", scene->renderer_name);
    put_seconds(json, scene->seconds);
    put_texts(json, "inputs", &scene->inputs);
    json_t *checks = put_list(json, "checks");
    for (size_t i = 0; i < scene->checks.count; i++)
        json_array_append_new(checks,
                              check_to_json(scene, &scene->checks.items[i]));
    put_texts(json, "notes", &scene->notes);
    put_texts(json, "unnoticed", &scene->unnoticed);
    if (scene->covered)
        json_object_set_new(json, "coverage",
                            gf_coverage_to_json(&scene->coverage));
    put_diags(json, &scene->diags);
    return json;
}

static void put_causes(json_t *object, const gf_results *results)
{
    gf_arena arena = {0};
    const gf_causes causes = gf_causes_find(&arena, results);
    json_t *list = put_list(object, "causes");
    for (size_t i = 0; i < causes.count; i++) {
        const gf_cause *cause = &causes.items[i];
        json_t *item = json_object();
        put_texts(item, "files", &cause->files);
        put_texts(item, "scenes", &cause->scenes);
        json_array_append_new(list, item);
    }
    gf_arena_clear(&arena);
}

json_t *gf_results_to_json(const gf_results *results)
{
    const gf_totals totals = gf_results_totals(results);
    json_t *counts = json_object();
    for (gf_outcome outcome = 0; outcome < GF_OUTCOME_COUNT; outcome++)
        put_count(counts, gf_outcome_names[outcome], totals.scenes[outcome]);

    json_t *json = json_pack(
        "{ss si ss ss so s{si si} s{ss sI} sb sb}", "format", GF_STORE_MARK,
        "version", GF_RESULTS_VERSION, "goldframe", GF_VERSION, "outcome",
        gf_outcome_names[totals.worst], "counts", counts, "shard", "number",
        results->shard.number, "count", results->shard.count, "suite", "hash",
        results->suite ? results->suite : "", "scenes",
        (json_int_t)results->suite_count, "audited", results->audited, "pruned",
        results->pruned);
    put_count(json, "also_missing", totals.also_missing);
    put_seconds(json, results->seconds);
    put_diags(json, &results->diags);
    put_texts(json, "unused", &results->unused);
    put_causes(json, results);
    json_t *scenes = put_list(json, "scenes");
    for (size_t i = 0; i < results->scenes.count; i++)
        json_array_append_new(
            scenes, gf_scene_result_to_json(&results->scenes.items[i]));
    return json;
}

const char *gf_results_file_text(gf_results *results)
{
    return gf_arena_format(&results->arena, "%s\n",
                           gf_results_dump(&results->arena,
                                           gf_results_to_json(results),
                                           JSON_INDENT(2)));
}
