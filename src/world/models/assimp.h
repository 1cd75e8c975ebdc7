/* assimp.h: the Assimp library, opened only for a scene that has a model.
 * It reads nothing but regular files, and those through the scene's inputs. */
#ifndef GF_WORLD_MODELS_ASSIMP_H
#define GF_WORLD_MODELS_ASSIMP_H

#include "base/library.h"
#include "scene/scene.h"
#include "world/models/mtl.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>

#define GF_ASSIMP_FUNCTIONS(X)                                                 \
    X(aiImportFileEx)                                                          \
    X(aiApplyPostProcessing)                                                   \
    X(aiGetErrorString)                                                        \
    X(aiGetMaterialFloatArray) X(aiGetMaterialString) X(aiReleaseImport)

typedef struct {
    const struct aiScene *scene; /* indices are in range; no face has over 3 */
    gf_mtl_maps maps;            /* of an OBJ */
    GF_ASSIMP_FUNCTIONS(GF_SYMBOL_MEMBER)
} gf_assimp;

/* Follow success with `aiReleaseImport(scene)`. Use from one thread. */
bool gf_assimp_import(gf_assimp *assimp, const gf_scene *scene,
                      gf_file_ref file, gf_diags *diags);

/* Adds "cannot read model" with the reason, and returns false. */
bool gf_assimp_fail(gf_file_ref file, const char *reason, gf_diags *diags);

/* Finds a file that the model at `model_path` names. Exporters write Windows
 * paths, URL escapes, and folders that exist only on the artist's machine. */
const char *gf_assimp_side_file(gf_inputs *inputs, const char *model_path,
                                const char *name);

#endif
