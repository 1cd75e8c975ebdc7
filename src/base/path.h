/* path.h: file names as text. Nothing here touches the file system. */
#ifndef GF_BASE_PATH_H
#define GF_BASE_PATH_H

#include "base/arena.h"

/* Returns what follows the last slash. */
const char *gf_path_name(const char *path);

/* Returns the name's ending from its last dot, or "" at the end of `path`. */
const char *gf_path_extension(const char *path);

/* Compares with an ending such as ".png", ignoring case. */
bool gf_path_has_extension(const char *path, const char *extension);

/* Tells a scene file from a bare shader, by its extension. */
bool gf_path_is_scene(const char *path);

/* Tells whether the extension is that of a format that gf_image_decode reads.
 */
bool gf_path_is_image(const char *path);

/* Returns the folder that holds `path`; "." for a bare name. */
const char *gf_path_folder(gf_arena *arena, const char *path);

/* Returns `name` within `folder`, or `name` if it is absolute or built in. */
const char *gf_path_join(gf_arena *arena, const char *folder, const char *name);

/* Returns `name` as seen from the file `neighbour`. */
const char *gf_path_beside(gf_arena *arena, const char *neighbour,
                           const char *name);

#endif
