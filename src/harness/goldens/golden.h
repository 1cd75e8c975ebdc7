/* golden.h: the one way in which goldens change. */
#ifndef GF_HARNESS_GOLDENS_GOLDEN_H
#define GF_HARNESS_GOLDENS_GOLDEN_H

#include "harness/goldens/record.h"
#include "harness/results/names.h"
#include "image/provenance.h"
#include "output/write_guard.h"

/* A note in a golden: SCENE/FILE, as it was named when it was written. */
#define GF_NOTE_NAME "goldframe-golden"

/* A bare fog.frag has the name of the fog.yaml beside it. Returns the path of
 * such a scene if the golden at `path` was made from it, else NULL. */
const char *gf_golden_other_owner(gf_arena *arena, const char *path,
                                  const gf_scene_result *scene);

/* A candidate on its way to being a golden. */
typedef struct {
    const char *results, *goldens; /* folders */
    const gf_scene_result *scene;
    const gf_check *check; /* must have a candidate */
    bool own;              /* it becomes its renderer's own golden */
    /* It may replace a golden that has changed since the test, or that is
     * another project's. */
    bool force;
    bool untrusted;        /* the scene's path came from a results folder */
    gf_write_guard *guard; /* complete, if threads share it */
} gf_promotion;

/* The paths of the golden and of the candidate. */
const char *gf_promotion_path(gf_arena *arena, const gf_promotion *promotion);
const char *gf_promotion_candidate(gf_arena *arena,
                                   const gf_promotion *promotion);

/* Checks that the candidate is the one that was tested, and that the golden
 * still is, unless it has the candidate's pixels, and may be replaced. Any
 * thread may call. */
bool gf_promotion_verify(const gf_promotion *promotion, gf_diags *diags);

/* As "#rrggbbaa" if a picture has one colour all over, and else "". */
typedef struct {
    char text[sizeof "#rrggbbaa"];
} gf_flat_color;

/* Verifies, then writes the golden compactly, durably, and whole or not at all.
 */
bool gf_promotion_apply(const gf_promotion *promotion, gf_flat_color *flat,
                        gf_diags *diags);

#endif
