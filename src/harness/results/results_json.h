/* results_json.h: results as JSON, for workers, reports, approve and merge.
 * docs/reports.md describes the format. What is read may come from anywhere: a
 * result that is returned has names that stay below the folder they are joined
 * to, and its outcomes are worked out again. */
#ifndef GF_HARNESS_RESULTS_RESULTS_JSON_H
#define GF_HARNESS_RESULTS_RESULTS_JSON_H

#include "harness/results/results.h"

#include <jansson.h>

enum { GF_RESULTS_VERSION = 1 };

/* Each returns a new reference. Bytes that are not UTF-8 become U+FFFD. */
json_t *gf_results_to_json(const gf_results *results);
json_t *gf_scene_result_to_json(const gf_scene_result *scene);
json_t *gf_results_text(const char *text);
json_t *gf_results_texts(const gf_strings *texts);

/* Takes the reference. `flags` are Jansson's. */
const char *gf_results_dump(gf_arena *arena, json_t *json, size_t flags);

/* The text of results.json, in the arena of the results. */
const char *gf_results_file_text(gf_results *results);

/* Fills empty results. `path` is for errors. Clear them either way. */
bool gf_results_parse(const char *text, size_t length, const char *path,
                      gf_results *results, gf_diags *diags);

/* Fills an empty scene; returns false if the text is malformed. */
bool gf_scene_result_parse(gf_arena *arena, const char *text,
                           gf_scene_result *scene);

#endif
