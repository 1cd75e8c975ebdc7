/* project.h: which project a golden belongs to.
 *
 * Projects may share a folder of goldens, and have scenes of the same names. So
 * each golden notes the relative path from itself to its project, which holds
 * while the two move together. If it lies outside its project, it also notes a
 * random id, which the project keeps in GF_PROJECT_ID_FILE. */
#ifndef GF_HARNESS_GOLDENS_PROJECT_H
#define GF_HARNESS_GOLDENS_PROJECT_H

#include "harness/results/results.h"

#define GF_PROJECT_ID_FILE ".goldframe-project"
#define GF_NOTE_PROJECT "goldframe-project"

typedef struct {
    const char *folder; /* resolved; the names of scenes start from here */
    bool loose;         /* it is merely where a file lies, and gets no id */
} gf_project;

/* The project of a scene that is tested against the folder `goldens`. Only the
 * scene's name and path are used, and the file need not exist. */
gf_project gf_project_of(gf_arena *arena, const char *goldens,
                         const gf_scene_result *scene);

/* The note for the golden at `path`. Creates the id if one is needed and the
 * project can be written to. */
const char *gf_project_note(gf_arena *arena, gf_project project,
                            const char *path);

typedef enum {
    GF_OWNER_UNNOTED, /* as from goldframe 0.1.0, or from another program */
    GF_OWNER_UNKNOWN, /* it was moved, or its project was */
    GF_OWNER_THIS,
    GF_OWNER_COPY, /* of this project, elsewhere, which still has the scene */
    GF_OWNER_OTHER,
} gf_owner;

/* Who wrote the golden at `path`, of the scene `name`. */
gf_owner gf_project_owner(gf_arena *arena, gf_project project, const char *name,
                          const char *path);

/* Looks below `root` for the scene or shader that a golden of the scene `name`
 * shows. Returns NULL only if it is surely gone: a broken link on the way is
 * returned in its place. */
const char *gf_project_find_source(gf_arena *arena, const char *root,
                                   const char *name, const char *golden);

#endif
