/* accept.h: the shell commands that accept the pictures of a report. */
#ifndef GF_HARNESS_REPORTS_ACCEPT_H
#define GF_HARNESS_REPORTS_ACCEPT_H

#include "harness/results/results.h"

/* The command for one scene, or for all if `scene` is NULL. It refuses any
 * other run's pictures. NULL without a `folder` of results, or if there is
 * nothing that `approve` would take. */
const char *gf_accept_command(gf_arena *arena, const gf_results *results,
                              const char *folder, const gf_scene_result *scene);

/* The parts from which the page makes a command for any choice of pictures. */

/* The program, and the options that say where a scene's files are. */
const char *gf_accept_prefix(gf_arena *arena, const char *folder,
                             const gf_scene_result *scene);

/* The operand that chooses the scene or picture of this name, and no other. */
const char *gf_accept_operand(gf_arena *arena, const char *name);

#endif
