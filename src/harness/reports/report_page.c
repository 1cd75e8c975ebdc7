/* The HTML report: src/harness/reports/page/ and the results in one file.
 * The page's data is results.json with the words and commands added, so that
 * the page words nothing a second way. */
#include "base/builtin.h"
#include "harness/reports/accept.h"
#include "harness/reports/page_pictures.h"
#include "harness/reports/report.h"
#include "harness/results/results_json.h"
#include "harness/results/store.h"

#include <string.h>

static void put_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, gf_results_text(text));
}

static json_t *item_of(const json_t *object, const char *list, size_t index)
{
    return json_array_get(json_object_get(object, list), index);
}

static void describe_scene(const gf_report *report,
                           const gf_scene_result *scene, json_t *json)
{
    gf_arena arena = {0};
    put_text(json, "diagnostics", gf_diags_text(&arena, &scene->diags));
    json_object_del(json, "coverage"); /* the page shows only the sum */
    const char *refusal = gf_scene_refusal(&arena, scene);
    put_text(json, "refusal", refusal);
    if (!refusal && gf_scene_is_acceptable(scene)) {
        put_text(json, "prefix",
                 gf_accept_prefix(&arena, report->folder, scene));
        put_text(json, "operand", gf_accept_operand(&arena, scene->name));
    }
    for (size_t i = 0; i < scene->checks.count; i++) {
        const gf_check *check = &scene->checks.items[i];
        json_t *item = item_of(json, "checks", i);
        put_text(item, "diagnostic", gf_report_diagnostic(&arena, check));
        put_text(item, "label", gf_check_label(&arena, check));
        if (!refusal && gf_check_has_candidate(check))
            put_text(
                item, "operand",
                gf_accept_operand(&arena, gf_check_name(&arena, scene, check)));
    }
    gf_arena_clear(&arena);
}

static void describe_change(const gf_results *results, const gf_change *change,
                            size_t rank, const json_t *json)
{
    const gf_scene_result *scene = change->scene;
    json_t *item = item_of(
        item_of(json, "scenes", (size_t)(scene - results->scenes.items)),
        "checks", (size_t)(change->check - scene->checks.items));
    gf_arena arena = {0};
    gf_review review = {0};
    gf_review_add(&review, scene, change->check);
    put_text(item, "review", gf_review_text(&arena, review));
    put_text(item, "change", gf_change_describe(&arena, change));
    json_object_set_new(item, "rms_error", json_real(change->rms_error));
    json_object_set_new(item, "rank", json_integer((json_int_t)rank));
    gf_arena_clear(&arena);
}

/* In a script element, only '<' could end the data. */
static void add_script_data(gf_text *out, const char *json)
{
    for (const char *at; (at = strchr(json, '<')); json = at + 1) {
        gf_text_append(out, json, (size_t)(at - json));
        gf_text_add(out, "\\u003c");
    }
    gf_text_add(out, json);
}

/* In the template, {{NAME}} is the data, the pictures or a file beside it. */
static void fill_template(gf_arena *arena, const char *json,
                          const gf_text *pictures, gf_text *out)
{
    const char *rest =
        gf_builtin_find(GF_BUILTIN "src/harness/reports/page/page.html")->start;
    for (const char *open; (open = strstr(rest, "{{"));) {
        gf_text_append(out, rest, (size_t)(open - rest));
        const size_t length = strcspn(open + 2, "}");
        const char *name = gf_arena_copy(arena, open + 2, length);
        if (gf_text_equals(name, "results"))
            add_script_data(out, json);
        else if (gf_text_equals(name, "pictures"))
            gf_text_append(out, pictures->bytes, pictures->length);
        else
            gf_text_add(
                out,
                gf_builtin_find(
                    gf_arena_format(
                        arena, GF_BUILTIN "src/harness/reports/page/%s", name))
                    ->start);
        rest = open + length + 4;
    }
    gf_text_add(out, rest);
}

static bool write_page(gf_report *report, gf_diags *diags)
{
    const gf_results *results = report->results;
    gf_arena arena = {0};
    json_t *json = gf_results_to_json(results);
    put_text(json, "summary", gf_report_counts(&arena, results));
    put_text(json, "diagnostics", gf_diags_text(&arena, &results->diags));
    const gf_strings coverage = gf_report_coverage(&arena, results);
    json_object_set_new(json, "coverage", gf_results_texts(&coverage));
    for (size_t i = 0; i < results->scenes.count; i++)
        describe_scene(report, &results->scenes.items[i],
                       item_of(json, "scenes", i));

    /* In this order, the largest changes are those that the page holds. */
    const gf_changes changes = gf_changes_rank(&arena, results);
    gf_page_pictures pictures = {.folder = report->folder};
    bool done = true;
    for (size_t i = 0; done && i < changes.count; i++) {
        describe_change(results, &changes.items[i], i, json);
        done = gf_page_pictures_add(&pictures, &changes.items[i], i, diags);
    }
    report->pictures_outside = pictures.outside_count;

    gf_text html = {0};
    fill_template(&arena, gf_results_dump(&arena, json, JSON_COMPACT),
                  &pictures.elements, &html);
    done = done && gf_store_write(report->folder, GF_STORE_PAGE, html.bytes,
                                  html.length, diags);
    gf_text_clear(&html);
    gf_text_clear(&pictures.elements);
    gf_arena_clear(&arena);
    return done;
}

/* The JSON goes last: it is what says that the folder is complete. */
bool gf_report_write_folder(gf_report *report, gf_results *results)
{
    const bool has_page = write_page(report, &results->diags);
    const char *json = gf_results_file_text(results);
    return gf_store_write(report->folder, GF_STORE_JSON, json, strlen(json),
                          &results->diags) &&
           has_page;
}
