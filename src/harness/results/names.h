/* names.h: what scenes, goldens and the files of a results folder are called.
 * A golden is named FRAME[.VARIANT][+PASS][@RENDERER].png. Nothing here touches
 * the file system. */
#ifndef GF_HARNESS_RESULTS_NAMES_H
#define GF_HARNESS_RESULTS_NAMES_H

#include "harness/results/results.h"

#define GF_STORE_DEFAULT "goldframe-results"
#define GF_STORE_JSON "results.json"
#define GF_STORE_PAGE "index.html"
#define GF_STORE_SCRIPTS "report-data"
#define GF_STORE_ENTRIES "entries" /* see entries.h */
#define GF_STORE_ORIGINALS                                                     \
    "originals" /* candidates as another renderer wrote them */
/* Near the start of a text file; in a PNG, a note whose text is its name. */
#define GF_STORE_MARK "goldframe-results"

/* Tells whether any step of the name begins with a dot. */
bool gf_name_is_hidden(const char *name);

/* `pattern` is a name, or has the wildcards * and ?, which match slashes. */
bool gf_name_matches(const char *pattern, const char *name);

/* Tells whether `name`, joined to a folder, stays below it: it is relative,
 * and has no empty, "." or ".." step. */
bool gf_name_is_safe(const char *name);

/* The name of the golden that all renderers share. */
const char *gf_golden_file_name(gf_arena *arena, const gf_check *check);

/* The name of the same golden for one renderer, or for all if that is NULL. */
const char *gf_golden_for_renderer(gf_arena *arena, const char *file,
                                   const char *renderer_name);

bool gf_golden_is_file_name(const char *file);
bool gf_golden_is_renderer_name(const char *name);

const char *gf_golden_path(gf_arena *arena, const char *goldens,
                           const gf_scene_result *scene, const char *file);

/* Makes the results a whole run of the scenes that they hold. */
void gf_results_name_suite(gf_results *results);

/* Appends .png to a name that does not end so. */
const char *gf_name_as_png(gf_arena *arena, const char *name);

/* Within a results folder. */
const char *gf_store_original_name(gf_arena *arena,
                                   const gf_scene_result *scene);
const char *gf_store_artifact_name(gf_arena *arena,
                                   const gf_scene_result *scene,
                                   const gf_check *check, gf_artifact artifact);

#endif
