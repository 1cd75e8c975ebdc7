/* walk.h: listing and removing the files below a folder. */
#ifndef GF_HARNESS_WALK_H
#define GF_HARNESS_WALK_H

#include "base/diag.h"

/* Appends the path of all but the folders below `folder`, sorted. Links are
 * followed. Files and folders whose names begin with a character of `skipped`
 * are left out. What cannot be read, such as a link that leads nowhere, adds an
 * error and makes the result false. */
bool gf_walk(gf_arena *arena, const char *folder, const char *skipped,
             gf_strings *paths, gf_diags *diags);

/* The same for files that may be removed: only regular ones, none that is
 * behind a link, and with names relative to `folder`. */
bool gf_walk_strictly(gf_arena *arena, const char *folder, gf_strings *names,
                      gf_diags *diags);

/* Removes a file, and the folders below `top` that this leaves empty. */
bool gf_remove_below(const char *top, const char *name, gf_diags *diags);

#endif
