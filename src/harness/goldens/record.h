/* record.h: compares a picture with its golden, and records the outcome in a
 * check. The pictures of one that does not pass are saved in a results folder.
 * `test`, `diff` and the library all go through here. Any thread may call, with
 * an arena and diagnostics of its own. */
#ifndef GF_HARNESS_GOLDENS_RECORD_H
#define GF_HARNESS_GOLDENS_RECORD_H

#include "compare/compare.h"
#include "harness/results/results.h"

typedef struct {
    gf_arena *arena;     /* of the check's strings */
    const char *results; /* a folder; NULL saves no pictures */
    const gf_scene_result *scene;
    gf_check *check;         /* `file` names its pictures */
    gf_compare_desc compare; /* has passed gf_compare_check() */
    gf_diags *diags;
} gf_recorder;

/* Returns a hash of a file's bytes, or NULL if they cannot be read. */
const char *gf_golden_hash(gf_arena *arena, const char *path);
const char *gf_blob_hash(gf_arena *arena, const gf_blob *blob);

/* Appends the scene of a picture from another renderer, with its one check. The
 * strings are retained. */
gf_scene_result *gf_results_add_picture(gf_results *results,
                                        const char *goldens, const char *name,
                                        const char *path);

/* Tells whether a golden is there to be read. One in a folder that cannot be
 * searched is: reading it gives the error. */
bool gf_golden_is_present(const char *path);

/* Each returns false if a picture could not be saved. Pictures that cannot be
 * compared make the check an error. */
bool gf_record_comparison(const gf_recorder *recorder, gf_picture expected,
                          gf_picture actual, gf_verdict *verdict);
bool gf_record_missing(const gf_recorder *recorder, const char *golden,
                       gf_picture actual);

/* Saves one picture of the check, without comparing. An actual picture with a
 * path is also kept as the file that it is. */
bool gf_record_picture(const gf_recorder *recorder, gf_artifact artifact,
                       gf_picture picture);

#endif
