#include "base/path.h"
#include "base/text.h"
#include "harness/results/names.h"
#include "harness/results/results_json.h"

#include <limits.h>
#include <string.h>

/* Reading goes on after a fault, with harmless values; the first is kept. */
typedef struct {
    gf_arena *arena;
    const char *bad_key;
} reader;

static void expect(reader *in, bool holds, const char *key)
{
    if (!holds && !in->bad_key)
        in->bad_key = key;
}

static const char *text_of(reader *in, const json_t *value, const char *key)
{
    expect(in, json_is_string(value), key);
    return gf_arena_copy(in->arena, json_string_value(value),
                         json_string_length(value));
}

static const char *get_text(reader *in, const json_t *object, const char *key)
{
    return text_of(in, json_object_get(object, key), key);
}

static const char *get_optional(reader *in, const json_t *object,
                                const char *key)
{
    return json_object_get(object, key) ? get_text(in, object, key) : NULL;
}

/* Zero if it is absent. */
static int get_count(reader *in, const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    const json_int_t count = json_integer_value(value);
    const bool fits = count >= 0 && count <= INT_MAX;
    expect(in, fits && (!value || json_is_integer(value)), key);
    return fits ? (int)count : 0;
}

static double get_seconds(reader *in, const json_t *object)
{
    const double seconds =
        json_number_value(json_object_get(object, "seconds"));
    expect(in, seconds >= 0 && seconds < 1e9, "seconds");
    return seconds;
}

static unsigned get_choice(reader *in, const json_t *object, const char *key,
                           const char *const *choices)
{
    const char *text = get_text(in, object, key);
    for (unsigned i = 0; choices[i]; i++) {
        if (gf_text_equals(text, choices[i]))
            return i;
    }
    expect(in, false, key);
    return 0;
}

static const json_t *get_list(reader *in, const json_t *object, const char *key)
{
    const json_t *list = json_object_get(object, key);
    expect(in, json_is_array(list), key);
    return list;
}

static gf_strings get_texts(reader *in, const json_t *object, const char *key)
{
    gf_strings texts = {0};
    const json_t *list = get_list(in, object, key);
    for (size_t i = 0; i < json_array_size(list); i++)
        *GF_PUSH(in->arena, &texts) = text_of(in, json_array_get(list, i), key);
    return texts;
}

static void get_diags(reader *in, const json_t *object, gf_diags *diags)
{
    const json_t *list = get_list(in, object, "diagnostics");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        const bool warns =
            gf_text_equals(get_text(in, item, "severity"), "warning");
        gf_diag diag = {
            .code = warns ? GF_DIAG_WARNING : GF_DIAG_BAD_VALUE,
            .message = get_text(in, item, "message"),
            .hint = get_optional(in, item, "hint"),
            .path = get_optional(in, item, "path"),
            .line = (size_t)get_count(in, item, "line"),
            .column = (size_t)get_count(in, item, "column"),
            .excerpt = get_optional(in, item, "excerpt"),
        };
        if (diag.excerpt)
            diag.caret_bytes =
                strnlen(diag.excerpt, (size_t)get_count(in, item, "caret"));
        gf_diags_add(diags, &diag);
    }
}

static bool has_proper_file(const gf_scene_result *scene, const gf_check *check)
{
    if (check->frame != GF_NO_FRAME)
        return !check->file || gf_golden_is_file_name(check->file);
    return check->file &&
           gf_text_equals(check->file, gf_path_name(scene->name));
}

static gf_check read_check(reader *in, const gf_scene_result *scene,
                           const json_t *json)
{
    gf_check check = {
        .kind = get_choice(in, json, "kind", gf_check_kind_names),
        .outcome = get_choice(in, json, "outcome", gf_outcome_names),
        .frame = json_object_get(json, "frame") ? get_count(in, json, "frame")
                                                : GF_NO_FRAME,
        .variant = get_optional(in, json, "variant"),
        .pass = get_optional(in, json, "pass"),
        .message = get_optional(in, json, "message"),
        .line = get_count(in, json, "line"),
        .column = get_count(in, json, "column"),
        .path = get_optional(in, json, "path"),
        .excerpt = get_optional(in, json, "excerpt"),
        .hint = get_optional(in, json, "hint"),
        .file = get_optional(in, json, "file"),
        .golden_hash = get_optional(in, json, "golden_hash"),
        .candidate_hash = get_optional(in, json, "candidate_hash"),
        .flat_color = get_optional(in, json, "flat_color"),
    };
    if (check.excerpt)
        check.caret =
            (int)strnlen(check.excerpt, (size_t)get_count(in, json, "caret"));
    expect(in, check.message || check.outcome == GF_OUTCOME_PASSED, "message");
    expect(in, has_proper_file(scene, &check), "file");
    for (gf_artifact artifact = 0; artifact < GF_ARTIFACT_COUNT; artifact++) {
        check.artifacts[artifact] =
            json_object_get(json, gf_artifact_names[artifact]) != NULL;
        expect(in, check.file || !check.artifacts[artifact], "file");
    }
    json_t *verdict = json_object_get(json, "verdict");
    if (json_is_object(verdict))
        check.verdict =
            gf_results_dump(in->arena, json_incref(verdict), JSON_COMPACT);
    return check;
}

static void read_scene(reader *in, const json_t *json, gf_scene_result *scene)
{
    *scene = (gf_scene_result){
        .index = (size_t)get_count(in, json, "index"),
        .name = get_text(in, json, "name"),
        .path = get_text(in, json, "path"),
        .goldens = get_text(in, json, "goldens"),
        .renderer = get_optional(in, json, "renderer"),
        .renderer_name = get_optional(in, json, "renderer_name"),
        .seconds = get_seconds(in, json),
        .notes = get_texts(in, json, "notes"),
        .unnoticed = get_texts(in, json, "unnoticed"),
    };
    expect(in, gf_name_is_safe(scene->name), "name");
    if (json_object_get(json, "inputs")) /* 0.1.0 did not record them */
        scene->inputs = get_texts(in, json, "inputs");
    json_t *coverage = json_object_get(json, "coverage");
    scene->covered = coverage != NULL;
    expect(in,
           !coverage ||
               gf_coverage_from_json(in->arena, coverage, &scene->coverage),
           "coverage");
    get_diags(in, json, &scene->diags);
    const json_t *checks = get_list(in, json, "checks");
    for (size_t i = 0; i < json_array_size(checks); i++)
        *GF_PUSH(in->arena, &scene->checks) =
            read_check(in, scene, json_array_get(checks, i));
    expect(in,
           scene->renderer_name
               ? gf_golden_is_renderer_name(scene->renderer_name)
               : !scene->checks.count || gf_scene_is_picture(scene),
           "renderer_name");
    expect(in,
           gf_scene_is_picture(scene) ? scene->checks.count == 1
                                      : !scene->checks.count || scene->renderer,
           gf_scene_is_picture(scene) ? "frame" : "renderer");
    expect(in, scene->checks.count || gf_diags_failed(&scene->diags), "checks");
}

bool gf_scene_result_parse(gf_arena *arena, const char *text,
                           gf_scene_result *scene)
{
    reader in = {.arena = arena};
    json_t *json = json_loads(text, 0, NULL);
    read_scene(&in, json, scene);
    json_decref(json);
    return !in.bad_key;
}

static void read_results(reader *in, const json_t *json, gf_results *results)
{
    const json_t *shard = json_object_get(json, "shard");
    results->shard = (gf_shard){get_count(in, shard, "number"),
                                get_count(in, shard, "count")};
    expect(in,
           results->shard.number >= 1 &&
               results->shard.number <= results->shard.count,
           "shard");
    const json_t *suite = json_object_get(json, "suite");
    results->suite = get_text(in, suite, "hash");
    results->suite_count = (size_t)get_count(in, suite, "scenes");
    results->audited = json_is_true(json_object_get(json, "audited"));
    results->pruned = json_is_true(json_object_get(json, "pruned"));
    results->seconds = get_seconds(in, json);
    results->unused = get_texts(in, json, "unused");
    get_diags(in, json, &results->diags);
    const json_t *scenes = get_list(in, json, "scenes");
    for (size_t i = 0; i < json_array_size(scenes) && !in->bad_key; i++)
        read_scene(in, json_array_get(scenes, i),
                   GF_PUSH(in->arena, &results->scenes));
}

bool gf_results_parse(const char *text, size_t length, const char *path,
                      gf_results *results, gf_diags *diags)
{
    json_error_t error;
    json_t *json = json_loadb(text, length, JSON_REJECT_DUPLICATES, &error);
    if (!json)
        return GF_FAIL(diags, GF_DIAG_SYNTAX, GF_NOWHERE,
                       "'%s' is not valid JSON: %s, on line %d", path,
                       error.text, error.line);

    reader in = {.arena = &results->arena};
    expect(&in, gf_text_equals(get_text(&in, json, "format"), GF_STORE_MARK),
           "format");
    const int version = get_count(&in, json, "version");
    const bool readable = in.bad_key || version == GF_RESULTS_VERSION;
    if (readable)
        read_results(&in, json, results);
    json_decref(json);
    if (!readable)
        return GF_FAIL(diags, GF_DIAG_BAD_VALUE, GF_NOWHERE,
                       "'%s' has results of version %d; this goldframe reads "
                       "version %d",
                       path, version, GF_RESULTS_VERSION);
    return !in.bad_key ||
           GF_FAIL(diags, GF_DIAG_SYNTAX, GF_NOWHERE,
                   "'%s' is not as 'goldframe test' writes it: a '%s' is "
                   "missing or not allowed",
                   path, in.bad_key);
}
