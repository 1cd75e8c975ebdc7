/* real_path.h: where a path leads, once links and ".." are resolved. */
#ifndef GF_BASE_REAL_PATH_H
#define GF_BASE_REAL_PATH_H

#include "base/arena.h"

/* Returns an absolute path without links, "." or "..". Steps that do not exist
 * are treated as folders that are yet to be made. */
const char *gf_real_path(gf_arena *arena, const char *path);

/* These take results of gf_real_path(). */

/* Tells whether `path` is `folder`, or lies below it. */
bool gf_real_path_holds(const char *folder, const char *path);

/* Returns the relative path from `folder` to `path`; "." if they are one. */
const char *gf_real_path_relative(gf_arena *arena, const char *folder,
                                  const char *path);

#endif
