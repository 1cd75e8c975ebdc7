/* The HTML report: src/harness/reports/page/ and the results in one file.
 *
 * A page that is opened from disk may not read the pixels of a picture beside
 * it, so pictures are given to it as text. They are in the page itself until it
 * is large, and then in scripts that it loads when they are looked at. */
#include "base/builtin.h"
#include "harness/reports/report.h"
#include "harness/results/results_json.h"
#include "harness/results/store.h"

#include <string.h>

enum { INLINE_BYTES = 16 << 20 };

typedef struct {
    const gf_report *report;
    gf_diags *diags;
    gf_text pictures; /* those that are in the page */
    int next_id;
} page;

static void add_base64(gf_text *out, const gf_blob *blob)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                 "abcdefghijklmnopqrstuvwxyz0123456789+/";
    char run[4096];
    size_t length = 0;
    for (size_t i = 0; i < blob->size; i += 3) {
        const size_t left = blob->size - i;
        const uint8_t *at = blob->bytes + i; /* which a terminator follows */
        const unsigned bits =
            (unsigned)(at[0] << 16 | at[1] << 8 | (left > 2 ? at[2] : 0));
        run[length++] = digits[bits >> 18];
        run[length++] = digits[bits >> 12 & 63];
        run[length++] = (char)(left > 1 ? digits[bits >> 6 & 63] : '=');
        run[length++] = (char)(left > 2 ? digits[bits & 63] : '=');
        if (length == sizeof run || left <= 3) {
            gf_text_append(out, run, length);
            length = 0;
        }
    }
}

/* Appends the expected and the actual picture, with a comma between. */
static bool add_pair(const page *self, gf_arena *arena,
                     const gf_scene_result *scene, const gf_check *check,
                     gf_text *out)
{
    for (gf_artifact artifact = GF_ARTIFACT_EXPECTED;
         artifact <= GF_ARTIFACT_ACTUAL; artifact++) {
        gf_blob blob = {0};
        if (check->artifacts[artifact] &&
            !gf_store_read(
                self->report->folder,
                gf_store_artifact_name(arena, scene, check, artifact), &blob,
                self->diags))
            return false;
        gf_text_add(out, artifact == GF_ARTIFACT_ACTUAL ? "," : "");
        add_base64(out, &blob);
        gf_blob_clear(&blob);
    }
    return true;
}

static bool add_pictures(page *self, gf_arena *arena,
                         const gf_scene_result *scene, const gf_check *check)
{
    const int id = self->next_id++;
    if (self->pictures.length < INLINE_BYTES) {
        gf_text_format(&self->pictures,
                       "<script type=\"text/plain\" id=\"pictures-%d\">", id);
        const bool added = add_pair(self, arena, scene, check, &self->pictures);
        gf_text_add(&self->pictures, "</script>\n");
        return added;
    }
    gf_text script = {0};
    gf_text_format(&script, "deliverPictures(\"" GF_STORE_MARK "\", %d, \"",
                   id);
    bool added = add_pair(self, arena, scene, check, &script);
    gf_text_add(&script, "\");\n");
    added = added && gf_store_write(
                         self->report->folder,
                         gf_arena_format(arena, GF_STORE_SCRIPTS "/%d.js", id),
                         script.bytes, script.length, self->diags);
    gf_text_clear(&script);
    return added;
}

static void put_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, gf_results_text(text));
}

/* Adds what the page shows, so that it words nothing a second way. */
static bool enrich_scene(page *self, const gf_scene_result *scene, json_t *json)
{
    gf_arena arena = {0};
    const bool acceptable = gf_scene_is_acceptable(scene);
    if (acceptable)
        put_text(json, "accept",
                 gf_report_accept(&arena, self->report, scene, NULL));
    put_text(json, "diagnostics", gf_report_diags(&arena, &scene->diags));
    bool done = true;
    for (size_t i = 0; done && i < scene->checks.count; i++) {
        const gf_check *check = &scene->checks.items[i];
        json_t *item = json_array_get(json_object_get(json, "checks"), i);
        put_text(item, "label", gf_check_label(&arena, check));
        if (acceptable && gf_check_has_candidate(check))
            put_text(item, "accept",
                     gf_report_accept(&arena, self->report, scene, check));
        if (check->artifacts[GF_ARTIFACT_ACTUAL]) {
            json_object_set_new(item, "pictures", json_integer(self->next_id));
            done = add_pictures(self, &arena, scene, check);
        }
    }
    gf_arena_clear(&arena);
    return done;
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
static void fill_template(const page *self, gf_arena *arena, const char *json,
                          gf_text *out)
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
            gf_text_append(out, self->pictures.bytes, self->pictures.length);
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

bool gf_report_write_page(const gf_report *report, gf_diags *diags)
{
    const gf_results *results = report->results;
    gf_arena arena = {0};
    page self = {.report = report, .diags = diags};
    json_t *json = gf_results_to_json(results);
    put_text(json, "summary", gf_report_counts(&arena, results));
    put_text(json, "diagnostics", gf_report_diags(&arena, &results->diags));
    if (gf_results_totals(results).acceptable)
        put_text(json, "accept", gf_report_accept(&arena, report, NULL, NULL));
    bool done = true;
    for (size_t i = 0; done && i < results->scenes.count; i++)
        done = enrich_scene(&self, &results->scenes.items[i],
                            json_array_get(json_object_get(json, "scenes"), i));

    gf_text html = {0};
    fill_template(&self, &arena, gf_results_dump(&arena, json, JSON_COMPACT),
                  &html);
    done = done && gf_store_write(report->folder, GF_STORE_PAGE, html.bytes,
                                  html.length, diags);
    gf_text_clear(&html);
    gf_text_clear(&self.pictures);
    gf_arena_clear(&arena);
    return done;
}
