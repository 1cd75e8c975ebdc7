/* discover.h: from the paths on a command line to scenes and their names. */
#ifndef GF_HARNESS_RUN_DISCOVER_H
#define GF_HARNESS_RUN_DISCOVER_H

#include "base/diag.h"
#include "harness/results/names.h"
#include "output/write_guard.h"

typedef struct {
    const char *path; /* for gf_load() */
    /* The nearest folder above the scene that holds reference_images/, else the
     * working folder. */
    const char *root;
    /* The path from `root`, less a leading scenes/ and the extension; it passes
     * gf_name_is_safe(). A scene outside `root` is named from the nearest
     * scenes/ above it, else by its file alone; "builtin:NAME" is named NAME.
     */
    const char *name;
    bool inside; /* it lies below `root` */
} gf_scene_file;

typedef GF_LIST(gf_scene_file) gf_scene_files;

/* Lists the scenes in `paths`, in that order. A folder stands for the *.yaml
 * and *.yml below it, sorted, leaving out files and folders that begin with '_'
 * or '.'. Anything else is taken as it is, so a missing file fails when it is
 * loaded. A file that is reached twice is listed once.
 * A folder that is unreadable, holds a broken link or has no scene adds an
 * error, and the rest are still listed. Returns false, with an error, if there
 * is nothing to do or two inputs have one name. */
bool gf_discover(gf_arena *arena, const gf_strings *paths,
                 gf_scene_files *found, gf_diags *diags);

/* The same, but a folder that has no scene stands for its bare shaders. */
bool gf_discover_with_shaders(gf_arena *arena, const gf_strings *paths,
                              gf_scene_files *found, gf_diags *diags);

/* Describes a folder as a scene's would be. Its `name` is how the names of the
 * scenes in it begin: "" or "a/b/". */
gf_scene_file gf_discover_folder(gf_arena *arena, const char *folder);

/* The folder of goldens of the project that holds the working folder. */
const char *gf_discover_goldens(gf_arena *arena);

/* Protects that folder. */
void gf_discover_guard_project(gf_write_guard *guard);

#endif
