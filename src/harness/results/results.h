/* results.h: what a test run found. Every report is made from this. */
#ifndef GF_HARNESS_RESULTS_RESULTS_H
#define GF_HARNESS_RESULTS_RESULTS_H

#include "base/shard.h"
#include "harness/results/coverage.h"

#include <stdint.h>

/* From best to worst. */
typedef enum {
    GF_OUTCOME_PASSED,
    GF_OUTCOME_UPDATED, /* its golden has been written */
    GF_OUTCOME_MISSING, /* it has no golden */
    GF_OUTCOME_FAILED,
    GF_OUTCOME_ERROR, /* it could not be checked */
    GF_OUTCOME_COUNT,
} gf_outcome;

typedef enum {
    GF_CHECK_GOLDEN,
    GF_CHECK_PROBE,
    GF_CHECK_FINITE, /* listed only when it fails */
    GF_CHECK_LOOP,
    GF_CHECK_UNDEFINED, /* listed only when it fails */
    GF_CHECK_CALL,      /* of a function; its frame is zero, and is not shown */
} gf_check_kind;

/* The pictures that are kept of a check that does not pass. */
typedef enum {
    GF_ARTIFACT_EXPECTED,
    GF_ARTIFACT_ACTUAL, /* the candidate */
    GF_ARTIFACT_DIFF,
    GF_ARTIFACT_COUNT,
} gf_artifact;

/* Each in the order of its enum, and ended by NULL. */
extern const char *const gf_outcome_names[];
extern const char *const gf_check_kind_names[];
extern const char *const gf_artifact_names[];

/* The frame of a picture that no scene drew. Each such picture is a scene of
 * its own, with one golden check. The scene is named by the golden's path below
 * `goldens`, the check's `file` is the last step of that, and the renderer may
 * be NULL. */
enum { GF_NO_FRAME = -1 };

/* Strings that do not apply are NULL. */
typedef struct {
    gf_check_kind kind;
    gf_outcome outcome;
    int frame;
    const char *variant;
    const char *pass; /* NULL for the picture itself */
    const char *message;
    /* What to blame, as in a gf_diag. Without a path, the line is the scene's.
     */
    const char *path, *excerpt, *hint;
    int line, column, caret; /* zero if unknown */

    const char *file; /* the name of its golden, and of its pictures */
    bool artifacts[GF_ARTIFACT_COUNT];
    const char *verdict; /* a JSON object, if any pixel differs */
    /* Of the files that were compared, so that neither is swapped unnoticed. */
    const char *golden_hash, *candidate_hash;
    const char *flat_color; /* of a golden that was written with only one */
} gf_check;

typedef struct {
    size_t index; /* among the scenes of all shards */
    const char *name, *path;
    const char *goldens;       /* the folder that holds `name` */
    const char *renderer;      /* as goldens record it */
    const char *renderer_name; /* as the names of its own goldens have it */
    double seconds;
    gf_strings inputs; /* the files that it read, from the working folder */
    GF_LIST(gf_check) checks;
    gf_strings notes;     /* what helps to explain its failures */
    gf_strings unnoticed; /* parameters that --audit changed in vain */
    bool covered;         /* its coverage was measured */
    gf_coverage coverage;
    gf_diags diags;
} gf_scene_result;

/* Zero is empty. All but the diagnostics lives in `arena`. */
typedef struct {
    gf_arena arena;
    gf_shard shard;
    const char *suite;  /* a hash of the names of the scenes of all shards */
    size_t suite_count; /* and their number */
    bool audited, pruned;
    double seconds;
    GF_LIST(gf_scene_result) scenes;
    gf_strings unused; /* goldens that no test uses */
    gf_diags diags;    /* those that are no one scene's */
} gf_results;

typedef struct {
    size_t scenes[GF_OUTCOME_COUNT];
    size_t also_missing; /* worse scenes that lack a golden too */
    size_t unnoticed;    /* parameters */
    gf_outcome worst;    /* an error of the run itself included */
} gf_totals;

gf_outcome gf_scene_outcome(const gf_scene_result *scene);
gf_totals gf_results_totals(const gf_results *results);

/* Adds up that of all scenes. Returns false if none was measured. */
bool gf_results_coverage(gf_arena *arena, const gf_results *results,
                         gf_coverage *total);

/* Tells whether it stands for a picture that no scene drew. */
bool gf_scene_is_picture(const gf_scene_result *scene);

/* The path of a check's file below the goldens, as in "fog/00030.png". */
const char *gf_check_name(gf_arena *arena, const gf_scene_result *scene,
                          const gf_check *check);

/* As in "frame 30, variant night, pass world". */
const char *gf_check_label(gf_arena *arena, const gf_check *check);

/* Tells whether the check has a picture that is waiting to become its golden.
 */
bool gf_check_has_candidate(const gf_check *check);

/* Tells whether a scene's pictures may become goldens: it had no error, and no
 * probe or other check says that they are wrong. */
bool gf_scene_is_updatable(const gf_scene_result *scene);

/* Tells whether it is updatable, and has a candidate. */
bool gf_scene_is_acceptable(const gf_scene_result *scene);

/* Returns why `approve` takes no picture of the scene, as a clause, or NULL. */
const char *gf_scene_refusal(gf_arena *arena, const gf_scene_result *scene);

/* Names a set of candidates by their contents, so that a command which accepts
 * them cannot accept others. Start from zero, add each in any order, and print.
 * The text of a set is the exclusive or of the texts of its members, which lets
 * the page name any set that a reviewer marks. */
typedef struct {
    uint64_t hash;
} gf_review;

void gf_review_add(gf_review *review, const gf_scene_result *scene,
                   const gf_check *check);
const char *gf_review_text(gf_arena *arena, gf_review review);

void gf_results_clear(gf_results *results);

#endif
