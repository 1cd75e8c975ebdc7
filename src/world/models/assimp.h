/* assimp.h: the Assimp library, opened only for a model that needs it.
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
    X(aiImportFileFromMemory)                                                  \
    X(aiApplyPostProcessing)                                                   \
    X(aiGetErrorString)                                                        \
    X(aiGetMaterialFloatArray) X(aiGetMaterialString) X(aiReleaseImport)

typedef struct {
    const struct aiScene *scene; /* indices are in range; no face has over 3 */
    gf_mtl_maps maps;            /* of an OBJ */
    GF_ASSIMP_FUNCTIONS(GF_SYMBOL_MEMBER)
} gf_assimp;

/* Fills in the functions alone. */
bool gf_assimp_open(gf_assimp *assimp, gf_span origin, gf_diags *diags);

/* Opens it, and reads a model that has these `contents`. Follow success with
 * `aiReleaseImport(scene)`. Use from one thread. */
bool gf_assimp_import(gf_assimp *assimp, const gf_scene *scene,
                      gf_file_ref file, gf_blob contents, gf_diags *diags);

#endif
